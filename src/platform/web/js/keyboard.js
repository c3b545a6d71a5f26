// Typed text. It comes through a field that cannot be seen, which is also what raises a phone's keyboard.

const keyboard = (() => {
    const field = Object.assign(document.createElement('input'),
                                {tabIndex: -1, autocomplete: 'off', spellcheck: false, enterKeyHint: 'done'});
    field.setAttribute('autocapitalize', 'off');
    // An iPhone zooms in on smaller text, and scrolls to a field that its keyboard would cover.
    field.style.cssText = 'position:absolute;left:0;top:0;width:1px;opacity:0;font-size:16px;pointer-events:none';
    surface.append(field);

    // A phone reports no Backspace in an empty field.
    const padding = ' '.repeat(8);
    let text = [];
    const reset = () => text = [...field.value = padding];
    const type = character => send(Kind.text, {code: character.codePointAt(0)});

    // An input method may replace a whole word, so the field is compared with what it was.
    field.addEventListener('input', event => {
        const now = [...field.value];
        let same = 0;
        while (same < now.length && now[same] === text[same]) ++same;
        text.slice(same).forEach(() => type('\b'));
        now.slice(same).forEach(type);
        text = now;
        if (!event.isComposing && !field.value.startsWith(padding)) reset();
    });
    field.addEventListener('keydown', event => {
        if (event.isComposing) return;
        if (event.key === 'Enter' && !event.repeat) type('\n');
        // The caret stays at the end.
        if (/^(Arrow|Home|End|Page)/.test(event.key) || (event.key === 'a' && (event.ctrlKey || event.metaKey)))
            event.preventDefault();
    });

    let wanted = false;
    const focus = () => (wanted ? field : surface).focus({preventScroll: true});
    // An iPhone raises its keyboard only from within a touch.
    surface.addEventListener('touchend', () => {
        if (!wanted || covered > 0 || !handheld) return;
        field.blur();
        focus();
    });

    let covered = 0;
    return {
        field,
        focus,
        // Takes a `Keyboard`.
        show(kind) {
            wanted = kind !== 0;
            field.inputMode = ['none', 'text', 'decimal', 'email'][kind];
            reset();
            if (wanted || document.activeElement === field) focus();
        },
        measure() {
            let value = 0;
            if (wanted && document.activeElement === field) {
                const edge = visualViewport.offsetTop + visualViewport.height * visualViewport.scale;
                if (edge < innerHeight - 1) value = Math.max(display.size.height - display.place({clientY: edge}).y, 0);
            }
            if (value !== covered) send(Kind.keyboard, {value: covered = value});
        },
    };
})();
