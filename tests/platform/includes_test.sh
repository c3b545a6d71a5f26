#!/usr/bin/env bash
# Fails if runtime code includes what its folder may not. Usage: includes_test.sh SOURCE_DIR
set -euo pipefail
cd "$1"
status=0

# allow FOLDER PATTERN: its files include only the standard library, base, and what matches PATTERN.
allow() {
    local includes
    includes=$(grep -rnE --include='*pp' --include='*.h' '^\s*#\s*include' "${@:3}" "$1")
    if grep -vE "include(_next)? [<\"]([a-z_]+>|(pipit/)?base/|$2)" <<<"$includes"; then status=1; fi
}
abi='pipit/abi/'
allow include/pipit/base 'base/'
allow src/base 'base/'
allow include/pipit/abi "$abi"
allow include/pipit "pipit/" --exclude-dir=base --exclude-dir=abi
allow src/kit "pipit/|kit/|hwy/"
allow src/formats "$abi|pipit/transcoder|formats/|stb/|hwy/"
allow src/engine "$abi|formats/|engine/|hwy/"
allow src/host "$abi|host/"
for folder in src/render/*; do allow "$folder" "$abi|formats/|${folder#src/}/|hwy/"; done
for folder in src/platform/*/; do
    case $folder in
    */common/) allow "$folder" "$abi|platform/(common|egl)/|stb/" ;;
    */sim/) allow "$folder" "$abi|platform/(common|egl|sim)/" ;;
    */web/) allow "$folder" "$abi|platform/(common|egl|web)/" ;;
    *) allow "$folder" "$abi|platform/(common|posix|sim)/|${folder#src/}|[A-Za-z0-9_/]+\.h>" ;;
    esac
done

if grep -rnE '#\s*include <(i?o?stream|[fs]stream|filesystem|regex)>' src include; then status=1; fi
if grep -rnE --exclude-dir=platform '#\s*(el)?if.*(_WIN32|__linux__|__APPLE__|__ANDROID__|__EMSCRIPTEN__)' src include; then
    status=1
fi
[ $status = 0 ] || echo "The lines above break the rules in docs/architecture.md."
exit $status
