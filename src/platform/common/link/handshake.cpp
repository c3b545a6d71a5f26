// The part of `DatagramLink` that deals with strangers:
//
//     guest: hello   host: challenge, with a cookie   guest: join, with that cookie   host, then guest: a sealed packet
//
// The cookie is a keyed hash of the guest's address, so only a guest that receives at that address can return it, and
// the host remembers nothing until one does. It then serves as the connection's key.

#include "platform/common/link/datagram_link.hpp"

namespace pipit::platform::link {
namespace {

using abi::Parting;

constexpr int64_t knock_interval = 200 * millisecond;
/// A cookie is good in the period in which it was made, and in the next.
constexpr int64_t cookie_period = 2 * abi::link_timeout;

} // namespace

// A request is padded so that the answer is no larger, and one that is short gets none.
void DatagramLink::answer_stranger(const Address& from, const Greeting& greeting, Reader& packet) {
    const bool understood = greeting.version == protocol_version;
    if (greeting.kind == Kind::hello && packet.rest().size() >= sizeof(uint16_t) + sizeof(HashKey)) {
        if (!understood) return Greeting{Kind::refusal, greeting.nonce}.send(socket_, from, Refusal::other_version);
        const auto stamp = packet.get<uint16_t>();
        Greeting{Kind::challenge, greeting.nonce}.send(socket_, from, stamp, cookie_for(from, greeting.nonce, now_));
    } else if (understood && greeting.kind == Kind::join && packet.rest().size() == sizeof(HashKey)) {
        admit(from, greeting.nonce, packet.get<HashKey>());
    } else if (understood && greeting.kind == Kind::search && Greeting::size + packet.rest().size() >= search_size) {
        if (packet.get<uint32_t>() != game_ || advert_.empty()) return;
        Writer answer;
        Greeting{Kind::advert, greeting.nonce}.write(answer);
        answer.put(secrets_.nonce);
        answer.add(advert_);
        socket_.send(from, answer.bytes());
    }
}

void DatagramLink::admit(const Address& from, uint64_t nonce, const HashKey& cookie) {
    const auto was_made_at = [&](int64_t time) { // It takes as long wherever they differ.
        const HashKey made = cookie_for(from, nonce, time);
        return ((made[0] ^ cookie[0]) | (made[1] ^ cookie[1])) == 0;
    };
    if (!was_made_at(now_) && !was_made_at(now_ - cookie_period)) return;

    Seat* place = nullptr;
    for (Seat& seat : seats_) {
        if (seat.connection ? seat.connection->key() == cookie : !place) place = &seat;
    }
    if (!place) return Greeting{Kind::refusal, nonce}.send(socket_, from, Refusal::full);
    if (!place->connection)
        *place = {abi::Peer{++last_peer_}, std::make_unique<Connection>(socket_, from, cookie, true, now_)};
    if (!place->connection->heard()) place->connection->greet(now_);
}

HashKey DatagramLink::cookie_for(const Address& from, uint64_t nonce, int64_t time) const {
    Writer facts;
    facts.put(from.ip, from.zone, from.port, nonce, time / cookie_period);
    return {siphash(secrets_.key, 0, facts.bytes()), siphash(secrets_.key, 1, facts.bytes())};
}

bool DatagramLink::joining() const {
    const Seat& seat = seats_[0];
    return role_ == Role::guest && !seat.failure && !(seat.connection && seat.connection->heard());
}

void DatagramLink::knock() {
    if (now_ < next_knock_) return;
    next_knock_ = now_ + knock_interval;
    if (!first_knock_) first_knock_ = now_;
    if (const Connection* connection = seats_[0].connection.get()) {
        Greeting{Kind::join, secrets_.nonce}.send(socket_, host_address_, connection->key());
    } else {
        Greeting{Kind::hello, secrets_.nonce}.send(socket_, host_address_, stamp_of(now_), HashKey{});
    }
}

void DatagramLink::read_answer(const Greeting& greeting, Reader& packet) {
    Seat& seat = seats_[0];
    if (greeting.kind == Kind::refusal)
        seat.failure = packet.get<Refusal>() == Refusal::full ? Parting::full : Parting::broken;
    if (greeting.kind != Kind::challenge || greeting.version != protocol_version || seat.connection) return;
    const auto stamp = packet.get<uint16_t>();
    const auto cookie = packet.get<HashKey>();
    if (packet.failed()) return;
    seat.connection = std::make_unique<Connection>(socket_, host_address_, cookie, false, now_);
    seat.connection->round_trip().add(time_since(stamp, now_));
    next_knock_ = now_;
}

} // namespace pipit::platform::link
