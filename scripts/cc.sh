#!/usr/bin/env bash
# shellcheck source=scripts/launch.sh
. "$(dirname -- "$(readlink -f -- "$0")")/launch.sh"
