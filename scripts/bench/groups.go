package main

import (
	"regexp"
	"strings"
)

// A group is a set of jobs that is summed up in one line.
type group struct {
	title  string
	covers func(job) bool
}

func named(title, pattern string) group {
	re := regexp.MustCompile(pattern)
	return group{title, func(j job) bool { return re.MatchString(j.name) }}
}

func groups() []group {
	list := []group{
		named("General code", "^General/"),
		named("Held-out general code", "^HeldOut/"),
		named("Whole programs, crypto aside", "^Program/.*/crypto=aside$"),
		named("Floating point", "^Float/"),
		named("Ciphers and hashes", "^Crypto/"),
		named("Nine common public-key jobs", "^PublicKey/(P256(Sign|Verify|ECDH)|P384Verify|X25519|(Ed25519|RSA2048)(Sign|Verify))$"),
		named("Public-key jobs", "^PublicKey/"),
	}
	for _, routine := range []string{"Copy", "Clear", "Equal", "Compare", "IndexByte", "Count", "Index", "IndexRare"} {
		for _, class := range []struct {
			title    string
			from, to int
		}{{"under 64 B", 0, 63}, {"64 B to 1 KB", 64, 1023}, {"from 1 KB", 1024, 1 << 30}} {
			list = append(list, group{routine + ", " + class.title, func(j job) bool {
				return strings.HasPrefix(j.name, "Bytes/"+routine+"/") && class.from <= j.bytes && j.bytes <= class.to
			}})
		}
	}
	return append(list, named("Every job", ""))
}
