#!/usr/bin/env python3
"""Times the pipit command on small and large inputs, a package's start, and each feature in headless Chromium.

Usage: commands.py [REGEX]. Run ./dev bench first, which builds the command and puts the game of features together.
Times are milliseconds of CPU, with the child processes'. In the browser they are by the clock.
"""

import itertools
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

sys.dont_write_bytecode = True
import inputs

ROOT = Path(__file__).resolve().parent.parent
PIPIT = ROOT / "build/host/bin/pipit"
FEATURES = ROOT / "build/host/bench/features"
FONTS = Path("/usr/share/fonts/truetype")
RUN = "run game --headless --ticks"


def timed(*command):
    """Gives the time, and what it printed."""
    with tempfile.TemporaryFile("w+") as said:
        _, status, usage = os.wait4(subprocess.Popen(command, stdout=said, stderr=said).pid, 0)
        said.seek(0)
        output = said.read()
    if status != 0 and "crash report:" not in output:
        sys.exit(f"error: {' '.join(map(str, command))} failed:\n{output}")
    return 1000 * (usage.ru_utime + usage.ru_stime), output


def pipit(words):
    return timed(PIPIT, *words.split())[0]


def write(folder, files):
    shutil.rmtree(folder, ignore_errors=True)
    for name, data in files.items():
        path = Path(folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data.encode() if isinstance(data, str) else data)


def cooking(make):
    def measure(size):
        write("game/assets/made", make(size))
        time = pipit(f"{RUN} 1")
        shutil.rmtree("game/assets/made")
        return time

    return measure


def converting(make, *steps):
    """Only the last step is timed."""

    def measure(size):
        write("in", make(size))
        shutil.rmtree("out", ignore_errors=True)
        return [pipit("convert " + step) for step in steps][-1]

    return measure


def after(preparation, words):
    return lambda size: [pipit(step.format(size)) for step in (preparation, words)][-1]


def scripted(words, line="wait {}"):
    def measure(size):
        write("game/tests", {"a.script": line.format(size) + "\npicture end\n"})
        pipit("test game --update")
        return pipit(words)

    return measure


def loading(count):
    Path("load.script").write_text(f"message loading {count}\n")
    pipit(f"run {FEATURES} --headless --ticks 1")  # It may have to compile.
    return pipit(f"run {FEATURES} --headless --ticks 100000 --script load.script")


def letters(first, count):
    return "".join(filter(str.isalpha, map(chr, range(first, first + count))))


# A name, the size of the large input, and what times an input. The small one is a tenth of that.
SIZED = [
    ("cook.image", 4_000_000, cooking(inputs.image)),
    ("cook.images", 3000, cooking(inputs.images)),
    ("cook.raw_files", 10_000, cooking(inputs.raw_files)),
    ("cook.sheet", 10_000, cooking(inputs.sheet)),
    ("cook.font", 1000, cooking(lambda n: inputs.font(FONTS / "dejavu/DejaVuSans.ttf", letters(0x100, n)))),
    ("cook.font_chinese", 10_000, cooking(lambda n: inputs.font(FONTS / "droid/DroidSansFallbackFull.ttf", letters(0x4E00, n)))),
    ("cook.messages", 20_000, cooking(inputs.messages)),
    ("cook.sound", 60, cooking(inputs.sound)),
    ("cook.sounds", 200, cooking(inputs.sounds)),
    ("cook.synth", 3000, cooking(inputs.tune)),
    ("cook.model", 200_000, cooking(inputs.model)),
    ("cook.model_nodes", 3000, cooking(inputs.model_nodes)),
    ("cook.map_tiles", 2_000_000, cooking(inputs.map_tiles)),
    ("cook.map_objects", 30_000, cooking(inputs.map_objects)),
    ("convert.png", 4_000_000, converting(inputs.image, "in/a.png a.png")),
    ("convert.dds", 4_000_000, converting(inputs.image, "in/a.png a.dds")),
    ("convert.ktx", 4_000_000, converting(inputs.image, "in/a.png a.dds", "a.dds a.ktx")),
    ("convert.wav", 60, converting(inputs.sound, "in/a.wav a.wav")),
    ("convert.synth", 1000, converting(inputs.tune, "in/a.synth a.wav")),
    ("convert.map", 250_000, converting(inputs.map_tiles, "in/a.tmx a.png")),
    ("convert.model", 200_000, converting(inputs.model, "in/a.gltf a.png")),
    ("convert.folder", 1000, converting(inputs.images, "in out --to dds")),
    ("load.textures", 10_000, loading),
    ("run", 6000, after(f"{RUN} 1", RUN + " {}")),
    ("replay", 6000, after(RUN + " {} --record a.rec", "replay a.rec game --headless")),
    ("test", 3000, scripted("test game")),
    ("capture", 300, scripted("capture game/tests/a.script game --out film.png")),
    ("torture", 20, after("torture game --runs 1", "torture game --runs {}")),
]


def first_run():
    """With no precompiled header either."""
    shutil.rmtree("game/.pipit")
    shutil.rmtree("pipit/headers")
    return pipit(f"{RUN} 1")


def building(target, out):
    """After a change to the code. The first build for a target, which compiles the runtime, is left out."""
    pipit(f"build {target} game --out {out}")
    with open("game/src/game.cpp", "a") as source:
        source.write(f"extern const int changed_for_{target.replace('-', '_')} = 1;\n")
    return pipit(f"build {target} game --out {out}")


def starting(renderer):
    pipit("build linux game --out program")
    return min(timed("./program", "--headless", "--ticks", "1", "--renderer", renderer)[0] for _ in range(5))


def reporting():
    source = Path("game/src/game.cpp").read_text()
    crashing = "#include <pipit/pipit.hpp>\nstruct G : pipit::Game { void tick(pipit::Context&) override { __builtin_trap(); } };\n"
    Path("game/src/game.cpp").write_text(crashing + "PIPIT_GAME(G)\n")
    report = re.search(r"crash report: (\S+)", timed(PIPIT, *f"{RUN} 1".split())[1])[1]
    Path("game/src/game.cpp").write_text(source)
    return pipit("report " + report)


SINGLE = [
    ("devices", lambda: pipit("devices")),
    ("new", lambda: pipit("new another")),
    ("run.first", first_run),
    ("run.unchanged", lambda: pipit(f"{RUN} 1")),
    ("report", reporting),
    ("start.soft", lambda: starting("soft")),
    ("start.gles", lambda: starting("gles")),
    ("build.linux", lambda: building("linux", "program")),
    ("build.web", lambda: building("web", "site")),
    ("build.android", lambda: building("android", "a.apk")),
    ("build.windows", lambda: building("windows", "a.exe")),
    ("build.linux-arm64", lambda: building("linux-arm64", "arm64")),
]


def browser(wanted):
    """Each scene runs for long enough to log its time. WebGL is left out, since without a GPU it times SwiftShader."""
    rows = (line.split() for line in (ROOT / "bench/features/scenes.txt").read_text().splitlines()[1:])
    scenes = [(name, int(size)) for name, size, _ in rows if wanted("web." + name)]
    if not scenes:
        return
    steps = (f"message {name} {n}\nwait 42\n" for name, size in scenes for n in (size, size // 10))
    Path("web.script").write_text("".join(steps))
    output = timed(PIPIT, "run", FEATURES, "--target", "web", "--headless", "--every-frame", "--script", "web.script")[1]
    for name, times in itertools.groupby(re.findall(r"timed (\w+) (\d+) (\S+)", output), lambda found: found[0]):
        (_, size, large), (_, _, small) = times
        print(f"{'web.' + name:<22}{float(small):10.2f}{float(large):10.2f}   {size}")


def main(pattern=""):
    wanted = re.compile(pattern).search
    with tempfile.TemporaryDirectory() as work:
        os.chdir(work)
        os.environ["XDG_DATA_HOME"] = os.environ["XDG_CACHE_HOME"] = work
        pipit("new game")
        pipit(f"{RUN} 1")
        print(f"{'':<22}{'a tenth':>10}{'large':>10}   its size")
        for name, size, measure in SIZED:
            if wanted(name):
                print(f"{name:<22}{measure(size // 10):10.0f}{measure(size):10.0f}   {size}", flush=True)
        for name, measure in SINGLE:
            if wanted(name):
                print(f"{name:<22}{measure():20.0f}", flush=True)
        browser(wanted)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) <= 2 else __doc__)
