#include "package/android/gradle.hpp"

#include "package/android/resources.hpp"
#include "support/failure.hpp"
#include "support/installation.hpp"

namespace pipit::tools::android {
namespace {

constexpr char facts_file[] = "game/game.properties";

/// `text` as a value in a file of Java properties.
std::string property_text(std::string_view text) {
    std::string escaped;
    for (const char c : text) {
        const bool is_special = c == '\\' || static_cast<uint8_t>(c) <= ' ';
        escaped += is_special ? fmt::format("\\u{:04x}", static_cast<int>(c)) : std::string(1, c);
    }
    return escaped;
}

void put(const fs::path& path, ByteView bytes) {
    fs::create_directories(path.parent_path());
    write_file(path, bytes);
}

} // namespace

void check_gradle_folder(const fs::path& folder) {
    if (!fs::exists(folder) || fs::exists(folder / facts_file) || (fs::is_directory(folder) && fs::is_empty(folder)))
        return;
    fail("{}: with --gradle, name a new or empty folder, or one that was exported before", folder.string());
}

void export_gradle(const Project& project, const Libraries& libraries, const fs::path& folder) {
    put(folder / facts_file, bytes_of(fmt::format("# From game.toml. Each export writes this folder again.\n"
                                                  "id={}\nversion={}\nversionCode={}\nminSdk={}\ntargetSdk={}\n",
                                                  project.package_id(), property_text(project.app.version),
                                                  project.app.version_code, min_api, target_api)));

    const fs::path& source = installation().source;
    const fs::path skeleton = source / "tools/package/android/gradle";
    for (const std::string& file : list_files(skeleton)) {
        if (file.starts_with("game/") || !fs::exists(folder / file)) put(folder / file, read_file(skeleton / file));
    }

    const fs::path main = folder / "game/src/main";
    write_resources(project, libraries, Reader::gradle, main);
    put(main / "java/pipit/PipitActivity.java", read_file(source / "src/platform/android/java/PipitActivity.java"));
    // An ABI that is no longer built would keep an older game.
    for (const std::string& file : list_files(main / "jniLibs")) {
        if (fs::path(file).filename() == library_file) fs::remove(main / "jniLibs" / file);
    }
    for (const Library& library : libraries) put(main / "jniLibs" / library.abi / library_file, library.stripped);
}

} // namespace pipit::tools::android
