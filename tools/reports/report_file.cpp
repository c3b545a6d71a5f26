#include "reports/report_file.hpp"

#include <fstream>

#include <pipit/abi/storage.hpp>
#include <pipit/base/utf8.hpp>

#include "platform/common/crashes.hpp"
#include "support/failure.hpp"
#include "support/installation.hpp"
#include "support/text.hpp"

namespace pipit::tools {
namespace {

constexpr size_t reports_of_a_game = 100;

} // namespace

ReportFile::ReportFile(const fs::path& path) {
    if (fs::is_regular_file(path) && fs::file_size(path) > abi::max_stored_file_size)
        fail("{}: not a Pipit crash report, which is never over 8 MiB", path.string());
    bytes_ = read_file(path);
    const Result<formats::Report> report = formats::read_report(bytes_);
    if (!report) fail("{}: {}", path.string(), report.error().message);
    report_ = *report;
}

bool is_report_file(const fs::path& path) {
    char start[16] = {};
    if (fs::is_regular_file(path)) std::ifstream(path, std::ios::binary).read(start, sizeof start);
    return formats::is_report(std::as_bytes(std::span(start)));
}

std::vector<fs::path> report_files(const fs::path& folder) {
    std::vector<fs::path> files;
    for (const std::string& name : list_files(folder)) {
        if (name.ends_with(platform::Crashes::suffix) || is_report_file(folder / name)) files.push_back(folder / name);
    }
    return files;
}

fs::path desk_reports_folder() { return user_data_folder() / "reports"; }

platform::ReportPlan plan_report(const Project& project, uint32_t patience) {
    fs::path folder;
    try {
        folder = desk_reports_folder() / project.package_id();
        fs::create_directories(folder);
    } catch (const std::runtime_error&) { // As for a user with no home.
        folder = project.work_folder() / "reports";
        fs::create_directories(folder);
    }
    std::vector<fs::path> files;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
        const fs::path& file = entry.path();
        if (file.extension() == platform::Crashes::suffix && is_hex_id(file.stem().string())) files.push_back(file);
    }
    std::ranges::sort(files);
    std::error_code gone;
    for (size_t i = 0; i + reports_of_a_game <= files.size(); ++i) fs::remove(files[i], gone);

    const auto now = std::chrono::system_clock::now().time_since_epoch();
    return {fs::canonical(folder), static_cast<uint64_t>(now / std::chrono::microseconds(1)), patience};
}

fs::path file_of(const platform::ReportPlan& plan) {
    return fs::path(plan.folder) / fmt::format("{:016x}{}", plan.number, platform::Crashes::suffix);
}

bool is_hex_id(std::string_view name) {
    return name.size() == 16 && name.find_first_not_of("0123456789abcdef") == name.npos;
}

std::string printable(std::string_view text) {
    std::string safe;
    while (!text.empty()) {
        const char32_t character = take_character(text).value_or(U'?');
        append_character(safe, is_control(character) ? U'?' : character);
    }
    return safe;
}

} // namespace pipit::tools
