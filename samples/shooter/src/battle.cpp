#include "battle.hpp"

#include "waves.hpp"

using namespace pipit;

void Battle::start(Context& ctx) {
    world.start(ctx);
    make_.use();
    world.reserve(512);
    restart(true);
}

void Battle::restart(bool as_demo) {
    world.clear();
    demo = as_demo;
    score = wave = kills_ = 0;
    lives = 3;
    spread_ = 1;
    won = missiles_ = false;
    sky_size_ = {};
    launch();
    rest();
}

void Battle::launch() {
    const Object ship = make_.ship();
    ship.every(0.24f, "shoot");
    ship.every(1.4f, "missiles");
    ship_ = ship;
}

void Battle::rest() {
    resting = true;
    world.after(demo ? 0.7f : 1.6f, "wave");
}

void Battle::tick(Context& ctx, Vec2 step) {
    world[ship_].move(step);
    world.tick(ctx);
    if (ctx.paused()) return;
    if (std::exchange(sky_size_, ctx.screen.size) != ctx.screen.size) make_.sky();

    for (const WorldEvent& event : world.events()) follow(ctx, event);
    for (const Contact& contact : world.system<Collisions>().touching()) {
        if (contact.a == ship_ && world[contact.b].is(is::enemy | is::shell)) take_hit(ctx);
    }
    if (resting || over() || world.tagged(is::enemy).first()) return;
    won = wave + 1 == wave_count;
    if (won) return;
    ++wave;
    rest();
}

void Battle::follow(Context& ctx, const WorldEvent& event) {
    const Art& art = make_.art;
    if (event.name == "wave") {
        resting = false;
        make_.wave(wave);
        ctx.log.info("Wave %d, score %d", wave + 1, score);
    } else if (event.name == "shoot") {
        for (int32_t i = 0; i < spread_; ++i) {
            const auto side = static_cast<float>(2 * i - spread_ + 1);
            make_.bolt(event.at + Vec2{3 * side, -8}, spread_ > 2 ? 0.06f * side : 0);
        }
        play(ctx, art.shot, event.at);
    } else if (event.name == "missiles" && missiles_) {
        for (const float side : {-1.0f, 1.0f}) make_.missile(event.at, side);
    } else if (event.name == "hit") {
        make_.sparks(event.at);
        play(ctx, art.hit, event.at);
    } else if (event.name == "kill") {
        count_kill(ctx, event);
    } else if (event.name == "gift") {
        take(static_cast<Gift>(event.value));
        play(ctx, art.gift, event.at);
    } else if (event.name == "boss") {
        play(ctx, art.alarm, event.at);
    } else if (event.name == "respawn") {
        launch();
    }
}

void Battle::count_kill(Context& ctx, const WorldEvent& kill) {
    constexpr Gift gifts[] = {Gift::spread, Gift::shield, Gift::spread, Gift::missiles};
    constexpr int32_t kills_a_gift = 12;
    const Object enemy = world[kill.object];
    score += kill.value;
    play(ctx, enemy.is(is::boss) ? make_.art.blast : make_.art.kill, kill.at);
    if (enemy.is(is::boss)) {
        world.camera.shake(6, 1);
        world.tagged(is::shell).destroy();
        make_.gift(kill.at, Gift::life);
    } else if (++kills_ % kills_a_gift == kills_a_gift / 2) {
        make_.gift(kill.at, gifts[kills_ / kills_a_gift % 4]);
    }
    if (enemy.image() == make_.art.rock && enemy.scale().x > 1) {
        for (const float side : {-22.0f, 22.0f}) make_.rock(kill.at, enemy.velocity() + Vec2{side, 10}, 0.6f);
    }
}

void Battle::take(Gift gift) {
    score += 250;
    switch (gift) {
        case Gift::spread: spread_ = min(spread_ + 1, 3); break;
        case Gift::missiles: missiles_ = true; break;
        case Gift::life: lives = min(lives + 1, 6); break;
        case Gift::shield:
            if (!world.tagged(is::shield).first()) make_.shield(world[ship_]);
            break;
    }
}

void Battle::take_hit(Context& ctx) {
    const Object ship = world[ship_];
    if (!ship || ship.has<Blink>() || won) return;
    world.camera.shake(4, 0.4f);
    play(ctx, make_.art.blast, ship.position());
    if (!demo) ctx.device.vibrate(0.15f);
    if (const Object shield = world.tagged(is::shield).first()) {
        shield.destroy();
        ship.add(Blink{.seconds = 1});
        return;
    }
    ship.destroy();
    spread_ = max(spread_ - 1, 1);
    missiles_ = false;
    if (demo || --lives > 0) world.after(1.2f, "respawn");
}

void Battle::play(Context& ctx, Sound sound, Vec2 at) const {
    if (!demo) ctx.audio.play(sound, {.pan = clamp(at.x / ctx.screen.size.x - 0.5f, -0.5f, 0.5f)});
}

Vec2 Battle::autopilot() const {
    const Vec2 at = world[ship_].position();
    const Rect& walls = world.walls();
    Vec2 goal = walls.size() * Vec2{0.5f, 0.85f};
    if (const ObjectView gift = world.tagged(is::gift).first(); gift && gift.position().y > walls.height / 2) {
        goal = gift.position();
    } else if (const ObjectView prey = world.tagged(is::enemy).nearest({at.x, walls.height / 3})) {
        goal.x = clamp(prey.world_position().x, 12.0f, walls.width - 12);
    }
    Vec2 push = (goal - at) / max(distance(at, goal), 12.0f);
    for (const ObjectView threat : world.tagged(is::enemy | is::shell)) {
        const Vec2 away = at - (threat.world_position() + threat.velocity() * 0.15f);
        push += normalized(away * Vec2{3, 1}) * max(32 - length(away), 0.0f) / 6;
    }
    return push / max(length(push), 1.0f);
}
