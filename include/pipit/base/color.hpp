#pragma once

#include <pipit/base/math.hpp>

namespace pipit {

/// An sRGB colour with straight alpha.
struct Color {
    uint8_t r = 0;
    uint8_t g = 0;
    uint8_t b = 0;
    uint8_t a = 255;

    constexpr bool operator==(const Color&) const = default;
    /// This colour with its alpha multiplied by `opacity`, from 0 to 1.
    [[nodiscard]] constexpr Color faded(float opacity) const {
        return {r, g, b, static_cast<uint8_t>(to_int(a * clamp(opacity, 0.0f, 1.0f) + 0.5f))};
    }

    void state(auto& archive) { archive.parts(r, g, b, a); }
};

/// A colour from 0xRRGGBBAA.
[[nodiscard]] constexpr Color rgba(uint32_t hex) {
    return {static_cast<uint8_t>(hex >> 24), static_cast<uint8_t>(hex >> 16), static_cast<uint8_t>(hex >> 8),
            static_cast<uint8_t>(hex)};
}
/// An opaque colour from 0xRRGGBB.
[[nodiscard]] constexpr Color rgb(uint32_t hex) { return rgba(hex << 8 | 0xff); }

/// `a` at 0, `b` at 1.
[[nodiscard]] constexpr Color lerp(Color a, Color b, float t) {
    const auto mix = [t = clamp(t, 0.0f, 1.0f)](float from, float to) {
        return static_cast<uint8_t>(to_int(lerp(from, to, t) + 0.5f));
    };
    return {mix(a.r, b.r), mix(a.g, b.g), mix(a.b, b.b), mix(a.a, b.a)};
}

/// A premultiplied colour as renderers hold it: red in the low byte, then green, blue and alpha.
using Pixel = uint32_t;

/// Multiplies red, green and blue by alpha, rounding to the nearest.
[[nodiscard]] constexpr Pixel premultiplied(Color c) {
    uint32_t red_blue = (c.r | uint32_t{c.b} << 16) * c.a + 0x800080;
    red_blue = (red_blue + (red_blue >> 8 & 0xff00ff)) >> 8 & 0xff00ff;
    const uint32_t green = uint32_t{c.g} * c.a + 0x80;
    return red_blue | ((green + (green >> 8)) & 0xff00) | uint32_t{c.a} << 24;
}

namespace colors {
inline constexpr Color transparent = rgba(0);
inline constexpr Color black = rgb(0x000000);
inline constexpr Color white = rgb(0xffffff);
inline constexpr Color gray = rgb(0x808080);
inline constexpr Color red = rgb(0xff0000);
inline constexpr Color green = rgb(0x00ff00);
inline constexpr Color blue = rgb(0x0000ff);
inline constexpr Color yellow = rgb(0xffff00);
inline constexpr Color cyan = rgb(0x00ffff);
inline constexpr Color magenta = rgb(0xff00ff);
inline constexpr Color orange = rgb(0xff8000);
} // namespace colors

} // namespace pipit
