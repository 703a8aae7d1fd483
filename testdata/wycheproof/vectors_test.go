// Package wycheproof gives Project Wycheproof's test vectors to the public
// APIs. The suite called crypto downloads them, and names their folder.
package wycheproof

import (
	"bytes"
	"crypto"
	_ "crypto/sha1"
	_ "crypto/sha256"
	_ "crypto/sha512"
	"encoding/hex"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

var folder = flag.String("vectors", "", "the folder testvectors_v1 of github.com/c2sp/wycheproof")

type hexBytes []byte

func (b *hexBytes) UnmarshalText(text []byte) (err error) {
	*b, err = hex.AppendDecode(nil, text)
	return err
}

type hashName struct{ crypto.Hash }

func (h *hashName) UnmarshalText(text []byte) error {
	for _, h.Hash = range []crypto.Hash{crypto.SHA1, crypto.SHA224, crypto.SHA256, crypto.SHA384, crypto.SHA512} {
		if h.String() == string(text) {
			return nil
		}
	}
	return fmt.Errorf("unknown hash %s", text)
}

func (h hashName) sum(message []byte) []byte {
	state := h.New()
	state.Write(message)
	return state.Sum(nil)
}

// A group and a vector have the fields of all the files that are used.
type group struct {
	Sha, MgfSha                   hashName
	KeySize, SLen                 int
	PublicKeyDer, PrivateKeyPkcs8 hexBytes
	Tests                         []vector
}

type vector struct {
	TcID                                   int
	Comment, Result                        string
	Flags                                  []string
	Key, IV, AAD, Msg, Ct, Tag, Label, Sig hexBytes
	Public, Private, Shared                hexBytes
	Seed, Ek, M, C, K                      hexBytes
}

// refused are the flags of the vectors that Wycheproof leaves to the
// implementation, and that Go turns down. It must get all others right.
var refused = []string{"CompressedPoint", "MissingNull", "ZeroSharedSecret"}

func (v vector) valid() bool {
	return v.Result == "valid" || v.Result == "acceptable" && !slices.ContainsFunc(v.Flags, func(f string) bool { return slices.Contains(refused, f) })
}

// errWrong is a wrong answer. Any other error is a refusal.
var errWrong = errors.New("wrong answer")

var errRefused = errors.New("refused")

func same(got, want []byte) error {
	if !bytes.Equal(got, want) {
		return fmt.Errorf("%w: %x, want %x", errWrong, got, want)
	}
	return nil
}

func accepted(ok bool) error {
	if !ok {
		return errRefused
	}
	return nil
}

// A trial runs one vector.
type trial func(vector) error

// run has a subtest for each file. A valid vector must give no error, and any other must be refused.
// A group for which prepare returns nil is passed over.
func run(t *testing.T, prepare func(*testing.T, group) trial, files ...string) {
	for _, file := range files {
		t.Run(file, func(t *testing.T) {
			data, err := os.ReadFile(filepath.Join(*folder, file+"_test.json"))
			check(t, err)
			var content struct {
				NumberOfTests int
				TestGroups    []group
			}
			check(t, json.Unmarshal(data, &content))
			ran, passedOver := 0, 0
			for _, g := range content.TestGroups {
				try := prepare(t, g)
				if try == nil {
					passedOver += len(g.Tests)
					continue
				}
				for _, v := range g.Tests {
					ran++
					if err := try(v); (err == nil) != v.valid() || errors.Is(err, errWrong) {
						t.Errorf("vector %d (%s) is %s, but the error is %v", v.TcID, v.Comment, v.Result, err)
					}
				}
			}
			if ran == 0 || ran+passedOver != content.NumberOfTests {
				t.Errorf("%d of %d vectors ran", ran, content.NumberOfTests)
			}
			t.Logf("%d vectors", ran)
		})
	}
}

// each is for the vectors that need nothing from their group.
func each(try trial) func(*testing.T, group) trial {
	return func(*testing.T, group) trial { return try }
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
