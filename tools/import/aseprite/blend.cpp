// The modes are those of the W3C's Compositing and Blending, with addition, subtraction and division.

#include "import/aseprite/blend.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace pipit::tools {
namespace {

using Rgb = std::array<double, 3>;

uint8_t byte(int value) { return static_cast<uint8_t>(value); }

/// `part / whole` out of 255, and no more than that.
int ratio(int part, int whole) { return part == 0 ? 0 : part >= whole ? 255 : (part * 255 + whole / 2) / whole; }

int soft_light(double below, double above) {
    const double lit = below <= 0.25 ? ((16 * below - 12) * below + 4) * below : std::sqrt(below);
    const double change = above <= 0.5 ? below * (1 - below) : lit - below;
    return static_cast<int>(std::lround((below + (2 * above - 1) * change) * 255));
}

int mix_channel(BlendMode mode, int below, int above) {
    switch (mode) {
        case BlendMode::multiply: return scaled_by(below, above);
        case BlendMode::screen: return below + above - scaled_by(below, above);
        case BlendMode::overlay: return mix_channel(BlendMode::hard_light, above, below);
        case BlendMode::darken: return min(below, above);
        case BlendMode::lighten: return max(below, above);
        case BlendMode::color_dodge: return ratio(below, 255 - above);
        case BlendMode::color_burn: return 255 - ratio(255 - below, above);
        case BlendMode::hard_light:
            return above < 128 ? scaled_by(below, 2 * above) : mix_channel(BlendMode::screen, below, 2 * above - 255);
        case BlendMode::soft_light: return soft_light(below / 255.0, above / 255.0);
        case BlendMode::difference: return abs(below - above);
        case BlendMode::exclusion: return below + above - 2 * scaled_by(below, above);
        case BlendMode::addition: return min(below + above, 255);
        case BlendMode::subtract: return max(below - above, 0);
        case BlendMode::divide: return ratio(below, above);
        default: return above;
    }
}

double luminosity(const Rgb& c) { return 0.3 * c[0] + 0.59 * c[1] + 0.11 * c[2]; }
double saturation(const Rgb& c) { return std::ranges::max(c) - std::ranges::min(c); }

Rgb with_saturation(Rgb c, double wanted) {
    const double least = std::ranges::min(c);
    const double range = saturation(c);
    for (double& channel : c) channel = range > 0 ? (channel - least) * wanted / range : 0;
    return c;
}

Rgb with_luminosity(Rgb c, double wanted) {
    const double shift = wanted - luminosity(c);
    for (double& channel : c) channel += shift;
    // A channel that has left the range is brought back by fading all three towards grey.
    const double grey = luminosity(c);
    const auto [least, most] = std::ranges::minmax(c);
    for (double& channel : c) {
        if (least < 0) channel = grey + (channel - grey) * grey / (grey - least);
        if (most > 1) channel = grey + (channel - grey) * (1 - grey) / (most - grey);
    }
    return c;
}

/// The colour that the mode makes of two opaque ones, with the alpha of `above`.
Color mix(BlendMode mode, Color below, Color above) {
    if (mode < BlendMode::hue || mode > BlendMode::luminosity) {
        return {byte(mix_channel(mode, below.r, above.r)), byte(mix_channel(mode, below.g, above.g)),
                byte(mix_channel(mode, below.b, above.b)), above.a};
    }
    const Rgb b{below.r / 255.0, below.g / 255.0, below.b / 255.0};
    const Rgb a{above.r / 255.0, above.g / 255.0, above.b / 255.0};
    const Rgb tone = mode == BlendMode::hue          ? with_saturation(a, saturation(b))
                     : mode == BlendMode::saturation ? with_saturation(b, saturation(a))
                     : mode == BlendMode::color      ? a
                                                     : b;
    const Rgb lit = with_luminosity(tone, luminosity(mode == BlendMode::luminosity ? a : b));
    const auto channel = [&lit](size_t i) { return static_cast<uint8_t>(255 * clamp(lit[i], 0.0, 1.0)); };
    return {channel(0), channel(1), channel(2), above.a};
}

/// `above` must show, so that the result has some alpha.
Color over(Color below, Color above) {
    const int alpha = above.a + below.a - scaled_by(below.a, above.a);
    const auto channel = [&](int b, int a) { return byte(b + (a - b) * above.a / alpha); };
    return {channel(below.r, above.r), channel(below.g, above.g), channel(below.b, above.b), byte(alpha)};
}

/// Between two colours of the same alpha.
Color between(Color from, Color to, int amount) {
    const auto channel = [amount](int a, int b) { return byte(a + scaled_by(b - a, amount)); };
    return {channel(from.r, to.r), channel(from.g, to.g), channel(from.b, to.b), from.a};
}

} // namespace

Color blend(BlendMode mode, Color below, Color above, int opacity) {
    above.a = byte(scaled_by(above.a, opacity));
    if (above.a == 0) return below;
    if (below.a == 0) return above;
    const Color plain = over(below, above);
    if (mode == BlendMode::normal) return plain;
    // The mode counts only as far as there is something below, and then again as far as both are there.
    const Color mixed = over(below, mix(mode, below, above));
    return between(between(plain, mixed, below.a), mixed, scaled_by(below.a, above.a));
}

} // namespace pipit::tools
