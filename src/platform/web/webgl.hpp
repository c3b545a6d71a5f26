#pragma once

#include <pipit/abi/gl.hpp>

namespace pipit::platform::web {

/// WebGL 2, which js/webgl.js makes look like OpenGL ES 3.0.
[[nodiscard]] abi::Ref<abi::GlApi> webgl();

} // namespace pipit::platform::web
