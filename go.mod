module goppc

go 1.25

// The overlay belongs to GOROOT and builds only there.
ignore ./patches

tool (
	goppc/scripts/apply
	goppc/scripts/bench
	goppc/scripts/cc
	goppc/scripts/export
	goppc/scripts/generate
	goppc/scripts/lint
	goppc/scripts/package
	goppc/scripts/series
	goppc/scripts/test
)
