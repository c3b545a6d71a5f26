#include "stage.hpp"

#include <pipit/ui.hpp>

#include "actors.hpp"

using namespace pipit;

namespace {

constexpr Vec2 look_ahead{24, -20};

/// Goes to and fro along a polyline, at the speed in its properties.
FollowPath patrol(const MapObject& line) {
    std::vector<Vec2> points;
    for (const Vec2 point : line.points) points.push_back(point);
    return {.path = Path(points), .speed = line.properties.get("speed", 28.0f), .end = PathEnd::turn_back};
}

} // namespace

void Stage::start(Context& ctx) {
    hero_art_ = ctx.assets.sheet("art/hero.aseprite");
    art_ = ctx.assets.sheet("art/things.aseprite");
    jump_ = ctx.assets.sound("sounds/jump.synth");
    coin_ = ctx.assets.sound("sounds/coin.synth");
    stomp_ = ctx.assets.sound("sounds/stomp.synth");
    hurt_ = ctx.assets.sound("sounds/hurt.synth");
    flag_ = ctx.assets.sound("sounds/checkpoint.synth");
    home_ = ctx.assets.sound("sounds/home.synth");
    world_.start(ctx);
    world_.use<Level, FollowPath, Mover, Hero, Enemy, Trigger, Lifetime, Animation>();
}

void Stage::load(Map map) {
    world_.clear();
    Level& level = world_.system<Level>();
    level.load(std::move(map));
    for (const MapObject& from : level.map().objects()) {
        if (from.type.empty()) continue;
        // Each class of object has a clip of the same name.
        const Object thing = level.spawn(from).play({.sheet = art_, .tag = from.type});
        if (from.type == "beetle" || from.type == "bee") thing.add(patrol(from), standing(12, 9), Enemy{});
        if (from.type == "lift") thing.add(patrol(from), standing(48, 8, Blocks::from_above));
        if (from.type == "checkpoint") thing.add(standing(8, 80), Trigger{"checkpoint"});
        if (from.type == "nest") thing.add(standing(12, 80), Trigger{"home"});
    }
    checkpoint_ = level.map().find_object("start").at;
    coins_ = ticks_at_home_ = 0;
    spawn_hero();
    world_.camera.jump_to(checkpoint_ + look_ahead);
}

void Stage::spawn_hero() {
    hero_ = world_.spawn({.at = checkpoint_}).add(Hero{hero_art_});
    world_.camera.follow(hero_, {.lag = 0.12f, .dead_zone = {12, 32}, .offset = look_ahead});
}

void Stage::tick(Context& ctx) {
    const Object hero = world_[hero_];
    if (!ctx.paused()) hero.get<Hero>().control(hero, ctx);
    if (hero.get<Hero>().mood == Hero::Mood::home) ++ticks_at_home_;
    world_.tick(ctx);
    if (!hero) spawn_hero();
    touch_tiles(ctx);
    for (const WorldEvent& event : world_.events()) react(ctx, event);
}

void Stage::touch_tiles(Context& ctx) {
    const Object self = world_[hero_];
    Hero& hero = self.get<Hero>();
    if (hero.mood == Hero::Mood::hurt) return;
    const Rect& walls = world_.walls();
    self.set_position({clamp(self.position().x, walls.x + 8, walls.right() - 8), self.position().y});

    Map& map = world_.system<Level>().map();
    const int32_t items = map.find_layer("items");
    for (const Vec2 part : {Vec2{0, -2}, Vec2{0, -14}}) {
        const Cell cell = map.cell_at(self.position() + part);
        const std::string_view type = map.info(map.tile(items, cell)).type;
        // Spikes and waves fill only the bottom of their cells.
        if (type == "hazard" && self.position().y > map.center_of(cell).y + 2) hero.hurt(self);
        if (type == "coin") {
            map.set_tile(items, cell, {});
            ++coins_;
            puff(map.center_of(cell) + Vec2{0, 10});
            ctx.audio.play(coin_);
        }
    }
}

void Stage::react(Context& ctx, const WorldEvent& event) {
    if (event.name == "jump") {
        ctx.audio.play(jump_);
    } else if (event.name == "stomp") {
        puff(event.at);
        ctx.audio.play(stomp_);
    } else if (event.name == "hurt") {
        world_.camera.follow({});
        world_.camera.shake(3);
        ctx.audio.play(hurt_);
        if (Preferences(ctx).vibration) ctx.device.vibrate(0.1f);
    } else if (event.name == "checkpoint") {
        checkpoint_ = event.at;
        world_[event.object].play({.sheet = art_, .tag = "flag"});
        ctx.audio.play(flag_);
    } else if (event.name == "home") {
        world_[hero_].get<Hero>().mood = Hero::Mood::home;
        ctx.audio.play(home_);
    }
}

void Stage::puff(Vec2 feet) {
    world_.spawn({.at = feet}).play({.sheet = art_, .tag = "puff", .loop = Loop::once_and_destroy});
}

void Stage::draw(Canvas& canvas) const {
    canvas.clear(world_.system<Level>().map().background());
    world_.draw(canvas);
}
