#include "soft/ours.hpp"

namespace pipit::bench {
namespace {

Match against_peers(std::unique_ptr<SoftPipit> ours, const SharedScene& scene) {
    Match match;
    match.contenders.push_back(std::move(ours));
    for (const auto peer : {sdl_surface_peer, pixman_peer, llvmpipe_peer}) match.contenders.push_back(peer(scene));
    // SDL puts a turned or filtered sprite on whole pixels, which moves every edge a little.
    if (std::ranges::any_of(scene->frames[0], &Instance::angle) || scene->filter == Filter::bilinear) match.tolerance = 8;
    return match;
}

Match sprite_match(SpriteScene description) {
    if (description.images.empty()) return {};
    const auto scene = std::make_shared<const SpriteScene>(std::move(description));
    auto ours = std::make_unique<SoftPipit>();
    ours->draw = sprite_drawer(scene, ours->assets);
    return against_peers(std::move(ours), scene);
}

Match tile_match(bool enlarged_for_peers) {
    const TileScene scene;
    auto ours = std::make_unique<SoftPipit>();
    const Tileset tileset{{ours->assets.add(scene.sheet)}, {TileScene::tile_side, TileScene::tile_side}};
    ours->draw = [scene, tileset](Canvas& canvas, uint32_t frame) {
        canvas.set_filter(Filter::nearest);
        canvas.scale(TileScene::zoom);
        for (uint32_t layer = 0; layer < 3; ++layer) {
            const Vec2 corner = TileScene::corner(frame, layer) / TileScene::zoom;
            canvas.tiles(tileset, {scene.layers[layer], TileScene::columns, corner});
        }
    };
    return against_peers(std::move(ours), std::make_shared<const SpriteScene>(scene.as_sprites(enlarged_for_peers)));
}

Match turned_565_match() {
    const auto scene = std::make_shared<const SpriteScene>(crowd_scene(10'000, 32));
    auto ours = std::make_unique<SoftPipit>();
    ours->draw = sprite_drawer(scene, ours->assets);
    ours->use_turned_565();
    Match match{.tolerance = 4}; // We dither, and pixman rounds down.
    match.contenders.push_back(std::move(ours));
    match.contenders.push_back(pixman_turned_565_peer(*scene));
    return match;
}

} // namespace

void add_soft_benchmarks(std::vector<Benchmark>& benchmarks) {
    benchmarks.insert(benchmarks.end(),
                      {{"soft.crowd", [] { return sprite_match(crowd_scene(10'000, 32)); }},
                       {"soft.sparse", [] { return sprite_match(crowd_scene(1'000, 32)); }},
                       {"soft.spin", [] { return sprite_match(spin_scene(2'000, Filter::nearest)); }},
                       {"soft.smooth", [] { return sprite_match(spin_scene(2'000, Filter::bilinear)); }},
                       {"soft.smooth_sparse", [] { return sprite_match(spin_scene(200, Filter::bilinear)); }},
                       {"soft.tiles", [] { return tile_match(false); }},
{"soft.tiles_prescaled", [] { return tile_match(true); }},
                       {"soft.particles", [] { return sprite_match(particle_scene(20'000)); }},
                       {"soft.real_art", [] { return sprite_match(real_art_scene(2'000)); }},
                       {"soft.zoom", [] { return sprite_match(zoom_scene(300)); }},
                       {"soft.turned_565", turned_565_match}});
}

} // namespace pipit::bench
