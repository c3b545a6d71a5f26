// The life of a tween: its steps start, finish and hand on to the next. Time by which one is late goes to the next.

#include <algorithm>

#include "kit/world/tween_batch.hpp"

namespace pipit {
namespace {

using detail::FieldKind;
using detail::TweenStep;
using detail::TweenValue;
using State = TweenStep::State;

constexpr uint32_t no_step = UINT32_MAX;
constexpr int32_t longest = 1 << 30;
constexpr int32_t most_repeats = 1 << 28;

/// True if two steps would write some of the same bytes of an object.
bool clash(const detail::FieldRef& a, const detail::FieldRef& b) {
    if (a.kind == FieldKind::none || b.kind == FieldKind::none) return false;
    if (a.behaviour || b.behaviour) return a.behaviour == b.behaviour && a.offset == b.offset;
    const FieldKind whole = min(a.kind, b.kind);
    const int apart = static_cast<int>(max(a.kind, b.kind)) - static_cast<int>(whole);
    return apart == 0 || (apart <= 2 && (whole == FieldKind::position || whole == FieldKind::scale));
}

uint32_t finite_bits(float value, float otherwise = 0) {
    return std::bit_cast<uint32_t>(is_finite(value) ? value : otherwise);
}

/// Where a step ends, given where it starts. A start that is not a number becomes the end.
TweenValue aim(const TweenStep& step, TweenValue& from) {
    TweenValue to = step.to;
    const bool relative = (step.options & TweenStep::relative) != 0;
    if (step.field.kind == FieldKind::integer && relative) to[0] += from[0];
    for (uint32_t i = 0; i < detail::floats_in(step.field.kind); ++i) {
        const auto start = std::bit_cast<float>(from[i]);
        float end = std::bit_cast<float>(to[i]) + (relative ? start : 0);
        if ((step.options & TweenStep::short_way) != 0) end -= tau * floor((end - start) / tau + 0.5f);
        to[i] = finite_bits(end);
        from[i] = finite_bits(start, std::bit_cast<float>(to[i]));
    }
    return to;
}

Tween timer(World& world, ObjectId object, float seconds, Name event) {
    return world.system<Tweens>().start({.object = object, .length = detail::tween_time(seconds), .done = event});
}

/// A timer that came round more often than this would flood the events.
float period(float seconds) { return max(0.001f, seconds); }

} // namespace

int32_t detail::tween_time(float seconds) { return clamp(round_to_int(seconds * Tweens::units_a_second), 0, longest); }

Tweens::Tweens(World& world) : System(world) { reserve(64); }

Tweens::~Tweens() = default;

void Tweens::reserve(uint32_t slots) {
    steps_.reserve(slots);
    due_.reserve(slots);
    first_on_slot_.reserve(slots);
    next_on_slot_.reserve(slots);
}

uint32_t Tweens::first_step(TweenId tween) const {
    // Counting back from the newest id stays in order when the ids wrap round.
    const auto older = [&](const Step& step) { return last_id_ - step.tween > last_id_ - tween.serial; };
    const Step* const step = std::partition_point(steps_.begin(), steps_.end(), older);
    const bool found = step != steps_.end() && step->tween == tween.serial && step->state != State::ended;
    return found ? static_cast<uint32_t>(step - steps_.begin()) : no_step;
}

uint32_t Tweens::end_of(uint32_t index) const {
    const uint32_t tween = steps_[index].tween;
    while (index < steps_.size() && steps_[index].tween == tween) ++index;
    return index;
}

Tween Tweens::find(TweenId tween) const {
    const uint32_t first = first_step(tween);
    return {world_, tween, first == no_step ? ObjectId{} : steps_[end_of(first) - 1].object};
}

void Tweens::insert(uint32_t index, Step step) {
    step.length = max(step.length, 1);
    step.repeat = clamp(step.repeat, forever, most_repeats);
    step.ease = min(step.ease, Ease::in_out_bounce);
    for (uint32_t i = 0; i < detail::floats_in(step.field.kind); ++i) {
        for (TweenValue* value : {&step.from, &step.to}) (*value)[i] = finite_bits(std::bit_cast<float>((*value)[i]));
    }
    steps_.push_back(step);
    next_on_slot_.push_back(0);
    if (index + 1 == steps_.size()) return;
    std::copy_backward(&steps_[index], &steps_.back(), steps_.end());
    steps_[index] = step;
    reindex();
}

Tween Tweens::start(const Step& step) {
    if (++last_id_ == 0) ++last_id_;
    const auto index = static_cast<uint32_t>(steps_.size());
    insert(index, step);
    steps_[index].tween = last_id_;
    launch(index, 0);
    return {world_, {last_id_}, step.object};
}

void Tweens::append(TweenId tween, Step step) {
    const uint32_t first = first_step(tween);
    if (first == no_step) return;
    const uint32_t index = end_of(first);
    step.tween = tween.serial;
    insert(index, step);
    for (uint32_t i = index; i > first && (steps_[i].options & Step::with_previous) != 0; --i) {
        if (steps_[i - 1].under_way()) return launch(index, 0);
    }
}

void Tweens::end(uint32_t index) {
    const uint32_t tween = steps_[index].tween;
    while (index > 0 && steps_[index - 1].tween == tween) --index;
    for (const uint32_t last = end_of(index); index < last; ++index) {
        if (steps_[index].under_way()) drop_lane(index);
        ended_ += steps_[index].state != State::ended;
        steps_[index].state = State::ended;
    }
}

void Tweens::start_stage(uint32_t first, int32_t late) {
    const uint32_t last = end_of(first);
    do {
        if (steps_[first].state == State::idle) launch(first, late);
        ++first;
    } while (first < last && (steps_[first].options & Step::with_previous) != 0);
}

void Tweens::launch(uint32_t index, int32_t late) {
    Step& step = steps_[index];
    const bool needs_object = step.object != ObjectId{} || step.field.kind != FieldKind::none;
    if (needs_object && !world_[step.object].alive()) return end(index);
    if (step.delay <= late) return run(index, late - step.delay);
    add_lane(index, FieldKind::none, step.delay, late);
    step.state = State::delayed;
}

void Tweens::run(uint32_t index, int32_t late) {
    Step& step = steps_[index];
    const FieldKind kind = step.field.kind;
    TweenValue from = step.from;
    if (kind != FieldKind::none) {
        const std::byte* const field = address(step);
        if (!field) return end(index);
        if ((step.options & Step::has_from) == 0) std::memcpy(from.data(), field, detail::bytes_in(kind));
        make_way(index);
    }
    const TweenValue to = aim(step, from);
    Batch& batch = add_lane(index, kind, step.length, late);
    step.state = State::running;

    const int32_t yoyo = (step.options & Step::yoyo) != 0 ? Batch::yoyo : 0;
    const int32_t more = step.repeat < 0 ? -1 : (step.repeat + 1) * (1 + yoyo) - 1;
    batch.lanes[Batch::passes].back() = 2 * more + yoyo;
    for (uint32_t i = 0; i < 2; ++i) {
        batch.lanes[Batch::from_x + 2 * i].back() = static_cast<int32_t>(from[i]);
        batch.lanes[Batch::to_x + 2 * i].back() = static_cast<int32_t>(to[i]);
    }
    if (late >= step.length && !batch.turn(step.lane)) due_.push_back(index);
    if (kind != FieldKind::none) write(batch, step.lane, ease(step.ease, batch.progress(step.lane)));
}

/// Ends any other tween that is changing the same field.
void Tweens::make_way(uint32_t index) {
    const Step& step = steps_[index];
    for (uint32_t next = first_on(step.object.slot); next != 0;) {
        const Step& other = steps_[next - 1];
        if (other.state == State::running && other.tween != step.tween && clash(other.field, step.field)) {
            end(next - 1);
            next = first_on(step.object.slot);
        } else {
            next = next_on_slot_[next - 1];
        }
    }
}

void Tweens::finish(uint32_t index) {
    Step& step = steps_[index];
    if (!step.under_way()) return;
    // An object that was destroyed earlier in this tick has not yet had its `death`.
    if (step.object != ObjectId{} && !world_[step.object].alive()) return end(index);
    const int32_t late = -batches_[step.batch].lanes[Batch::left][step.lane];
    const bool delayed = step.state == State::delayed;
    if (!delayed && step.field.kind != FieldKind::none && !address(step)) return end(index);
    if (late < 0) return;
    drop_lane(index);
    step.state = State::idle;
    if (delayed) return run(index, late);
    world_.emit(step.done, 0, step.object);

    uint32_t first = index;
    while (first > 0 && steps_[first - 1].tween == step.tween) --first;
    const uint32_t last = end_of(index);
    if (std::any_of(&steps_[first], steps_.begin() + last, [](const Step& each) { return each.under_way(); })) return;
    uint32_t next = index + 1;
    while (next < last && (steps_[next].options & Step::with_previous) != 0) ++next;
    if (next < last) return start_stage(next, late);
    int32_t& rounds = steps_[first].rounds;
    if (rounds == 0) return end(index);
    if (rounds > 0) --rounds;
    start_stage(first, late);
}

Tweens::Batch& Tweens::add_lane(uint32_t index, FieldKind kind, int32_t length, int32_t late) {
    Step& step = steps_[index];
    const Ease curve = kind == FieldKind::none ? Ease::linear : step.ease;
    step.batch = 0;
    while (step.batch < batches_.size() && (batches_[step.batch].kind != kind || batches_[step.batch].ease != curve))
        ++step.batch;
    if (step.batch == batches_.size()) batches_.push_back({kind, curve});
    Batch& batch = batches_[step.batch];
    step.lane = batch.size();
    for (Buffer<int32_t>& column : batch.lanes) column.push_back(0);
    batch.lanes[Batch::slot].back() = static_cast<int32_t>(step.object.slot);
    batch.lanes[Batch::left].back() = length - late;
    batch.lanes[Batch::pass_time].back() = -length;
    batch.lanes[Batch::step].back() = static_cast<int32_t>(index);
    link(index);
    return batch;
}

void Tweens::drop_lane(uint32_t index) {
    const Step& step = steps_[index];
    Batch& batch = batches_[step.batch];
    steps_[static_cast<uint32_t>(batch.lanes[Batch::step].back())].lane = step.lane;
    for (Buffer<int32_t>& column : batch.lanes) {
        column[step.lane] = column.back();
        column.resize(column.size() - 1);
    }
    if (step.object.slot == 0) return;
    uint32_t* next = &first_on_slot_[step.object.slot];
    while (*next != index + 1) next = &next_on_slot_[*next - 1];
    *next = next_on_slot_[index];
}

/// Each list is in the order of the steps, as `reindex` makes it, so a loaded world walks it as the saved one would.
void Tweens::link(uint32_t index) {
    const uint32_t slot = steps_[index].object.slot;
    if (slot == 0) return;
    if (const size_t known = first_on_slot_.size(); slot >= known)
        std::fill_n(first_on_slot_.extend(slot + 1 - known), slot + 1 - known, 0);
    uint32_t* next = &first_on_slot_[slot];
    while (*next > index) next = &next_on_slot_[*next - 1];
    next_on_slot_[index] = std::exchange(*next, index + 1);
}

void Tweens::reindex() {
    std::fill(first_on_slot_.begin(), first_on_slot_.end(), 0);
    next_on_slot_.resize(steps_.size());
    ended_ = 0;
    for (uint32_t index = 0; index < steps_.size(); ++index) {
        const Step& step = steps_[index];
        ended_ += step.state == State::ended;
        if (!step.under_way()) continue;
        batches_[step.batch].lanes[Batch::step][step.lane] = static_cast<int32_t>(index);
        link(index);
    }
}

void Tweens::tick(Context& /*ctx*/, float dt) {
    if (ended_ > 16 + steps_.size() / 2) {
        const auto ended = [](const Step& step) { return step.state == State::ended; };
        steps_.resize(static_cast<size_t>(std::remove_if(steps_.begin(), steps_.end(), ended) - steps_.begin()));
        reindex();
    }
    const int32_t sixteenths = spare_time_ + round_to_int(dt * (16.0f * units_a_second));
    spare_time_ = static_cast<uint8_t>(sixteenths % 16);
    for (Batch& batch : batches_) advance(batch, sixteenths / 16);

    // Those that are due in one tick finish in the order in which they were made. Finishing may add to the list.
    std::make_heap(due_.begin(), due_.end());
    std::sort_heap(due_.begin(), due_.end());
    for (size_t i = 0; i < due_.size(); ++i) finish(due_[i]); // NOLINT(modernize-loop-convert)
    due_.clear();
}

void Tweens::death(Object self) {
    while (const uint32_t next = first_on(self.slot())) end(next - 1);
}

void Tweens::clear() {
    steps_.clear();
    for (Batch& batch : batches_) {
        for (Buffer<int32_t>& column : batch.lanes) column.clear();
    }
    reindex();
}

/// True if a loaded step can do no harm.
bool Tweens::sound(uint32_t index) const {
    const Step& step = steps_[index];
    const bool ends_as_one = index == 0 || steps_[index - 1].tween != step.tween ||
                             (steps_[index - 1].state == State::ended) == (step.state == State::ended);
    if (step.field.kind > FieldKind::none || step.ease > Ease::in_out_bounce || step.state > State::ended ||
        step.length < 1 || step.length > longest || step.delay < 0 || step.delay > longest ||
        step.repeat > most_repeats || !ends_as_one)
        return false;
    const uint32_t oldest = index == 0 ? INT32_MAX : last_id_ - steps_[index - 1].tween;
    if (last_id_ - step.tween > oldest) return false;
    if (!step.under_way()) return true;
    if (step.batch >= batches_.size() || step.lane >= batches_[step.batch].size()) return false;
    const Batch& batch = batches_[step.batch];
    const auto lane = [&](Batch::Column column) { return batch.lanes[column][step.lane]; };
    const int64_t pass_time = abs<int64_t>(lane(Batch::pass_time));
    const bool has_object = world_[step.object].alive();
    return (has_object || (step.object == ObjectId{} && step.field.kind == FieldKind::none)) &&
           batch.kind == (step.state == State::delayed ? FieldKind::none : step.field.kind) &&
           static_cast<uint32_t>(lane(Batch::step)) == index &&
           static_cast<uint32_t>(lane(Batch::slot)) == step.object.slot && lane(Batch::left) > 0 &&
           lane(Batch::left) <= pass_time && pass_time <= longest;
}

void Tweens::state(Archive& archive) {
    static_assert(std::has_unique_object_representations_v<Step>);
    auto count = static_cast<uint16_t>(batches_.size());
    archive.parts(last_id_, spare_time_, count);
    if (count > 512) return archive.fail(); // more than there are kinds and curves
    detail::archive_plain(archive, steps_);
    batches_.resize(count);
    size_t lanes = 0;
    for (Batch& batch : batches_) {
        archive.parts(batch.kind, batch.ease);
        for (Buffer<int32_t>& column : batch.lanes) {
            detail::archive_plain(archive, column);
            if (column.size() != batch.size()) archive.fail();
        }
        lanes += batch.size();
    }
    if (!archive.loading()) return;
    for (uint32_t index = 0; index < steps_.size() && !archive.failed(); ++index) {
        if (!sound(index)) archive.fail();
        lanes -= steps_[index].under_way();
    }
    if (lanes != 0) archive.fail();
    if (!archive.failed()) reindex();
}

bool Tween::active() const { return world_->system<Tweens>().first_step(id_) != no_step; }

void Tween::cancel() const {
    Tweens& tweens = world_->system<Tweens>();
    if (const uint32_t first = tweens.first_step(id_); first != no_step) tweens.end(first);
}

Tween Tween::repeat(int32_t times) const {
    Tweens& tweens = world_->system<Tweens>();
    if (const uint32_t first = tweens.first_step(id_); first != no_step) tweens.steps_[first].rounds = times;
    return *this;
}

Tween Tween::add(TweenStep step, bool together) const {
    if (together) step.options |= TweenStep::with_previous;
    world_->system<Tweens>().append(id_, step);
    return *this;
}

Tween World::operator[](TweenId tween) { return system<Tweens>().find(tween); }
Tween World::after(float seconds, Name event) { return timer(*this, {}, seconds, event); }
Tween World::every(float seconds, Name event) { return after(period(seconds), event).repeat(); }

Tween Object::after(float seconds, Name event) const {
    return alive() ? timer(world(), id_, seconds, event) : world()[TweenId{}];
}
Tween Object::every(float seconds, Name event) const { return after(period(seconds), event).repeat(); }

Object Object::stop_tweens() const {
    world().system<Tweens>().death(*this);
    return *this;
}

} // namespace pipit
