#pragma once

#include <pipit/abi/draw.hpp>

namespace pipit {

/// What a shape is painted with: a colour or a gradient. A gradient's points are in the same units as the shape's.
class Paint {
public:
    constexpr Paint(Color color) : record_{abi::PaintKind::solid, color, color, {}, {}} {}

    /// Runs from `first` at `from` to `last` at `to`, and keeps those colours beyond.
    [[nodiscard]] static constexpr Paint linear(Vec2 from, Color first, Vec2 to, Color last) {
        return Paint(abi::Paint{abi::PaintKind::linear, first, last, from, to});
    }
    /// Runs from `inner` at `center` to `outer` at `radius` and beyond.
    [[nodiscard]] static constexpr Paint radial(Vec2 center, Color inner, float radius, Color outer) {
        return Paint(abi::Paint{abi::PaintKind::radial, inner, outer, center, center + Vec2{radius, 0}});
    }

private:
    friend class Canvas;

    constexpr explicit Paint(const abi::Paint& record) : record_(record) {}

    abi::Paint record_;
};

/// How a line ends. `round` also rounds its corners, which are otherwise pointed.
enum class Cap : uint8_t { butt, round };

/// How a line or an outline is drawn. One with no width draws nothing.
struct Stroke {
    float width = 1;
    Cap cap = Cap::butt;
};

/// In place of a stroke, fills the shape.
inline constexpr Stroke filled{.width = __builtin_inff()};

} // namespace pipit
