#pragma once

#include <pipit/canvas.hpp>
#include <pipit/context.hpp>
#include <pipit/world/box_tree.hpp>
#include <pipit/world/camera.hpp>
#include <pipit/world/query.hpp>
#include <pipit/world/system.hpp>

namespace pipit {

struct ParticleStyle;

namespace detail {

template <class T>
class Pool;

/// Its address tells a type from every other.
struct SystemType {
    const char* name;
    System* (*make)(World& world);
    bool needs_previous_poses;
    bool pool;
    bool styles;
    bool draws;
    bool dresses;
    bool mourns; ///< It has a `death`.
};

template <class T>
using SystemOf = std::conditional_t<std::is_base_of_v<System, T>, T, Pool<T>>;

template <class T>
concept Styles = !std::is_base_of_v<System, T> && requires { &T::style; };
template <class T>
concept Draws = !std::is_base_of_v<System, T> && requires { &T::draw; };
/// A system's own `death` may be private, so this asks whether it has only the inherited one.
template <class T>
concept Mourns = (std::is_base_of_v<System, T> ? !requires {
    requires std::is_same_v<decltype(&T::death), decltype(&System::death)>;
} : requires { &T::death; });

template <class T>
inline constexpr SystemType system_type{.name = T::name,
                                        .make = [](World& world) -> System* { return new SystemOf<T>(world); },
                                        .needs_previous_poses = SystemOf<T>::needs_previous_poses,
                                        .pool = !std::is_base_of_v<System, T>,
                                        .styles = Styles<T>,
                                        .draws = Draws<T>,
                                        .dresses = SystemOf<T>::dresses,
                                        .mourns = Mourns<T>};

} // namespace detail

/// The layers from one to another, both included.
struct LayerRange {
    int32_t lowest = INT32_MIN;
    int32_t highest = INT32_MAX;
};

/// Objects, and all that moves them. It is plain state: list it in `Game::state`.
class World : private detail::ObjectStore {
public:
    World();
    World(const World&) = delete;
    ~World();

    static constexpr float max_time_scale = 64;

    Camera camera;
    Random random;        ///< For behaviours. `start` seeds it from the game's.
    float time_scale = 1; ///< Slows or speeds all that the world does. At 0 it stands still.

    // The frame

    /// Call it in `Game::start`, before anything is spawned.
    void start(Context& ctx);
    /// Registers behaviours and systems, such as `Tweens`, which then run in this order. Call it in `Game::start`.
    template <class... T>
    void use() {
        (use_one<T>(), ...);
    }
    /// Moves the world on by one tick. While the game is paused, it stands still.
    void tick(Context& ctx);
    /// Draws what the camera sees, between the last two ticks, in the canvas's present layer.
    void draw(Canvas& canvas, LayerRange layers = {}) const;
    /// Outlines each object's bounds, and what collision tests.
    void draw_overlay(Canvas& canvas) const;
    /// Applies the camera to the game's own drawing: `const auto scope = canvas.scope(); world.look(canvas);`
    void look(Canvas& canvas, Vec2 parallax = {1, 1}) const;
    void state(Archive& archive);

    // Objects

    /// Makes an object, which can be set up at once. If a tick or a loop is under way, it takes no part in that.
    Object spawn(const Spawn& object = {});
    /// The object with an id. If it is gone, the result is false, and changing it does nothing.
    [[nodiscard]] Object operator[](ObjectId object) { return at(find(object)); }
    [[nodiscard]] ObjectView operator[](ObjectId object) const { return at(find(object)); }
    /// Ends every object, tween, timer and particle, with no hooks and no events.
    void clear();
    /// Makes room for so many objects, with every behaviour in use, so that spawning them allocates nothing.
    void reserve(int32_t objects);
    /// How many objects are alive.
    [[nodiscard]] int32_t count() const { return static_cast<int32_t>(live_count); }

    /// Every live object, members of groups too. The order may differ from that of spawning.
    [[nodiscard]] Query<Object> all() { return select<Object>(0, nullptr); }
    [[nodiscard]] Query<ObjectView> all() const { return select<ObjectView>(0, nullptr); }
    /// The objects with any of these tags.
    [[nodiscard]] Query<Object> tagged(Tags any) { return any ? select<Object>(any, nullptr) : none<Object>(); }
    [[nodiscard]] Query<ObjectView> tagged(Tags any) const {
        return any ? select<ObjectView>(any, nullptr) : none<ObjectView>();
    }
    /// The objects that have a `T`.
    template <class T>
    [[nodiscard]] Query<Object> with() {
        return select<Object>(0, &system<T>());
    }
    template <class T>
    [[nodiscard]] Query<ObjectView> with() const {
        return select<ObjectView>(0, &system<T>());
    }

    /// The topmost visible, tappable object whose bounds are under a canvas point. With tags, only those count.
    [[nodiscard]] Object pick(Vec2 point, Tags any = 0);
    /// The object that a tap in this tick landed on, if any. There is none while the game is paused.
    [[nodiscard]] Object tapped(const Context& ctx, Tags any = 0);

    /// What `Bounce`, `Wrap` and `LeaveAndDie` go by: the screen's rectangle, unless it has been set.
    [[nodiscard]] const Rect& walls() const { return walls_; }
    /// In world units. From now on they do not follow the screen, until `reset_walls`.
    void set_walls(const Rect& area) {
        walls_ = area;
        walls_set_ = true;
    }
    /// Makes the walls the screen's rectangle again.
    void reset_walls() {
        walls_ = {0, 0, camera.screen_size_.x, camera.screen_size_.y};
        walls_set_ = false;
    }

    // Events and time

    /// The events of the last tick, and those emitted before it, in order. They last until the next tick.
    [[nodiscard]] std::span<const WorldEvent> events() const { return {events_.data(), events_.size()}; }
    /// True if one of them has this name.
    [[nodiscard]] bool happened(Name event) const;
    /// Adds an event to the next `events`.
    void emit(Name event, int32_t value = 0, ObjectId object = {});
    /// Emits an event once, after a time. It needs `use<Tweens>()`.
    Tween after(float seconds, Name event);
    /// Emits an event again and again. It needs `use<Tweens>()`.
    Tween every(float seconds, Name event);
    /// A tween or a timer. One that has ended is harmless.
    [[nodiscard]] Tween operator[](TweenId tween);
    /// Throws out particles from a world point. It needs `use<Particles>()`.
    void burst(const ParticleStyle& style, Vec2 at, int32_t count);

    // For systems

    /// A system, or the pool of a behaviour. If `use` did not name it, that logs an error and it is added now.
    template <class T>
    [[nodiscard]] detail::SystemOf<T>& system() {
        constexpr Name name = T::name;
        const Entry& recent = recent_[name.id % std::size(recent_)];
        if (recent.type == &detail::system_type<T>) [[likely]]
            return static_cast<detail::SystemOf<T>&>(*recent.system);
        return static_cast<detail::SystemOf<T>&>(require(detail::system_type<T>));
    }
    template <class T>
    [[nodiscard]] const detail::SystemOf<T>& system() const {
        return const_cast<World*>(this)->system<T>();
    }
    /// The pool of the behaviour with this name, or null.
    [[nodiscard]] detail::PoolBase* pool(Name name) const;
    /// After writing a pose or bounds there, call its `mark_changed`, so that collision queries see the change.
    [[nodiscard]] detail::ObjectStore& store() { return *this; }
    [[nodiscard]] const detail::ObjectStore& store() const { return *this; }
    /// The object in a slot, which must be within the store's arrays.
    [[nodiscard]] Object at(uint32_t slot) { return {this, id(slot)}; }
    [[nodiscard]] ObjectView at(uint32_t slot) const { return const_cast<World*>(this)->at(slot); }
    /// Calls the `hit` hooks of both objects, each with the other, unless either is already destroyed.
    void hit(Object a, Object b);
    /// True while a tick or a loop is under way.
    [[nodiscard]] bool busy() const { return holds_ > 0; }
    /// Calls `system.settle(slot)` when the present tick or loop ends, or now if there is none.
    void defer(System& system, uint32_t slot);
    /// A tree for a system to fill and search within one call.
    [[nodiscard]] detail::BoxTree& spare_tree() { return spare_tree_; }
    /// The context of the tick that is under way, or null.
    [[nodiscard]] Context* context() const { return context_; }
    /// The game's assets, or null before `start`.
    [[nodiscard]] const Assets* assets() const { return assets_ ? &*assets_ : nullptr; }
    /// The game's log. Before `start`, it discards what it is given.
    [[nodiscard]] const Log& log() const { return log_; }

private:
    friend Object;
    friend ObjectView;
    friend detail::Selection;
    class Painter;

    struct Entry {
        const detail::SystemType* type;
        System* system;
        Name name;
    };
    struct Change {
        System* system; // null for a death
        uint32_t slot;
    };

    template <class T>
    void use_one() {
        if constexpr (requires { typename T::Needs; }) use_one<typename T::Needs>();
        add_system(detail::system_type<T>);
    }
    template <class Item>
    Query<Item> select(Tags any, const detail::PoolBase* members) const {
        return Query<Item>(*this, any, members);
    }
    template <class Item>
    Query<Item> none() const {
        return Query<Item>(*this, 0u, false);
    }

    System& add_system(const detail::SystemType& type);
    System& require(const detail::SystemType& type);
    /// Sets an object's picture, and bounds of `size`, or with none, of the picture's size.
    void show(uint32_t slot, Image picture, const Rect& part, Vec2 pivot, Vec2 size);
    void destroy(uint32_t root);
    void kill(uint32_t page, uint64_t mask, uint32_t count);
    void check_names();
    void settle();
    void step(Context& ctx, float dt);
    void archive_systems(Archive& archive);
    void outline_objects(Canvas& canvas) const;
    [[nodiscard]] float moment_of(const Canvas& canvas) const;

    Buffer<Entry> systems_;
    Buffer<Entry> mourners_; // those that have a `death`
    Entry recent_[32]{};     // what `require` found last, by name
    Buffer<Change> changes_;
    Buffer<WorldEvent> events_;
    Buffer<WorldEvent> next_events_;
    Rect walls_;
    bool walls_set_ = false;

    bool names_checked_ = true;
    std::optional<Assets> assets_;
    Log log_;
    Context* context_ = nullptr;
    uint32_t holds_ = 0;  // ticks and loops under way
    uint32_t losses_ = 0; // goes up when an object dies, so that a loop looks again at who is alive
    Buffer<detail::Selection::Run> selected_;
    detail::BoxTree spare_tree_;
    mutable float moment_ = 0;      // the latest that has been drawn since the last tick
    mutable detail::Ranking drawn_; // by depth: a slot with 0, or a drawing's item with its system, counted from 1
    mutable detail::Ranking items_;
    mutable Buffer<System::Drawing> drawings_;
};

// It is inline so that a loop makes no call, and can keep its numbers in registers.
inline detail::Selection::Cursor detail::Selection::seek(uint32_t run, uint64_t mask) const {
    for (; run < end_; ++run, mask = ~uint64_t{0}) {
        const auto [listed, page] = world_.selected_[run];
        mask &= listed & world_.pages[page].live;
        if (mask != 0) return {mask, run, page * page_size};
    }
    return {};
}
inline Object detail::Selection::at(uint32_t slot) const { return world_.at(slot); }
inline uint32_t detail::Selection::losses() const { return world_.losses_; }

inline const World& ObjectView::world() const { return static_cast<const World&>(*store_); }
inline World& Object::world() const { return static_cast<World&>(*store_); }
inline Query<ObjectView> ObjectView::children() const { return Query<ObjectView>(world(), slot(), false); }
inline Query<ObjectView> ObjectView::descendants() const { return Query<ObjectView>(world(), slot(), true); }
inline Query<Object> Object::children() const { return Query<Object>(world(), slot(), false); }
inline Query<Object> Object::descendants() const { return Query<Object>(world(), slot(), true); }

} // namespace pipit
