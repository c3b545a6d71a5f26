#include "engine/game/verifier.hpp"

#include <algorithm>

#include "engine/game/draw_hash.hpp"

namespace pipit::engine {

Verifier::Verifier(abi::Module* host, Assets& assets, SoundBank& sounds, const Outside& outside)
    : modules_(abi::find<abi::ModulesApi>(host)),
      log_(abi::log_of(host)),
      tick_rate_(assets.settings().tick_rate),
      sounds_(sounds),
      services_(host, assets, outside) {
    services_.muted = true;
}

void Verifier::before_tick(Instance& game, const abi::InputFrame& input) {
    twin_.reset();
    const std::optional<abi::SavedState> saved = failed_ ? std::nullopt : game.save(false);
    if (!saved) return;

    // It starts from the generator as it is now, so whatever `start` rolls and `state` leaves out comes out different.
    twin_.emplace(modules_, &services_, tick_rate_, game.core.random, sounds_);
    if (!*twin_) return fail(game, "a second instance of the game could not be made");
    services_.port.clear();
    twin_->start({.local = input.local});
    services_.port.clear();
    twin_->core = game.core;
    if (!twin_->load(saved->bytes)) {
        return fail(game,
                    "the saved state does not load into a fresh game. `state` must list the same fields when "
                    "it loads as when it saved, so list whatever decides which fields follow");
    }
    compare_fields(game, "does not come back as it was saved. Make `state` load all that it saves");
}

void Verifier::after_tick(Instance& game, const SaveTable& saved, const abi::InputFrame& input,
                          const abi::DrawInfo& info) {
    if (!twin_) return;
    twin_->tick(input);
    services_.commands.clear();
    if (!compare_fields(game,
                        "diverges after a save and restore. It depends on something that `state` does not list: "
                        "a forgotten field, a global or a clock")) {
        return;
    }
    if (twin_->core_hash() != game.core_hash()) {
        if (Random(twin_->core.random).bits() == Random(game.core.random).bits()) {
            return fail(game,
                        "the sounds diverge after a save and restore. What is played or stopped depends on something "
                        "that `state` does not list, such as a `Voice`");
        }
        return fail(game,
                    "the random generator diverges after a save and restore. How often it is used depends on "
                    "something that `state` does not list");
    }
    if (!same_values(services_.port.saves.changes(), saved)) {
        return fail(game,
                    "what is saved diverges after a save and restore of the state. It depends on something that "
                    "`state` does not list");
    }
    if (hash_drawing(twin_->draw(info)) != hash_drawing(game.draw(info))) {
        fail(game,
             "the picture diverges after a save and restore, though the listed fields agree. `draw` uses a "
             "field that `state` does not list");
    }
}

bool Verifier::compare_fields(Instance& game, const char* problem) {
    const abi::Bytes theirs = twin_->save(false).value_or(abi::SavedState{}).bytes;
    const abi::SavedState ours = game.save(true).value_or(abi::SavedState{});
    const auto [mine, other] = std::ranges::mismatch(ours.bytes, theirs);
    if (mine == ours.bytes.end() && other == theirs.end()) return true;

    // Marks are in the order of their bytes, so the last that starts in time is the innermost field.
    const auto offset = static_cast<uint32_t>(mine - ours.bytes.begin());
    const FieldMark* after = std::ranges::upper_bound(ours.marks, offset, {}, &FieldMark::offset);
    const FieldMark mark = after == ours.marks.begin() ? FieldMark{"state", 0, 0, 0} : after[-1];
    log_.error("%s:%u: at tick %llu, field %u on this line %s", mark.file, mark.line,
               static_cast<unsigned long long>(game.core.tick), mark.argument + 1, problem);
    failed_ = true;
    twin_.reset();
    return false;
}

void Verifier::fail(const Instance& game, const char* problem) {
    log_.error("at tick %llu, %s", static_cast<unsigned long long>(game.core.tick), problem);
    failed_ = true;
    twin_.reset();
}

} // namespace pipit::engine
