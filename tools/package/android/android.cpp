#include "package/android/android.hpp"

#include "package/android/archive.hpp"
#include "package/android/gradle.hpp"
#include "package/android/resources.hpp"
#include "package/sizes.hpp"
#include "support/failure.hpp"
#include "support/installation.hpp"
#include "support/zip.hpp"

namespace pipit::tools {
namespace {

using namespace android;

Format format_for(const fs::path& out) {
    if (suffix_of(out) != ".apk" && suffix_of(out) != ".aab")
        fail("{}: end its name with .apk, to install it, or .aab, for Google Play; or add --gradle", out.string());
    if (fs::is_directory(out)) fail("{}: it is a folder; name a file", out.string());
    if (fs::is_regular_file(out) && !fs::is_empty(out) && !text_of(read_file(out)).starts_with("PK"))
        fail("{}: this file is not a package, so it is not replaced; name another", out.string());
    return suffix_of(out) == ".apk" ? Format::apk : Format::aab;
}

/// Each build has a folder of its own, so that trying a change does not lose the symbols of what players have.
void keep_symbols(const Project& project, const Libraries& libraries) {
    const fs::path folder =
        user_data_folder() / "symbols" / project.package_id() /
        fmt::format("{}-{:08x}", project.app.version_code, hash_of(libraries.front().stripped) >> 32);
    write_symbols(libraries, folder);
    fmt::print(stderr, "The symbols are in {}\n", folder.string());
}

} // namespace

fs::path package_android(const Target& /*target*/, const Project& project, const BuildOptions& options) {
    if (options.shared) fail("a game for android is always one library; leave out --shared");
    const AndroidOptions& wanted = options.android;
    const AndroidTools tools = find_android_tools();
    fs::path out = options.out;

    if (wanted.gradle) {
        if (!wanted.keystore.empty() || !wanted.key.empty())
            fail("Gradle signs what it builds; leave out --keystore and --key");
        check_gradle_folder(out);
        const Libraries libraries = build_libraries(project, tools, choose_abis(tools, wanted.abis, true));
        export_gradle(project, libraries, out);
        keep_symbols(project, libraries);
        return out;
    }

    const Format format = format_for(out);
    const std::vector<Abi> abis = choose_abis(tools, wanted.abis, format == Format::aab);
    const Key key = open_key(wanted);
    // An app that players have installed can never change its id.
    if (!wanted.keystore.empty() && project.settings.id.empty()) fail("{}", missing_id(project));
    const Libraries libraries = build_libraries(project, tools, abis);
    const Bytes package = make_package(project, libraries, format, key);
    if (out.has_parent_path()) fs::create_directories(out.parent_path());
    keep_symbols(project, libraries);
    write_file(out, package);

    uint64_t code = 0;
    for (const Library& library : libraries) code += zipped_size(library.stripped);
    print_sizes(*libraries.front().linker, package.size(), code, "signature, icon, manifest and Java",
                static_cast<uint32_t>(libraries.size()));
    if (wanted.keystore.empty() && format == Format::aab)
        fmt::print(stderr, "warning: Google Play refuses the debug key; add --keystore FILE\n");
    return out;
}

} // namespace pipit::tools
