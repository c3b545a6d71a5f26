// The game's part of the page: its size, safe area and refresh rate, and the canvas that fills it.

const surface = document.createElement('div');
surface.tabIndex = -1;
surface.style.cssText = 'position:relative;width:100%;height:100%;outline:0;touch-action:none;user-select:none;' +
    '-webkit-user-select:none;-webkit-touch-callout:none;-webkit-tap-highlight-color:transparent';

// `abi::Controls`. Those that a browser does not announce are added when they are first used.
const Controls = {touch: 1, stylus: 2, keyboard: 4 | 16, mouse: 32, tilt: 64};
let controls = (navigator.maxTouchPoints > 0 ? Controls.touch : 0) |
    (matches('(any-hover: hover)') || !navigator.maxTouchPoints ? Controls.keyboard | Controls.mouse : 0);

// Degrees by which the device is turned to the left. Safari's newer property counts from an iPad's side, and in
// iOS 16.4 the other way round.
const screenAngle = () => window.orientation ?? screen.orientation?.angle ?? 0;

const display = (() => {
    const longestSide = 8192;
    const pixelsPerInch = handheld ? 160 : 96;
    const size = {width: 1, height: 1};

    // Scripts can read the safe area only as some element's style.
    const probe = document.createElement('div');
    probe.style.cssText = 'position:fixed;visibility:hidden;padding:' +
        ['top', 'right', 'bottom', 'left'].map(side => `env(safe-area-inset-${side})`).join(' ');
    surface.append(probe);
    const insets = getComputedStyle(probe);

    // Browsers do not tell the refresh rate, so it is taken from the quicker frames of each 30.
    let refreshRate = 60;
    let lastTime = 0;
    const intervals = [];
    function timeFrame(time) {
        intervals.push(time - lastTime);
        lastTime = time;
        if (intervals.length < 30) return;
        const quick = intervals.sort((a, b) => a - b)[7];
        const alike = intervals.splice(0).filter(interval => Math.abs(interval - quick) <= quick / 4);
        const rate = 1000 * alike.length / alike.reduce((sum, interval) => sum + interval);
        const near = other => Math.abs(rate - other) < 0.04 * other;
        // Anything slower is a busy page, and not a slow screen.
        if (!near(refreshRate) && rate > 48 && rate < 1000)
            refreshRate = [50, 60, 75, 90, 120, 144, 165, 240].find(near) ?? Math.round(rate);
    }

    // A canvas keeps the first kind of context that it is given, so each renderer gets a new one.
    let canvas = null;
    let painter = null;
    let lostAt = null;
    function newCanvas() {
        canvas?.remove();
        painter = lostAt = null;
        canvas = Object.assign(document.createElement('canvas'), size);
        canvas.style.cssText = 'position:absolute;left:0;top:0;width:100%;height:100%';
        surface.append(canvas);
        return canvas;
    }

    let reported = '';
    Object.assign(imports.pipit, {
        open_gl() {
            const made = newCanvas();
            made.addEventListener('webglcontextlost', event => {
                if (made !== canvas || !gl) return;
                event.preventDefault();
                lostAt = performance.now();
            });
            return openGl(made);
        },
        close_gl: closeGl,
        gl_is_open: () => gl !== null,
        show_pixels(address, width, height) {
            if (!painter) {
                painter = newCanvas().getContext('2d', {alpha: false});
                canvas.addEventListener('contextrestored', () => reported = '');
            }
            const pixels = new Uint8ClampedArray(wasm.memory.buffer, address, 4 * width * height);
            painter.putImageData(new ImageData(pixels, width, height), 0, 0);
        },
    });

    return {
        size,

        // Tells the game of any change. Some come with no event, or after it, so this is called in each frame.
        measure(time) {
            timeFrame(time);
            const box = surface.getBoundingClientRect();
            const scale = Math.min(devicePixelRatio, longestSide / Math.max(box.width, box.height));
            const width = Math.max(Math.round(box.width * scale), 1);
            const height = Math.max(Math.round(box.height * scale), 1);
            // The part of an inset that reaches past the gap between the game and that edge of the window.
            const covered = (padding, gap) => {
                const inset = parseFloat(padding) || 0;
                return Math.ceil(clamp(inset - gap, 0, inset) * scale);
            };
            const values = [
                width, height, pixelsPerInch * scale, refreshRate, -screenAngle() / 90 & 3,
                covered(insets.paddingLeft, box.left), covered(insets.paddingTop, box.top),
                width - covered(insets.paddingRight, innerWidth - box.right),
                height - covered(insets.paddingBottom, innerHeight - box.bottom), controls,
            ];
            if (String(values) === reported) return;
            reported = String(values);
            if (width !== size.width || height !== size.height) {
                Object.assign(size, {width, height});
                if (canvas) Object.assign(canvas, size);
            }
            call('screen', ...values);
        },

        // False while a lost context is waited for. A new one fails until the browser has its GPU back, and the
        // game would then stay with the software renderer.
        ready() {
            if (lostAt === null) return true;
            if (gl?.isContextLost() && performance.now() - lostAt < 2000) return false;
            lostAt = null;
            glObjects = []; // They went with the context, and deleting them would be an error.
            send(Kind.contextLost);
            return true;
        },

        // Where a pointer is, in the game's pixels.
        place({clientX, clientY}) {
            const box = surface.getBoundingClientRect();
            return {
                x: (clientX - box.left) * size.width / box.width,
                y: (clientY - box.top) * size.height / box.height,
            };
        },
    };
})();
