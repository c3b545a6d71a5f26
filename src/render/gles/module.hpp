#pragma once

#include <pipit/abi/module.hpp>

/// Its owner offers the assets and GL interfaces, and may offer render options. It opens the context itself. If it
/// cannot start, it logs why as a warning or less, since the owner may have another renderer.
PIPIT_EXPORT pipit::abi::Module* pipit_gles_create(pipit::abi::Module* owner);
PIPIT_EXPORT void pipit_gles_release(pipit::abi::Module* module);
