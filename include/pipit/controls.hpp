#pragma once

// Sticks and buttons on a touch screen or a shared keyboard, which press the same buttons and actions as gamepads do;
// and dragging.

#include <array>
#include <initializer_list>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include <pipit/canvas.hpp>
#include <pipit/context.hpp>

namespace pipit {

/// What a touch control presses: an action's name, a `Button`, a `Key`, a `PadButton` or a `MouseButton`.
struct Binding {
    enum class Source : uint8_t { none, action, button, pad, mouse, key };

    constexpr Binding() = default;
    constexpr Binding(const char* name) : source(Source::action), action(name) {}
    constexpr Binding(Button button) : source(Source::button), code(static_cast<uint8_t>(button)) {}
    constexpr Binding(PadButton button) : source(Source::pad), code(static_cast<uint8_t>(button)) {}
    constexpr Binding(MouseButton button) : source(Source::mouse), code(static_cast<uint8_t>(button)) {}
    constexpr Binding(Key key) : source(Source::key), code(static_cast<uint8_t>(key)) {}

    Source source = Source::none;
    uint8_t code = 0;
    std::string_view action;
};

/// What a stick or a d-pad presses.
struct Directions {
    Binding left = Button::left;
    Binding right = Button::right;
    Binding up = Button::up;
    Binding down = Button::down;
};

inline constexpr Directions arrow_keys{Key::left, Key::right, Key::up, Key::down};
inline constexpr Directions wasd_keys{Key::a, Key::d, Key::w, Key::s};

// Lengths are in millimetres. `at` is a control's centre, measured inwards from the `anchor` of the safe area.

/// An analogue stick, which moves a gamepad's axes.
struct Stick {
    bool floating = true; ///< It comes to wherever the thumb lands on its side of the screen, and trails after it.
    bool aims = false;    ///< It is the right stick, and not the left.
    std::optional<Anchor> anchor{}; ///< By default the bottom left, or the bottom right if it aims.
    Vec2 at{17, 18};
    float size = 24;
    Directions presses{}; ///< When it is past half way. One that aims presses none.
};

/// Four or eight directions, with nothing between.
struct Dpad {
    bool diagonals = true;
    Anchor anchor = Anchor::bottom_left;
    Vec2 at{17, 18};
    float size = 26;
    Directions presses{};
};

/// A round button. A thumb can roll from one to the next.
struct TouchButton {
    Binding presses;
    std::string_view label{}; ///< With no label and no icon, it shows its action's name.
    Image icon{};
    Anchor anchor = Anchor::bottom_right;
    std::optional<Vec2> at{}; ///< By default, the next free place within a thumb's reach of its corner.
    float size = 13;
};

/// Pauses the game when it is tapped.
struct PauseButton {
    Anchor anchor = Anchor::top_right;
    Vec2 at{6, 6};
    float size = 8;
};

/// Where a finger that is on no other control drags to aim. `TouchControls::look` says how far.
struct LookArea {
    Rect area{0, 0, 1, 1};   ///< In fractions of the screen.
    Binding tap{};           ///< What a tap there presses.
    float stick_speed = 100; ///< The right stick at full tilt counts as a drag of so many millimetres a second.
};

using TouchControl = std::variant<Stick, Dpad, TouchButton, PauseButton, LookArea>;

namespace detail {

/// A control on the screen, in canvas units.
struct PlacedControl {
    enum Kind : uint8_t { stick, dpad, button, pause, look }; ///< In the order of `TouchControl`.

    Kind kind = stick;
    bool touched = false;
    uint8_t directions = 0; ///< A bit for each of the `Directions` that it presses.
    Vec2 center;
    float radius = 0;
    Vec2 tilt; ///< A stick's, no longer than 1.
    Image icon;
    std::string label;

    void state(Archive& archive) { archive.parts(kind, touched, directions, center, radius, tilt, icon, label); }
};

/// A finger that a control has taken.
struct Grip {
    uint16_t touch = 0;
    uint32_t control = 0;
    Vec2 origin; ///< Where a stick is at rest.
    uint8_t directions = 0;

    void state(Archive& archive) { archive.parts(touch, control, origin, directions); }
};

/// The switches that fingers hold down, 32 to a bank.
struct HeldSwitches {
    uint32_t banks[12]{};

    void state(Archive& archive) { archive.parts(banks); }
};

} // namespace detail

/// A set of touch controls. List it in `Game::state`.
class TouchControls {
public:
    /// How they look. It is not state, so set it in `start` or in every tick.
    struct Style {
        Color color = colors::white;
        Color shade = colors::black; ///< Behind them, so that they show on a bright scene.
        float opacity = 0.7f;
        float scale = 1;          ///< Of every size and distance.
        bool left_handed = false; ///< Swaps left and right.
        Font font{};
    } style;

    /// Places the controls and adds what they press to `ctx.input`, so call it before reading that. Their touches
    /// and gestures are taken out of it.
    void tick(Context& ctx, std::span<const TouchControl> controls);
    /// The same for a list in braces: `controls.tick(ctx, {Stick{}, TouchButton{"jump"}})`.
    void tick(Context& ctx, std::initializer_list<TouchControl> controls) {
        tick(ctx, std::span(controls.begin(), controls.size()));
    }
    /// Draws them over all layers. Call it with no transform.
    void draw(Canvas& canvas) const;

    /// How many millimetres the aim was dragged in this tick.
    [[nodiscard]] Vec2 look() const { return look_; }
    /// False without a touch screen, while paused, and from when a gamepad or key is used until the next touch.
    [[nodiscard]] bool visible() const { return visible_; }
    /// Where a control is, by its place in the last tick's list. A look area is nowhere.
    [[nodiscard]] Rect area(size_t index) const;

    void state(Archive& archive) { archive.parts(placed_, grips_, held_, look_, visible_, put_away_); }

private:
    class Tick;

    std::vector<detail::PlacedControl> placed_;
    std::vector<detail::Grip> grips_;
    detail::HeldSwitches held_;
    Vec2 look_;
    bool visible_ = false;
    bool put_away_ = false;
};

/// Four keys that work one player's stick.
struct KeyStick {
    std::array<Key, 4> keys{}; ///< Left, right, up and down.
    bool aims = false;         ///< It is the right stick. The left one also presses the directions.
    int32_t player = 0;
};

/// A key that presses something for one player.
struct KeyBinding {
    Key key{};
    Binding presses;
    int32_t player = 0;
};

using KeyControl = std::variant<KeyStick, KeyBinding>;

/// Shares the keyboard out, so that a game reads each `ctx.input.player(n)` as it does a gamepad. List it in
/// `Game::state`.
class KeyControls {
public:
    /// Takes the listed keys, and all that they would press, from player 0, and gives each player their own. Call it
    /// after a menu's pages and before `TouchControls::tick`. While the game is paused, keys are left as they are.
    void tick(Context& ctx, std::span<const KeyControl> controls);
    /// The same for a list in braces.
    void tick(Context& ctx, std::initializer_list<KeyControl> controls) {
        tick(ctx, std::span(controls.begin(), controls.size()));
    }

    void state(Archive& archive) { archive.parts(held_, own_buttons_, own_actions_); }

private:
    void take_keys(Context& ctx, std::span<const KeyControl> controls);

    detail::HeldSwitches held_[abi::max_players];
    // What player 0 held in the last tick by other means than the listed keys.
    uint32_t own_buttons_ = 0;
    uint32_t own_actions_ = 0;
};

/// What a `Drag` did in a tick. Each `touched` leads to one `tapped`, `dropped` or `cancelled`, unless it is ignored.
enum class DragPhase : uint8_t {
    none,
    touched,   ///< A finger has landed.
    began,     ///< It has gone too far to be a tap.
    moved,     ///< In each later tick for which it is down.
    dropped,   ///< It has lifted, in a later tick than `began`.
    tapped,    ///< It has lifted where it landed.
    cancelled, ///< The system or a menu has taken it away.
};

/// Follows one finger, stylus or mouse from landing to lifting, for drag and drop. List it in `Game::state`.
class Drag {
public:
    /// Call it once in a tick, after menus and touch controls have taken their fingers.
    DragPhase tick(const Context& ctx);
    /// Lets go of the finger, as when it has landed on nothing, so that the next to land is followed.
    void ignore() { stage_ = idle; }

    /// True while it follows a finger.
    [[nodiscard]] bool active() const { return stage_ != idle; }
    /// Where the finger landed, in canvas units.
    [[nodiscard]] Vec2 start() const { return start_; }
    /// Where it was last seen, in canvas units. It stays after the finger has lifted.
    [[nodiscard]] Vec2 position() const { return position_; }

    void state(Archive& archive) { archive.parts(stage_, touch_, start_, position_); }

private:
    enum Stage : uint8_t { idle, resting, moving, flicked };

    Stage stage_ = idle;
    uint16_t touch_ = 0;
    Vec2 start_;
    Vec2 position_;
};

/// For code that was written for a mouse and a window of one size. List it in `Game::state`.
class TouchMouse {
public:
    /// `size` is the window's, in the units that the old code expects.
    explicit TouchMouse(Vec2 size = {640, 480}) : size_(size) {}

    /// Makes `ctx.input.mouse()` a point of that window, and a finger the left button. Call it after
    /// `TouchControls::tick`.
    void tick(Context& ctx);
    /// Puts the window in the middle of the safe area, as large as fits: `canvas.transform(mouse.view(screen))`.
    [[nodiscard]] Transform view(const Screen& screen) const;

    void state(Archive& archive) { archive.parts(pointer_, real_mouse_, finger_, held_); }

private:
    Vec2 size_;
    Vec2 pointer_; ///< In canvas units.
    Vec2 real_mouse_;
    std::optional<uint16_t> finger_;
    detail::HeldSwitches held_;
};

} // namespace pipit
