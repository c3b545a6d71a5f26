#!/usr/bin/env bash
# Runs clang-tidy on one source, unless it has already passed with the same text, headers, flags and checks.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$root/build/lint
passes=${XDG_CACHE_HOME:-$HOME/.cache}/pipit/lint
file=$(realpath "$1")

command=$(jq -r --arg file "$file" 'first(.[] | select(.file == $file)).command' "$build/compile_commands.json")
if [ -z "$command" ]; then
    echo "$1: no build compiles it" >&2
    exit 1
fi
inputs=$(
    echo "$command"
    clang-tidy-19 --version
    clang-tidy-19 -p "$build" --dump-config "$file"
    # CMake has quoted the command for a shell. The last -o wins.
    sh -c "$command -E -frewrite-includes -w -o -"
)
key=$(sed "s|$root||g" <<<"$inputs" | sha256sum | cut -c1-40)
[ ! -e "$passes/$key" ] || exit 0

if ! report=$(clang-tidy-19 -p "$build" --quiet "$file" 2>&1); then
    grep -v '^[0-9]* warnings\? generated\.$' <<<"$report"
    exit 1
fi
mkdir -p "$passes"
touch "$passes/$key"
