#pragma once

#include <functional>
#include <string>
#include <vector>

#include <pipit/pipit.hpp>
#include <pipit/recorder.hpp>

#include "support/memory_assets.hpp"

namespace pipit::test {

/// What the software renderer drew.
struct Shot {
    int32_t width = 0;
    int32_t height = 0;
    std::vector<Color> pixels;

    [[nodiscard]] Color at(int32_t x, int32_t y) const { return pixels[y * width + x]; }
    /// The area that white paint covers on black, in pixels.
    [[nodiscard]] float ink() const;
    /// The largest difference in any channel.
    [[nodiscard]] int difference(const Shot& other) const;
};

/// Stands in for the engine: offers made-up assets and a runtime, and joins a canvas to the software renderer.
///
/// Its fonts have an em of 10 units, an ascent of 8, a descent of 2 and a line gap of 2. The default one has ASCII
/// and "é", 5 wide, and kerns "AV" by -1. `wide_font` has ASCII, "€", "日" and "本", 10 wide. The missing glyph is 7
/// wide.
class Stage : public abi::Module {
public:
    using Drawing = std::function<void(Canvas&)>;
    static constexpr Font wide_font{77};

    explicit Stage(int32_t width = 100, int32_t height = 100, float pixels_per_unit = 1);
    ~Stage();

    Image add_image(const Surface& pixels, float density = 1);
    /// Records a frame, and does not render it.
    const abi::DrawList& record(const Drawing& drawing);
    const Shot& render(const abi::DrawList& list);
    Shot paint(const Drawing& drawing) { return render(record(drawing)); }
    /// Replaces the renderer with one that holds nothing, as when a context is lost.
    void lose_textures();

    [[nodiscard]] const std::vector<uint32_t>& missing_glyphs() const { return assets_.missing_glyphs; }

    abi::DrawInfo info;
    std::vector<abi::CommandKind> commands;

private:
    struct StoredFont {
        StoredFont(int32_t advance, const std::vector<uint32_t>& beyond_ascii, bool kerned);
        std::vector<abi::GlyphInfo> glyphs;
        abi::Kerning pair{};
        abi::FontInfo info{};
    };

    struct FakeAssets : MemoryAssets {
        FakeAssets();
        abi::AssetsApi table;
        StoredFont plain{5, {0xe9}, true};
        StoredFont wide{10, {0x20ac, 0x65e5, 0x672c}, false};
        std::vector<uint32_t> missing_glyphs;
    };

    static void find_interface(abi::Module* module, abi::InterfaceId id, abi::Interface* out);
    void command(const abi::Command* command) { commands.push_back(command->kind); }
    bool holds_texture(const abi::FrameTexture* texture);

    FakeAssets assets_;
    Recorder recorder_;
    abi::Module* renderer_;
    Shot picture_;
};

} // namespace pipit::test
