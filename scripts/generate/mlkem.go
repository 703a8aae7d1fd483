package main

import "goppc/scripts/generate/mlkem"

func init() { generators = append(generators, mlkem.Files) }
