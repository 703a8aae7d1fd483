//go:build linux && ppc64

// Package start tests how programs start on a real kernel. The kernel suite puts
// builds of testdata/started in the root of its machine.
package start

// fsqrt_ppcguarded runs the instruction, whatever the core.
func fsqrt_ppcguarded(x float64) float64
