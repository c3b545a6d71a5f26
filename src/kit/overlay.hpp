#pragma once

#include <pipit/canvas.hpp>
#include <pipit/recorder.hpp>

namespace pipit::kit {

/// A text size in proportion to the screen, whatever the canvas's units, but large enough to read.
[[nodiscard]] float text_size(const Canvas& canvas, float lines_across);

/// The frame rate, where the time goes, and a graph of recent frames.
void draw_frame_stats(Canvas& canvas, const abi::FrameStats& stats);

} // namespace pipit::kit

/// Says sorry for a crash, if that is due. A package without reports has an empty one in base/optional_parts.cpp.
extern "C" void pipit_draw_apology(pipit::Recorder* recorder, pipit::abi::Module* owner);
