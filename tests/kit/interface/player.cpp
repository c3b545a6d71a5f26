#include "kit/interface/player.hpp"

#include "cook/cooker.hpp"
#include "project/device.hpp"
#include "project/script.hpp"

namespace pipit::test {

void Actor::tick(Context& ctx) {
    act(*this, ctx);
    screen = ctx.screen;
    input = ctx.amend_input();
    paused = ctx.paused();
}

void Actor::draw(Canvas& canvas) const {
    controls.draw(canvas);
    menu.draw(canvas);
}

Player::Player() {
    put("game.toml", "name = \"Actor\"\n[actions]\njump = \"fire\"\nshoot = \"key:e\"\nrun = \"right\"\n");
    rig.plan.verify = true;
    rig.plan.ticks = 100'000;
}

Player::~Player() { finish(); }

void Player::start(const std::string& device, std::string_view script) {
    finish();
    rig.plan.pack = tools::cook(tools::load_project(folder)).path;
    rig.plan.device = tools::load_profile(device).device;
    rig.plan.script = tools::load_script(put("a.script", script), 60).steps;
    run = rig.start<Actor>();
    tick(2);
}

void Player::tick(int count) {
    const uint64_t end = run->status().ticks + count;
    while (run->status().ticks < end && !run->over()) run->frame(run->wake_time());
}

void Player::point(abi::EventKind kind, Vec2 at, uint32_t finger) {
    run->send({.kind = kind, .id = finger, .position = at * run->status().pixels_per_unit});
    tick();
}

void Player::tap(Vec2 at) {
    down(at);
    up(at);
    tick(2);
}

void Player::click(Vec2 at) {
    point(abi::EventKind::mouse_move, at);
    press(abi::EventKind::mouse_button, static_cast<uint32_t>(MouseButton::left));
}

void Player::press(abi::EventKind kind, uint32_t code) {
    send(kind, code, true);
    send(kind, code, false);
    tick(2);
}

void Player::finish() {
    if (!run) return;
    EXPECT_EQ(run->finish().failed, expects_errors) << rig.log;
    run.reset();
}

bool within(const Rect& inner, const Rect& outer) {
    const Rect room = outer.grown(0.01f);
    return inner.x >= room.x && inner.y >= room.y && inner.right() <= room.right() && inner.bottom() <= room.bottom();
}

} // namespace pipit::test
