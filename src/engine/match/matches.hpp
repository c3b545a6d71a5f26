#pragma once

// The engine's view of matches. It is abstract, so that a package whose game has none links none of it.

#include <memory>

#include <pipit/abi/match.hpp>
#include <pipit/base/archive.hpp>

#include "base/optional_parts.hpp"

namespace pipit::engine {

class Engine;
class Matches;
class Recorder;
struct Layout;

/// A game's request, with a copy of its text.
struct MatchOrder {
    abi::MatchAction action = abi::MatchAction::leave;
    char name[abi::max_player_name + 1]{};
    char address[abi::max_match_address + 1]{};
    int32_t seats = 0;
    int32_t input_delay = 0;
    int32_t player = 0;

    bool operator==(const MatchOrder&) const = default;
};

/// Where one instance of a game reads the news, and leaves its requests.
class MatchPort {
public:
    virtual ~MatchPort() = default;

    virtual void find(abi::InterfaceId id, abi::Interface* out) = 0;

    Buffer<MatchOrder> orders;
};

class Matches {
public:
    virtual ~Matches() = default;

    [[nodiscard]] virtual std::unique_ptr<MatchPort> open_port() = 0;
    /// Finds the platform's link. A replay has none.
    virtual void open(abi::Module* host) = 0;

    /// Call these before and after a frame's steps.
    virtual void receive(int64_t now) = 0;
    virtual void send() = 0;
    /// Does all that a tick's worth of time calls for. Outside a match, that is one tick.
    virtual void step(bool heard) = 0;
    /// The engine is finishing. Tells the others, and leaves the game at its last confirmed tick.
    virtual void close() = 0;
    /// The engine is about to be reloaded. Leaves any match, room or search, and says so. A guest has its own game
    /// back.
    virtual void abandon() = 0;

    /// Records the news for the next tick, if it has changed.
    virtual void record(Recorder& recorder) = 0;
    /// Takes the news from a recording. An empty parcel changes nothing.
    virtual void follow(std::span<const std::byte> parcel) = 0;
    /// Takes over a tick's requests.
    virtual void commit(MatchPort& port) = 0;
    /// Adds the news to a recording's snapshot, or takes it from one. Where there is none, nothing has happened yet.
    virtual void state(Archive& archive) = 0;

    /// In a match, makes a layout show the host's canvas.
    virtual void fit(Layout& layout) const = 0;
    [[nodiscard]] virtual bool playing() const = 0;
    /// True in a search, a room or a match.
    [[nodiscard]] virtual bool active() const = 0;
};

/// It uses nothing of `engine`, which is still being made, until `open`. A package whose game has no matches has
/// another of these in base/optional_parts.cpp, which gives null.
extern "C" Matches* pipit_new_matches(Engine& engine);

} // namespace pipit::engine
