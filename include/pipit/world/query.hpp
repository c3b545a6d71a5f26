#pragma once

#include <pipit/world/object.hpp>

namespace pipit {
namespace detail {

class PoolBase;

/// A list of objects, made on the world's scratch stack. While there is one, deaths and removals wait.
class Selection {
public:
    /// Slots of one page. The list is made of these, so listing a page takes one step.
    struct Run {
        uint64_t mask;
        uint32_t page;
    };
    /// A place in the list.
    struct Cursor {
        uint64_t mask = 0; ///< What is left of its run. It is 0 at the end.
        uint32_t run = 0;
        uint32_t first_slot = 0; ///< Of the run's page.

        /// The end gives 0.
        [[nodiscard]] uint32_t slot() const {
            return mask == 0 ? 0 : first_slot + static_cast<uint32_t>(std::countr_zero(mask));
        }
    };

    /// The live objects with any of `tags`, or all with 0. With a `pool`, only its members.
    Selection(const World& world, Tags tags, const PoolBase* pool);
    /// The members of a group.
    Selection(const World& world, uint32_t group, bool nested);
    Selection(const Selection&) = delete;
    ~Selection();

    [[nodiscard]] Cursor begin() const;
    /// The first live object among the masked slots of a run, or in a later run.
    [[nodiscard]] inline Cursor seek(uint32_t run, uint64_t mask) const;
    [[nodiscard]] inline Object at(uint32_t slot) const;
    /// While this stays the same, nothing has died.
    [[nodiscard]] inline uint32_t losses() const;
    [[nodiscard]] int32_t count() const;
    [[nodiscard]] Object nearest(Vec2 point) const;

private:
    explicit Selection(const World& world);
    void add(uint32_t page, uint64_t mask);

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
        detail::Selection::Cursor cursor;
        uint32_t losses = 0;

        bool operator==(const Iterator& other) const {
            return cursor.mask == other.cursor.mask && (cursor.mask == 0 || cursor.run == other.cursor.run);
        }
        Item operator*() const { return selection->at(cursor.slot()); }
        void operator++() {
            cursor.mask &= cursor.mask - 1;
            if (cursor.mask != 0 && losses == selection->losses()) [[likely]]
                return;
            cursor = selection->seek(cursor.run, cursor.mask);
            losses = selection->losses();
        }
    };

    template <class... Filter>
    explicit Query(const World& world, Filter... filter) : selection_(world, filter...) {}

    [[nodiscard]] Iterator begin() const { return {&selection_, selection_.begin(), selection_.losses()}; }
    [[nodiscard]] Iterator end() const { return {&selection_, {}}; }
    /// How many of them are still alive.
    [[nodiscard]] int32_t count() const { return selection_.count(); }
    /// True if none of them is still alive.
    [[nodiscard]] bool empty() const { return begin() == end(); }
    /// One of them, or no object.
    [[nodiscard]] Item first() const { return *begin(); }
    /// The one whose position is nearest to a world point, or no object.
    [[nodiscard]] Item nearest(Vec2 point) const { return selection_.nearest(point); }

    /// Gives each of them a copy of these behaviours.
    void add(const auto&... behaviours) const {
        for (const Item object : *this) object.add(behaviours...);
    }
    /// Takes a behaviour from each of them. That waits for the end of the query, or of the tick that it is in.
    template <class T>
    void remove() const {
        for (const Item object : *this) object.template remove<T>();
    }
    /// Destroys each of them, with its members.
    void destroy() const {
        for (const Item object : *this) object.destroy();
    }

private:
    detail::Selection selection_;
};

} // namespace pipit
