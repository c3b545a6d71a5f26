#pragma once

#include <memory>
#include <span>
#include <vector>

#include <pipit/abi/scene.hpp>

namespace pipit {

/// A ball that holds something.
struct Sphere {
    Vec3 center;
    float radius = 0;

    void state(auto& archive) { archive.parts(center, radius); }
};

/// A ball around every vertex whose position is finite.
[[nodiscard]] Sphere bounds_of(std::span<const Vertex> vertices);

/// Triangles that do not change, so that a GPU can keep them. Copies share them, and cost nothing.
class Mesh {
public:
    struct Data {
        std::vector<Vertex> vertices;
        std::vector<uint32_t> indices;
        Sphere bounds;
        uint64_t key = 0; ///< As `abi::Mesh::key`, and never 0.
    };

    /// A mesh with nothing in it.
    Mesh() = default;
    /// Three indices make a triangle. One with an index past the last vertex is left out.
    Mesh(std::vector<Vertex> vertices, std::vector<uint32_t> indices);

    /// False if it has no triangle.
    explicit operator bool() const { return data_ != nullptr; }
    /// Null if it has no triangle.
    [[nodiscard]] const std::shared_ptr<const Data>& data() const { return data_; }

private:
    std::shared_ptr<const Data> data_;
};

} // namespace pipit
