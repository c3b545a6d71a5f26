#pragma once

#include "platform/common/packaged_game.hpp"
#include "platform/fbdev/kernel.hpp"

namespace pipit::platform::fbdev {

/// Takes `game` from `open` to `close` on a handheld. False if it failed.
[[nodiscard]] bool play(PackagedGame& game, Kernel& kernel);

} // namespace pipit::platform::fbdev
