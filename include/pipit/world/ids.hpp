#pragma once

// The plain values that name things in a world. All of them can be state.

#include <pipit/base/geometry.hpp>
#include <pipit/base/hash.hpp>

namespace pipit {

/// Names an object: keep this, and get the object with `world[id]`. Once the object is gone, the id names nothing.
struct ObjectId {
    uint32_t slot = 0;
    uint32_t serial = 0; ///< Counts the world's spawns, so a slot's next object has another.

    constexpr bool operator==(const ObjectId&) const = default;
    void state(auto& archive) { archive.parts(slot, serial); }
};

/// Names a tween or a timer: keep this, and get it with `world[id]`.
struct TweenId {
    uint32_t serial = 0;

    constexpr bool operator==(const TweenId&) const = default;
    void state(auto& archive) { archive.parts(serial); }
};

/// Up to 32 marks, which the game defines as bits: `enum : pipit::Tags { enemy = 1, bullet = 2 };`
using Tags = uint32_t;

/// The hash of a word, such as an event's name. It compares with a string: `event.name == "wave"`.
struct Name {
    constexpr Name() = default;
    constexpr Name(const char* word) : id(name_id(word)) {}
    constexpr Name(std::string_view word) : id(name_id(word)) {}

    uint32_t id = 0;

    constexpr bool operator==(const Name&) const = default;
    constexpr explicit operator bool() const { return id != 0; }
    void state(auto& archive) { archive.parts(id); }
};

/// Something that happened, for the game to read after the world's tick.
struct WorldEvent {
    Name name;
    ObjectId object; ///< Whom it concerns, if anyone. It can be read even if it has just been destroyed.
    Vec2 at;         ///< Where that object was, in the world.
    int32_t value = 0;

    void state(auto& archive) { archive.parts(name, object, at, value); }
};

/// As a number of repeats, or of seconds.
inline constexpr int32_t forever = -1;

} // namespace pipit
