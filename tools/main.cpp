#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "commands/commands.hpp"
#include "package/target.hpp"
#include "package/toolchain.hpp"
#include "project/script.hpp"
#include "support/failure.hpp"
#include "support/installation.hpp"
#include "support/text.hpp"

namespace {

using namespace pipit::tools;

constexpr int bad_usage = 2;

void add_folder(CLI::App& verb, std::string& folder) {
    verb.add_option("DIR", folder, "The game's folder; by default, this one")->type_name("");
}

/// An option that takes a decimal number. CLI11 by itself would read 010 as eight, and wrap -1 round.
template <class Target>
void add_number(CLI::App& verb, const std::string& name, Target& target, uint64_t most, const std::string& help) {
    const auto read = [&target, most](const std::string& text) {
        const std::optional<uint64_t> number = parse_number<uint64_t>(text, 0, most);
        if (!number) throw CLI::ValidationError(fmt::format("'{}' is not a whole number from 0 to {}", text, most));
        const uint64_t value = *number;
        target = value;
    };
    verb.add_option(name, help)->each(read)->type_name("N");
}

void add_shard(CLI::App& verb, Shard& shard) {
    const auto read = [&shard](const std::string& text) {
        const size_t slash = std::min(text.find('/'), text.size());
        const auto count = parse_number<uint32_t>(text.substr(std::min(slash + 1, text.size())), 1, UINT32_MAX);
        const auto number = parse_number<uint32_t>(text.substr(0, slash), 1, count.value_or(0));
        if (!number) throw CLI::ValidationError(fmt::format("'{}' is not a share such as 1/4, 2/4, 3/4 or 4/4", text));
        shard = {*number, *count};
    };
    verb.add_option("--shard")
        ->description("Do only the Kth of N equal shares, counted from 1")
        ->each(read)
        ->type_name("K/N");
}

/// What `run` and `replay` share.
void add_playing_options(CLI::App& verb, RunOptions& run) {
    add_folder(verb, run.folder);
    verb.add_option("--target", run.target, "Run the game as it is built for another kind of machine")
        ->check(CLI::IsMember(target_names()))
        ->type_name("TARGET");
    verb.add_flag("--headless", run.headless, "Open no window, run flat out, and print the final hashes");
    verb.add_option("--screenshot", run.screenshot, "Save the last picture")->type_name("FILE.png");
    verb.add_option("--audio", run.audio, "Save the sound of a headless run")->type_name("FILE.wav");
    verb.add_option("--renderer", run.renderer, "By default, gles in a window on a GPU, and otherwise soft")
        ->check(CLI::IsMember({"soft", "gles"}))
        ->type_name("NAME");
    verb.add_option("--player-folder", run.player_folder, "Stand in for the folder that the player chooses")
        ->type_name("DIR");
    add_number(verb, "--threads", run.threads, 256, "How many threads draw; 0, the default, suits the machine");
    add_number(verb, "--patience", run.patience, 3600,
               "The seconds in one call of the game that make a hang; the default is 10, and 0 is any");
}

/// What `build` and `check` share.
void add_android_options(CLI::App& verb, AndroidOptions& android) {
    // A script's unset variable must not choose the debug key.
    const auto not_empty = [](const std::string& text) { return text.empty() ? "it is empty; name a file" : ""; };
    verb.add_option("--keystore", android.keystore,
                    "Android: sign with it; the password is in PIPIT_KEYSTORE_PASSWORD, or is asked for")
        ->check(not_empty)
        ->type_name("FILE");
    verb.add_option("--key", android.key, "Android: which key, if the keystore has several")->type_name("ALIAS");
    verb.add_option("--abi", android.abis, "Android: arm64-v8a, armeabi-v7a or x86_64, with commas between")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->type_name("LIST");
}

/// Fails for the first argument that nothing took.
void refuse_extras(const CLI::App& app) {
    const std::vector<std::string> extras = app.remaining();
    if (extras.empty()) return;
    const std::string& word = extras.front();
    Names names;
    if (word.starts_with('-')) {
        for (const CLI::Option* option : app.get_options()) {
            if (option->nonpositional()) names.push_back(option->get_name());
        }
        fail_unknown(word.substr(0, word.find('=')), names, "option");
    }
    for (const CLI::App* verb : app.get_subcommands(nullptr)) names.push_back(verb->get_name());
    if (names.empty()) fail("'{}' is one argument too many", word);
    fail_unknown(word, names, "command");
}

int dispatch(int argc, char** argv) {
    // CMake calls these, and people do not.
    if (argc > 3 && std::string_view(argv[1]) == "link-game") return link_game(argv[2], {argv + 3, argv + argc});
    if (argc > 3 && std::string_view(argv[1]) == "note-link") return note_link(argv[2], {argv + 3, argv + argc});
    if (argc == 3 && std::string_view(argv[1]) == "prebuild") {
        write_prebuilt(argv[2]);
        return 0;
    }

    CLI::App app("Pipit makes, plays and tests small games for phones.", "pipit");
    app.set_version_flag("--version", "pipit " + installation().version);
    app.require_subcommand(0, 1)->allow_extras();

    RunOptions run;
    CLI::App& make = *app.add_subcommand("new", "Make a small game, with one test, to start from");
    make.add_option("DIR", run.folder, "A new or empty folder; its name becomes the game's")->required()->type_name("");

    CLI::App& play = *app.add_subcommand("run", "Build a game and play it");
    play.alias("play");
    add_playing_options(play, run);
    play.add_option("--device", run.device, "Simulate a device from `pipit devices`, or a profile file")
        ->type_name("NAME");
    add_number(play, "--ticks", run.ticks, UINT32_MAX, "Stop after this many ticks; headless, the default is 600");
    add_number(play, "--seed", run.seed, UINT64_MAX, "Seed the random generator; the default is 0");
    play.add_option("--script", run.script, "Play a script of timed input")->type_name("FILE");
    add_number(play, "--players", run.players, 4, "Show 2 to 4 players' devices, joined by a simulated network");
    add_number(play, "--delay", run.delay, max_link_delay, "That network's delay each way, in milliseconds");
    add_number(play, "--jitter", run.jitter, max_link_delay, "How many milliseconds the delay varies by, up and down");
    add_number(play, "--loss", run.loss, 100, "The percentage of packets that it loses");
    play.add_option("--record", run.record, "Record the run for `pipit replay`")->type_name("FILE");
    play.add_flag("--verify", run.verify,
                  "Also record each tick's state, so that a replay names a field that diverges");
    play.add_flag("--every-frame", run.every_frame, "Render every frame of a headless script, as for profiling");
    play.add_flag("--network", run.network, "Let a headless run play matches on the real network, in real time");
    play.footer("Example: pipit run --device series60 --headless --ticks 120 --screenshot shot.png");

    CLI::App& replay = *app.add_subcommand("replay", "Play a recording again, or run to a report's crash");
    replay.add_option("FILE", run.replay, "A recording from `pipit run --record`, or a crash report")
        ->required()
        ->type_name("");
    add_playing_options(replay, run);
    add_number(replay, "--from", run.from, UINT32_MAX, "Seek to this tick, and play from there");
    add_number(replay, "--ticks", run.ticks, UINT32_MAX, "Stop at this tick");
    replay.add_flag("--debug", run.debug, "Play it in gdb, or else lldb");
    replay.add_option("--under", run.under, "Play it under another program, such as \"valgrind -q\"")
        ->type_name("COMMAND");
    replay.add_flag("--sanitize", run.sanitize, "Play it headless, with AddressSanitizer and UBSan");

    std::string reports;
    CLI::App& report = *app.add_subcommand("report", "Print a crash report's stack, or group a folder of them");
    report.add_option("PATH", reports, "A crash report, or a folder")->required()->type_name("");

    TestOptions testing;
    CLI::App& test = *app.add_subcommand("test", "Play the scripts in tests/, and check the state and the pictures");
    add_folder(test, testing.folder);
    test.add_flag("--update", testing.update, "Write the golden pictures that are missing or differ");
    test.add_flag("--sanitize", testing.sanitize, "Compile the game with AddressSanitizer and UBSan");
    test.add_option("--report", testing.report, "Where report.xml (JUnit) and report.html go; by default, .pipit/")
        ->type_name("FOLDER");
    add_shard(test, testing.shard);

    TortureOptions torturing;
    CLI::App& torture = *app.add_subcommand("torture", "Look for bugs with random input and a phone's interruptions");
    add_folder(torture, torturing.folder);
    add_number(torture, "--seed", torturing.seed, UINT64_MAX, "Choose another series of runs; the default is 0");
    add_number(torture, "--runs", torturing.runs, 1'000'000, "How many, over all shards; the default is 100");
    add_number(torture, "--patience", torturing.patience, 3600,
               "The seconds of work on one frame that make a hang; the default is 5");
    add_number(torture, "--soak", torturing.soak, 1000,
               "Play one run of this many hours, and check that memory stays flat");
    add_shard(torture, torturing.shard);
    torture.add_option("--renderer", torturing.renderer, "By default soft; with gles, runs also lose their context")
        ->check(CLI::IsMember({"soft", "gles"}))
        ->type_name("NAME");
    torture.add_option("--replay", torturing.replay, "Play this script with the same checks, and nothing random")
        ->type_name("FILE");

    CaptureOptions capturing;
    CLI::App& capture = *app.add_subcommand("capture", "Make a store's screenshots, or an animation, from a script");
    capture.add_option("SCRIPT", capturing.script, "The script to play")->required()->type_name("");
    add_folder(capture, capturing.folder);
    capture.add_option("--out", capturing.out, "A folder for the script's pictures, or a .png file for an animation")
        ->required()
        ->type_name("PATH");
    capture.add_option("--device", capturing.device, "A device from `pipit devices`, or a profile file")
        ->type_name("NAME");

    BuildOptions package;
    CLI::App& build = *app.add_subcommand("build", "Make a package that runs without Pipit");
    build.add_option("TARGET", package.target, "What it runs on")
        ->required()
        ->check(CLI::IsMember(target_names()))
        ->type_name("");
    add_folder(build, package.folder);
    build.add_option("--out", package.out, "The file to write; for the web or with --shared, a folder")
        ->required()
        ->type_name("PATH");
    build.add_flag("--shared", package.shared, "Keep the engine, the renderers and the game in libraries");
    add_android_options(build, package.android);
    build.add_flag("--gradle", package.android.gradle, "Android: write a Gradle project in the folder --out");

    CLI::App& check = *app.add_subcommand("check", "List what Google Play would refuse");
    check.add_option("TARGET", package.target, "Only android has rules")
        ->required()
        ->check(CLI::IsMember({"android"}))
        ->type_name("");
    add_folder(check, package.folder);
    add_android_options(check, package.android);

    std::string input;
    std::string output;
    CLI::App& convert = *app.add_subcommand("convert", "Write a file as a game would get it");
    convert.add_option("IN", input, "An image, texture, sheet, map, model or sound, or a folder of textures")
        ->required()
        ->type_name("");
    convert.add_option("OUT", output, "A .png, .wav, .ktx, .dds or .paa file, or a folder")->required()->type_name("");
    std::string convert_to;
    convert.add_option("--to", convert_to, "What a folder's files become: png (the default), ktx, dds or paa")
        ->type_name("FORMAT");

    CLI::App& devices = *app.add_subcommand("devices", "List the devices that can be simulated");
    app.footer("Run `pipit COMMAND --help` for a command's options.");
    for (CLI::App* verb : {&make, &replay, &test, &torture, &capture, &build, &check, &convert, &devices})
        verb->footer("");

    try {
        if (argc == 2 && std::string_view(argv[1]) == "help") throw CLI::CallForHelp();
        app.parse(argc, argv);
        refuse_extras(app);
        for (const CLI::App* verb : app.get_subcommands()) refuse_extras(*verb);
    } catch (const CLI::Success& request) {
        return app.exit(request);
    } catch (const std::runtime_error& error) {
        fmt::print(stderr, "error: {}\nAdd --help to see the usage.\n", error.what());
        return bad_usage;
    }

    if (make) return new_game(run.folder);
    if (report) return print_reports(reports);
    run.folder_named = replay.count("DIR") > 0;
    if (play || replay) return run_game(run);
    if (test) return test_game(testing);
    if (torture) return torture_game(torturing);
    if (capture) return capture_game(capturing);
    if (build) return package_game(package);
    if (check) return check_for_play(package);
    if (convert) return convert_path(input, output, convert_to);
    if (devices) return list_devices();
    std::fputs(app.help().c_str(), stderr);
    return bad_usage;
}

} // namespace

int main(int argc, char** argv) {
    try {
        return dispatch(argc, argv);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "error: %s\n", error.what());
        return 1;
    }
}
