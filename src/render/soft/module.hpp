#pragma once

#include <pipit/abi/module.hpp>

PIPIT_EXPORT pipit::abi::Module* pipit_soft_create(pipit::abi::Module* owner);
PIPIT_EXPORT void pipit_soft_release(pipit::abi::Module* module);
