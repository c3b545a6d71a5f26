// Tiled's files: what they look like, how they may be saved, and what is said when they are wrong.

#include <zstd.h>

#include <pipit/map.hpp>

#include "content/content_test.hpp"
#include "support/test_data.hpp"

namespace pipit::tools {
namespace {

constexpr char tileset[] = R"(<tileset name="a" tilewidth="16" tileheight="12"><image source="a.png"/></tileset>)";

std::string base64(std::string_view data) {
    std::string text;
    for (size_t bit = 0; bit < data.size() * 8; bit += 6) {
        const auto byte = [&](size_t i) { return i < data.size() ? static_cast<uint8_t>(data[i]) : 0; };
        const int value = (byte(bit / 8) << 8 | byte(bit / 8 + 1)) >> (10 - bit % 8) & 63;
        text += "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"[value];
    }
    return text + std::string(-text.size() % 4, '=');
}

/// Cells with tiles 1 to 8, and with 100 and 103 of a collection, under any of `flags`.
std::string random_cells(int count, uint32_t flags) {
    std::string csv;
    for (int i = 0; i < count; ++i) {
        const auto bits = static_cast<uint32_t>(scramble(i + 1));
        const uint32_t tile = std::array{0u, 1u, 2u, 3u, 4u, 5u, 6u, 7u, 8u, 100u, 103u}[bits % 11];
        csv += fmt::format("{}{}", i > 0 ? "," : "", tile == 0 ? 0 : tile | (bits & flags));
    }
    return csv;
}

class Tiled : public ContentTest {
protected:
    Tiled() { put_image("assets/a.png", noise(75, 61)); }

    /// A map of 3x2 cells.
    static std::string small(std::string_view data = R"(<data encoding="csv">1,2,0,2147483652,5,6</data>)") {
        return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<map orientation="orthogonal" width="3" height="2" tilewidth="16" tileheight="12">
 <tileset firstgid="1" source="sets/a.tsx"/>
 <layer name="ground" width="3" height="2">
  {}
 </layer>
</map>
)",
                           data);
    }
    static std::string small_json(std::string_view data = R"("data":[1,2,0,2147483652,5,6])") {
        return fmt::format(R"({{"compressionlevel":-1,"height":2,"infinite":false,
"layers":[{{{},"height":2,"name":"ground","type":"tilelayer","width":3}}],
"orientation":"orthogonal","tileheight":12,"tilesets":[{{"firstgid":1,"source":"sets\/a.tsx"}}],"tilewidth":16,
"type":"map","width":3}})",
                           data);
    }
    void put_tileset() const { put("assets/sets/a.tsx", replaced(tileset, "a.png", "../a.png")); }
    Bytes cooked(const std::string& name, std::string_view text) {
        const fs::path file = put("assets/" + name, text);
        const ByteView blob = open().cooked(abi::AssetKind::map, name_id(name));
        fs::remove(file);
        return {blob.begin(), blob.end()};
    }
    std::string refusal(const std::string& name, std::string_view text) {
        const fs::path file = put("assets/" + name, text);
        const std::string said = message();
        fs::remove(file);
        return said;
    }
    /// Tiled's own picture, if it is installed.
    std::optional<Bitmap> rasterized(const fs::path& map) const {
        if (!fs::exists(PIPIT_TMXRASTERIZER)) return {};
        const fs::path out = scratch.path() / "tiled.png";
        const Outcome outcome = run_captured({"env", "QT_QPA_PLATFORM=offscreen", "LC_ALL=C.UTF-8", PIPIT_TMXRASTERIZER,
                                              "--no-smoothing", map.string(), out.string()});
        EXPECT_EQ(outcome.status, 0) << outcome.output;
        return load_image(out);
    }
};

TEST_F(Tiled, PicturesAreTiledsOwn) {
    struct Case {
        uint32_t hash;
        std::string map;
        std::string layer;
        std::string more;
        uint32_t flags = 0xe0000000;
        int tolerance = 0; // Qt rounds tints and opacity in another way
    };
    const std::string square = R"(orientation="orthogonal")";
    const std::string staggered = R"(orientation="staggered" )";
    const std::string hexagonal = R"(orientation="hexagonal" hexsidelength="6" )";
    const Case cases[] = {
        {0xdb4c7b2e, square},
        {0x8fc5e2b4, square + R"( renderorder="right-up")"},
        {0x30576c91, square + R"( renderorder="left-down")"},
        {0xf9ab2ac7, square + R"( renderorder="left-up")"},
        {0x220c7896, square + R"( infinite="1")"},
        {0x87a4aa66, square, R"(offsetx="-7.3" offsety="4.6")",
         R"(<group offsetx="5" offsety="-3"><imagelayer offsetx="6" offsety="1"><image source="b.png"/></imagelayer></group>
            <group visible="0"><imagelayer><image source="c.png"/></imagelayer></group>)"},
        {0x2337bb55, square, R"(offsetx="2.5" offsety="-4.5")", "", 0},
        {0x999c1d9a, square, R"(tintcolor="#9080c040")", "", 0xe0000000, 4},
        {0xb06014fa, square, R"(visible="0")",
         R"(<group opacity="0.8" tintcolor="#ff8040"><imagelayer opacity="0.7"><image source="b.png"/></imagelayer></group>)",
         0, 4},
        {0x81822160, square, R"(parallaxx="0.5")",
         R"(<imagelayer offsetx="6" repeatx="1"><image source="b.png" trans="ff00ff"/></imagelayer>
            <imagelayer repeaty="1"><image source="c.png"/></imagelayer>)"},
        {0xa4afa49d, square, "",
         R"(<objectgroup><object gid="2" x="20" y="30" width="32" height="24"/><object gid="2147483651" x="30" y="25"/>
            <object gid="103" x="70" y="5" rotation="90"/><object gid="1" y="20" visible="0"/></objectgroup>)"},
        {0x3d4929bd, R"(orientation="isometric")", "", R"(<objectgroup><object gid="2" x="20" y="30"/></objectgroup>)"},
        {0x8610d6fd, staggered + R"(staggeraxis="x" staggerindex="odd")"},
        {0xaaa0d065, staggered + R"(staggeraxis="y" staggerindex="even" infinite="1")"},
        {0x7cadbd39, hexagonal + R"(staggeraxis="x" staggerindex="even" infinite="1")", "", "", 0xc0000000},
        {0x14446b32, hexagonal + R"(staggeraxis="y" staggerindex="odd")", "", "", 0xc0000000},
    };
    put_image("assets/b.png", noise(13, 22, 2));
    put_image("assets/c.png", noise(30, 9, 3));
    for (const Case& one : cases) {
        SCOPED_TRACE(one.map + one.layer + one.more);
        const std::string cells =
            one.map.find("infinite") == one.map.npos
                ? random_cells(35, one.flags)
                : fmt::format(
                      R"(<chunk x="-16" y="-16" width="16" height="16">{0}</chunk><chunk x="16" y="0" width="16" height="16">{0}</chunk>)",
                      random_cells(256, one.flags));
        const fs::path map =
            put("assets/m.tmx", fmt::format(R"(<map {} width="7" height="5" tilewidth="16" tileheight="10">
            <tileset firstgid="1" name="a" tilewidth="16" tileheight="12" margin="3" spacing="2"><tileoffset x="3" y="-5"/>
                <image source="a.png" trans="ff00ff"/></tileset>
            <tileset firstgid="100" name="c" tilewidth="30" tileheight="22">
                <tile id="0"><image source="b.png"/></tile><tile id="3"><image source="c.png"/></tile></tileset>
            <layer width="7" height="5" {}><data encoding="csv">{}</data></layer>{}</map>)",
                                            one.map, one.layer, cells, one.more));
        const Bitmap ours = *preview(map);
        EXPECT_EQ(static_cast<uint32_t>(hash_bytes(std::as_bytes(std::span(ours.colors)), ours.width)), one.hash);
        if (const std::optional<Bitmap> theirs = rasterized(map)) {
            EXPECT_LE(difference(ours, *theirs), one.tolerance);
        }
    }
}

TEST_F(Tiled, OtherPeoplesMapsLoadAndLookAsInTiled) {
    const fs::path data = test::data_folder("tiled");
    if (!fs::exists(data)) GTEST_SKIP() << "no " << data;
    const std::vector<std::string> files = list_files(data);
    for (const std::string& file : files) put("assets/t/" + file, read_file(data / file));
    const Assets assets = open();
    for (const std::string& file : files) {
        if (suffix_of(file) != ".tmx") continue;
        SCOPED_TRACE(file);
        EXPECT_GT(assets.map("t/" + file).layer_count(), 0);
        std::string text = read_text(data / file);
        for (size_t start = 0; (start = text.find("<objectgroup")) != text.npos;)
            text.erase(start, text.find("</objectgroup>", start) + 14 - start);
        const fs::path map = put("assets/t/" + file, text);
        if (const std::optional<Bitmap> theirs = rasterized(map)) {
            EXPECT_EQ(difference(*preview(map), *theirs), 0);
        }
    }
    const Property list = assets.map("t/tiled_object_nested_list_property.tmx").object(2).properties["list property"];
    EXPECT_EQ(list[4][0]["list"][0].get("member_2", 0), 10);
    EXPECT_EQ(log, "");
}

TEST_F(Tiled, EveryWayOfSavingGivesTheSameMap) {
    put_tileset();
    const Bytes plain = cooked("m.tmx", small());
    ASSERT_FALSE(plain.empty());

    const uint32_t gids[] = {1, 2, 0, 2147483652, 5, 6};
    const std::string raw(text_of(std::as_bytes(std::span(gids))));
    const std::string zlib = zlib_of(raw);
    const uint32_t trailer[] = {static_cast<uint32_t>(crc32(0, reinterpret_cast<const Bytef*>(gids), 24)), 24};
    const std::string gzip = std::string("\x1f\x8b\x08\0\0\0\0\0\0\x03", 10) + zlib.substr(2, zlib.size() - 6) +
                             std::string(text_of(std::as_bytes(std::span(trailer))));
    std::string zstd(ZSTD_compressBound(raw.size()), 0);
    zstd.resize(ZSTD_compress(zstd.data(), zstd.size(), raw.data(), raw.size(), 1));
    for (const auto& [name, data] : {std::pair("", raw), {"zlib", zlib}, {"gzip", gzip}, {"zstd", zstd}}) {
        EXPECT_EQ(cooked("m.tmx", small(fmt::format("<data encoding='base64' compression='{}'>\n {}\n</data>", name,
                                                    base64(data)))),
                  plain)
            << name;
        EXPECT_EQ(cooked("m.tmj", small_json(fmt::format(R"("encoding":"base64","compression":"{}","data":"{}")", name,
                                                         base64(data)))),
                  plain)
            << name;
    }
    EXPECT_EQ(
        cooked(
            "m.tmx",
            small(
                R"(<data><tile gid="1"/><tile gid="2"/><tile/><tile gid="2147483652"/><tile gid="5"/><tile gid="6"/></data>)")),
        plain);

    EXPECT_EQ(cooked("m.tmj", small_json(R"("data":[1.0,2,0,2147483652.0,5,6])")), plain);
    for (const auto& [name, text] : {std::pair("M.TMX", small()), {"m.xml", small()}, {"M.JSON", small_json()}}) {
        EXPECT_EQ(cooked(name, "\xef\xbb\xbf" + replaced(text, "\n", "  \r\n")), plain) << name;
        EXPECT_EQ(cooked(name, replaced(text, "\n", "\r")), plain) << name;
    }
    EXPECT_EQ(cooked("m.tmx", replaced(small(), "sets/a.tsx", ".\\SETS\\A.tsx")), plain);
    put("assets/sets/a.tsx", R"({"name":"a","tilewidth":16,"tileheight":12,"image":"..\\A.PNG"})");
    EXPECT_EQ(cooked("m.tmx", small()), plain);
}

TEST_F(Tiled, JsonAndXmlSayTheSameOfEverything) {
    put("assets/t.tx", R"(<template><object name="n" type="door" width="4" height="6"><ellipse/></object></template>)");
    put("assets/t.tj",
        R"({"type":"template","object":{"name":"n","type":"door","width":4,"height":6,"ellipse":true}})");
    const Bytes xml = cooked(
        "m.tmx",
        R"(<map orientation="hexagonal" hexsidelength="4" staggeraxis="x" infinite="1" width="3" height="2" tilewidth="16" tileheight="12" backgroundcolor="#102030">
        <properties><property name="c" type="class"><properties><property name="f" type="float" value="1.5"/><property name="i" type="int" value="-2"/></properties></property>
            <property name="l" type="list"><item type="bool" value="true"/></property><property name="s">a
b</property></properties>
        <tileset firstgid="1" name="a" tilewidth="16" tileheight="12"><image source="a.png" trans="ff00ff"/><tileoffset x="1" y="2"/>
            <tile id="1" class="ice"><animation><frame tileid="2" duration="50"/></animation>
                <objectgroup><object id="1" x="1"><polygon points="0,0 4,4 0,4"/></object></objectgroup></tile></tileset>
        <group name="g" opacity="0.5"><layer name="l" visible="0"><data encoding="csv"><chunk x="-2" y="3" width="2" height="1">2,268435459</chunk></data></layer>
            <imagelayer name="i" repeatx="1" offsetx="2"><image source="a.png"/></imagelayer></group>
        <objectgroup name="o"><object id="1" template="t.tx" x="3"/><object id="2"><text halign="right" wrap="1">hi</text></object>
            <object id="3"><polyline points="0,0 1,2.5"/></object></objectgroup></map>)");
    EXPECT_EQ(
        xml,
        cooked(
            "m.tmj",
            R"({"orientation":"hexagonal","hexsidelength":4,"staggeraxis":"x","infinite":true,"width":3,"height":2,"tilewidth":16,"tileheight":12,"backgroundcolor":"#102030",
        "properties":[{"name":"s","type":"string","value":"a\nb"},{"name":"c","type":"class","value":{"i":-2,"f":1.5}},
            {"name":"l","type":"list","value":[{"type":"bool","value":true}]}],
        "tilesets":[{"firstgid":1,"name":"a","tilewidth":16,"tileheight":12,"image":"a.png","transparentcolor":"#ff00ff","tileoffset":{"x":1,"y":2},
            "tiles":[{"id":1,"type":"ice","animation":[{"tileid":2,"duration":50}],
                "objectgroup":{"objects":[{"id":1,"x":1,"polygon":[{"x":0,"y":0},{"x":4,"y":4},{"x":0,"y":4}]}]}}]}],
        "layers":[{"type":"group","name":"g","opacity":0.5,"layers":[
                {"type":"tilelayer","name":"l","visible":false,"chunks":[{"x":-2,"y":3,"width":2,"height":1,"data":[2,268435459]}]},
                {"type":"imagelayer","name":"i","repeatx":true,"offsetx":2,"image":"a.png"}]},
            {"type":"objectgroup","name":"o","objects":[{"id":1,"template":"t.tj","x":3},{"id":2,"ellipse":false,"text":{"halign":"right","wrap":true,"text":"hi"}},
                {"id":3,"polyline":[{"x":0,"y":0},{"x":1,"y":2.5}]}]}]})"));
    EXPECT_FALSE(xml.empty());
}

TEST_F(Tiled, OtherJsonAndXmlStayRaw) {
    const std::pair<const char*, const char*> files[] = {
        {"a.json", R"({"layers":[1],"width":3})"},
        {"b.json", "{ not even JSON"},
        {"c.xml", "<map name='x'/>"},
        {"d.json", R"({"world":{"layers":[],"orientation":"x","tilewidth":1}})"},
        {"e.json", R"({"frames":[{"spriteSourceSize":{},"duration":1}],"meta":{"app":"another"}})"},
        {"f.tsx", "<App/>"}};
    for (const auto& [name, text] : files) put(fs::path("assets") / name, text);
    const Assets assets = open();
    for (const auto& [name, text] : files) EXPECT_EQ(text_of(assets.file(name)), text);
}

TEST_F(Tiled, AFaultNamesTheFileAndTheCauseAndLeavesTheLastGoodPack) {
    const fs::path good = cook().path;
    const Bytes before = read_file(good);
    const auto says = [](const char* place, const char* cause) { return AllOf(HasSubstr(place), HasSubstr(cause)); };
    EXPECT_THAT(refusal("m.tmx", small()), says("m.tmx:3: ", "the tileset 'sets/a.tsx' is missing"));
    put("assets/sets/a.tsx", tileset);
    EXPECT_THAT(refusal("m.tmj", small_json()), says("a.tsx:1: ", "the image 'a.png' is missing"));
    put("assets/sets/a.tsx", R"(<tileset source="a.tsx"/>)");
    EXPECT_THAT(refusal("m.tmx", small()), says("a.tsx:1: ", "cannot refer to another"));
    EXPECT_THAT(refusal("m.tmx", replaced(small(), "sets/a.tsx", "m.tmx")), says("m.tmx:2: ", "not a tileset"));
    put_tileset();

    const auto with = [&](const char* from, const char* to) { return refusal("m.tmx", replaced(small(), from, to)); };
    EXPECT_THAT(with("5,6", "5"), says("m.tmx:5: ", "has 5 cells"));
    EXPECT_THAT(with("5,6", "5,x"), says("m.tmx:5: ", "cell 6"));
    EXPECT_THAT(with("5,6", "5,21"), says("m.tmx:5: ", "cell 2,1 of the layer 'ground' has tile 21"));
    EXPECT_THAT(with("\"csv\"", "\"base64\""), says("m.tmx:5: ", "not Base64"));
    EXPECT_THAT(with("orthogonal", "round"), says("m.tmx:2: ", "one of: orthogonal"));
    EXPECT_THAT(with("tilewidth=\"16\"", "tilewidth=\"0\""), says("m.tmx:2: ", "`tilewidth` is '0'"));
    EXPECT_THAT(with("\"3\" height=\"2\"", "\"400000\" height=\"400000\""),
                says("m.tmx:5: ", "limit of 134217728 cells"));
    EXPECT_THAT(with("</layer>", "</layer><objectgroup><object template='no.tx'/></objectgroup>"),
                says("m.tmx:6: ", "the template 'no.tx' is missing"));
    put("assets/ring.tx", "<template><object template='ring.tx'/></template>");
    EXPECT_THAT(with("</layer>", "</layer><objectgroup><object template='ring.tx'/></objectgroup>"),
                says("ring.tx:1: ", "made from a template"));
    EXPECT_THAT(with("</layer>",
                     "</layer><objectgroup class='solid'><object id='7'><polygon points='0,0 4,4 4,0 "
                     "0,4'/></object></objectgroup>"),
                says("m.tmx: object 7", "crosses itself"));
    const std::string bomb = base64(zlib_of(std::string(1 << 20, 0)));
    for (const std::string& data : {bomb, bomb.substr(0, 8)}) {
        EXPECT_THAT(refusal("m.tmx", small("<data encoding='base64' compression='zlib'>" + data + "</data>")),
                    says("m.tmx:5: ", "compressed data"));
    }
    EXPECT_THAT(refusal("m.tmx", small().substr(0, 200)), says("m.tmx:4: ", "cut short"));
    EXPECT_THAT(refusal("m.json", small_json().substr(0, 80)), says("m.json:2: ", "cut short"));
    EXPECT_THAT(refusal("m.tmj", small_json(R"("data":[1,-2])")), says("m.tmj:2: ", "'-2' is not a tile"));
    EXPECT_THAT(refusal("m.tmx", ""), says("m.tmx: ", "empty"));
    EXPECT_THAT(refusal("m.tmx", "<html/>"), says("m.tmx: ", "not a Tiled map"));
    EXPECT_THAT(refusal("m.tmj", std::string(100'000, '[')), says("m.tmj:1: ", "nests"));
    put("a.tiled-project",
        R"({"propertyTypes":[{"type":"class","name":"A","members":[{"name":"a","type":"class","propertyType":"A"}]}]})");
    EXPECT_THAT(with("<map ", "<map class='A' "), says("a.tiled-project:1: ", "holds itself"));
    EXPECT_EQ(read_file(good), before);
}

TEST_F(Tiled, AMapIsCookedAgainOnlyWhenWhatItUsesChanges) {
    // Its tileset and picture are outside the assets, and the picture has a colour key and a larger size.
    const std::string keyed = replaced(tileset, "/>", " trans='ff00ff'/>");
    put("art/a.tsx", keyed);
    put_image("art/a.png", noise(64, 24));
    for (const char* name : {"assets/m.tmx", "assets/n.tmx"}) put(name, replaced(small(), "sets/", "../art/"));
    EXPECT_EQ(cook().converted, 5u); // The font, an image, two maps and the picture that they share.
    EXPECT_FALSE(cook().written);
    put("assets/other.txt", "x");
    EXPECT_EQ(cook().converted, 0u);
    put("art/a.tsx", replaced(keyed, "name=\"a\"", "name=\"b\""));
    EXPECT_EQ(cook().converted, 2u);
    put_image("art/a@2x.png", noise(128, 48));
    EXPECT_EQ(cook().converted, 3u);
    put_image("art/a@2x.png", noise(128, 48, 2));
    EXPECT_EQ(cook().converted, 1u);

    const Image image = open().map("m.tmx").info({1}).image;
    pack->choose_art(2);
    abi::ImageInfo info;
    pack->renderer_api().call(&abi::AssetsApi::image, image.id, &info);
    EXPECT_EQ(info.width, 128);
    fs::remove(folder / "art/a.png");
    EXPECT_THAT(message(), HasSubstr("the image 'a.png' is missing"));
}

TEST_F(Tiled, ATilesetThatAMapUsesIsNotShipped) {
    put_tileset();
    put("assets/m.tmx", small());
    open();
    EXPECT_EQ(pack->pack().find(name_id("sets/a.tsx")), nullptr);
}

} // namespace
} // namespace pipit::tools
