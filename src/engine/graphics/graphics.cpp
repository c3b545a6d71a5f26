#include "engine/graphics/graphics.hpp"

#include <pipit/abi/platform.hpp>

namespace pipit::engine {

bool Graphics::use(const char* name) {
    hardware_only_ = name == nullptr;
    if (name && std::string_view(name) == name_) return true;
    if (open(name ? name : gles)) return true;
    if (name) abi::log_of(host_).error("the %s renderer was asked for, and cannot start", name);
    if (!name || std::string_view(name) != soft) fall_back();
    return !name;
}

void Graphics::lose_context() {
    if (!uses_gl_) return;
    close();
    lost_ = true;
}

void Graphics::make_ready() {
    if (lost_ && !open(name_)) fall_back();
    if (!renderer_) return;
    for (const uint32_t image : assets_.requested_images().subspan(prepared_images_)) {
        renderer_.call(&abi::RendererApi::prepare, image);
        ++prepared_images_;
    }
}

void Graphics::find_interface(abi::Module* module, abi::InterfaceId id, abi::Interface* out) {
    static constexpr abi::RenderOptionsApi options_api{.get = abi::thunk<&Graphics::options>};
    auto* self = static_cast<Graphics*>(module);
    if (id == abi::RenderOptionsApi::id) {
        *out = {&options_api, self};
    } else if (id == abi::AssetsApi::id) {
        *out = self->assets_.renderer_api();
    } else {
        self->uses_gl_ = self->uses_gl_ || id == abi::GlApi::id;
        abi::Module* other = id == abi::GlApi::id ? self->host_ : &self->services_;
        other->find(other, id, out);
    }
}

void Graphics::options(abi::RenderOptions* out) const {
    out->scale = assets_.settings().render_scale;
    out->texture_budget = uint64_t{assets_.settings().texture_megabytes} << 20;
    out->hardware_only = hardware_only_;
}

bool Graphics::open(const char* name) {
    close();
    if (abi::Module* module = module_.emplace(abi::find<abi::ModulesApi>(host_), name, this).get()) {
        services_.renderer = renderer_ = abi::require(module, &abi::RendererApi::stats, name, abi::log_of(host_));
    }
    name_ = renderer_ ? name : "";
    return static_cast<bool>(renderer_);
}

void Graphics::close() {
    services_.renderer = renderer_ = {};
    module_.reset();
    prepared_images_ = 0;
    uses_gl_ = lost_ = false;
}

void Graphics::fall_back() {
    if (open(soft)) abi::log_of(host_).info("Drawing with the software renderer.");
}

} // namespace pipit::engine
