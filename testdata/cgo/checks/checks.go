// Package checks crosses between Go and C in each way that depends on the CPU
// or the ABI. Every build mode runs it.
package checks

/*
#include <unistd.h>

static const char *compiledFor(void) {
#if defined(_ARCH_PPCSQ)
	return "a core with fsqrt";
#elif defined(__ALTIVEC__)
	return "e6500";
#else
	return "e5500";
#endif
}
*/
import "C"

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/sha256"
	"fmt"
	"hash/crc32"
	"os"
)

// Run returns a line with the result of each check.
func Run() string {
	return fmt.Sprintf("arguments %v, pointers %v, threads %v, signals %v, fault in C %v, fault in Go %v, "+
		"profile %v, process %v, crypto %v, C for %s, forwarded %v%s\n",
		arguments(), pointers(), threads(), signalsInC(), faultInC(), faultInGo(),
		profile(), process(), sealAndOpen(), C.GoString(C.compiledFor()), forwarded(), external())
}

// external runs the checks that Go's own linker cannot link, unless the tag "internal" is set.
var external = func() string { return "" }

// process checks what a library has to find for itself.
func process() bool {
	return len(os.Args) > 0 && os.Getenv("PATH") != "" && os.Getpagesize() == int(C.getpagesize())
}

// sealAndOpen runs assembly that reaches its tables differently in position-independent code.
func sealAndOpen() bool {
	key := sha256.Sum256(make([]byte, 1000))
	block, _ := aes.NewCipher(key[:])
	gcm, _ := cipher.NewGCM(block)
	sealed := gcm.Seal(nil, key[:12], make([]byte, 1000), nil)
	_, err := gcm.Open(nil, key[:12], sealed, nil)
	return err == nil && crc32.ChecksumIEEE(sealed) == 0xc520c953 // as on amd64
}
