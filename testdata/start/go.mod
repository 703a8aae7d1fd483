module start

go 1.26.0
