#pragma once

#include <pipit/canvas.hpp>

namespace pipit::kit {

/// The frame rate, where the time goes, and a graph of recent frames.
void draw_frame_stats(Canvas& canvas, const abi::FrameStats& stats);

} // namespace pipit::kit
