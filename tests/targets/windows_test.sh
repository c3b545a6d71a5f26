#!/usr/bin/env bash
# Packages a game for Windows, and drives it under a Wine and an X server of its own. Usage: windows_test.sh PIPIT
set -euo pipefail
pipit=$1
here=$(realpath "$(dirname "${BASH_SOURCE[0]}")")
source "$here/../support/x_server.sh"
trap 'echo "Failed at line $LINENO: $BASH_COMMAND"' ERR
cp -r "$here/windows" "thé vert"
mkdir -p old/Données
printf "1 scone" >old/Données/Menu.txt

export LC_ALL=C.UTF-8 XDG_CACHE_HOME=$folder/cache
export WINEPREFIX=$XDG_CACHE_HOME/pipit/wine WINEDEBUG=-all WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe,winedbg.exe=
clean_up() { wineserver --kill 2>/dev/null || true; } # It is this prefix's own.
headers() { x86_64-w64-mingw32-objdump -p "$1"; }
imports() { headers "$1" | sed -n 's/.*DLL Name: //p' | tr A-Z a-z | sort | xargs; }
exports() { headers "$1" | sed -n '/Name Pointer. Table/,/^$/s/.*\[ *[0-9]*\] //p' | xargs; }

echo "The simulator, with no display, no ASCII path, and a prefix that was left half made"
mkdir -p "$WINEPREFIX"/{dosdevices,drive_c/windows}
echo disable >"$WINEPREFIX/.update-timestamp"
DISPLAY='' "$pipit" run "thé vert" --target windows --headless --ticks 30 --screenshot "thé vert/été.png" >line 2>log
grep -Eqx 'ticks=30 state=none frame=[0-9a-f]{16}' line

echo "One executable, which needs only Windows"
"$pipit" build windows "thé vert" --out "café.exe" >out 2>log
system='advapi32|avrt|dwmapi|gdi32|imm32|kernel32|msvcrt|ole32|opengl32|shell32|user32|xinput1_4'
imports café.exe >out
grep -Eqx "(($system)\.dll ?)+" out
headers café.exe >out
if grep -qa St9exception café.exe; then false; fi # So what follows runs on the stand-in for winpthreads.
grep -q 'Subsystem.*Windows GUI' out
x86_64-w64-mingw32-windres café.exe -O rc >out
grep -q 'PRODUCTVERSION 2, 10, 3, 0' out
grep -qF '"ProductName", L"Caf\351 & ""Tea"" <3"' out
grep -q 'Type: group icon' out
wine café.exe --headless --ticks 30 --screenshot "à.png" 2>log | cmp - line
cmp "à.png" "thé vert/été.png"
wine café.exe --notices >out
grep -q 'mingw-w64 project' out

echo "With and without exceptions"
"$here/bare_library_test.sh" "$pipit" windows wine >out 2>log

echo "Modules as DLLs"
"$pipit" build windows "thé vert" --shared --out "dossier é" >out 2>log
for module in engine game gles soft; do
    [ "$(exports "dossier é/libpipit_$module.dll")" = "pipit_${module}_create pipit_${module}_release" ]
done
[ "$(imports "dossier é/libpipit_engine.dll")" = "kernel32.dll msvcrt.dll" ]
wine "dossier é/thé vert.exe" --headless --ticks 30 2>log | cmp - line
truncate -s 2000 "dossier é/libpipit_soft.dll"
if wine "dossier é/thé vert.exe" --headless 2>log; then false; fi
grep -q "cannot load the module 'soft'.*dossier é" log
cp -r "thé vert" checked
echo '#include <pipit/check.hpp>
void check(bool holds) { PIPIT_CHECK(holds); }' >checked/src/check.cpp
"$pipit" build windows checked --shared --out checked/out >out 2>log

open_window() {
    : >log
    "$@" >out 2>log &
    game=$!
    logged 'canvas 320 480'
    window=$(xdotool search --sync --onlyvisible --name '^Caf.* & "Tea" <3$')
    [ "$(xdotool getwindowname "$window")" = 'Café & "Tea" <3' ]
    xdotool windowfocus --sync "$window"
}
press() { xdotool key "$1" && for line in "${@:2}"; do logged "$line"; done; }
# The dot follows a click, so what shows is new, and the right way up.
follows() { point "$1" "$2" click 1 && await shows "$1" "$2" ffffff; }

echo "A window, with GDI"
wineserver --wait # So that the next finds the display.
open_window "$pipit" run "thé vert" --target windows
logged 'launch 1'
logged 'Drawing with the software renderer.'
logged 'awareness 2'
logged 'locale en-US'
has_size 320x480
follows 100 400
logged 'mouse ended at 100 400 .*'
xdotool click 4
logged 'wheel 1'
press space 'key 44'
press Left 'key 80'
press KP_Left 'key 92'
press Control_R 'key 228'
press t 'finger began at 10 20 by 1.0' 'finger began at 30 40 by 1.0' 'pen began at 50 60 by 0.5'
press y 'finger cancelled at 10 20 .*' 'finger ended at 35 45 .*' 'pen ended at 55 65 .*'
press g 'pad in' 'north with 1 1' 'motors of 2: 65535 0' 'motors of 2: 0 0'
press g 'pad out'
logged 'sound on speaker 1'
press h 'sound on speaker 2'
press j 'sound on speaker 3'
press c 'pasted the same'
press u 'opened https://example.com/?a=1&b=2'
press k typing
press F5 'typed 😀'
press shift+o 'typed O'
press p woke
xdotool windowsize --sync "$window" 640 800
logged 'canvas 384 480'
follows 500 700

echo "The folder picker"
xdotool key f
picker=$(xdotool search --sync --onlyvisible --name '^(Open|Select Folder)$')
xdotool windowfocus --sync "$picker" type "Z:${PWD//\//\\}\\old"
xdotool key Return
logged 'read scone'

echo "A second copy leaves the saves to the first"
wine café.exe --ticks 100000 2>second &
await grep -qx 'cannot save' second
other=$(xdotool search --onlyvisible --name '^Caf' | grep -vx "$window")
xdotool windowfocus --sync "$other" key q
wait $!
xdotool windowfocus --sync "$window" key q
wait "$game"

echo "A window, with WGL"
open_window wine café.exe --renderer gles
logged 'launch 2'
logged 'read scone'
follows 80 400
press F8 'Renderer: soft'
follows 160 400
press F8 'Renderer: gles'
follows 240 400
press alt+Return
await has_size 1280x1000
follows 1000 900
press alt+Return
await has_size 320x480
press m 'played while dragged'
xdotool key Escape
press e
wait "$game"
if grep '^error' log; then false; fi
ls "$WINEPREFIX"/drive_c/users/*/AppData/Roaming/test.pipit.cafe/?.save
