#pragma once

#include <pipit/sheet.hpp>
#include <pipit/world/pool.hpp>

namespace pipit {

/// How a clip is played. By default, as the clip itself says.
enum class Loop : uint8_t { as_clip, once, repeat, ping_pong, once_and_destroy };

/// Shows a clip of a sheet on an object. Add it, or use `Object::play`.
struct Animation {
    static constexpr char name[] = "pipit.Animation";
    Sheet sheet;
    Name tag;  ///< The name of one of the sheet's clips.
    Clip clip; ///< Or one written out: `{.first = 4, .count = 6}`. With neither, it is every frame.
    Loop loop = Loop::as_clip;
    float speed = 1;
    Name done;     ///< An event to emit when the clip finishes, or each time that it comes round.
    Name on_frame; ///< An event to emit when it shows another frame, with the frame's number as its value.
    float time = 0;
    int32_t frame = -1; ///< The one that it shows.
    uint8_t finished = false;

    void added(Object self);
    void tick(Object self, float dt);
    void state(Archive& archive) { archive(sheet, tag, clip, loop, speed, done, on_frame, time, frame, finished); }
};

} // namespace pipit
