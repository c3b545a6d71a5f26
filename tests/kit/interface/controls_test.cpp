#include "kit/interface/player.hpp"
#include "project/device.hpp"
#include "support/allocations.hpp"

namespace pipit::test {
namespace {

using abi::EventKind;
using testing::Each;
using testing::HasSubstr;

uint32_t bit(auto code) { return 1u << static_cast<uint32_t>(code) % 32; }

/// Notes each press and release of the actions, and adds up the movement and the aim.
void note(Actor& game, Context& ctx) {
    for (const char* action : {"jump", "shoot"}) {
        if (ctx.input.pressed(action)) game.seen.append("+").append(action);
        if (ctx.input.released(action)) game.seen.append("-").append(action);
    }
    game.moved += ctx.input.direction();
    game.aimed += game.controls.look();
}

class Thumbs : public Player {
protected:
    void play(std::vector<TouchControl> controls, const char* device = "notched-phone", std::string_view script = "") {
        Actor::act = [controls = std::move(controls)](Actor& game, Context& ctx) {
            game.controls.tick(ctx, controls);
            note(game, ctx);
        };
        start(device, script);
    }
    static Vec2 at(size_t control) { return game().controls.area(control).center(); }

    const std::vector<TouchControl> shooter{Stick{}, TouchButton{"shoot"}, TouchButton{Button::fire}, LookArea{},
                                            PauseButton{}};
};

TEST_F(Thumbs, AScriptMovesAimsAndFiresWithThreeFingersAndACancelReleasesEverything) {
    play(shooter, "notched-phone",
         "10 touch 1 25% 80%\n touch 2 75% 40%\n touch 3 83% 84%\n"
         "11 touch 1 45% 80%\n touch 2 85% 35%\n"
         "20 cancel");
    tick(13);
    EXPECT_EQ(game().seen, "+shoot");
    EXPECT_EQ(game().moved, (Vec2{4, 0}));
    EXPECT_EQ(game().input.buttons.down, bit(Button::right));
    EXPECT_EQ(game().input.actions.down, 0b110u) << "the stick also presses the action that is bound to right";
    const Vec2 aimed = game().aimed;
    EXPECT_NEAR(aimed.x, 6.46, 0.02) << "a tenth of 1170 pixels at 460 dpi";
    EXPECT_NEAR(aimed.y, -6.99, 0.02);
    EXPECT_EQ(game().input.touch_count + game().input.gesture_count, 0);

    tick(6);
    EXPECT_EQ(game().seen, "+shoot-shoot");
    EXPECT_EQ(game().input.buttons.released, bit(Button::right));
    EXPECT_EQ(game().input.buttons.down | game().input.actions.down, 0u);
    EXPECT_THAT(game().input.pad_axes, Each(0));
    tick(10);
    EXPECT_EQ(game().moved, (Vec2{9, 0}));
    EXPECT_EQ(game().aimed, aimed);
}

TEST_F(Thumbs, NoControlIsUnderANotchOrAnotherOnAnyProfileInAnyRotation) {
    const std::vector<TouchControl> crowded{
        Dpad{}, TouchButton{"jump"}, TouchButton{"shoot"}, TouchButton{Key::q}, TouchButton{Key::r}, PauseButton{}};
    const std::vector<TouchControl> twin{Stick{}, Stick{.aims = true}, TouchButton{"jump"}, TouchButton{"shoot"},
                                         PauseButton{.anchor = Anchor::top, .at = {0, -50}}};
    rig.plan.verify = false;
    for (const std::string& device : tools::device_names()) {
        Actor::act = [&](Actor& game, Context& ctx) {
            ctx.resume();
            game.controls.style.left_handed = game.number / 2 != 0;
            game.controls.tick(ctx, game.number % 2 != 0 ? twin : crowded);
        };
        start(device);
        for (int pose = 0; pose < 8; ++pose, pose == 4 ? run->fold() : run->rotate(1)) {
            const abi::Screen screen = run->status().screen;
            const float scale = run->status().pixels_per_unit;
            const Vec2 corner{screen.notch.left / scale, screen.notch.top / scale};
            const Rect notch{corner.x, corner.y, screen.notch.width() / scale, screen.notch.height() / scale};
            for (game().number = 0; game().number < 4; ++game().number) {
                tick();
                for (size_t i = 0; i < (game().number % 2 != 0 ? twin : crowded).size(); ++i) {
                    SCOPED_TRACE(testing::Message() << device << " " << pose << " " << game().number << " " << i);
                    const Rect area = game().controls.area(i);
                    EXPECT_GT(area.width, 4 * mm());
                    EXPECT_TRUE(within(area, game().screen.safe_area));
                    EXPECT_FALSE(area.grown(-0.01f).overlaps(notch));
                    for (size_t j = 0; j < i; ++j)
                        EXPECT_GE(distance(at(i), at(j)), (area.width + game().controls.area(j).width) / 2);
                }
            }
        }
    }
}

TEST_F(Thumbs, SizesAreInMillimetres) {
    for (const char* device : {"notched-phone", "tablet"}) {
        play(shooter, device);
        EXPECT_NEAR(game().controls.area(1).width / mm(), 13, 0.01);
    }
}

TEST_F(Thumbs, AFloatingStickTrailsTheThumbAndStaysInTheSafeArea) {
    play(shooter);
    const Vec2 corner{1, game().screen.size.y - 1};
    down(corner);
    EXPECT_TRUE(within(game().controls.area(0), game().screen.safe_area));
    EXPECT_EQ(game().moved, Vec2{});
    move(corner + Vec2{40 * mm(), 0});
    EXPECT_EQ(game().input.pad_axes[0], INT16_MAX);
    move(corner + Vec2{25 * mm(), 0});
    EXPECT_EQ(game().input.buttons.down, bit(Button::left)) << "turning round takes no more than the stick's width";
    down({20, corner.y - 200}, 2);
    EXPECT_EQ(game().input.buttons.down, bit(Button::left)) << "a second finger does not take it over";
}

TEST_F(Thumbs, AFixedStickIsAnalogueAndAnAimingOneIsTheRightStick) {
    play({Stick{.floating = false}, Stick{.floating = false, .aims = true}});
    down(at(0) + Vec2{3.6f * mm(), 0});
    down(at(1) + Vec2{0, -12 * mm()}, 2);
    EXPECT_NEAR(game().input.pad_axes[0] / 32767.0, (0.4 - 0.15) / 0.85, 0.01);
    EXPECT_EQ(game().input.pad_axes[3], -INT16_MAX);
    EXPECT_EQ(game().input.buttons.down, 0u);
    down({10, 300}, 3);
    EXPECT_EQ(game().input.touch_count, 1) << "a touch on no control is the game's";
}

TEST_F(Thumbs, ADpadGivesFourOrEightWaysAndCanPressKeys) {
    for (const bool diagonals : {true, false}) {
        play({Dpad{.diagonals = diagonals, .presses = arrow_keys}});
        down(at(0));
        EXPECT_EQ(game().input.buttons.down, 0u);
        move(at(0) + Vec2{8, -7} * mm());
        EXPECT_EQ(game().input.keys[2].down, bit(Key::right) | (diagonals ? bit(Key::up) : 0));
        EXPECT_EQ(game().input.buttons.down, bit(Button::right) | (diagonals ? bit(Button::up) : 0));
    }
}

TEST_F(Thumbs, AThumbRollsBetweenButtonsAndAKeyUnderItChangesNothing) {
    play(shooter);
    down(at(1));
    move(at(2));
    EXPECT_EQ(game().seen, "+shoot+jump-shoot");
    press(PadButton::south);
    down(at(2), 2);
    up(at(2));
    EXPECT_EQ(game().seen, "+shoot+jump-shoot");
    up(at(2), 2);
    EXPECT_EQ(game().seen, "+shoot+jump-shoot-jump");
    EXPECT_EQ(game().input.gesture_count, 0);
}

TEST_F(Thumbs, TheyHideForAGamepadAndComeBackForAFinger) {
    play(shooter);
    press(PadButton::north);
    EXPECT_FALSE(game().controls.visible());
    run->send({.kind = EventKind::pad_axis, .code = static_cast<uint32_t>(PadAxis::right_x), .value = 1});
    tick(6);
    EXPECT_NEAR(game().aimed.x, 10, 0.01) << "the right stick looks too";
    down(at(1));
    EXPECT_TRUE(game().controls.visible());
    EXPECT_EQ(game().seen, "+shoot");
    for (const char* device : {"series60", "desktop"}) {
        play(shooter, device);
        EXPECT_FALSE(game().controls.visible());
    }
}

TEST_F(Thumbs, ThePauseButtonPausesOnATapAndNotOnACancel) {
    play(shooter);
    down(at(4));
    send(EventKind::touch_cancel, 0);
    tick(2);
    EXPECT_FALSE(game().paused);
    down(at(1), 2);
    tap(at(4));
    EXPECT_TRUE(game().paused);
    EXPECT_FALSE(game().controls.visible());
    EXPECT_EQ(game().seen, "+shoot-shoot");
}

TEST_F(Thumbs, ATapInALookAreaCanFire) {
    play({LookArea{.area = {0.5f, 0, 0.5f, 1}, .tap = "shoot"}});
    tap({50, 300});
    tap({250, 300});
    EXPECT_EQ(game().seen, "+shoot-shoot");
}

TEST_F(Thumbs, AnUnknownActionIsReportedAtOnce) {
    expects_errors = true;
    play({TouchButton{"jmup"}});
    EXPECT_THAT(rig.log, HasSubstr("there is no action 'jmup'"));
}

TEST_F(Thumbs, AFingerIsAMouseInAFixedSpace) {
    Actor::act = [](Actor& game, Context& ctx) {
        game.controls.tick(ctx, {TouchButton{MouseButton::right}});
        game.mouse.tick(ctx);
    };
    start("tablet");
    const Transform view = game().mouse.view(game().screen);
    down(at(0), 2);
    down(view.point({100.5f, 400.5f}));
    EXPECT_EQ(game().input.mouse, (Vec2{100, 400}));
    EXPECT_EQ(game().input.mouse_buttons.pressed, bit(MouseButton::left));
    EXPECT_EQ(game().input.mouse_buttons.down, bit(MouseButton::left) | bit(MouseButton::right));
    up({game().screen.size.x - 0.1f, 1});
    EXPECT_EQ(game().input.mouse_buttons.released, bit(MouseButton::left));
    tick();
    EXPECT_EQ(game().input.mouse, (Vec2{639, 0}));
}

TEST_F(Thumbs, TheyAllocateNothing) {
    rig.plan.verify = false;
    uint64_t allocations = 0;
    Actor::act = [&](Actor& game, Context& ctx) {
        const uint64_t before = allocation_count();
        game.controls.tick(ctx, shooter);
        allocations += ctx.ticks > 0 ? allocation_count() - before : 0;
    };
    start("windows-phone");
    for (uint32_t i = 0; i < 10; ++i) down(at(i % 3), i);
    EXPECT_EQ(allocations, 0u);
}

} // namespace
} // namespace pipit::test
