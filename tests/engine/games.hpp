#pragma once

#include <pipit/pipit.hpp>

namespace pipit::test {

/// Its state depends on the random generator, the screen and every kind of input, and its picture is always moving.
struct Wanderer : Game {
    Vec2 at{100, 100};
    Vec2 before{100, 100};
    uint32_t presses = 0;

    void tick(Context& ctx) override {
        before = at;
        if (ctx.paused()) return;
        at += Vec2{ctx.random.real(-1, 1), ctx.random.real(-1, 1)} + ctx.input.direction() + ctx.input.tilt();
        for (const Touch& touch : ctx.input.touches()) at = lerp(at, touch.position, 0.25f);
        presses += ctx.input.pressed(Button::fire) + ctx.input.gestures().size() + ctx.screen.turns;
    }
    void draw(Canvas& canvas) const override {
        canvas.clear(rgb(0x203857));
        canvas.circle(lerp(before, at, canvas.interpolation()), 20, rgb(0xf0a030));
    }
    void state(Archive& archive) override { archive(at, before, presses); }
};

/// Draws the same picture for ever, and has no `state`.
struct Still : Game {
    void draw(Canvas& canvas) const override { canvas.rect({10, 10, 50, 50}, colors::red); }
};

} // namespace pipit::test
