#include "platform/common/link/connection.hpp"

namespace pipit::platform::link {
namespace {

using abi::Parting;

constexpr size_t header_size = 2;
constexpr size_t tag_size = 4;
constexpr size_t max_body_size = max_packet_size - header_size - tag_size;
constexpr size_t message_header_size = 3;
constexpr uint32_t number_mask = 0x3fff;

/// An idle side sends this often, and a busy one adds its clock this often.
constexpr int64_t heartbeat = 250 * millisecond;
constexpr size_t max_unreliable_backlog = 64 << 10;
/// So that one frame's burst fits the other side's socket.
constexpr int max_segments_at_once = 32;
constexpr int goodbye_copies = 3;

uint32_t tag_of(const HashKey& key, bool from_host, uint32_t number, Bytes bytes) {
    return static_cast<uint32_t>(siphash(key, uint64_t{from_host} << 32 | number, bytes));
}

} // namespace

Writer seal(const HashKey& key, bool from_host, uint32_t number, bool bare, Bytes body) {
    Writer packet;
    packet.put(static_cast<uint8_t>(sealed_bit | (bare ? bare_bit : 0) | (number & number_mask) >> 8),
               static_cast<uint8_t>(number));
    packet.add(body);
    packet.put(tag_of(key, from_host, number, packet.bytes()));
    return packet;
}

Connection::Connection(Socket& socket, const Address& address, const HashKey& key, bool is_host, int64_t now)
    : socket_(socket),
      address_(address),
      key_(key),
      is_host_(is_host),
      started_(now),
      last_heard_(now),
      last_sent_(now - heartbeat),
      last_clock_(now - heartbeat) {}

bool Connection::read(Bytes packet, int64_t now) {
    if (packet.size() < header_size + tag_size) return false;
    const Bytes covered = packet.first(packet.size() - tag_size);
    Reader body(covered);
    const auto flags = body.get<uint8_t>();
    // Of the numbers that end in the packet's 14 bits, it has the one nearest to the newest.
    const uint32_t lowest = newest_ - number_mask / 2;
    const uint32_t number = lowest + (((uint32_t{flags} << 8 | body.get<uint8_t>()) - lowest) & number_mask);
    if (Reader(packet.last(tag_size)).get<uint32_t>() != tag_of(key_, !is_host_, number, covered)) return false;
    if (ended_ || !is_new(number)) return true;

    heard_ = true;
    last_heard_ = now;
    if ((flags & bare_bit) != 0) {
        keep(body.rest());
        return true;
    }
    while (!ended_ && !body.rest().empty()) {
        if (!read_frame(body, now) || body.failed()) end(Parting::broken);
    }
    return true;
}

bool Connection::is_new(uint32_t number) {
    const auto lead = static_cast<int32_t>(number - newest_);
    if (lead <= -static_cast<int32_t>(remembered_packets)) return false;
    if (lead > 0) newest_ = number;
    return std::exchange(seen_[number % remembered_packets], number) != number;
}

bool Connection::read_frame(Reader& body, int64_t now) {
    switch (const auto frame = body.get<Frame>()) {
        case Frame::message: {
            const Bytes message = body.bytes(body.get<uint16_t>());
            if (!body.failed()) keep(message);
            return true;
        }
        case Frame::segment: return receiver_.read_segment(body);
        case Frame::ack: return sender_.read_ack(body, now, round_trip_);
        case Frame::clock:
        case Frame::clock_and_echo:
            clock_lead_ = static_cast<uint16_t>(body.get<uint16_t>() - stamp_of(now));
            if (frame == Frame::clock_and_echo) round_trip_.add(time_since(body.get<uint16_t>(), now));
            return true;
        case Frame::goodbye: {
            const auto cause = Parting{body.get<uint8_t>()};
            ended_ = cause == Parting::left || cause == Parting::timed_out ? cause : Parting::broken;
            return true;
        }
    }
    return false;
}

void Connection::keep(Bytes unreliable) {
    if (unreliable.size() > abi::max_unreliable_size) return end(Parting::broken);
    if (unreliable_in_.size() < max_unreliable_backlog) unreliable_in_.add_message(unreliable);
}

void Connection::check_silence(int64_t now) {
    if (now - last_heard_ >= abi::link_timeout) end(Parting::timed_out);
}

bool Connection::take_message(abi::LinkEvent& event) {
    std::optional<Bytes> message = receiver_.take_message();
    if (receiver_.overlong()) end(Parting::broken);
    event.delivery = message ? abi::Delivery::reliable : abi::Delivery::unreliable;
    if (!message) message = unreliable_in_.take_message();
    if (message) event.bytes = abi::array_of(*message);
    return message.has_value();
}

abi::LinkError Connection::send(abi::Delivery delivery, Bytes message) {
    const bool reliable = delivery == abi::Delivery::reliable;
    if (message.size() > (reliable ? abi::max_reliable_size : abi::max_unreliable_size))
        return abi::LinkError::too_large;
    if (reliable) return sender_.add(message) ? abi::LinkError::none : abi::LinkError::backlog;
    if (unreliable_out_.size() >= max_unreliable_backlog) return abi::LinkError::backlog;
    unreliable_out_.add_message(message);
    return abi::LinkError::none;
}

void Connection::flush(int64_t now) {
    if (ended_ || !heard_) return;
    sender_.find_losses(now, round_trip_);
    int segments = 0;
    for (bool first = true;; first = false) {
        Writer body;
        // The clock rides with whatever goes. At first it is in every packet, so that both soon know the round trip.
        if (first && (now - last_clock_ >= heartbeat || now - started_ < 4 * heartbeat)) write_clock(body, now);
        const size_t clock_size = body.size();
        if (first) receiver_.write_ack(body);
        Bytes message;
        while (unreliable_out_.size() > 0 &&
               body.size() + message_header_size + unreliable_out_.first_size() <= max_body_size) {
            message = *unreliable_out_.take_message();
            body.put(Frame::message, static_cast<uint16_t>(message.size()));
            body.add(message);
        }
        while (segments < max_segments_at_once && sender_.write_segment(body, max_body_size - body.size(), now))
            ++segments;
        if (body.size() == clock_size && now - last_sent_ < heartbeat) break;

        const bool bare = message.data() && body.size() == message_header_size + message.size();
        transmit(bare, bare ? message : body.bytes());
        last_sent_ = now;
        if (clock_size > 0) last_clock_ = now;
    }
    if (leaving_since_ && (sender_.all_arrived() || now - *leaving_since_ >= 2 * abi::link_timeout)) end(Parting::left);
}

void Connection::greet(int64_t now) {
    Writer body;
    write_clock(body, now);
    transmit(false, body.bytes());
}

void Connection::write_clock(Writer& body, int64_t now) {
    body.put(clock_lead_ ? Frame::clock_and_echo : Frame::clock, stamp_of(now));
    // The echo is moved on by the time that it has waited here.
    if (clock_lead_) body.put(static_cast<uint16_t>(stamp_of(now) + *clock_lead_));
}

void Connection::end(Parting cause) {
    if (ended_) return;
    ended_ = cause;
    Writer body;
    body.put(Frame::goodbye, static_cast<uint8_t>(cause));
    for (int i = 0; heard_ && i < goodbye_copies; ++i) transmit(false, body.bytes());
}

void Connection::transmit(bool bare, Bytes body) {
    socket_.send(address_, seal(key_, is_host_, ++sent_count_, bare, body).bytes());
}

} // namespace pipit::platform::link
