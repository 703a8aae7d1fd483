# shellcheck shell=bash
# Sourced by each script: builds the Go command of the script's name for this
# machine, whatever Go variables are set, and runs it in the caller's directory.
set -eu
GOPPC_CHECKOUT=$(CDPATH='' cd -- "$(dirname -- "${BASH_SOURCE[0]}")/.." && pwd)
export GOPPC_CHECKOUT
tool=$(env -u GOROOT -u GOOS -u GOARCH -u GOPPC -u GOPPC64 -u GOFLAGS -u GOEXPERIMENT -u GOFIPS140 -u GO111MODULE \
	GOENV=off GOWORK=off GOTOOLCHAIN=local CGO_ENABLED=0 \
	go -C "$GOPPC_CHECKOUT" tool -n "goppc/scripts/$(basename -- "$(readlink -f -- "$0")" .sh)")
exec "$tool" "$@"
