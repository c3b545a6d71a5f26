#pragma once

#include <pipit/abi/gl.hpp>

#include "engine/game/instance.hpp"
#include "engine/game/services.hpp"

namespace pipit::engine {

/// The renderer in use, and its owner. Whatever a renderer holds can be made again, so a lost context and a change
/// of renderer are the same thing: close it, and open another.
class Graphics : public abi::Module {
public:
    static constexpr char soft[] = "soft";
    static constexpr char gles[] = "gles";

    /// Keeps `services.renderer` up to date.
    Graphics(abi::Module* host, Services& services, Assets& assets)
        : Module{&find_interface}, host_(host), services_(services), assets_(assets) {}

    /// Changes to the renderer module `name`, which must outlive this. If that cannot start, it logs an error,
    /// returns false, and goes back to the software renderer. Null chooses gles on a GPU, and otherwise soft.
    bool use(const char* name);
    /// Closes the renderer if it draws with GL.
    void lose_context();
    /// Has the renderer opened again if another size of art suits the canvas's new scale.
    void set_scale(float pixels_per_unit) { lost_ = (assets_.choose_art(pixels_per_unit) && renderer_) || lost_; }
    /// Opens the renderer again if it is closed, and has it load the images that the game has asked for.
    void make_ready();

    [[nodiscard]] const char* name() const { return name_; }
    /// Empty while the context is lost, or if not even the software renderer opens.
    [[nodiscard]] abi::Ref<abi::RendererApi> renderer() const { return renderer_; }

private:
    static void find_interface(abi::Module* module, abi::InterfaceId id, abi::Interface* out);
    void options(abi::RenderOptions* out) const;
    bool open(const char* name);
    void close();
    void fall_back();

    abi::Module* host_;
    Services& services_;
    Assets& assets_;
    const char* name_ = "";
    bool hardware_only_ = false;
    bool uses_gl_ = false;
    bool lost_ = false;
    size_t prepared_images_ = 0;
    abi::Ref<abi::RendererApi> renderer_;
    std::optional<OpenModule> module_;
};

} // namespace pipit::engine
