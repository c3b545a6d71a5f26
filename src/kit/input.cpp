#include <pipit/input.hpp>

namespace pipit {
namespace {

float fraction(int16_t value) { return max(static_cast<float>(value) / INT16_MAX, -1.0f); }

} // namespace

Input Input::player(int32_t number) const {
    static constexpr abi::PlayerInput nobody{};
    Input other = *this;
    other.player_ = static_cast<uint32_t>(number) < abi::max_players ? &frame_->players[number] : &nobody;
    return other;
}

Vec2 Input::direction() const {
    // A press that is over within one tick still counts for that tick.
    const auto held = [this](Button button) { return down(button) || pressed(button) ? 1.0f : 0.0f; };
    Vec2 way{axis(PadAxis::left_x), axis(PadAxis::left_y)};
    if (way == Vec2{}) way = {held(Button::right) - held(Button::left), held(Button::down) - held(Button::up)};
    return dot(way, way) > 1 ? normalized(way) : way;
}

std::optional<Gesture> Input::gesture(GestureKind kind) const {
    for (const Gesture& found : gestures()) {
        if (found.kind == kind) return found;
    }
    return std::nullopt;
}

float Input::axis(PadAxis axis) const {
    return axis <= PadAxis::right_trigger ? fraction(player_->pad_axes[static_cast<int>(axis)]) : 0;
}

// A packager looks for this function, to know whether to ask for the sensor.
[[gnu::noinline]] Vec2 Input::tilt() const { return {fraction(player_->tilt[0]), fraction(player_->tilt[1])}; }

abi::Switches Input::read(std::string_view action) const {
    const int32_t index = runtime_.call(&abi::RuntimeApi::action, action.data(), static_cast<uint32_t>(action.size()));
    return index < 0 ? abi::Switches{} : bit(player_->actions, index);
}

} // namespace pipit
