#include "recipes.hpp"

#include "waves.hpp"

using namespace pipit;

namespace {

BurstOnDeath explosion(const Art& art, Color color, int32_t count) {
    return {{.image = art.spark,
             .life = {0.25f, 0.4f + 0.008f * static_cast<float>(count)},
             .speed = {15, 60 + static_cast<float>(count)},
             .drag = 2.5f,
             .size = {3, 2, 1},
             .color = {colors::white, color, color.faded(0)},
             .blend = Blend::add,
             .layer = 4},
            count};
}

/// Makes the enemies of one wave.
struct Hangar : Recipes {
    int32_t number;
    Vec2 size = world.walls().size();
    float pace = 1 + static_cast<float>(number) / 40;

    Object enemy(Spawn spawn, Armor armor, Color color, int32_t sparks = 22) const {
        spawn.layer = 1;
        if (!(spawn.tags & is::boss)) armor.health += number / 8;
        spawn.tags |= is::enemy;
        return world.spawn(spawn).add(armor, Body{Shape::pixels(), is::enemy, is::ship | is::bolt},
                                      explosion(art, color, sparks));
    }

    [[nodiscard]] Gun gun(float period, int32_t ways) const {
        return {art.shell, period / pace, ways, world.random.real(0.5f, period)};
    }

    /// Every second squad flies its route in a mirror.
    [[nodiscard]] FollowPath fly(Route route, bool mirrored, float delay) const {
        constexpr Vec2 routes[][7] = {
            {{0.1f, -0.1f}, {0.2f, 0.25f}, {0.45f, 0.5f}, {0.75f, 0.42f}, {0.8f, 0.2f}, {0.5f, 0.15f}, {-0.15f, 0.35f}},
            {{0.2f, -0.1f}, {0.8f, 0.12f}, {0.2f, 0.3f}, {0.8f, 0.48f}, {0.2f, 0.66f}, {0.6f, 0.85f}, {0.6f, 1.1f}},
            {{-0.1f, 0.1f}, {0.5f, 0.5f}, {0.8f, 0.3f}, {0.5f, 0.12f}, {0.2f, 0.3f}, {0.5f, 0.5f}, {1.15f, 0.2f}},
            {{-0.1f, 0.15f},
             {0.4f, 0.16f},
             {0.88f, 0.24f},
             {0.5f, 0.34f},
             {0.12f, 0.44f},
             {0.6f, 0.54f},
             {1.15f, 0.6f}},
            {{0.15f, -0.1f}, {0.15f, 0.2f}, {0.3f, 0.38f}, {0.5f, 0.42f}, {0.7f, 0.38f}, {0.85f, 0.2f}, {0.85f, -0.1f}},
        };
        std::array<Vec2, 7> points = std::to_array(routes[static_cast<int>(route)]);
        for (Vec2& point : points) point = Vec2{mirrored ? 1 - point.x : point.x, point.y} * size;
        return {.path = Path(points), .speed = 64 * pace, .smooth = true, .end = PathEnd::destroy, .delay = delay};
    }

    void queen(Vec2 at) const {
        const Object queen =
            enemy({.at = at, .velocity = {18, 15}}, {10, 800}, rgb(0xc468ff), 50)
                .add(Animation{art.queen}, gun(2.4f, 3), LeaveAndDie{30}, Bounce{.sides = Sides::left | Sides::right});
        for (const float angle : {0.0f, pi / 2, pi, -pi / 2}) {
            enemy({.parent = queen}, {1, 150}, rgb(0x70e060))
                .add(Animation{art.drone}, Orbit{.radius = 21, .speed = 2, .angle = angle});
        }
    }

    void boss() const {
        const Object boss = enemy({.image = art.boss, .at = {size.x / 2, -30}, .tags = is::boss},
                                  {boss_health(number), 5000}, rgb(0xff9230), 160)
                                .add(gun(2.6f, 4 + number / 10));
        for (const float x : {-15.0f, 15.0f})
            enemy({.image = art.turret, .at = {x, 10}, .parent = boss}, {12, 500}, rgb(0xec3c50)).add(gun(1.7f, 1));
        boss.tween(fields::y, {.to = 0.12f * size.y + 24, .seconds = 2.5f, .ease = Ease::out_back});
        boss.emit("boss")
            .tween(fields::x, {.to = 0.2f * size.x, .seconds = 1.5f, .ease = Ease::in_out_sine, .delay = 2})
            .then(fields::x,
                  {.to = 0.8f * size.x, .seconds = 3, .ease = Ease::in_out_sine, .repeat = forever, .yoyo = true});
    }

    void member(const Squad& squad, int32_t squad_index, int32_t index) const {
        const auto place = static_cast<float>(index);
        const float delay = 0.32f * place + 0.9f * static_cast<float>(squad_index);
        const Vec2 above{world.random.real(0.12f, 0.88f) * size.x, -14};
        const float drift = world.random.real(-1, 1);
        switch (squad.foe) {
            case Foe::drone:
                enemy({}, {1, 100}, rgb(0x70e060)).add(Animation{art.drone}, fly(squad.route, squad_index % 2, delay));
                break;
            case Foe::wasp:
                enemy({}, {2, 200}, rgb(0xffe660))
                    .add(Animation{art.wasp}, fly(squad.route, squad_index % 2, delay * 1.3f), gun(3, 1));
                break;
            case Foe::diver:
                enemy({.at = above - Vec2{0, 70 * place}, .velocity = {0, 80}}, {1, 150}, rgb(0xec3c50))
                    .add(Animation{art.diver}, LeaveAndDie{}, Lifetime{9 + place, 0.5f},
                         Chase{.nearest = is::ship, .speed = 80 * pace, .turn_rate = 0.7f, .facing = Facing::down});
                break;
            case Foe::mine:
                enemy({.at = above - Vec2{0, 20 * place}, .velocity = Vec2{70 * drift, 28} * pace}, {4, 250},
                      rgb(0xa8b8d6))
                    .add(Animation{art.mine}, Bounce{.sides = Sides::left | Sides::right}, LeaveAndDie{});
                break;
            case Foe::rock: rock(above - Vec2{0, 26 * place}, Vec2{3 * drift, 36} * pace, 1.2f); break;
            case Foe::queen: queen(above - Vec2{0, 20 + 50 * place}); break;
            case Foe::boss: boss(); break;
            case Foe::none: break;
        }
    }
};

} // namespace

void Recipes::use() const {
    world.use<Tweens, Animation, FollowPath, Chase, Orbit, Bounce, Wrap, LeaveAndDie, Lifetime, Blink, Shake, Gun,
              Armor, Prize, Body, Emitter, BurstOnDeath>();
}

void Recipes::sky() const {
    world.tagged(is::sky).destroy();
    const Vec2 size = world.walls().size();
    for (int32_t i = 0; i < to_int(size.x * size.y / 600); ++i) {
        const Vec2 at = Vec2{world.random.unit(), world.random.unit()} * size;
        const float warmth = world.random.unit();
        const float depth = world.random.real(0.15f, 1);
        world
            .spawn({.image = art.star,
                    .at = at,
                    .velocity = {0, 50 * depth * depth + 4},
                    .scale = {1, depth > 0.85f ? 2.0f : 1.0f},
                    .tint = lerp(rgb(0x90b0ff), rgb(0xffe0c0), warmth),
                    .opacity = depth * 0.8f,
                    .layer = -2,
                    .tags = is::sky})
            .add(Wrap{});
    }
    world.spawn({.image = art.planet, .at = size * Vec2{0.8f, 0.2f}, .velocity = {0, 3}, .layer = -1, .tags = is::sky})
        .add(Wrap{});
}

Object Recipes::ship() const {
    const Emitter exhaust{{.image = art.spark,
                           .life = {0.15f, 0.3f},
                           .speed = {40, 70},
                           .angle = pi / 2,
                           .spread = 0.4f,
                           .size = {2, 1},
                           .color = {rgb(0xffe660), rgba(0xec3c5000)},
                           .blend = Blend::add},
                          40,
                          {0, 7}};
    // Only its cockpit can be hit, as is the custom.
    return world.spawn({.at = world.walls().size() * Vec2{0.5f, 0.85f}, .layer = 2, .tags = is::ship})
        .add(Animation{art.ship}, Body{Shape::circle(3), is::ship, is::enemy | is::shell | is::gift},
             Bounce{.restitution = 0}, Blink{.seconds = 2}, exhaust, explosion(art, rgb(0x78ecff), 90));
}

void Recipes::shield(Object ship) const {
    ship.spawn({.image = art.shield, .tags = is::shield, .blend = Blend::add})
        .tween(fields::scale, {.to = 1, .seconds = 0.6f, .ease = Ease::out_elastic, .from = 0})
        .then(fields::opacity, {.to = 0.5f, .seconds = 0.4f, .repeat = forever, .yoyo = true});
}

void Recipes::bolt(Vec2 at, float lean) const {
    world.spawn({.image = art.bolt, .at = at, .velocity = rotated({0, -300}, lean), .angle = lean, .tags = is::bolt})
        .add(Body{Shape::box(), is::bolt, is::enemy}, LeaveAndDie{});
}

void Recipes::missile(Vec2 at, float side) const {
    world.spawn({.image = art.missile, .at = at, .velocity = {100 * side, -60}, .tags = is::bolt})
        .add(
            Body{Shape::circle(2), is::bolt, is::enemy}, LeaveAndDie{}, Lifetime{3},
            Chase{.nearest = is::enemy, .speed = 150, .turn_rate = 4, .facing = Facing::up},
            Emitter{
                {.image = art.spark, .life = 0.3f, .speed = 4, .size = 1, .color = {rgb(0xff9230), rgba(0x60608000)}}});
}

void Recipes::gift(Vec2 at, Gift gift) const {
    world.spawn({.at = at, .velocity = {20, 34}, .layer = 1, .tags = is::gift})
        .set_frame(art.gifts.frame(*world.assets(), static_cast<int32_t>(gift)))
        .add(Prize{gift}, Body{Shape::circle(11), is::gift, is::ship}, Bounce{.sides = Sides::left | Sides::right},
             LeaveAndDie{})
        .tween(fields::scale, {.to = 1.25f, .ease = Ease::in_out_sine, .repeat = forever, .yoyo = true});
}

void Recipes::wave(int32_t number) const {
    const Hangar hangar{*this, number};
    int32_t squad_index = 0;
    for (const Squad& squad : waves[number].squads) {
        for (int32_t i = 0; i < squad.count; ++i) hangar.member(squad, squad_index, i);
        ++squad_index;
    }
}

void Recipes::rock(Vec2 at, Vec2 velocity, float scale) const {
    Hangar{*this, 0}
        .enemy({.image = art.rock, .at = at, .velocity = velocity, .spin = world.random.real(-2, 2), .scale = scale},
               {scale > 1 ? 4 : 1, 50}, rgb(0xc4a88c))
        .add(LeaveAndDie{});
}

void Recipes::sparks(Vec2 at) const {
    world.burst({.image = art.spark,
                 .life = {0.1f, 0.25f},
                 .angle = pi / 2,
                 .spread = 2.4f,
                 .size = 1,
                 .color = {colors::white, rgb(0x78ecff)},
                 .layer = 4},
                at, 5);
}
