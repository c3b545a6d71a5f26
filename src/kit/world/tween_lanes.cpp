// What tweens do in every tick: count down, ease, and write the fields.

#include "kit/world/easing.hpp"
#include "kit/world/tween_batch.hpp"

namespace pipit {
namespace {

using detail::FieldKind;

/// One of the world's arrays, as floats.
struct Floats {
    float* first;
    uint32_t stride;
};

Floats floats_of(detail::ObjectStore& store, FieldKind kind) {
    switch (kind) {
        case FieldKind::position:
        case FieldKind::x: return {&store.position[0].x, 2};
        case FieldKind::y: return {&store.position[0].y, 2};
        case FieldKind::velocity: return {&store.velocity[0].x, 2};
        case FieldKind::scale:
        case FieldKind::scale_x: return {&store.scale[0].x, 2};
        case FieldKind::scale_y: return {&store.scale[0].y, 2};
        case FieldKind::angle: return {store.angle.data(), 1};
        case FieldKind::spin: return {store.spin.data(), 1};
        default: return {store.opacity.data(), 1};
    }
}

bool changes_size(FieldKind kind) { return kind >= FieldKind::scale && kind <= FieldKind::scale_y; }

/// Exact at both ends.
float mix(int32_t from, int32_t to, float t) {
    return std::bit_cast<float>(from) * (1 - t) + std::bit_cast<float>(to) * t;
}

void scatter(Floats field, const int32_t* slots, const int32_t* from, const int32_t* to, const float* eased,
             uint32_t count) {
    float values[kit::ease_block];
    for (uint32_t i = 0; i < count; ++i) values[i] = mix(from[i], to[i], eased[i]);
    for (uint32_t i = 0; i < count; ++i) field.first[static_cast<uint32_t>(slots[i]) * field.stride] = values[i];
}

} // namespace

bool Tweens::Batch::turn(uint32_t lane) {
    int32_t& time = lanes[left][lane];
    int32_t& more = lanes[passes][lane];
    int32_t started = 1 - time / lanes[pass_time][lane];
    if (more >= 0) {
        started = min(started, more / 2);
        more -= 2 * started;
    }
    time += started * lanes[pass_time][lane];
    if ((more & started & yoyo) != 0) lanes[rate][lane] ^= INT32_MIN;
    return time > 0;
}

std::byte* Tweens::address(const Step& step) const {
    detail::ObjectStore& store = world_.store();
    const uint32_t slot = step.object.slot;
    if (step.field.kind == FieldKind::tint) return reinterpret_cast<std::byte*>(&store.tint[slot]);
    if (step.field.kind < FieldKind::tint) {
        if (changes_size(step.field.kind)) store.resized(slot);
        const Floats field = floats_of(store, step.field.kind);
        return reinterpret_cast<std::byte*>(field.first + slot * field.stride);
    }
    const detail::PoolBase* const pool = world_.pool(step.field.behaviour);
    if (!pool || !pool->has(slot) || !pool->writable(step.field.offset, detail::bytes_in(step.field.kind)))
        return nullptr;
    return static_cast<std::byte*>(pool->find(slot)) + step.field.offset;
}

void Tweens::write(const Batch& batch, uint32_t lane, float eased) {
    const auto index = static_cast<uint32_t>(batch.lanes[Batch::step][lane]);
    std::byte* const field = address(steps_[index]);
    if (!field) return due_.push_back(index); // its behaviour has been removed
    const int32_t from = batch.lanes[Batch::from_x][lane];
    const int32_t to = batch.lanes[Batch::to_x][lane];
    const auto store = [field](auto value) { std::memcpy(field, &value, sizeof value); };
    if (batch.kind == FieldKind::integer) {
        const double value = from + (static_cast<double>(to) - from) * eased + 0.5;
        store(static_cast<int32_t>(clamp<double>(__builtin_floor(value), INT32_MIN, INT32_MAX)));
    } else if (detail::floats_in(batch.kind) == 0) {
        store(lerp(std::bit_cast<Color>(from), std::bit_cast<Color>(to), eased));
    } else if (detail::floats_in(batch.kind) == 1) {
        store(mix(from, to, eased));
    } else {
        store(Vec2{mix(from, to, eased), mix(batch.lanes[Batch::from_y][lane], batch.lanes[Batch::to_y][lane], eased)});
    }
}

void Tweens::advance(Batch& batch, int32_t units) {
    detail::ObjectStore& store = world_.store();
    const Floats field = floats_of(store, batch.kind);
    for (uint32_t first = 0; first < batch.size(); first += kit::ease_block) {
        const uint32_t count = min(batch.size() - first, kit::ease_block);
        const auto column = [&](Batch::Column which) { return &batch.lanes[which][first]; };
        int32_t* const left = column(Batch::left);
        const int32_t* const rate = column(Batch::rate);
        float eased[kit::ease_block];
        uint8_t over[kit::ease_block]{};
        for (uint32_t i = 0; i < count; ++i) {
            left[i] -= units;
            over[i] = left[i] <= 0;
            eased[i] = Batch::progress(left[i], std::bit_cast<float>(rate[i]));
        }
        for (uint32_t eight = 0; eight < count; eight += 8) {
            uint64_t marks = 0;
            std::memcpy(&marks, &over[eight], sizeof marks);
            for (; marks != 0; marks &= marks - 1) {
                const uint32_t i = eight + static_cast<uint32_t>(std::countr_zero(marks)) / 8;
                if (!batch.turn(first + i)) due_.push_back(static_cast<uint32_t>(column(Batch::step)[i]));
                eased[i] = batch.progress(first + i);
            }
        }
        if (batch.kind == FieldKind::none) continue;

        kit::ease_all(batch.ease, eased, count);
        if (batch.kind >= FieldKind::tint) {
            for (uint32_t i = 0; i < count; ++i) write(batch, first + i, eased[i]);
            continue;
        }
        const int32_t* const slots = column(Batch::slot);
        scatter(field, slots, column(Batch::from_x), column(Batch::to_x), eased, count);
        if (detail::floats_in(batch.kind) == 2)
            scatter({field.first + 1, 2}, slots, column(Batch::from_y), column(Batch::to_y), eased, count);
        for (uint32_t i = 0; changes_size(batch.kind) && i < count; ++i) store.resized(static_cast<uint32_t>(slots[i]));
    }
}

} // namespace pipit
