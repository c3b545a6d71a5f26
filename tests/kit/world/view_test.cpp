// Drawing, taps, the camera and scenes.

#include "kit/world/rig.hpp"

namespace pipit::test {
namespace {

using View = WorldTest;

struct Disc {
    static constexpr char name[] = "Disc";
    void draw(ObjectView /*self*/, Canvas& canvas, Color tint) const { canvas.circle({}, 4, tint); }
};

TEST_F(View, WhatIsOnTopIsDrawnLastAndTakesTheTap) {
    const Image square = image(20, 20);
    const Object gone = world.spawn();
    const Object high = world.spawn({.image = square, .at = {40, 50}, .tint = colors::red, .layer = 1, .tags = 1});
    const Object old = world.spawn({.image = square, .at = {50, 50}, .tint = colors::green, .tags = 2});
    gone.destroy();
    tick(2);
    const Object young = world.spawn({.image = square, .at = {62, 50}, .angle = pi / 4, .tint = colors::blue});
    const Shot shot = paint();
    for (const auto& [x, y, top] : {std::tuple{45, 50, high}, {51, 41, old}, {55, 50, young}, {74, 50, young}}) {
        EXPECT_EQ(shot.at(x, y), top.tint());
        EXPECT_EQ(world.pick({static_cast<float>(x), static_cast<float>(y)}), top);
    }
    EXPECT_FALSE(world.pick({72, 40}) || world.tapped(ctx()));
    input.players[0].gestures[input.players[0].gesture_count++] = {.position = {45, 50}};
    EXPECT_EQ(world.tapped(ctx()), high);
    EXPECT_EQ(world.tapped(ctx(), 2), old);
    high.set_tappable(false);
    EXPECT_EQ(world.tapped(ctx()), old);
    old.set_visible(false);
    EXPECT_FALSE(world.tapped(ctx()));
}

TEST_F(View, AGroupTintsFadesAndLiftsItsMembers) {
    world.use<Disc>();
    const Object group = world.spawn({.at = {10, 10}, .scale = 2, .tint = colors::yellow, .opacity = 0.5f, .layer = 2});
    group.spawn({.image = image(4, 4), .at = {5, 0}, .layer = -1});
    group.spawn({.at = {5, 20}}).add(Disc{});
    const Shot shot = paint();
    EXPECT_TRUE(shot.at(23, 13) == rgb(0x808000) && shot.at(26, 50) == rgb(0x808000));
    EXPECT_EQ(stage.paint([&](Canvas& canvas) { world.draw(canvas, {1, 1}); }).at(26, 50), colors::black);
    group.set_visible(false);
    EXPECT_EQ(paint().ink(), 0);
    EXPECT_GT(stage.paint([&](Canvas& canvas) { world.draw_overlay(canvas); }).at(24, 10).g, 100);
}

TEST_F(View, DrawingIsBetweenTicks) {
    world.use<Tweens>();
    const Object ball = world.spawn({.image = image(2, 2), .at = {10, 10}, .velocity = {600, 0}, .angle = 3});
    ball.tween(fields::scale, {.to = 61, .seconds = 1});
    tick();
    ball.set_angle(-3);
    const abi::Sprite halfway = record(0.5f).sprites.span()[0];
    EXPECT_TRUE(near(halfway.at, {15, 10}) && near(halfway.scale, {1.5f, 1.5f}) &&
                near(direction(halfway.angle), {-1, 0}));
    input.local.paused = 1;
    EXPECT_TRUE(near(record(0.5f).sprites.span()[0].at, {20, 10}));
    input.local.paused = 0;
    ball.teleport({70, 70});
    EXPECT_EQ(record(0.5f).sprites.span()[0].at, (Vec2{70, 70}));
}

TEST_F(View, AWorldThatIsNotTickedStandsStill) {
    world.spawn({.image = image(2, 2), .at = {10, 10}, .velocity = {600, 0}});
    tick();
    EXPECT_TRUE(near(record(0.75f).sprites.span()[0].at, {17.5f, 10}));
    EXPECT_TRUE(near(record(0.25f).sprites.span()[0].at, {17.5f, 10}));
    tick();
    EXPECT_TRUE(near(record(0.25f).sprites.span()[0].at, {22.5f, 10}));
}

TEST_F(View, CullingDropsOnlyWhatCannotBeSeen) {
    const Image plank = image(30, 6);
    world.camera.zoom = 0.8f;
    world.camera.angle = 0.4f;
    for (int32_t i = 0; i < 400; ++i) {
        world.spawn({.image = plank,
                     .at = {random.real(-300, 400), random.real(-300, 400)},
                     .angle = random.real(0, tau),
                     .scale = {random.real(-2, 2), 1},
                     .size = {1, 1},
                     .pivot = {random.real(-1, 2), 0}});
    }
    EXPECT_LT(record().sprites.count, 120u);
    const Shot culled = paint();
    EXPECT_EQ(culled.difference(stage.paint([&](Canvas& canvas) {
        world.look(canvas);
        for (const Object each : world.all())
            canvas.draw(plank,
                        {.at = each.position(), .angle = each.angle(), .scale = each.scale(), .pivot = each.pivot()});
    })),
              0);
}

TEST_F(View, TheCameraFollowsWithinItsBoundsAndShakes) {
    const Object hero = world.spawn({.at = {55, 500}});
    world.camera.bounds = {0, 0, 300, 200};
    world.camera.follow(hero, {.lag = 0, .dead_zone = {20, 0}});
    tick();
    EXPECT_EQ(world.camera.position, (Vec2{50, 150}));
    hero.set_position({200, 0});
    world.camera.zoom = 2;
    tick();
    EXPECT_EQ(world.camera.view(), (Rect{165, 0, 50, 50}));
    EXPECT_EQ(world.camera.to_world({100, 100}), (Vec2{215, 50}));
    world.camera.follow(hero, {.lag = 1});
    tick(60);
    EXPECT_NEAR(world.camera.position.x, 200 - 10 / exp(1), 0.01);

    hero.destroy();
    const Vec2 still = world.camera.to_screen({});
    world.camera.shake(5, 0.2f);
    tick();
    EXPECT_TRUE(world.camera.to_screen({}) != still && near(world.camera.to_screen({}), still, 7.1f));
    tick(14);
    EXPECT_EQ(world.camera.to_screen({}), still);
}

TEST_F(View, ParallaxMovesALayerLess) {
    const Object hill = world.spawn({.image = image(4, 4), .at = {120, 50}, .layer = -1});
    world.camera.set_parallax(-1, 0.25f);
    world.camera.jump_to({250, 50});
    EXPECT_EQ(paint(0.5f).at(70, 50), colors::white);
    EXPECT_EQ(world.pick({70, 50}), hill);
}

TEST_F(View, ZeroScalesAndNaNsLeaveTheRestAlone) {
    world.use<Bounce, Wrap, Chase, Orbit, LeaveAndDie>();
    const Image dot = image(2, 2);
    const Object sound = world.spawn({.image = dot, .at = {20, 20}}).add(Bounce{});
    for (const Spawn& odd : {Spawn{.scale = 0},
                             {.at = {not_a_number, 5}},
                             {.angle = not_a_number},
                             {.at = {1e38f, 0}, .velocity = {3e38f, 0}}}) {
        const Object group = world.spawn(odd).set_image(dot).add(Wrap{});
        group.spawn({.image = dot}).add(Bounce{}, Chase{.target = sound}, Orbit{.around = sound}, LeaveAndDie{});
        world.spawn({.image = dot, .at = {-99, 0}}).set_parent(group);
    }
    world.camera.follow(world.spawn({.at = {not_a_number, 0}}));
    tick(3);
    EXPECT_EQ(paint(0.5f).at(20, 20), colors::white);
    EXPECT_EQ(world.pick({20, 20}), sound);
    EXPECT_TRUE(load(save()));
}

enum class Scene { title, play, dialog };

struct SceneChanges : WorldTest {
    void step(int32_t times = 1) {
        for (int32_t i = 0; i < times; ++i) scenes.tick(ctx());
    }
    Shot picture() {
        return stage.paint([&](Canvas& canvas) {
            scenes.draw(canvas, [&](Scene scene) {
                if (scene == Scene::dialog) return canvas.rect({40, 40, 20, 20}, colors::blue);
                canvas.clear(scene == Scene::title ? colors::red : colors::green);
            });
        });
    }
    Scenes<Scene> scenes;
};

TEST_F(SceneChanges, StackUpAndComeBack) {
    step();
    EXPECT_TRUE(scenes.entered(Scene::title));
    scenes.push(Scene::play);
    scenes.push(Scene::play);
    step();
    scenes.overlay(Scene::dialog);
    step();
    EXPECT_TRUE(scenes.depth() == 3 && scenes.entered(Scene::dialog));
    EXPECT_TRUE(picture().at(50, 50) == colors::blue && picture().at(5, 5) == colors::green);
    scenes.pop();
    step();
    EXPECT_TRUE(scenes.resumed(Scene::play) && !scenes.entered(Scene::play));
    for (int32_t i = 0; i < 7; ++i) scenes.push(Scene::play), step();
    EXPECT_TRUE(was_logged("more than 8 scenes"));
    scenes.go(Scene::title);
    step();
    scenes.pop();
    EXPECT_TRUE(scenes.depth() == 1 && !scenes.changing());
}

TEST_F(SceneChanges, FadeAndSlideAndAreState) {
    scenes.go(Scene::play, {Transition::fade, 1});
    step(15);
    EXPECT_NEAR(picture().at(5, 5).r, 128, 1);
    Buffer<std::byte> bytes;
    Archive out(bytes);
    out(scenes);
    scenes = Scenes<Scene>();
    Archive in(std::span<const std::byte>(bytes.data(), bytes.size()));
    in(scenes);
    step(30);
    EXPECT_NEAR(picture().at(5, 5).g, 128, 1);
    step(16);
    EXPECT_FALSE(scenes.changing());
    scenes.replace(Scene::title, {Transition::slide_left, 1});
    step(30);
    EXPECT_TRUE(picture().at(48, 5) == colors::green && picture().at(52, 5) == colors::red);
}

} // namespace
} // namespace pipit::test
