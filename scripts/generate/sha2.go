package main

import "goppc/scripts/generate/sha2"

func init() { generators = append(generators, sha2.Files) }
