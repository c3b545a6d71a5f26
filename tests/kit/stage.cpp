#include "kit/stage.hpp"

#include "render/soft/module.hpp"

namespace pipit::test {

float Shot::ink() const {
    int64_t sum = 0;
    for (const Color pixel : pixels) sum += pixel.g;
    return static_cast<float>(sum) / 255;
}

int Shot::difference(const Shot& other) const {
    int largest = 0;
    for (size_t i = 0; i < pixels.size(); ++i) {
        const Color a = pixels[i];
        const Color b = other.pixels[i];
        largest = max(max(largest, abs(a.r - b.r)), max(abs(a.g - b.g), abs(a.b - b.b)));
    }
    return largest;
}

Stage::StoredFont::StoredFont(int32_t advance, const std::vector<uint32_t>& beyond_ascii, bool kerned) {
    const auto add = [&](uint32_t c) { glyphs.push_back({c, advance, 0, kerned && c > 'A' ? 1u : 0u}); };
    glyphs.push_back({0, 7, 0, 0});
    for (uint32_t c = ' '; c <= '~'; ++c) add(c);
    for (const uint32_t c : beyond_ascii) add(c);
    add(UINT32_MAX);
    pair = {'V' - ' ' + 1, -1};
    info = {10, 8, 2, 2, abi::array_of(glyphs), {&pair, kerned ? 1u : 0u}, {}};
    --info.glyphs.count; // The closing entry is not counted.
}

Stage::FakeAssets::FakeAssets() : table(*api().table) {
    static constexpr uint32_t fallbacks[] = {wide_font.id, 0};
    table.font = [](void* self, uint32_t id) -> const abi::FontInfo* {
        const auto* assets = static_cast<const FakeAssets*>(self);
        return id == wide_font.id ? &assets->wide.info : &assets->plain.info;
    };
    table.fallback_fonts = [](void*, abi::Array<uint32_t>* fonts) { *fonts = {fallbacks, 2}; };
    table.missing_glyph = [](void* self, uint32_t c) { static_cast<FakeAssets*>(self)->missing_glyphs.push_back(c); };
    table.file = [](void*, uint32_t id, abi::Bytes* bytes) {
        if (id == name_id("level.txt")) *bytes = {reinterpret_cast<const std::byte*>("abc"), 3};
    };
}

Stage::Stage(int32_t width, int32_t height, float pixels_per_unit)
    : Module{&find_interface},
      info{.view = {0, 0, width, height}, .pixels_per_unit = pixels_per_unit},
      recorder_(this),
      renderer_(pipit_soft_create(this)),
      picture_{width, height, std::vector<Color>(static_cast<size_t>(width * height))} {}

Stage::~Stage() { pipit_soft_release(renderer_); }

Image Stage::add_image(const Surface& surface, float density) {
    Picture picture(surface.width(), surface.height());
    std::ranges::transform(surface.pixels(), picture.pixels.begin(), premultiplied);
    return {assets_.add(std::move(picture), density)};
}

const abi::DrawList& Stage::record(const Drawing& drawing) {
    ++info.frame;
    drawing(recorder_.begin(info));
    return *recorder_.finish();
}

const Shot& Stage::render(const abi::DrawList& list) {
    const abi::Framebuffer target{reinterpret_cast<std::byte*>(picture_.pixels.data()), picture_.width, picture_.height,
                                  4 * picture_.width};
    abi::find<abi::RendererApi>(renderer_).call(&abi::RendererApi::render, &list, &target);
    return picture_;
}

void Stage::lose_textures() { pipit_soft_release(std::exchange(renderer_, pipit_soft_create(this))); }

void Stage::find_interface(abi::Module* module, abi::InterfaceId id, abi::Interface* out) {
    static constexpr abi::RuntimeApi runtime{
        .command = abi::thunk<&Stage::command>,
        .action = [](void*, const char* name,
                     uint32_t size) { return std::string_view(name, size) == "jump" ? 3 : -1; },
        .holds_texture = abi::thunk<&Stage::holds_texture>};
    static constexpr abi::ExecutorApi executor{.workers = [](void*) { return 1u; },
                                               .for_each =
                                                   [](void*, uint32_t count, abi::ExecutorApi::Job job, void* context) {
                                                       for (uint32_t i = 0; i < count; ++i) job(context, i, 0);
                                                   }};
    Stage* const self = static_cast<Stage*>(module);
    if (id == abi::AssetsApi::id) *out = {&self->assets_.table, &self->assets_};
    if (id == abi::RuntimeApi::id) *out = {&runtime, self};
    if (id == abi::ExecutorApi::id) *out = {&executor, self};
}

bool Stage::holds_texture(const abi::FrameTexture* texture) {
    return abi::find<abi::RendererApi>(renderer_).call(&abi::RendererApi::holds, texture);
}

} // namespace pipit::test
