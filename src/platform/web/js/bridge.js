// The other half of ../bridge.hpp. `pipit` joins the scripts of this folder into one scope, with this one first.

// What the module exports, once it exists, and what it imports.
let wasm;
const imports = {pipit: {}};

let views = {bytes: []};
// Views of the module's memory. Keep none over a call into the module, which may replace it with a larger one.
function heap() {
    if (views.bytes.length === 0) {
        const memory = wasm.memory.buffer;
        views = {bytes: new Uint8Array(memory), words: new Uint32Array(memory), floats: new Float32Array(memory)};
    }
    return views;
}

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', {ignoreBOM: true});

const bytesAt = (address, size) => heap().bytes.subarray(address, address + size);
// Without a size, the text ends at a zero.
const textAt = (address, size = heap().bytes.indexOf(0, address) - address) => decoder.decode(bytesAt(address, size));
const setWord = (address, value) => void (heap().words[address / 4] = value);

const given = [];
// Queues text, bytes or null for the module's `receive`.
const give = value => given.push(typeof value === 'string' ? encoder.encode(value) : value);
imports.pipit.given_size = () => given[0]?.length ?? -1;
imports.pipit.take_given = address => {
    const bytes = given.shift();
    if (bytes) heap().bytes.set(bytes, address);
};
