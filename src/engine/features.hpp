#pragma once

#include <optional>
#include <utility>

#include <pipit/abi/module.hpp>

namespace pipit::engine {

/// The table of an optional feature, or null if it is left out. features.cpp lists them all. A package that links a
/// shorter list in its place carries none of the others' code.
[[nodiscard]] const void* feature_table(abi::InterfaceId id);

template <class Api>
[[nodiscard]] const Api* feature() {
    return static_cast<const Api*>(feature_table(Api::id));
}

// Parts of the engine that a package can do without. Where one is false, link-time optimisation drops its code.
extern const bool with_sound;   ///< False if the pack has no sound.
extern const bool with_saves;   ///< False if the game has no id, and so cannot save.
extern const bool with_replays; ///< Recording, replaying and verifying, which only the simulator asks for.
/// False if each of the pack's images has one size.
extern const bool with_art_sizes;

/// An `optional` that the optimiser knows to be empty unless `built_in`.
template <class T, const bool& built_in>
class Part {
public:
    Part() : value_() {}
    Part(const Part&) = delete;
    ~Part() {
        if (built_in) value_.~optional();
    }

    explicit operator bool() const { return built_in && value_.has_value(); }
    T* operator->() { return &*value_; }
    const T* operator->() const { return &*value_; }
    T& operator*() { return *value_; }
    template <class... Arguments>
    T& emplace(Arguments&&... arguments) {
        return value_.emplace(std::forward<Arguments>(arguments)...);
    }
    void reset() {
        if (built_in) value_.reset();
    }

private:
    union { // So that T's destructor can be dropped too.
        std::optional<T> value_;
    };
};

} // namespace pipit::engine
