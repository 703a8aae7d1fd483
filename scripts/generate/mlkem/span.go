package mlkem

import "goppc/scripts/generate/bounded"

// A span is what a coefficient may be.
type span = bounded.Range

var (
	between = bounded.Between

	reduced = between(0, q-1)
	int16s  = bounded.Signed(16)
	uint16s = bounded.Unsigned(16)
	int32s  = bounded.Signed(32)
	uint32s = bounded.Unsigned(32)
)

func only(x int64) span { return between(x, x) }
