#pragma once

#include <memory>

#include "platform/common/link/connection.hpp"
#include "platform/common/link/search.hpp"

namespace pipit::platform::link {

/// A link over anything that carries packets and may lose them. It has the handshake, and a connection for each peer.
/// Its socket is open only while it hosts, searches or has a host.
class DatagramLink {
public:
    /// `socket` must outlive this.
    explicit DatagramLink(Socket& socket) : socket_(socket) {}
    DatagramLink(const DatagramLink&) = delete;
    ~DatagramLink() { close(); }

    [[nodiscard]] abi::Ref<abi::LinkApi> api();
    /// True while it answers searches.
    [[nodiscard]] bool advertising() const { return role_ == Role::host && !advert_.empty(); }

private:
    enum class Role : uint8_t { none, searcher, host, guest };

    struct Seat {
        abi::Peer peer = abi::Peer::none;
        std::unique_ptr<Connection> connection; ///< A guest has none until it is challenged.
        std::optional<abi::Parting> failure;    ///< Why a guest's handshake ended.
        bool announced = false;
        bool dismissed = false; ///< The caller wants no more of it.
    };

    // `abi::LinkApi` describes these.
    abi::LinkError host(uint32_t game, const abi::Bytes* advert);
    void address(abi::LinkAddress* out);
    abi::LinkError search(uint32_t game);
    void listings(abi::Array<abi::Listing>* out) const;
    abi::LinkError connect(const char* address, abi::Peer* out);
    void receive(int64_t now);
    bool event(abi::LinkEvent* out);
    abi::LinkError send(abi::Peer peer, abi::Delivery delivery, const abi::Bytes* bytes);
    void flush(int64_t now);
    int64_t round_trip(abi::Peer peer);
    void disconnect(abi::Peer peer);
    void close();

    [[nodiscard]] abi::LinkError open(Role role);
    [[nodiscard]] Seat* find(abi::Peer peer);
    /// Null unless messages can go to `peer`.
    [[nodiscard]] Connection* connection_to(abi::Peer peer);
    [[nodiscard]] bool event_of(Seat& seat, abi::LinkEvent& event);
    /// Of peers that have gone, and owe the caller no event.
    void clear_seats();
    void vacate(Seat& seat);

    void read(const Address& from, Bytes packet);
    void answer_stranger(const Address& from, const Greeting& greeting, Reader& packet);
    void admit(const Address& from, uint64_t nonce, const HashKey& cookie);
    [[nodiscard]] HashKey cookie_for(const Address& from, uint64_t nonce, int64_t time) const;
    [[nodiscard]] bool joining() const;
    void knock();
    void read_answer(const Greeting& greeting, Reader& packet);

    Socket& socket_;
    Role role_ = Role::none;
    uint16_t port_ = 0;
    int64_t now_ = 0;
    struct {
        HashKey key{};      ///< Makes a host's cookies.
        uint64_t nonce = 0; ///< Of a guest's or a searcher's requests, and a host's id in its adverts.
    } secrets_;

    uint32_t game_ = 0;
    Buffer<std::byte> advert_;
    std::unique_ptr<Search> search_;

    Address host_address_;
    std::optional<int64_t> first_knock_;
    int64_t next_knock_ = 0;

    uint32_t last_peer_ = 0;
    Seat seats_[abi::max_guests];        ///< A guest uses the first.
    const Connection* lender_ = nullptr; ///< The caller holds one of its messages,
    std::unique_ptr<Connection> lent_;   ///< so it is kept here once its seat is empty.
};

} // namespace pipit::platform::link
