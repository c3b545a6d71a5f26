// Preloaded into a game, it plays a driver that resets whenever a file named `reset` appears. From then on, that
// context draws nothing.

#include <SDL.h>
#include <dlfcn.h>

#include <cstdio>
#include <cstring>

namespace {

bool asked_to_be_told = false;
bool dead = false;

template <class Function>
Function* real(Function* /*ours*/, const char* name) {
    return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

unsigned reset_status() {
    constexpr unsigned unknown_context_reset = 0x8255;
    dead = dead || std::remove("reset") == 0;
    return dead && asked_to_be_told ? unknown_context_reset : 0;
}

} // namespace

#pragma GCC visibility push(default)

int SDL_GL_SetAttribute(SDL_GLattr attribute, int value) {
    if (attribute == SDL_GL_CONTEXT_RESET_NOTIFICATION && value != 0) asked_to_be_told = true;
    return real(SDL_GL_SetAttribute, "SDL_GL_SetAttribute")(attribute, value);
}

void SDL_GL_DeleteContext(SDL_GLContext context) {
    dead = asked_to_be_told = false;
    real(SDL_GL_DeleteContext, "SDL_GL_DeleteContext")(context);
}

void SDL_GL_SwapWindow(SDL_Window* window) {
    if (!dead) real(SDL_GL_SwapWindow, "SDL_GL_SwapWindow")(window);
}

void* SDL_GL_GetProcAddress(const char* name) {
    if (std::strstr(name, "glGetGraphicsResetStatus")) return reinterpret_cast<void*>(&reset_status);
    return real(SDL_GL_GetProcAddress, "SDL_GL_GetProcAddress")(name);
}

#pragma GCC visibility pop
