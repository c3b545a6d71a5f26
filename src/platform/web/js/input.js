// Fingers, pens, the mouse, keys, gamepads and tilt.

// The fingers and pens that are down.
const pointers = new Set();

{
    let mouseButtons = 0;
    // A second button comes as a move, so the buttons are compared. Their bits are in the order of `MouseButton`.
    const mouse = event => {
        send(Kind.mouseMove, display.place(event));
        const held = event.type === 'pointerdown' || mouseButtons ? event.buttons & 7 : 0;
        for (let code = 0; code < 3; ++code) {
            if ((held ^ mouseButtons) >> code & 1) send(Kind.mouseButton, {code, on: held >> code & 1});
        }
        mouseButtons = held;
    };
    const listen = (type, kind) => surface.addEventListener(type, event => {
        const id = event.pointerId;
        if (kind === Kind.touchDown) {
            keyboard.focus();
            if (event.isTrusted) surface.setPointerCapture(id);
        }
        if (event.pointerType === 'mouse') return mouse(event);
        const pen = event.pointerType === 'pen';
        if (pen) controls |= Controls.stylus;
        if (kind === Kind.touchDown) pointers.add(id);
        if (!pointers.has(id)) return;
        // Each touch is cancelled by itself. Browsers make up the pressure of a finger.
        send(kind, {id, code: pen, on: true, value: pen ? event.pressure : 1, ...display.place(event)});
        if (kind >= Kind.touchUp) pointers.delete(id);
    });
    listen('pointerdown', Kind.touchDown);
    listen('pointermove', Kind.touchMove);
    listen('pointerup', Kind.touchUp);
    listen('pointercancel', Kind.touchCancel);

    const prevent = event => event.cancelable && event.preventDefault();
    surface.addEventListener('contextmenu', prevent);
    // It would take the focus from the field for typed text.
    surface.addEventListener('mousedown', prevent);
    // On an iPhone, a double tap or a long press would otherwise bring up the magnifier.
    surface.addEventListener('touchstart', prevent, {passive: false});
    surface.addEventListener('wheel', event => {
        if (event.ctrlKey) return;
        event.preventDefault();
        const notch = [100, 3, 1][event.deltaMode];
        send(Kind.wheel, {x: event.deltaX / notch, y: -event.deltaY / notch});
    }, {passive: false});
}

{
    // `KeyboardEvent.code`s by USB usage, which `Key` is.
    const each = (prefix, endings) => [...endings].map(ending => prefix + ending).join(' ');
    const usages = new Map();
    const list = (first, names) => names.split(' ').forEach((name, i) => usages.set(name, first + i));
    list(4, `${each('Key', 'ABCDEFGHIJKLMNOPQRSTUVWXYZ')} ${each('Digit', '1234567890')}`);
    list(40, 'Enter Escape Backspace Tab Space Minus Equal BracketLeft BracketRight Backslash');
    list(51, `Semicolon Quote Backquote Comma Period Slash CapsLock ${each('F', '123456789')} F10 F11 F12`);
    list(70, 'PrintScreen ScrollLock Pause Insert Home PageUp Delete End PageDown');
    list(79, 'ArrowRight ArrowLeft ArrowDown ArrowUp NumLock NumpadDivide NumpadMultiply NumpadSubtract NumpadAdd');
    list(88, `NumpadEnter ${each('Numpad', '1234567890')} NumpadDecimal`);
    list(224, 'ControlLeft ShiftLeft AltLeft MetaLeft ControlRight ShiftRight AltRight MetaRight');

    const held = new Set();
    const release = code => held.delete(code) && send(Kind.key, {code});
    addEventListener('keydown', event => {
        const code = usages.get(event.code);
        // The page's own fields and buttons keep their keys.
        if (!playing || !code || ![surface, keyboard.field, document.body].includes(event.target)) return;
        const typing = event.target === keyboard.field;
        // An on-screen keyboard presses none of the game's buttons.
        if (typing && handheld && event.code !== 'Escape') return;
        const browsers = event.ctrlKey || event.metaKey || event.altKey || /^(Tab|F5|F6|F11|F12)$/.test(event.code);
        if (!browsers && !typing) event.preventDefault();
        if (event.repeat) return;
        controls |= Controls.keyboard;
        if (event.code === 'F3') return send(Kind.overlay);
        if (event.code === 'F8') return send(Kind.renderer, {code: Renderer.other});
        held.add(code);
        send(Kind.key, {code, on: true});
    });
    addEventListener('keyup', event => {
        // A Mac reports no release of a key while Command is down.
        if (event.key === 'Meta') held.forEach(release);
        release(usages.get(event.code));
    });
    addEventListener('blur', () => send(Kind.focus));
    addEventListener('focus', () => send(Kind.focus, {on: true}));
}

const gamepads = (() => {
    // By their places in the standard layout: each button's `PadButton`, and the two that are triggers.
    const buttonCodes = [0, 1, 2, 3, 8, 9, null, null, 4, 5, 6, 7, 10, 11, 12, 13];
    const triggers = [6, 7];
    const known = new Map();
    let allowed = true;

    function connected() {
        try {
            if (allowed) return [...navigator.getGamepads()].filter(pad => pad?.connected);
        } catch {
            allowed = false; // As in a frame whose page forbids them.
        }
        return [];
    }

    function read(pad) {
        const id = pad.index;
        if (!known.has(id)) {
            known.set(id, {buttons: [], axes: []});
            send(Kind.pad, {id, on: true});
        }
        const last = known.get(id);
        last.motor = pad.vibrationActuator;
        buttonCodes.forEach((code, place) => {
            const on = pad.buttons[place]?.pressed ?? false;
            if (code === null || on === (last.buttons[place] ?? false)) return;
            last.buttons[place] = on;
            send(Kind.padButton, {id, code, on});
            sound.wake();
        });
        for (let code = 0; code < 6; ++code) {
            const value = (code < 4 ? pad.axes[code] : pad.buttons[triggers[code - 4]]?.value) ?? 0;
            if (value !== last.axes[code]) send(Kind.padAxis, {id, code, value: last.axes[code] = value});
        }
    }

    return {
        poll() {
            const pads = connected();
            for (const id of known.keys()) {
                if (!pads.some(pad => pad.index === id) && known.delete(id)) send(Kind.pad, {id});
            }
            pads.forEach(read);
        },
        motor: id => known.get(id)?.motor,
        rumble: () => [...known.values()].some(pad => pad.motor),
    };
})();

// Only for a game that reads the tilt, since an iPhone asks the player.
if (settings.tilt) {
    const {sin, cos} = Math;
    const degree = Math.PI / 180;
    // The angles have the same signs everywhere, which the accelerometer's values do not.
    addEventListener('deviceorientation', ({beta, gamma}) => {
        if (beta === null || gamma === null) return;
        controls |= Controls.tilt;
        const right = cos(beta * degree) * sin(gamma * degree);
        const down = sin(beta * degree);
        const turn = screenAngle() * degree;
        send(Kind.tilt, {x: right * cos(turn) + down * sin(turn), y: down * cos(turn) - right * sin(turn)});
    });
    let answered = false;
    surface.addEventListener('touchend', () => {
        if (!answered) window.DeviceOrientationEvent?.requestPermission?.().then(() => answered = true, ignore);
    });
}
