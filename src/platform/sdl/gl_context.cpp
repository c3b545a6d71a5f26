#include "platform/sdl/gl_context.hpp"

#include <utility>

namespace pipit::platform {
namespace {

void ask_for_version(int profile, int major, int minor) {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, profile);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, major);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, minor);
}

} // namespace

SDL_Window* GlContext::create_window(const char* title, int width, int height, uint32_t flags) {
    for (const SDL_GLattr size : {SDL_GL_RED_SIZE, SDL_GL_GREEN_SIZE, SDL_GL_BLUE_SIZE}) SDL_GL_SetAttribute(size, 8);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 16);
    return SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                            flags | SDL_WINDOW_OPENGL);
}

const char* GlContext::open(SDL_Window* window) {
    if (!window) window = hidden_ = create_window("", 1, 1, SDL_WINDOW_HIDDEN);
    if (!window) return SDL_GetError();
    window_ = window;
    ask_for_version(SDL_GL_CONTEXT_PROFILE_ES, 3, 0);
    context_ = SDL_GL_CreateContext(window);
    if (!context_) {
        ask_for_version(SDL_GL_CONTEXT_PROFILE_CORE, 3, 3);
        context_ = SDL_GL_CreateContext(window);
    }
    // With any other version, SDL's own renderer would close the window and open another.
    ask_for_version(0, 2, 1);
    if (context_) return nullptr;
    close();
    return "the driver has neither OpenGL ES 3.0 nor OpenGL 3.3";
}

void GlContext::close() {
    if (context_) SDL_GL_DeleteContext(std::exchange(context_, nullptr));
    if (hidden_) SDL_DestroyWindow(std::exchange(hidden_, nullptr));
}

} // namespace pipit::platform
