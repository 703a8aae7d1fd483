package jobs

import (
	"math"
	"runtime"
)

// Each operation works through 1000 values.
func floatJobs() []Job {
	var list []Job
	add := func(name string, sum func(xs []float64) float64) {
		list = append(list, Job{Name: "Float/" + name, Reps: 20, Setup: func() func() {
			r, xs := seeded(), make([]float64, 1000)
			for i := range xs {
				xs[i] = (r.Float64() - 0.5) * 1e6
			}
			return func() { Sink.Float = sum(xs) }
		}})
	}
	add("Floor", func(xs []float64) (sum float64) {
		for _, x := range xs {
			sum += math.Floor(x)
		}
		return sum
	})
	add("Round", func(xs []float64) (sum float64) {
		for _, x := range xs {
			sum += math.Round(x)
		}
		return sum
	})
	add("Convert", func(xs []float64) (sum float64) {
		for i, x := range xs {
			sum += float64(int64(x)+int64(i)) + float64(float32(int32(x)+1)) + float64(uint64(x*x)>>1)
		}
		return sum
	})
	add("Mixed", func(xs []float64) (sum float64) {
		for i, x := range xs {
			sum += math.Floor(x) + math.Ceil(x) + math.Trunc(x) + math.Round(x) + float64(int(x)+i)
		}
		return sum
	})
	add("Horner", func(xs []float64) (sum float64) {
		for _, x := range xs {
			sum += ((x*0.5+1.5)*x-2.5)*x + math.Abs(x)
		}
		return sum
	})
	// For these, gccgo calls a C library that traps on the e6500.
	if runtime.Compiler == "gc" {
		add("ExpLogSin", func(xs []float64) (sum float64) {
			for _, x := range xs {
				sum += math.Exp(x*1e-5) + math.Log(x*x+1) + math.Sin(x)
			}
			return sum
		})
		add("Sqrt", func(xs []float64) (sum float64) {
			for _, x := range xs {
				sum += math.Sqrt(x * x)
			}
			return sum
		})
	}
	return list
}
