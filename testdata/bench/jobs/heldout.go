package jobs

import (
	"bufio"
	"bytes"
	"container/heap"
	"encoding/xml"
	"fmt"
	"image"
	"image/jpeg"
	"net/netip"
	"net/url"
	"strings"
	"time"
)

// These jobs show whether a gain on the general jobs carries over to other
// code. They can do so only while nobody tunes for them: do not profile them.
func heldOutJobs() []Job {
	return []Job{
		{Name: "HeldOut/AccessLog", Reps: 2, Setup: accessLog},
		{Name: "HeldOut/Interpreter", Reps: 2, Setup: interpreter},
		{Name: "HeldOut/JPEG", Reps: 1, Setup: jpegRoundTrip},
		{Name: "HeldOut/ShortestPaths", Reps: 2, Setup: shortestPaths},
		{Name: "HeldOut/XML", Reps: 1, Setup: xmlDecode},
	}
}

func accessLog() func() {
	var log bytes.Buffer
	r, w := seeded(), words(400)
	for i := 0; i < len(w); i += 4 {
		when := time.Unix(1e9+r.Int63n(1e9), 0).UTC().Format(time.RFC1123)
		fmt.Fprintf(&log, "10.%d.%d.7\t%s\t/%s/%s?q=%s%%20%s&page=%d\n", r.Intn(4), r.Intn(256), when, w[i], w[i+1], w[i+2], w[i+3], i)
	}
	office := netip.MustParsePrefix("10.2.0.0/15")
	return func() {
		for lines := bufio.NewScanner(bytes.NewReader(log.Bytes())); lines.Scan(); {
			fields := strings.SplitN(lines.Text(), "\t", 3)
			client, err := netip.ParseAddr(fields[0])
			Check(err)
			when, err := time.Parse(time.RFC1123, fields[1])
			Check(err)
			target, err := url.ParseRequestURI(fields[2])
			Check(err)
			if office.Contains(client) {
				Sink.Int += when.YearDay() + len(target.Query().Get("q"))
			}
		}
	}
}

type opcode uint8

const (
	opConst opcode = iota
	opLoad
	opStore
	opAdd
	opMul
	opRem
	opLess
	opJumpIf
)

type instruction struct {
	op  opcode
	arg int32
}

type machine struct {
	stack []int64
	vars  [4]int64
}

func (m *machine) push(x int64) { m.stack = append(m.stack, x) }

func (m *machine) pop() int64 {
	x := m.stack[len(m.stack)-1]
	m.stack = m.stack[:len(m.stack)-1]
	return x
}

func (m *machine) run(code []instruction) {
	for pc := 0; pc < len(code); pc++ {
		switch in := code[pc]; in.op {
		case opConst:
			m.push(int64(in.arg))
		case opLoad:
			m.push(m.vars[in.arg])
		case opStore:
			m.vars[in.arg] = m.pop()
		case opAdd:
			m.push(m.pop() + m.pop())
		case opMul:
			m.push(m.pop() * m.pop())
		case opRem:
			y := m.pop()
			m.push(m.pop() % y)
		case opLess:
			if y := m.pop(); m.pop() < y {
				m.push(1)
			} else {
				m.push(0)
			}
		case opJumpIf:
			if m.pop() != 0 {
				pc += int(in.arg)
			}
		}
	}
}

func interpreter() func() {
	// Repeat h = (31h + i) mod 65521 and i++, while i < 1000.
	code := []instruction{
		{opLoad, 0}, {opConst, 31}, {opMul, 0}, {opLoad, 1}, {opAdd, 0}, {opConst, 65521}, {opRem, 0}, {opStore, 0},
		{opLoad, 1}, {opConst, 1}, {opAdd, 0}, {opStore, 1},
		{opLoad, 1}, {opConst, 1000}, {opLess, 0}, {opJumpIf, -16},
	}
	return func() {
		var m machine
		m.run(code)
		Sink.Int = int(m.vars[0])
	}
}

func jpegRoundTrip() func() {
	r, picture := seeded(), image.NewRGBA(image.Rect(0, 0, 96, 64))
	for i := range picture.Pix {
		picture.Pix[i] = byte(i%picture.Stride/3 + i/picture.Stride + r.Intn(24))
	}
	return func() {
		var file bytes.Buffer
		Check(jpeg.Encode(&file, picture, nil))
		decoded, err := jpeg.Decode(&file)
		Check(err)
		Sink.Any = decoded
	}
}

type hop struct{ node, cost int }

type frontier []hop

func (f frontier) Len() int           { return len(f) }
func (f frontier) Less(i, j int) bool { return f[i].cost < f[j].cost }
func (f frontier) Swap(i, j int)      { f[i], f[j] = f[j], f[i] }
func (f *frontier) Push(x any)        { *f = append(*f, x.(hop)) }

func (f *frontier) Pop() any {
	last := (*f)[len(*f)-1]
	*f = (*f)[:len(*f)-1]
	return last
}

func shortestPaths() func() {
	r, links := seeded(), make([][]hop, 500)
	for i := 0; i < 6*len(links); i++ {
		links[i/6] = append(links[i/6], hop{r.Intn(len(links)), 1 + r.Intn(100)})
	}
	return func() {
		reached := make([]bool, len(links))
		for next := (&frontier{{0, 0}}); next.Len() > 0; {
			at := heap.Pop(next).(hop)
			if reached[at.node] {
				continue
			}
			reached[at.node], Sink.Int = true, at.cost
			for _, link := range links[at.node] {
				if !reached[link.node] {
					heap.Push(next, hop{link.node, at.cost + link.cost})
				}
			}
		}
	}
}

func xmlDecode() func() {
	type inventory struct{ Item []record }
	data, err := xml.MarshalIndent(inventory{records()[:40]}, "", "  ")
	Check(err)
	return func() { Check(xml.Unmarshal(data, new(inventory))) }
}
