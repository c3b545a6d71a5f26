// `abi::DeviceApi` on what this browser has, and messages to and from the page.

{
    // The bits of `Service`.
    const Service = {
        vibration: 0, rumble: 1, keepAwake: 3, orientationLock: 4, battery: 5, locale: 8, clipboard: 9, openUrl: 10,
        share: 11, messages: 12, keyboard: 13,
    };
    // A desktop has the functions to vibrate and to lock too, and they do nothing.
    const lasting = Object.entries({
        vibration: handheld && navigator.vibrate,
        keepAwake: navigator.wakeLock,
        orientationLock: handheld && screen.orientation?.lock,
        locale: true,
        clipboard: navigator.clipboard,
        openUrl: true,
        share: navigator.share,
        messages: true,
        keyboard: true,
    }).reduce((bits, [name, exists]) => exists ? bits | 1 << Service[name] : bits, 0);

    let battery = null;
    navigator.getBattery?.().then(found => battery = found, ignore);

    // The system drops the first when the page is hidden, and grants the second only in full screen or to an app.
    let awake = false;
    let wakeLock = null;
    let orientation = 0;
    function keepAwake() {
        wakeLock?.then(held => held?.release());
        wakeLock = awake && !document.hidden ? navigator.wakeLock.request('screen').catch(ignore) : null;
    }
    const lockOrientation = () => screen.orientation.lock(['any', 'portrait', 'landscape'][orientation]).catch(ignore);
    document.addEventListener('visibilitychange', keepAwake);
    document.addEventListener('fullscreenchange', () => orientation && lockOrientation());
    pipit.addEventListener('end', () => keepAwake(awake = false));

    // A game may ask as a finger comes down, but the browser agrees only once it has lifted.
    const waiting = [];
    const afterTouch = request => pointers.size > 0 ? new Promise(go => waiting.push(go)).then(request) : request();
    onGesture(() => waiting.splice(0).forEach(go => go()));

    // Milliseconds of buzzing and of rest by turns, which is all that a browser can vary.
    function pattern(pulses) {
        const lengths = [0];
        for (let i = 0; i < pulses.length; i += 2) {
            if ((pulses[i + 1] > 0) !== (lengths.length % 2 === 1)) lengths.push(0);
            lengths[lengths.length - 1] += Math.round(1000 * pulses[i]);
        }
        return lengths;
    }

    let pasted = null;
    let inbox = '';
    pipit.send = text => {
        if (typeof text !== 'string' || text.includes('\0'))
            throw new TypeError('pipit.send takes a string that holds no zero character');
        inbox += text + '\0';
    };

    // By `abi::DeviceAction`.
    const actions = [
        ['vibrate', ({pulses}) => hasBeenTouched() && navigator.vibrate(pattern(pulses))],
        ['rumble', ({target, level, lightLevel, seconds}) => gamepads.motor(target)?.playEffect('dual-rumble',
            {duration: 1000 * seconds, strongMagnitude: level, weakMagnitude: lightLevel})],
        ['set the brightness', ignore],
        ['keep awake', ({target}) => keepAwake(awake = target !== 0)],
        ['lock the orientation', ({target}) => lockOrientation(orientation = target)],
        ['copy', ({text}) => afterTouch(() => navigator.clipboard.writeText(text))],
        ['paste', async () => {
            try {
                pasted = await afterTouch(() => navigator.clipboard.readText());
            } finally {
                pasted ??= '';
            }
        }],
        ['open a URL', ({text}) => afterTouch(() => window.open(text, '_blank', 'noopener'))],
        ['share', ({text}) => afterTouch(() => navigator.share({text}))],
        ['send a message', ({text}) => announce('message', {data: text})],
        ['show the keyboard', ({target}) => keyboard.show(target)],
    ];

    Object.assign(imports.pipit, {
        device_status(services, percent, charging, locale, room) {
            setWord(services, lasting | gamepads.rumble() << Service.rumble | (battery !== null) << Service.battery);
            const {bytes} = heap();
            bytes[percent] = Math.round(100 * (battery?.level ?? 0));
            bytes[charging] = battery?.charging ?? 0;
            encoder.encodeInto(navigator.language, bytesAt(locale, room));
        },
        device_act(action, target, level, lightLevel, seconds, pulseAddress, pulseCount, textAddress, textSize) {
            const pulses = heap().floats.slice(pulseAddress / 4, pulseAddress / 4 + 2 * pulseCount);
            const command = {target, level, lightLevel, seconds, pulses, text: textAt(textAddress, textSize)};
            const [verb, act] = actions[action];
            // After the frame, since the page's listeners and the browser's events must not enter the module twice.
            Promise.resolve(command).then(act).catch(error => {
                if (error.name !== 'AbortError') console.warn(`cannot ${verb}: ${error.message}`);
            });
        },
        give_pasted() {
            give(pasted);
            pasted = null;
        },
        give_messages() {
            give(inbox || null);
            inbox = '';
        },
    });
}
