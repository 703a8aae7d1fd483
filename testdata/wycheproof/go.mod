module wycheproof

go 1.26.0

require golang.org/x/crypto v0.60.0

require golang.org/x/sys v0.50.0 // indirect
