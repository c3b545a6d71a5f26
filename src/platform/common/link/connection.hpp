#pragma once

#include "platform/common/link/reliable.hpp"

namespace pipit::platform::link {

/// Seals a packet's `body`. `number` counts the packets that one side has sent.
[[nodiscard]] Writer seal(const HashKey& key, bool from_host, uint32_t number, bool bare, Bytes body);

/// One side of what follows a handshake. It does nothing of its own accord until it has heard from the other.
class Connection {
public:
    /// `socket` must outlive this.
    Connection(Socket& socket, const Address& address, const HashKey& key, bool is_host, int64_t now);

    [[nodiscard]] const Address& address() const { return address_; }
    [[nodiscard]] const HashKey& key() const { return key_; }
    [[nodiscard]] RoundTrip& round_trip() { return round_trip_; }
    [[nodiscard]] bool heard() const { return heard_; }
    /// Why it is over, if it is. Messages may still wait to be taken.
    [[nodiscard]] std::optional<abi::Parting> ended() const { return ended_; }

    /// False if the packet was not sealed for this connection.
    bool read(Bytes packet, int64_t now);
    void check_silence(int64_t now);
    /// Fills the event's `delivery` and `bytes`, which last until the next `read`.
    [[nodiscard]] bool take_message(abi::LinkEvent& event);

    [[nodiscard]] abi::LinkError send(abi::Delivery delivery, Bytes message);
    void flush(int64_t now);
    /// Sends one small packet, which shows the other side that this one has the key.
    void greet(int64_t now);
    /// Ends once the reliable messages have arrived, or have had their time.
    void leave(int64_t now) { leaving_since_ = now; }
    /// Tells the other side, without waiting to hear that it knows.
    void end(abi::Parting cause);

private:
    static constexpr uint32_t remembered_packets = 512;

    [[nodiscard]] bool is_new(uint32_t number);
    [[nodiscard]] bool read_frame(Reader& body, int64_t now);
    void keep(Bytes unreliable);
    void write_clock(Writer& body, int64_t now);
    void transmit(bool bare, Bytes body);

    Socket& socket_;
    Address address_;
    HashKey key_;
    bool is_host_;
    bool heard_ = false;
    std::optional<abi::Parting> ended_;
    std::optional<int64_t> leaving_since_;

    int64_t started_;
    int64_t last_heard_;
    int64_t last_sent_;
    int64_t last_clock_;
    std::optional<uint16_t> clock_lead_; ///< The other side's latest stamp, less ours when it came.
    RoundTrip round_trip_;

    uint32_t sent_count_ = 0;
    uint32_t newest_ = 0;
    uint32_t seen_[remembered_packets]{};

    ByteQueue unreliable_out_;
    ByteQueue unreliable_in_;
    StreamSender sender_;
    StreamReceiver receiver_;
};

} // namespace pipit::platform::link
