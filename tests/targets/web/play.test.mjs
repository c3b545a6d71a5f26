// Input, the screen and the lifecycle.

import assert from 'node:assert/strict';
import {describe, after, test} from 'node:test';

import {desktop, launch, phone, pipit, probe, serve, until, withTab} from './harness.mjs';

pipit('build', 'web', probe, '--out', 'game');
const url = (await serve()).url + 'game/';
const browser = await launch();

const [white, blue, red] = ['ffffff', '305070', 'c04040'];
const usesWebGl = tab => tab.run(() => document.querySelector('canvas').getContext('2d') === null);

async function turn(tab, width, height, type, angle, insets) {
    await tab.page.setViewportSize({width, height});
    await tab.devtools.send('Emulation.setDeviceMetricsOverride',
                            {width, height, deviceScaleFactor: 2, mobile: true, screenOrientation: {type, angle}});
    await tab.devtools.send('Emulation.setSafeAreaInsetsOverride', {insets});
}

describe('playing', () => {
    after(() => browser.close());

    for (const renderer of ['soft', 'gles']) {
        test(`two fingers, with ${renderer}`, () => withTab(browser, phone, async tab => {
            await tab.go(`${url}?renderer=${renderer}`);
            await tab.hear('canvas 320 640 turns 0', 'controls touch 1 mouse 0');
            assert.equal(await usesWebGl(tab), renderer === 'gles');
            await tab.touch('Start', [100, 300], [200, 300]);
            await tab.hear('began 100 300 tool 0', 'began 200 300 tool 0');
            await tab.touch('Move', [50, 300], [250, 400]);
            await tab.hear('moved 50 300 tool 0', 'moved 250 400 tool 0', 'pinch');
            await tab.touch('End');
            await tab.hear('ended 50 300 tool 0', 'ended 250 400 tool 0');

            await tab.tap(60, 500);
            await tab.see(60, 500, white);
            await tab.see(60, 140, blue);
            await tab.touch('Start', [10, 20], [30, 40]);
            await tab.touch('Cancel');
            await tab.hear('cancelled 10 20 tool 0', 'cancelled 30 40 tool 0');
        }));

        test(`a notch through each turn, with ${renderer}`, () => withTab(browser, phone, async tab => {
            await tab.devtools.send('Emulation.setSafeAreaInsetsOverride', {insets: {top: 40, bottom: 20}});
            await tab.go(`${url}?renderer=${renderer}`);
            await tab.hear('playing');
            assert.equal(tab.heard.find(message => message.startsWith('safe')), 'safe 0 40 320 580');
            await tab.see(160, 39, red);
            await tab.see(160, 41, blue);

            await turn(tab, 640, 320, 'landscapePrimary', 90, {left: 40});
            await tab.hear('canvas 960 480 turns 3', 'safe 60 0 900 480', 'paused');
            await tab.tap(600, 100);
            await tab.hear('began 900 150 tool 0');
            await turn(tab, 640, 320, 'landscapeSecondary', 270, {right: 40});
            await tab.hear('canvas 960 480 turns 1', 'safe 0 0 900 480');
            await turn(tab, 320, 640, 'portraitSecondary', 180, {bottom: 40});
            await tab.hear('canvas 320 640 turns 2', 'safe 0 0 320 600');
            await tab.see(160, 630, red);
        }));
    }

    test('the context is lost twice', () => withTab(browser, phone, async tab => {
        await tab.go(`${url}?renderer=gles`);
        for (const restores of [true, false]) {
            await tab.run(restore => {
                const canvas = window.lost = document.querySelector('canvas');
                const loser = canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
                const later = () => setTimeout(() => loser.restoreContext());
                if (restore) canvas.addEventListener('webglcontextlost', later, {once: true});
                loser.loseContext();
            }, restores);
            await until(() => tab.run(() => document.querySelector('canvas') !== window.lost));
            await tab.see(160, 240, white);
            await tab.see(160, 300, blue);
            assert.ok(await usesWebGl(tab));
        }
        tab.complaints = tab.complaints.filter(line => !line.includes('CONTEXT_LOST_WEBGL'));
    }));

    test('without WebGL, it draws in software', () => withTab(browser, phone, async tab => {
        await tab.page.addInitScript(() => {
            const {getContext} = HTMLCanvasElement.prototype;
            HTMLCanvasElement.prototype.getContext = function(kind, options) {
                return kind === '2d' ? getContext.call(this, kind, options) : null;
            };
        });
        await tab.go(url);
        await tab.see(160, 240, white);
        assert.match(tab.complaints.pop(), /no WebGL 2/);
    }));

    test('keys, the mouse and a change of renderer', () => withTab(browser, desktop, async tab => {
        await tab.go(`${url}?renderer=soft`);
        await tab.hear('controls touch 0 mouse 1');
        await tab.page.keyboard.press('Space');
        await tab.page.keyboard.press('Numpad0');
        await tab.page.mouse.click(30, 400);
        await tab.page.mouse.click(30, 400, {button: 'right'});
        await tab.page.mouse.wheel(0, -200);
        await tab.hear('fire', 'keypad0', 'began 30 400 tool 2', 'ended 30 400 tool 2', 'right button', 'wheel 2');
        for (const webGl of [true, false]) {
            await tab.page.keyboard.press('F8');
            await until(async () => await usesWebGl(tab) === webGl);
            await tab.see(30, 400, white);
        }
    }));

    test('typed text, and the keyboard that covers the canvas', () => withTab(browser, phone, async tab => {
        await tab.go(url);
        await tab.tell('type');
        await tab.settle();
        await tab.page.keyboard.press('Backspace');
        await tab.hear('typed \b');
        await tab.tap(100, 100);
        await tab.devtools.send('Input.imeSetComposition', {text: 'cafe', selectionStart: 4, selectionEnd: 4});
        await tab.hear('typed cafe');
        await tab.page.keyboard.insertText('café😀');
        await tab.hear('typed \bé😀');
        await tab.page.keyboard.press('Enter');
        await tab.hear('typed \n');
        assert.ok(!tab.heard.includes('fire'));
        await tab.run(() => void Object.defineProperty(visualViewport, 'height', {value: 400}));
        await tab.hear('keyboard 240');
    }));

    test('a gamepad comes, rumbles and goes', () => withTab(browser, desktop, async tab => {
        await tab.go(url);
        await tab.hear('pad 0 stick 0.0 trigger 0.0');
        await tab.run(() => {
            const buttons = Array.from({length: 17}, (_, i) => ({pressed: i === 0, value: i === 7 ? 1 : 0}));
            const vibrationActuator = {playEffect: async (kind, effect) => window.effect = effect};
            const pad = {index: 1, connected: true, buttons, axes: [-1, 0], vibrationActuator};
            navigator.getGamepads = () => [null, pad];
        });
        await tab.hear('fire', 'pad 1 stick -1.0 trigger 1.0');
        await tab.tell('rumble');
        assert.deepEqual(await until(() => tab.run(() => window.effect)),
                         {duration: 250, strongMagnitude: 1, weakMagnitude: 0.5});
        await tab.run(() => void (navigator.getGamepads = () => []));
        await tab.hear('pad 0 stick 0.0 trigger 0.0');
    }));

    test('tilt follows the picture', () => withTab(browser, phone, async tab => {
        const hold = (beta, gamma) =>
            tab.run(angles => dispatchEvent(new DeviceOrientationEvent('deviceorientation', angles)), {beta, gamma});
        await tab.go(url);
        await hold(90, 0);
        await tab.hear('tilt 0 10');
        await hold(0, 30);
        await tab.hear('tilt 5 0');
        // Its top is to the left, and its left edge is down.
        await turn(tab, 640, 320, 'landscapePrimary', 90, {});
        await tab.hear('canvas 960 480 turns 3');
        await hold(0, -90);
        await tab.hear('tilt 0 10');
        // As in iOS 16.4.
        await tab.run(() => void Object.defineProperty(screen.orientation, 'angle', {value: 270}));
        await hold(0, -30);
        await tab.hear('tilt 0 5');
    }));

    test('a hidden page is suspended, and its messages wait', () => withTab(browser, phone, async tab => {
        await tab.go(url);
        await tab.touch('Start', [50, 60]);
        await tab.hear('began 50 60 tool 0');
        await tab.hide(true);
        await tab.tell('echo Café 😀');
        await tab.run(() => new Promise(go => requestAnimationFrame(() => requestAnimationFrame(go))));
        assert.ok(!tab.heard.includes('echo Café 😀'));
        await tab.hide(false);
        await tab.hear('woke', 'paused', 'cancelled 50 60 tool 0', 'echo Café 😀');
    }));

    test('quitting and crashing', () => withTab(browser, desktop, async tab => {
        await tab.go(url);
        await tab.tell('print');
        await until(() => tab.log.includes('printed 12'));
        await tab.tell('quit');
        await tab.page.getByRole('button', {name: 'Start again'}).click();
        await tab.hear('started');
        await tab.tell('crash');
        await tab.page.getByText('The game has crashed').waitFor();
        assert.match(tab.complaints.pop(), /unreachable/);
    }));
});
