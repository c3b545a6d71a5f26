#pragma once

#include <pipit/canvas.hpp>

namespace pipit {

/// Owns a canvas and takes it through its frames. Games never need one; tests and benchmarks that draw do.
///
///     Canvas& canvas = recorder.begin(info);
///     canvas.draw(image, {.at = position});
///     const abi::DrawList* list = recorder.finish();
class Recorder {
public:
    /// `owner` offers the assets interface, and the runtime interface if textures are to be kept between frames.
    explicit Recorder(abi::Module* owner) : canvas_(owner) {}

    /// Starts a frame. With no `info.local`, the screen is all of `info.view`.
    Canvas& begin(const abi::DrawInfo& info);
    /// Resets the settings, and puts later drawing over every layer so far. A frame has room for three of these.
    Canvas& begin_overlay();
    /// Ends the frame. The list stays valid until the next `begin`.
    const abi::DrawList* finish();

private:
    Canvas canvas_;
};

} // namespace pipit
