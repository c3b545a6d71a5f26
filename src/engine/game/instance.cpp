#include "engine/game/instance.hpp"

#include <pipit/abi/platform.hpp>

namespace pipit::engine {

using abi::GameApi;

Instance::Instance(abi::Ref<abi::ModulesApi> modules, abi::Module* owner, uint32_t tick_rate, Random random)
    : core{0, random}, module_(modules, "game", owner), tick_rate_(tick_rate) {
    if (module_.get()) api_ = abi::require(module_.get(), &GameApi::draw, "game", abi::log_of(owner));
}

void Instance::start(const abi::InputFrame& input) {
    const abi::TickInfo info = info_for(input);
    api_.call(&GameApi::start, &info);
}

void Instance::tick(const abi::InputFrame& input) {
    const abi::TickInfo info = info_for(input);
    api_.call(&GameApi::tick, &info);
    ++core.tick;
}

const abi::DrawList& Instance::draw(const abi::DrawInfo& info) { return *api_.call(&GameApi::draw, &info); }

std::optional<abi::SavedState> Instance::save(bool with_marks) {
    abi::SavedState saved;
    if (!api_.has(&GameApi::load) || !api_.call(&GameApi::save, with_marks, &saved)) return std::nullopt;
    return saved;
}

bool Instance::load(abi::Bytes bytes) { return api_.has(&GameApi::load) && api_.call(&GameApi::load, &bytes); }

std::optional<uint64_t> Instance::hash() {
    const std::optional<abi::SavedState> saved = save(false);
    if (!saved) return std::nullopt;
    return hash_bytes(saved->bytes.span(), core_hash());
}

uint64_t Instance::core_hash() {
    core_bytes_.clear();
    Archive(core_bytes_).parts(core);
    return hash_bytes(core_bytes_);
}

abi::TickInfo Instance::info_for(const abi::InputFrame& input) {
    return {.rate = tick_rate_, .tick = core.tick, .input = &input, .random = &core.random};
}

} // namespace pipit::engine
