#pragma once

// A stack of scenes, with transitions. See docs/scenes.md.

#include <pipit/canvas.hpp>
#include <pipit/context.hpp>

namespace pipit {

/// How one scene gives way to the next.
struct Transition {
    enum Kind : uint8_t { cut, fade, slide_left, slide_right, slide_up, slide_down };

    Kind kind = cut;
    float seconds = 0.4f;
    Color color = colors::black; ///< What a fade passes through.
};

namespace detail {

/// All of `Scenes` that does not depend on the game's type.
class SceneStack {
public:
    static constexpr uint32_t max_depth = 8;

    /// Moves a transition on, and carries out a change that is due. Call it first in each tick, paused or not.
    void tick(Context& ctx);
    /// True from a request for a change until its transition is over.
    [[nodiscard]] bool changing() const { return change_ != Change::none || progress_ < 1; }
    /// How many scenes there are.
    [[nodiscard]] int32_t depth() const { return stack_.depth; }
    /// Goes back to the scene below. The last scene stays.
    void pop(const Transition& transition = {}) { request(Change::pop, 0, transition); }
    void state(Archive& archive);

protected:
    enum class Change : uint8_t { none, go, replace, push, overlay, pop };
    enum class Arrival : uint8_t { none, starting, entered, resumed };

    struct Stack {
        int32_t scenes[max_depth]{};
        uint8_t overlays = 0; ///< A bit for each scene that lets the one below show.
        uint8_t depth = 1;
        void state(Archive& archive);
    };
    struct Drawer {
        void* self;
        void (*draw)(void* self, int32_t scene);
    };

    explicit SceneStack(int32_t first) { stack_.scenes[0] = first; }
    void request(Change change, int32_t scene, const Transition& transition);
    void draw_all(Canvas& canvas, Drawer drawer) const;

    Stack stack_;
    Arrival arrival_ = Arrival::starting;

private:
    void carry_out(const Log& log);
    static void draw_stack(Canvas& canvas, const Stack& stack, Drawer drawer, Vec2 shift);

    Stack before_;
    Change change_ = Change::none;
    int32_t next_ = 0;
    Transition transition_;
    float progress_ = 1;
    float step_ = 0; // of `progress_`, in the last tick
};

} // namespace detail

/// Which of the game's scenes are open, as values of its own enum. It is plain state.
///
/// A change is carried out by a later `tick`: halfway through a fade, and at the start of any other transition.
/// Until then, further requests are ignored, so a double tap opens a scene once.
template <class Scene>
class Scenes : public detail::SceneStack {
public:
    explicit Scenes(Scene first = {}) : SceneStack(number(first)) {}

    /// The scene that has the input.
    [[nodiscard]] Scene top() const { return static_cast<Scene>(stack_.scenes[stack_.depth - 1]); }
    /// True in the tick in which this scene was opened. Set it up then.
    [[nodiscard]] bool entered(Scene scene) const { return arrival_ == Arrival::entered && top() == scene; }
    /// True in the tick in which a `pop` came back to this scene.
    [[nodiscard]] bool resumed(Scene scene) const { return arrival_ == Arrival::resumed && top() == scene; }

    /// Closes every scene, and opens this one.
    void go(Scene scene, const Transition& transition = {}) { request(Change::go, number(scene), transition); }
    /// Closes the top scene, and opens this one.
    void replace(Scene scene, const Transition& transition = {}) {
        request(Change::replace, number(scene), transition);
    }
    /// Opens a scene that hides the others.
    void push(Scene scene, const Transition& transition = {}) { request(Change::push, number(scene), transition); }
    /// Opens a scene that is drawn over the one below, such as a dialog.
    void overlay(Scene scene, const Transition& transition = {}) {
        request(Change::overlay, number(scene), transition);
    }

    /// Calls `draw_scene(Scene)` for each scene that shows, from the bottom, and draws the transition.
    void draw(Canvas& canvas, auto draw_scene) const {
        draw_all(canvas, {&draw_scene, [](void* self, int32_t scene) {
                              (*static_cast<decltype(draw_scene)*>(self))(static_cast<Scene>(scene));
                          }});
    }

private:
    static constexpr int32_t number(Scene scene) { return static_cast<int32_t>(scene); }
};

} // namespace pipit
