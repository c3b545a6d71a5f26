// The service worker. It keeps one build of the game, whole, and the browser runs it again when its text changes.
// `settings` comes from `pipit build`.

const {scope} = registration;
// Games on one origin share the caches, and a URL holds no space.
const prefix = `pipit ${scope} `;
const cacheName = prefix + settings.version;
const urlOf = file => new URL(file.split('/').map(encodeURIComponent).join('/'), scope).href;

async function fetchFile(file) {
    const response = await fetch(urlOf(file), {cache: 'no-cache'});
    if (!response.ok) throw new Error(`${file}: HTTP ${response.status}`);
    const body = await response.blob();
    // While a build is being uploaded, the host has files of two. The next launch tries again.
    const half = file === 'game.js' ? !(await body.text()).includes(settings.wasm)
                                    : file === settings.wasm && body.size !== settings.size;
    if (half) throw new Error(`${file} is not of this build`);
    // Made anew, since a page may not be answered with what came by a redirect.
    return new Response(body, {headers: response.headers});
}

// Hosts keep files such as _headers to themselves, and one that is missing would fail the whole install.
const files = settings.files.filter(file => !file.startsWith('_'));

async function install() {
    const responses = await Promise.all(files.map(fetchFile));
    const cache = await caches.open(cacheName);
    await Promise.all(files.map((file, i) => cache.put(urlOf(file), responses[i])));
    // A game that is running has loaded all that it needs.
    await skipWaiting();
}

async function dropOlderBuilds() {
    for (const name of await caches.keys()) {
        if (name.startsWith(prefix) && name !== cacheName) await caches.delete(name);
    }
}

addEventListener('install', event => event.waitUntil(install()));
addEventListener('activate', event => event.waitUntil(dropOlderBuilds()));

const urls = new Set(files.map(urlOf));
addEventListener('fetch', event => {
    const {origin, pathname} = new URL(event.request.url);
    const url = origin + pathname === scope ? urlOf('index.html') : origin + pathname;
    if (event.request.method !== 'GET' || !urls.has(url)) return;
    event.respondWith(caches.match(url, {cacheName, ignoreVary: true}).then(kept => kept ?? fetch(event.request)));
});
