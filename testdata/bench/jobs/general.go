package jobs

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"math/big"
	"math/bits"
	"regexp"
	"sort"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
)

func generalJobs() []Job {
	job := func(name string, reps int, setup func() func()) Job {
		return Job{Name: "General/" + name, Reps: reps, Setup: setup}
	}
	return []Job{
		job("JSONMarshal", 4, jsonMarshal),
		job("JSONUnmarshal", 4, jsonUnmarshal),
		job("MapInt", 4, mapInt),
		job("MapString", 4, mapString),
		job("SortInts", 2, sortInts),
		job("SortStrings", 2, sortStrings),
		job("Regexp", 2, findAll),
		job("Gzip", 1, compress),
		job("Gunzip", 2, decompress),
		job("AllocTree", 10, allocTree),
		job("AllocAppend", 20, allocAppend),
		job("Sprintf", 4, sprintf),
		job("Strconv", 4, parseAndFormat),
		job("Strings", 4, splitAndJoin),
		job("Base64", 10, base64RoundTrip),
		job("Channels", 4, pingPong),
		job("Locks", 20, locks),
		job("LittleEndian", 50, littleEndian),
		job("Bits", 50, bitCounts),
		job("StructCopy", 50, structCopy),
		job("BigInt", 4, bigExp),
	}
}

type record struct {
	ID     int      `json:"id"`
	Name   string   `json:"name"`
	Load   float64  `json:"load"`
	Active bool     `json:"active"`
	Tags   []string `json:"tags"`
}

func records() []record {
	r, w := seeded(), words(400)
	list := make([]record, 100)
	for i := range list {
		list[i] = record{r.Intn(1e6), w[4*i], float64(r.Intn(1e5)) / 100, i%3 == 0, w[4*i+1 : 4*i+4]}
	}
	return list
}

func marshal(v any) []byte {
	data, err := json.Marshal(v)
	Check(err)
	return data
}

func jsonMarshal() func() {
	list := records()
	return func() { Sink.Int = len(marshal(list)) }
}

func jsonUnmarshal() func() {
	data := marshal(records())
	return func() { Check(json.Unmarshal(data, new([]record))) }
}

func mapInt() func() {
	keys := seeded().Perm(2000)
	return func() {
		m := map[int]int{}
		for _, k := range keys[:1000] {
			m[k] = k
		}
		for _, k := range keys {
			Sink.Int += m[k]
		}
	}
}

func mapString() func() {
	list := words(2000)
	return func() {
		counts := map[string]int{}
		for _, w := range list {
			counts[w]++
		}
		for _, n := range counts {
			Sink.Int += n
		}
	}
}

func sortInts() func() {
	list, work := seeded().Perm(2000), make([]int, 2000)
	return func() {
		copy(work, list)
		sort.Ints(work)
	}
}

func sortStrings() func() {
	list, work := words(1000), make([]string, 1000)
	return func() {
		copy(work, list)
		sort.Slice(work, func(i, j int) bool { return work[i] < work[j] })
	}
}

func findAll() func() {
	b, re := text(2000, 0), regexp.MustCompile(`\b[a-m]\w*(e|on|t) [n-z]+`)
	return func() { Sink.Int = len(re.FindAllIndex(b, -1)) }
}

// gzipper returns a function that compresses 32 KB of text.
func gzipper() func(io.Writer) {
	b, zw := text(32<<10, 0), gzip.NewWriter(nil)
	return func(w io.Writer) {
		zw.Reset(w)
		_, err := zw.Write(b)
		Check(err)
		Check(zw.Close())
	}
}

func compress() func() {
	write := gzipper()
	return func() { write(io.Discard) }
}

func decompress() func() {
	var packed bytes.Buffer
	gzipper()(&packed)
	zr := new(gzip.Reader)
	return func() {
		Check(zr.Reset(bytes.NewReader(packed.Bytes())))
		_, err := io.Copy(io.Discard, zr)
		Check(err)
	}
}

type tree struct {
	left, right *tree
	depth       int
}

func grow(depth int) *tree {
	if depth == 0 {
		return nil
	}
	return &tree{grow(depth - 1), grow(depth - 1), depth}
}

func allocTree() func() {
	return func() { Sink.Any = grow(10) }
}

func allocAppend() func() {
	return func() {
		var list [][]byte
		for i := 0; i < 200; i++ {
			list = append(list, make([]byte, 8+i))
		}
		Sink.Any = list
	}
}

func sprintf() func() {
	list := records()
	return func() {
		for _, r := range list {
			Sink.Int += len(fmt.Sprintf("%6d %-10s %.2f %t %q %#x", r.ID, r.Name, r.Load, r.Active, r.Tags, r.ID))
		}
	}
}

func parseAndFormat() func() {
	list := records()
	return func() {
		for _, r := range list {
			id, err := strconv.Atoi(strconv.Itoa(r.ID))
			Check(err)
			load, err := strconv.ParseFloat(strconv.FormatFloat(r.Load, 'g', -1, 64), 64)
			Check(err)
			Sink.Int, Sink.Float = id, load
		}
	}
}

func splitAndJoin() func() {
	s := string(text(4000, 0))
	return func() {
		joined := strings.Join(strings.Split(s, " "), ", ")
		Sink.Int = len(strings.Fields(strings.ToUpper(strings.ReplaceAll(joined, "e,", ";"))))
	}
}

func base64RoundTrip() func() {
	b, encoded := text(3000, 0), make([]byte, 4000)
	return func() {
		base64.StdEncoding.Encode(encoded, b)
		_, err := base64.StdEncoding.Decode(b, encoded)
		Check(err)
	}
}

func pingPong() func() {
	return func() {
		ping, pong := make(chan int), make(chan int, 1)
		go func() {
			for n := range ping {
				pong <- n + 1
			}
		}()
		for n := 0; n < 200; n = <-pong {
			ping <- n
		}
		close(ping)
	}
}

func locks() func() {
	var mu sync.Mutex
	var hits int64
	return func() {
		for i := 0; i < 500; i++ {
			mu.Lock()
			atomic.AddInt64(&hits, 1)
			mu.Unlock()
		}
	}
}

func littleEndian() func() {
	in, out, le := text(7000, 0), place(7000, 0), binary.LittleEndian
	return func() {
		for i := 0; i < len(in); i += 14 {
			b := in[i : i+14]
			le.PutUint64(out[i:], le.Uint64(b)+uint64(le.Uint32(b[8:]))+uint64(le.Uint16(b[12:])))
		}
	}
}

func bitCounts() func() {
	r, list := seeded(), make([]uint64, 500)
	for i := range list {
		list[i] = r.Uint64()
	}
	return func() {
		sum := 0
		for i, x := range list {
			sum += bits.OnesCount64(x) + bits.TrailingZeros64(x) + bits.Len64(x>>uint(i&127))
		}
		Sink.Int = sum
	}
}

func structCopy() func() {
	type entry struct {
		small  struct{ a, b, c, d int64 }
		medium [12]int64
		large  [40]int64
	}
	list, order := make([]entry, 100), seeded().Perm(100)
	return func() {
		for i, j := range order {
			a, b := &list[i], &list[j]
			a.small, b.small = b.small, a.small
			a.medium = b.medium
			b.medium = [12]int64{}
			a.large = b.large
			if j%4 == 0 {
				*b = entry{}
			}
		}
	}
}

func bigExp() func() {
	x, m := new(big.Int).SetBytes(text(120, 0)), new(big.Int).SetBytes(text(128, 0))
	m.SetBit(m, 0, 1)
	e := big.NewInt(1<<62 - 57)
	return func() { Sink.Int = new(big.Int).Exp(x, e, m).BitLen() }
}
