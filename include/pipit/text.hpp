#pragma once

#include <string_view>

#include <pipit/base/color.hpp>
#include <pipit/base/geometry.hpp>
#include <pipit/handles.hpp>

namespace pipit {

// clang-format off
/// The point of a block of text that is put at `TextStyle::at`. The baseline is the first line's.
enum class Anchor : uint8_t {
    top_left, top, top_right,
    left, center, right,
    bottom_left, bottom, bottom_right,
    baseline_left, baseline, baseline_right,
};
// clang-format on

/// How the lines of a block line up. `automatic` takes the anchor's side.
enum class Align : uint8_t { left, center, right, automatic };

/// Where and how text is set. Lengths are in canvas units.
struct TextStyle {
    Vec2 at{};
    float size = 16; ///< Of the font's em square.
    Color color = colors::white;
    Anchor anchor = Anchor::top_left;
    Font font{};
    float wrap = 0; ///< The width of the block, which longer lines are broken to fit; 0 for no limit.
    Align align = Align::automatic;
    float line_spacing = 1; ///< A multiple of the font's own.
};

/// printf without allocating: `canvas.text(ShortText("Score %d", score))`. It keeps up to 127 bytes.
class ShortText {
public:
    [[gnu::format(printf, 2, 3)]] explicit ShortText(const char* pattern, ...);

    /// It points into this, so keep the `ShortText` and not the view.
    operator std::string_view() const { return {text_, size_}; }

private:
    static constexpr int most_bytes = 127;

    char text_[most_bytes + 2]; // the byte after the last shows whether a character was cut
    size_t size_;
};

} // namespace pipit
