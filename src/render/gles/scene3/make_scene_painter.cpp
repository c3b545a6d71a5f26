// Alone in its file, so that a package can link another in its place.

#include "render/gles/scene3/painter.hpp"

namespace pipit::gles {

[[gnu::weak]] ScenePainter* pipit_new_gles_painter(const ScenePainter::Host& host) {
    Gl3 functions{};
    if (const char* missing = load_functions(host.context, PIPIT_GL_3D_FUNCTIONS(PIPIT_GL_NAME), &functions)) {
        host.log.error("the gles renderer cannot draw 3D: the driver lacks %s", missing);
        return nullptr;
    }
    return new Painter(host, functions);
}

} // namespace pipit::gles
