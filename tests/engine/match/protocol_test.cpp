// The coding of input, and what a host and a guest do with messages that no honest peer sends.

#include <gmock/gmock.h>

#include "engine/match/host.hpp"
#include "engine/match/rogue.hpp"
#include "engine/replay/frame_codec.hpp"
#include "engine/replay/packing.hpp"

namespace pipit::test {
namespace {

using namespace engine::match;
using abi::PlayerInput;
using engine::same_bytes;

bool same(const PlayerInput& a, const PlayerInput& b) {
    return same_bytes(std::as_bytes(std::span(&a, 1)), std::as_bytes(std::span(&b, 1)));
}

/// Writes an input and reads it back.
class Wire {
public:
    const PlayerInput& pass(const PlayerInput& input) {
        RangeCoder out(bytes_);
        EXPECT_TRUE(writer_.code(out, input));
        out.finish();
        RangeCoder in{std::span<const std::byte>(bytes_)};
        EXPECT_TRUE(reader_.code(in, {}));
        EXPECT_TRUE(same(reader_.input(), writer_.input()));
        return reader_.input();
    }

private:
    InputCodec writer_;
    InputCodec reader_;
    Buffer<std::byte> bytes_;
};

TEST(InputCodec, RoundsRealInputOnlyALittleAndOnlyOnce) {
    Table table;
    Phone& phone = table.add();
    Random random(1);
    Thumbs thumbs(2);
    Wire first;
    auto second = std::make_unique<Wire>();
    std::function<void(Match&, Context&)> compare = [&](Match&, Context& ctx) {
        const PlayerInput& real = ctx.amend_input();
        const PlayerInput& sent = first.pass(real);
        ASSERT_EQ(std::memcmp(&sent, &real, offsetof(PlayerInput, pad_axes)), 0);
        ASSERT_EQ(std::tuple(sent.touch_count, sent.gesture_count), std::tuple(real.touch_count, real.gesture_count));
        ASSERT_EQ(std::string_view(sent.typed, sent.typed_size), ctx.input.typed());
        ASSERT_NEAR(sent.tilt[0], real.tilt[0], 130);
        ASSERT_LT(distance(sent.mouse, real.mouse), 0.18f);
        for (uint32_t i = 0; i < real.touch_count; ++i) {
            const Touch& a = sent.touches[i];
            const Touch& b = real.touches[i];
            ASSERT_EQ(std::tuple(a.id, a.phase, a.tool), std::tuple(b.id, b.phase, b.tool));
            ASSERT_LT(max(distance(a.position, b.position), distance(a.start, b.start)), 0.18f);
            ASSERT_LT(distance(a.delta, b.delta), 0.36f);
        }
        // The host passes it on through a codec that may have begun at any time.
        if (ctx.ticks % 97 == 0) second = std::make_unique<Wire>();
        ASSERT_TRUE(same(second->pass(sent), sent));
    };
    for (int tick = 0; tick < 6000 && !testing::Test::HasFailure(); ++tick) {
        tick < 3000 ? fumble(phone, random) : thumbs.move(phone);
        if (tick % 50 == 0) phone.send({.kind = abi::EventKind::text, .code = 0x20ac});
        phone.ask(compare);
        table.play(1);
    }
}

TEST(InputCodec, WhateverItReadsIsSoundAndCanBePassedOn) {
    Random random(3);
    int accepted = 0;
    Wire used;
    for (int round = 0; round < 20'000 && !testing::Test::HasFailure(); ++round) {
        std::byte noise[64];
        for (std::byte& byte : noise) byte = static_cast<std::byte>(random.bits() | (round % 2 ? random.bits() : 0));
        RangeCoder coder{std::span<const std::byte>(noise)};
        InputCodec codec;
        for (int tick = 0; tick < 4 && codec.code(coder, {}); ++tick, ++accepted) {
            const PlayerInput& input = codec.input();
            ASSERT_TRUE(engine::recording::is_valid_frame(abi::InputFrame{.players = {input}}));
            for (const Touch& touch : input.touches)
                ASSERT_TRUE(is_finite(length(touch.position + touch.start + touch.delta)));
            ASSERT_TRUE(same(Wire().pass(input), input) && same(used.pass(input), input)) << round;
        }
    }
    EXPECT_GT(accepted, 1000);
}

class HostileGuest : public testing::Test, protected Table {
protected:
    HostileGuest() {
        add();
        add();
        EXPECT_TRUE(gather());
        rogue.emplace(static_cast<Table&>(*this));
    }

    /// The rogue is out, and the others play on.
    void expect_dismissed() {
        rogue->play(300);
        EXPECT_EQ(rogue->last<Bye>().cause, MatchCause::bad_message);
        EXPECT_FALSE(rogue->connected());
        ASSERT_TRUE(phones[0]->seen.phase == MatchPhase::playing || start());
        play(60);
        EXPECT_THAT(phones[1]->seen.seats,
                    testing::ElementsAre(Seat::present, Seat::present, Seat::empty, Seat::empty));
        EXPECT_FALSE(phones[1]->logged_error()) << phones[1]->said;
    }
    void send_input(std::initializer_list<PlayerInput> inputs) {
        rogue->sit_and_start();
        rogue->say(packet_of(inputs, 2));
    }

    std::optional<Rogue> rogue;
};

TEST_F(HostileGuest, WhatItSendsAsAnotherPlayerCountsAsItsOwn) {
    rogue->sit_and_start();
    const PlayerInput cheer = seated({.buttons = {.pressed = 1u << static_cast<uint32_t>(duel::cheer)}});
    rogue->say(packet_of({&cheer, 1}, 0));
    rogue->play(100);
    EXPECT_THAT(phones[1]->lines("cheer"), testing::ElementsAre(testing::StartsWith("cheer 2")));
}

TEST_F(HostileGuest, InputBeforeHello) {
    rogue->connect();
    rogue->say(packet_of({}));
    expect_dismissed();
}

TEST_F(HostileGuest, ASnapshot) {
    rogue->sit_and_start();
    rogue->say(
        *std::ranges::find(rogue->heard, static_cast<std::byte>(Kind::start), [](const Message& m) { return m[0]; }));
    expect_dismissed();
}

TEST_F(HostileGuest, ASeatOfItsOwnChoosing) {
    send_input({PlayerInput{}});
    expect_dismissed();
}

TEST_F(HostileGuest, ATouchThatBeginsTwice) {
    send_input({seated({.touch_count = 1}), seated({.touch_count = 1})});
    expect_dismissed();
}

TEST_F(HostileGuest, InputFarInTheFuture) {
    rogue->sit_and_start();
    constexpr Seat seats[abi::max_players]{};
    Timeline timeline(0, {}, seats);
    timeline.sit(2, 0);
    Channel channel(timeline, {.hosting = false, .guest = 2, .guests_first = 0, .epoch = 1});
    for (; timeline.confirmed < 400; ++timeline.confirmed) {
        timeline.offer(seated());
        ASSERT_TRUE(timeline.confirmed % 100 != 99 || channel.gather());
    }
    Buffer<std::byte> packet;
    packet.push_back(static_cast<std::byte>(Kind::inputs));
    channel.write(packet, 0);
    rogue->say({packet.begin(), packet.end()});
    expect_dismissed();
}

TEST_F(HostileGuest, InputAsFarAheadAsIsAllowedCostsNobodyElseTheirSeat) {
    rogue->sit_and_start();
    rogue->play(30);
    phones[1]->tell(abi::EventKind::suspend);
    constexpr Seat seats[abi::max_players]{};
    Timeline timeline(0, {}, seats);
    timeline.sit(2, 0);
    Channel channel(timeline, {.hosting = false, .guest = 2, .guests_first = 0, .epoch = 1});
    for (const uint64_t until : {Timeline::horizon, Timeline::horizon + 20}) {
        while (timeline.offered() < until) timeline.offer(seated());
        ASSERT_TRUE(channel.gather());
        timeline.confirmed += 20;
        Buffer<std::byte> packet;
        packet.push_back(static_cast<std::byte>(Kind::inputs));
        channel.write(packet, 0);
        rogue->say({packet.begin(), packet.end()});
        rogue->play(6);
    }
    phones[1]->tell(abi::EventKind::resume);
    rogue->play(60);
    EXPECT_TRUE(rogue->connected());
    EXPECT_EQ(phones[1]->seen.phase, MatchPhase::playing);
}

TEST_F(HostileGuest, AWrongTicketTakesNoSeat) {
    ASSERT_TRUE(start());
    rogue->connect();
    rogue->say(message_of(Hello{.build = rogue->build, .ticket = 1}));
    EXPECT_EQ(rogue->last<Bye>().cause, MatchCause::cut_off);
    EXPECT_EQ(rogue->heard.size(), 1u);
    EXPECT_EQ(phones[0]->seen.seats[1], Seat::present);
}

TEST_F(HostileGuest, OneThatSaysNothingIsDropped) {
    rogue->connect();
    ASSERT_TRUE(rogue->connected());
    rogue->play(6 * 60);
    EXPECT_FALSE(rogue->connected());
    EXPECT_TRUE(rogue->heard.empty());
}

/// Gives a guest a real host's start, after `forge` has changed it. The snapshot's checksum is right.
MatchCause start_forged(const std::function<void(Start&, engine::Snapshot&, abi::Local&)>& forge) {
    Table source;
    source.add();
    EXPECT_TRUE(source.gather());
    Rogue spy(source);
    spy.sit_and_start();
    std::span<const std::byte> packed;
    auto start = spy.last<Start>(&packed);
    std::vector<std::byte> bytes;
    engine::recording::unpack(packed, bytes);
    engine::Snapshot snapshot;
    EXPECT_EQ(snapshot.open(bytes), abi::Restored::yes);
    abi::Local local;
    std::memcpy(&local, snapshot.local.data(), sizeof local);
    snapshot.local = std::as_bytes(std::span(&local, 1));
    forge(start, snapshot, local);
    Buffer<std::byte> forged;
    Buffer<std::byte> body;
    snapshot.write(forged);
    engine::recording::Packer().pack({}, forged, body);
    Message message = message_of(start);
    message.insert(message.end(), body.begin(), body.end());

    Table table;
    Phone& guest = table.add();
    Rogue host(table);
    host.receive_guest();
    host.say(message);
    EXPECT_EQ(guest.seen.phase, guest.seen.cause == MatchCause::none ? MatchPhase::playing : MatchPhase::idle);
    return guest.seen.cause;
}

TEST(HostileHost, EachPartOfAStartIsChecked) {
    using engine::Snapshot;
    EXPECT_EQ(start_forged([](auto&...) {}), MatchCause::none);
    const std::function<void(Start&, Snapshot&, abi::Local&)> forgeries[] = {
        [](Start& start, auto&...) { start.player = 0; },
        [](Start& start, auto&...) { start.player = 4; },
        [](Start& start, auto&...) { start.room.players = 5; },
        [](Start& start, auto&...) { start.input_delay = 200; },
        [](Start& start, auto&...) { start.lead = 255; },
        [](Start& start, auto&...) { start.seats[2] = Seat{3}; },
        [](Start&, Snapshot& snapshot, auto&) { ++snapshot.build.code_id; },
        [](Start&, Snapshot& snapshot, auto&) { snapshot.fields = snapshot.fields.subspan(1); },
        [](Start&, Snapshot& snapshot, auto&) { snapshot.core = snapshot.core.first(9); },
        [](Start&, Snapshot& snapshot, auto&) { snapshot.saves = snapshot.fields; },
        [](Start&, Snapshot& snapshot, auto&) { snapshot.loads = snapshot.fields; },
        [](Start&, Snapshot& snapshot, auto&) { snapshot.local = {}; },
        [](Start&, Snapshot&, abi::Local& local) { local.canvas_size.x = std::numeric_limits<float>::quiet_NaN(); },
        [](Start&, Snapshot&, abi::Local& local) { local.units_per_mm = 0; },
        [](Start&, Snapshot&, abi::Local& local) { local.device.thermal = Thermal{9}; }};
    for (const auto& forge : forgeries) EXPECT_EQ(start_forged(forge), MatchCause::bad_message) << &forge - forgeries;
}

TEST(HostileHost, AnAdvertWithoutProofDrawsNoLostGuest) {
    Table table;
    table.add();
    table.add();
    ASSERT_TRUE(table.start());
    Whereabouts forged{.address = {"10.0.0.3"}};
    Buffer<std::byte> advert;
    Archive(advert).parts(forged);
    Rogue stranger(table);
    stranger.host(match_number(table.settings), advert);
    table[0].network.side = 1;
    stranger.play(60);
    const uint64_t before = table[1].network.traffic().bytes_received;
    stranger.play(30 * 60);
    EXPECT_GT(table[1].network.traffic().bytes_received, before) << "it has seen the advert";
    EXPECT_TRUE(stranger.heard.empty());
}

} // namespace
} // namespace pipit::test
