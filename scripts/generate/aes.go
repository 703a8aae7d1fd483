package main

import "goppc/scripts/generate/aes"

func init() { generators = append(generators, aes.Files) }
