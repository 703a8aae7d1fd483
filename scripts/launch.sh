# shellcheck shell=bash
# Sourced by each script: builds the Go command of the script's name for this
# machine, whatever Go variables are set, and runs it in the caller's directory.
set -eu
checkout=$(CDPATH='' cd -- "$(dirname -- "${BASH_SOURCE[0]}")/.." && pwd)
tool=$(
	for name in "${!GO@}"; do [ "$name" = GOCACHE ] || unset "$name"; done
	GOENV=off GOWORK=off GOTOOLCHAIN=local CGO_ENABLED=0 \
		go -C "$checkout" tool -n "goppc/scripts/$(basename -- "$(readlink -f -- "$0")" .sh)"
)
GOPPC_CHECKOUT=$checkout exec "$tool" "$@"
