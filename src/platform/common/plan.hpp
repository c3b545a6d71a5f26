#pragma once

// One run of a game on a desk. The `pipit` command saves a `RunPlan` with `Archive` and starts a host, which is in
// bin/ beside it:
//
//     pipit-sim --plan FILE      headless, on a virtual clock
//     pipit-sdl --plan FILE      in a window
//
// A host logs to standard error, as "error: ...", "warning: ..." or plain lines. When a run ends, it prints one line
// to standard output: `ticks=600 state=<16 hex digits, or none> frame=<16 hex digits>`. It returns 0, or 1 if the
// run could not start, a file could not be written, a replay diverged, or an error was logged under `verify`; or 2
// for bad arguments. A plan lives only as long as its run, so it has no compatibility to keep.

#include <optional>
#include <string>
#include <vector>

#include <pipit/abi/event.hpp>
#include <pipit/base/archive.hpp>

namespace pipit::platform {

/// Pixels lost at each edge of a screen.
struct Insets {
    int32_t left = 0;
    int32_t top = 0;
    int32_t right = 0;
    int32_t bottom = 0;

    void state(Archive& archive) { archive(left, top, right, bottom); }
};

/// A device profile. Lengths are in pixels, with the device its natural way up.
struct Device {
    std::string name;
    int32_t width = 0; ///< From 1 to `abi::max_image_side`.
    int32_t height = 0;
    float dpi = 160;
    uint32_t refresh_rate = 60;
    abi::PixelFormat format = abi::PixelFormat::bgra8888;
    uint32_t buffer_turns = 0; ///< As `abi::Framebuffer::turns`.
    PixelRect notch;           ///< The safe area leaves out its strip along the nearest edge.
    Insets insets;             ///< System bars and round corners. They turn with the device.
    uint32_t controls = 0;     ///< `abi::Controls` bits.
    bool rotates = false;
    int32_t second_width = 0; ///< A foldable's other screen, which has no notch; 0 if it does not fold.
    int32_t second_height = 0;
    uint32_t services = 0; ///< `abi::service_bit`s.
    bool dxt = true;       ///< False hides DXT textures from the GPU.

    void state(Archive& archive) {
        archive(name, width, height, dpi, refresh_rate, format, buffer_turns, notch, insets, controls, rotates);
        archive(second_width, second_height, services, dxt);
    }
};

/// A place along one axis of the canvas, as the canvas is when its step is played.
struct Coordinate {
    float value = 0;
    bool percent = false; ///< Of the canvas's side; otherwise in canvas units.

    void state(Archive& archive) { archive(value, percent); }
};

enum class SpeakerState : uint32_t { on, off, broken };

enum class Comparison : uint32_t { equal, unequal, less, at_most, more, at_least };
inline constexpr char comparison_signs[6][3] = {"==", "!=", "<", "<=", ">", ">="};

/// Each kind names the fields of `Step` that it uses.
enum class StepKind : uint8_t {
    touch_down,   ///< id (the finger), x, y, value (the pressure); or with text, where the screen shows that
    touch_move,   ///< id, x, y, value
    touch_up,     ///< id; the finger lifts where it is
    touch_cancel, ///< every finger
    mouse_move,   ///< x, y
    mouse_button, ///< code (a `MouseButton`), on
    wheel,        ///< x.value, y.value (notches)
    key,          ///< code (a `Key`), on
    button,       ///< code (a `Button`), on
    pad,          ///< id, on (plugged in or out); using a gamepad also plugs it in
    pad_button,   ///< id, code (a `PadButton`), on
    pad_axis,     ///< id, code (a `PadAxis`), value
    tilt,         ///< x.value, y.value (in g)
    rotate,       ///< code (quarter turns clockwise from how it is held now, 1 to 3)
    fold,         ///< changes to a foldable's other screen
    focus,        ///< on
    suspend,
    resume,
    lose_context,
    renderer,      ///< code (an `abi::RendererChoice`)
    speaker,       ///< code (a `SpeakerState`)
    players_music, ///< on
    call,          ///< on
    set_service,   ///< code (a `Service`), id (the battery's percent, or a `Thermal`), on (charging), text
    disk_full,     ///< on
    type,          ///< code (a character, as `abi::EventKind::text` has it)
    folder,        ///< path (the folder that the player chooses; empty if they cancel)
    split,         ///< value (the game's share of the screen, where 1 is all)
    refresh,       ///< code (in hertz)
    drop_frames,   ///< code (for how many ticks)
    kill,          ///< ends the game with no warning, and launches it again
    link,          ///< id (the delay in milliseconds), code (the jitter), value (the chance of loss)
    partition,     ///< code (a bit for each player who is cut off from the rest)
    // The rest are not input, and need no tick to follow them. Each expectation also has path and patience.
    expect_service, ///< code (a `Service`), text (its state in words), on (with no text, any will do)
    expect_save,    ///< key, on (it exists), code (1 if its value is given), text (that value)
    expect_value,   ///< key (its name), code (a `Comparison`), text (what it is compared with)
    expect_sound,   ///< key (its path; with none, any will do), on (it has started since the last such step)
    expect_playing, ///< key, on
    expect_text,    ///< text, on (it is on the screen)
    idle,           ///< only keeps the script from being over
    picture,        ///< path: saves the screen as a PNG
    quit,           ///< ends the run
};

/// One timed action of a script. A touch, button, tilt, turn or fold that the device lacks is left out, with a warning.
struct Step {
    static constexpr uint8_t everyone = UINT8_MAX;

    /// It is played once this many ticks of the clock have gone by, so a picture at 60 shows 60 ticks' work and
    /// input at 60 is seen by the 61st. The clock runs on while the game is suspended.
    uint64_t tick = 0;
    StepKind kind = StepKind::quit;
    uint32_t id = 0;
    uint32_t code = 0;
    bool on = false;
    uint8_t player = 0; ///< Whose device it is for, where there are several, or `everyone`.
    Coordinate x;
    Coordinate y;
    float value = 1;
    std::string path; ///< For an expectation, the script's file and line.
    std::string key;
    std::string text;
    uint64_t patience = 0; ///< For how many ticks an expectation may stop the clock, until it holds.

    [[nodiscard]] bool is_expectation() const {
        return kind >= StepKind::expect_service && kind <= StepKind::expect_text;
    }
    void state(Archive& archive) { archive(tick, kind, id, code, on, player, x, y, value, path, key, text, patience); }
};

/// What a folder holds at every depth, for a host that can open files but cannot list them.
struct FolderTree {
    struct Entry {
        std::string path; ///< From `root`, with '/' between names.
        uint64_t size = 0;
        bool is_folder = false;

        void state(Archive& archive) { archive(path, size, is_folder); }
    };

    std::string root;
    std::vector<Entry> entries; ///< Sorted by path.

    void state(Archive& archive) { archive(root, entries); }
};

/// Where a run's crash report goes. With no folder, it has none.
struct ReportPlan {
    std::string folder;
    uint64_t number = 0;   ///< It names the file.
    uint32_t patience = 0; ///< The seconds in one call that make a hang; 0 for any.

    void state(Archive& archive) { archive(folder, number, patience); }
};

/// An empty path means none. Relative paths start at the host's working directory.
struct RunPlan {
    static constexpr uint64_t default_ticks = 600;

    std::string game; ///< The game's shared library. A statically linked host ignores it.
    std::string pack;
    /// With none, a headless screen has the canvas's size and every control, and a window is itself the screen.
    std::optional<Device> device;
    /// How many ticks the game runs. With none, a replay runs to its end and a window until it is closed; a headless
    /// run takes `default_ticks`, or lasts until its script's last step if that is later.
    std::optional<uint64_t> ticks;
    uint64_t seed = 0;
    uint32_t threads = 0;             ///< How many draw, the main one included; 0 suits the machine.
    uint64_t code_id = 0;             ///< Identifies the game's code in recordings.
    std::vector<Step> script;         ///< Sorted by tick. Steps of one tick are played in order.
    std::string record;               ///< Where to write a recording.
    bool record_states = false;       ///< It holds each tick's state too.
    uint64_t from = 0;                ///< The tick that a replay seeks to first.
    std::string replay;               ///< A recording to play. It brings its own seed, screen and input.
    std::string screenshot;           ///< Where to save the last picture as a PNG.
    std::string audio;                ///< Where a headless run saves its sound as a WAV file.
    bool verify = false;              ///< Checks `Game::state` on every tick, and fails on any logged error.
    std::string renderer;             ///< With none, a headless run uses soft, and a window the best that it has.
    std::vector<std::byte> save_file; ///< If there is one, storage is temporary and starts with it.
    uint32_t patience = 0;            ///< Unless it is 0, a frame that takes more seconds ends the process.
    std::string player_folder;        ///< It is open from the start, and stands in for the picker.
    std::vector<FolderTree> trees;    ///< Of that folder, and of those that the script chooses.
    /// Looks for faults at speed: it renders and verifies only now and then, and ends at the first logged error.
    bool torture = false;
    uint32_t frames_per_render = 1; ///< In a headless run of a script, for `abi::ProbesApi::render_every`.
    /// In a torture, how many more times the same process plays the script. Those rounds leave out its kills, and a
    /// game that quits is launched again.
    uint32_t repeats = 0;
    std::string film; ///< Where a headless run saves small pictures at a steady rate, as film.hpp describes.
    ReportPlan report;
    bool network = false; ///< A headless run reaches the real network, and so keeps real time.
    /// If there are any, each plays on a device of its own, which is `device` unless another is given here.
    std::vector<std::optional<Device>> players;

    void state(Archive& archive) {
        archive(report);
        archive(game, pack, device, ticks, seed, threads, code_id, script, record, replay, screenshot, verify);
        archive(record_states, from);
        archive(save_file, renderer, audio, patience, player_folder, trees);
        archive(torture, frames_per_render, repeats, film);
        archive(network, players);
    }
};

} // namespace pipit::platform
