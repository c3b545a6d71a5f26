// Draws a tile's triangles in order. A deferred triangle leaves only its nearness and its number in the pixels that it
// wins, and those are shaded at the end, or when something is to be blended over them. The others go to a queue, from
// which they are shaded in order.

#if defined(PIPIT_SCENE3_TILE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PIPIT_SCENE3_TILE_INL
#undef PIPIT_SCENE3_TILE_INL
#else
#define PIPIT_SCENE3_TILE_INL
#endif

#include "render/soft/scene3/kernels/cover_inl.hpp"
#include "render/soft/scene3/kernels/look_inl.hpp"
#include "render/soft/scene3/kernels/write_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace pipit::soft::scene3::HWY_NAMESPACE {

class TilePainter {
public:
    HWY_INLINE TilePainter(const Stage& stage, int32_t x, int32_t y, Tile& tile, Workspace& workspace)
        : stage_(stage), x_(x), y_(y), tile_(tile), workspace_(workspace) {}

    HWY_INLINE void paint(std::span<const uint32_t> triangles) {
        HWY_UNROLL(8)
        for (int32_t i = 0; i < tile_pixels; i += lanes) hn::Store(ints(0), int_tag, workspace_.nearness + i);
        if (workspace_.next_number > UINT32_MAX - triangles.size() - 1) {
            std::memset(workspace_.numbers, 0, sizeof(workspace_.numbers));
            workspace_.next_number = 1;
        }
        view_ = stage_.shaders[stage_.triangles[triangles[0]].shader].view;
        Pack pack;
        for (; !triangles.empty(); triangles = triangles.subspan(pack.count)) {
            set_up(stage_.triangles.data(), triangles, x_, y_, pack);
            if (&stage_.shaders[pack.shader] != shader_) use(stage_.shaders[pack.shader]);
            if (shader_->deferred) make_room_in_run(pack.shader);
            if (with_shortcuts && usual_) {
                draw_usual(pack, triangles.data());
            } else {
                draw_any(pack, triangles.data());
            }
        }
        shade_queue();
        shade_waiting();
    }

private:
    HWY_NOINLINE void use(const Shader& shader) {
        shade_queue();
        if (shader.blends) shade_waiting();
        while (view_ < shader.view) {
            const abi::Scene& scene = *stage_.views[++view_].scene;
            if (scene.clears_depth) clear_depth(in_tile(scene.clip));
        }
        shader_ = &shader;
        clip_ = in_tile(stage_.views[view_].scene->clip);
        // Bounds keep a triangle to the blocks that its clip touches, which is enough if those lie wholly in it.
        const bool ragged = ((clip_.left | clip_.right) & (block_width - 1)) != 0 ||
                            ((clip_.top | clip_.bottom) & (block_height - 1)) != 0;
        const Compare test = shader.material.depth_test;
        usual_ = with_shortcuts && shader.deferred && shader.material.depth_write && !ragged &&
                 (test == Compare::less || test == Compare::less_or_equal);
    }

    /// The part of the tile that is in `clip`. Nobody sees what lies beyond the target, so that may count too.
    [[nodiscard]] PixelRect in_tile(const PixelRect& clip) const {
        const auto inside = [](int32_t place) { return clamp(place, 0, tile_side); };
        return {inside(clip.left - x_), inside(clip.top - y_),
                clip.right >= stage_.target.right ? tile_side : inside(clip.right - x_),
                clip.bottom >= stage_.target.bottom ? tile_side : inside(clip.bottom - y_)};
    }

    /// Calls `visit(cell)` for each block that touches `part`.
    template <class Visit>
    HWY_INLINE void for_each_cell(const PixelRect& part, Visit visit) {
        const int32_t top = part.top & -block_height;
        for (int32_t x = part.left & -block_width; x < part.right; x += block_width) {
            for (int32_t y = top; y < part.bottom; y += block_height) visit(cell_at(x, y));
        }
    }

    HWY_INLINE void clear_depth(const PixelRect part) {
        for_each_cell(part, [&](ptrdiff_t cell) HWY_ATTR {
            int32_t* const nearness = workspace_.nearness + cell;
            hn::Store(hn::AndNot(block_within(cell, part), hn::Load(int_tag, nearness)), int_tag, nearness);
        });
    }

    HWY_INLINE void make_room_in_run(uint32_t shader) {
        if (waiting_ >= Workspace::max_waiting) shade_waiting();
        Run* const runs = workspace_.runs;
        if (runs_ > 0 && runs[runs_ - 1].shader == shader) return;
        if (runs_ > 0 && runs[runs_ - 1].first == waiting_) --runs_;
        runs[runs_++] = {shader, waiting_};
    }

    /// For deferred triangles that hide what is further, and whose clip cuts no block.
    HWY_NOINLINE void draw_usual(const Pack& pack, const uint32_t* triangles) {
        const Ints margin = ints(shader_->material.depth_test == Compare::less);
        Workspace& workspace = workspace_;
        const uint32_t first_number = workspace.next_number;
        uint32_t waiting = waiting_;
        for (int32_t lane = 0; lane < pack.count; ++lane) {
            const Ints number = pixels_of(first_number + waiting);
            Ints all_lose = ints(-1);
            for_each_block(pack, lane, [&](ptrdiff_t cell, Ints outside, Ints nearness) HWY_ATTR {
                const Ints before = hn::Load(int_tag, workspace.nearness + cell);
                const Ints loses = hn::Or(outside, nearness - (before + margin));
                hn::Store(chosen_by_sign(loses, before, nearness), int_tag, workspace.nearness + cell);
                hn::Store(chosen_by_sign(loses, hn::Load(int_tag, workspace.numbers + cell), number), int_tag,
                          workspace.numbers + cell);
                all_lose = hn::And(all_lose, loses);
            });
            workspace.waiting[waiting] = triangles[lane];
            waiting += !all_negative(all_lose);
        }
        waiting_ = waiting;
    }

    HWY_NOINLINE void draw_any(const Pack& pack, const uint32_t* triangles) {
        const abi::Material& material = shader_->material;
        const bool deferred = shader_->deferred;
        // The queue may yet write depth. That can only make more pixels fail, except with this one test.
        const bool too_early = !deferred && material.depth_write && material.depth_test == Compare::not_equal;
        const Test test = Test::of(too_early ? Compare::always : material.depth_test);
        const Ints writes = ints(material.depth_write ? -1 : 0);
        const PixelRect clip = clip_;
        const bool clipped = clip != PixelRect{0, 0, tile_side, tile_side};
        Workspace& workspace = workspace_;
        for (int32_t lane = 0; lane < pack.count; ++lane) {
            const Ints number = pixels_of(workspace.next_number + waiting_);
            const auto look = static_cast<uint32_t>(queued_triangles_);
            size_t queued = queued_;
            Ints any = ints(0);
            for_each_block(pack, lane, [&](ptrdiff_t cell, Ints outside, Ints nearness) HWY_ATTR {
                const Ints before = hn::Load(int_tag, workspace.nearness + cell);
                Ints wins = hn::AndNot(hn::ShiftRight<31>(outside), test.accepts(before, nearness));
                if (clipped) wins = hn::And(wins, block_within(cell, clip));
                any = hn::Or(any, wins);
                if (deferred) {
                    hn::Store(chosen(hn::And(wins, writes), nearness, before), int_tag, workspace.nearness + cell);
                    hn::Store(chosen(wins, number, hn::Load(int_tag, workspace.numbers + cell)), int_tag,
                              workspace.numbers + cell);
                } else {
                    workspace.queue[queued] = Fragment::of(cell, look);
                    hn::Store(chosen(wins, nearness, ints(INT32_MIN)), int_tag,
                              workspace.queued_nearness + queued * lanes);
                    queued += !none_in(wins);
                }
            });
            if (none_in(any)) continue;
            if (deferred) {
                workspace.waiting[waiting_++] = triangles[lane];
            } else {
                workspace.queued_triangles[queued_triangles_++] = triangles[lane];
                queued_ = queued;
                if (queued >= Workspace::queue_length) shade_queue();
            }
        }
    }

    HWY_NOINLINE void shade_queue() {
        if (queued_ == 0) return;
        Shader shader = *shader_;
        describe(stage_, shader, {workspace_.queued_triangles, queued_triangles_}, x_, y_, workspace_.looks);
        for (size_t first = 0; first < queued_; first += Batch::capacity) {
            const Fragment* const fragments = workspace_.queue + first;
            batch_.count = min(queued_ - first, Batch::capacity);
            shade<true>(shader, workspace_.looks, fragments, batch_);
            test_shaded(fragments, workspace_.queued_nearness + first * lanes);
            if (shader.blends) {
                write_blended(shader.material, fragments, batch_, tile_);
            } else {
                write_shown(fragments, batch_, tile_);
            }
        }
        queued_ = 0;
        queued_triangles_ = 0;
    }

    /// Finds which of a batch's pixels from the queue are shown, now that their alpha is known, and writes their depth.
    HWY_INLINE void test_shaded(const Fragment* fragments, const int32_t* queued_nearness) {
        const abi::Material material = shader_->material;
        const bool only_blends = material.alpha_test == Compare::always && !material.depth_write;
        const Test alpha_test = Test::of(material.alpha_test);
        const Test depth_test = Test::of(material.depth_test);
        const Ints writes = ints(material.depth_write ? -1 : 0);
        for (Batch::Block& block : batch_) {
            const Fragment at = *fragments++;
            const Ints nearness = hn::Load(int_tag, queued_nearness);
            queued_nearness += lanes;
            Ints shown = ones_in(hn::Gt(nearness, ints(INT32_MIN)));
            if (!only_blends) {
                int32_t* const cell = workspace_.nearness + at.cell();
                int32_t* const numbers = workspace_.numbers + at.cell();
                const Ints before = hn::Load(int_tag, cell);
                const Ints alpha = int_bits(hn::ShiftRight<24>(block.color.get()));
                shown = hn::And(hn::And(shown, alpha_test.accepts(alpha, ints(material.alpha_reference))),
                                depth_test.accepts(before, nearness));
                hn::Store(chosen(hn::And(shown, writes), nearness, before), int_tag, cell);
                // A deferred triangle that had the pixel has lost it.
                hn::Store(hn::AndNot(shown, hn::Load(int_tag, numbers)), int_tag, numbers);
            }
            block.shown.set(shown);
        }
    }

    HWY_NOINLINE void shade_waiting() {
        for (uint32_t i = 0; i < runs_; ++i) {
            const Run run = workspace_.runs[i];
            const uint32_t end = i + 1 < runs_ ? workspace_.runs[i + 1].first : waiting_;
            if (run.first < end) shade_run(stage_.shaders[run.shader], run.first, end - run.first);
        }
        workspace_.next_number += waiting_;
        waiting_ = 0;
        runs_ = 0;
    }

    HWY_INLINE void shade_run(Shader shader, uint32_t first, uint32_t count) {
        Workspace& workspace = workspace_;
        const PixelRect bounds = describe(stage_, shader, {workspace.waiting + first, count}, x_, y_, workspace.looks);
        const uint32_t first_number = workspace.next_number + first;
        const auto in_run = [&](Ints numbers) HWY_ATTR {
            return ones_in(hn::Gt(pixels_of(count + 0x80000000), numbers - pixels_of(first_number + 0x80000000)));
        };

        // Which list a block joins is hard to predict, so it is written to both and counted in at most one.
        size_t whole = 0;
        size_t mixed = 0;
        for_each_cell(bounds, [&](ptrdiff_t cell) HWY_ATTR {
            const Ints numbers = hn::Load(int_tag, workspace.numbers + cell);
            const auto fragment = Fragment::of(cell, static_cast<uint32_t>(workspace.numbers[cell]) - first_number);
            const size_t shows = !none_in(in_run(numbers));
            const size_t alike = with_shortcuts && hn::AllTrue(int_tag, hn::Eq(numbers, ints(workspace.numbers[cell])));
            workspace.whole[whole] = fragment;
            workspace.mixed[mixed] = fragment;
            whole += shows & alike;
            mixed += shows & ~alike;
        });

        for (size_t done = 0; done < whole; done += Batch::capacity) {
            batch_.count = min(whole - done, Batch::capacity);
            shade<true>(shader, workspace.looks, workspace.whole + done, batch_);
            write_whole(workspace.whole + done, batch_, tile_);
        }
        for (size_t done = 0; done < mixed; done += Batch::capacity) {
            batch_.count = min(mixed - done, Batch::capacity);
            const Fragment* at = workspace.mixed + done;
            for (Batch::Block& block : batch_) {
                const Ints numbers = hn::Load(int_tag, workspace.numbers + at->cell());
                const Ints shown = in_run(numbers);
                block.shown.set(shown);
                block.looks.set(hn::And(numbers - pixels_of(first_number), shown) * ints(sizeof(Look)));
                ++at;
            }
            shade<false>(shader, workspace.looks, workspace.mixed + done, batch_);
            write_shown(workspace.mixed + done, batch_, tile_);
        }
    }

    const Stage& stage_;
    int32_t x_;
    int32_t y_;
    Tile& tile_;
    Workspace& workspace_;

    uint32_t view_ = 0;
    const Shader* shader_ = nullptr;
    PixelRect clip_;
    bool usual_ = false;

    uint32_t waiting_ = 0;
    uint32_t runs_ = 0;
    size_t queued_ = 0;
    size_t queued_triangles_ = 0;
    Batch batch_;
};

inline void paint_tile(const Stage& stage, std::span<const uint32_t> triangles, int32_t x, int32_t y, Tile& tile,
                       Workspace& workspace) {
    TilePainter(stage, x, y, tile, workspace).paint(triangles);
}

} // namespace pipit::soft::scene3::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
