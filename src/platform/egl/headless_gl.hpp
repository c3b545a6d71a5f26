#pragma once

#include <pipit/abi/gl.hpp>

namespace pipit::platform {

/// A GL context with no display, through surfaceless EGL. The library is loaded when a context is first opened, so a
/// program that has this still starts without it.
class HeadlessGl {
public:
    /// With a size, the context has a hidden window. Without, a renderer can only draw into memory.
    explicit HeadlessGl(int32_t width = 0, int32_t height = 0) : width_(width), height_(height) {}
    HeadlessGl(const HeadlessGl&) = delete;
    ~HeadlessGl() { close(); }

    [[nodiscard]] abi::Ref<abi::GlApi> api();

    // These are `abi::GlApi`.
    const char* open();
    void make_current();
    abi::GlApi::Function function(const char* name) { return get_function_(name); }
    void close();

private:
    template <class Result = unsigned, class... Arguments>
    Result egl(const char* name, Arguments... arguments);
    bool create_context(bool es);

    int32_t width_;
    int32_t height_;
    abi::GlApi::Function (*get_function_)(const char*) = nullptr;
    void* (*current_context_)() = nullptr;
    void* display_ = nullptr;
    void* surface_ = nullptr;
    void* context_ = nullptr;
};

} // namespace pipit::platform
