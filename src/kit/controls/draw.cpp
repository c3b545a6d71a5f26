// How touch controls look.

#include <pipit/controls.hpp>

namespace pipit {
namespace {

using detail::PlacedControl;

struct ControlPainter {
    void disc(Vec2 center, float radius, bool lit) const {
        canvas.circle(center, radius, lit ? ink(0.45f) : style.shade.faded(0.55f * style.opacity));
        canvas.circle(center, radius, ink(lit ? 1 : 0.7f), {line_width(radius)});
    }

    void stick(const PlacedControl& control) const {
        const float knob = 0.42f * control.radius;
        disc(control.center, control.radius, false);
        canvas.circle(control.center + control.tilt * (control.radius - knob), knob, ink(control.touched ? 1 : 0.6f));
    }

    void dpad(const PlacedControl& control) const {
        constexpr Vec2 ways[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
        for (int i = 0; i < 4; ++i) {
            const Vec2 out = ways[i] * control.radius;
            const Vec2 side{-out.y, out.x};
            const Vec2 center = control.center + 0.6f * out;
            disc(center, 0.4f * control.radius, (control.directions >> i & 1) != 0);
            canvas.polygon(
                {center + 0.17f * out, center - 0.1f * out + 0.16f * side, center - 0.1f * out - 0.16f * side}, ink(1));
        }
    }

    void button(const PlacedControl& control) const {
        disc(control.center, control.radius, control.touched);
        if (control.icon) {
            const Vec2 size = canvas.assets().size(control.icon);
            canvas.draw(control.icon, {.at = control.center,
                                       .scale = 1.25f * control.radius / max(size.x, size.y),
                                       .opacity = style.opacity});
        }
        TextStyle text{.at = control.center,
                       .size = 0.8f * control.radius,
                       .color = ink(1),
                       .anchor = Anchor::center,
                       .font = style.font};
        // Words of up to about five letters come out the same size as each other.
        const float width = canvas.assets().measure(control.label, text).x;
        if (width > text.size) text.size *= min(0.7f, 1.5f * control.radius / width);
        canvas.text(control.label, text);
    }

    void pause(const PlacedControl& control) const {
        disc(control.center, control.radius, control.touched);
        for (const float side : {-0.22f, 0.22f}) {
            const Vec2 center = control.center + Vec2{side * control.radius, 0};
            canvas.rect(Rect::around(center, Vec2{0.22f, 0.8f} * control.radius), ink(1));
        }
    }

    [[nodiscard]] Color ink(float strength) const { return style.color.faded(strength * style.opacity); }
    [[nodiscard]] float line_width(float radius) const {
        return max(min(0.3f * canvas.screen().units_per_mm, radius / 16), 1 / canvas.pixels_per_unit());
    }

    Canvas& canvas;
    const TouchControls::Style& style;
};

} // namespace

void TouchControls::draw(Canvas& canvas) const {
    if (!visible_ || canvas.paused()) return;
    const auto scope = canvas.scope();
    canvas.set_layer(INT32_MAX - 2);
    canvas.set_blend(Blend::normal);
    const ControlPainter painter{canvas, style};
    for (const PlacedControl& control : placed_) {
        if (control.kind == PlacedControl::stick) painter.stick(control);
        if (control.kind == PlacedControl::dpad) painter.dpad(control);
        if (control.kind == PlacedControl::button) painter.button(control);
        if (control.kind == PlacedControl::pause) painter.pause(control);
    }
}

} // namespace pipit
