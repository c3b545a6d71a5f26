#include <pipit/abi/crashes.hpp>
#include <pipit/recorder.hpp>

#include "kit/overlay.hpp"

using namespace pipit;

[[gnu::weak]] void pipit_draw_apology(Recorder* recorder, abi::Module* owner) {
    const auto crashes = abi::find<abi::CrashApi>(owner);
    if (!crashes || !crashes.call(&abi::CrashApi::apologising)) return;

    Canvas& canvas = recorder->begin_overlay();
    const Rect safe = canvas.screen().safe_area;
    const Rect whole = canvas.screen().area();
    const float size = kit::text_size(canvas, 22);
    const float bottom = safe.y + 3.6f * size;
    canvas.rect({whole.x, whole.y, whole.width, bottom - whole.y}, colors::black.faded(0.8f));
    canvas.text("Sorry, the game stopped\nunexpectedly last time.",
                {.at = {safe.center().x, (safe.y + bottom) / 2}, .size = size, .anchor = Anchor::center});
}
