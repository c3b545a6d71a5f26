#include "render/gles/scene3/meshes.hpp"

#include <algorithm>

namespace pipit::gles {
namespace {

/// A mesh that comes and goes is kept this long, unless idle meshes take too much memory together.
constexpr uint64_t idle_mesh_frames = 600;
constexpr size_t most_idle_bytes = 8 << 20;

constexpr uint32_t shelf_vertices = 16384;
constexpr uint32_t shelf_indices = 4 * shelf_vertices;

/// WebGL takes index 65,535 for the end of a strip.
uint32_t index_size_for(uint32_t vertex_count) { return vertex_count <= 65535 ? 2 : 4; }

/// ES 3.0 cannot add to indices as it draws, so `base` is added here. It is 0 for those of 4 bytes.
void write_indices(std::span<const uint32_t> indices, uint32_t base, uint32_t size, void* out) {
    if (size == 4) {
        std::memcpy(out, indices.data(), indices.size_bytes());
        return;
    }
    auto* next = static_cast<uint16_t*>(out);
    for (const uint32_t index : indices) *next++ = static_cast<uint16_t>(base + index);
}

template <class T>
size_t erase_where(Buffer<T>& buffer, auto gone) {
    const size_t before = buffer.size();
    buffer.resize(static_cast<size_t>(std::remove_if(buffer.begin(), buffer.end(), gone) - buffer.begin()));
    return before - buffer.size();
}

} // namespace

void Meshes::begin_frame(const abi::SceneList& list) {
    list_ = &list;
    ++frame_;
    for (const abi::Mesh& mesh : list.meshes) {
        if (const uint32_t* known = mesh.key != 0 ? kept_by_key_.find(mesh.key) : nullptr)
            kept_[*known].last_frame = frame_;
    }
    drop_idle();
    const Geometry streamed = list.indices.count > 0 && list.vertices.count > 0 ? send_streamed() : Geometry{};
    listed_.clear();
    for (const abi::Mesh& mesh : list.meshes) listed_.push_back(mesh.key == 0 ? streamed : Geometry{});
}

Geometry Meshes::send_streamed() {
    Streamed& slot = streamed_[stream_.slot()];
    if (stream_.behind()) slot.vertices.size = slot.indices.size = 0;
    const bool fresh = slot.layout == 0;
    if (fresh) slot.layout = Gl::make(device_.GenVertexArrays);
    device_.BindVertexArray(slot.layout);

    const std::span<const Vertex> vertices = list_->vertices.span();
    void* mapped = stream_.map(gl::array_buffer, slot.vertices, vertices.size_bytes());
    if (fresh) describe_vertices();
    if (!mapped) return {};
    std::memcpy(mapped, vertices.data(), vertices.size_bytes());
    device_.UnmapBuffer(gl::array_buffer);

    const uint32_t index_size = index_size_for(list_->vertices.count);
    mapped = stream_.map(gl::element_array_buffer, slot.indices, size_t{index_size} * list_->indices.count);
    if (!mapped) return {};
    write_indices(list_->indices.span(), 0, index_size, mapped);
    device_.UnmapBuffer(gl::element_array_buffer);
    return {slot.layout, index_size};
}

Geometry Meshes::keep(const abi::Mesh& mesh) {
    if (mesh.key == 0 || mesh.indices.count == 0) return {};
    if (const uint32_t* known = kept_by_key_.find(mesh.key)) return kept_[*known].geometry;

    Shelf& shelf = shelf_for(mesh);
    const Geometry geometry{shelf.layout, index_size_for(mesh.vertices.count), shelf.index_count};
    device_.BindVertexArray(shelf.layout);
    device_.BindBuffer(gl::array_buffer, shelf.buffers[0]);
    const auto append = [&](Enum target, size_t size, uint32_t first, uint32_t count, auto write) {
        void* mapped =
            device_.MapBufferRange(target, static_cast<intptr_t>(size * first), static_cast<intptr_t>(size * count),
                                   gl::map_write_bit | gl::map_invalidate_range_bit | gl::map_unsynchronized_bit);
        if (!mapped) return size * count;
        write(mapped);
        device_.UnmapBuffer(target);
        return size * count;
    };
    size_t bytes = append(gl::array_buffer, sizeof(Vertex), shelf.vertex_count, mesh.vertices.count,
                          [&](void* out) { std::memcpy(out, mesh.vertices.data, mesh.vertices.span().size_bytes()); });
    bytes +=
        append(gl::element_array_buffer, geometry.index_size, shelf.index_count, mesh.indices.count,
               [&](void* out) { write_indices(mesh.indices.span(), shelf.vertex_count, geometry.index_size, out); });
    shelf.vertex_count += mesh.vertices.count;
    shelf.index_count += mesh.indices.count;
    shelf.bytes += bytes;
    shelf.live_bytes += bytes;
    kept_by_key_.insert(mesh.key, static_cast<uint32_t>(kept_.size()));
    kept_.push_back({mesh.key, frame_, bytes, geometry});
    return geometry;
}

Meshes::Shelf& Meshes::shelf_for(const abi::Mesh& mesh) {
    const uint32_t vertices = mesh.vertices.count, indices = mesh.indices.count;
    const bool shares = vertices <= shelf_vertices / 4 && indices <= shelf_indices / 4;
    Shelf* open = shares ? find_shelf(open_shelf_) : nullptr;
    if (open && open->vertex_count + vertices <= shelf_vertices && open->index_count + indices <= shelf_indices)
        return *open;

    Shelf shelf{Gl::make(device_.GenVertexArrays)};
    if (shares) open_shelf_ = shelf.layout;
    device_.BindVertexArray(shelf.layout);
    device_.GenBuffers(2, shelf.buffers);
    const auto allocate = [&](Enum target, Name buffer, size_t size) {
        device_.BindBuffer(target, buffer);
        device_.BufferData(target, static_cast<intptr_t>(size), nullptr, gl::static_draw);
    };
    allocate(gl::array_buffer, shelf.buffers[0], sizeof(Vertex) * (shares ? shelf_vertices : vertices));
    allocate(gl::element_array_buffer, shelf.buffers[1],
             size_t{index_size_for(vertices)} * (shares ? shelf_indices : indices));
    describe_vertices();
    shelves_.push_back(shelf);
    return shelves_.back();
}

Meshes::Shelf* Meshes::find_shelf(Name layout) {
    Shelf* found = std::ranges::find(shelves_, layout, &Shelf::layout);
    return found != shelves_.end() ? found : nullptr;
}

void Meshes::drop_idle() {
    size_t idle_bytes = 0;
    for (const Kept& mesh : kept_) idle_bytes += mesh.last_frame != frame_ ? mesh.bytes : 0;
    const size_t dropped = erase_where(kept_, [&](const Kept& mesh) { // The oldest come first.
        const uint64_t idle = frame_ - mesh.last_frame;
        if (idle == 0 || (idle <= idle_mesh_frames && idle_bytes <= most_idle_bytes)) return false;
        idle_bytes -= mesh.bytes;
        find_shelf(mesh.geometry.layout)->live_bytes -= mesh.bytes;
        return true;
    });
    if (dropped == 0) return;

    // A shelf that is mostly gaps goes, and what was left on it is sent again when it is next drawn.
    erase_where(shelves_, [&](const Shelf& shelf) {
        if (2 * shelf.live_bytes > shelf.bytes) return false;
        erase_where(kept_, [&](const Kept& mesh) { return mesh.geometry.layout == shelf.layout; });
        if (open_shelf_ == shelf.layout) open_shelf_ = 0;
        gl3_.DeleteVertexArrays(1, &shelf.layout);
        gl3_.DeleteBuffers(2, shelf.buffers);
        return true;
    });
    kept_by_key_.clear();
    for (uint32_t i = 0; i < kept_.size(); ++i) kept_by_key_.insert(kept_[i].key, i);
}

void Meshes::describe_vertices() {
    for (uint32_t attribute = 0; attribute < 4; ++attribute) device_.EnableVertexAttribArray(attribute);
    device_.VertexAttribPointer(0, 3, gl::float32, false, sizeof(Vertex), offsetof(Vertex, position));
    // The shader gives it length 1. Versions of GL differ over how they would scale it.
    device_.VertexAttribPointer(1, 4, gl::byte, false, sizeof(Vertex), offsetof(Vertex, normal));
    device_.VertexAttribPointer(2, 2, gl::float32, false, sizeof(Vertex), offsetof(Vertex, uv));
    device_.VertexAttribPointer(3, 4, gl::unsigned_byte, true, sizeof(Vertex), offsetof(Vertex, color));
}

} // namespace pipit::gles
