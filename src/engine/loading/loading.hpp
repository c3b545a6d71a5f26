#pragma once

// The engine's view of loading textures and reading the player's files. It is abstract, so that a package which does
// neither links none of it.

#include <memory>
#include <string>

#include <pipit/abi/module.hpp>

#include "base/optional_parts.hpp"

namespace pipit::engine {

class Assets;

/// Where one instance of a game reads, and leaves its requests.
class LoadingPort {
public:
    virtual ~LoadingPort() = default;

    /// Offers the interfaces of a game and of a renderer.
    virtual void find(abi::InterfaceId id, abi::Interface* out) = 0;
    /// Forgets the tick's requests.
    virtual void clear() = 0;
};

class Loading {
public:
    virtual ~Loading() = default;

    [[nodiscard]] virtual std::unique_ptr<LoadingPort> open_port() = 0;
    /// Call it before a frame's ticks. It allows another frame's uploads.
    virtual void begin_frame() = 0;
    /// The same before a tick that no frame paces. It waits for the work under way, which such ticks would outrun.
    virtual void catch_up() = 0;
    /// Brings a live tick what has finished. Returns that as a parcel, which lasts until the next call.
    [[nodiscard]] virtual std::span<const std::byte> observe() = 0;
    /// The same from a recording.
    virtual void receive(std::span<const std::byte> parcel) = 0;
    /// Takes over a tick's requests.
    virtual void commit(LoadingPort& port) = 0;
    /// True, once, if the same draw list may now give another picture.
    [[nodiscard]] virtual bool take_change() = 0;
    /// True while the game has any, ready or not.
    [[nodiscard]] virtual bool has_textures() const = 0;

    /// Its part of a snapshot, which is empty for a game that has never loaded anything. It lasts until the next call.
    [[nodiscard]] virtual std::span<const std::byte> save() = 0;
    [[nodiscard]] virtual bool fits(std::span<const std::byte> saved) const = 0;
    /// `saved` fits. Its textures come back in the background, or when they are drawn.
    virtual void restore(std::span<const std::byte> saved) = 0;
};

/// `assets` must outlive it, and serves its images meanwhile. `game` is as `abi::StorageJob::folder`. A package whose
/// game loads nothing has another of these in base/optional_parts.cpp, which gives null.
extern "C" Loading* pipit_new_loading(abi::Module* host, Assets& assets, const std::string& game, bool replaying);

} // namespace pipit::engine
