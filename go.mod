module goppc

go 1.25

// The overlay belongs to GOROOT and builds only there.
ignore ./patches
