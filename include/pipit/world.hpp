#pragma once

// The 2D world: objects, behaviours, tweens, particles, a camera and scenes. See docs/world.md.

#include <pipit/pipit.hpp>
#include <pipit/world/animation.hpp>
#include <pipit/world/behaviours.hpp>
#include <pipit/world/collision.hpp>
#include <pipit/world/particles.hpp>
#include <pipit/world/scenes.hpp>
#include <pipit/world/tween.hpp>
