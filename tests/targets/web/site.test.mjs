// What `pipit build web` writes, and how it behaves on a host.

import assert from 'node:assert/strict';
import {spawn, spawnSync} from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import {describe, after, test} from 'node:test';

import {launch, phone, pipit, probe, read, scratch, serve, tryPipit, until, withTab, write} from './harness.mjs';

const host = await serve();
const browser = await launch();

// One folder serves for every game here, so that it is compiled once.
fs.cpSync(probe, path.join(scratch, 'source'), {recursive: true});
function configure({name = 'Probe', id = 'test.pipit.probe', files = {}} = {}) {
    fs.rmSync(path.join(scratch, 'source/web'), {recursive: true, force: true});
    write({'source/game.toml': `name = ${JSON.stringify(name)}\nid = "${id}"\n`, ...files});
}
function build(out, settings) {
    configure(settings);
    pipit('build', 'web', 'source', '--out', out);
}
function refusal(out) {
    const {status, stderr} = tryPipit('build', 'web', 'source', '--out', out);
    assert.equal(status, 1);
    return stderr;
}
const list = folder => fs.readdirSync(path.join(scratch, folder)).sort();

const cacheNames = tab => tab.run(() => caches.keys());
const installed = tab => until(() => tab.run(async () => {
    const worker = await navigator.serviceWorker.getRegistration();
    return worker?.scope === new URL('.', location).href && worker.active?.state === 'activated' &&
        !worker.installing && !worker.waiting;
}));

describe('the site', () => {
    after(() => browser.close());

    for (const name of ['Café & "Tea" <3', `</title></script><script>alert('\\')</script> {{name}} $&`]) {
        test(`the name ${name} stays text`, () => withTab(browser, phone, async tab => {
            build('named', {name});
            await tab.go(`${host.url}named/`);
            assert.equal(await tab.page.title(), name);
            assert.equal(await tab.page.textContent('h1'), name);
            assert.equal(await tab.page.getAttribute('[name=apple-mobile-web-app-title]', 'content'), name);
            const {errors, data} = await tab.devtools.send('Page.getAppManifest');
            assert.deepEqual(errors, []);
            assert.equal(JSON.parse(data).name, name);
            // The test's profile is a private one, which is all that stands in the way.
            const {installabilityErrors} = await tab.devtools.send('Page.getInstallabilityErrors');
            assert.deepEqual(installabilityErrors.filter(error => error.errorId !== 'in-incognito'), []);
        }));
    }

    test('the bar shows the download', () => withTab(browser, phone, async tab => {
        build('slow');
        let finish;
        host.halfway = new Promise(resolve => finish = resolve);
        await tab.page.goto(`${host.url}slow/`);
        await until(() => tab.run(() => Math.abs(document.querySelector('progress').value - 0.5) < 0.01));
        assert.ok(await tab.page.isVisible('progress'));
        finish();
        await tab.hear('started');
        assert.ok(await tab.page.isHidden('progress'));

        await tab.page.goto(`file://${scratch}/slow/index.html`);
        await tab.page.getByText('it must come from a web server').waitFor();
        tab.complaints = [];
    }));

    test('it starts offline, and updates at the next launch', () => withTab(browser, phone, async (tab, context) => {
        const url = `${host.url}my games/café/`;
        const folder = 'my games/café';
        const startOffline = async (address, name) => {
            host.down = true;
            await tab.devtools.send('Network.clearBrowserCache');
            await tab.go(address);
            assert.equal(await tab.page.title(), name);
            await tab.see(160, 300, '305070');
            host.down = false;
        };
        build(folder, {name: 'One', files: {'source/web/_headers': ''}});
        fs.rmSync(path.join(scratch, folder, '_headers')); // As a host that keeps it to itself.
        await tab.go(url);
        await tab.tap(10, 10);
        await tab.hear('taps 1 saved');
        await installed(tab);
        const [first] = await cacheNames(tab);
        await startOffline(`${url}?from=home`, 'One');

        // An upload that is half done is not taken.
        const oldScript = read(`${folder}/game.js`);
        build(folder, {name: 'Two'});
        const newScript = read(`${folder}/game.js`);
        write({[`${folder}/game.js`]: oldScript});
        await tab.run(async () => void await (await navigator.serviceWorker.getRegistration()).update());
        await installed(tab);
        assert.deepEqual(await cacheNames(tab), [first]);

        write({[`${folder}/game.js`]: newScript});
        await tab.go(url);
        assert.equal(await tab.page.title(), 'One');
        await until(async () => !(await cacheNames(tab)).includes(first));
        await startOffline(`${url}index.html`, 'Two');
        await tab.hear('taps 1 saved');
        tab.complaints = tab.complaints.filter(line => !line.includes('when fetching the script'));
    }));

    test('two games on one origin share nothing', () => withTab(browser, phone, async tab => {
        build('outer', {name: 'Outer', id: 'test.outer'});
        build('outer/inner', {name: 'Inner', id: 'test.inner'});
        await tab.go(`${host.url}outer/`);
        await tab.tap(10, 10);
        await tab.hear('taps 1 saved');
        await installed(tab);
        await tab.go(`${host.url}outer/inner/`);
        assert.equal(await tab.page.title(), 'Inner');
        await tab.hear('taps 0 saved');
        await installed(tab);
        assert.equal((await cacheNames(tab)).length, 2);
        await tab.go(`${host.url}outer/`);
        await tab.hear('taps 1 saved');
    }));

    test('it plays in a frame of another origin', () => withTab(browser, phone, async tab => {
        build('framed');
        write({'portal.html': `<meta name="viewport" content="width=device-width"><body style="margin:0">
            <iframe src="${host.url}framed/index.html" width=320 height=480
                    style="border:0;margin-top:100px"></iframe>`});
        await tab.go(`${(await serve()).url}portal.html`);
        await tab.hear('canvas 320 480 turns 0', 'playing');
        await tab.see(160, 340, 'ffffff');
        await tab.tap(50, 300);
        await tab.hear('began 50 200 tool 0', 'taps 1 saved');
        await tab.page.keyboard.press('Space');
        await tab.hear('fire');
        tab.complaints = tab.complaints.filter(line => !/permissions policy/i.test(line));
    }));

    test("a page of the game's own", () => withTab(browser, phone, async tab => {
        const page = `<!DOCTYPE html><meta name="viewport" content="width=device-width"><title>{{name}}!</title>\r
            <script src="game.js"></script><script src="sdk/ads 1.js"></script>\r
            <body style="margin:0"><input style="display:block;box-sizing:border-box;height:50px">\r
            <div id="pipit" style="width:160px;height:240px"></div>`;
        const files = {'source/web/index.html': page, 'source/web/sdk/ads 1.js': 'pipit.send("echo early")'};
        build('own', {name: 'Café', files});
        await tab.go(`${host.url}own/`);
        assert.equal(await tab.page.title(), 'Café!');
        await tab.hear('echo early');
        await tab.tap(10, 60);
        await tab.hear('began 20 20 tool 0');
        await tab.page.locator('body > input').pressSequentially('a b');
        await tab.settle();
        assert.equal(await tab.page.inputValue('body > input'), 'a b');
        assert.ok(!tab.heard.includes('fire'));

        configure({files: {'source/web/index.html': '<p>Nothing'}});
        assert.match(refusal('own'), /index\.html: this page does not load the game/);
        assert.match(refusal('source/web'), /is for a page of your own/);
    }));

    test("a rebuild leaves the user's files alone", () => {
        write({'kept/notes.txt': 'mine', 'kept/other.wasm': 'mine too'});
        build('kept', {name: 'One', files: {'source/web/a.css': 'a', 'source/web/b.css': 'b'}});
        write({'kept/b.css': 'changed'});
        build('kept', {name: 'Two'});
        assert.deepEqual(list('kept').map(name => name.replace(/-[0-9a-f]{16}/, '')),
                         ['.pipit-files', 'NOTICES.txt', 'b.css', 'game.wasm', 'game.js', 'icon-192.png',
                          'icon-512.png', 'index.html', 'manifest.json', 'notes.txt', 'offline.js', 'other.wasm']);
        assert.match(read('kept/NOTICES.txt', 'utf8'), /Pipit[^]*musl[^]*Apache License/);

        const script = read('kept/game.js', 'utf8');
        write({'kept/index.html': 'my own'});
        configure({name: 'Three'});
        assert.match(refusal('kept'), /index\.html: this file is not as Pipit wrote it/);
        assert.equal(read('kept/index.html', 'utf8'), 'my own');
        assert.equal(read('kept/game.js', 'utf8'), script);
    });

    test('a game that saves needs an id', () => {
        configure({files: {'source/game.toml': 'name = "Probe"'}});
        assert.match(refusal('nameless'), /the game saves.*so it needs an id/);
    });

    test('a zip has the same files at its top', () => {
        build('loose');
        for (let i = 0; i < 2; ++i) build('out/game.ZIP');
        fs.mkdirSync(path.join(scratch, 'unzipped'));
        spawnSync('cmake', ['-E', 'tar', 'xf', '../out/game.ZIP'], {cwd: `${scratch}/unzipped`});
        assert.deepEqual(list('unzipped'), list('loose').filter(name => name !== '.pipit-files'));
        for (const name of list('unzipped')) assert.deepEqual(read(`unzipped/${name}`), read(`loose/${name}`));

        spawnSync('cmake', ['-E', 'tar', 'cf', 'mine.zip', '--format=zip', 'source/game.toml'], {cwd: scratch});
        assert.match(refusal('mine.zip'), /not replaced/);
    });

    test('`pipit run` serves it, and keeps nothing offline', () => withTab(browser, phone, async tab => {
        configure();
        const run = spawn(process.env.PIPIT, ['run', 'source', '--target=web', '--renderer=gles'], {cwd: scratch});
        try {
            let printed = '';
            run.stdout.on('data', text => printed += text);
            await until(() => printed.endsWith('\n'));
            assert.match(printed, /^http:\/\/127\.0\.0\.1:\d+\/\n$/);
            await tab.go(printed.trim());
            await tab.see(160, 240, 'ffffff');
            assert.ok(await tab.run(() => document.querySelector('canvas').getContext('webgl2') !== null));
            assert.equal(await tab.run(async () => (await fetch('offline.js')).status), 404);
            assert.match(tab.complaints.pop(), /404/);
        } finally {
            run.kill();
        }
    }));
});
