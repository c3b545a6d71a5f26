#include <map>

#include <pipit/base/random.hpp>

#include "engine/hands.hpp"

namespace pipit::engine {
namespace {

using abi::EventKind;
using testing::Each;
using testing::ElementsAre;
using testing::IsEmpty;
using enum TouchPhase;

using InputTest = Hands;

std::array<uint32_t, 3> down_pressed_released(const abi::Switches& all) {
    return {all.down, all.pressed, all.released};
}

TEST_F(InputTest, PressAndReleaseInOneFrameAreBothSeenOnce) {
    press(EventKind::key, Key::space, true);
    press(EventKind::key, Key::space, false);
    EXPECT_THAT(down_pressed_released(tick().buttons), ElementsAre(0, bit(Button::fire), bit(Button::fire)));
    EXPECT_EQ(player.keys[1].pressed, bit(Key::space));
    EXPECT_THAT(down_pressed_released(tick().buttons), Each(0));
}

TEST_F(InputTest, TypedTextArrivesWholeAndInOrder) {
    for (const uint32_t c : {0xe9u, 0u, 0x1bu, 0x85u, 0xd800u, 0x110000u, uint32_t{'\b'}})
        press(EventKind::text, c, false);
    for (int i = 0; i < 8; ++i) press(EventKind::text, 0x1f426, false);
    press(EventKind::text, '\n', false);
    const auto typed = [this] { return std::string(player.typed, tick().typed_size); };
    EXPECT_EQ(typed(), "é\b🐦🐦🐦🐦🐦");
    EXPECT_EQ(typed(), "🐦🐦🐦\n");
    EXPECT_EQ(typed(), "");
}

TEST_F(InputTest, AGameCanKeepBackForOneTick) {
    for (const bool kept : {true, false}) {
        if (kept) input.keep_pause_buttons();
        press(EventKind::button, Button::back, true);
        press(EventKind::button, Button::back, false);
        EXPECT_EQ(tick().buttons.pressed, bit(Button::back));
        EXPECT_EQ(frame.local.paused, !kept);
    }
}

TEST_F(InputTest, SeveralPressesAndTapsInOneFrameAreEachSeen) {
    for (int i = 0; i < 5; ++i) {
        press(EventKind::button, Button::a, true);
        press(EventKind::button, Button::a, false);
        down(7, {50.0f * static_cast<float>(i), 0});
        up(7, {50.0f * static_cast<float>(i), 0});
    }
    int presses = 0;
    int releases = 0;
    for (int i = 0; i < 20; ++i) {
        presses += tick().buttons.pressed != 0;
        releases += player.buttons.released != 0;
    }
    EXPECT_EQ(presses, 5);
    EXPECT_EQ(releases, 5);
    ASSERT_EQ(kinds, std::vector(5, GestureKind::tap));
    EXPECT_EQ(gestures[4].position.x, 200);
}

TEST_F(InputTest, ATouchGoesThroughItsPhases) {
    input.event({.kind = EventKind::touch_down, .code = 1, .position = {10.004f, 20}, .value = 0.5f});
    EXPECT_THAT(phases(), ElementsAre(began));
    EXPECT_EQ(player.touches[0].position, (Vec2{10, 20}));
    EXPECT_EQ(player.touches[0].tool, Tool::stylus);
    EXPECT_EQ(player.touches[0].pressure, 0.5f);
    EXPECT_THAT(phases(), ElementsAre(held));
    move(0, {12, 20});
    move(0, {15, 21});
    EXPECT_THAT(phases(), ElementsAre(moved));
    EXPECT_EQ(player.touches[0].delta, (Vec2{5, 1}));
    up(0, {15, 21});
    EXPECT_THAT(phases(), ElementsAre(ended));
    EXPECT_THAT(phases(), IsEmpty());
}

TEST_F(InputTest, TenFingersAreKeptAndAnEleventhIsIgnored) {
    for (uint32_t i = 0; i < 11; ++i) down(i, {static_cast<float>(i), 0});
    EXPECT_EQ(phases(), std::vector(10, began));
    for (uint32_t i = 0; i < 11; ++i) up(i, {static_cast<float>(i), 0});
    EXPECT_EQ(phases(), std::vector(10, ended));
    tick(5);
    EXPECT_EQ(kinds, std::vector(10, GestureKind::tap));
}

TEST_F(InputTest, EveryInterruptionCancelsEveryTouchAndFiresNothing) {
    const std::function<void()> interruptions[] = {
        [&] { send(EventKind::touch_cancel); },
        [&] { send(EventKind::focus, false), send(EventKind::focus, true); },
        [&] { send(EventKind::suspend), send(EventKind::resume); },
        [&] { input.set_paused(true); },
        [&] { press(EventKind::button, Button::back, true), press(EventKind::button, Button::back, false); },
        [&] { input.set_layout(layout_at(160, 1)); },
    };
    for (const auto& interrupt : interruptions) {
        SCOPED_TRACE(&interrupt - interruptions);
        input.set_paused(false);
        down(1, {10, 10});
        tick();
        down(2, {90, 10}); // No tick has seen this one yet.
        interrupt();
        EXPECT_THAT(phases(), ElementsAre(cancelled, began));
        up(1, {10, 10});
        up(2, {90, 10});
        EXPECT_THAT(phases(), ElementsAre(cancelled));
        EXPECT_THAT(phases(), IsEmpty());
        EXPECT_THAT(kinds, IsEmpty());
    }
}

TEST_F(InputTest, OneTouchCanBeCancelledAlone) {
    down(1, {10, 10});
    down(2, {90, 10});
    tick();
    input.event({.kind = EventKind::touch_cancel, .id = 2, .on = true});
    EXPECT_THAT(phases(), ElementsAre(held, cancelled));
}

TEST_F(InputTest, LosingFocusLetsGoOfKeysAndForgetsUnseenPresses) {
    press(EventKind::key, Key::left, true);
    tick();
    press(EventKind::key, Key::space, true);
    send(EventKind::focus, false);
    EXPECT_THAT(down_pressed_released(tick().buttons), ElementsAre(0, 0, bit(Button::left)));
    EXPECT_TRUE(frame.local.paused);
    EXPECT_FALSE(frame.local.focused);
}

TEST_F(InputTest, BackAndMenuTogglePause) {
    press(EventKind::key, Key::escape, true);
    tick(3);
    EXPECT_TRUE(frame.local.paused);
    press(EventKind::pad_button, PadButton::start, true);
    tick();
    EXPECT_FALSE(frame.local.paused);
}

TEST_F(InputTest, EachPauseTriggerCanBeTurnedOff) {
    settings.pause_on_button = settings.pause_on_focus_loss = settings.pause_on_turn = false;
    send(EventKind::focus, false);
    send(EventKind::suspend);
    send(EventKind::resume);
    input.set_layout(layout_at(160, 1));
    press(EventKind::button, Button::back, true);
    EXPECT_EQ(tick().buttons.pressed, bit(Button::back));
    EXPECT_FALSE(frame.local.paused);
    EXPECT_TRUE(frame.local.resumed);
    tick();
    EXPECT_FALSE(frame.local.resumed);
}

TEST_F(InputTest, TheLeftMouseButtonIsAlsoATouch) {
    input.event({.kind = EventKind::mouse_move, .position = {30, 40}});
    input.event({.kind = EventKind::wheel, .position = {0, 1}});
    input.event({.kind = EventKind::wheel, .position = {0, 2}});
    EXPECT_THAT(phases(), IsEmpty());
    EXPECT_EQ(player.wheel, (Vec2{0, 3}));
    press(EventKind::mouse_button, MouseButton::left, true);
    EXPECT_THAT(phases(), ElementsAre(began));
    EXPECT_EQ(player.touches[0].tool, Tool::mouse);
    EXPECT_EQ(player.touches[0].position, player.mouse);
    EXPECT_EQ(player.mouse_buttons.pressed, 1u);
    EXPECT_EQ(player.wheel, Vec2{});
}

TEST_F(InputTest, AButtonStaysDownWhileAnySourceHoldsIt) {
    press(EventKind::key, Key::a, true);
    press(EventKind::pad_button, PadButton::left, true);
    EXPECT_EQ(tick().actions.pressed, 1u);
    press(EventKind::key, Key::a, false);
    EXPECT_THAT(down_pressed_released(tick().buttons), ElementsAre(bit(Button::left), 0, 0));
    press(EventKind::pad_button, PadButton::left, false);
    EXPECT_EQ(tick().actions.released, 1u);
}

TEST_F(InputTest, AnActionFollowsKeysTriggersAndTheMouse) {
    for (const bool on : {true, false}) {
        press(EventKind::key, Key::right_shift, on);
        EXPECT_EQ(tick().actions.down, on ? 2u : 0u);
    }
    for (const bool on : {true, false}) {
        input.event({.kind = EventKind::pad_axis, .code = 5, .value = on ? 1.0f : 0.0f});
        EXPECT_EQ(tick().actions.down, on ? 2u : 0u);
    }
    press(EventKind::mouse_button, MouseButton::right, true);
    EXPECT_EQ(tick().actions.down, 2u);
}

TEST_F(InputTest, AStickHasADeadZoneAndDoesNotChatter) {
    const auto push = [&](float x) {
        input.event({.kind = EventKind::pad_axis, .value = x});
        return tick().buttons.down;
    };
    EXPECT_EQ(push(0.1f), 0u);
    EXPECT_EQ(player.pad_axes[0], 0);
    EXPECT_EQ(push(0.45f), 0u);
    EXPECT_EQ(push(0.55f), bit(Button::right));
    EXPECT_EQ(push(0.45f), bit(Button::right));
    EXPECT_EQ(push(-1), bit(Button::left));
    EXPECT_EQ(player.pad_axes[0], -32767);
}

TEST_F(InputTest, GamepadsTakeTheFirstFreePlayer) {
    for (const uint32_t pad : {50, 51, 52}) press(EventKind::pad, 0, true, pad);
    press(EventKind::pad_button, PadButton::south, true, 51);
    EXPECT_EQ(tick().buttons.down, 0u);
    EXPECT_EQ(frame.players[1].buttons.down, bit(Button::fire));

    press(EventKind::pad, 0, false, 51);
    tick();
    EXPECT_EQ(frame.players[1].buttons.released, bit(Button::fire));
    EXPECT_FALSE(frame.players[1].pad_connected);
    EXPECT_TRUE(frame.players[2].pad_connected);

    press(EventKind::pad, 0, true, 53);
    tick();
    EXPECT_TRUE(frame.players[1].pad_connected);
    EXPECT_FALSE(frame.players[3].pad_connected);
}

TEST_F(InputTest, AnyEventsGiveConsistentFrames) {
    Random random(3);
    const float odd[] = {0, 1, -0.7f, 100, 1e30f, std::numeric_limits<float>::quiet_NaN()};
    std::map<uint16_t, bool> touching;
    uint32_t buttons = 0;
    for (int i = 0; i < 4000; ++i) {
        for (int events = i % 500 == 0 ? 3000 : random.integer(0, 6); events > 0; --events) {
            const int last_kind = random.chance(0.1f) && events < 7 ? 16 : random.chance(0.5f) ? 2 : 12;
            input.event({.kind = static_cast<EventKind>(random.integer(0, last_kind)),
                         .id = random.bits() % 12,
                         .code = random.bits() % (random.chance(0.9f) ? 6 : 400),
                         .on = random.chance(0.5f),
                         .position = {odd[random.bits() % 6], odd[random.bits() % 6]},
                         .value = odd[random.bits() % 6]});
        }
        tick();
        buttons ^= player.buttons.pressed ^ player.buttons.released;
        ASSERT_EQ(player.buttons.down, buttons);
        for (const Touch& touch : std::span(player.touches, player.touch_count)) {
            ASSERT_EQ(touching.contains(touch.id), touch.phase != began);
            ASSERT_TRUE(is_finite(touch.position.x) && touch.pressure >= 0 && touch.pressure <= 1);
            touching[touch.id] = touch.down();
        }
        ASSERT_EQ(touching.size(), player.touch_count);
        std::erase_if(touching, [](const auto& entry) { return !entry.second; });
        ASSERT_THAT(player.reserved, Each(0));
    }
}

} // namespace
} // namespace pipit::engine
