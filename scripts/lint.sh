#!/usr/bin/env bash
# shellcheck source=scripts/launch.sh
. "$(dirname -- "$0")/launch.sh"
