// Driver does with OpenSSL the work of the jobs that its arguments name, and
// passes over those that it does not know. It prints as jobs/measure.go does.
// Its first argument is a directory with a key of each size, such as rsa2048.der.
//
// Whatever OpenSSL lets a caller prepare once is left out of the operation.

#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/x509.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define LENGTH(array) (sizeof(array) / sizeof *(array))
#define CHECK(ok) check(ok, #ok)

enum { ROOM = 32 << 10, DIGEST = 32, TAG = 16, HEADER = 13 };

static void check(bool ok, const char *what) {
	if (!ok) {
		fprintf(stderr, "failed: %s\n", what);
		ERR_print_errors_fp(stderr);
		exit(1);
	}
}

// The state of the job in hand.
static const char *key_directory;
static const unsigned char secret[64] = "a key, a nonce, a header or a digest, as the job needs";
static _Alignas(128) unsigned char buffers[2][ROOM];
static unsigned char *in, *out, tag[TAG], signature[512];
static size_t signature_size;
static int size;
static EVP_CIPHER_CTX *cipher;
static EVP_MD_CTX *hash;
static EVP_PKEY_CTX *public_key;

typedef void (*operation)(void);

static void nothing(void) {}

static void sum(void) {
	CHECK(EVP_DigestInit_ex2(hash, NULL, NULL) && EVP_DigestUpdate(hash, in, size) && EVP_DigestFinal_ex(hash, out, NULL));
}

static operation start_hash(const char *algorithm) {
	hash = EVP_MD_CTX_new();
	CHECK(EVP_DigestInit_ex2(hash, EVP_MD_fetch(NULL, algorithm, NULL), NULL));
	return sum;
}

static void start_cipher(const char *algorithm, bool encrypt) {
	cipher = EVP_CIPHER_CTX_new();
	CHECK(EVP_CipherInit_ex2(cipher, EVP_CIPHER_fetch(NULL, algorithm, NULL), secret, secret, encrypt, NULL));
}

static void crypt_in_place(void) {
	int n;
	CHECK(EVP_CipherUpdate(cipher, in, &n, in, size) && n == size);
}

static operation start_encrypt(const char *algorithm) {
	start_cipher(algorithm, true);
	return crypt_in_place;
}

static operation start_decrypt(const char *algorithm) {
	start_cipher(algorithm, false);
	CHECK(EVP_CIPHER_CTX_set_padding(cipher, 0));
	return crypt_in_place;
}

static void crypt_packet(unsigned char *to, const unsigned char *from) {
	int n;
	CHECK(EVP_CipherInit_ex2(cipher, NULL, NULL, secret, -1, NULL));
	CHECK(EVP_CipherUpdate(cipher, NULL, &n, secret, HEADER) && EVP_CipherUpdate(cipher, to, &n, from, size));
}

static void seal(void) {
	int n;
	crypt_packet(out, in);
	CHECK(EVP_CipherFinal_ex(cipher, out + size, &n) && EVP_CIPHER_CTX_ctrl(cipher, EVP_CTRL_AEAD_GET_TAG, TAG, tag) > 0);
}

static void unseal(void) {
	int n;
	crypt_packet(in, out);
	CHECK(EVP_CIPHER_CTX_ctrl(cipher, EVP_CTRL_AEAD_SET_TAG, TAG, tag) > 0 && EVP_CipherFinal_ex(cipher, in + size, &n));
}

static operation start_seal(const char *algorithm) {
	start_cipher(algorithm, true);
	return seal;
}

static operation start_open(const char *algorithm) {
	start_seal(algorithm)();
	start_cipher(algorithm, false);
	return unseal;
}

// new_key makes a key on a curve. An RSA key is read, since a search would take minutes.
static EVP_PKEY *new_key(const char *kind) {
	EVP_PKEY *key;
	if (strncmp(kind, "rsa", 3) == 0) {
		char path[4096];
		snprintf(path, sizeof path, "%s/%s.der", key_directory, kind);
		key = d2i_PrivateKey_bio(BIO_new_file(path, "rb"), NULL);
	} else if (strncmp(kind, "P-", 2) == 0) {
		key = EVP_PKEY_Q_keygen(NULL, NULL, "EC", kind);
	} else {
		key = EVP_PKEY_Q_keygen(NULL, NULL, kind);
	}
	CHECK(key != NULL);
	return key;
}

static void sign_digest(void) {
	signature_size = sizeof signature;
	CHECK(EVP_PKEY_sign(public_key, signature, &signature_size, secret, DIGEST) == 1);
}

static void verify_digest(void) { CHECK(EVP_PKEY_verify(public_key, signature, signature_size, secret, DIGEST) == 1); }

static operation start_sign(const char *kind) {
	public_key = EVP_PKEY_CTX_new(new_key(kind), NULL);
	CHECK(EVP_PKEY_sign_init(public_key) == 1 && EVP_PKEY_CTX_set_signature_md(public_key, EVP_sha256()) == 1);
	return sign_digest;
}

static operation start_verify(const char *kind) {
	start_sign(kind)();
	CHECK(EVP_PKEY_verify_init(public_key) == 1 && EVP_PKEY_CTX_set_signature_md(public_key, EVP_sha256()) == 1);
	return verify_digest;
}

static void sign_message(void) {
	signature_size = sizeof signature;
	CHECK(EVP_DigestSign(hash, signature, &signature_size, secret, DIGEST) == 1);
}

static void verify_message(void) { CHECK(EVP_DigestVerify(hash, signature, signature_size, secret, DIGEST) == 1); }

static EVP_PKEY *fixed_key(const char *kind) { return EVP_PKEY_new_raw_private_key_ex(NULL, kind, NULL, secret, 32); }

static operation start_sign_message(const char *kind) {
	hash = EVP_MD_CTX_new();
	CHECK(EVP_DigestSignInit(hash, NULL, NULL, NULL, fixed_key(kind)) == 1);
	return sign_message;
}

static operation start_verify_message(const char *kind) {
	start_sign_message(kind)();
	hash = EVP_MD_CTX_new();
	CHECK(EVP_DigestVerifyInit(hash, NULL, NULL, NULL, fixed_key(kind)) == 1);
	return verify_message;
}

static void agree(void) {
	size_t n = ROOM;
	CHECK(EVP_PKEY_derive(public_key, out, &n) == 1);
}

static operation start_agree(const char *kind) {
	public_key = EVP_PKEY_CTX_new(new_key(kind), NULL);
	CHECK(EVP_PKEY_derive_init(public_key) == 1 && EVP_PKEY_derive_set_peer(public_key, new_key(kind)) == 1);
	return agree;
}

static const struct work {
	const char *name;
	operation (*start)(const char *);
	const char *algorithm;
} works[] = {
	{"AES128GCMSeal", start_seal, "AES-128-GCM"},
	{"AES128GCMOpen", start_open, "AES-128-GCM"},
	{"AES256GCMSeal", start_seal, "AES-256-GCM"},
	{"AES256GCMOpen", start_open, "AES-256-GCM"},
	{"ChaCha20Poly1305Seal", start_seal, "ChaCha20-Poly1305"},
	{"ChaCha20Poly1305Open", start_open, "ChaCha20-Poly1305"},
	{"AES128CTR", start_encrypt, "AES-128-CTR"},
	{"AES128CBCEncrypt", start_encrypt, "AES-128-CBC"},
	{"AES128CBCDecrypt", start_decrypt, "AES-128-CBC"},
	{"MD5", start_hash, "MD5"},
	{"SHA1", start_hash, "SHA1"},
	{"SHA256", start_hash, "SHA256"},
	{"SHA512", start_hash, "SHA512"},
	{"SHA3-256", start_hash, "SHA3-256"},
	{"BLAKE2s", start_hash, "BLAKE2S-256"},
	{"P256Sign", start_sign, "P-256"},
	{"P256Verify", start_verify, "P-256"},
	{"P256ECDH", start_agree, "P-256"},
	{"P384Sign", start_sign, "P-384"},
	{"P384Verify", start_verify, "P-384"},
	{"P384ECDH", start_agree, "P-384"},
	{"P521Sign", start_sign, "P-521"},
	{"P521Verify", start_verify, "P-521"},
	{"P521ECDH", start_agree, "P-521"},
	{"X25519", start_agree, "X25519"},
	{"Ed25519Sign", start_sign_message, "ED25519"},
	{"Ed25519Verify", start_verify_message, "ED25519"},
	{"RSA2048Sign", start_sign, "rsa2048"},
	{"RSA2048Verify", start_verify, "rsa2048"},
	{"RSA3072Sign", start_sign, "rsa3072"},
	{"RSA3072Verify", start_verify, "rsa3072"},
	{"RSA4096Sign", start_sign, "rsa4096"},
	{"RSA4096Verify", start_verify, "rsa4096"},
};

static __attribute__((noipa)) void repeat(operation op, int n) {
	for (; n > 0; n--)
		op();
}

static void measure(const char *name, int reps, operation op) {
	dprintf(STDOUT_FILENO, "job %s %d %d\n", name, size, reps);
	op();
	getppid();
	for (int round = 0; round <= 5; round++) {
		repeat(op, round == 0 ? 0 : reps);
		getppid();
	}
}

int main(int argc, char **argv) {
	CHECK(argc >= 2);
	key_directory = argv[1];
	measure("Nothing", 1000, nothing);
	for (int i = 2; i < argc; i++) {
		char work[64] = "";
		int offset = size = 0;
		sscanf(argv[i], "%*[^/]/%63[^/]/n=%d/off=%d", work, &size, &offset);
		for (const struct work *w = works; w < works + LENGTH(works); w++) {
			if (strcmp(w->name, work) != 0)
				continue;
			CHECK(offset + size + TAG <= ROOM);
			in = buffers[0] + offset;
			out = buffers[1] + offset;
			measure(argv[i], 1 + (size > 0 ? 4000 / (size + 32) : 0), w->start(w->algorithm));
		}
	}
	return 0;
}
