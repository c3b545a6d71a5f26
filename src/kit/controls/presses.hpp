#pragma once

#include <pipit/controls.hpp>

namespace pipit::kit {

/// What fingers hold down in this tick.
class Presses {
public:
    explicit Presses(Context& ctx) : ctx_(ctx) {}

    void hold(const Binding& binding);
    /// Looks an action up, so that a wrong name is reported before anyone touches its control.
    void check(const Binding& binding) const;
    /// Adds them to the tick's input, with the buttons and actions that follow from them. `before` is the last
    /// tick's, and becomes this one's.
    void feed(detail::HeldSwitches& before);

private:
    [[nodiscard]] int32_t action_of(const Binding& binding) const;

    Context& ctx_;
    abi::PlayerInput held_;
};

} // namespace pipit::kit
