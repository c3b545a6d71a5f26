#pragma once

// The protocol of every module. A module named NAME exports exactly two C functions:
//
//     abi::Module* pipit_NAME_create(abi::Module* owner);   // null on failure, after logging why
//     void pipit_NAME_release(abi::Module* module);
//
// All else is an interface: a table of C functions that starts with its size, grows only at the end, and is fetched
// by id. Only fixed-layout data crosses, and memory is freed by the side that allocated it.

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include <pipit/base/log.hpp>

#define PIPIT_EXPORT extern "C" [[gnu::visibility("default")]]

namespace pipit::abi {

/// Numbers are never reused.
enum class InterfaceId : uint32_t {
    log = 1,
    executor = 2,
    modules = 3,
    platform = 4,
    engine = 5,
    game = 6,
    renderer = 7,
    assets = 8,
    runtime = 9,
    gl = 10,
    render_options = 11,
    audio_focus = 12,
    mixer = 13,
    storage = 15,
    saves = 16,
    device = 17,
    device_request = 18,
    snapshots = 19,
    probes = 20,
    reload = 21,
    rehearsal = 22,
    textures = 23,
    texture_source = 24,
    player_files = 25,
    player_folder = 26,
    background = 27,
    link = 28,
    match = 29,
    evidence = 30,
    reports = 31,
    crashes = 32,
    https = 33,
    system = 34,
    uploads = 35,
};

/// An array that stays with its owner.
template <class T>
struct Array {
    const T* data = nullptr;
    uint32_t count = 0;

    [[nodiscard]] const T* begin() const { return data; }
    [[nodiscard]] const T* end() const { return data + count; }
    const T& operator[](size_t index) const { return data[index]; }
    [[nodiscard]] std::span<const T> span() const { return {data, count}; }
};

template <class List>
[[nodiscard]] auto array_of(const List& list) {
    return Array<std::remove_cvref_t<decltype(*list.data())>>{list.data(), static_cast<uint32_t>(list.size())};
}

[[nodiscard]] constexpr std::string_view text_of(Array<char> text) { return {text.data, text.count}; }

using Bytes = Array<std::byte>;

/// A table, and the object that its functions take first.
struct Interface {
    const void* table = nullptr;
    void* self = nullptr;
};

/// Something that offers interfaces: a module, or the owner that created it.
struct Module {
    /// Fills `out` if the interface is offered, and otherwise leaves it alone.
    void (*find)(Module* module, InterfaceId id, Interface* out);
};

using CreateModule = Module* (*)(Module* owner);
using ReleaseModule = void (*)(Module* module);

/// A typed interface. `ref.call(&Api::function, arguments...)` calls through it.
template <class Api>
struct Ref {
    const Api* table = nullptr;
    void* self = nullptr;

    explicit operator bool() const { return table != nullptr; }
    /// True if the other side's table is long enough to hold `function`. Ask before calling a late addition.
    template <class Function>
    [[nodiscard]] bool has(Function Api::* function) const {
        if (!table) return false;
        constexpr Api layout{};
        const auto end = reinterpret_cast<const char*>(&(layout.*function) + 1);
        return static_cast<size_t>(end - reinterpret_cast<const char*>(&layout)) <= table->size;
    }
    template <class Function, class... Arguments>
    decltype(auto) call(Function Api::* function, Arguments... arguments) const {
        return (table->*function)(self, arguments...);
    }
    operator Interface() const { return {table, self}; }
};

/// The interface `Api` of `module`; empty if it is not offered.
template <class Api>
[[nodiscard]] Ref<Api> find(Module* module) {
    Interface found;
    module->find(module, Api::id, &found);
    return {static_cast<const Api*>(found.table), found.self};
}

/// Makes a table entry from a member function: `.draw = thunk<&Engine::draw>`.
template <auto method>
inline constexpr auto thunk = nullptr;
template <class Self, class Return, class... Arguments, Return (Self::*method)(Arguments...)>
inline constexpr Return (*thunk<method>)(void*, Arguments...) =
    [](void* self, Arguments... arguments) { return (static_cast<Self*>(self)->*method)(arguments...); };
template <class Self, class Return, class... Arguments, Return (Self::*method)(Arguments...) const>
inline constexpr Return (*thunk<method>)(void*, Arguments...) =
    [](void* self, Arguments... arguments) { return (static_cast<const Self*>(self)->*method)(arguments...); };

struct LogApi {
    static constexpr InterfaceId id = InterfaceId::log;
    uint32_t size = sizeof(LogApi);
    Log::Sink write;
};

/// The log that `owner` offers, or one that discards.
[[nodiscard]] inline Log log_of(Module* owner) {
    const Ref<LogApi> api = find<LogApi>(owner);
    return api ? Log(api.table->write, api.self) : Log();
}

/// Runs jobs on the platform's threads. The caller works too, so it needs no other thread.
struct ExecutorApi {
    static constexpr InterfaceId id = InterfaceId::executor;
    using Job = void (*)(void* context, uint32_t index, uint32_t worker);
    uint32_t size = sizeof(ExecutorApi);
    /// How many jobs can run at once; at least 1. A job's `worker` is below this.
    uint32_t (*workers)(void* self);
    /// Runs `job` for each index below `count`, and returns when all are done.
    void (*for_each)(void* self, uint32_t count, Job job, void* context);
};

/// Finds modules by name, linked in or in shared libraries. The host offers it.
struct ModulesApi {
    static constexpr InterfaceId id = InterfaceId::modules;
    static constexpr char title[] = "modules";
    uint32_t size = sizeof(ModulesApi);
    /// A new instance, or null after logging why to `owner`.
    Module* (*open)(void* self, const char* name, Module* owner);
    void (*close)(void* self, Module* module);
};

} // namespace pipit::abi
