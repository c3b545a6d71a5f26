// What is where on the screen: drawing, and finding the object under a finger.

#include <pipit/world/world.hpp>

#include "kit/shared.hpp"

namespace pipit {
namespace {

using detail::for_each_slot;

constexpr Vec2 no_parallax{1, 1};

/// Sorts by layer, then by `order`.
uint64_t depth_of(int32_t layer, uint32_t order) {
    return uint64_t{static_cast<uint32_t>(layer) ^ 0x80000000u} << 32 | order;
}
int32_t layer_of(uint64_t depth) { return static_cast<int32_t>(static_cast<uint32_t>(depth >> 32) ^ 0x80000000u); }

} // namespace

/// The world as it appears at one moment between two ticks.
class World::Painter {
public:
    /// An object with all of its groups applied.
    struct Seen {
        Look look;
        int32_t layer = 0;
        uint8_t flags = 0;

        [[nodiscard]] bool shown() const {
            return (flags & detail::flag::hidden) == 0 && look.opacity > 0 && look.tint.a > 0;
        }
    };

    /// Without `styles`, it leaves out what behaviours add for the eye, so that a blinking object can be tapped.
    Painter(const World& world, float between, bool styles = true) : world_(world), between_(between) {
        for (const Entry& entry : world.systems_) {
            styled_ |= styles && entry.type->styles;
            dressed_ |= entry.type->dresses;
        }
    }

    [[nodiscard]] Seen see(uint32_t slot) const {
        Seen seen{own_look(slot), world_.layer[slot], world_.flags[slot]};
        while ((slot = world_.parent(slot)) != 0) {
            const Look group = own_look(slot);
            seen.look = {group.pose * seen.look.pose, detail::product(group.tint, seen.look.tint),
                         group.opacity * seen.look.opacity};
            seen.layer = clamp(seen.layer + world_.layer[slot], -(1 << 30), 1 << 30);
            seen.flags |= world_.flags[slot];
        }
        return seen;
    }

    /// Younger objects are on top. Counting back from the youngest stays right when the serials wrap round.
    [[nodiscard]] uint64_t depth(uint32_t slot, const Seen& seen) const {
        return depth_of(seen.layer, world_.serial[slot] - world_.last_serial - 2);
    }

    void draw(Canvas& canvas, LayerRange layers) {
        detail::Ranking& list = world_.drawn_;
        list.clear();
        list_objects(canvas, layers);
        list_drawings(layers);
        list.sort();

        for (const detail::Ranked* next = list.begin(); next != list.end();) {
            const int32_t layer = layer_of(next->key);
            const auto scope = canvas.scope();
            world_.look(canvas, world_.camera.parallax(layer));
            canvas.set_blend(blend_ = Blend::normal);
            for (; next != list.end() && layer_of(next->key) == layer; ++next) {
                if (next->extra == 0) {
                    draw_object(canvas, next->item);
                } else {
                    const auto inner = canvas.scope();
                    world_.systems_[next->extra - 1].system->draw_item(canvas, next->item, between_);
                }
            }
        }
    }

private:
    [[nodiscard]] const detail::PoolBase& pool(const Entry& entry) const {
        return *static_cast<const detail::PoolBase*>(entry.system);
    }

    [[nodiscard]] Look own_look(uint32_t slot) const {
        Look look{world_.local_pose(slot), world_.tint[slot], world_.opacity[slot]};
        if (between_ < 1) {
            const Pose before = world_.previous_pose(slot);
            // An angle that was set across the seam at half a turn goes the short way round.
            float turn = look.pose.angle - before.angle;
            if (abs(turn) > pi) turn -= tau * floor(turn / tau + 0.5f);
            look.pose = {lerp(before.at, look.pose.at, between_), look.pose.angle - turn * (1 - between_),
                         between_scales(before.scale, look.pose.scale)};
        }
        if (!styled_) return look;
        for (const Entry& entry : world_.systems_) {
            if (entry.type->styles && pool(entry).has(slot)) pool(entry).style(slot, look);
        }
        return look;
    }

    /// A change of sign is an object turning to face the other way, which must not be seen to shrink.
    [[nodiscard]] Vec2 between_scales(Vec2 before, Vec2 now) const {
        return before.x * now.x < 0 || before.y * now.y < 0 ? now : lerp(before, now, between_);
    }

    [[nodiscard]] uint64_t self_drawn(uint32_t page) const {
        uint64_t mask = 0;
        for (const Entry& entry : world_.systems_) mask |= entry.type->draws ? pool(entry).members(page) : 0;
        return mask;
    }

    /// True if the circle that holds its picture at any angle is in view. The bounds may be smaller than the picture.
    [[nodiscard]] bool in_view(uint32_t slot, const Pose& pose, const Rect& view, const Assets& assets) {
        if (view.contains(pose.at)) return true;
        const detail::Cut& cut = world_.cut[slot];
        if (cut.right == 0 && world_.image[slot] != measured_) size_ = assets.size(measured_ = world_.image[slot]);
        const Vec2 size = cut.right == 0 ? size_ : cut.source().size();
        const Vec2 reach = Vec2{0.5f + abs(cut.pivot.x - 0.5f), 0.5f + abs(cut.pivot.y - 0.5f)} * pose.scale;
        return view.grown(length(reach) * max(size.x, size.y)).contains(pose.at);
    }

    void list_objects(Canvas& canvas, LayerRange layers) {
        const Rect screen = canvas.visible_area();
        const auto view_of = [&](Vec2 factor) {
            return box_around(screen, world_.camera.transform(factor, between_).inverse());
        };
        Vec2 factor = no_parallax;
        Rect view = view_of(factor);
        for (uint32_t page = 0; page < world_.page_count; ++page) {
            const uint64_t custom = self_drawn(page);
            any_custom_ |= custom != 0;
            for_each_slot(page, world_.pages[page].live, [&](uint32_t slot) {
                const bool draws = (custom & detail::slot_bit(slot)) != 0;
                if (!draws && !world_.image[slot]) return;
                const Seen seen = see(slot);
                if (!seen.shown() || seen.layer < layers.lowest || seen.layer > layers.highest) return;
                if (const Vec2 own = world_.camera.parallax(seen.layer); own != factor) view = view_of(factor = own);
                if (draws || in_view(slot, seen.look.pose, view, canvas.assets()))
                    world_.drawn_.push_back({depth(slot, seen), slot, 0});
            });
        }
    }

    void list_drawings(LayerRange layers) const {
        for (uint32_t i = 0; i < world_.systems_.size(); ++i) {
            world_.drawings_.clear();
            world_.systems_[i].system->list_drawings(world_.drawings_);
            // Within a layer, they go by system and then by item.
            world_.items_.clear();
            for (const System::Drawing& drawing : world_.drawings_) {
                if (drawing.layer >= layers.lowest && drawing.layer <= layers.highest)
                    world_.items_.push_back({depth_of(drawing.layer, drawing.item), drawing.item});
            }
            world_.items_.sort();
            for (const detail::Ranked& each : world_.items_)
                world_.drawn_.push_back({each.key | UINT32_MAX, each.item, i + 1});
        }
    }

    void draw_object(Canvas& canvas, uint32_t slot) {
        const ObjectView object = world_.at(slot);
        const Look look = see(slot).look;
        if (object.blend() != blend_) canvas.set_blend(blend_ = object.blend());
        if (Image image = object.image()) {
            Placement placement{look.pose.at, look.pose.angle, look.pose.scale, look.tint,
                                look.opacity, object.source(), object.pivot(),  object.flip()};
            for (size_t i = 0; dressed_ && i < world_.systems_.size(); ++i) {
                if (world_.systems_[i].type->dresses) world_.systems_[i].system->dress(object, image, placement);
            }
            canvas.draw(image, placement);
        }
        for (size_t i = 0; any_custom_ && i < world_.systems_.size(); ++i) {
            const Entry entry = world_.systems_[i];
            if (!entry.type->draws || !pool(entry).has(slot)) continue;
            const auto scope = canvas.scope();
            canvas.transform(look.pose.transform());
            pool(entry).draw(object, canvas, look.tint.faded(look.opacity));
        }
    }

    const World& world_;
    float between_;
    bool styled_ = false;
    bool dressed_ = false;
    bool any_custom_ = false;
    Blend blend_ = Blend::normal;
    Image measured_;
    Vec2 size_;
};

/// It never goes back, so a world that the game has stopped ticking comes to rest and does not tremble.
float World::moment_of(const Canvas& canvas) const {
    if (canvas.paused()) return 1;
    return moment_ = max(moment_, canvas.interpolation());
}

void World::draw(Canvas& canvas, LayerRange layers) const { Painter(*this, moment_of(canvas)).draw(canvas, layers); }

void World::look(Canvas& canvas, Vec2 parallax) const {
    canvas.transform(camera.transform(parallax, moment_of(canvas)));
}

void World::outline_objects(Canvas& canvas) const {
    const Painter painter(*this, moment_of(canvas));
    const Rect screen = canvas.visible_area();
    for (const ObjectView object : all()) {
        const Painter::Seen seen = painter.see(object.slot());
        const Transform to_screen =
            camera.transform(camera.parallax(seen.layer), moment_of(canvas)) * seen.look.pose.transform();
        const Rect area = object.bounds();
        if (!box_around(area, to_screen).grown(2).overlaps(screen)) continue;
        canvas.polygon({to_screen.point(area.corner()), to_screen.point({area.right(), area.y}),
                        to_screen.point({area.right(), area.bottom()}), to_screen.point({area.x, area.bottom()})},
                       colors::green, {.width = 1});
        canvas.rect(Rect::around(to_screen.origin, {2, 2}), colors::green);
    }
}

Object World::pick(Vec2 point, Tags any) {
    const Painter painter(*this, 1, false);
    uint32_t top = 0;
    uint64_t top_depth = 0;
    for (const Object object : any ? tagged(any) : all()) {
        const Painter::Seen seen = painter.see(object.slot());
        const uint64_t depth = painter.depth(object.slot(), seen);
        if (depth < top_depth || !seen.shown() || (seen.flags & detail::flag::untappable) != 0) continue;
        const Transform to_screen = camera.transform(camera.parallax(seen.layer)) * seen.look.pose.transform();
        if (to_screen.determinant() == 0 || !object.bounds().contains(to_screen.inverse().point(point))) continue;
        top = object.slot();
        top_depth = depth;
    }
    return at(top);
}

Object World::tapped(const Context& ctx, Tags any) {
    const std::optional<Gesture> tap = ctx.input.gesture(GestureKind::tap);
    return tap && !ctx.paused() ? pick(tap->position, any) : at(0);
}

} // namespace pipit
