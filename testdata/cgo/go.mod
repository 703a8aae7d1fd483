module cgotest

go 1.26
