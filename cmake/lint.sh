#!/usr/bin/env bash
# Checks the named files, or all of them, with clang-format and clang-tidy. Run it as ./dev lint.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$root/build/lint

format=(--dry-run --Werror)
if [ "${1:-}" = --fix ]; then format=(-i) && shift; fi
whole=false
if [ $# = 0 ]; then
    cd "$root"
    mapfile -t files < <(git ls-files --cached --others --exclude-standard '*.cpp' '*.hpp')
    set -- "${files[@]}"
    whole=true
fi
clang-format-19 "${format[@]}" "$@"

rm -rf "$build"
mkdir -p "$build"
# Headers are checked through the sources that include them.
realpath "$@" | { grep '\.cpp$' || true; } >"$build/sources"
{ grep -sH '^#include' "$root"/build/{host,windows,web,android}/joined/*.cpp || true; } >"$build/joined"
jq -s -f "$root/cmake/lint.jq" --argjson whole $whole --rawfile sources "$build/sources" --rawfile joined "$build/joined" \
    "$root"/build/{host,windows,web,android}/compile_commands.json >"$build/compile_commands.json"
jq -r '.[].file' "$build/compile_commands.json" | xargs -r -d '\n' -n 1 -P "$(getconf _NPROCESSORS_ONLN)" "$root/cmake/tidy.sh"
echo "Lint passed: $# files."
