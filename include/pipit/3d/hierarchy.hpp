#pragma once

#include <span>

#include <pipit/base/archive.hpp>
#include <pipit/base/geometry3.hpp>

namespace pipit {

/// Where something is, in parts that can be blended.
struct Pose3 {
    Vec3 at{};
    Quat turn{};
    Vec3 scale{1, 1, 1};

    constexpr bool operator==(const Pose3&) const = default;
    [[nodiscard]] constexpr Transform3 transform() const { return Transform3::place(at, turn, scale); }
    void state(auto& archive) { archive.parts(at, turn, scale); }
};

/// `a` at 0, `b` at 1.
[[nodiscard]] Pose3 blend(const Pose3& a, const Pose3& b, float t);

/// Nodes that are carried by their parents, as a gun is by a turret. It is plain state. Nodes are numbered from 0, and
/// a number that is no node's is harmless.
class Hierarchy {
public:
    static constexpr int32_t none = -1;

    /// Adds a node, and returns its number. Its pose is within its parent.
    int32_t add(const Pose3& pose = {}, int32_t parent = none);

    [[nodiscard]] int32_t size() const { return static_cast<int32_t>(nodes_.size()); }
    /// `none` for a node at the top, or a number that is no node's.
    [[nodiscard]] int32_t parent(int32_t node) const { return has(node) ? nodes_[node].parent : none; }
    /// A node's pose within its parent.
    [[nodiscard]] Pose3& operator[](int32_t node) { return has(node) ? nodes_[node].pose : spare_ = {}; }
    [[nodiscard]] Pose3 operator[](int32_t node) const { return has(node) ? nodes_[node].pose : Pose3{}; }

    /// From a node's space to that of the whole.
    [[nodiscard]] Transform3 world(int32_t node) const;
    /// The same for the first `out.size()` nodes at one product each, and then through `root`.
    void flatten(std::span<Transform3> out, const Transform3& root = {}) const;

    void state(Archive& archive);

private:
    struct Node {
        Pose3 pose;
        int32_t parent = none; ///< It comes earlier.
        void state(Archive& archive) { archive.parts(pose, parent); }
    };

    [[nodiscard]] bool has(int32_t node) const { return node >= 0 && node < size(); }

    std::vector<Node> nodes_;
    Pose3 spare_;
};

} // namespace pipit
