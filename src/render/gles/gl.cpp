#include "render/gles/gl.hpp"

#include <cstring>

namespace pipit::gles {
namespace {

#define PIPIT_GL_NAME(name, ...) "gl" #name "\0"
constexpr char function_names[] = PIPIT_GL_FUNCTIONS(PIPIT_GL_NAME);

bool draws_with_cpu(const char* driver) {
    for (const char* name : {"llvmpipe", "softpipe", "SwiftShader", "Software R", "Basic Render"}) {
        if (std::strstr(driver, name)) return true;
    }
    return false;
}

} // namespace

const char* Gl::load(abi::Ref<abi::GlApi> context) {
    // The members are in the order of the names. A loop is a tenth of the code of one assignment for each.
    auto* member = reinterpret_cast<std::byte*>(this);
    for (const char* name = function_names; name < std::end(function_names) - 1; name += std::strlen(name) + 1) {
        const abi::GlApi::Function function = context.call(&abi::GlApi::function, name);
        if (!function) return name;
        std::memcpy(member, static_cast<const void*>(&function), sizeof function);
        member += sizeof function;
    }

    driver = GetString(gl::renderer);
    if (!driver) return "glGetString";
    es = std::strncmp(GetString(gl::version), "OpenGL ES", 9) == 0;
    hardware = !draws_with_cpu(driver);
    GetIntegerv(gl::max_texture_size, &max_texture_side);
    GetIntegerv(gl::uniform_buffer_offset_alignment, &uniform_alignment);

    bool invalidates = es;
    int extensions = 0;
    GetIntegerv(gl::num_extensions, &extensions);
    for (int i = 0; i < extensions && !invalidates; ++i) {
        invalidates = std::strcmp(GetStringi(gl::extensions, i), "GL_ARB_invalidate_subdata") == 0;
    }
    InvalidateFramebuffer = reinterpret_cast<decltype(InvalidateFramebuffer)>(
        invalidates ? context.call(&abi::GlApi::function, "glInvalidateFramebuffer") : nullptr);
    return nullptr;
}

} // namespace pipit::gles
