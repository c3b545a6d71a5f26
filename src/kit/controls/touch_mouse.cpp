#include <pipit/controls.hpp>

#include "kit/controls/presses.hpp"

namespace pipit {

void TouchMouse::tick(Context& ctx) {
    abi::PlayerInput& input = ctx.amend_input();
    if (std::exchange(real_mouse_, input.mouse) != input.mouse) pointer_ = input.mouse;

    kit::Presses presses(ctx);
    std::optional<uint16_t> holding;
    for (const Touch& touch : ctx.input.touches()) {
        if (!finger_ && touch.phase == TouchPhase::began && touch.tool != Tool::mouse) finger_ = touch.id;
        if (finger_ != touch.id) continue;
        pointer_ = touch.position;
        if (touch.down()) holding = touch.id;
    }
    finger_ = holding;
    if (finger_) presses.hold(MouseButton::left);
    presses.feed(held_);

    const Vec2 point = view(ctx.screen).inverse().point(pointer_);
    input.mouse = {clamp(floor(point.x), 0.0f, size_.x - 1), clamp(floor(point.y), 0.0f, size_.y - 1)};
}

Transform TouchMouse::view(const Screen& screen) const {
    const Rect& safe = screen.safe_area;
    const float scale = min(safe.width / size_.x, safe.height / size_.y);
    return {{scale, 0}, {0, scale}, safe.center() - size_ * (scale / 2)};
}

} // namespace pipit
