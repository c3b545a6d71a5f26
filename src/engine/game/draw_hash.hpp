#pragma once

#include <optional>

#include <pipit/abi/draw.hpp>

namespace pipit::engine {

/// A hash of what a list draws. It leaves out the keys and versions under which textures are kept.
[[nodiscard]] uint64_t hash_drawing(const abi::DrawList& list);

/// A hash of the whole of a list, or nothing if it is so large that hashing would slow each frame.
[[nodiscard]] std::optional<uint64_t> hash_if_small(const abi::DrawList& list);

} // namespace pipit::engine
