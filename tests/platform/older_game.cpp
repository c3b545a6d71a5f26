// A game module from an imagined older Pipit, written with its own, shorter idea of the tables.

#include <pipit/abi/game.hpp>

using namespace pipit;

namespace {

struct OldGameApi {
    uint32_t size = sizeof(OldGameApi);
    void (*start)(void* self, const abi::TickInfo* info);
    void (*tick)(void* self, const abi::TickInfo* info);
    const abi::DrawList* (*draw)(void* self, const abi::DrawInfo* info);
};

struct OldRuntimeApi {
    static constexpr abi::InterfaceId id = abi::InterfaceId::runtime;
    uint32_t size;
    void (*command)(void* self, const abi::Command* command);
};

struct OldGame : abi::Module {
    abi::Ref<OldRuntimeApi> runtime;
    abi::Pass pass;
    abi::DrawList list;

    void tick(const abi::TickInfo* info) const {
        const abi::Command quit{abi::CommandKind::quit};
        if (info->tick == 6) runtime.call(&OldRuntimeApi::command, &quit);
    }
    const abi::DrawList* draw(const abi::DrawInfo* info) {
        pass = {abi::Pass::screen, colors::green, info->view, 0, 0};
        list.passes = {&pass, 1};
        return &list;
    }
};

void find(abi::Module* module, abi::InterfaceId id, abi::Interface* out) {
    static constexpr OldGameApi api{.start = [](void*, const abi::TickInfo*) {},
                                    .tick = abi::thunk<&OldGame::tick>,
                                    .draw = abi::thunk<&OldGame::draw>};
    if (id == abi::InterfaceId::game) *out = {&api, static_cast<OldGame*>(module)};
}

} // namespace

PIPIT_EXPORT abi::Module* pipit_game_create(abi::Module* owner) {
    return new OldGame{{&find}, abi::find<OldRuntimeApi>(owner)};
}

PIPIT_EXPORT void pipit_game_release(abi::Module* module) { delete static_cast<OldGame*>(module); }
