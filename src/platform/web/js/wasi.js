// The system calls of the C library: a clock, and output. Those that are not here fail, so a page has no files.

const errno = {notAllowed: 2, badFile: 8, io: 29, noSuchCall: 52};

// What is open, by descriptor. One that can be written has `write(bytes)`.
const descriptors = [];

class Exit extends Error {
    constructor(status) {
        super(`it called exit(${status})`);
        this.status = status;
    }
}

// Calls `transfer` with each buffer of a list, and stores the sum of what it returns.
function eachBuffer(list, count, sumAddress, transfer) {
    const {words} = heap();
    let sum = 0;
    for (let at = list / 4; at < list / 4 + 2 * count; at += 2) sum += transfer(bytesAt(words[at], words[at + 1]));
    setWord(sumAddress, sum);
    return 0;
}

const wasi = {
    clock_time_get(clock, precision, address) {
        const milliseconds = clock === 0 ? Date.now() : performance.now();
        const nanoseconds = milliseconds * 1e6;
        setWord(address, nanoseconds % 2 ** 32);
        setWord(address + 4, nanoseconds / 2 ** 32);
        return 0;
    },
    environ_sizes_get(count, size) {
        setWord(count, 0);
        setWord(size, 0);
        return 0;
    },
    // Output is a terminal, so the library passes it on line by line.
    fd_fdstat_get(descriptor, address) {
        if (!descriptors[descriptor]) return errno.badFile;
        const characterDevice = 2;
        bytesAt(address, 24).fill(0)[0] = characterDevice;
        return 0;
    },
    fd_prestat_get: () => errno.badFile,
    fd_write(descriptor, list, count, written) {
        const file = descriptors[descriptor];
        if (!file?.write) return errno.badFile;
        return eachBuffer(list, count, written, bytes => (file.write(bytes), bytes.length));
    },
    proc_exit(status) {
        throw new Exit(status);
    },
    random_get(address, size) {
        crypto.getRandomValues(bytesAt(address, size));
        return 0;
    },
};
imports.wasi_snapshot_preview1 = new Proxy(wasi, {get: (calls, name) => calls[name] ?? (() => errno.noSuchCall)});
