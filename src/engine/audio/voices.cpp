#include "engine/audio/voices.hpp"

#include <algorithm>
#include <tuple>

namespace pipit::engine {
namespace {

using abi::SoundChangeKind;

constexpr float max_volume = 16;
constexpr uint32_t serials = UINT32_MAX / abi::max_voices;

float to_volume(float volume) { return clamp(volume, 0.0f, max_volume); }
float to_pan(float pan) { return __builtin_isnan(pan) ? 0 : clamp(pan, -1.0f, 1.0f); }
uint32_t to_pitch(float pitch) {
    const float speed = __builtin_isnan(pitch) ? 1 : clamp<float>(pitch, 1.0f / 64, Voice::max_pitch);
    return static_cast<uint32_t>(round_to_int(speed * Voice::unit_pitch));
}
uint32_t to_frame(double seconds, const formats::SoundInfo& info) {
    return static_cast<uint32_t>(clamp<double>(seconds * info.rate + 0.5, 0, info.frames));
}

/// The lesser gives way. A loop outranks a single sound, because nothing would start it again.
auto importance(const Voice& voice) {
    return std::tuple(!voice.stopping(), voice.bus != Bus::effects, voice.priority, voice.loop, voice.started);
}

} // namespace

abi::Ref<abi::AudioApi> Voices::api() {
    static constexpr abi::AudioApi table{
        .play = abi::thunk<&Voices::play>,
        .music = abi::thunk<&Voices::music>,
        .change = abi::thunk<&Voices::change>,
        .listen = abi::thunk<&Voices::listen>,
        .position = abi::thunk<&Voices::position>,
        .duration = abi::thunk<&Voices::duration>,
    };
    return {&table, this};
}

void Voices::begin_tick(uint64_t tick, SoundConditions conditions, Vec2 canvas_size) {
    if (tick > 0) { // What `start` asks for belongs to tick 0.
        play_tick();
        if (conditions.players_music && !conditions_.players_music) own_music_ = false; // The player has chosen again.
    }
    tick_ = tick;
    conditions_ = conditions;
    if (!listener_placed_) listener_.at = canvas_size / 2;
}

void Voices::play_tick() {
    for (Voice& voice : slots_) {
        if (voice.id == 0) continue;
        if (voice.in_pause == InPause::waits_next_time && !conditions_.game_paused) voice.in_pause = InPause::waits;
        // A fade-out goes on while held, so that a sound that was stopped does not come back.
        if (held(voice) && !voice.stopping()) continue;
        voice.volume.advance();
        voice.fade.advance();
        const bool faded = voice.stopping() && voice.fade.ticks_left == 0;
        if (faded || (!held(voice) && !voice.play_tick(tick_rate_))) voice = {};
    }
    for (Glide& bus : buses_) bus.advance();
    master_.advance();
}

void Voices::state(Archive& archive) {
    archive.parts(tick_, conditions_, serial_, music_, buses_, master_, listener_, listener_placed_, own_music_);
    auto count = static_cast<uint32_t>(std::ranges::count_if(slots_, &Voice::id));
    archive.parts(count);
    if (!archive.loading()) {
        for (Voice& voice : slots_) {
            if (voice.id != 0) voice.state(archive);
        }
        return;
    }
    slots_.fill({});
    for (; count > 0 && !archive.failed(); --count) {
        Voice voice;
        voice.state(archive);
        if (!archive.failed()) slots_[voice.slot()] = voice;
    }
}

uint32_t Voices::play(const abi::PlayInfo* info) {
    const SoundBank::Sound* sound = bank_->find(info->sound);
    if (!sound || static_cast<uint32_t>(info->bus) >= abi::bus_count) return 0;
    const formats::SoundInfo& file = sound->cooked.info;
    Voice voice{.sound = info->sound,
                .started = tick_,
                .rate = file.rate,
                .pitch = to_pitch(info->pitch),
                .end = file.frames,
                .bus = info->bus,
                .priority = info->priority,
                .pan = to_pan(info->pan),
                .reach = info->reach,
                .at = info->at,
                .placed = info->placed};
    if (info->bus != Bus::music && !info->while_paused)
        voice.in_pause = conditions_.game_paused ? InPause::waits_next_time : InPause::waits;
    if (info->loop) {
        const uint32_t first = info->loop_start < 0 ? file.loop_start : to_frame(info->loop_start, file);
        const uint32_t end = info->loop_end < 0 ? file.loop_end : to_frame(info->loop_end, file);
        std::tie(voice.loop_start, voice.end) =
            first < end ? std::pair(first, end) : std::pair(file.loop_start, file.loop_end);
        voice.loop = true;
    }
    voice.volume.go(to_volume(info->volume), 0);
    voice.fade = {0, 0, 0};
    voice.fade.go(1, ticks_in(info->fade_in));
    if (!voice.move(to_frame(info->from, file) * Voice::frame_size(tick_rate_), tick_rate_)) return 0;

    Voice* slot = slot_for(voice);
    if (!slot) return 0;
    serial_ = serial_ % serials + 1;
    voice.id = serial_ * abi::max_voices + static_cast<uint32_t>(slot - slots_.data());
    *slot = voice;
    return voice.id;
}

Voice* Voices::slot_for(const Voice& newcomer) {
    if (const auto free = std::ranges::find(slots_, 0u, &Voice::id); free != slots_.end()) return &*free;
    Voice& least = *std::ranges::min_element(slots_, {}, importance);
    return importance(least) <= importance(newcomer) ? &least : nullptr;
}

uint32_t Voices::music(const abi::PlayInfo* info) {
    abi::PlayInfo next = *info;
    next.fade_in = 0;
    if (Voice* current = find(music_); current && !current->stopping()) {
        if (current->sound == info->sound) return music_;
        stop(*current, info->fade_in);
        next.fade_in = info->fade_in;
    }
    return music_ = play(&next);
}

void Voices::change(const abi::SoundChange* change) {
    switch (change->kind) {
        case SoundChangeKind::stop_bus:
            for (Voice& voice : slots_) {
                if (voice.id != 0 && voice.bus == Bus{change->target}) stop(voice, change->seconds);
            }
            break;
        case SoundChangeKind::bus_volume:
            if (change->target < abi::bus_count)
                buses_[change->target].go(to_volume(change->value), ticks_in(change->seconds));
            break;
        case SoundChangeKind::master_volume: master_.go(to_volume(change->value), ticks_in(change->seconds)); break;
        case SoundChangeKind::own_music: own_music_ = change->value != 0; break;
        default:
            if (Voice* voice = find(change->target)) change_voice(*voice, *change);
    }
}

void Voices::change_voice(Voice& voice, const abi::SoundChange& change) {
    switch (change.kind) {
        case SoundChangeKind::stop: stop(voice, change.seconds); break;
        case SoundChangeKind::volume: voice.volume.go(to_volume(change.value), ticks_in(change.seconds)); break;
        case SoundChangeKind::pan: voice.pan = to_pan(change.value); break;
        case SoundChangeKind::pitch: voice.pitch = to_pitch(change.value); break;
        case SoundChangeKind::pause: voice.paused = change.value != 0; break;
        case SoundChangeKind::place:
            voice.at = change.at;
            voice.placed = true;
            break;
        default: break;
    }
}

void Voices::stop(Voice& voice, float seconds) {
    voice.fade.go(0, ticks_in(seconds));
    if (voice.fade.ticks_left == 0) voice = {};
}

void Voices::listen(const Listener* listener) {
    listener_ = *listener;
    listener_placed_ = true;
}

double Voices::position(uint32_t id) {
    const Voice* voice = find(id);
    if (!voice) return -1;
    return static_cast<double>(voice->position) / static_cast<double>(Voice::frame_size(tick_rate_) * voice->rate);
}

double Voices::duration(uint32_t sound) {
    const SoundBank::Sound* found = bank_->find(sound);
    return found ? static_cast<double>(found->cooked.info.frames) / found->cooked.info.rate : 0;
}

Voice* Voices::find(uint32_t id) {
    Voice& voice = slots_[id % abi::max_voices];
    return id != 0 && voice.id == id ? &voice : nullptr;
}

uint32_t Voices::ticks_in(float seconds) const {
    return static_cast<uint32_t>(max(round_to_int(seconds * static_cast<float>(tick_rate_)), 0));
}

} // namespace pipit::engine
