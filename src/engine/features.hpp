#pragma once

#include <pipit/abi/module.hpp>

namespace pipit::engine {

/// The table of an optional feature, or null if it is left out. features.cpp lists them all. A package that links a
/// shorter list in its place carries none of the others' code.
[[nodiscard]] const void* feature_table(abi::InterfaceId id);

template <class Api>
[[nodiscard]] const Api* feature() {
    return static_cast<const Api*>(feature_table(Api::id));
}

} // namespace pipit::engine
