package jobs

import "bytes"

// In jobs with two inputs, only one is moved by the shape's offset, so the two
// are then aligned differently. Every search reads its whole input.
func byteJobs() []Job {
	var shapes []shape
	for _, n := range []int{8, 15, 24, 32, 48, 63, 128, 256, 1024, 1420, 16 << 10, 1 << 20} {
		shapes = append(shapes, shape{n, 0}, shape{n, 3})
	}
	var list []Job
	add := func(name string, setup func(shape) func()) {
		list = append(list, sized("Bytes/"+name, 100_000, shapes, setup)...)
	}
	add("Copy", func(s shape) func() {
		dst, src := place(s.n, 0), text(s.n, s.off)
		return func() { copy(dst, src) }
	})
	add("Clear", func(s shape) func() {
		b := place(s.n, s.off)
		return func() {
			b := b // gccgo knows this loop only over a local variable
			for i := range b {
				b[i] = 0
			}
		}
	})
	add("Equal", func(s shape) func() {
		a, b := text(s.n, 0), text(s.n, s.off)
		return func() { Sink.Bool = bytes.Equal(a, b) }
	})
	add("Compare", func(s shape) func() {
		a, b := text(s.n, 0), text(s.n, s.off)
		b[s.n-1]++
		return func() { Sink.Int = bytes.Compare(a, b) }
	})
	add("IndexByte", func(s shape) func() {
		b := text(s.n, s.off)
		b[s.n-1] = '\n'
		return func() { Sink.Int = bytes.IndexByte(b, '\n') }
	})
	add("Count", func(s shape) func() {
		b, space := text(s.n, s.off), []byte(" ")
		return func() { Sink.Int = bytes.Count(b, space) }
	})
	index := func(needle []byte) func(shape) func() {
		return func(s shape) func() {
			b := text(s.n, s.off)
			copy(b[s.n-len(needle):], needle)
			return func() { Sink.Int = bytes.Index(b, needle) }
		}
	}
	add("Index", index([]byte("sequel")))
	add("IndexRare", index([]byte("\r\n\r\n"))) // no false starts
	return list
}
