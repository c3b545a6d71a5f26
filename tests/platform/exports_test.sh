#!/usr/bin/env bash
# Fails unless a module exports exactly its two functions. Usage: exports_test.sh NM NAME LIBRARY
set -euo pipefail
"$1" --dynamic --defined-only "$3" | awk '{print $3}' | sort | diff - <(printf "pipit_$2_%s\n" create release)
