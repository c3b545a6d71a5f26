// The engine's side of `abi::ProbesApi`.

#include <pipit/abi/probes.hpp>

#include "engine/engine.hpp"

namespace pipit::engine {
namespace {

uint32_t list_voices(const Voices& voices, abi::VoiceProbe* out) {
    uint32_t count = 0;
    for (const Voice& voice : voices.slots()) {
        if (voice.id == 0) continue;
        out[count++] = {voice.id, voice.sound, !voices.held(voice) && !voices.yields(voice) && !voice.stopping()};
    }
    return count;
}

Engine& engine(void* self) { return *static_cast<Engine*>(self); }

} // namespace

abi::Interface Engine::probes() {
    static constexpr abi::ProbesApi api{
        .expose = [](void* self, const abi::ValueSink* sink) { engine(self).game_->expose(*sink); },
        .local = [](void* self) -> const abi::Local* { return &engine(self).local_; },
        .draw =
            [](void* self, bool interpolated) {
                abi::DrawInfo info = engine(self).draw_info();
                if (interpolated) info.interpolation = engine(self).timestep_.interpolation();
                return &engine(self).game_->draw(info);
            },
        .font = [](void* self, uint32_t font) { return engine(self).assets_.api().call(&abi::AssetsApi::font, font); },
        .voices = [](void* self, abi::VoiceProbe* out) { return list_voices(engine(self).game_->core.voices, out); },
        .verify_every =
            [](void* self, uint32_t ticks) {
                if (engine(self).verifier_) engine(self).verifier_->interval = ticks;
            },
        .render_every = [](void* self, uint32_t frames) { engine(self).frames_per_render_ = frames; }};
    return {&api, this};
}

bool Engine::skips_rendering(const abi::DrawList& list) {
    if (list.textures.count > 0 || (outside_.loading() && outside_.loading()->has_textures())) frames_per_render_ = 1;
    if (++skipped_frames_ >= frames_per_render_) skipped_frames_ = 0;
    return skipped_frames_ > 0;
}

} // namespace pipit::engine
