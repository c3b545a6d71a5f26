#pragma once

#include <string>
#include <vector>

#include <pipit/abi/device.hpp>
#include <pipit/abi/draw.hpp>
#include <pipit/base/archive.hpp>

namespace pipit::formats {

/// How the canvas meets a screen of another size.
enum class Fit : uint8_t {
    letterbox,      ///< As large as fits, with bars.
    integer,        ///< The same, but by a whole number of pixels to a unit, unless even 1 is too large.
    expand,         ///< As large as fits, and the canvas then grows to fill the screen.
    expand_integer, ///< Scaled as `integer` is, and then grown.
};

using pipit::Orientation;

/// Something that can be pressed. `code` is a `Button`, `Key`, `PadButton` or `MouseButton`.
struct Control {
    enum class Source : uint8_t { button, key, pad, mouse };
    Source source = Source::button;
    uint8_t code = 0;

    bool operator==(const Control&) const = default;
    void state(Archive& archive) { archive(source, code); }
};

struct Action {
    std::string name;
    std::vector<Control> controls;

    void state(Archive& archive) { archive(name, controls); }
};

/// What the runtime needs of `game.toml`. The cooker checks it and stores it in the pack.
struct Settings {
    std::string name;
    uint32_t tick_rate = 60;
    uint32_t max_fps = 0; ///< 0 is the display's rate.
    int32_t canvas_width = 320;
    int32_t canvas_height = 480;
    Fit fit = Fit::expand;
    Orientation orientation = Orientation::any; ///< How a phone is held at launch.
    Filter filter = Filter::bilinear;
    bool pause_on_button = true; ///< Back or Menu.
    bool pause_on_focus_loss = true;
    bool pause_on_turn = true;
    float render_scale = 1;
    uint32_t texture_megabytes = 256;
    std::vector<Action> actions;
    std::vector<uint32_t> fallback_fonts;
    std::string id; ///< Empty if the game has none.
    uint32_t save_version = 1;

    void state(Archive& archive) {
        archive(name, tick_rate, max_fps, canvas_width, canvas_height, fit, orientation, filter);
        archive(pause_on_button, pause_on_focus_loss, pause_on_turn, actions, fallback_fonts);
        archive(id, save_version);
        archive(render_scale, texture_megabytes);
    }
};

} // namespace pipit::formats
