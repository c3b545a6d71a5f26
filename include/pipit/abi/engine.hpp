#pragma once

#include <pipit/abi/event.hpp>

namespace pipit::abi {

/// What a platform needs to know before it opens a screen.
struct GameInfo {
    uint32_t size = sizeof(GameInfo);
    const char* name = ""; ///< UTF-8.
    int32_t canvas_width = 0;
    int32_t canvas_height = 0;
    uint32_t tick_rate = 0;
    bool portrait = false; ///< How to hold a phone at launch. With neither, either way will do.
    bool landscape = false;
    uint32_t max_fps = 0; ///< The frame cap, or 0. A screen need not run faster.
};

struct EngineStatus {
    static constexpr int64_t never = INT64_MAX;

    uint32_t size = sizeof(EngineStatus);
    uint64_t ticks = 0; ///< How many have run.
    /// When to call `advance` next. It falls on a refresh of the screen, and is `never` while suspended.
    int64_t wake_time = never;
    Screen screen;  ///< What to draw for: the last one reported or, in a replay, the recorded one.
    PixelRect view; ///< The pixels that the canvas covers.
    float pixels_per_unit = 1;
    bool suspended = false;
    bool over = false;   ///< The game or the player quit, or the replay has ended.
    bool failed = false; ///< The replay diverged or is damaged, or the renderer that was asked for cannot start.
};

/// A platform calls `start` once. Then, each frame: `event` for whatever happened, `advance`, and `draw`.
struct EngineApi {
    static constexpr InterfaceId id = InterfaceId::engine;
    static constexpr char title[] = "engine";
    uint32_t size = sizeof(EngineApi);
    void (*describe)(void* self, GameInfo* out);
    void (*start)(void* self, const Screen* screen);
    void (*event)(void* self, const Event* event);
    /// Runs the ticks that are due at `now`, in nanoseconds on any steady clock. It stops when `tick_limit` have
    /// run in all; a later call runs the rest.
    void (*advance)(void* self, int64_t now, uint64_t tick_limit);
    /// Draws a frame for the status's screen. False means that `target` is untouched and there is nothing to
    /// present: the picture is the same, the frame cap says to wait, or the game is suspended.
    bool (*draw)(void* self, const Framebuffer* target);
    /// Draws the last tick as it is, with no interpolation and no overlay.
    void (*capture)(void* self, const Framebuffer* target);
    void (*status)(void* self, EngineStatus* out);
    /// The hash of the engine's and the game's state. False if the game has no `state` function.
    bool (*state_hash)(void* self, uint64_t* out);
    /// Ends the recording, if there is one. No tick runs after it. Like a suspension, it flushes the saves.
    void (*finish)(void* self);
    /// Takes the storage's answer, and gives it its next job. True once the saves are read. Only a platform whose
    /// storage cannot wait needs it: that calls it at launch and after every answer, and calls `start` once it is true.
    bool (*poll)(void* self);
    /// A saved value as the disk holds it, for tests. It lasts until the next call.
    void (*stored)(void* self, const SaveKey* key, SaveValue* out);
};

} // namespace pipit::abi
