// Runs the simulator in headless Chromium. src/platform/web/js/sim.js is the other half.

#include <atomic>
#include <fstream>
#include <random>
#include <set>

#include "package/linker.hpp"
#include "package/toolchain.hpp"
#include "package/web/scripts.hpp"
#include "package/web/server.hpp"
#include "package/web/web.hpp"
#include "project/player_folder.hpp"
#include "reports/kept_builds.hpp"
#include "reports/report_file.hpp"
#include "support/failure.hpp"

namespace pipit::tools {
namespace {

/// Chromium ends when the page has loaded, and the picture holds that back until the run is over. So it also ends if
/// this process is killed.
constexpr char simulator_page[] = R"(<!DOCTYPE html>
<script>
const post = (verb, body) => fetch(verb, {method: 'POST', body});
new Worker('sim.js').onerror = error => post('print', `error: ${error.message}\n`).then(() => post('exit?status=1'));
</script>
<img src="end">
)";

/// What the simulator may ask of this machine: its output, and the files that its plan names.
class Machine {
public:
    /// Each makes `path` as the simulator must spell it.
    void allow_reading(std::string& path) { allow(path, readable_); }
    void allow_writing(std::string& path) { allow(path, writable_); }

    [[nodiscard]] std::optional<std::string> answer(const std::string& verb, const web::Request& request) {
        const auto value = [&request](const char* name) {
            const auto found = request.query.find(name);
            return found == request.query.end() ? "" : found->second;
        };
        const std::string path = value("path");
        if (verb == "read" && readable_.contains(path)) return std::string(text_of(read_file(path)));
        if ((verb == "create" || verb == "write") && writable_.contains(path)) {
            std::ofstream file(path, verb == "create" ? std::ios::binary : std::ios::binary | std::ios::in);
            if (verb == "write") file.seekp(std::stoll(value("offset"))) << request.body;
            if (!file.flush()) return {};
        } else if (verb == "print") {
            std::FILE* stream = value("stream") == "1" ? stdout : stderr;
            std::fwrite(request.body.data(), 1, request.body.size(), stream);
            std::fflush(stream);
        } else if (verb == "exit") {
            end(std::stoi(value("status")) & 0xff);
        } else if (verb == "end") {
            status_.wait(running);
        } else {
            return {};
        }
        return "";
    }

    /// Ends the run with `status`, unless it has ended. Returns the status that counts.
    int end(int status) {
        int earlier = running;
        status_.compare_exchange_strong(earlier, status);
        status_.notify_all();
        return status_;
    }

private:
    static constexpr int running = -1;

    static void allow(std::string& path, std::set<std::string>& paths) {
        if (!path.empty()) paths.insert(path = fs::weakly_canonical(fs::absolute(path)));
    }

    std::set<std::string> readable_;
    std::set<std::string> writable_;
    std::atomic<int> status_ = running;
};

Command chromium_command(const fs::path& chromium, const fs::path& profile) {
    Command command{chromium, "--headless", "--dump-dom", "--user-data-dir=" + profile.string(), "--no-first-run",
                    "--disable-dev-shm-usage", "--enable-unsafe-swiftshader", "--password-store=basic",
                    // It has no business with any other machine.
                    "--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic",
                    "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"};
    if (runs_as_root()) command.push_back("--no-sandbox"); // It would refuse to start.
    return command;
}

} // namespace

int simulate_in_chromium(const Target& target, const Project& project, platform::RunPlan plan) {
    const fs::path chromium = require_program({"chromium", "chromium-browser", "google-chrome"}, target.name);
    const Linker linker(project, build_sdk(target.name, target.name));
    linker.game().fill(plan);
    std::string module = linker.link_simulator("simulator.wasm");
    std::string plan_file = linker.scratch() / "plan";

    Machine machine;
    for (std::string* path : {&module, &plan_file, &plan.pack, &plan.replay}) machine.allow_reading(*path);
    for (std::string* path : {&plan.record, &plan.screenshot, &plan.audio}) machine.allow_writing(*path);
    std::string report = plan.report.folder.empty() ? "" : file_of(plan.report);
    machine.allow_writing(report);
    for (platform::Step& step : plan.script) {
        if (step.kind == platform::StepKind::picture) machine.allow_writing(step.path);
    }
    list_player_folders(plan);
    for (const platform::FolderTree& tree : plan.trees) {
        for (const platform::FolderTree::Entry& entry : tree.entries) {
            std::string path = tree.root + '/' + entry.path;
            if (!entry.is_folder) machine.allow_reading(path);
        }
    }
    write_file(plan_file, archived(plan));
    const std::string script =
        web::join_scripts({"bridge.js", "wasi.js", "webgl.js", "textures.js", "reports.js", "sim.js"},
                          fmt::format(R"({{"arguments": {}, "symbols": "{}"}})",
                                      web::json_list({module, "--plan", plan_file}), symbols_name(module)));

    // Every user of this machine can reach the port, and can read a command line. Only this one can read the file.
    std::random_device random;
    const std::string secret = fmt::format("{:08x}{:08x}{:08x}{:08x}/", random(), random(), random(), random());
    const web::Server server(0, [&](const web::Request& request) -> std::optional<std::string> {
        if (!request.path.starts_with(secret)) return {};
        const std::string verb = request.path.substr(secret.size());
        if (verb == "sim.html") return simulator_page;
        if (verb == "sim.js") return script;
        return machine.answer(verb, request);
    });
    const fs::path door = linker.scratch() / "start.html";
    write_file(door, bytes_of(fmt::format(R"(<iframe src="{}{}sim.html"></iframe>)", server.url(), secret)));

    constexpr int cut_short = 256;
    const Outcome outcome = run_quietly(chromium_command(chromium, linker.scratch() / "profile") + Command{door});
    const int status = machine.end(cut_short);
    if (status == cut_short) fail("{}Chromium ended before the game did", outcome.output);
    return status;
}

} // namespace pipit::tools
