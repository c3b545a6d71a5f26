#include "platform/sdl/live/live.hpp"

#include <pipit/base/format.hpp>

#include "platform/sdl/live/notices.hpp"
#include "platform/sdl/live/present.hpp"
#include "platform/sdl/live/simulator_keys.hpp"
#include "platform/sdl/loop.hpp"

namespace pipit::platform {
namespace {

/// How often a window whose game stands still looks for news.
constexpr int64_t idle_time = 20 * millisecond;

} // namespace

std::string font_file() {
    const std::unique_ptr<char, void (*)(void*)> bin(SDL_GetBasePath(), &SDL_free);
    return format("%s../share/default-font.ttf", bin ? bin.get() : "");
}

Live::Live(Run& run, Window& window)
    : run_(run), window_(window), events_(run, window), reloader_(run), typeface_(font_file(), run.log()) {
    window_.overlay = this;
    if (!run.plan().replay.empty()) {
        bar_.emplace(run, typeface_);
        run.log().info("%s", ReplayBar::help);
        return;
    }
    tuning_.list(reloader_.running().tunables);
    list_simulator_keys(run);
}

void Live::handle(const SDL_Event& event) {
    closed_ = closed_ || event.type == SDL_QUIT;
    if (take(event)) {
        outdated_ = true;
        return;
    }
    events_.handle(event);
    if (bar_ && event.type == SDL_KEYDOWN) bar_->redraw(); // The renderer may have changed.
}

bool Live::take(const SDL_Event& event) {
    if (event.type == SDL_WINDOWEVENT) return follow_focus(event.window);
    if (bar_ ? bar_->handle(event) : obey(tuning_.handle(event))) return true;
    if (event.type != SDL_KEYDOWN || event.key.repeat) return false;
    if (bar_ || event.key.keysym.scancode != SDL_SCANCODE_F4 || (event.key.keysym.mod & KMOD_ALT))
        return press_simulator_key(run_, event.key.keysym);
    after_reload(reloader_.replay_from_start());
    return true;
}

// A game that paused as its author went to the editor would hide each change behind its pause screen. So it stands
// still instead, and hears that it lost the focus when the author comes back.
bool Live::follow_focus(const SDL_WindowEvent& event) {
    const bool may_hold =
        reloader_.running().pauses_without_focus && !bar_ && run_.plan().script.empty() && !run_.plan().ticks;
    if (event.event == SDL_WINDOWEVENT_FOCUS_LOST && may_hold) {
        held_ = true;
        run_.speaker().plug(false);
        return true;
    }
    if (event.event != SDL_WINDOWEVENT_FOCUS_GAINED || !std::exchange(held_, false)) return false;
    run_.speaker().plug(true);
    run_.send({.kind = abi::EventKind::focus, .on = false});
    run_.send({.kind = abi::EventKind::focus, .on = true});
    return true;
}

bool Live::obey(TuningPanel::Effect effect) {
    if (effect == TuningPanel::Effect::too_many)
        remark(format("At most %u numbers can be changed at once. Write them to the source first.", abi::max_tuned));
    if (effect == TuningPanel::Effect::keep) {
        const Keep keep = tuning_.changes();
        const Result<> sent = keep.numbers.empty() ? Error{"No number has been changed."} : reloader_.send(keep);
        if (!sent) remark(sent.error().message);
    }
    return effect != TuningPanel::Effect::none;
}

bool Live::frame(int64_t now) {
    now_ = now;
    if (reloader_.poll()) follow_news();
    const bool drawn = bar_ ? bar_->frame(now) : held_ ? run_.still_frame(now) : run_.frame(now);
    if (!remark_.empty() && now >= remark_ends_) remark({});
    if (outdated_ || window_.drawable_size() != painted_size_ || (bar_ && bar_->outdated())) {
        paint();
        if (!drawn) window_.repaint();
    }
    return drawn;
}

int64_t Live::wake_time() const {
    const int64_t wake = bar_ ? bar_->wake_time() : held_ ? abi::EngineStatus::never : run_.wake_time();
    return wake == abi::EngineStatus::never ? now_ + idle_time : wake;
}

void Live::follow_news() {
    outdated_ = true;
    const News& news = reloader_.news();
    if (std::exchange(replies_, news.replies) != news.replies) remark(news.reply);
    after_reload(reloader_.catch_up());
}

void Live::after_reload(const std::string& words) {
    if (words.empty()) return;
    run_.log().info("%s", words.c_str());
    remark(words);
    if (bar_) return bar_->redraw();
    tuning_.list(reloader_.running().tunables);
}

void Live::remark(const std::string& words) {
    remark_ = words;
    remark_ends_ = steady_time() + (1000 + 40 * static_cast<int64_t>(words.size())) * millisecond; // Time to read it.
    outdated_ = true;
}

void Live::paint() {
    outdated_ = false;
    painted_size_ = window_.drawable_size();
    const float scale = painted_size_.x / window_.size().x;
    Rect room{0, 0, window_.size().x, window_.size().y};
    if (bar_) {
        bar_->paint(room, scale);
        room.height -= ReplayBar::height;
    }
    const std::string_view standing = reloader_.news().compiling ? "Compiling\u2026"
                                      : held_                    ? "Waiting for the focus"
                                                                 : "";
    paint_remark(remark_panel_, remark_.empty() ? standing : remark_, room, scale);
    paint_problem(problem_, reloader_.problem(), room, scale);
    room.y += problem_.area().height;
    room.height -= problem_.area().height;
    tuning_.paint(room, scale);
}

void Live::draw(SDL_Renderer* renderer) {
    if (window_.drawable_size() != painted_size_) paint();
    const Panel* const panels[] = {&problem_, &tuning_.panel(), &remark_panel_, bar_ ? &bar_->panel() : nullptr};
    for (const Panel* panel : panels) {
        if (!panel || panel->box().empty()) continue;
        renderer ? present(*panel, renderer) : present_with_gl(*panel, to_int(painted_size_.y));
    }
}

} // namespace pipit::platform
