// The packet readers of a host, a guest and a searcher, on the simulated network. An input is a list of steps, each a
// byte for its kind, two for a size, and that many bytes. A fuzzer cannot guess a nonce or a key, so most kinds of step
// add the right ones.

#include <cstdlib>

#include "fuzz.hpp"
#include "platform/common/link/address_text.hpp"
#include "platform/common/link/simulated_network.hpp"
#include "platform/link/station.hpp"

namespace {

using namespace pipit;
using namespace platform::link;

enum class Step : uint8_t { to_host, frames, bare, to_guest, frames_to_guest, to_searcher, wait, send, leave, count };

class Rig {
public:
    Rig() {
        host_.host();
        searcher_.search();
        guest_.connect("10.0.0.4");
        if (!peer_.open(first_port) || !stranger_.open(0)) std::abort();
        Greeting{Kind::hello}.send(peer_, host_end_.address(), uint16_t{}, HashKey{});
        frame();
        Greeting{Kind::join}.send(peer_, host_end_.address(), key_);
        frame();
        play(Step::frames, {});
        if (host_.joined.size() != 1 || nonces_[0] == 0 || nonces_[1] == 0) std::abort();
    }

    void play(Step step, Bytes bytes) {
        switch (step) {
            case Step::to_host: stranger_.send(host_end_.address(), bytes); break;
            case Step::frames:
            case Step::bare:
                peer_.send(host_end_.address(), seal(key_, false, ++count_, step == Step::bare, bytes).bytes());
                break;
            case Step::to_guest: answer(guest_end_, nonces_[0], bytes); break;
            case Step::frames_to_guest:
                peer_.send(guest_end_.address(), seal({}, true, ++count_, false, bytes).bytes());
                break;
            case Step::to_searcher: answer(searcher_end_, nonces_[1], bytes); break;
            case Step::wait: now_ += Reader(bytes).get<uint8_t>() * 20 * millisecond; break;
            case Step::send: host_.send(std::string(Reader(bytes).get<uint16_t>(), 'a')); break;
            default: host_.link.call(&test::Station::Api::disconnect, host_.peer);
        }
        frame();
        size_t answered = 0;
        Address from;
        while (const auto size = stranger_.receive(from, packet_)) answered += *size;
        if (answered > (step == Step::to_host ? bytes.size() : 0)) std::abort();
        (void)searcher_.listings();
    }

private:
    void answer(Endpoint& to, uint64_t nonce, Bytes bytes) {
        Reader rest(bytes);
        Writer packet;
        Greeting{rest.get<Kind>(), nonce, rest.get<uint8_t>()}.write(packet);
        packet.add(rest.rest());
        peer_.send(to.address(), packet.bytes());
    }

    void frame() {
        network_.advance(now_ += 16 * millisecond);
        for (test::Station* station : {&host_, &guest_, &searcher_}) station->frame(now_);
        Address from;
        while (const auto size = peer_.receive(from, packet_)) {
            Reader reader({packet_, *size});
            const std::optional<Greeting> greeting = Greeting::read(reader);
            if (greeting && greeting->kind == Kind::hello) nonces_[0] = greeting->nonce;
            if (greeting && greeting->kind == Kind::search) nonces_[1] = greeting->nonce;
            if (greeting && greeting->kind == Kind::challenge)
                key_ = Reader(reader.rest().last(sizeof key_)).get<HashKey>();
        }
    }

    SimulatedNetwork network_;
    Endpoint& host_end_ = network_.add();
    Endpoint& guest_end_ = network_.add();
    Endpoint& searcher_end_ = network_.add();
    Endpoint& peer_ = network_.add(); ///< The host's guest, and the others' host.
    Endpoint& stranger_ = network_.add();
    test::Station host_{host_end_.api()};
    test::Station guest_{guest_end_.api()};
    test::Station searcher_{searcher_end_.api()};
    HashKey key_{};
    uint64_t nonces_[2]{};
    uint32_t count_ = 0;
    int64_t now_ = 0;
    std::byte packet_[max_packet_size]{};
};

struct Seed : std::vector<uint8_t> {
    template <class... T>
    Seed& add(Step step, const T&... values) {
        Writer bytes;
        bytes.put(step, static_cast<uint16_t>((sizeof values + ... + 0)), values...);
        for (const std::byte byte : bytes.bytes()) push_back(static_cast<uint8_t>(byte));
        return *this;
    }
};

} // namespace

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    Rig rig;
    for (Reader input(std::as_bytes(std::span(data, size))); !input.rest().empty();) {
        const auto step = static_cast<Step>(input.get<uint8_t>() % static_cast<uint8_t>(Step::count));
        const size_t count = input.get<uint16_t>() % (max_packet_size - Greeting::size);
        rig.play(step, input.bytes(std::min(count, input.rest().size())));
    }
    return 0;
}

std::vector<std::vector<uint8_t>> fuzz_seeds() {
    using Short = uint16_t;
    constexpr uint8_t version = protocol_version;
    constexpr uint64_t nonce = 1;
    return {
        Seed()
            .add(Step::to_host, Greeting::pipit, version, Kind::hello, nonce, Short{}, HashKey{})
            .add(Step::to_host, Greeting::pipit, version, Kind::join, nonce, HashKey{})
            .add(Step::to_host, Greeting::pipit, version, Kind::search, nonce, test::Station::game,
                 std::array<char, 132>()),
        Seed()
            .add(Step::frames, Frame::segment, Short{1}, Short{2}, 'h', 'i', Frame::message, Short{1}, 'a')
            .add(Step::frames, Frame::clock_and_echo, Short{5}, Short{9}, Frame::segment, Short{0}, Short{4}, 2u)
            .add(Step::bare, 'b')
            .add(Step::frames, Frame::goodbye, uint8_t{0}),
        Seed()
            .add(Step::send, Short{30'000})
            .add(Step::frames, Frame::ack, Short{2}, uint8_t{1}, uint8_t{0xf6})
            .add(Step::wait, uint8_t{50})
            .add(Step::leave)
            .add(Step::frames, Frame::ack, Short{16}, uint8_t{0}),
        Seed()
            .add(Step::to_guest, Kind::challenge, version, Short{}, HashKey{})
            .add(Step::frames_to_guest, Frame::clock, Short{1}, Frame::message, Short{1}, 'a')
            .add(Step::wait, uint8_t{255}),
        Seed()
            .add(Step::to_searcher, Kind::advert, version, nonce, 'a', 'b')
            .add(Step::wait, uint8_t{200})
            .add(Step::to_guest, Kind::refusal, version, Refusal::full),
    };
}
