#include "package/program.hpp"

#include "import/compression.hpp"
#include "package/notices.hpp"
#include "package/sizes.hpp"
#include "support/failure.hpp"

namespace pipit::tools {

fs::path package_program(const Project& project, const Sdk& sdk, const BuildOptions& options,
                         const ProgramLayout& layout) {
    const fs::path out = options.out;
    if (options.shared && sdk.shared_host.empty())
        fail("a game for {} is always one file; leave out --shared", options.target);
    if (!options.shared && (fs::is_directory(out) || !out.has_filename()))
        fail("{}: it is a folder; name the executable{}", options.out,
             sdk.shared_host.empty() ? "" : ", or add --shared to fill a folder");
    if (options.shared && fs::exists(out) && !fs::is_directory(out))
        fail("{}: it is a file; with --shared, name a folder", options.out);
    fs::path program = out;
    if (options.shared) program /= layout.program_folder / (fs::canonical(project.folder).filename() += layout.suffix);
    if (fs::is_regular_file(program) && !fs::is_empty(program) &&
        !text_of(read_file(program)).starts_with(layout.magic))
        fail("{}: this file is not an executable, so it is not replaced; name another", program.string());

    const Linker linker(project, sdk, options.shared);
    const fs::path linked = linker.link_package("program" + layout.suffix, layout.link_arguments);
    uint64_t size = 0;
    const auto write = [&](const fs::path& from, const fs::path& to) {
        if (to.has_parent_path()) fs::create_directories(to.parent_path());
        const Bytes bytes = linker.stripped(from);
        write_file(to, bytes);
        fs::permissions(to, fs::status(linked).permissions());
        size += gzipped_size(bytes);
    };
    if (options.shared) {
        fs::create_directories(out);
        write_notices(out / "NOTICES.txt", sdk);
        write(linker.game().code.library, out / layout.library_folder / layout.game_library);
        for (const fs::path module : sdk.modules) write(module, out / layout.library_folder / module.filename());
    }
    write(linked, program);
    print_sizes(linker, size, size);
    return program;
}

} // namespace pipit::tools
