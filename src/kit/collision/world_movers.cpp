#include <pipit/world/collision.hpp>

#include "kit/collision/convex.hpp"

namespace pipit {
namespace {

/// True if an object is `group`, or is inside it.
bool is_within(const detail::ObjectStore& store, uint32_t slot, uint32_t group) {
    while (slot != 0 && slot != group) slot = store.parent(slot);
    return slot != 0;
}

} // namespace

/// The solids that one mover may meet in this tick.
struct Collisions::Surroundings {
    const Collisions& collisions;
    uint32_t mover;
    LayerFilter filter;
    std::span<const BroadPhase::Pair> near;

    void each_solid(const Rect& area, auto visit) const {
        if ((collisions.scenery_layers_ & filter.mask) != 0) collisions.scenery_.find(area, visit);
        for (const BroadPhase::Pair pair : near) {
            const Entry& entry = collisions.entries_[pair.b];
            const ObjectView object = collisions.world_.at(entry.slot);
            const Body& body = object.get<Body>();
            if (!collisions.boxes_[pair.b].overlaps(area) || !filter.meets({body.layers, body.mask})) continue;
            if (is_within(collisions.world_.store(), entry.slot, mover)) continue;
            const Collider collider = collisions.collider_of(entry.slot, body.shape);
            visit(Solid{{}, &collider, body.blocks == Blocks::from_above, entry.motion, object});
        }
    }
};

void Mover::tick_all(World& world, detail::Pool<Mover>& /*movers*/, float /*dt*/) {
    world.system<Collisions>().move_movers_ = &Collisions::move_movers;
}

/// Each mover has already been moved, through everything. It is taken back, and makes the same move among the solids.
void Collisions::move_movers() {
    detail::ObjectStore& store = world_.store();
    const auto& bodies = world_.system<Body>();
    const auto& movers = world_.system<Mover>();
    constexpr LayerFilter mover_side{1, 2};
    constexpr LayerFilter solid_side{2, 1};

    clear_list();
    for (uint32_t page = 0; page < movers.page_count(); ++page) {
        detail::for_each_slot(page, movers.running(page), [&](uint32_t slot) {
            list(slot, motion_of(slot), box_of(slot, bodies.get(slot).shape), mover_side);
        });
    }
    const auto count = static_cast<uint32_t>(entries_.size());
    float fastest = 0;
    for (uint32_t page = 0; page < bodies.page_count(); ++page) {
        detail::for_each_slot(page, bodies.members(page) & store.pages[page].live, [&](uint32_t slot) {
            const Body& body = *bodies.find(slot);
            if (body.blocks == Blocks::nothing) return;
            list(slot, motion_of(slot), box_of(slot, body.shape), solid_side);
            // Another mover has no motion to pass on: its own is not yet settled.
            if (movers.has(slot)) entries_.back().motion = {};
            fastest = max(fastest, length(entries_.back().motion));
        });
    }
    for (uint32_t i = 0; i < count; ++i) {
        // Slopes, pushes and ways out of a solid can take it off its straight line.
        const Mover& mover = *movers.find(entries_[i].slot);
        const float slope = tan(clamp(mover.max_slope, 1.0f, radians(85)));
        boxes_[i] = boxes_[i].grown(max(boxes_[i].width, boxes_[i].height) + 2 * slope * length(entries_[i].motion) +
                                    max(0.0f, mover.snap) + 2 * fastest);
    }
    // Every mover goes back before any sets out, so that one which is solid is met where it really is.
    const auto shift = [&store](uint32_t slot, Vec2 by) {
        const uint32_t group = store.parent(slot);
        store.position[slot] += group == 0 ? by : store.world_pose(group).transform().inverse().vector(by);
    };
    for (uint32_t i = 0; i < count; ++i) {
        const uint32_t slot = entries_[i].slot;
        if (store.parent(slot) == 0) {
            store.position[slot] = store.previous_position[slot];
        } else {
            shift(slot, -entries_[i].motion);
        }
    }

    std::span<const BroadPhase::Pair> pairs = broad_phase_.pairs(boxes_, filters_);
    for (uint32_t i = 0; i < count; ++i) {
        size_t near = 0;
        while (near < pairs.size() && pairs[near].a == i) ++near;
        const uint32_t slot = entries_[i].slot;
        Mover& mover = *movers.find(slot);
        // Its floor will carry it, so a group that holds them both must not as well.
        uint32_t shared = store.parent(slot);
        while (shared != 0 && !is_within(store, store.find(mover.floor.object), shared)) shared = store.parent(shared);
        const Vec2 motion = entries_[i].motion - motion_of(shared);
        const Body body = bodies.get(slot);
        const Surroundings surroundings{*this, slot, {body.layers, body.mask}, pairs.first(near)};
        // Texels would catch on every edge, and change with each frame.
        const Collider collider = collider_of(slot, body.shape.kind_ == Shape::Kind::pixels ? Shape() : body.shape);
        shift(slot, move_and_slide(mover, collider, motion, store.velocity[slot], surroundings));
        pairs = pairs.subspan(near);
    }
}

} // namespace pipit
