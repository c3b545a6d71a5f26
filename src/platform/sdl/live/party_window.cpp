#include "platform/sdl/live/party_window.hpp"

#include <algorithm>
#include <deque>

#include <pipit/base/format.hpp>

#include "platform/sdl/live/live.hpp"
#include "platform/sdl/live/present.hpp"
#include "platform/sdl/live/simulator_keys.hpp"
#include "platform/sdl/loop.hpp"
#include "platform/sim/collage.hpp"
#include "platform/sim/party.hpp"

namespace pipit::platform {
namespace {

// In points.
constexpr float gap = 6;
constexpr float caption_height = theme::line + theme::margin;

/// One player's screen, and its caption.
struct Pane final : Viewport {
    Pane(Run& played, Typeface& typeface) : run(played), events(played, *this), caption(typeface) {}

    void on_change() override {}
    void repaint() override {}
    [[nodiscard]] Vec2 to_screen(Vec2 point) const override { return point * pixels() / size(); }
    [[nodiscard]] Vec2 size() const override { return {max(area.width, 1.0f), max(area.height, 1.0f)}; }
    [[nodiscard]] Vec2 pixels() const { return to_vec(run.status().screen.width, run.status().screen.height); }

    Run& run;
    Events events;
    Panel caption;
    Rect area;
    SDL_Texture* texture = nullptr; ///< It goes with the renderer.
    abi::Screen shown;
};

class PartyWindow {
public:
    explicit PartyWindow(Party& party) : party_(party), typeface_(font_file(), party.log()) {
        for (size_t player = 0; player < party.size(); ++player) panes_.emplace_back(party.side(player), typeface_);
    }
    PartyWindow(const PartyWindow&) = delete;
    ~PartyWindow() {
        sound_.reset();
        if (renderer_) SDL_DestroyRenderer(renderer_);
        if (window_) SDL_DestroyWindow(window_);
        SDL_Quit();
    }

    /// Starts the party. It gives why it cannot, or null.
    const char* open() {
        if (const char* problem = start_video(party_.log())) return problem;
        party_.start(steady_time());
        SDL_Rect desktop{0, 0, 1280, 720};
        SDL_GetDisplayUsableBounds(0, &desktop);
        const Grid grid = this->grid();
        const Vec2 size = window_size_for(grid.cell * to_vec(grid.columns, grid.rows),
                                          to_vec(desktop.w, desktop.h) - frame_of(grid)) +
                          frame_of(grid);
        window_ = SDL_CreateWindow(format("%s - %zu players", party_.side(0).game().name, party_.size()).c_str(),
                                   SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, round_to_int(size.x),
                                   round_to_int(size.y), SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
        if (window_) renderer_ = SDL_CreateRenderer(window_, -1, SDL_RENDERER_PRESENTVSYNC);
        if (!renderer_) return SDL_GetError();
        for (Pane& pane : panes_) {
            pane.run.capture();
            take_picture(pane);
        }
        choose(0);
        party_.log().info(
            "Keys: F1 or a click chooses a player. For that player: F3 frame times, F4 cut off and reconnect, F5 "
            "rotate, "
            "F6 fold, F7 suspend and resume, F12 screenshot");
        return nullptr;
    }

    void frame(int64_t now) {
        const uint32_t drawn = party_.frame(now);
        for (size_t player = 0; player < panes_.size(); ++player) {
            if ((drawn >> player & 1) != 0) take_picture(panes_[player]);
        }
        const bool typing = panes_[chosen_].run.facilities().typing();
        if (typing != (SDL_IsTextInputActive() == SDL_TRUE)) typing ? SDL_StartTextInput() : SDL_StopTextInput();
        if (std::exchange(outdated_, false) || drawn != 0) paint();
    }
    [[nodiscard]] int64_t wake_time() const { return party_.wake_time(); }
    [[nodiscard]] bool over() const { return party_.over(); }

    void handle(SDL_Event event) {
        switch (event.type) {
            case SDL_WINDOWEVENT: outdated_ = true; return; // The devices do not lose the focus with it.
            case SDL_KEYDOWN:
            case SDL_KEYUP: return key(event);
            case SDL_MOUSEBUTTONDOWN:
                if (mouse_buttons_++ == 0) choose_at(to_vec(event.button.x, event.button.y));
                move_into_pane(event.button.x, event.button.y);
                break;
            case SDL_MOUSEBUTTONUP:
                mouse_buttons_ -= mouse_buttons_ > 0;
                move_into_pane(event.button.x, event.button.y);
                break;
            case SDL_MOUSEMOTION: move_into_pane(event.motion.x, event.motion.y); break;
            case SDL_FINGERDOWN:
            case SDL_FINGERMOTION:
            case SDL_FINGERUP: return finger(event);
            case SDL_CONTROLLERDEVICEADDED:
                return holder_of(SDL_JoystickGetDeviceInstanceID(event.cdevice.which)).events.handle(event);
            case SDL_CONTROLLERDEVICEREMOVED:
                holder_of(event.cdevice.which).events.handle(event);
                std::ranges::replace(gamepads_, event.cdevice.which, no_gamepad);
                return;
            case SDL_CONTROLLERBUTTONDOWN:
            case SDL_CONTROLLERBUTTONUP: return holder_of(event.cbutton.which).events.handle(event);
            case SDL_CONTROLLERAXISMOTION: return holder_of(event.caxis.which).events.handle(event);
            default: break;
        }
        panes_[chosen_].events.handle(event);
    }

private:
    static constexpr SDL_JoystickID no_gamepad = -1;

    [[nodiscard]] Grid grid() const {
        std::vector<Vec2> screens;
        screens.reserve(panes_.size());
        for (const Pane& pane : panes_) screens.push_back(pane.pixels());
        return Grid(screens);
    }
    /// What the gaps and the captions take of the window, with one more caption for the footer.
    static Vec2 frame_of(const Grid& grid) {
        return to_vec(grid.columns + 1, grid.rows + 1) * Vec2{gap, gap + caption_height};
    }
    [[nodiscard]] Vec2 size() const {
        SDL_Point size{};
        SDL_GetWindowSize(window_, &size.x, &size.y);
        return to_vec(max(size.x, 1), max(size.y, 1));
    }

    void choose(size_t player) {
        if (sound_ && player == chosen_) return;
        chosen_ = player;
        outdated_ = true;
        sound_.emplace(panes_[player].run.speaker(), party_.log());
    }
    void choose_at(Vec2 point) {
        for (size_t player = 0; player < panes_.size(); ++player) {
            if (panes_[player].area.contains(point) || panes_[player].caption.area().contains(point)) choose(player);
        }
    }
    void move_into_pane(int32_t& x, int32_t& y) const {
        x -= round_to_int(panes_[chosen_].area.x);
        y -= round_to_int(panes_[chosen_].area.y);
    }

    /// A key that is held stays with the player who had it, so one person can steer two.
    void key(const SDL_Event& event) {
        const SDL_Scancode code = event.key.keysym.scancode;
        if (event.type == SDL_KEYUP || event.key.repeat) return panes_[key_holders_[code]].events.handle(event);
        key_holders_[code] = static_cast<uint8_t>(chosen_);
        outdated_ = true;
        if (code == SDL_SCANCODE_F1) {
            if (mouse_buttons_ == 0) choose((chosen_ + 1) % panes_.size());
        } else if (code == SDL_SCANCODE_F4) {
            party_.cut_off(chosen_, !party_.cut_off(chosen_));
        } else if (!press_simulator_key(panes_[chosen_].run, event.key.keysym)) {
            panes_[chosen_].events.handle(event);
        }
    }

    /// A finger is the player's on whose screen it came down. The others know of no such finger, and ignore it.
    void finger(const SDL_Event& event) {
        const Vec2 point = Vec2{event.tfinger.x, event.tfinger.y} * size();
        for (Pane& pane : panes_) {
            if (event.type == SDL_FINGERDOWN && !pane.area.contains(point)) continue;
            const Vec2 fractions = (point - pane.area.corner()) / pane.size();
            SDL_Event moved = event;
            moved.tfinger.x = fractions.x;
            moved.tfinger.y = fractions.y;
            pane.events.handle(moved);
        }
    }

    /// Gamepads are dealt from the last player back, so that the first can keep the keyboard.
    Pane& holder_of(SDL_JoystickID gamepad) {
        auto place = std::ranges::find(gamepads_, gamepad);
        if (place == gamepads_.end()) place = std::ranges::find(gamepads_, no_gamepad);
        if (place == gamepads_.end()) place = gamepads_.insert(place, gamepad);
        *place = gamepad;
        return panes_[panes_.size() - 1 - static_cast<size_t>(place - gamepads_.begin()) % panes_.size()];
    }

    void take_picture(Pane& pane) {
        const abi::Screen screen = pane.run.status().screen;
        if (std::exchange(pane.shown, screen) != screen && pane.texture)
            SDL_DestroyTexture(std::exchange(pane.texture, nullptr));
        if (!pane.texture) pane.texture = create_texture(renderer_, screen);
        if (pane.texture) return upload(pane.texture, pane.run.picture());
        party_.log().error("cannot show a screen of %dx%d: %s", screen.width, screen.height, SDL_GetError());
        pane.run.send({.kind = abi::EventKind::quit});
    }

    [[nodiscard]] std::string caption_of(size_t player) const {
        return format("Player %zu%s%s%s", player + 1, player == chosen_ ? " \u00b7 keys" : "",
                      party_.cut_off(player) ? " \u00b7 cut off" : "",
                      panes_[player].run.status().suspended ? " \u00b7 suspended" : "");
    }

    void show_text(Panel& panel, const Rect& area, float scale, const std::string& text, bool bright) {
        panel.reset(area, scale);
        if (panel.box().empty()) return;
        if (bright) panel.fill(area, theme::accent);
        panel.text(area.corner() + Vec2{theme::margin, theme::margin / 2}, panel.fit(text, area.width - theme::margin),
                   bright ? theme::ground : theme::faint);
        present(panel, renderer_);
    }

    void paint() {
        SDL_Point drawable{};
        SDL_GetRendererOutputSize(renderer_, &drawable.x, &drawable.y);
        const Vec2 whole = size();
        const float scale = static_cast<float>(drawable.x) / whole.x;
        const Grid grid = this->grid();
        const Vec2 room = (whole - frame_of(grid)) / to_vec(grid.columns, grid.rows);

        SDL_SetRenderDrawColor(renderer_, 40, 40, 40, 255);
        SDL_RenderClear(renderer_);
        for (int32_t player = 0; Pane & pane : panes_) {
            const Vec2 place = to_vec(player % grid.columns, player / grid.columns);
            const Vec2 corner = Vec2{gap, gap + caption_height} * (place + Vec2{1, 1}) + room * place;
            const float zoom = max(min(room.x / pane.pixels().x, room.y / pane.pixels().y), 0.01f);
            const Rect area = pane.area = Rect::around(corner + room / 2, pane.pixels() * zoom);
            const SDL_Rect box{round_to_int(area.x * scale), round_to_int(area.y * scale),
                               max(round_to_int(area.width * scale), 1), max(round_to_int(area.height * scale), 1)};
            if (pane.texture) draw_screen(renderer_, pane.texture, pane.shown, box);
            const auto index = static_cast<size_t>(player++);
            show_text(pane.caption, {area.x, area.y - caption_height, area.width, caption_height}, scale,
                      caption_of(index), index == chosen_);
        }
        const link::Conditions& link = party_.conditions();
        show_text(
            footer_, {0, whole.y - caption_height, whole.x, caption_height}, scale,
            format("F1 or a click: choose a player    F4: cut off    F7: suspend    Link: %d \u00b1 %d ms, %g%% lost",
                   static_cast<int>(link.delay / link::millisecond), static_cast<int>(link.jitter / link::millisecond),
                   static_cast<double>(100 * link.loss)),
            false);
        SDL_RenderPresent(renderer_);
    }

    Party& party_;
    Typeface typeface_;
    std::deque<Pane> panes_;
    Panel footer_{typeface_};
    SDL_Window* window_ = nullptr;
    SDL_Renderer* renderer_ = nullptr;
    std::optional<SoundDevice> sound_;
    size_t chosen_ = 0;
    uint32_t mouse_buttons_ = 0; ///< How many are down. Meanwhile the mouse stays with its player.
    uint8_t key_holders_[SDL_NUM_SCANCODES]{};
    std::vector<SDL_JoystickID> gamepads_;
    bool outdated_ = true;
};

} // namespace

int play_party_in_window(const RunPlan& plan, const Run::Setup& setup) {
    const std::unique_ptr<Party> party = Party::open(plan, setup);
    if (!party) return 1;
    PartyWindow window(*party);
    if (const char* problem = window.open()) {
        log_no_window(setup.log, problem);
        return 1;
    }
    while (!window.over()) {
        window.frame(max(steady_time(), window.wake_time())); // The wait ends up to a millisecond early.
        wait_for_frame(party->side(0), window, false);
    }
    return report(party->finish());
}

} // namespace pipit::platform
