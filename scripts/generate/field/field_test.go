package field

import (
	"crypto/elliptic"
	"fmt"
	"strings"
	"testing"

	"goppc/scripts/generate/asm"
)

// The tests of what is generated run on the target. These show that the generator refuses.
func TestUnsoundRoutinesPanic(t *testing.T) {
	x, y := Place{"x", 0}, Place{"y", 0}
	for _, tt := range []struct {
		width int
		body  func(r *Routine)
		want  string
	}{
		{29, func(r *Routine) { r.Store(x, r.Mul(r.Load(x), r.Load(y))) }, "<nil>"},
		{30, func(r *Routine) { r.Store(x, r.Mul(r.Load(x), r.Load(y))) }, "an accumulator may overflow"},
		{29, func(r *Routine) { r.Store(x, r.Sum(Product(4, r.Load(x), r.Load(y)))) }, "an accumulator may overflow"},
		{29, func(r *Routine) {
			twice := r.Add(r.Load(x), r.Load(y))
			r.Mul(r.Add(twice, twice), r.Load(x))
		}, "a factor may overflow"},
		{29, func(r *Routine) { r.Store(x, r.Sum(Multiple(1<<10, r.Load(x)))) }, "a stored limb may overflow"},
		{29, func(r *Routine) {
			input := r.Load(x)
			r.Store(y, r.Mul(input, input))
			r.Mul(input, input)
		}, "an input is used after"},
	} {
		func() {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, tt.want) {
					t.Errorf("got %s, want %s", got, tt.want)
				}
			}()
			fd := &Field{Prime: elliptic.P256().Params().P, Limbs: 9, Bits: 9 * tt.width}
			fd.Func(asm.NewFile(""), "test", []string{"x", "y"}, tt.body)
		}()
	}
}
