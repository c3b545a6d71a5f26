#include "engine/hands.hpp"

namespace pipit::engine {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::IsEmpty;
using enum GestureKind;

struct GestureTest : Hands {
    /// Touches at `from`, and lifts at `to` after some ticks.
    void stroke(Vec2 from, Vec2 to, int ticks) {
        down(0, from);
        tick(ticks);
        up(0, to);
        tick();
    }
};

TEST_F(GestureTest, TwoNearQuickTapsAreADoubleTapAndAThirdStartsAgain) {
    for (int i = 0; i < 3; ++i) stroke({50, 50}, {52, 50}, 4);
    EXPECT_THAT(kinds, ElementsAre(tap, tap, double_tap, tap));
}

TEST_F(GestureTest, SlowOrDistantTapsAreNot) {
    stroke({50, 50}, {50, 50}, 4);
    tick(20);
    stroke({50, 50}, {50, 50}, 4);
    stroke({90, 50}, {90, 50}, 4);
    EXPECT_THAT(kinds, ElementsAre(tap, tap, tap));
}

TEST_F(GestureTest, ALongPressComesOnceAfterHalfASecondAndIsNoTap) {
    down(0, {50, 50});
    tick(30);
    EXPECT_THAT(kinds, IsEmpty());
    tick(100);
    up(0, {50, 50});
    tick();
    EXPECT_THAT(kinds, ElementsAre(long_press));
}

TEST_F(GestureTest, AQuickStrokeIsASwipeAndASlowOneIsNothing) {
    stroke({50, 50}, {150, 60}, 10);
    down(0, {50, 50});
    move(0, {150, 50});
    tick(60);
    up(0, {150, 50});
    tick();
    ASSERT_THAT(kinds, ElementsAre(swipe));
    EXPECT_EQ(gestures[0].position, (Vec2{50, 50}));
    EXPECT_EQ(gestures[0].delta, (Vec2{100, 10}));
}

TEST_F(GestureTest, ThresholdsAreInMillimetres) {
    stroke({50, 50}, {80, 50}, 3);
    input.set_layout(layout_at(460));
    stroke({50, 50}, {80, 50}, 3);
    EXPECT_THAT(kinds, ElementsAre(swipe, tap));
}

TEST_F(GestureTest, APinchAddsUpToItsWholeSpreadAndLeavesTheTouches) {
    down(0, {100, 100});
    down(1, {140, 100});
    tick();
    for (int i = 1; i <= 20; ++i) {
        move(1, {140 - 2 * static_cast<float>(i), 100 + 4 * static_cast<float>(i)});
        EXPECT_THAT(phases(), ElementsAre(TouchPhase::held, TouchPhase::moved));
    }
    up(0, {100, 100});
    up(1, {100, 180});
    tick();

    EXPECT_THAT(kinds, Each(pinch));
    float scale = 1;
    float angle = 0;
    for (const Gesture& gesture : gestures) {
        scale *= gesture.scale;
        angle += gesture.angle;
    }
    EXPECT_NEAR(scale, 2, 1e-4);
    EXPECT_NEAR(angle, pi / 2, 1e-4);
}

TEST_F(GestureTest, OneThumbCanTapWhileTheOtherSteers) {
    down(0, {20, 400});
    move(0, {60, 400});
    tick();
    down(1, {300, 400});
    tick();
    move(0, {100, 400});
    tick();
    up(1, {300, 400});
    tick();
    EXPECT_THAT(kinds, testing::Contains(tap));
}

} // namespace
} // namespace pipit::engine
