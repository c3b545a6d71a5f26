// Sound is mixed ahead on the page's thread, and queued as buffers that meet to the sample. That needs no shared
// memory, and unlike a worklet it needs no HTTPS. Lengths are in frames of the mixer.

const sound = (() => {
    const rate = 48000;
    // How much is queued, which is how late a frame may be. It grows to cover a stall, and then slowly shrinks.
    const shortestLead = 0.07 * rate;
    const longestLead = 0.3 * rate;
    let lead = shortestLead;
    // The end of the queue always has a fade, which is moved on as more comes. So a longer stall makes no click.
    const fade = 256;

    let context = null;
    // What the queue plays through, or null if it was left to run out.
    let fader = null;
    let end = 0;

    // The first frame that the browser has certainly not rendered.
    const horizon = () => Math.ceil((context.currentTime + (context.baseLatency || 0)) * rate) + 128;

    // Null for silence.
    function mix(count) {
        const first = call('mix', count) / 4;
        const samples = heap().floats.subarray(first, first + 2 * count);
        if (!first || !samples.some(sample => sample !== 0)) return null;
        const buffer = context.createBuffer(2, count, rate);
        for (let side = 0; side < 2; ++side) {
            const channel = buffer.getChannelData(side);
            for (let i = 0; i < count; ++i) channel[i] = samples[2 * i + side];
        }
        return buffer;
    }

    function queue(buffer, count) {
        const now = horizon();
        if (fader && end - fade >= now) {
            fader.gain.cancelScheduledValues((end - fade) / rate);
        } else {
            if (fader) lead = Math.min(lead + now - end + 0.02 * rate, longestLead);
            end = Math.max(end, now);
            fader = new GainNode(context, {gain: 0});
            fader.gain.setValueAtTime(0, end / rate).linearRampToValueAtTime(1, (end + fade - 1) / rate);
            fader.connect(context.destination);
        }
        if (buffer) {
            const source = new AudioBufferSourceNode(context, {buffer});
            source.connect(fader);
            source.start(end / rate);
        }
        end += count;
        fader.gain.setValueAtTime(1, (end - fade) / rate).linearRampToValueAtTime(0, end / rate);
    }

    function fill() {
        if (context?.state !== 'running' || !playing || document.hidden) return void (fader = null);
        const now = horizon();
        const count = Math.floor(now + lead - Math.max(end, now));
        if (count < 2 * fade) return;
        lead = Math.max(lead - count / 500, shortestLead);
        queue(mix(count), count);
    }

    // Back from the background, an iPhone may leave the clock stopped for good, whatever the state says.
    let clock = null;
    function isDead() {
        if (context.currentTime !== clock?.time) clock = {time: context.currentTime, since: performance.now()};
        return performance.now() - clock.since > 2000;
    }

    // Starts the sound, if the browser now allows it.
    function wake() {
        if (!playing || document.hidden || !hasBeenTouched() || !window.AudioContext) return;
        // For frames that are late while this thread is free, as when the GPU is busy.
        if (!context) setInterval(fill, 25);
        if (!context || isDead()) {
            context?.close().catch(ignore);
            context = new AudioContext({sampleRate: rate, latencyHint: 'interactive'});
            context.onstatechange = () => send(Kind.interruption, {on: context.state === 'interrupted'});
            fader = clock = null;
            end = 0;
        }
        if (context.state !== 'running') context.resume().catch(ignore);
    }
    onGesture(wake);

    // Lets the queue play out, and then lets the device sleep.
    function rest() {
        fader = null;
        const stop = () => (document.hidden || !playing) && context?.suspend().catch(ignore);
        setTimeout(stop, 1000 * longestLead / rate + 100);
    }
    pipit.addEventListener('end', rest);

    return {fill, wake, rest};
})();
