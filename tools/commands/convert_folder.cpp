#include <algorithm>
#include <map>
#include <mutex>
#include <set>

#include "commands/commands.hpp"
#include "formats/texture/texture_file.hpp"
#include "support/failure.hpp"
#include "support/parallel.hpp"
#include "support/system.hpp"
#include "support/text.hpp"

namespace pipit::tools {
namespace {

/// A bar on standard error, if that is a terminal. Failures are listed above it. Any thread may call it.
class ProgressBar {
public:
    explicit ProgressBar(size_t total) : total_(total) { draw(); }
    ProgressBar(const ProgressBar&) = delete;
    ~ProgressBar() { erase(); }

    void succeed() {
        const std::scoped_lock lock(mutex_);
        ++done_;
        draw();
    }
    void report_failure(const char* message) {
        const std::scoped_lock lock(mutex_);
        erase();
        std::fprintf(stderr, "error: %s\n", message);
        ++failed_;
        ++done_;
        draw();
    }
    [[nodiscard]] size_t failed() const { return failed_; }

private:
    void draw() const {
        constexpr size_t width = 40;
        if (shown_)
            fmt::print(stderr, "\r[{:{}}] {} of {}", std::string(width * done_ / total_, '#'), width, done_, total_);
    }
    void erase() const {
        if (shown_) std::fputs("\r\x1b[K", stderr);
    }

    const bool shown_ = errors_go_to_terminal();
    std::mutex mutex_;
    size_t total_;
    size_t done_ = 0;
    size_t failed_ = 0;
};

/// The files to convert, relative to `input`. What an earlier run wrote in a folder beneath it is not among them.
Names sources_under(const fs::path& input, const fs::path& output, bool with_images) {
    const std::string written = (fs::relative(output, input) / "").generic_string();
    Names names = list_files(input);
    std::erase_if(names, [&](const std::string& name) {
        const std::string suffix = suffix_of(name);
        const bool image = suffix == ".png" || suffix == ".jpg" || suffix == ".jpeg";
        return name.starts_with(written) || !(formats::is_texture_name(name) || (with_images && image));
    });
    return names;
}

/// Each name with its new suffix. Where two would then be the same, even in letter case alone, both keep the old too.
Names renamed(const Names& names, const std::string& suffix) {
    const auto stem = [](const std::string& name) { return name.substr(0, name.rfind('.')); };
    std::map<std::string, int> uses;
    for (const std::string& name : names) {
        ++uses[lower_case(stem(name))];
        ++uses[lower_case(name)]; // What it may become, which a.dds.paa must not take from a.dds.
    }
    Names outputs;
    for (const std::string& name : names)
        outputs.push_back((uses[lower_case(stem(name))] > 1 ? name : stem(name)) + suffix);
    return outputs;
}

/// An output can land on a source if its folder holds the input's, or through a link.
void refuse_overwriting(const fs::path& input, const Names& names, const fs::path& output, const Names& outputs) {
    std::set<fs::path> sources;
    for (const std::string& name : names) sources.insert(fs::canonical(input / name));
    for (const std::string& name : outputs) {
        const fs::path file = output / name;
        if (fs::exists(file) && sources.contains(fs::canonical(file)))
            fail("{}: it is also one of the inputs; choose another folder", file.string());
    }
}

int convert_folder(const fs::path& input, const fs::path& output, const std::string& format) {
    choose(format, {"png", "ktx", "dds", "paa"}, "format");
    if (!fs::is_directory(output) &&
        (fs::exists(output) || suffix_of(output) == ".png" || formats::is_texture_name(output.string())))
        fail("{}: the input is a folder, so this must be one too; choose its files' format with --to", output.string());
    if (fs::exists(output) && fs::equivalent(input, output))
        fail("{}: it is also the input; choose another folder", output.string());
    const bool with_images = format == "dds" || format == "paa";
    const Names names = sources_under(input, fs::absolute(output), with_images);
    if (names.empty())
        fail("{}: it holds no PAA, PAC, DDS or KTX file{}", input.string(), with_images ? ", and no PNG or JPEG" : "");

    const Names outputs = renamed(names, "." + format);
    refuse_overwriting(input, names, output, outputs);
    for (const std::string& name : outputs) fs::create_directories((output / name).parent_path());
    size_t failed = 0;
    {
        ProgressBar progress(names.size());
        parallel_for(names.size(), [&](size_t index) {
            try {
                convert_file(input / names[index], output / outputs[index]);
                progress.succeed();
            } catch (const Failure& failure) {
                progress.report_failure(failure.what());
            }
        });
        failed = progress.failed();
    }
    fmt::print("{} converted, {} failed\n", names.size() - failed, failed);
    return failed == 0 ? 0 : 1;
}

} // namespace

int convert_path(const std::string& input, const std::string& output, const std::string& to) {
    if (fs::is_directory(input))
        return convert_folder(input, output, to.empty() ? "png" : lower_case(to.substr(to.starts_with('.'))));
    if (fs::exists(input) && !to.empty())
        fail("{}: --to is for a folder; a file's format follows from the output's name", input);
    return convert_file(input, output);
}

} // namespace pipit::tools
