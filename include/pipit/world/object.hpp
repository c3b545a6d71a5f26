#pragma once

#include <pipit/world/store.hpp>

namespace pipit {

struct Animation;
struct Frame;
class Object;
class Tween;
class World;
template <class Item>
class Query;
template <class Value>
struct Field;
template <class Value>
struct TweenTo;

/// What a new object starts with. Lengths are in world units, angles in radians and times in seconds.
struct Spawn {
    Image image;
    Vec2 at; ///< Like velocity, angle and scale, within the parent.
    Vec2 velocity;
    float angle = 0;
    float spin = 0;
    Scale scale = 1;
    Color tint = colors::white;
    float opacity = 1;
    int16_t layer = 0;
    Tags tags = 0;
    ObjectId parent; ///< If that is gone, nothing is spawned.
    Vec2 size;       ///< Of its bounds. By default, that of the picture.
    Rect source = whole_image;
    Vec2 pivot{0.5f, 0.5f};
    Flip flip = Flip::none;
    Blend blend = Blend::normal;
};

/// Reads an object. A `const World` gives these. One that names nothing reads as a default object.
class ObjectView {
public:
    /// What to keep in state. It stays harmless after the object is gone.
    [[nodiscard]] ObjectId id() const { return id_; }
    operator ObjectId() const { return id_; }
    bool operator==(const ObjectView& other) const { return id_ == other.id_; }
    /// False from the moment that it is destroyed.
    [[nodiscard]] bool alive() const { return store_->live(slot()); }
    /// The same as `alive`.
    explicit operator bool() const { return alive(); }
    [[nodiscard]] const World& world() const;

    /// Like velocity, angle and scale, it is within the parent.
    [[nodiscard]] Vec2 position() const { return store_->position[slot()]; }
    /// In units a second.
    [[nodiscard]] Vec2 velocity() const { return store_->velocity[slot()]; }
    /// In radians, clockwise. It is not wrapped, so a spin takes it past a turn.
    [[nodiscard]] float angle() const { return store_->angle[slot()]; }
    /// In radians a second.
    [[nodiscard]] float spin() const { return store_->spin[slot()]; }
    /// Within the parent. `world_pose` has it through all groups.
    [[nodiscard]] Vec2 scale() const { return store_->scale[slot()]; }
    /// Its rectangle about its position, before it is scaled or turned.
    [[nodiscard]] Rect bounds() const { return store_->bounds[slot()]; }
    /// Where it is in the world, through all of its groups.
    [[nodiscard]] Pose world_pose() const { return store_->world_pose(slot()); }
    /// Its position through all of its groups. With no parent, that is `position`.
    [[nodiscard]] Vec2 world_position() const { return world_pose().at; }
    /// The upright box around its bounds, in the world.
    [[nodiscard]] Rect world_bounds() const { return box_around(bounds(), world_pose().transform()); }

    /// The empty handle if it has no picture.
    [[nodiscard]] Image image() const { return store_->image[slot()]; }
    /// The part of the image that it shows, or `whole_image`.
    [[nodiscard]] Rect source() const { return store_->cut[slot()].source(); }
    /// The point of `source` that is at its position, as a fraction of that.
    [[nodiscard]] Vec2 pivot() const { return store_->cut[slot()].pivot; }
    /// Its own, without those of its groups.
    [[nodiscard]] Color tint() const { return store_->tint[slot()]; }
    /// Its own, without those of its groups.
    [[nodiscard]] float opacity() const { return store_->opacity[slot()]; }
    /// Its own, to which its group's is added.
    [[nodiscard]] int16_t layer() const { return store_->layer[slot()]; }
    [[nodiscard]] Flip flip() const { return static_cast<Flip>(flags(detail::flag::flip)); }
    [[nodiscard]] Blend blend() const {
        return static_cast<Blend>(flags(detail::flag::blend) >> detail::flag::blend_shift);
    }
    /// Its own setting: it is true even in a hidden group, or out of view.
    [[nodiscard]] bool visible() const { return flags(detail::flag::hidden) == 0; }
    /// Its own setting: it is true even in a group that lets taps through.
    [[nodiscard]] bool tappable() const { return flags(detail::flag::untappable) == 0; }

    [[nodiscard]] Tags tags() const { return store_->tags[slot()]; }
    /// True if it has any of these tags.
    [[nodiscard]] bool is(Tags any) const { return (tags() & any) != 0; }
    /// The group that it is in, if any.
    [[nodiscard]] ObjectView parent() const { return {store_, store_->id(store_->parent(slot()))}; }
    /// Its members, in the order in which they joined.
    [[nodiscard]] Query<ObjectView> children() const;
    /// Its members at any depth, parents first.
    [[nodiscard]] Query<ObjectView> descendants() const;

    /// Its behaviour or data of type `T`, or null.
    template <class T>
    [[nodiscard]] const T* find() const;
    /// The same, or a default `T` if it has none.
    template <class T>
    [[nodiscard]] const T& get() const;
    /// True if it has a behaviour or data of type `T`.
    template <class T>
    [[nodiscard]] bool has() const {
        return find<T>() != nullptr;
    }

    /// Its index in the world's arrays, or 0 if it is gone.
    [[nodiscard]] uint32_t slot() const { return store_->serial[id_.slot] == id_.serial ? id_.slot : 0; }

    template <class A>
    void state(A& /*archive*/) {
        static_assert(sizeof(A) == 0, "an Object points to its world: keep a pipit::ObjectId, and use world[id]");
    }

protected:
    friend World;

    ObjectView(detail::ObjectStore* store, ObjectId id) : store_(store), id_(id) {}
    [[nodiscard]] uint8_t flags(uint8_t mask) const { return store_->flags[slot()] & mask; }

    detail::ObjectStore* store_;
    ObjectId id_; // its slot is within the arrays
};

/// Reads and changes an object. Pass it by value; to remember an object, keep its `ObjectId`.
/// Changing one that is gone does nothing. Setters return the object, so calls can be chained.
class Object : public ObjectView {
public:
    [[nodiscard]] World& world() const;
    /// The group that it is in, or no object.
    [[nodiscard]] Object parent() const { return {store_, ObjectView::parent().id()}; }
    /// Its members, in the order in which they joined.
    [[nodiscard]] Query<Object> children() const;
    /// Its members at any depth, parents first.
    [[nodiscard]] Query<Object> descendants() const;

    /// Within the parent. It is drawn gliding there during one tick; `teleport` jumps.
    Object set_position(Vec2 at) const { return set_motion(store_->position, at); }
    /// Puts it at a world point, whatever its groups. It stays put in a group whose scale is zero.
    Object set_world_position(Vec2 at) const { return set_position(store_->to_parent(slot(), at)); }
    /// Adds to its position, within the parent. Nothing solid stops it.
    Object move(Vec2 offset) const { return set_position(position() + offset); }
    /// Sets the position, and is not drawn on its way there.
    Object teleport(Vec2 at) const;
    /// Within the parent. Each `World::tick` moves it by this.
    Object set_velocity(Vec2 units_a_second) const { return set_motion(store_->velocity, units_a_second); }
    /// Clockwise about its position, within the parent.
    Object set_angle(float radians) const { return set_motion(store_->angle, radians); }
    /// Clockwise. Each `World::tick` turns it by this.
    Object set_spin(float radians_a_second) const { return set_motion(store_->spin, radians_a_second); }
    /// Scales its picture, bounds, body and members about its position. A negative factor mirrors.
    Object set_scale(Scale factor) const;
    /// Sets what taps, walls and shapes with no size go by, about its position. `set_image` and `set_frame` undo it.
    Object set_bounds(const Rect& area) const;

    /// Shows an image, or a part of one, and fits the bounds to it.
    Object set_image(Image picture, const Rect& part = whole_image, Vec2 hung_from = {0.5f, 0.5f}) const;
    /// Shows a frame of a sheet, hung from the frame's pivot, and fits the bounds to the whole frame.
    Object set_frame(const Frame& frame) const;
    /// Adds an animation, unless it is showing that clip already. So it can be called in every tick.
    Object play(const Animation& animation) const;
    /// Multiplies the colours of its picture and its members'.
    Object set_tint(Color color) const { return set(store_->tint, color); }
    /// Fades it and its members.
    Object set_opacity(float amount) const { return set(store_->opacity, amount); }
    /// Higher layers cover lower ones, and within one, younger objects cover older. A member's adds to its group's.
    Object set_layer(int16_t number) const { return set(store_->layer, number); }
    /// Mirrors an image within its rectangle, and a frame of a sheet about its pivot.
    Object set_flip(Flip mirror) const;
    Object set_blend(Blend mode) const {
        return set_flags(detail::flag::blend, static_cast<uint8_t>(mode) << detail::flag::blend_shift);
    }
    /// Shows or hides it and its members.
    Object set_visible(bool shown) const { return set_flags(detail::flag::hidden, shown ? 0 : 0xff); }
    /// With false, taps go through it and its members.
    Object set_tappable(bool takes) const { return set_flags(detail::flag::untappable, takes ? 0 : 0xff); }

    /// Adds tags, and keeps those that it has.
    Object tag(Tags added) const { return set(store_->tags, tags() | added); }
    /// Takes these tags away, and keeps the rest.
    Object untag(Tags removed) const { return set(store_->tags, tags() & ~removed); }

    /// Joins a group, which is any object, or leaves with `{}`. It stays where it is in the world.
    /// A group that is gone, or is this object or inside it, is refused.
    Object set_parent(ObjectId group) const;
    /// Spawns a member.
    Object spawn(Spawn member = {}) const;
    /// Destroys it and its members. It can still be read until the events of the next tick have been.
    void destroy() const;
    /// Adds an event about it to the next `World::events`.
    Object emit(Name event, int32_t value = 0) const;

    /// Gives it behaviours or data, in place of any of the same types.
    template <class... T>
    Object add(T... behaviours) const;
    /// Takes one away. Within a tick or a query's loop, that waits for the end.
    template <class T>
    Object remove() const;
    /// Its behaviour or data of type `T`, or null. Spawning and adding never move it.
    template <class T>
    [[nodiscard]] T* find() const;
    /// The same, or if it has none, a default `T` that belongs to no object.
    template <class T>
    [[nodiscard]] T& get() const;

    /// Starts to change a field over time: `tween(fields::opacity, {.to = 0, .seconds = 2})`.
    template <class Value>
    Tween tween(Field<Value> field, const std::type_identity_t<TweenTo<Value>>& change) const;
    /// The same for a behaviour's field: `tween(&Orbit::radius, {.to = 80})`.
    template <class T, class Value>
    Tween tween(Value T::* field, const std::type_identity_t<TweenTo<Value>>& change) const;
    /// Emits an event once, after a time, if the object is still alive.
    Tween after(float seconds, Name event) const;
    /// Emits an event again and again, while the object lives.
    Tween every(float seconds, Name event) const;
    /// Ends its tweens and timers, and leaves its fields as they are.
    Object stop_tweens() const;

private:
    friend World;

    Object(detail::ObjectStore* store, ObjectId id) : ObjectView(store, id) {}

    template <class T>
    Object set(detail::Column<T>& field, T value) const {
        if (const uint32_t index = slot()) field[index] = value;
        return *this;
    }
    Object set_motion(detail::Column<Vec2>& field, Vec2 value) const {
        store_->will_move(slot());
        return set(field, value);
    }
    Object set_motion(detail::Column<float>& field, float value) const {
        store_->will_turn(slot());
        return set(field, value);
    }
    Object set_flags(uint8_t mask, int bits) const {
        return set(store_->flags, static_cast<uint8_t>(flags(~mask) | (bits & mask)));
    }
};

} // namespace pipit
