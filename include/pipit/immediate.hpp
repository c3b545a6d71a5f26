#pragma once

// OpenGL 1.1's fixed-function calls, for porting old drawing code. docs/porting.md lists what is left out.

#include <pipit/detail/scene_recording.hpp>
#include <pipit/immediate/state.hpp>

namespace pipit {

/// A context for one frame, which starts with OpenGL's defaults. It draws in the order of the calls, under the canvas's
/// 2D drawing. As in OpenGL, angles are in degrees, and a window's origin is its bottom left corner.
class Immediate {
public:
    /// The window is the canvas from its origin to `window`, under its present transform and clip.
    Immediate(Canvas& canvas, Vec2 window);
    /// The window is the whole canvas.
    explicit Immediate(Canvas& canvas) : Immediate(canvas, canvas.screen().size) {}
    Immediate(const Immediate&) = delete;

    /// The first call that OpenGL would have refused, and that did nothing here either; null if there was none.
    [[nodiscard]] const char* error() const { return error_; }

    // Primitives

    /// Starts a primitive, which `end` finishes. It is refused if the last has no `end`.
    void begin(gl::Primitive primitive) {
        const bool faces = primitive >= gl::triangles;
        if (drawing_ || changed_ || faces != faces_ || !draw_is_last()) [[unlikely]] {
            if (!prepare(faces)) return;
        }
        drawing_ = true;
        primitive_ = primitive;
        next_ = recording_.vertices.end();
        // NOLINTNEXTLINE(performance-no-int-to-ptr): the place may be past the end, where no pointer may point
        __builtin_prefetch(reinterpret_cast<const void*>(reinterpret_cast<uintptr_t>(next_) + 1024), 1);
        limit_ = plain_ ? recording_.vertices.data() + recording_.vertices.capacity() : next_;
    }
    /// Adds a vertex with the present colour, normal and texture coordinates. Call it between `begin` and `end`.
    void vertex(float x, float y, float z = 0) {
        if (next_ == limit_) [[unlikely]]
            return add_vertex({x, y, z});
        // The matrix's fourth row lands on the normal, which nothing reads.
        const Lanes* matrix = top_[gl::modelview]->columns;
        const Lanes eye = matrix[0] * x + matrix[1] * y + matrix[2] * z + matrix[3];
        Vertex* const out = next_++;
        out->uv = uv_;
        out->color = color_;
        std::memcpy(static_cast<void*>(out), &eye, sizeof eye);
    }
    void vertex(Vec3 at) { vertex(at.x, at.y, at.z); }
    /// Finishes the primitive. Vertices that are too few for one more line or face are dropped.
    [[gnu::always_inline]] void end() {
        // Most of what old code draws is a single quad.
        const bool one_quad = primitive_ == gl::quads && next_ - recording_.vertices.end() == 4;
        if (!drawing_ || !one_quad || shade_model_ == gl::flat) return finish_primitive(false);
        abi::Mesh& mesh = recording_.meshes[mesh_];
        const auto first = static_cast<uint32_t>(recording_.vertices.size());
        const uint32_t corners[] = {first, first + 1, first + 2, first, first + 2, first + 3};
        mesh.vertex_count = first + 4 - mesh.first_vertex;
        mesh.index_count += 6;
        index_end_ += 6;
        drawing_ = false;
        limit_ = next_;
        recording_.vertices.extend(4);
        std::memcpy(recording_.indices.extend(6), corners, sizeof corners);
    }
    /// A quad with these opposite corners.
    void rect(float x1, float y1, float x2, float y2);

    /// For the vertices that follow. It starts white.
    void color(Color color) { color_ = color; }
    /// The same from parts, which are held between 0 and 1.
    void color(float red, float green, float blue, float alpha = 1) {
        color_ = {to_byte(red), to_byte(green), to_byte(blue), to_byte(alpha)};
    }
    /// (0, 0) is the top left corner of the image's file.
    void tex_coord(float s, float t) { uv_ = {s, t}; }
    /// For the vertices that follow. Only lighting reads it, and it needs length 1 unless `gl::normalize` is on.
    void normal(float x, float y, float z) { normal_ = {x, y, z}; }
    void normal(Vec3 direction) { normal_ = direction; }

    // Vertex arrays, which are read when they are drawn

    /// `{first, 3, stride}` switches the array on, and `{}` switches it off.
    void vertex_pointer(const gl::Array& array) { positions_ = array; }
    /// It is read only while lighting is on. An integer's largest value stands for 1.
    void normal_pointer(const gl::Array& array) { normals_ = array; }
    /// An integer's largest value stands for 1. With three components, alpha is 1.
    void color_pointer(const gl::Array& array) { colors_ = array; }
    /// Integers are taken as they are, and not as fractions.
    void tex_coord_pointer(const gl::Array& array) { tex_coords_ = array; }
    /// Gives one vertex of the arrays, between `begin` and `end`.
    void array_element(uint32_t index);
    /// Draws `count` vertices of the arrays from `first` on. Nothing checks that they are so long.
    void draw_arrays(gl::Primitive primitive, uint32_t first, uint32_t count);
    /// Draws the vertices of the arrays that `indices` name. Nothing checks that they are there.
    void draw_elements(gl::Primitive primitive, std::span<const uint8_t> indices);
    void draw_elements(gl::Primitive primitive, std::span<const uint16_t> indices);
    void draw_elements(gl::Primitive primitive, std::span<const uint32_t> indices);

    // Matrices

    /// Chooses the stack that the calls below change. It starts as `gl::modelview`.
    void matrix_mode(gl::MatrixMode mode) { mode_ = mode; }
    /// Each stack holds 32.
    void push_matrix() {
        Matrix*& top = top_[mode_];
        if (top == std::end(stacks_[mode_]) - 1) [[unlikely]]
            return refuse("push_matrix: the stack is full");
        top[1] = top[0];
        ++top;
    }
    /// It is refused if nothing was pushed.
    void pop_matrix() {
        Matrix*& top = top_[mode_];
        if (top == stacks_[mode_]) [[unlikely]]
            return refuse("pop_matrix: nothing was pushed");
        --top;
        moved();
    }
    void load_identity() { load_matrix(Mat4{}); }
    void load_matrix(const Mat4& matrix);
    /// From 16 numbers, column by column.
    void load_matrix(const float* numbers);
    /// Multiplies the top of the stack from the right, so `matrix` applies to vertices first.
    void mult_matrix(const Mat4& matrix);
    /// The same from 16 numbers, column by column.
    void mult_matrix(const float* numbers);
    void translate(float x, float y, float z) {
        Lanes* matrix = top_[mode_]->columns;
        matrix[3] = matrix[0] * x + matrix[1] * y + matrix[2] * z + matrix[3];
        moved();
    }
    /// Anticlockwise, as seen from where the axis points. The axis may have any length.
    void rotate(float degrees, float x, float y, float z);
    void scale(float x, float y, float z);
    /// As glFrustum. It is refused if it has no volume, or if `nearest` or `farthest` is not above 0.
    void frustum(float left, float right, float bottom, float top, float nearest, float farthest);
    /// As glOrtho, or with the defaults, gluOrtho2D. It is refused if it has no volume.
    void ortho(float left, float right, float bottom, float top, float nearest = -1, float farthest = 1);
    /// As gluPerspective.
    void perspective(float degrees, float aspect, float nearest, float farthest);
    /// As gluLookAt.
    void look_at(Vec3 eye, Vec3 center, Vec3 up);
    /// The top of a stack.
    [[nodiscard]] Mat4 matrix(gl::MatrixMode mode) const;

    // The window

    /// In the window's units, from its bottom left corner. It starts as the whole window.
    void viewport(float x, float y, float width, float height);
    /// In the same units. It clips drawing and `clear` while `gl::scissor_test` is on.
    void scissor(float x, float y, float width, float height);
    /// For `clear`, which ignores its alpha. It starts black.
    void clear_color(Color color) { clear_color_ = color; }
    /// Takes `gl::color_buffer`, `gl::depth_buffer` or both.
    void clear(uint32_t buffers);

    // Settings

    void enable(gl::Capability capability) { set(capability, true); }
    void disable(gl::Capability capability) { set(capability, false); }
    /// `enable` or `disable`, by a flag.
    void set(gl::Capability capability, bool on);
    [[nodiscard]] bool is_enabled(gl::Capability capability) const { return (enabled_ >> capability & 1) != 0; }

    /// It is used while `gl::texture_2d` is on. The empty image leaves drawing untextured.
    void bind_texture(Image image, const gl::Sampling& sampling = {});
    /// It starts as `gl::modulate`. `gl::replace` takes alpha from the texture too.
    void tex_env(gl::TextureMode mode) { change(texture_mode_, mode); }
    /// It is used while `gl::blend` is on, and starts as one and zero.
    void blend_func(BlendFactor source, BlendFactor below);
    /// It is used while `gl::alpha_test` is on. `reference` is from 0 to 1.
    void alpha_func(Compare test, float reference);
    /// It is used while `gl::depth_test` is on, and starts as `Compare::less`.
    void depth_func(Compare test) { change(wanted_.depth_test, test); }
    /// With false, neither drawing nor `clear` changes depth. Drawing never does while `gl::depth_test` is off.
    void depth_mask(bool write) { change(wanted_.depth_write, static_cast<uint8_t>(write)); }
    /// It moves faces while `gl::polygon_offset_fill` is on. A unit is 1/65536 of the depth range.
    void polygon_offset(float factor, float units);
    /// The side that is left out while `gl::cull_face` is on. It starts as the back.
    void cull_face(Cull side) { change(wanted_.cull, side); }
    /// Which way a front's corners go round. It starts as `gl::ccw`.
    void front_face(gl::Winding winding) { change(front_, winding); }
    /// With `gl::flat`, each line or face takes the colour of one of its vertices.
    void shade_model(gl::ShadeModel model) { shade_model_ = model; }
    /// In the window's units.
    void line_width(float width) { line_width_ = width; }
    /// In the window's units. Like a line's width, it is rounded to whole pixels, and is at least one.
    void point_size(float size) { point_size_ = size; }
    /// It is used while `gl::fog` is on, and starts black and exponential, with density 1.
    void fog(const Fog& fog);

    /// Sets light 0 to 7. Its position and direction go through the modelview matrix as it is now.
    void light(int32_t number, const gl::Light& light);
    /// Light that reaches everything while lighting is on. Each part starts at 0.2.
    void light_model_ambient(Vec3 color) { ambient_ = color; }
    /// For both sides. It may be called between vertices.
    void material(const gl::Material& material) { material_ = material; }
    /// Chooses what follows `color` while `gl::color_material` is on. It starts as `gl::ambient_and_diffuse`.
    void color_material(gl::ColorMaterial colors);

private:
    using Lanes [[gnu::vector_size(16)]] = float;
    struct Matrix {
        Lanes columns[4];
    };

    // NOLINTNEXTLINE(bugprone-incorrect-roundings): it is never negative
    static uint8_t to_byte(float part) { return static_cast<uint8_t>(clamp(part, 0.0f, 1.0f) * 255 + 0.5f); }
    template <class T>
    void change(T& setting, T value) {
        changed_ |= setting != value;
        setting = value;
    }
    /// Plain vertices take the modelview matrix as they come, so a change to it alone does not end a batch.
    void moved() { changed_ |= mode_ != gl::modelview || !plain_ || projects_; }
    /// False if something else has drawn on the canvas, or cleared it, since the last primitive.
    [[nodiscard]] bool draw_is_last() const {
        return recording_.indices.size() == index_end_ && recording_.scenes.size() == scene_end_;
    }
    void refuse(const char* why);

    [[nodiscard]] bool prepare(bool faces);
    [[nodiscard]] abi::Scene scene_for(const Rect& viewport, const Mat4& projection) const;
    [[nodiscard]] abi::Material surface(bool faces) const;
    void open_draw(const abi::Scene& scene, const abi::Material& material);
    void finish_primitive(bool indexed);
    void close_primitive();
    void add_vertex(Vec3 at);
    [[nodiscard]] gl::Material tracked_material() const;
    [[nodiscard]] Color lit_color(Vec3 eye) const;
    void flatten(uint32_t first_index);
    void widen(uint32_t first, uint32_t count);
    template <class Index>
    void draw_indexed(gl::Primitive primitive, std::span<const Index> indices);

    detail::SceneRecording& recording_;
    Vertex* next_ = nullptr;
    Vertex* limit_ = nullptr; // equals `next_` unless a primitive of plain vertices is open and has room
    Vec2 uv_;
    Color color_ = colors::white;
    Vec3 normal_{0, 0, 1};
    gl::Primitive primitive_ = gl::points;
    gl::MatrixMode mode_ = gl::modelview;
    bool drawing_ = false;
    bool changed_ = true;
    bool faces_ = true;
    bool plain_ = false;    // a vertex needs nothing but an affine modelview matrix
    bool projects_ = false; // some matrix on the modelview stack may not be affine
    bool in_eye_space_ = true;
    bool mapping_uv_ = false;
    size_t index_end_ = 0;
    size_t scene_end_ = 0;
    size_t mesh_ = 0;

    Matrix* top_[3];
    Matrix stacks_[3][32];
    Transform3 normal_matrix_;

    abi::Scene window_; // its pixels, clip and pass
    Vec2 window_size_;
    Rect viewport_;
    Rect scissor_;
    uint32_t enabled_ = 0;
    abi::Material wanted_; // as if all were enabled
    Fog fog_{FogKind::exponential, colors::black};
    Color clear_color_ = colors::black;
    gl::TextureMode texture_mode_ = gl::modulate;
    gl::Winding front_ = gl::ccw;
    gl::ShadeModel shade_model_ = gl::smooth;
    float line_width_ = 1;
    float point_size_ = 1;

    gl::Light lights_[8]; // in eye space, with the cosine of `spot_cutoff` in its place
    gl::Material material_;
    gl::ColorMaterial tracked_ = gl::ambient_and_diffuse;
    Vec3 ambient_{0.2f, 0.2f, 0.2f};

    gl::Array positions_;
    gl::Array normals_;
    gl::Array colors_;
    gl::Array tex_coords_;
    const char* error_ = nullptr;
};

} // namespace pipit
