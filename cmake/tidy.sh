#!/usr/bin/env bash
# Runs clang-tidy on one source. Reading the libraries' headers would take most of the time, so the host's sources
# share them precompiled.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$root/build/lint
file=$1
command=$(jq -r --arg file "$file" '.[] | select(.file == $file).command' "$build/compile_commands.json")

# The language's settings must be the same for both. How much is optimised is one of them, and means nothing here.
# Warnings are for the compiler that builds.
extra=(-O0 -Wno-error)
if [[ $command != *" --target="* ]]; then
    headers=(algorithm array cstring memory optional span string utility vector)
    case $command in
    *" -DGTEST"*) headers+=(chrono filesystem functional map thread gmock/gmock.h) ;;
    *" -DFMT"*) headers+=(chrono filesystem functional map fmt/format.h) ;;
    esac
    mapfile -t language < <(grep -oE ' (-std=|-DGTEST|-march=|-mtune=|-pthread|-f(no-|PI|signed|visibility|fp-))[^ ]*' <<<"$command" | cut -c2-)
    precompiled=$build/$(cksum <<<"${headers[*]} ${language[*]}" | tr " " -).pch
    (
        flock 9
        [ -e "$precompiled" ] || {
            printf '#include <%s>\n' "${headers[@]}" >"$precompiled.hpp"
            clang++-22 "${language[@]}" -fpch-instantiate-templates -x c++-header "$precompiled.hpp" -o "$precompiled"
        }
    ) 9>"$precompiled.lock"
    extra+=(-include-pch "$precompiled")
fi

if ! report=$(clang-tidy-22 -p "$build" --quiet "${extra[@]/#/--extra-arg=}" "$file" 2>&1); then
    grep -v '^[0-9]* warnings\? generated\.$' <<<"$report"
    exit 1
fi
