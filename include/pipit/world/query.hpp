#pragma once

#include <pipit/world/object.hpp>

namespace pipit {
namespace detail {

class PoolBase;

/// A list of objects, made on the world's scratch stack. While there is one, deaths and removals wait.
class Selection {
public:
    /// The live objects with any of `tags`, or all with 0. With a `pool`, only its members.
    Selection(const World& world, Tags tags, const PoolBase* pool);
    /// The members of a group.
    Selection(const World& world, uint32_t group, bool nested);
    Selection(const Selection&) = delete;
    ~Selection();

    [[nodiscard]] uint32_t begin() const { return skip_dead(begin_); }
    [[nodiscard]] uint32_t end() const { return end_; }
    [[nodiscard]] uint32_t skip_dead(uint32_t index) const;
    /// The end gives no object.
    [[nodiscard]] Object at(uint32_t index) const;
    [[nodiscard]] int32_t count() const;
    [[nodiscard]] Object nearest(Vec2 point) const;

private:
    explicit Selection(const World& world);
    void add(uint32_t slot);

    World& world_;
    uint32_t begin_;
    uint32_t end_;
};

} // namespace detail

/// The objects that matched when it was made, for a `for` loop. The loop may spawn, destroy and regroup: it skips
/// objects that have been destroyed, and does not meet new ones.
template <class Item>
class [[nodiscard]] Query {
public:
    struct Iterator {
        const detail::Selection* selection;
        uint32_t index;

        bool operator==(const Iterator&) const = default;
        Item operator*() const { return selection->at(index); }
        void operator++() { index = selection->skip_dead(index + 1); }
    };

    template <class... Filter>
    explicit Query(const World& world, Filter... filter) : selection_(world, filter...) {}

    [[nodiscard]] Iterator begin() const { return {&selection_, selection_.begin()}; }
    [[nodiscard]] Iterator end() const { return {&selection_, selection_.end()}; }
    [[nodiscard]] int32_t count() const { return selection_.count(); }
    [[nodiscard]] bool empty() const { return begin() == end(); }
    /// One of them, or no object.
    [[nodiscard]] Item first() const { return *begin(); }
    /// The one whose position is nearest to a world point, or no object.
    [[nodiscard]] Item nearest(Vec2 point) const { return selection_.nearest(point); }

    /// Gives each of them a copy of these behaviours.
    void add(const auto&... behaviours) const {
        for (const Item object : *this) object.add(behaviours...);
    }
    template <class T>
    void remove() const {
        for (const Item object : *this) object.template remove<T>();
    }
    void destroy() const {
        for (const Item object : *this) object.destroy();
    }

private:
    detail::Selection selection_;
};

} // namespace pipit
