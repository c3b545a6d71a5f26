#include "package/features.hpp"

#include "formats/art_sizes.hpp"
#include "formats/pack.hpp"
#include "formats/sound/sound.hpp"
#include "support/failure.hpp"
#include "support/installation.hpp"

namespace pipit::tools {

Command feature_flags(const Project& project, const BuiltGame& game) {
    const Bytes bytes = read_file(game.pack);
    const Result<formats::Pack> pack = formats::Pack::open(bytes);
    if (!pack) fail("{}: {}", game.pack.string(), pack.error().message);
    bool sounds = false;
    bool vorbis = false;
    for (const formats::PackRecord& record : pack->records()) {
        if (record.entry.kind != abi::AssetKind::sound) continue;
        const std::optional<formats::CookedSound> sound = formats::read_sound(record.entry.blob);
        sounds = true;
        vorbis |= sound && sound->info.codec == formats::Codec::vorbis;
    }
    return {"-I",
            installation().source / "src",
            fmt::format("-DPIPIT_WITH_VORBIS={}", vorbis),
            fmt::format("-DPIPIT_WITH_SOUND={}", sounds),
            fmt::format("-DPIPIT_WITH_SAVES={}", !project.settings.id.empty()),
            fmt::format("-DPIPIT_WITH_ART_SIZES={}", pack->find(formats::ArtSizes::id) != nullptr),
            "-DPIPIT_WITH_REPLAYS=false"};
}

} // namespace pipit::tools
