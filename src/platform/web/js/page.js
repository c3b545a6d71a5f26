// Loads the game and owns its loop. `settings` comes from `pipit build`.

const folder = new URL('.', document.currentScript.src);

// `Progress` in ../page.cpp.
const Progress = {playing: 0, ended: 1, failed: 2};

for (const [descriptor, method] of [[1, 'log'], [2, 'warn']]) {
    const lines = new TextDecoder();
    let rest = '';
    descriptors[descriptor] = {
        write(bytes) {
            const parts = (rest + lines.decode(bytes, {stream: true})).split('\n');
            rest = parts.pop();
            parts.forEach(line => console[method](line));
        },
    };
}

// Compiles as it downloads. The size is the build's, since a host that compresses tells another.
async function download() {
    const response = await fetch(new URL(settings.wasm, folder));
    if (!response.ok) throw new Error(`${settings.wasm} is missing (HTTP ${response.status})`);
    let loaded = 0;
    const counter = new TransformStream({
        transform(chunk, stream) {
            announce('progress', {loaded: loaded += chunk.length, total: settings.size});
            stream.enqueue(chunk);
        },
    });
    // Some hosts do not know the type.
    const typed = new Response(response.body.pipeThrough(counter), {headers: {'Content-Type': 'application/wasm'}});
    return (await WebAssembly.instantiateStreaming(typed, imports)).instance.exports;
}

function open() {
    const query = new URLSearchParams(location.search);
    const renderer = query.get('renderer') ?? settings.renderer;
    const seed = query.get('seed') ?? settings.seed;
    wasm._initialize();
    page = wasm.open(BigInt(/^\d+$/.test(seed) ? seed : Date.now()),
                     /^(soft|gles)$/.test(renderer) ? Renderer[renderer] : Renderer.other);
    if (!page) throw new Error(lastError);
}

let started = false;
function frame(time) {
    // The game starts once its saves are read.
    if (!started && call('poll')) {
        display.measure(time);
        started = playing = page !== 0;
        sound.wake();
        if (started) queueMicrotask(() => playing && announce('start'));
    } else if (playing) {
        display.measure(time);
    }
    if (playing && display.ready()) {
        gamepads.poll();
        keyboard.measure();
        const progress = call('frame', time);
        if (progress !== Progress.playing) end(progress === Progress.failed ? lastError : null);
        sound.fill();
    }
    if (page && (playing || !started)) requestAnimationFrame(frame);
}

function suspend() {
    send(Kind.suspend);
    pointers.clear();
    sound.rest();
}

function followVisibility() {
    if (document.hidden) return suspend();
    send(Kind.resume);
    sound.wake();
}
document.addEventListener('visibilitychange', followVisibility);
addEventListener('pageshow', followVisibility);
// Safari may leave a page without hiding it first.
addEventListener('pagehide', suspend);

async function launch() {
    // By then the page has its elements and its listeners.
    const parsed = document.readyState !== 'loading' ||
        new Promise(resolve => document.addEventListener('DOMContentLoaded', resolve));
    try {
        if (location.protocol === 'file:') throw new Error('it must come from a web server, and not from a file');
        wasm = await download();
        await parsed;
        const holder = document.getElementById('pipit');
        if (!holder) Object.assign(surface.style, {position: 'fixed', inset: 0});
        (holder ?? document.body).prepend(surface);
        open();
        requestAnimationFrame(frame);
    } catch (error) {
        console.error(error);
        const old = error instanceof WebAssembly.CompileError ? ' It may need a newer browser.' : '';
        await parsed;
        end(`The game cannot start: ${error.message}.${old}`);
    }
    // Even after a failure, which an update may mend. A frame is offline only if the page around it is.
    if (settings.offline && window === top) {
        navigator.serviceWorker?.register(new URL('offline.js', folder)).then(worker => worker.update()).catch(ignore);
    }
}
launch();
