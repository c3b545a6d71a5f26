#pragma once

// Collision without a world: shapes, pixel masks, a broad phase, rays and move-and-slide. See docs/collision.md.

#include <pipit/collision/broad_phase.hpp>
#include <pipit/collision/collider.hpp>
#include <pipit/collision/mover.hpp>
