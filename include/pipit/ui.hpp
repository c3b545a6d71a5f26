#pragma once

// Menus. A tick says what is on the open page and hears what the player did to it; `draw` shows the result.
//
//     if (pipit::Page page = menu.page(ctx, "title", {.title = "Hello", .closable = false})) {
//         if (page.button("Play")) menu.close();
//         page.toggle("Hard", hard);
//     }

#include <initializer_list>
#include <optional>

#include <pipit/canvas.hpp>
#include <pipit/context.hpp>
#include <pipit/detail/menu_view.hpp>

namespace pipit {

class Menu;

/// An image that is stretched in place of a plain rounded rectangle.
struct Skin {
    Image image{};
    NineSlice slices{};
};

/// How menus look and sound. Lengths are in ems, the size of plain text, which suits itself to the screen.
struct Theme {
    Color backdrop = rgba(0x080b14a8); ///< Over the game, behind a panel.
    Color panel = rgb(0x1a2133);
    Color widget = rgb(0x2e3954);
    Color text = rgb(0xf2f5fa);
    Color accent = rgb(0xffbb33);
    Color on_accent = rgb(0x1a2133);
    Font font{};
    float scale = 1;      ///< Of everything.
    float corners = 0.5f; ///< Their radius.
    Skin panel_skin{};
    Skin widget_skin{};
    Skin focus_skin{}; ///< For the widget that has the focus, or is being pressed.
    Sound move_sound{};
    Sound press_sound{};
};

struct PageStyle {
    std::string_view title{};
    Anchor anchor = Anchor::center; ///< Where in the safe area it goes.
    float width = 19;               ///< In ems, or as much as there is room for.
    bool closable = true;           ///< Back leaves it. Otherwise see `Page::back_pressed`.
    bool back_arrow = true;         ///< A closable page shows one, where there is a touch screen or a mouse.
    bool framed = true;             ///< It has a panel, and dims the game.
};

struct LabelStyle {
    float size = 1;                    ///< In ems.
    Color color = colors::transparent; ///< With none, the theme's.
    Align align = Align::center;       ///< `automatic` is the side on which the language starts its lines.
};

/// A picture above a button's text, such as a level's thumbnail or its stars.
struct ButtonPicture {
    Image image{};
    float height = 2; ///< In ems, or as large as fits.
};

struct SliderRange {
    float least = 0;
    float most = 1;
    int32_t steps = 20;
};

struct FieldStyle {
    int32_t most_characters = 24;
    Keyboard keyboard = Keyboard::text;
};

/// The open page, for one tick. Add its widgets from the top down; it is laid out when it goes out of scope. A
/// widget's function gives true in the tick in which the player presses or changes it.
class Page {
public:
    Page(Page&& other) noexcept;
    ~Page();

    /// True if this is the page that is open. If it is not, the rest does nothing.
    explicit operator bool() const { return menu_ != nullptr; }

    /// Text, which wraps.
    void label(std::string_view text, const LabelStyle& style = {});
    /// A picture, `height` ems tall or as large as fits.
    void image(Image image, float height = 4, Color tint = colors::white);
    /// Empty space.
    void gap(float height = 1) { image({}, height); }
    /// One that is not enabled is dim, and cannot be reached.
    bool button(std::string_view text, bool enabled = true);
    /// The same with a picture. Its text may be empty.
    bool button(std::string_view text, const ButtonPicture& picture, bool enabled = true);
    /// A row of a list. The page opens at the one that is selected.
    bool item(std::string_view text, bool selected = false);
    /// A switch.
    bool toggle(std::string_view text, bool& on);
    /// A slider, by default from 0 to 1.
    bool slider(std::string_view text, float& value, const SliderRange& range = {});
    /// A slider that shows its number.
    bool slider(std::string_view text, int32_t& value, int32_t least, int32_t most);
    /// One of a few names, between two arrows.
    bool choice(std::string_view text, int32_t& index, std::span<const std::string_view> names);
    /// The same for a list in braces: `page.choice("Level", level, {"Easy", "Hard"})`.
    bool choice(std::string_view text, int32_t& index, std::initializer_list<std::string_view> names) {
        return choice(text, index, std::span(names.begin(), names.size()));
    }
    /// Any value between two arrows. It gives -1 or 1 when one is pressed, and otherwise 0.
    int32_t stepper(std::string_view text, std::string_view value);
    /// A line of text. It raises the phone's keyboard, or shows keys of its own to a gamepad or a keypad.
    bool text_field(std::string_view text, std::string& value, const FieldStyle& style = {});

    /// Starts a new row, and puts later widgets `count` to a row.
    void columns(int32_t count);
    /// Keeps later widgets in sight at the bottom, while those before scroll.
    void footer();
    /// Makes the last widget the one that has the focus when the page opens.
    void start_here();
    /// True when Back is pressed on a page that is not closable.
    [[nodiscard]] bool back_pressed() const;

private:
    friend Menu;

    Page(Menu* menu, Context& ctx, const PageStyle& style);
    Page(const Page&) = default;

    detail::Widget& add(detail::Widget::Kind kind, std::string_view text, std::string_view value = {});
    /// What happened to the widget that is added next, if it is of this kind.
    [[nodiscard]] const detail::MenuEvent* event_for(detail::Widget::Kind kind) const;
    [[nodiscard]] std::optional<int32_t> slide(int32_t position, int32_t steps) const;
    void add_keys(Keyboard keyboard);

    Menu* menu_;
    Context& ctx_;
    Anchor anchor_;
    float width_;
    int32_t start_ = -1;
    uint8_t columns_ = 1;
    uint8_t column_ = 0;
    bool pinned_ = false;
    Keyboard keyboard_ = Keyboard::hidden;
};

/// What the player chose on the settings screen. It is kept in the saves.
struct Preferences {
    /// Reads them as they are now. Changing its fields saves nothing.
    explicit Preferences(const Context& ctx);

    float music = 1;
    float effects = 1;
    bool vibration = true; ///< It is for the game to honour.
};

/// A stack of pages, each known by a name of the game's choosing. List it in `Game::state`.
///
/// Any player can work it. While it is open it takes their buttons, actions, sticks and touches out of `ctx.input`, and
/// closing it ends a pause.
class Menu {
public:
    /// It is not state, so set it in `start` or in every tick.
    Theme theme;

    /// Opens a page over the present one, or goes back to it if it is underneath.
    void open(std::string_view name);
    /// Leaves the top page.
    void back();
    /// Leaves them all.
    void close() { depth_ = 0; }
    /// True while any page is open.
    [[nodiscard]] bool is_open() const { return depth_ > 0; }
    /// True while this page is on top.
    [[nodiscard]] bool is_open(std::string_view name) const;
    /// True while this page is on top, or under others.
    [[nodiscard]] bool holds(std::string_view name) const;

    /// Call it for each page in every tick. The result is true for the one on top.
    [[nodiscard]] Page page(Context& ctx, std::string_view name, const PageStyle& style = {});
    /// A page that asks a question. It gives the place of the answer in the tick in which it is chosen, and leaves.
    /// Back leaves with none.
    std::optional<int32_t> dialog(Context& ctx, std::string_view name, std::string_view question,
                                  std::initializer_list<std::string_view> answers);
    /// A dialog with No and Yes, which is true for Yes.
    bool confirm(Context& ctx, std::string_view name, std::string_view question);

    /// The page "pause", which opens whenever the game is paused. Add to it, or ignore the result.
    Page pause_screen(Context& ctx);
    /// The page "settings", with volumes, vibration and language. It saves them, and sets the volumes at launch.
    Page settings_screen(Context& ctx);
    /// The page "music", which opens once if the player's own music is playing, to ask whose they want.
    void music_question(Context& ctx);
    /// The page "privacy", which opens by itself to ask for consent to the uploads that game.toml names, and the page
    /// "report_text", which asks about a crash report that may hold typed text.
    void privacy_screen(Context& ctx);

    /// Draws the open page over all layers. Call it with no transform.
    void draw(Canvas& canvas) const;
    /// Where the first widget with this text is on the screen.
    [[nodiscard]] std::optional<Rect> find(std::string_view text) const;

    void state(Archive& archive);

private:
    friend Page;

    struct Level {
        uint32_t page = 0;
        int32_t focus = -1;
        float scroll = 0;

        void state(Archive& archive) { archive.parts(page, focus, scroll); }
    };
    /// What a player pressed in a menu, and still holds.
    struct Spent {
        uint32_t buttons = 0;
        uint32_t actions = 0;

        void state(Archive& archive) { archive.parts(buttons, actions); }
    };
    static constexpr uint32_t deepest = 16;

    [[nodiscard]] uint32_t top() const { return depth_ > 0 ? levels_[depth_ - 1].page : 0; }
    void begin_tick(Context& ctx);
    void take_input(Context& ctx);
    void turn_to_top(const Context& ctx);
    void settle(Context& ctx, Keyboard keyboard);

    Level levels_[deepest];
    uint32_t depth_ = 0;
    detail::MenuView view_;
    uint64_t next_tick_ = 0;   ///< The first that it has not seen.
    uint64_t closed_tick_ = 0; ///< The one after that in which it closed.
    uint32_t unseen_ticks_ = 0;
    Spent spent_[abi::max_players];
    bool was_open_ = false;
    bool keyboard_up_ = false;
    bool has_settings_ = false;
    bool asked_about_music_ = false;

    // These last for one tick.
    detail::MenuEvent event_;
    bool back_pressed_ = false;
    bool building_ = false;
};

} // namespace pipit
