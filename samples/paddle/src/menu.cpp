#include "menu.hpp"

using pipit::Anchor;
using pipit::Paint;
using pipit::Rect;
using pipit::rgb;
using pipit::Vec2;

namespace {

Vec2 middle(const Layout& layout) { return layout.field.center() - Vec2{0, 10}; }

Rect button_area(const Layout& layout, int32_t index) {
    return Rect::around(middle(layout) + Vec2{0, 42 + 56 * static_cast<float>(index)}, {180, 44});
}

} // namespace

std::optional<int32_t> Menu::tick(const pipit::Input& input, const Layout& layout, int32_t& selected) const {
    const auto count = static_cast<int32_t>(buttons.size());
    selected = (selected + count + input.pressed(pipit::Button::down) - input.pressed(pipit::Button::up)) % count;
    if (input.pressed(pipit::Button::fire)) return selected;
    if (const auto tap = input.gesture(pipit::GestureKind::tap)) {
        for (int32_t i = 0; i < count; ++i) {
            if (button_area(layout, i).grown(6).contains(layout.to_field(tap->position))) return i;
        }
    }
    return std::nullopt;
}

void Menu::draw(pipit::Canvas& canvas, const Layout& layout, std::string_view note, int32_t selected) const {
    const Vec2 center = middle(layout);
    canvas.rect(canvas.visible_area(), rgb(0x000011).faded(0.55f));

    pipit::TextStyle title{.at = center + Vec2{0, -50}, .size = 48, .color = rgb(0x2255bb), .anchor = Anchor::center};
    canvas.text(heading, title);
    title.at.y -= 3;
    title.color = pipit::colors::white;
    canvas.text(heading, title);
    canvas.text(note, {.at = center + Vec2{0, -8}, .size = 19, .color = rgb(0xffdd88), .anchor = Anchor::center});

    for (int32_t i = 0; i < static_cast<int32_t>(buttons.size()); ++i) {
        const Rect area = button_area(layout, i);
        if (i == selected) {
            canvas.rounded_rect(area, 22, Paint::linear({0, area.y}, rgb(0x33aaff), {0, area.bottom()}, rgb(0x2255dd)));
        } else {
            canvas.rounded_rect(area, 22, rgb(0x112244));
        }
        canvas.rounded_rect(area, 22, i == selected ? rgb(0xaaddff) : rgb(0x446699), {.width = 2});
        canvas.text(buttons[i], {.at = area.center(), .size = 22, .anchor = Anchor::center});
    }
}
