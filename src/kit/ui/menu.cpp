// The stack of pages, and what a menu does once in each tick.

#include <algorithm>

#include <pipit/base/hash.hpp>
#include <pipit/match.hpp>

#include "kit/ui/view.hpp"

namespace pipit {
namespace {

/// Clears `bits` of everything, and gives those that are still down.
uint32_t take(abi::Switches& switches, uint32_t bits) {
    const uint32_t held = switches.down & bits;
    switches = {switches.down & ~bits, switches.pressed & ~bits, switches.released & ~bits};
    return held;
}

} // namespace

void Menu::open(std::string_view name) {
    const uint32_t page = name_id(name);
    uint32_t level = 0;
    while (level < min(depth_, deepest - 1) && levels_[level].page != page) ++level;
    if (level == depth_ || levels_[level].page != page) levels_[level] = {page};
    depth_ = level + 1;
}

void Menu::back() { depth_ -= depth_ > 0; }

bool Menu::is_open(std::string_view name) const { return top() == name_id(name); }

bool Menu::holds(std::string_view name) const {
    return std::ranges::count(std::span(levels_, depth_), name_id(name), &Level::page) > 0;
}

Page Menu::page(Context& ctx, std::string_view name, const PageStyle& style) {
    begin_tick(ctx);
    if (building_ || !is_open(name)) return {nullptr, ctx, style};
    if (view_.page != top()) turn_to_top(ctx);
    if (!std::exchange(was_open_, true)) take_input(ctx);
    unseen_ticks_ = 0;
    return {this, ctx, style};
}

std::optional<Rect> Menu::find(std::string_view text) const {
    for (const detail::Widget& widget : view_.widgets) {
        if (is_open() && kit::text_of(view_, widget) == text) return kit::area_of(view_, widget);
    }
    return std::nullopt;
}

void Menu::state(Archive& archive) {
    archive.parts(levels_, depth_, view_, next_tick_, closed_tick_, unseen_ticks_, spent_[0]);
    // Saves may hold a `Menu`, so what only other players need comes last, and only if a spare bit says so.
    const std::span others = std::span(spent_).subspan(1);
    const auto any = [](Spent spent) { return (spent.buttons | spent.actions) != 0; };
    auto flags = static_cast<uint8_t>(std::ranges::any_of(others, any) << 1 | was_open_);
    archive.parts(flags, keyboard_up_, has_settings_, asked_about_music_);
    was_open_ = (flags & 1) != 0;
    for (Spent& spent : others) {
        if (flags & 2) {
            archive.parts(spent);
        } else {
            spent = {};
        }
    }
    if (!archive.loading()) return;
    // A focus may be past the end of a page that has changed.
    const auto is_place = [](int32_t index) { return index >= -1 && index < INT32_MAX / 4; };
    bool sound =
        depth_ <= deepest && is_place(view_.focus) && is_place(view_.edit.field) && is_place(view_.pointer.widget);
    for (const Level& level : levels_) sound = sound && is_place(level.focus);
    if (sound) return;
    depth_ = 0;
    archive.fail();
}

void Menu::begin_tick(Context& ctx) {
    if (std::exchange(next_tick_, ctx.ticks + 1) > ctx.ticks) return;
    event_ = {};
    back_pressed_ = false;
    if (!is_open()) {
        // The press that closed the menu is not also a jump.
        for (int32_t player = 0; Spent & spent : spent_) {
            const AsPlayer as(ctx, player++);
            abi::PlayerInput& input = ctx.amend_input();
            spent = {take(input.buttons, spent.buttons), take(input.actions, spent.actions)};
        }
        return settle(ctx, Keyboard::hidden);
    }
    if (++unseen_ticks_ == 3) {
        ctx.log.error("Menu::open was given a name that no call of Menu::page has; check its spelling");
        unseen_ticks_ = 0;
        back();
    }

    if (view_.page == top()) {
        const kit::Steering steering = kit::steer(view_, ctx);
        event_ = steering.event;
        if (steering.back && view_.closable) back();
        back_pressed_ = steering.back && !view_.closable;
        const bool pressed = steering.back || (event_.widget >= 0 && event_.fraction < 0);
        if (pressed || steering.moved) ctx.audio.play(pressed ? theme.press_sound : theme.move_sound);
    }
    for (int32_t i = 0; i < static_cast<int32_t>(abi::max_players); ++i) {
        if (was_open_ && levels_[0].page == name_id("pause") && ctx.input.player(i).pressed(Button::menu)) close();
    }
    take_input(ctx);
    was_open_ = true;
    if (view_.page != top()) settle(ctx, Keyboard::hidden);
}

void Menu::take_input(Context& ctx) {
    ctx.input_taken = true;
    constexpr uint32_t directions = 15; // One that is held as the menu closes is meant for the game.
    for (int32_t player = 0; Spent & spent : spent_) {
        const AsPlayer as(ctx, player++);
        abi::PlayerInput& input = ctx.amend_input();
        spent = {take(input.buttons, UINT32_MAX) & ~directions, take(input.actions, UINT32_MAX)};
        input.mouse_buttons = {};
        input.wheel = {};
        input.touch_count = input.gesture_count = 0;
        std::ranges::fill(input.pad_axes, 0);
    }
}

void Menu::turn_to_top(const Context& ctx) {
    for (Level& level : std::span(levels_, depth_)) {
        if (level.page == view_.page)
            level = {level.page, view_.edit.field >= 0 ? view_.edit.field : view_.focus, view_.scroll};
    }
    if (view_.page == 0) {
        view_.focus_shown = !ctx.screen.controls.touch || ctx.input.pad_connected();
        view_.mouse = ctx.input.mouse();
    }
    const Level& level = levels_[depth_ - 1];
    view_.page = level.page;
    view_.focus = level.focus;
    view_.scroll = level.scroll;
    view_.speed = view_.held_seconds = 0;
    view_.pointer = {};
    view_.edit = {};
    event_ = {};
    back_pressed_ = false;
}

/// Tells the engine and the device what has become of the menu.
void Menu::settle(Context& ctx, Keyboard keyboard) {
    if (std::exchange(keyboard_up_, keyboard != Keyboard::hidden) || keyboard_up_) ctx.device.show_keyboard(keyboard);
    if (is_open()) return ctx.keep_pause_buttons();
    if (!std::exchange(was_open_, false)) return;
    ctx.resume();
    closed_tick_ = ctx.ticks + 1;
    view_.page = 0;
    view_.widgets.clear();
    view_.letters.clear();
}

} // namespace pipit
