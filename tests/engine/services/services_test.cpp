#include <pipit/base/format.hpp>
#include <pipit/native.hpp>

#include "engine/puppet.hpp"
#include "platform/common/service_names.hpp"
#include "support/allocations.hpp"

namespace pipit::test {
namespace {

using platform::Step;
using platform::StepKind;
using testing::HasSubstr;
using PhoneServices = PuppetTest;

Step set(uint64_t tick, Service service, uint32_t number = 0, const std::string& text = "") {
    return {.tick = tick,
            .kind = StepKind::set_service,
            .id = number,
            .code = static_cast<uint32_t>(service),
            .text = text};
}

Step expect(uint64_t tick, Service service, const char* words, bool any = false) {
    return {.tick = tick,
            .kind = StepKind::expect_service,
            .code = static_cast<uint32_t>(service),
            .on = any,
            .path = "a.script:7",
            .text = words};
}

void ask_for_everything(Context& ctx, std::string& /*seen*/) {
    if (ctx.ticks != 1) return;
    ctx.device.vibrate({{0.04f}, {0.02f, 0}, {0.1f, 0.5f}});
    ctx.device.rumble({.seconds = 0.3f, .light = 0.25f});
    ctx.device.set_brightness(0.8f);
    ctx.device.keep_awake(true);
    ctx.device.lock_orientation(Orientation::portrait);
    ctx.device.copy("héllo\n");
    ctx.device.paste();
    ctx.device.open_url("https://example.invalid/a?b");
    ctx.device.share("I scored 9");
}

/// Stands in for a machine's own services.
struct FakeMachine {
    std::vector<abi::DeviceCommand> commands;

    void status(abi::DeviceStatus* out) const { *out = {.services = platform::all_services, .locale = "fi"}; }
    void act(const abi::DeviceCommand* command) { commands.push_back(*command); }
    bool pasted(abi::Array<char>* out) const {
        *out = {"real", 4};
        return true;
    }
    void handles(NativeHandles* out) { out->window = this; }
    void serve(Rig& rig) {
        static constexpr abi::DeviceApi table{.status = abi::thunk<&FakeMachine::status>,
                                              .act = abi::thunk<&FakeMachine::act>,
                                              .pasted = abi::thunk<&FakeMachine::pasted>,
                                              .handles = abi::thunk<&FakeMachine::handles>};
        commands.clear();
        const auto run = rig.open(&create_host<Puppet>);
        run->facilities().offer({&table, this});
        run->start();
        run->send({.kind = abi::EventKind::pad, .id = 77, .on = true});
        for (run->frame(0); !run->over();) run->frame(run->wake_time());
        EXPECT_FALSE(run->finish().failed);
    }
};

TEST_F(PhoneServices, TextIsTypedOnlyWhileTheKeyboardShowsAndItReplays) {
    rig.plan.device = phone();
    rig.plan.device->services = platform::all_services;
    rig.plan.ticks = 6;
    const auto type = [](uint64_t tick, uint32_t c) { return Step{.tick = tick, .kind = StepKind::type, .code = c}; };
    rig.plan.script = {type(0, 'x'), type(2, 0xe9), expect(3, Service::keyboard, "email"), type(5, 'y')};
    game.tick = [](Context& ctx, std::string& seen) {
        ctx.ticks < 4 ? ctx.device.show_keyboard(Keyboard::email) : ctx.device.hide_keyboard();
        seen += format("%.1f", ctx.input.keyboard_height() / ctx.screen.size.y).append(ctx.input.typed()) + " ";
    };
    const auto check_log = [this] {
        EXPECT_THAT(rig.log, HasSubstr("device: keyboard email\ndevice: keyboard hidden"));
        EXPECT_THAT(rig.log, HasSubstr("has no keyboard showing"));
    };
    EXPECT_EQ(play_and_replay(check_log), "0.0 0.4 0.4é 0.4 0.4 0.0 ");
}

TEST_F(PhoneServices, EachRequestHappensOnceThoughItsTickIsVerifiedAndNeverInAReplay) {
    game.tick = ask_for_everything;
    rig.plan.verify = true;
    rig.plan.script = {{.kind = StepKind::pad, .on = true}};
    play_and_replay([&] {
        EXPECT_EQ(rig.log,
                  "device: vibration 40ms 20ms@0% 100ms@50%\n"
                  "device: rumble 300ms 100% 25%\n"
                  "device: brightness 80%\n"
                  "device: keep_awake on\n"
                  "device: orientation_lock portrait\n"
                  "device: clipboard héllo \n"
                  "device: the game reads the clipboard\n"
                  "device: open_url https://example.invalid/a?b\n"
                  "device: share I scored 9\n");
    });
}

TEST_F(PhoneServices, WhereNoneExistsNothingHappens) {
    rig.plan.device = phone();
    game.tick = [](Context& ctx, std::string& seen) {
        ask_for_everything(ctx, seen);
        for (uint32_t i = 0; i < abi::service_count; ++i) EXPECT_FALSE(ctx.device.has(Service{i}));
        EXPECT_FALSE(ctx.device.pasted());
        seen = format("%d %d %zu", ctx.device.battery().percent, ctx.device.battery().charging,
                      ctx.device.locale().size());
    };
    EXPECT_EQ(play(), "100 1 0");
    EXPECT_EQ(rig.log, "");
}

TEST_F(PhoneServices, WhatTheDeviceSaysIsRecorded) {
    rig.plan.ticks = 6;
    rig.plan.verify = true;
    rig.plan.script = {set(0, Service::locale, 0, "pt-BR"),  set(0, Service::clipboard, 0, "one"),
                       set(1, Service::battery, 15),         set(2, Service::thermal, 2),
                       set(2, Service::clipboard, 0, "two"), set(3, Service::low_memory),
                       set(3, Service::clipboard, 0, "")};
    game.start = [](Context& ctx, std::string& seen) { seen = ctx.device.locale(); };
    game.tick = [](Context& ctx, std::string& seen) {
        if (ctx.ticks < 3) ctx.device.paste();
        seen += format(" %d,%d,%d,", ctx.device.battery().percent, static_cast<int>(ctx.device.thermal()),
                       ctx.device.low_memory());
        seen += ctx.device.pasted().value_or("-");
    };
    EXPECT_EQ(play_and_replay([] {}), "pt-BR 100,0,0,- 15,0,0,one 15,2,0,two 15,2,1, 15,2,0,- 15,2,0,-");
}

TEST_F(PhoneServices, ALongPasteIsCutBetweenCharactersAndReplays) {
    std::string text;
    while (text.size() < 70'000) text += "€";
    rig.plan.script = {set(0, Service::clipboard, 0, text)};
    game.tick = [](Context& ctx, std::string& seen) {
        ctx.device.paste();
        seen = ctx.device.pasted().value_or("");
    };
    EXPECT_EQ(play_and_replay([] {}), text.substr(0, 65'535));
}

TEST_F(PhoneServices, AskingOnEveryTickActsOnce) {
    rig.plan.ticks = 200;
    game.tick = [](Context& ctx, std::string&) {
        ctx.device.keep_awake(true);
        ctx.device.stop_vibration();
        ctx.device.set_brightness(std::nullopt);
        if (ctx.ticks < 100 || ctx.ticks > 190) ctx.device.open_url("mailto:a@example.invalid");
    };
    play();
    EXPECT_EQ(rig.log,
              "device: keep_awake on\ndevice: open_url mailto:a@example.invalid\ndevice: open_url "
              "mailto:a@example.invalid\n");
}

TEST_F(PhoneServices, BadRequestsAreLimitedOrLeftOut) {
    game.start = [](Context& ctx, std::string&) {
        for (const char* url :
             {"file:///etc/passwd", "javascript:x", "-x", "", "https://", "https://a b", "https://a\n"})
            ctx.device.open_url(url);
        ctx.device.copy({"a\0b", 3});
        ctx.device.share(std::string(abi::max_device_text + 1, 'a'));
        ctx.device.vibrate(std::vector<Pulse>(abi::max_pulses + 1));
        ctx.device.rumble({.player = -1});
        ctx.device.rumble({.player = 1});
        ctx.device.vibrate({{1e30f, 5}, {__builtin_nanf(""), -1}});
        ctx.device.set_brightness(-4.0f);
    };
    play();
    EXPECT_THAT(rig.log,
                testing::MatchesRegex("[^\n]*a URL starts[^\n]*\n[^\n]*zero byte\n[^\n]*65,536 bytes\n[^\n]*32 pulses\n"
                                      "device: vibration 10000ms 0ms@0%\ndevice: brightness 0%\n"));
}

TEST_F(PhoneServices, ALockHoldsThePictureWhileTheDeviceTurns) {
    rig.plan.ticks = 12;
    rig.plan.script = {{.tick = 2, .kind = StepKind::rotate, .code = 1}};
    game.tick = [](Context& ctx, std::string& seen) {
        ctx.device.lock_orientation(ctx.ticks == 4  ? Orientation::any
                                    : ctx.ticks < 8 ? Orientation::portrait
                                                    : Orientation::landscape);
        seen += std::to_string(ctx.screen.turns);
    };
    EXPECT_EQ(play_and_replay([] {}), "000001000111");
}

TEST_F(PhoneServices, AFailedExpectationNamesItsLine) {
    game.tick = ask_for_everything;
    rig.plan.script = {expect(1, Service::vibration, ""),       expect(1, Service::brightness, "system"),
                       expect(2, Service::vibration, "", true), expect(2, Service::vibration, ""),
                       expect(2, Service::share, "I scored 9"), expect(2, Service::keep_awake, "on")};
    play();
    rig.plan.script = {expect(2, Service::brightness, "50%")};
    play(true);
    EXPECT_THAT(rig.log, HasSubstr("a.script:7: expected brightness to be '50%', but found '80%'"));
    rig.plan.script = {expect(2, Service::open_url, "")};
    play(true);

    rig.plan.verify = true;
    rig.plan.script = {expect(9, Service::vibration, "")};
    play(true);
    EXPECT_THAT(rig.log, HasSubstr("a.script:7: the run ended before"));
    rig.plan.device = phone();
    rig.plan.script = {expect(2, Service::vibration, "", true)};
    play(true);
    EXPECT_THAT(rig.log, HasSubstr("this device has no vibration"));
}

TEST_F(PhoneServices, OnlyAPersonsOwnRunReachesTheMachine) {
    game.tick = [](Context& ctx, std::string& seen) {
        ask_for_everything(ctx, seen);
        if (ctx.device.pasted()) seen = std::string(ctx.device.locale()) + ' ' + std::string(*ctx.device.pasted());
    };
    FakeMachine machine;
    rig.plan.record = rig.path("run.rec");
    machine.serve(rig);
    EXPECT_EQ(Puppet::last_seen, "fi real");
    ASSERT_EQ(machine.commands.size(), 11u);
    EXPECT_EQ(machine.commands[0].tick, 2u);
    EXPECT_EQ(machine.commands[1].target, 77u) << "the first player's gamepad";
    EXPECT_EQ(machine.commands[9].pulses.count, 0u) << "motors stop at the end";
    EXPECT_EQ(machine.commands[10].seconds, 0);
    EXPECT_EQ(rig.log, "");

    rig.plan.replay = std::exchange(rig.plan.record, "");
    machine.serve(rig);
    EXPECT_EQ(Puppet::last_seen, "fi real");
    EXPECT_TRUE(machine.commands.empty());

    rig.plan.replay.clear();
    rig.plan.script = {set(0, Service::battery, 50)};
    machine.serve(rig);
    EXPECT_EQ(Puppet::last_seen, "en-US héllo\n");
    EXPECT_TRUE(machine.commands.empty());

    rig.plan.script.clear();
    rig.plan.device = phone();
    rig.plan.device->services = abi::service_bit(Service::clipboard);
    machine.serve(rig);
    EXPECT_EQ(Puppet::last_seen, " real");
    EXPECT_EQ(machine.commands.size(), 2u);
}

TEST_F(PhoneServices, MessagesReachTicksInOrderAndReplay) {
    static_assert(std::ranges::forward_range<Messages>);
    const std::string longer_than_a_record(70'000, 'x');
    rig.plan.ticks = 8;
    rig.plan.verify = true;
    rig.plan.script = {set(0, Service::messages, 0, "launch"), set(4, Service::messages, 0, "é"),
                       set(4, Service::messages, 0, ""), set(4, Service::messages, 0, longer_than_a_record),
                       set(5, Service::messages, 0, "next")};
    game.start = game.tick = [](Context& ctx, std::string& seen) {
        for (const std::string_view message : Native(ctx).messages()) seen.append("[").append(message).append("]");
        seen += '.';
    };
    EXPECT_EQ(play_and_replay([] {}), ".[launch]....[é][][" + longer_than_a_record + "].[next]...");
}

TEST_F(PhoneServices, AScriptChecksTheGamesMessagesInOrder) {
    rig.plan.verify = true;
    game.tick = [](Context& ctx, std::string&) {
        if (ctx.ticks != 1) return;
        for (const char* text : {"a", "b", "b", "c"}) Native(ctx).send(text);
    };
    const auto sent = [](const char* text) { return expect(2, Service::messages, text, true); };
    rig.plan.script = {sent("b"), sent("a")};
    play(true);
    EXPECT_THAT(rig.log, HasSubstr("a.script:7: expected the message 'a', but the last was 'c'"));
    rig.plan.script = {sent("b"), expect(2, Service::messages, "")};
    play(true);
    rig.plan.script = {sent(""), sent("")};
    play(true);

    rig.log.clear();
    rig.plan.script = {expect(1, Service::messages, ""), sent("b"), sent("b"), sent("c"),
                       expect(2, Service::messages, "")};
    play_and_replay([&] {
        EXPECT_EQ(rig.log, "device: messages a\ndevice: messages b\ndevice: messages b\ndevice: messages c\n");
    });
}

TEST_F(PhoneServices, HandlesAreTheMachinesAndNullInAReplay) {
    void* window = nullptr;
    game.start = [&window](Context& ctx, std::string&) { window = Native(ctx).handles().window; };
    FakeMachine machine;
    rig.plan.record = rig.path("run.rec");
    machine.serve(rig);
    EXPECT_EQ(window, &machine);
    rig.plan.replay = std::exchange(rig.plan.record, "");
    machine.serve(rig);
    EXPECT_EQ(window, nullptr);
}

TEST_F(PhoneServices, ASteadyFrameThatVibratesAllocatesNothing) {
    rig.plan.ticks = 100;
    rig.log.reserve(100'000);
    game.tick = [](Context& ctx, std::string&) { ctx.device.vibrate({{0.04f}, {0.02f, 0}, {0.1f, 0.5f}}); };
    const auto run = rig.start<Puppet>();
    while (run->status().ticks < 10) run->frame(run->wake_time());
    const uint64_t before = allocation_count();
    while (!run->over()) run->frame(run->wake_time());
    EXPECT_EQ(allocation_count(), before);
}

} // namespace
} // namespace pipit::test
