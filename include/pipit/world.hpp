#pragma once

// The 2D world: objects, behaviours, tweens, particles, a camera and scenes. See docs/world.md.

#include <pipit/pipit.hpp>
#include <pipit/world/pool.hpp>
#include <pipit/world/world.hpp>
