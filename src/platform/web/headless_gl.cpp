// In a browser, the context with no display is that of an offscreen canvas.

#include "platform/egl/headless_gl.hpp"

#include "platform/web/webgl.hpp"

namespace pipit::platform {

abi::Ref<abi::GlApi> HeadlessGl::api() { return web::webgl(); }

void HeadlessGl::close() { web::webgl().call(&abi::GlApi::close); }

} // namespace pipit::platform
