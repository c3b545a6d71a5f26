#include <pipit/world/scenes.hpp>

namespace pipit::detail {

void SceneStack::request(Change change, int32_t scene, const Transition& transition) {
    if (change_ != Change::none || (change == Change::pop && stack_.depth == 1)) return;
    // A fade that is still clearing darkens again from where it is.
    const bool fading = transition_.kind == Transition::fade && transition.kind == Transition::fade;
    progress_ = fading ? 1 - progress_ : 0;
    step_ = 0;
    change_ = change;
    next_ = scene;
    transition_ = transition;
    if (!(transition.seconds > 0)) transition_.kind = Transition::cut;
}

void SceneStack::carry_out(const Log& log) {
    const Change change = std::exchange(change_, Change::none);
    before_ = stack_;
    if (change == Change::pop) {
        stack_.depth = static_cast<uint8_t>(max(stack_.depth - 1, 1));
        arrival_ = Arrival::resumed;
        return;
    }
    if (change == Change::go) stack_ = {};
    if (change == Change::push || change == Change::overlay) {
        if (stack_.depth == max_depth) return log.error("more than %u scenes are open: pop some, or use go", max_depth);
        const int bit = 1 << stack_.depth++;
        stack_.overlays =
            static_cast<uint8_t>(change == Change::overlay ? stack_.overlays | bit : stack_.overlays & ~bit);
    }
    stack_.scenes[stack_.depth - 1] = next_;
    arrival_ = Arrival::entered;
}

void SceneStack::tick(Context& ctx) {
    const bool starting = arrival_ == Arrival::starting;
    arrival_ = starting ? Arrival::entered : Arrival::none;
    const float before = progress_;
    progress_ = transition_.kind == Transition::cut ? 1 : clamp(progress_ + ctx.dt / transition_.seconds, 0.0f, 1.0f);
    const bool due = change_ != Change::none && (transition_.kind != Transition::fade || progress_ >= 0.5f);
    step_ = progress_ - before;
    if (!due) return;
    if (transition_.kind == Transition::fade) step_ = progress_ - 0.5f; // the new scene is never seen to darken
    carry_out(ctx.log);
}

void SceneStack::draw_stack(Canvas& canvas, const Stack& stack, Drawer drawer, Vec2 shift) {
    int32_t lowest = stack.depth - 1;
    while (lowest > 0 && (stack.overlays >> lowest & 1) != 0) --lowest;
    for (; lowest < stack.depth; ++lowest) {
        const auto scope = canvas.scope();
        if (shift != Vec2{}) {
            canvas.translate(shift);
            canvas.clip(canvas.screen().area());
        }
        drawer.draw(drawer.self, stack.scenes[lowest]);
    }
}

void SceneStack::draw_all(Canvas& canvas, Drawer drawer) const {
    const float t = progress_ - step_ * (1 - canvas.interpolation());
    const Transition::Kind kind = t < 1 ? transition_.kind : Transition::cut;
    if (kind >= Transition::slide_left && change_ == Change::none) {
        const Vec2 size = canvas.screen().size;
        const float sign = kind == Transition::slide_left || kind == Transition::slide_up ? -1 : 1;
        const Vec2 travel = (kind <= Transition::slide_right ? Vec2{size.x, 0} : Vec2{0, size.y}) * sign;
        const float eased = t * t * (3 - 2 * t);
        if (eased > 0) draw_stack(canvas, stack_, drawer, travel * (eased - 1));
        return draw_stack(canvas, before_, drawer, travel * eased);
    }
    draw_stack(canvas, stack_, drawer, {});
    if (kind != Transition::fade) return;
    const auto scope = canvas.scope();
    canvas.set_layer(INT32_MAX);
    canvas.rect(canvas.visible_area().grown(1), transition_.color.faded(1 - abs(2 * t - 1)));
}

void SceneStack::Stack::state(Archive& archive) {
    archive.parts(scenes, overlays, depth);
    if (depth >= 1 && depth <= max_depth) return;
    depth = 1;
    archive.fail();
}

void SceneStack::state(Archive& archive) {
    archive.parts(stack_, before_, arrival_, change_, next_, transition_.kind, transition_.seconds, transition_.color,
                  progress_, step_);
}

} // namespace pipit::detail
