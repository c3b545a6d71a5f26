// `pipit run --target web --headless`. ../targets_test.cpp compares the hashes of every sample.

import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import {test} from 'node:test';

import {launch, pipit, probe, read, samples, scratch, tryPipit, write} from './harness.mjs';

const web = ['--target', 'web', '--headless'];

test("its line, screenshot and sound are the host's", () => {
    write({'tone.script': 'message tone\ntap 30 400\n'});
    const run = ['run', probe, '--script', 'tone.script', '--device', 'notched-phone', '--ticks', '40'];
    const line = pipit(...run, '--headless', '--screenshot', 'here.png', '--audio', 'here.wav');
    const outputs = ['--screenshot', 'là & +.png', '--audio', './there.wav', '--record', 'there'];
    assert.equal(pipit(...run, ...web, ...outputs), line);
    assert.deepEqual(read('là & +.png'), read('here.png'));
    assert.deepEqual(read('there.wav'), read('here.wav'));
    assert.ok(read('there.wav').subarray(44).some(byte => byte !== 0));
    assert.equal(pipit('replay', 'there', probe, '--headless'), line);
});

test('a crash fails the run, names the function and leaves its recording', () => {
    write({'crash.script': '5 message crash\n'});
    const {status, stderr} = tryPipit('run', probe, ...web, '--script', 'crash.script', '--record', 'crashed');
    assert.notEqual(status, 0);
    assert.match(stderr, /error: the game has crashed: [^]*Probe::/);
    assert.notEqual(tryPipit('replay', 'crashed', probe, '--headless').stderr.search(/ended by a signal/), -1);
});

test('a failed expectation fails the run', () => {
    write({'wrong.script': '2 expect vibration\n'});
    const {status, stderr} = tryPipit('run', probe, ...web, '--script', 'wrong.script', '--ticks', '5');
    assert.equal(status, 1);
    assert.match(stderr, /wrong\.script:1/);
});

test('WebGL draws each page of the gallery as the software renderer does', async () => {
    const gallery = path.join(samples, 'gallery');
    const script = path.join(gallery, 'tests/pages.script');
    const {status, stderr} = tryPipit('run', gallery, ...web, '--renderer=gles', '--script', script, '--ticks=40');
    assert.equal(status, 0, stderr);
    const pictures = [...stderr.matchAll(/Picture '.*' goes to (.*)/g)].map(match => path.resolve(scratch, match[1]));
    assert.equal(pictures.length, 5);

    const browser = await launch();
    try {
        const page = await browser.newPage();
        for (const picture of pictures) {
            const both = [picture, path.join(gallery, 'tests', path.basename(picture))];
            const share = await page.evaluate(async files => {
                const [a, b] = await Promise.all(files.map(async file => {
                    const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${file}`)).blob());
                    const painter = new OffscreenCanvas(image.width, image.height).getContext('2d');
                    painter.drawImage(image, 0, 0);
                    return painter.getImageData(0, 0, image.width, image.height).data;
                }));
                return a.filter((value, i) => Math.abs(value - b[i]) > 8).length / a.length;
            }, both.map(file => fs.readFileSync(file, 'base64')));
            assert.ok(share < 0.005, `${share} of ${picture} differs`);
        }
    } finally {
        await browser.close();
    }
});
