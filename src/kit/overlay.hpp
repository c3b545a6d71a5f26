#pragma once

// What the kit draws over a game.

#include <pipit/canvas.hpp>

namespace pipit::kit {

/// Dims the game, and says how to resume on this device.
void draw_pause_screen(Canvas& canvas);

/// The frame rate, where the time goes, and a graph of recent frames.
void draw_frame_stats(Canvas& canvas, const abi::FrameStats& stats);

} // namespace pipit::kit
