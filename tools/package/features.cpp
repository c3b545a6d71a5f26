#include "package/features.hpp"

#include "formats/art_sizes.hpp"
#include "formats/pack_image.hpp"
#include "formats/sound/sound.hpp"
#include "package/linker.hpp"
#include "support/failure.hpp"
#include "support/installation.hpp"

namespace pipit::tools {

Features Features::of(const Project& project, const Sdk& sdk, const BuiltGame& game) {
    Command list = sdk.nm + Command{"-u"};
    for (const std::string& word : game.code.objects) {
        if (is_object(word)) list.push_back(word);
    }
    const std::string imports = run_step(list, "list what the game calls");
    const auto calls = [&imports](std::string_view mangled) { return imports.find(mangled) != imports.npos; };

    const Bytes bytes = read_file(game.pack);
    const Result<formats::Pack> pack = formats::Pack::open(bytes);
    if (!pack) fail("{}: {}", game.pack.string(), pack.error().message);
    Features used{.saves = !project.settings.id.empty(),
                  .art_sizes = pack->find(formats::ArtSizes::id) != nullptr,
                  .three_d = calls("5pipit6Scene3") || calls("5pipit9Immediate"),
                  .textures = calls("5pipit8Textures"),
                  .player_files = calls("5pipit11PlayerFiles") || calls("5pipit8Textures11from_folder")};
    used.transcoder = !sdk.values.contains("no_transcoder");
    used.odd_screens = !sdk.values.contains("no_odd_screens");
    used.tilt = calls("5pipit5Input4tilt");
    used.reports = project.reports;
    used.matches = calls("5pipit5Match") || calls("5pipit5Lobby") || calls("5pipit6Roster");
    used.uploads = project.uploads.used();
    for (const formats::PackRecord& record : pack->records()) {
        used.textures |= record.entry.kind == abi::AssetKind::texture;
        used.png_images |= record.entry.kind == abi::AssetKind::image && !formats::is_plain_image(record.entry.blob);
        if (record.entry.kind != abi::AssetKind::sound) continue;
        const std::optional<formats::CookedSound> sound = formats::read_sound(record.entry.blob);
        used.sound = true;
        used.vorbis |= sound && sound->info.codec == formats::Codec::vorbis;
    }
    return used;
}

Command Features::flags() const {
    const auto flag = [](const char* name, bool used) { return fmt::format("-DPIPIT_WITH_{}={}", name, used); };
    return {"-I" + (installation().source / "src").string(),
            "-DPIPIT_PACKAGE",
            flag("VORBIS", vorbis),
            flag("SOUND", sound),
            flag("SAVES", saves),
            flag("ART_SIZES", art_sizes),
            flag("3D", three_d),
            flag("TEXTURES", textures),
            flag("TRANSCODER", transcoder),
            flag("PNG_IMAGES", png_images),
            flag("ODD_SCREENS", odd_screens),
            flag("PLAYER_FILES", player_files),
            flag("REPORTS", reports),
            flag("MATCHES", matches),
            flag("UPLOADS", uploads),
            flag("TILT", tilt),
            flag("REPLAYS", false)};
}

} // namespace pipit::tools
