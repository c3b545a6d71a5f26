#pragma once

// Maps and sheets from end to end: files are written, cooked, and read by the engine and the kit.

#include <zlib.h>

#include <deque>

#include "commands/preview.hpp"
#include "cook/cooker.hpp"
#include "engine/assets/assets.hpp"
#include "tools/folder_test.hpp"

namespace pipit {

inline void PrintTo(Vec2 v, std::ostream* out) { *out << v.x << ',' << v.y; }
inline void PrintTo(const Rect& r, std::ostream* out) {
    *out << r.x << ',' << r.y << ' ' << r.width << 'x' << r.height;
}
inline void PrintTo(Color c, std::ostream* out) {
    *out << fmt::format("#{:02x}{:02x}{:02x}{:02x}", c.r, c.g, c.b, c.a);
}

} // namespace pipit

namespace pipit::tools {

/// Opaque colours that differ from pixel to pixel, with some holes and some magenta.
inline Bitmap noise(int32_t width, int32_t height, uint64_t seed = 1) {
    Bitmap image = Bitmap::blank(width, height);
    for (Color& color : image.colors) {
        const uint64_t bits = scramble(seed += 0x9e3779b97f4a7c15);
        if (bits % 4 != 0) color = bits % 9 == 0 ? colors::magenta : rgb(static_cast<uint32_t>(bits >> 40));
    }
    return image;
}

inline Bitmap filled(int32_t width, int32_t height, Color color) {
    return {width, height, std::vector(static_cast<size_t>(width) * height, color)};
}

/// The most that any channel differs, with all transparent pixels alike. Other sizes give 256.
inline int difference(const Bitmap& a, const Bitmap& b) {
    if (a.width != b.width || a.height != b.height) return 256;
    if (std::memcmp(a.colors.data(), b.colors.data(), a.colors.size() * sizeof(Color)) == 0) return 0;
    int most = 0;
    for (size_t i = 0; i < a.colors.size(); ++i) {
        const Color x = a.colors[i];
        const Color y = b.colors[i];
        if (x.a != 0 || y.a != 0)
            most = std::max({most, abs(x.r - y.r), abs(x.g - y.g), abs(x.b - y.b), abs(x.a - y.a)});
    }
    return most;
}

inline std::string zlib_of(std::string_view data) {
    uLongf size = compressBound(data.size());
    std::string packed(size, 0);
    compress(reinterpret_cast<Bytef*>(packed.data()), &size, reinterpret_cast<const Bytef*>(data.data()), data.size());
    return packed.substr(0, size);
}

inline std::string replaced(std::string text, std::string_view from, std::string_view to) {
    EXPECT_THAT(text, HasSubstr(std::string(from)));
    for (size_t at = 0; (at = text.find(from, at)) != text.npos; at += to.size()) text.replace(at, from.size(), to);
    return text;
}

class ContentTest : public FolderTest, public abi::Module {
protected:
    ContentTest()
        : Module{[](Module* self, abi::InterfaceId id, abi::Interface* out) {
              if (id == abi::AssetsApi::id) *out = static_cast<ContentTest*>(self)->pack->api();
          }} {
        put("game.toml", "name = \"A\"");
    }

    fs::path put_image(const fs::path& name, const Bitmap& image) const { return put(name, encode_png(image)); }
    CookedPack cook() const { return tools::cook(load_project(folder)); }
    std::string message() const {
        return failure_of([&] { return cook(); });
    }
    /// Cooks the game and opens its pack. Earlier packs stay open.
    Assets open() {
        const Log::Sink keep = [](void* self, LogLevel, const char* line) {
            static_cast<std::string*>(self)->append(line);
        };
        pack = &packs_.emplace_back(
            std::move(*engine::Assets::open(bytes_.emplace_back(read_file(cook().path)), {keep, &log})));
        return Assets(pack->api());
    }

    /// The entries of the open pack, but for its font.
    [[nodiscard]] std::vector<formats::PackEntry> entries() const {
        std::vector<formats::PackEntry> all;
        for (const formats::PackRecord& record : pack->pack().records()) {
            if (record.entry.id != 0) all.push_back(record.entry);
        }
        return all;
    }

    engine::Assets* pack = nullptr;
    std::string log;

private:
    std::deque<Bytes> bytes_;
    std::deque<engine::Assets> packs_;
};

} // namespace pipit::tools
