package main

import "goppc/scripts/generate/xcrypto"

func init() { generators = append(generators, xcrypto.Files) }
