#include "package/web/web.hpp"

#include <algorithm>

#include "import/compression.hpp"
#include "package/sizes.hpp"
#include "package/toolchain.hpp"
#include "package/web/output.hpp"
#include "package/web/server.hpp"
#include "support/failure.hpp"

namespace pipit::tools {
namespace {

/// A browser keeps saves apart for each port, so it is the same one whenever it is free.
constexpr int usual_port = 8420;

bool is_within(const fs::path& path, const fs::path& folder) {
    const fs::path way =
        fs::weakly_canonical(fs::absolute(path)).lexically_relative(fs::weakly_canonical(fs::absolute(folder)));
    return !way.empty() && *way.begin() != "..";
}

} // namespace

fs::path package_web(const Target& target, const Project& project, const BuildOptions& options) {
    const fs::path out = options.out;
    if (options.shared) fail("a page has no shared libraries; leave out --shared");
    if (is_within(out, project.path("web")))
        fail(
            "{}: the game's folder web/ is for a page of your own, and each build copies it; name another, such as "
            "site",
            options.out);

    const Linker linker(project, build_sdk(target.name, target.name));
    const web::Site site = web::make_site(linker, {});
    if (suffix_of(out) == ".zip") {
        web::write_zip(out, site);
    } else {
        web::write_folder(out, site);
    }

    uint64_t download = 0;
    uint64_t code = 0;
    for (const ZipEntry& file : site) {
        const uint64_t size = gzipped_size(file.bytes);
        download += size;
        if (file.name == web::notices_name || suffix_of(file.name) == ".wasm") code += size;
    }
    print_sizes(linker, download, code, "the page, its scripts and its icons");
    return out;
}

int serve_web(const Target& target, const Project& project, const RunOptions& options) {
    if (options.ticks || !options.screenshot.empty())
        fail("a page plays until it is closed; add --headless for --ticks and --screenshot");
    Project page = project;
    page.on_desk = false; // Like any package, it has crash reports only if game.toml asks for them.
    const web::Site site = web::make_site(Linker(page, build_sdk(target.name, target.name)),
                                          {.release = false, .renderer = options.renderer, .seed = options.seed});
    web::Server server(usual_port, [&site](const web::Request& request) -> std::optional<std::string> {
        const auto file = request.path.empty() ? site.begin() : std::ranges::find(site, request.path, &ZipEntry::name);
        if (file == site.end()) return {};
        return std::string(text_of(file->bytes));
    });
    fmt::print(stderr, "Open this in a browser. Ctrl+C stops serving it.\n");
    fmt::print("{}\n", server.url());
    std::fflush(stdout);
    server.wait();
    fail("the server has stopped");
}

} // namespace pipit::tools
