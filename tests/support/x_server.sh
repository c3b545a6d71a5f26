# For a test that drives a window. It gives it a folder to work in and an X server of its own, until it exits.
# The test keeps the game's output in `out` and `log`, and its window's number in $window.
folder=$(mktemp -d)
cd "$folder"
touch log out

clean_up() { :; } # A test may replace it.
finish() {
    local status=$?
    [ $status = 0 ] || cat log out
    clean_up
    jobs -p | xargs -r kill 2>/dev/null || true
    wait
    rm -rf "$folder"
}
trap finish EXIT

await() {
    for _ in $(seq 2400); do
        if "$@" >/dev/null; then return; fi
        sleep 0.05
    done
    echo "Gave up waiting for: $*"
    return 1
}
logged() { await grep -qx "$1" log; }
has_size() { xdotool getwindowgeometry "$window" | grep -q "Geometry: $1"; }

Xvfb -displayfd 3 -screen 0 1280x1000x24 -nolisten tcp -noreset -fbdir . 3>display 2>/dev/null &
await test -s display
DISPLAY=:$(<display)
export DISPLAY LIBGL_ALWAYS_SOFTWARE=1

point() { xdotool mousemove --window "$window" "$@"; }

# The X server's own pixel under a point of the window, as RRGGBB.
shows() {
    local X Y header colors
    eval "$(point "$1" "$2" getmouselocation --shell | grep '^[XY]=')"
    point 1 1 # The server draws the pointer into its screen.
    read -r header < <(od -An --endian=big -N4 -tu4 Xvfb_screen0)
    read -r colors < <(od -An --endian=big -j76 -N4 -tu4 Xvfb_screen0)
    [[ $(od -An -j$((header + 12 * colors + 4 * (1280 * Y + X))) -N4 -tx4 Xvfb_screen0) == *"$3" ]]
}
