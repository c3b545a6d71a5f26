// Places touch controls, shares the fingers out among them, and presses what they are bound to.

#include <pipit/controls.hpp>

#include <algorithm>

#include "kit/anchor.hpp"
#include "kit/controls/presses.hpp"

namespace pipit {
namespace {

using detail::Grip;
using detail::PlacedControl;

/// On a screen that is narrower than this, in millimetres, everything shrinks in proportion.
constexpr float full_size_width = 62;
/// A thumb covers what it aims at, so a control answers this many radii from its centre.
constexpr float thumb_reach = 1.4f;
/// A stick is at full tilt this many radii out.
constexpr float full_tilt = 0.75f;
constexpr float dead_zone = 0.15f;

/// Two staggered columns, in millimetres from their corner.
Vec2 button_place(int32_t number) {
    constexpr Vec2 first_four[] = {{10.5f, 17}, {24.5f, 10}, {24.5f, 26}, {10.5f, 33}};
    const int32_t group = number / 4;
    return first_four[number % 4] + Vec2{28 * static_cast<float>(group), 0};
}

/// The nearest place at which a circle is wholly in `area`.
Vec2 kept_in(const Rect& area, Vec2 center, float radius) {
    return {clamp(center.x, area.x + radius, area.right() - radius),
            clamp(center.y, area.y + radius, area.bottom() - radius)};
}

/// Bits for left, right, up and down, for each that `way` goes at least its `least` along.
uint8_t directions_of(Vec2 way, auto least) {
    const float along[] = {-way.x, way.x, -way.y, way.y};
    uint8_t bits = 0;
    for (int i = 0; i < 4; ++i) bits |= (along[i] >= least(1 << i)) << i;
    return bits;
}

/// Back and Menu are on the phone itself, and say nothing of how it is played.
bool plays_without_touch(const abi::PlayerInput& input) {
    constexpr uint32_t on_the_phone = 1u << static_cast<int>(Button::back) | 1u << static_cast<int>(Button::menu);
    return ((input.buttons.pressed & ~on_the_phone) | input.pad_buttons.pressed | input.actions.pressed) != 0 ||
           std::ranges::any_of(input.pad_axes, [](int16_t axis) { return abs<int32_t>(axis) > INT16_MAX / 4; });
}

} // namespace

class TouchControls::Tick {
public:
    Tick(TouchControls& set, Context& ctx, std::span<const TouchControl> controls)
        : set_(set), ctx_(ctx), input_(ctx.amend_input()), controls_(controls), presses_(ctx) {}

    void run() {
        const auto is_new_finger = [](const Touch& t) { return t.phase == TouchPhase::began && t.tool != Tool::mouse; };
        if (plays_without_touch(input_) && set_.grips_.empty()) set_.put_away_ = true;
        if (std::ranges::any_of(ctx_.input.touches(), is_new_finger)) set_.put_away_ = false;
        set_.visible_ = ctx_.screen.controls.touch && !set_.put_away_ && !ctx_.paused();
        set_.look_ = {};
        set_.grips_.reserve(abi::max_touches);
        set_.placed_.resize(controls_.size());
        for (size_t i = 0; i < controls_.size(); ++i) place(i);

        std::erase_if(set_.grips_, [this](const Grip& grip) {
            return !set_.visible_ || grip.control >= controls_.size() || !touch_of(grip);
        });
        for (const Touch& touch : ctx_.input.touches()) {
            if (set_.visible_ && is_new_finger(touch)) take(touch);
        }
        for (Grip& grip : set_.grips_) follow(grip);
        presses_.feed(set_.held_);
        hide_taken();
    }

private:
    template <class Control>
    [[nodiscard]] const Control* as(size_t index) const {
        return std::get_if<Control>(&controls_[index]);
    }

    [[nodiscard]] const Touch* touch_of(const Grip& grip) const {
        for (const Touch& touch : ctx_.input.touches()) {
            if (touch.id == grip.touch) return &touch;
        }
        return nullptr;
    }

    void place(size_t index) {
        PlacedControl& placed = set_.placed_[index];
        const auto kind = static_cast<PlacedControl::Kind>(controls_[index].index());
        if (std::exchange(placed.kind, kind) != kind)
            std::erase_if(set_.grips_, [index](const Grip& grip) { return grip.control == index; });
        placed.tilt = {};
        placed.touched = false;
        placed.directions = 0;
        if (const Stick* stick = as<Stick>(index)) {
            put(placed, anchor_of(*stick), stick->at, stick->size);
            check(stick->presses);
        } else if (const Dpad* dpad = as<Dpad>(index)) {
            put(placed, dpad->anchor, dpad->at, dpad->size);
            check(dpad->presses);
        } else if (const PauseButton* pause = as<PauseButton>(index)) {
            put(placed, pause->anchor, pause->at, pause->size);
        } else if (const TouchButton* button = as<TouchButton>(index)) {
            put(placed, button->anchor, button->at ? *button->at : free_place(index), button->size);
            placed.icon = button->icon;
            placed.label = button->label.empty() && !button->icon ? button->presses.action : button->label;
            presses_.check(button->presses);
        } else if (const LookArea* look = as<LookArea>(index)) {
            placed.radius = 0;
            const Vec2 way{ctx_.input.axis(PadAxis::right_x), ctx_.input.axis(PadAxis::right_y)};
            if (!ctx_.paused()) set_.look_ += way * (look->stick_speed * ctx_.dt);
            presses_.check(look->tap);
        }
    }

    void check(const Directions& directions) const {
        for (const Binding& binding : {directions.left, directions.right, directions.up, directions.down})
            presses_.check(binding);
    }

    /// Buttons go above a stick or a d-pad that shares their corner.
    [[nodiscard]] Vec2 free_place(size_t index) const {
        const Anchor corner = as<TouchButton>(index)->anchor;
        int32_t earlier = 0;
        float lift = 0;
        for (size_t i = 0; i < controls_.size(); ++i) {
            const TouchButton* button = as<TouchButton>(i);
            const Stick* stick = as<Stick>(i);
            const Dpad* dpad = as<Dpad>(i);
            earlier += i < index && button && !button->at && button->anchor == corner;
            if (stick && anchor_of(*stick) == corner) lift = stick->at.y + stick->size / 2;
            if (dpad && dpad->anchor == corner) lift = dpad->at.y + dpad->size / 2;
        }
        return button_place(earlier) + Vec2{0, lift};
    }

    static Anchor anchor_of(const Stick& stick) {
        return stick.anchor.value_or(stick.aims ? Anchor::bottom_right : Anchor::bottom_left);
    }

    void put(PlacedControl& placed, Anchor anchor, Vec2 at, float size) const {
        const Rect& safe = ctx_.screen.safe_area;
        const float side = min(safe.width, safe.height);
        const float mm = min(ctx_.screen.units_per_mm, side / full_size_width) * set_.style.scale;
        const Vec2 corner = kit::fractions_of(anchor);
        const Vec2 inwards{corner.x == 1 ? -1.0f : 1.0f, corner.y == 1 ? -1.0f : 1.0f};
        Vec2 center = safe.size() * corner + at * inwards * mm;
        if (set_.style.left_handed) center.x = safe.width - center.x;
        placed.radius = clamp(size * mm, 0.0f, side) / 2;
        placed.center = kept_in(safe, safe.corner() + center, placed.radius);
    }

    /// A stick or a d-pad follows one finger.
    [[nodiscard]] bool is_free(size_t index) const {
        return set_.placed_[index].kind > PlacedControl::dpad ||
               std::ranges::none_of(set_.grips_,
                                    [&](const Grip& grip) { return grip.control == index && touch_of(grip)->down(); });
    }

    /// The control that a point is most nearly on, among those that pass `wanted`.
    [[nodiscard]] std::optional<uint32_t> nearest(Vec2 point, auto wanted) const {
        std::optional<uint32_t> best;
        float least = thumb_reach;
        for (uint32_t i = 0; i < controls_.size(); ++i) {
            const PlacedControl& control = set_.placed_[i];
            const float away = distance(point, control.center);
            if (away >= least * control.radius || !wanted(i)) continue;
            least = away / control.radius;
            best = i;
        }
        return best;
    }

    /// True if a floating stick or a look area takes a finger that lands at `point`.
    [[nodiscard]] bool covers(size_t index, Vec2 point) const {
        Vec2 part = point / ctx_.screen.size;
        if (const Stick* stick = as<Stick>(index)) {
            const bool same_side = (part.x < 0.5f) == (set_.placed_[index].center.x < ctx_.screen.size.x / 2);
            return stick->floating && same_side && part.y > 0.25f && is_free(index);
        }
        if (set_.style.left_handed) part.x = 1 - part.x;
        return as<LookArea>(index) && as<LookArea>(index)->area.contains(part);
    }

    void take(const Touch& touch) {
        std::optional<uint32_t> index = nearest(touch.position, [this](uint32_t i) { return is_free(i); });
        for (const PlacedControl::Kind kind : {PlacedControl::stick, PlacedControl::look}) {
            for (uint32_t i = 0; i < controls_.size() && !index; ++i) {
                if (set_.placed_[i].kind == kind && covers(i, touch.start)) index = i;
            }
        }
        if (index) set_.grips_.push_back({touch.id, *index, touch.start});
    }

    void follow(Grip& grip) {
        const Touch& touch = *touch_of(grip);
        if (as<TouchButton>(grip.control)) {
            const auto is_button = [this](uint32_t i) { return as<TouchButton>(i) != nullptr; };
            grip.control = nearest(touch.position, is_button).value_or(grip.control);
        }
        PlacedControl& placed = set_.placed_[grip.control];
        if (const LookArea* look = as<LookArea>(grip.control)) {
            if (touch.phase != TouchPhase::cancelled) set_.look_ += touch.delta / ctx_.screen.units_per_mm;
            for (const Gesture& gesture : ctx_.input.gestures()) {
                if (gesture.kind == GestureKind::tap && made(touch, gesture)) presses_.hold(look->tap);
            }
        }
        if (placed.kind == PlacedControl::pause && touch.phase == TouchPhase::ended &&
            distance(touch.position, placed.center) < thumb_reach * placed.radius)
            ctx_.pause();
        if (!touch.down()) return;

        placed.touched = true;
        if (const TouchButton* button = as<TouchButton>(grip.control)) presses_.hold(button->presses);
        if (const Stick* stick = as<Stick>(grip.control)) tilt(*stick, placed, grip, touch.position);
        if (const Dpad* dpad = as<Dpad>(grip.control)) {
            const Vec2 way = touch.position - placed.center;
            // Diagonals get a narrower slice than the four main ways, which are wanted more often.
            const float least = max(max(abs(way.x), abs(way.y)) * (dpad->diagonals ? 0.58f : 1), 0.2f * placed.radius);
            uint8_t bits = directions_of(way, [least](int) { return least; });
            if (!dpad->diagonals && (bits & 3) != 0) bits &= 3;
            press(placed, dpad->presses, bits);
        }
    }

    void tilt(const Stick& stick, PlacedControl& placed, Grip& grip, Vec2 finger) {
        const float travel = full_tilt * placed.radius;
        if (!(travel > 0)) return;
        if (!stick.floating) grip.origin = placed.center;
        placed.tilt = (finger - grip.origin) / travel;
        const float amount = min(length(placed.tilt), 1.0f);
        if (amount == 1) {
            placed.tilt = normalized(placed.tilt);
            grip.origin = finger - placed.tilt * travel;
        }
        if (stick.floating) placed.center = kept_in(ctx_.screen.safe_area, grip.origin, placed.radius);

        const Vec2 axes = normalized(placed.tilt) * (max(amount - dead_zone, 0.0f) / (1 - dead_zone));
        kit::set_stick(input_, stick.aims, axes);
        // It lets go a little sooner than it presses, so that a trembling thumb does not chatter.
        const auto least = [&grip](int bit) { return grip.directions & bit ? 0.4f : 0.5f; };
        grip.directions = directions_of(placed.tilt, least);
        if (!stick.aims) press(placed, stick.presses, grip.directions);
    }

    void press(PlacedControl& placed, const Directions& directions, uint8_t bits) {
        placed.directions = bits;
        const Binding each[] = {directions.left, directions.right, directions.up, directions.down};
        for (int i = 0; i < 4; ++i) {
            if (bits >> i & 1) presses_.hold(each[i]);
        }
    }

    static bool made(const Touch& touch, const Gesture& gesture) {
        return gesture.kind == GestureKind::pinch || gesture.position == touch.start ||
               gesture.position == touch.position;
    }

    /// A thumb on a button must not also tap what is under it.
    void hide_taken() {
        for (const Grip& grip : set_.grips_) {
            const Touch* found = touch_of(grip);
            if (!found) continue;
            const Touch touch = *found;
            const auto remove = [](auto* first, uint8_t& count, auto unwanted) {
                count = static_cast<uint8_t>(std::remove_if(first, first + count, unwanted) - first);
            };
            remove(input_.gestures, input_.gesture_count, [&](const Gesture& g) { return made(touch, g); });
            remove(input_.touches, input_.touch_count, [&](const Touch& t) { return t.id == touch.id; });
        }
    }

    TouchControls& set_;
    Context& ctx_;
    abi::PlayerInput& input_;
    std::span<const TouchControl> controls_;
    kit::Presses presses_;
};

void TouchControls::tick(Context& ctx, std::span<const TouchControl> controls) { Tick(*this, ctx, controls).run(); }

Rect TouchControls::area(size_t index) const {
    if (index >= placed_.size() || placed_[index].kind == PlacedControl::look) return {};
    return Rect::around(placed_[index].center, {}).grown(placed_[index].radius);
}

} // namespace pipit
