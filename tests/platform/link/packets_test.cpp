// What a link does with packets that no link would send. All of them stay on the simulated network.

#include "platform/link/lan.hpp"
#include "support/allocations.hpp"

namespace pipit::test {
namespace {

using namespace testing;
using namespace platform::link;
using abi::Parting;

template <class... T>
Writer packet_of(const T&... values) {
    Writer packet;
    packet.put(values...);
    return packet;
}

Writer greeting_of(const Greeting& greeting, const auto&... values) {
    Writer packet;
    greeting.write(packet);
    packet.put(values...);
    return packet;
}

/// A host, and a bare socket that writes to it.
struct Packets : Test {
    Packets() { EXPECT_TRUE(socket.open(0)); }

    std::vector<Writer> ask(Bytes request, Endpoint* from = nullptr) {
        Endpoint& asker = from ? *from : socket;
        asker.send(lan.host.endpoint.address(), request);
        lan.frame();
        return answers(asker);
    }
    static std::vector<Writer> answers(Endpoint& asker) {
        std::vector<Writer> all;
        std::byte bytes[max_packet_size];
        Address from;
        while (const auto size = asker.receive(from, bytes)) all.emplace_back().add({bytes, *size});
        return all;
    }
    HashKey get_cookie() {
        const Writer challenge = ask(greeting_of({Kind::hello, nonce}, uint16_t{}, HashKey{}).bytes()).at(0);
        return Reader(challenge.bytes().last(sizeof(HashKey))).get<HashKey>();
    }
    Writer join(const HashKey& cookie) const { return greeting_of({Kind::join, nonce}, cookie); }
    HashKey connect() {
        const HashKey key = get_cookie();
        ask(join(key).bytes());
        ask(seal(key, false, 1, false, {}).bytes());
        return key;
    }

    Lan lan;
    Endpoint& socket = lan.network.add();
    uint64_t nonce = 5;
};

TEST(SipHash, GivesThePublishedValues) {
    const HashKey key{0x0706050403020100, 0x0f0e0d0c0b0a0908};
    const uint8_t rest[] = {8, 9, 10, 11, 12, 13, 14, 15};
    EXPECT_EQ(siphash(key, key[0], {}), 0x93f5f5799a932462u);
    EXPECT_EQ(siphash(key, key[0], std::as_bytes(std::span(rest, 7))), 0xa129ca6149be45e5u);
    EXPECT_EQ(siphash(key, key[0], std::as_bytes(std::span(rest))), 0x3f2acc7f57c29bdbu);
}

TEST_F(Packets, NoReplyToAStrangerIsLargerThanTheRequest) {
    lan.host.host(std::string(abi::max_advert_size, 'a'));
    std::vector<Writer> requests{join(get_cookie())};
    for (uint8_t kind = 0; kind < 8; ++kind) {
        for (uint8_t version = 0; version < 3; ++version)
            requests.push_back(greeting_of({Kind{kind}, nonce, version}, Station::game));
    }
    std::vector<size_t> answered;
    for (Writer& request : requests) {
        request.pad_to(160);
        answered.push_back(0);
        for (size_t size = 0; size <= request.size(); ++size) {
            size_t total = 0;
            for (const Writer& answer : ask(request.bytes().first(size))) total += answer.size();
            ASSERT_LE(total, size);
            answered.back() += total > 0;
        }
    }
    // The join, a hello of each version, and a search.
    EXPECT_EQ(std::ranges::count_if(answered, [](size_t count) { return count > 0; }), 5);
    EXPECT_THAT(lan.host.joined, IsEmpty());
}

TEST_F(Packets, AHostKeepsNothingForStrangers) {
    const int64_t before = allocated_bytes();
    for (nonce = 0; nonce < 500; ++nonce) {
        HashKey cookie = get_cookie();
        cookie[nonce % 2] ^= uint64_t{1} << (nonce / 2 % 64);
        EXPECT_EQ(ask(join(cookie).bytes()).size(), 0u);
    }
    EXPECT_EQ(allocated_bytes(), before);
    lan.add_guest();
}

TEST_F(Packets, ACookieServesOneAddressForAShortTime) {
    Endpoint& other = lan.network.add();
    ASSERT_TRUE(other.open(socket.address().port));
    const Writer request = join(get_cookie());
    EXPECT_EQ(ask(request.bytes(), &other).size(), 0u);
    lan.pass(9 * second);
    EXPECT_EQ(ask(request.bytes()).size(), 1u);
    lan.pass(12 * second);
    EXPECT_EQ(ask(request.bytes()).size(), 0u);

    const Writer fresh = join(get_cookie());
    lan.host.close();
    lan.host.host();
    EXPECT_EQ(ask(fresh.bytes()).size(), 0u) << "each hosting has its own secret";
    EXPECT_TRUE(lan.host.joined.empty() && lan.host.gone.empty());
}

TEST_F(Packets, AConnectionTakesOnlyWhatItsPeerSealedAndOnlyOnce) {
    const HashKey key = connect();
    ASSERT_THAT(lan.host.joined, SizeIs(1));
    const Writer body = packet_of('h', 'i');
    const Writer good = seal(key, false, 2, true, body.bytes());
    for (size_t bit = 0; bit < good.size() * 8; ++bit) {
        std::vector<std::byte> changed(good.bytes().begin(), good.bytes().end());
        changed[bit / 8] ^= std::byte{1} << bit % 8;
        ask(changed);
    }
    ask(seal({key[0], key[1] + 1}, false, 2, true, body.bytes()).bytes());
    ask(seal(key, true, 2, true, body.bytes()).bytes());
    Endpoint& other = lan.network.add();
    ASSERT_TRUE(other.open(0));
    ask(good.bytes(), &other);
    EXPECT_THAT(lan.host.unreliable, IsEmpty());

    for (const uint32_t later : {3u, 514u, 8000u, 16000u, 16386u}) {
        ask(good.bytes());
        ask(seal(key, false, later, false, {}).bytes());
    }
    ask(good.bytes());
    EXPECT_THAT(lan.host.unreliable, ElementsAre("hi"));
    EXPECT_THAT(lan.host.gone, IsEmpty());
}

TEST_F(Packets, APeerThatBreaksTheRulesIsDropped) {
    using Size = uint16_t;
    const Writer bodies[] = {
        packet_of(uint8_t{99}),
        packet_of(Frame::message, Size{2}, 'a'),
        packet_of(Frame::message, Size{1101}, std::array<char, 1101>()),
        packet_of(Frame::segment, Size{0}, Size{0}),
        packet_of(Frame::segment, Size{0}, Size{1141}, std::array<char, 1141>()),
        packet_of(Frame::segment, Size{0}, Size{4}, abi::max_reliable_size + 1),
        packet_of(Frame::ack, Size{1}, uint8_t{0}),
        packet_of(Frame::clock, 'a'),
    };
    for (const Writer& body : bodies) {
        ++nonce;
        ask(seal(connect(), false, 2, false, body.bytes()).bytes());
        EXPECT_THAT(std::exchange(lan.host.gone, {}), ElementsAre(Station::Gone{lan.host.peer, Parting::broken}))
            << &body - bodies;
    }
    EXPECT_TRUE(lan.host.reliable.empty() && lan.host.unreliable.empty());
}

TEST_F(Packets, AGuestAndASearcherBelieveOnlyAnswersToTheirOwnRequests) {
    ASSERT_TRUE(socket.open(27411));
    Lan::Device& guest = lan.add();
    const auto answer = [&](Kind kind, uint64_t error, uint8_t version, const auto&... values) {
        lan.pass(second);
        const Writer request = answers(socket).back();
        Reader reader(request.bytes());
        const Writer reply = greeting_of({kind, Greeting::read(reader)->nonce + error, version}, values...);
        socket.send(guest.endpoint.address(), reply.bytes());
        lan.frame();
    };
    lan.host.close();
    guest.search();
    answer(Kind::advert, 1, protocol_version, uint64_t{1}, 'a');
    answer(Kind::advert, 0, protocol_version, uint64_t{2}, std::array<char, abi::max_advert_size + 1>());
    answer(Kind::advert, 0, protocol_version, uint64_t{3}, 'b');
    EXPECT_THAT(guest.listings(), ElementsAre("10.0.0.2:27411 b"));

    guest.connect("10.0.0.2:27411");
    answer(Kind::refusal, 1, protocol_version, Refusal::full);
    EXPECT_THAT(guest.gone, IsEmpty());
    answer(Kind::refusal, 0, protocol_version + 1, Refusal::other_version);
    EXPECT_THAT(guest.gone, ElementsAre(Station::Gone{guest.peer, Parting::broken}));
}

} // namespace
} // namespace pipit::test
