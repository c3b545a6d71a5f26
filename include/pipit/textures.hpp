#pragma once

#include <pipit/abi/loading.hpp>
#include <pipit/context.hpp>

namespace pipit {

/// Loads PAA, DDS, KTX and PNG files in the background, as ordinary images. Make one in each tick that needs it. Asking
/// again for the same texture gives the same image, and costs little. Until it is ready, an image is one clear texel.
class Textures {
public:
    explicit Textures(Context& ctx);

    /// A file in the game's `assets/`. Unlike `Assets::image`, this counts towards `progress`.
    [[nodiscard]] Image from_assets(std::string_view path);
    /// A file in the player's folder, or a part of one such as an archive's member. See `PlayerFiles`.
    [[nodiscard]] Image from_folder(std::string_view path, FileRange range = {});
    /// A file's bytes, which are copied and kept until `release`. Other bytes under the same name replace them.
    [[nodiscard]] Image from_bytes(std::string_view name, std::span<const std::byte> bytes);
    /// Frees a texture's memory, and stops it if it is loading.
    void release(Image image);

    /// `LoadState::none` unless it has been asked for, and not released.
    [[nodiscard]] LoadState load_state(Image image) const;
    /// Why it has failed, with the file's name. The text lasts for this tick.
    [[nodiscard]] std::string_view error(Image image) const;
    /// How far loading has got, for a bar. The count starts again with the first request after all have finished.
    [[nodiscard]] LoadProgress progress() const;

private:
    [[nodiscard]] Image load(const abi::TextureRequest& request);

    abi::Ref<abi::TexturesApi> api_;
};

} // namespace pipit
