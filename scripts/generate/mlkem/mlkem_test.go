package mlkem

import (
	"fmt"
	"strings"
	"testing"

	"goppc/scripts/generate/asm"
)

func TestOverflowStopsTheGenerator(t *testing.T) {
	for unitName, start := range map[string]func(*routine) unit{"vector": newVector, "scalar": newScalar} {
		for name, generate := range map[string]func(arithmetic){
			"forward": func(a arithmetic) { a.forward(between(0, 7*q)) },
			"inverse": func(a arithmetic) { a.inverse(uint16s) },
			"dot":     func(a arithmetic) { a.dot(4, between(0, 1<<17)) },
		} {
			t.Run(unitName+" "+name, func(t *testing.T) {
				defer func() {
					if message := fmt.Sprint(recover()); !strings.Contains(message, "may overflow") {
						t.Errorf("got %s, want a panic about overflow", message)
					}
				}()
				generate(arithmetic{asm.NewFile(""), start})
			})
		}
	}
}
