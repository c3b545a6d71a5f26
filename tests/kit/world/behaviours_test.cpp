#include "kit/world/rig.hpp"

namespace pipit::test {
namespace {

using Numbers = std::vector<int32_t>;

struct Behaviours : WorldTest {
    Behaviours() {
        world.use<Blink, Shake, Bounce, Wrap, LeaveAndDie, Lifetime, Chase, Orbit, FollowPath, Animation, Emitter,
                  BurstOnDeath>();
    }
    [[nodiscard]] int32_t particles() const { return world.system<Particles>().count(); }
};

TEST_F(Behaviours, BounceKeepsEveryObjectInsideAsItGrows) {
    const Object group = world.spawn({.at = {30, 20}, .scale = {-2, 1}});
    for (int32_t i = 0; i < 300; ++i) {
        world
            .spawn({.at = {random.real(-50, 150), 50},
                    .velocity = direction(random.real(0, tau)) * 300,
                    .spin = 3,
                    .parent = i % 50 == 0 ? group.id() : ObjectId{},
                    .size = {random.real(0, 9), 4},
                    .pivot = {0, 1}})
            .add(Bounce{});
    }
    for (int32_t i = 0; i < 60; ++i) {
        if (i == 30) {
            for (const Object each : world.with<Bounce>()) each.set_scale(3);
        }
        tick();
        for (const Object each : world.with<Bounce>()) {
            const Rect box = each.set_angle(0).world_bounds().grown(-1e-3f);
            ASSERT_TRUE(box.x >= 0 && box.y >= 0 && box.right() <= 100 && box.bottom() <= 100);
            ASSERT_NEAR(length(each.velocity()), 300, 0.01);
        }
    }
}

TEST_F(Behaviours, BounceHasSidesRestitutionAndAnEvent) {
    const Object ball = world.spawn({.at = {94.5f, 99}, .velocity = {60, 60}, .size = {10, 10}});
    ball.add(Bounce{.restitution = 0.5f, .sides = Sides::left | Sides::right, .event = "wall"});
    EXPECT_EQ(ticks_with("wall", 1), Numbers{1});
    EXPECT_EQ(world.events()[0].value, static_cast<int32_t>(Sides::right));
    EXPECT_TRUE(near(ball.position(), {95, 100}) && near(ball.velocity(), {-30, 60}));
}

TEST_F(Behaviours, WrapIsNotDrawnCrossingTheScreen) {
    const Object rock = world.spawn({.image = image(10, 10), .at = {104, -4}, .velocity = {120, -120}}).add(Wrap{});
    tick();
    EXPECT_TRUE(near(rock.position(), {-4, 104}));
    EXPECT_EQ(paint(0.5f).ink(), 0);
}

TEST_F(Behaviours, LeaveAndDieLetsAnObjectComeInFirst) {
    const Object passing = world.spawn({.at = {50, -20}, .velocity = {0, 60}, .size = {10, 10}}).add(LeaveAndDie{});
    const Object lost = world.spawn({.at = {50, -20}, .velocity = {0, -60}}).add(LeaveAndDie{});
    tick(124);
    EXPECT_TRUE(passing && !lost);
    tick(2);
    EXPECT_FALSE(passing);
}

TEST_F(Behaviours, LeaveAndDieLetsAFastBulletHitOnItsWayOut) {
    world.use<Body>();
    world.spawn({.at = {50, 15}, .size = {10, 10}}).add(Body{});
    const Object bullet = world.spawn({.at = {50, 30}, .velocity = {0, -3000}, .size = {2, 2}});
    bullet.add(Body{}, LeaveAndDie{});
    tick();
    EXPECT_EQ(world.system<Collisions>().began().size(), 1u);
    tick();
    EXPECT_FALSE(bullet);
}

TEST_F(Behaviours, LifetimeFadesAndEndsOnTime) {
    const Object puff = world.spawn({.image = image(2, 2), .at = {9, 9}}).add(Lifetime{.seconds = 1, .fade = 0.5f});
    tick(45);
    EXPECT_NEAR(paint().ink(), 2, 0.02);
    tick(14);
    EXPECT_TRUE(puff);
    tick();
    EXPECT_FALSE(puff);
}

TEST_F(Behaviours, BlinkAndShakeAreOnlySeenAndThenGo) {
    const Object group = world.spawn({.at = {50, 50}}).add(Blink{.seconds = 0.5f, .period = 0.2f}, Shake{9, 0.5f});
    group.spawn({.image = image(2, 2)});
    tick(3);
    EXPECT_EQ(record().sprites.count, 0u);
    EXPECT_TRUE(world.pick({50, 50}));
    tick(6);
    EXPECT_NE(record().sprites.span()[0].at, group.position());
    tick(21);
    EXPECT_EQ(record().sprites.span()[0].at, (Vec2{50, 50}));
    EXPECT_FALSE(group.has<Blink>() || group.has<Shake>());
}

TEST_F(Behaviours, ChaseFindsTheNearestAndTurnsNoFasterThanItMay) {
    const Object prey = world.spawn({.at = {0, 30}, .tags = 1});
    world.spawn({.at = {900, 0}, .tags = 1});
    const Object hound = world.spawn({.tags = 1}).add(Chase{.nearest = 1, .speed = 70});
    const Object missile =
        world.spawn({.velocity = {1, 0}}).add(Chase{.target = prey, .turn_rate = 6, .facing = Facing::up});
    tick();
    EXPECT_TRUE(near(missile.velocity(), direction(0.1f) * 100));
    EXPECT_NEAR(missile.angle(), 0.1f - 1.5f * pi, 1e-5);
    tick(40);
    EXPECT_TRUE(near(hound.position(), {0, 30}));
}

TEST_F(Behaviours, OrbitFollowsItsHubAndOutlivesIt) {
    const Object hub = world.spawn({.at = {10, 10}, .velocity = {60, 0}});
    const Object moon = world.spawn().add(Orbit{.around = hub, .radius = 5});
    EXPECT_TRUE(near(moon.position(), {15, 10}));
    tick(30);
    hub.destroy();
    tick(30);
    EXPECT_TRUE(near(moon.position(), {35, 10}));
}

TEST_F(Behaviours, APathEndsAsItIsTold) {
    const auto follower = [&](PathEnd end, Name done) {
        return world.spawn().add(
            FollowPath{.path = {{0, 0}, {3, 0}, {3, 4}}, .speed = 61, .end = end, .offset = {1, 1}, .done = done});
    };
    const Object stopping = follower(PathEnd::stop, {});
    const Object dying = follower(PathEnd::destroy, {});
    follower(PathEnd::loop, "lap");
    EXPECT_EQ(ticks_with("lap", 25), (Numbers{12, 24}));
    EXPECT_TRUE(stopping.position() == (Vec2{4, 5}) && !stopping.has<FollowPath>() && !dying);
    const Object returning = follower(PathEnd::turn_back, "end");
    EXPECT_EQ(ticks_with("end", 15), (Numbers{7, 14}));
    EXPECT_TRUE(near(returning.position(), {2.25f, 1}));

    for (const Path& path : {Path{}, Path{{1, 1}}, Path{{1, 1}, {1, 1}}, Path{{not_a_number, 1}, {1, 1}}}) {
        for (const PathEnd end : {PathEnd::stop, PathEnd::loop, PathEnd::turn_back})
            world.spawn().add(FollowPath{.path = path, .end = end});
    }
    tick(2);
    world.spawn().add(FollowPath{.path = std::span<const Vec2>(std::vector<Vec2>(33))});
    EXPECT_TRUE(was_logged("more than 32 points"));
}

TEST_F(Behaviours, ASplineGoesThroughItsPointsAtAnEvenSpeed) {
    const Object bee =
        world.spawn().add(FollowPath{.path = {{0, 0}, {30, 40}, {90, 40}, {100, 0}}, .speed = 60, .smooth = true});
    float closest = 99;
    float lowest = 0;
    for (int32_t i = 0; i < 150; ++i) {
        const Vec2 before = bee.position();
        tick();
        ASSERT_NEAR(distance(before, bee.position()), 1, 0.02);
        closest = min(closest, distance(bee.position(), {90, 40}));
        lowest = max(lowest, bee.position().y);
    }
    EXPECT_LT(closest, 0.51f);
    EXPECT_NEAR(lowest, 45, 0.1);
}

TEST_F(Behaviours, AnAnimationPlaysInEachModeWithEvents) {
    const Sheet sheet = Sheet::grid(image(16, 2), {.size = {4, 2}, .fps = 60});
    const auto frames = [&](Loop loop, Numbers ends) {
        const Animation animation{
            .sheet = sheet, .clip = {.first = 1, .count = 3}, .loop = loop, .done = "end", .on_frame = "frame"};
        const Object hero = world.spawn();
        Numbers shown;
        for (int32_t i = 0; i < 9 && hero; ++i) {
            shown.push_back(to_int(hero.play(animation).source().x / 4));
            tick();
            EXPECT_EQ(world.happened("end"), std::erase(ends, i + 1) == 1);
        }
        EXPECT_EQ(ends, Numbers{});
        world.clear();
        return shown;
    };
    EXPECT_EQ(frames(Loop::as_clip, {3, 6, 9}), (Numbers{1, 2, 3, 1, 2, 3, 1, 2, 3}));
    EXPECT_EQ(frames(Loop::once, {3}), (Numbers{1, 2, 3, 3, 3, 3, 3, 3, 3}));
    EXPECT_EQ(frames(Loop::ping_pong, {4, 8}), (Numbers{1, 2, 3, 2, 1, 2, 3, 2, 1}));
    EXPECT_EQ(frames(Loop::once_and_destroy, {3}), (Numbers{1, 2, 3}));
    world.spawn().play({.sheet = sheet, .speed = 0.5f, .on_frame = "frame"});
    EXPECT_EQ(ticks_with("frame", 5), (Numbers{1, 2, 4}));
    world.spawn().play({.sheet = sheet, .tag = "walk"});
    EXPECT_TRUE(was_logged("clip that its sheet lacks"));
}

TEST_F(Behaviours, PlayGoesFromAClipToTheWholeSheet) {
    const Sheet sheet = Sheet::grid(image(16, 2), {.size = {4, 2}, .fps = 60});
    const Object hero = world.spawn().play({.sheet = sheet, .clip = {.first = 3, .count = 1}});
    for (int32_t frame = 0; frame < 4; ++frame) {
        EXPECT_EQ(hero.play({.sheet = sheet}).get<Animation>().frame, frame);
        tick();
    }
}

TEST_F(Behaviours, ATrimmedFrameFlipsAboutItsPivot) {
    const Frame frame{image(8, 8), {0, 0, 2, 4}, {6, 1}, {10, 10}, {0.2f, 1}};
    const Object hero = world.spawn({.at = {50, 50}}).set_frame(frame);
    EXPECT_EQ(paint().at(55, 41), colors::white);
    EXPECT_EQ(hero.set_flip(Flip::x).bounds(), (Rect{-8, -10, 10, 10}));
    const Shot flipped = paint();
    EXPECT_TRUE(flipped.at(44, 41) == colors::white && flipped.ink() == 8);
    hero.set_flip(Flip::diagonal | Flip::y).set_frame(frame).set_flip(Flip::x);
    EXPECT_EQ(paint().difference(flipped), 0);
}

TEST_F(Behaviours, ParticlesFollowTheirCurvesAndAreCounted) {
    const ParticleStyle style{.image = image(2, 2),
                              .life = 1,
                              .speed = 60,
                              .spread = 0,
                              .size = {2, 6, 2},
                              .color = {colors::red, colors::blue}};
    const Object rocket = world.spawn({.at = {50, 10}, .angle = pi / 2}).add(Emitter{style, 90}, BurstOnDeath{{}, 7});
    tick(31);
    EXPECT_EQ(particles(), 46);
    const abi::Sprite oldest = record().sprites.span()[0];
    EXPECT_TRUE(near(oldest.at, {50, 40}) && near(oldest.scale, {3, 3}));
    EXPECT_TRUE(abs(oldest.tint.r - 128) <= 1 && abs(oldest.tint.b - 128) <= 1);
    rocket.destroy();
    EXPECT_EQ(particles(), 53);
    tick(61);
    EXPECT_EQ(particles(), 0);
    world.burst(style, {}, INT32_MAX);
    EXPECT_EQ(particles(), Particles::limit);
}

} // namespace
} // namespace pipit::test
