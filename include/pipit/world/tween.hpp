#pragma once

// Tweens and timers. They need `world.use<pipit::Tweens>()`. See docs/tweens.md.

#include <pipit/world/ease.hpp>
#include <pipit/world/pool.hpp>

namespace pipit {
namespace detail {

/// The first ones are written straight into the world's arrays.
enum class FieldKind : uint32_t {
    position,
    x,
    y,
    velocity,
    scale,
    scale_x,
    scale_y,
    angle,
    spin,
    opacity,
    tint,
    number, ///< This and the next three are in a behaviour.
    integer,
    vector,
    color,
    none,
};

struct FieldRef {
    FieldKind kind = FieldKind::none;
    Name behaviour;
    uint32_t offset = 0;
};

/// The bits of a number, a vector or a colour.
using TweenValue = std::array<uint32_t, 2>;

/// One change of one field, or a wait. A tween is a run of steps with the same id.
struct TweenStep {
    enum Option : uint8_t { has_from = 1, relative = 2, short_way = 4, yoyo = 8, with_previous = 16 };
    enum class State : uint8_t { idle, delayed, running, ended };

    uint32_t tween = 0;
    ObjectId object;
    FieldRef field;
    TweenValue from{};
    TweenValue to{};
    int32_t length = 1; ///< Like `delay`, in `Tweens`' units of time.
    int32_t delay = 0;
    int32_t repeat = 0;
    int32_t rounds = 0; ///< In a tween's first step: how many more times it plays.
    Name done;
    uint32_t batch = 0; ///< With `lane`, where it is while it is delayed or running.
    uint32_t lane = 0;
    Ease ease = Ease::linear;
    uint8_t options = 0;
    State state = State::idle;
    uint8_t padding = 0;

    [[nodiscard]] bool under_way() const { return state == State::delayed || state == State::running; }
};

[[nodiscard]] int32_t tween_time(float seconds);
/// Makes a step's numbers finite. A game that calls this links the code that changes fields; timers need none of it.
void check_values(TweenStep& step);

} // namespace detail

/// Names one of an object's own fields.
template <class Value>
struct Field {
    detail::FieldRef ref;
};

namespace fields {
inline constexpr Field<Vec2> position{{detail::FieldKind::position}};
inline constexpr Field<float> x{{detail::FieldKind::x}};
inline constexpr Field<float> y{{detail::FieldKind::y}};
inline constexpr Field<Vec2> velocity{{detail::FieldKind::velocity}};
inline constexpr Field<Scale> scale{{detail::FieldKind::scale}};
inline constexpr Field<float> scale_x{{detail::FieldKind::scale_x}};
inline constexpr Field<float> scale_y{{detail::FieldKind::scale_y}};
inline constexpr Field<float> angle{{detail::FieldKind::angle}};
inline constexpr Field<float> spin{{detail::FieldKind::spin}};
inline constexpr Field<float> opacity{{detail::FieldKind::opacity}};
inline constexpr Field<Color> tint{{detail::FieldKind::tint}};
} // namespace fields

/// How a field is to change.
template <class Value>
struct TweenTo {
    Value to;
    float seconds = 0.3f;
    Ease ease = Ease::linear;
    float delay = 0;
    int32_t repeat = 0;        ///< How many more times it plays, or `forever`.
    bool yoyo = false;         ///< Each play goes there and back, taking `seconds` each way.
    std::optional<Value> from; ///< By default, the value that the field has when the delay is over.
    bool relative = false;     ///< `to` is added to the starting value. Not for colours.
    bool short_way = false;    ///< The number is an angle, and turns by at most half a turn.
    Name done;                 ///< An event to emit when it has played for the last time.
};

namespace detail {

template <class T, class Value>
[[nodiscard]] Field<Value> field_of(World& world, Value T::* member) {
    constexpr FieldKind kind = std::is_same_v<Value, float>     ? FieldKind::number
                               : std::is_same_v<Value, int32_t> ? FieldKind::integer
                               : std::is_same_v<Value, Vec2>    ? FieldKind::vector
                               : std::is_same_v<Value, Color>   ? FieldKind::color
                                                                : FieldKind::none;
    static_assert(kind != FieldKind::none, "a tween changes a float, an int32_t, a Vec2 or a Color");
    static_assert(std::is_trivially_copyable_v<T>, "a behaviour with a tweened field cannot hold a vector or a string");
    const T& sample = world.system<T>().get(0);
    const auto offset = reinterpret_cast<const char*>(&(sample.*member)) - reinterpret_cast<const char*>(&sample);
    return {{kind, T::name, static_cast<uint32_t>(offset)}};
}

template <class Value>
[[nodiscard]] TweenStep step_of(ObjectId object, Field<Value> field, const TweenTo<Value>& change) {
    TweenStep step{.object = object,
                   .field = field.ref,
                   .length = tween_time(change.seconds),
                   .delay = tween_time(change.delay),
                   .repeat = change.repeat,
                   .done = change.done,
                   .ease = change.ease,
                   .options = static_cast<uint8_t>(
                       (change.from ? TweenStep::has_from : 0) | (change.relative ? TweenStep::relative : 0) |
                       (change.short_way ? TweenStep::short_way : 0) | (change.yoyo ? TweenStep::yoyo : 0))};
    std::memcpy(step.to.data(), &change.to, sizeof(Value));
    if (change.from) std::memcpy(step.from.data(), &*change.from, sizeof(Value));
    check_values(step);
    return step;
}

} // namespace detail

/// A tween or a timer, to add steps to or to cancel. To remember one, keep its `TweenId`, and use `world[id]`.
/// Calls on one that has ended do nothing.
class Tween {
public:
    /// What to keep in state. It stays harmless after the tween has ended.
    [[nodiscard]] TweenId id() const { return id_; }
    operator TweenId() const { return id_; }
    /// False once it has finished, has been cancelled or replaced, or has lost its object.
    [[nodiscard]] bool active() const;
    /// Ends it, leaves its fields as they are, and emits nothing.
    void cancel() const;

    /// Adds a step that starts when all the earlier ones have finished.
    template <class Value>
    Tween then(Field<Value> field, const std::type_identity_t<TweenTo<Value>>& change) const {
        return add(detail::step_of(object_, field, change), false);
    }
    /// The same for a behaviour's field: `then(&Orbit::radius, {.to = 80})`.
    template <class T, class Value>
    Tween then(Value T::* field, const std::type_identity_t<TweenTo<Value>>& change) const {
        return then(detail::field_of(*world_, field), change);
    }
    /// Adds a step that starts together with the one before.
    template <class Value>
    Tween with(Field<Value> field, const std::type_identity_t<TweenTo<Value>>& change) const {
        return add(detail::step_of(object_, field, change), true);
    }
    /// The same for a behaviour's field.
    template <class T, class Value>
    Tween with(Value T::* field, const std::type_identity_t<TweenTo<Value>>& change) const {
        return with(detail::field_of(*world_, field), change);
    }
    /// Makes the steps that are added next concern another object.
    [[nodiscard]] Tween on(ObjectId other) const { return {*world_, id_, other}; }
    /// Adds a pause.
    Tween wait(float seconds) const { return add({.object = object_, .length = detail::tween_time(seconds)}, false); }
    /// Adds a step that emits an event.
    Tween emit(Name event) const { return add({.object = object_, .done = event}, false); }
    /// Plays all the steps so many more times, or `forever`.
    Tween repeat(int32_t times = forever) const;

private:
    friend class Tweens;

    Tween(World& world, TweenId tween, ObjectId object) : world_(&world), id_(tween), object_(object) {}
    Tween add(detail::TweenStep step, bool together) const;

    World* world_;
    TweenId id_;
    ObjectId object_;
};

/// Runs a world's tweens and timers. Those under way lie in batches of one field and one curve, an array a value.
class Tweens final : public System {
public:
    static constexpr char name[] = "pipit.Tweens";
    static constexpr bool needs_previous_poses = false;
    /// Time is counted in integers, so that it never drifts. Every usual tick rate divides this.
    static constexpr int32_t units_a_second = 72000;

    explicit Tweens(World& world);
    ~Tweens() override;

    /// Begins a tween with its first step.
    Tween start(const detail::TweenStep& step);
    /// The tween with an id.
    [[nodiscard]] Tween find(TweenId tween) const;

    void tick(Context& ctx, float dt) override;
    /// Ends the tweens that are changing an object or waiting on it.
    void death(Object self) override;
    void clear() override;
    void reserve(uint32_t slots) override;
    void state(Archive& archive) override;

private:
    friend Tween;
    using Step = detail::TweenStep;
    struct Batch;

    /// How a step is joined to others, by their indices. It is not state.
    struct Links {
        uint32_t newest;    ///< The id of the newest tween when it was added, which never falls along the steps.
        uint32_t first;     ///< Of its tween.
        uint32_t next;      ///< In its tween, or `no_step`.
        uint32_t stage;     ///< The first of the steps that it starts together with.
        uint32_t last;      ///< Like the next two, only in a tween's first step.
        uint32_t playing;   ///< The stage that is under way.
        uint32_t under_way; ///< How many of its steps are.
        uint32_t before;    ///< With `after`, the ring of the steps under way on its object, running changes first.
        uint32_t after;
    };
    static constexpr uint32_t no_step = UINT32_MAX;

    [[nodiscard]] uint32_t place_of(uint32_t tween) const;
    [[nodiscard]] uint32_t first_step(TweenId tween) const;
    uint32_t add(Step step);
    void append(TweenId tween, Step step);
    void end(uint32_t index);
    void end_rivals(uint32_t slot, const Step* change);
    void start_stage(uint32_t first, int32_t late);
    void launch(uint32_t index, int32_t late);
    void run(uint32_t index, int32_t late);
    Batch& begin_passes(uint32_t index, int32_t late);
    void finish(uint32_t index);
    void make_due(uint32_t index);
    void count_down(Batch& batch, int32_t units);
    Batch& add_lane(uint32_t index, Step::State state, int32_t length, int32_t late);
    void drop_lane(uint32_t index);
    void join_tween();
    void join_object(uint32_t index);
    void reindex();
    void put_in_order();
    [[nodiscard]] bool sound(uint32_t index) const;

    // These are in tween_fields.cpp.
    void run_change(uint32_t index, int32_t late);
    void write_all(const Batch& batch);
    void write(const Batch& batch, uint32_t lane, float eased);
    [[nodiscard]] std::byte* address(const Step& step) const;

    Buffer<Step> steps_; // in the order of their adding; a snapshot has them in that of their ids
    std::vector<Batch> batches_;
    uint32_t last_id_ = 0;
    uint8_t spare_time_ = 0; // sixteenths of a unit

    // None of these is state.
    uint32_t ended_ = 0;
    bool in_order_ = true;
    Buffer<Links> links_;
    Buffer<uint32_t> first_on_slot_; // each object's ring, as an index plus one
    detail::Ranking due_;
    detail::Ranking rivals_;
    Buffer<Step> spare_steps_;
};

template <class Value>
Tween Object::tween(Field<Value> field, const std::type_identity_t<TweenTo<Value>>& change) const {
    return world().system<Tweens>().start(detail::step_of(id_, field, change));
}

template <class T, class Value>
Tween Object::tween(Value T::* field, const std::type_identity_t<TweenTo<Value>>& change) const {
    return tween(detail::field_of(world(), field), change);
}

} // namespace pipit
