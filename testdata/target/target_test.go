package target

import "testing"

func TestTarget(t *testing.T) {
	for _, test := range Tests {
		t.Run(test.Name, test.F)
	}
}
