#include <cmath>

#include "kit/world/rig.hpp"

namespace pipit::test {
namespace {

using Numbers = std::vector<int32_t>;

struct Gauge {
    static constexpr char name[] = "Gauge";
    int32_t score = 0;
    float level = 0;
    Vec2 aim;
    Color glow;

    void state(Archive& archive) { archive(score, level, aim, glow); }
};

struct Tweening : WorldTest {
    Tweening() { world.use<Tweens, Gauge>(); }
    const Object ball = world.spawn();
};

/// The textbook forms, which are written for easing out.
double eased_out(int32_t family, double t, bool halved) {
    const double u = 1 - t;
    const double s = halved ? 1.70158 * 1.525 : 1.70158;
    const double period = halved ? 0.45 : 0.3;
    const auto arc = [t](double middle, double low) { return 7.5625 * std::pow(t - middle / 2.75, 2) + low; };
    switch (family) {
        case 4: return std::sin(t * pi / 2);
        case 5: return 1 - std::pow(2, -10 * t);
        case 6: return std::sqrt(1 - u * u);
        case 7: return 1 - (s + 1) * u * u * u + s * u * u;
        case 8: return std::pow(2, -10 * t) * std::sin((t - period / 4) * tau / period) + 1;
        case 9:
            return t < 1 / 2.75     ? arc(0, 0)
                   : t < 2 / 2.75   ? arc(1.5, 0.75)
                   : t < 2.5 / 2.75 ? arc(2.25, 0.9375)
                                    : arc(2.625, 0.984375);
        default: return 1 - std::pow(u, family + 2);
    }
}

TEST(Ease, MatchesPennersEquationsAndEndsExactly) {
    for (int32_t number = 0; number < 30; ++number) {
        SCOPED_TRACE(number);
        const auto curve = static_cast<Ease>(number + 1);
        EXPECT_EQ(ease(curve, 0), 0);
        EXPECT_EQ(ease(curve, 1), 1);
        EXPECT_EQ(ease(curve, not_a_number), 0);
        for (int32_t step = 1; step < 50; ++step) {
            const double t = step / 50.0;
            const int32_t family = number / 3;
            const double wanted = number % 3 == 0   ? 1 - eased_out(family, 1 - t, false)
                                  : number % 3 == 1 ? eased_out(family, t, false)
                                  : t < 0.5         ? (1 - eased_out(family, 1 - 2 * t, true)) / 2
                                                    : (1 + eased_out(family, 2 * t - 1, true)) / 2;
            ASSERT_NEAR(ease(curve, static_cast<float>(t)), wanted, 1e-4) << t;
        }
    }
}

TEST_F(Tweening, ChangesEveryKindOfField) {
    ball.add(Gauge{})
        .tween(fields::position, {.to = {10, 20}, .seconds = 1, .ease = Ease::in_quad})
        .with(fields::scale, {.to = 3, .seconds = 1})
        .with(fields::angle, {.to = radians(350), .seconds = 1, .short_way = true})
        .with(fields::tint, {.to = rgb(0x0100ff), .seconds = 1, .from = rgb(0x65c8ff)})
        .with(&Gauge::score, {.to = 2000000001, .seconds = 1})
        .with(&Gauge::level, {.to = 4, .seconds = 1, .from = 2, .relative = true})
        .with(&Gauge::aim, {.to = {2, 4}, .seconds = 1})
        .with(&Gauge::glow, {.to = rgb(0xc80000), .seconds = 1});
    const Gauge& gauge = ball.get<Gauge>();
    EXPECT_EQ(gauge.level, 2);
    tick(30);
    EXPECT_TRUE(near(ball.position(), {2.5f, 5}) && near(ball.scale(), {2, 2}) && near(gauge.aim, {1, 2}));
    EXPECT_NEAR(ball.angle(), radians(-5), 1e-5);
    EXPECT_TRUE(ball.tint() == rgb(0x3364ff) && gauge.glow == rgb(0x640000));
    tick(30);
    EXPECT_EQ(ball.position(), (Vec2{10, 20}));
    EXPECT_TRUE(gauge.score == 2000000001 && gauge.level == 6);
}

TEST_F(Tweening, DelaysRepeatsAndYoyos) {
    const Tween tween =
        ball.tween(fields::x, {.to = 6, .seconds = 0.1f, .delay = 0.05f, .repeat = 1, .yoyo = true, .done = "end"});
    Numbers seen;
    while (!world.happened("end") && seen.size() < 40) {
        tick();
        seen.push_back(round_to_int(ball.position().x));
    }
    EXPECT_EQ(seen, (Numbers{0, 0, 0, 1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1, 0, 1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1, 0}));
    EXPECT_FALSE(tween.active());
}

TEST_F(Tweening, ASequenceWaitsForItsGroupsAndRepeats) {
    const Object other = world.spawn();
    const Tween tween = ball.tween(fields::x, {.to = 1, .seconds = 0.1f, .relative = true});
    other.tween(fields::spin, {.to = 1, .seconds = 9}); // so that the next steps go in among others
    tween.with(fields::y, {.to = 1, .seconds = 0.2f, .relative = true})
        .wait(0.1f)
        .on(other)
        .then(fields::x, {.to = 5, .seconds = 0.1f, .relative = true, .done = "lap"})
        .repeat(2);
    EXPECT_EQ(ticks_with("lap", 100), (Numbers{24, 48, 72}));
    EXPECT_EQ(ball.position(), (Vec2{3, 3}));
    EXPECT_EQ(other.position().x, 15);
}

TEST_F(Tweening, TimersKeepTimeAndFollowPauseAndScale) {
    const TweenId beat = world.every(0.025f, "beat");
    EXPECT_EQ(ticks_with("beat", 6), (Numbers{2, 3, 5, 6}));
    input.local.paused = 1;
    EXPECT_EQ(ticks_with("beat", 6), Numbers{});
    input.local.paused = 0;
    world.time_scale = 3;
    EXPECT_EQ(ticks_with("beat", 2), (Numbers{1, 1, 2, 2}));
    world[beat].cancel();
    EXPECT_EQ(ticks_with("beat", 6), Numbers{});
    world.time_scale = 1;
    world.after(300, "late");
    EXPECT_EQ(ticks_with("late", 18001), Numbers{18000});
}

TEST_F(Tweening, ALoopingTweenEndsWithItsTarget) {
    const Tween looping = ball.tween(fields::opacity, {.to = 0, .repeat = forever, .done = "x"});
    const Tween timer = ball.every(0.01f, "x");
    const Tween later = world.after(0.1f, {}).on(ball).then(fields::x, {.to = 9}).repeat();
    ball.destroy();
    EXPECT_FALSE(looping.active() || timer.active());
    tick(2);
    const Object heir = world.spawn();
    EXPECT_EQ(ticks_with("x", 20), Numbers{});
    EXPECT_TRUE(!later.active() && heir.opacity() == 1 && heir.position() == Vec2{});
}

TEST_F(WorldTest, ATimerIsSilentInTheTickThatDestroyedItsObject) {
    world.use<Lifetime, Tweens>();
    world.spawn().add(Lifetime{0.1f}).every(0.05f, "shoot");
    EXPECT_EQ(ticks_with("shoot", 10), Numbers{3});
}

TEST_F(Tweening, EndsWithItsBehaviourOrWhenAnotherTakesItsField) {
    const Tween level = ball.add(Gauge{}).tween(&Gauge::level, {.to = 1, .repeat = forever});
    const Tween whole = ball.tween(fields::position, {.to = {9, 9}, .repeat = forever});
    const Tween across = ball.tween(fields::x, {.to = 1});
    const Tween down = ball.tween(fields::y, {.to = 2});
    ball.remove<Gauge>();
    tick();
    EXPECT_TRUE(!level.active() && !whole.active() && across.active() && down.active());
    ball.stop_tweens();
    EXPECT_FALSE(across.active() || down.active());
}

TEST_F(Tweening, OddNumbersDoNoHarm) {
    for (const float odd : {0.0f, -1.0f, not_a_number, 1e30f, __builtin_inff()}) {
        world.spawn({.at = {odd, odd}})
            .tween(fields::position, {.to = {odd, 1}, .seconds = odd, .delay = odd, .repeat = forever})
            .repeat();
        world.every(odd, "x");
    }
    ball.tween(fields::x, {.to = 5, .seconds = 0});
    tick();
    EXPECT_EQ(ball.position().x, 5);
    EXPECT_TRUE(load(save()));
}

TEST_F(Tweening, ManyComeAndGoWithoutMixingUp) {
    std::vector<std::pair<Object, float>> goals;
    for (int32_t i = 0; i < 1500; ++i) {
        const Object each = goals.emplace_back(world.spawn(), static_cast<float>(i)).first;
        each.tween(fields::y, {.to = 1, .seconds = random.real(0, 1)})
            .then(fields::x,
                  {.to = static_cast<float>(i), .seconds = random.real(0, 1), .ease = static_cast<Ease>(i % 3)});
        if (i % 7 == 0) goals[static_cast<size_t>(random.integer(0, i))].first.destroy();
        if (i % 10 == 0) tick();
    }
    tick(121);
    for (const auto& [each, x] : goals) ASSERT_TRUE(!each || each.position() == (Vec2{x, 1})) << x;
}

} // namespace
} // namespace pipit::test
