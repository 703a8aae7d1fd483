package asm

import (
	"fmt"
	"math/rand"
	"strconv"
	"strings"
	"testing"
)

var arithmetic = map[string]func(a, b int64) int64{
	"ADD":   func(a, b int64) int64 { return b + a },
	"SUB":   func(a, b int64) int64 { return b - a },
	"MULLW": func(a, b int64) int64 { return int64(int32(a)) * int64(int32(b)) },
}

// run interprets a function that uses arithmetic, MOVD and BDNZ. Its argument is address 0.
func run(t *testing.T, text string, memory map[int64]int64) {
	registers := map[string]int64{"R1": 1 << 20}
	address := func(operand string) (int64, bool) {
		offset, base, ok := strings.Cut(strings.TrimSuffix(operand, ")"), "(")
		n, _ := strconv.ParseInt(offset, 10, 64)
		return registers[base] + n, ok
	}
	read := func(operand string) int64 {
		if n, err := strconv.ParseInt(operand[1:], 10, 64); operand[0] == '$' && err == nil {
			return n
		} else if strings.HasSuffix(operand, "(FP)") {
			return 0
		} else if at, ok := address(operand); ok {
			return memory[at]
		}
		return registers[operand]
	}
	lines, label := strings.Split(text[strings.Index(text, "TEXT"):], "\n"), 0
	for pc := 1; ; pc++ {
		words := strings.Fields(strings.ReplaceAll(lines[pc], ",", ""))
		switch op := words[0]; {
		case op == "RET":
			return
		case op == "NO_LOCAL_POINTERS":
		case strings.HasSuffix(op, ":"):
			label = pc
		case op == "BDNZ":
			if registers["CTR"]--; registers["CTR"] > 0 {
				pc = label
			}
		case op == "MOVD":
			if at, ok := address(words[2]); ok {
				memory[at] = read(words[1])
			} else {
				registers[words[2]] = read(words[1])
			}
		case arithmetic[op] != nil:
			registers[words[3]] = arithmetic[op](read(words[1]), read(words[2]))
		default:
			t.Fatalf("cannot run %q", lines[pc])
		}
	}
}

// Random programs, with more values than registers and a loop that carries
// variables, must compute what their description does.
func TestAllocationAndOrderKeepMeaning(t *testing.T) {
	const inputs, outputs, variables, turns = 20, 10, 4, 3
	spills := 0
	for seed := range int64(100) {
		r := rand.New(rand.NewSource(seed))
		memory, want := map[int64]int64{}, map[int64]int64{}
		for i := range int64(inputs) {
			memory[8*i] = r.Int63()
		}
		plain := map[*Value]int64{}
		var body []func()
		file := NewFile("")
		file.Func("random", 8, func(f *Func) {
			p := f.Arg("p", 0)
			var values []*Value
			for i := range inputs {
				var v *Value
				if i < variables {
					v = f.Var("MOVD", At(p, 8*i))
				} else {
					v = f.Load("MOVD", At(p, 8*i))
				}
				values, plain[v] = append(values, v), memory[int64(8*i)]
			}
			f.Repeat(turns, func() {
				for range 20 + r.Intn(300) {
					op, a, b := []string{"ADD", "SUB", "MULLW"}[r.Intn(3)], values[r.Intn(len(values))], values[r.Intn(len(values))]
					result := values[r.Intn(variables)]
					if r.Intn(10) == 0 {
						f.Set(result, op, a, b)
					} else {
						result = f.Op(op, a, b)
						values = append(values, result)
					}
					body = append(body, func() { plain[result] = arithmetic[op](plain[a], plain[b]) })
					if at := 8 * (inputs + r.Intn(outputs)); r.Intn(5) == 0 {
						f.Do("MOVD", result, At(p, at))
						body = append(body, func() { want[int64(at)] = plain[result] })
					}
				}
			})
		})
		for range turns {
			for _, step := range body {
				step()
			}
		}
		spills += strings.Count(file.String(), "(R1)")
		run(t, file.String(), memory)
		for at, value := range want {
			if memory[at] != value {
				t.Fatalf("seed %d: address %d holds %d, want %d\n%s", seed, at, memory[at], value, file)
			}
		}
	}
	if spills == 0 {
		t.Error("no program needed a spill")
	}
}

func TestMisusePanics(t *testing.T) {
	for want, body := range map[string]func(f *Func){
		"lives across": func(f *Func) {
			v := f.Op("MOVD", 1)
			f.Label("next")
			f.Op("NEG", v)
		},
		"out of registers": func(f *Func) {
			var all []*Value
			for range 27 {
				all = append(all, f.Var("MOVD", 1))
			}
			for _, v := range all {
				f.Set(v, "NEG", v)
			}
		},
	} {
		func() {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
					t.Errorf("got %s, want a panic with %q", got, want)
				}
			}()
			NewFile("").Func("wrong", 0, body)
		}()
	}
}
