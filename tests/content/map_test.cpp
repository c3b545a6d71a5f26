// What a game can do with a map.

#include <pipit/map.hpp>
#include <pipit/recorder.hpp>

#include "content/content_test.hpp"
#include "cook/map_shapes.hpp"
#include "render/soft/renderer.hpp"
#include "support/allocations.hpp"

namespace pipit::tools {
namespace {

using testing::UnorderedElementsAre;

class Maps : public ContentTest {
protected:
    Maps() { put_image("assets/a.png", noise(64, 32)); }

    /// A map with cells of 16x16, and eight tiles, of which `tiles` says more.
    Map load(std::string_view layers, std::string_view tiles = "", std::string_view shape = R"(width="4" height="2")") {
        put("assets/levels/m.tmx", fmt::format(R"(<map {} tilewidth="16" tileheight="16">
            <tileset firstgid="1" name="set" tilewidth="16" tileheight="16"><image source="../a.png"/>{}</tileset>{}</map>)",
                                               shape, tiles, layers));
        return open().map("levels/m.tmx");
    }
    static std::string layer(std::string_view cells, std::string_view more = "") {
        return fmt::format(R"(<layer width="4" height="2" {}><data encoding="csv">{}</data></layer>)", more, cells);
    }
    Map square_map(int side) {
        std::string cells;
        for (int i = 0; i < side * side; ++i) cells += {static_cast<char>('1' + scramble(i) % 8), ','};
        const std::string size = fmt::format(R"(width="{0}" height="{0}")", side);
        return load(fmt::format(R"(<layer {}><data encoding="csv">{}</data></layer>)", size, cells), "", size);
    }
    /// Draws to a view of 64x32 whose corner is at `corner`.
    const abi::DrawList& draw(const Map& map, Vec2 corner = {}) {
        if (!recorder_) recorder_.emplace(this);
        Canvas& canvas = recorder_->begin({.view = {0, 0, 64, 32}});
        canvas.translate(-corner);
        map.draw(canvas);
        return *recorder_->finish();
    }
    static std::vector<Outline> solids(const Map& map, bool one_way = false, const Rect& area = {-99, -99, 999, 999}) {
        std::vector<Outline> all;
        map.each_solid(area, [&](const MapSolid& solid) {
            Outline points(solid.points.begin(), solid.points.end());
            std::ranges::rotate(points,
                                std::ranges::min_element(points, {}, [](Vec2 p) { return std::pair(p.y, p.x); }));
            if (solid.one_way == one_way) all.push_back(points);
        });
        return all;
    }

private:
    std::optional<Recorder> recorder_;
};

TEST_F(Maps, AMissingMapLogsAndIsEmpty) {
    Map map = open().map("none.tmx");
    EXPECT_THAT(log, HasSubstr("assets/none.tmx: there is no such asset"));
    EXPECT_FALSE(map || map.tile(0, {}) || map.set_tile(0, {}, {1}) || map.object(1) || map.properties()["x"]);
    EXPECT_EQ(draw(map).sprites.count + solids(map).size(), 0u);
    EXPECT_EQ(map.cell_at({5, 5}), Cell{});
}

TEST_F(Maps, ChangedTilesAreStateAndCostOnlyThemselves) {
    Map map = square_map(256);
    EXPECT_LT(Assets(pack->api()).cooked(abi::AssetKind::map, name_id("levels/m.tmx")).size(), 256u * 256 * 21 / 10);
    const Bytes untouched = archived(map);
    EXPECT_LT(untouched.size(), 32u);

    const Map original = map;
    std::map<std::pair<int32_t, int32_t>, MapTile> changed;
    for (uint64_t i = 0; i < 500; ++i) {
        const Cell cell{static_cast<int32_t>(scramble(i) % 40), static_cast<int32_t>(scramble(~i) % 40)};
        ASSERT_TRUE(map.set_tile(
            0, cell, changed[{cell.x, cell.y}] = i % 9 ? MapTile{uint32_t(i % 9), Flip(i % 8)} : MapTile{}));
    }
    const Bytes snapshot = archived(map);
    EXPECT_LT(snapshot.size(), 6 * changed.size());

    Map fresh; // as in a game that is resumed
    Archive archive(snapshot, this);
    archive(fresh);
    ASSERT_TRUE(archive.finished());
    for (Cell cell; cell.y < 48; ++cell.y) {
        for (cell.x = 0; cell.x < 48; ++cell.x) {
            const auto found = changed.find({cell.x, cell.y});
            ASSERT_EQ(fresh.tile(0, cell), found != changed.end() ? found->second : original.tile(0, cell));
            fresh.set_tile(0, cell, original.tile(0, cell));
        }
    }
    EXPECT_EQ(archived(fresh), untouched);
    EXPECT_FALSE(map.set_tile(0, {256, 0}, {1}) || map.set_tile(0, {}, {9}) || map.set_tile(1, {}, {1}) ||
                 map.tile(0, {INT32_MIN, INT32_MAX}));
}

TEST_F(Maps, AnInfiniteMapStoresOnlyItsChunksAndCanGrow) {
    Map map = load(R"(<layer><data encoding="csv"><chunk x="-400000" y="400000" width="1" height="1">2</chunk>
                      <chunk x="400000" y="400000" width="1" height="1">3</chunk></data></layer>)",
                   "", R"(width="4" height="2" infinite="1")");
    EXPECT_LT(Assets(pack->api()).cooked(abi::AssetKind::map, name_id("levels/m.tmx")).size(), 2000u);
    EXPECT_EQ(map.tile(0, {-400000, 400000}).number, 2u);
    EXPECT_EQ(draw(map).sprites.count, 0u);
    EXPECT_TRUE(map.set_tile(0, {-1, -1}, {4}));
    EXPECT_EQ(draw(map, {-20, -20}).sprites[0].at, (Vec2{-16, -16}));
    EXPECT_FALSE(map.set_tile(0, {0, 600000}, {4}));
}

TEST_F(Maps, TilesetsOfManyTilesKeepTheirNumbers) {
    const Map map = load(
        R"(<tileset firstgid="900000" name="far" tilewidth="16" tileheight="16"><image source="../a.png"/></tileset>)" +
        layer("1,2148383651,0,0,0,0,0,900007"));
    EXPECT_EQ(map.tile(0, {1, 0}), (MapTile{900003, Flip::x}));
    EXPECT_EQ(map.tile(0, {3, 1}), map.find_tile("far", 7));
    EXPECT_EQ(map.info({900007}).source, (Rect{48, 16, 16, 16}));
    EXPECT_FALSE(map.find_tile("far", 8) || map.find_tile("set", -1));
}

TEST_F(Maps, OnlyWhatIsInViewIsDrawnAndNothingIsAllocated) {
    const Map map = square_map(256);
    EXPECT_EQ(draw(map, {2005, 3005}).sprites.count, 15u);
    const uint64_t before = test::allocation_count();
    EXPECT_EQ(draw(map, {1005, 5}).sprites.count, 15u);
    EXPECT_EQ(test::allocation_count(), before);
    for (const float odd : {1e30f, -1e30f, NAN}) EXPECT_EQ(draw(map, {odd, odd}).sprites.count, 0u);
}

TEST_F(Maps, TilesMeetWithoutSeamsAtAnyZoom) {
    put_image("assets/a.png", filled(64, 32, colors::orange));
    const Map map = square_map(256);
    Recorder recorder(this);
    soft::Renderer renderer(pack->api(), {});
    Bitmap screen = Bitmap::blank(96, 96);
    const abi::Framebuffer target{reinterpret_cast<std::byte*>(screen.colors.data()), 96, 96, 96 * 4};
    for (const float zoom : {0.37f, 1.0f, 1.9392626f, 3.3f}) {
        for (const float angle : {0.0f, 0.4f}) {
            Canvas& canvas = recorder.begin({.view = {0, 0, 96, 96}});
            canvas.rotate(angle);
            canvas.scale(zoom);
            canvas.translate({-3001.5f, -2017.3f});
            map.draw(canvas);
            renderer.render(recorder.finish(), &target);
            EXPECT_EQ(difference(screen, filled(96, 96, colors::orange)), 0) << zoom << " " << angle;
        }
    }
}

TEST_F(Maps, AnimatedTilesFollowTheMapsClock) {
    Map map = load(
        layer("1,0,0,0,0,0,0,0"),
        R"(<tile id="0"><animation><frame tileid="1" duration="100"/><frame tileid="2" duration="50"/></animation></tile>)");
    for (const float x : {16, 16, 32, 16}) {
        const abi::DrawList& list = draw(map);
        EXPECT_EQ(list.cuts[list.sprites[0].cut()].source.x, x);
        map.advance(0.05f);
    }
}

TEST_F(Maps, GroupsPassOnTheirParallaxAndVisibility) {
    Map map = load(R"(<group name="far" parallaxx="0.5" offsety="3">)" +
                       layer("1,1,1,1,1,1,1,1", R"(name="hills" parallaxx="0.5" mode="add")") + "</group>",
                   "", R"(width="4" height="2" parallaxoriginx="32")");
    const abi::Batch batch = draw(map, {40, 0}).batches[0];
    EXPECT_EQ(batch.transform.origin, (Vec2{-10, 3}));
    EXPECT_EQ(batch.blend, Blend::add);
    map.show_layer(map.find_layer("far"), false);
    EXPECT_FALSE(map.layer(map.find_layer("hills")).visible);
    EXPECT_EQ(draw(map).sprites.count, 0u);
    map.show_layer(0, true);
    EXPECT_EQ(draw(map).sprites.count, 8u);
}

TEST_F(Maps, APointIsInTheCellWhoseShapeHoldsIt) {
    for (const char* kind :
         {R"("orthogonal")", R"("isometric")", R"("staggered" staggeraxis="x")", R"("staggered" staggerindex="even")",
          R"("hexagonal" hexsidelength="8")", R"("hexagonal" hexsidelength="4" staggeraxis="x" staggerindex="even")"}) {
        SCOPED_TRACE(kind);
        const Map map = load(layer("1,1,1,1,1,1,1,1", R"(class="solid")"), "",
                             fmt::format(R"(width="4" height="2" orientation={})", kind));
        int count = 0;
        map.each_solid(map.bounds(), [&](const MapSolid& solid) {
            ++count;
            EXPECT_EQ(map.center_of(solid.cell), box_of(solid.points).center());
            for (const Vec2 corner : solid.points)
                EXPECT_EQ(map.cell_at(lerp(corner, map.center_of(solid.cell), 0.02f)), solid.cell);
        });
        EXPECT_EQ(count, 8);
        EXPECT_EQ(map.cell_at(map.center_of({-7, -3})), (Cell{-7, -3}));
    }
}

TEST_F(Maps, ObjectsInheritFromTheirClassTileAndTemplate) {
    put("game.tiled-project", R"({"propertyTypes":[{"type":"class","name":"bat","members":[
        {"name":"speed","type":"float","value":1},{"name":"lives","type":"int","value":1},{"name":"bites","type":"bool","value":true},
        {"name":"tint","type":"color","value":"#80ff0000"},{"name":"loot","type":"class","propertyType":"loot","value":{"gold":5}}]},
        {"type":"class","name":"loot","members":[{"name":"gold","type":"int","value":0},{"name":"gems","type":"int","value":2}]}]})");
    put("assets/parts/foes.tsx", R"(<tileset name="foes" tilewidth="16" tileheight="16"><image source="../a.png"/>
        <tile id="2" type="bat"><properties><property name="speed" type="float" value="2"/><property name="lives" type="int" value="2"/></properties></tile></tileset>)");
    put("assets/parts/bat.tx",
        R"(<template><tileset firstgid="1" source="foes.tsx"/><object name="Bob" gid="3" width="32" height="16">
        <properties><property name="lives" type="int" value="3"/><property name="cry" type="file" value="..\A.png"/></properties></object></template>)");
    Map map = load(R"(<objectgroup offsetx="5"><object id="4" template="../parts/bat.tx" x="10" y="20"><properties>
            <property name="path" type="object" value="2"/><property name="says" value="Привет"/>
            <property name="loot" type="class" propertytype="loot"><properties><property name="gold" type="int" value="9"/></properties></property></properties></object>
        <object id="2" x="1" y="2" rotation="90"><polyline points="0,0 10,0"/></object></objectgroup>)");

    const MapObject bat = map.find_object("Bob");
    EXPECT_EQ(bat.type, "bat");
    EXPECT_EQ(bat.tile, map.find_tile("foes", 2));
    EXPECT_EQ(bat.bounds(), (Rect{15, 4, 32, 16}));
    const Property own = bat.properties;
    EXPECT_EQ(own.get("speed", 0.0f), 2);
    EXPECT_EQ(own.get("lives", 0), 3);
    EXPECT_TRUE(own.get("bites", false));
    EXPECT_EQ(own.get("tint", colors::white), rgba(0xff000080));
    EXPECT_EQ(own.get("cry", ""), "a.png");
    EXPECT_EQ(own["loot"].get("gold", 0) + own["loot"].get("gems", 0), 11);
    EXPECT_EQ(own.get("says", 7) + own.get("none", 7), 14);
    EXPECT_EQ(map.object(own.get("path", 0)).points[1], (Vec2{6, 12}));
    EXPECT_EQ(map.layer(0).objects.size(), 2);
    const abi::FontInfo* font = pack->api().call(&abi::AssetsApi::font, 0u);
    EXPECT_EQ(std::ranges::count(font->glyphs, U'П', &abi::GlyphInfo::codepoint), 1);

    EXPECT_EQ(draw(map).sprites.count, 1u);
    map.show_object(4, false);
    EXPECT_EQ(draw(map).sprites.count, 0u);
}

TEST_F(Maps, TextObjectsAreDrawn) {
    const Map map = load(
        R"(<objectgroup><object width="60" height="20"><text halign="right" color="#ff0000">Hi</text></object></objectgroup>)");
    const abi::DrawList& list = draw(map);
    ASSERT_EQ(list.glyphs.count, 2u);
    EXPECT_GT(list.glyphs[0].at.x, 40);
    EXPECT_EQ(list.glyphs[0].color, colors::red);
}

TEST_F(Maps, TileShapesFlipWithTheirTiles) {
    Map map = load(
        layer("0,1,0,0,0,0,0,0", R"(offsety="100")"),
        R"(<tile id="0"><objectgroup><object y="16"><polygon points="0,0 16,0 16,-8"/></object></objectgroup></tile>)");
    EXPECT_THAT(solids(map), ElementsAre(Outline{{32, 108}, {32, 116}, {16, 116}}));
    map.set_tile(0, {1, 0}, {1, Flip::x});
    EXPECT_THAT(solids(map), ElementsAre(Outline{{16, 108}, {32, 116}, {16, 116}}));
    map.set_tile(0, {1, 0}, {1, Flip::diagonal | Flip::y});
    EXPECT_THAT(solids(map), ElementsAre(Outline{{24, 100}, {32, 100}, {32, 116}}));
    EXPECT_THAT(solids(map, false, {40, 100, 9, 9}), ElementsAre());
}

TEST_F(Maps, ASolidTileObjectHasItsTilesShapes) {
    const Map map =
        load(R"(<objectgroup class="solid"><object gid="2147483649" x="10" y="20" width="32"/></objectgroup>)",
             R"(<tile id="0"><objectgroup><object width="4" height="6"/></objectgroup></tile>)");
    EXPECT_THAT(solids(map), ElementsAre(corners_of({34, 4, 8, 6})));
}

TEST_F(Maps, ShapesTilesLayersAndObjectsSayWhatIsSolid) {
    const char* tiles = R"(<tile id="0"><objectgroup><object type="one_way" width="16" height="4"/></objectgroup></tile>
        <tile id="1" type="solid"/><tile id="2"><properties><property name="solid" type="bool" value="false"/></properties></tile>)";
    const Map map = load(
        layer("1,2,3,4,0,0,0,0") + layer("0,0,0,0,0,0,3,4", R"(class="solid" visible="0")") +
            layer("2,2,2,2,2,2,2,2", R"(parallaxx="0.5")") +
            R"(<objectgroup class="solid"><object x="100" width="5" height="5"/><object type="lift" width="5" height="5"/>
           <object type="one_way" x="200"><polyline points="0,0 9,1"/></object></objectgroup>)",
        tiles);
    EXPECT_THAT(solids(map), UnorderedElementsAre(corners_of({16, 0, 16, 16}), corners_of({48, 16, 16, 16}),
                                                  corners_of({100, 0, 5, 5})));
    EXPECT_THAT(solids(map, true), UnorderedElementsAre(corners_of({0, 0, 16, 4}), Outline{{200, 0}, {209, 1}}));
}

TEST(MapShapes, ConvexPiecesFillAnyOutline) {
    const auto twice_area = [](const Outline& points) {
        float sum = 0;
        for (size_t i = 0; i < points.size(); ++i) sum += cross(points[i], points[(i + 1) % points.size()]);
        return sum;
    };
    for (uint64_t seed = 0; seed < 200; ++seed) {
        // A skyline, with upright walls and many points in line.
        Outline outline{{0, 9}};
        for (int x = 0; x < 12; ++x) {
            const uint64_t bits = scramble(seed * 99 + x);
            outline.push_back({static_cast<float>(x), static_cast<float>(bits % 4)});
            if (bits & 16) outline.push_back(outline.back() + Vec2{1, 0});
        }
        outline.push_back({12, 9});
        const float whole = twice_area(outline);
        if (seed % 2) std::ranges::reverse(outline);
        float sum = 0;
        for (const Outline& piece : convex_pieces(outline, true)) {
            ASSERT_LE(piece.size(), cooked::max_solid_points);
            for (size_t i = 0; i < piece.size(); ++i)
                ASSERT_GT(twice_area({piece[i], piece[(i + 1) % piece.size()], piece[(i + 2) % piece.size()]}), 0);
            sum += twice_area(piece);
        }
        ASSERT_EQ(sum, whole) << seed;
    }
}

} // namespace
} // namespace pipit::tools
