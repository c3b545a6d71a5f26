// Queries keep no index: one would be out of date whenever the game moved an object, and differ after a load.

#include <pipit/world/collision.hpp>

#include "kit/collision/solids.hpp"

namespace pipit {
namespace {

void keep_first(std::optional<Hit>& first, std::optional<Hit> hit, ObjectId object) {
    if (!hit || (first && first->fraction <= hit->fraction)) return;
    first = hit;
    first->object = object;
}

void draw_piece(Canvas& canvas, const kit::Convex& piece, const Paint& paint, Stroke stroke) {
    Vec2 round[32];
    for (size_t i = 0; piece.ellipse && i < std::size(round); ++i) {
        round[i] = piece.ellipse->point(direction(static_cast<float>(i) * (tau / std::size(round))));
    }
    const std::span<const Vec2> points = piece.ellipse ? round : piece.points;
    if (points.size() == 2) return canvas.line(points[0], points[1], paint, stroke);
    canvas.polygon(points, paint, stroke);
}

} // namespace

Collider Collisions::collider(ObjectId object) const {
    const ObjectView found = world_[object];
    return found ? collider_of(found.slot(), found.get<Body>().shape) : Collider();
}

bool overlaps(ObjectView a, ObjectView b) {
    const Collisions& collisions = a.world().system<Collisions>();
    return overlaps(collisions.collider(a), collisions.collider(b));
}

void Collisions::each_near(const Rect& area, Layers mask, detail::Visitor<uint32_t> visit) const {
    const auto& bodies = world_.system<Body>();
    const Rect near = area.grown(kit::rounding_at(area.corner()));
    for (uint32_t page = 0; page < bodies.page_count(); ++page) {
        detail::for_each_slot(page, bodies.members(page) & world_.store().pages[page].live, [&](uint32_t slot) {
            const Body& body = *bodies.find(slot);
            if ((body.layers & mask) != 0 && box_of(slot, body.shape).overlaps(near)) visit(slot);
        });
    }
}

/// With no shape, `area` is a point. `visit` may do anything to the world, so the matches are listed first.
void Collisions::each_match(const Rect& area, Layers mask, const Collider* shape, detail::Visitor<Object> visit) {
    const size_t first = matches_.size();
    each_near(area, mask, [&](uint32_t slot) {
        const ObjectId object = world_.store().id(slot);
        const Collider body = collider(object);
        if (shape ? overlaps(*shape, body) : body.contains(area.corner())) matches_.push_back(object);
    });
    const auto hold = world_.tagged(0); // Deaths wait for the end of the loop, as in any other.
    for (size_t i = first; i < matches_.size(); ++i) {
        if (const Object object = world_[matches_[i]]) visit(object);
    }
    matches_.resize(first);
}

void Collisions::each_in(const Collider& area, Layers mask, detail::Visitor<Object> visit) {
    each_match(area.bounds(), mask, &area, visit);
}

void Collisions::each_at(Vec2 point, Layers mask, detail::Visitor<Object> visit) {
    each_match({point.x, point.y, 0, 0}, mask, nullptr, visit);
}

std::optional<Hit> Collisions::cast_ray(Vec2 from, Vec2 to, Layers mask) const {
    std::optional<Hit> first;
    if ((scenery_layers_ & mask) != 0) first = pipit::cast_ray(from, to, scenery_);
    each_near(kit::swept({from.x, from.y, 0, 0}, (first ? first->at : to) - from), mask, [&](uint32_t slot) {
        const ObjectId object = world_.store().id(slot);
        keep_first(first, pipit::cast_ray(from, to, collider(object)), object);
    });
    return first;
}

std::optional<Hit> Collisions::sweep(const Collider& moving, Vec2 motion, Layers mask) const {
    std::optional<Hit> first;
    each_near(kit::swept(moving.bounds(), motion), mask, [&](uint32_t slot) {
        const ObjectId object = world_.store().id(slot);
        keep_first(first, pipit::sweep(moving, motion, collider(object)), object);
    });
    return first;
}

void Collisions::draw_overlay(Canvas& canvas) const {
    const Rect seen = canvas.visible_area();
    const Stroke hairline{.width = 1.5f / canvas.pixels_per_unit()};
    scenery_.find(seen, [&](const Solid& solid) {
        kit::each_piece(solid, seen, [&](const kit::Convex& piece) {
            draw_piece(canvas, piece, solid.one_way ? colors::yellow : colors::cyan, hairline);
        });
    });
    each_near(seen, all_layers, [&](uint32_t slot) {
        const Shape& shape = world_.at(slot).get<Body>().shape;
        const bool texels = shape.kind_ == Shape::Kind::pixels;
        collider_of(slot, shape).each_piece(seen, [&](const kit::Convex& piece) {
            draw_piece(canvas, piece, colors::magenta.faded(texels ? 0.6f : 1), texels ? filled : hairline);
        });
    });
}

} // namespace pipit
