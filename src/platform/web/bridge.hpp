#pragma once

// How C++ and the scripts in js/ call each other. js/bridge.js is the other half.

#include <pipit/base/buffer.hpp>

/// Declares a function of the scripts' `imports.pipit`.
#define PIPIT_FROM_SCRIPT(name) extern "C" [[clang::import_module("pipit"), clang::import_name(#name)]]
/// Defines a function of the scripts' `wasm`.
#define PIPIT_TO_SCRIPT(name) extern "C" [[clang::export_name(#name)]]

namespace pipit::platform::web {

/// Takes the oldest of the values that a script has passed to `give`. False if that is null, which leaves `bytes`
/// empty. A zero follows the bytes, so text is a C string.
bool receive(Buffer<char>& bytes);

} // namespace pipit::platform::web
