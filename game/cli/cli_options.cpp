// Parses the command line. This is the only file that includes CLI11, which is slow to compile.
#include "cli/cli_options.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <sstream>

#include "cli/help_text.hpp"
#include "match/match.hpp"
#include "toroids/ai/core/names.hpp"

namespace toroids {
namespace {

// This is stricter than CLI11's parser, which reads "-1" as a huge seed, "010" as eight, and "nan"
// as a time.
template <class Number>
Number number_in(std::string_view text, Number low, Number high) {
    Number value{};
    std::istringstream stream{std::string(text)};
    stream >> std::noskipws >> value;
    const bool has_wrapped = std::is_unsigned_v<Number> && text.starts_with('-');
    if (stream && stream.eof() && !has_wrapped && value >= low && value <= high) return value;
    throw UsageError(fmt::format("'{}' is not a {}number from {} to {}", text,
                                 std::is_integral_v<Number> ? "whole " : "", low, high));
}

std::size_t one_of(std::string_view what, const std::string& name,
                   std::span<const std::string> known) {
    if (const auto index = ai::find_name(known, name)) return *index;
    throw UsageError(ai::unknown_name(what, name, known));
}

OverlaySwitches parse_overlays(const std::string& list) {
    std::vector<std::string> names = names_of(overlay_layers);
    names.insert(names.begin(), "all");
    OverlaySwitches switches{.shown = true, .chosen = {}};
    std::istringstream stream(list + ",");
    for (std::string name; std::getline(stream, name, ',');) {
        const std::size_t index = one_of("overlay", name, names);
        if (index == 0) switches.chosen = ai::Layers::all();
        if (index > 0) switches.chosen.set(overlay_layers.at(index - 1).layer, true);
    }
    return switches;
}

Vec2 parse_shift(std::string_view text) {
    const std::size_t comma = text.find(',');
    if (comma == std::string_view::npos) throw UsageError("write two numbers, as in 960,540");
    return {number_in(text.substr(0, comma), -farthest_shift, farthest_shift),
            number_in(text.substr(comma + 1), -farthest_shift, farthest_shift)};
}

using Text = const std::string&;

void option(CLI::App& command, Text name, Text value, Text help,
            const std::function<void(Text)>& use) {
    const auto named = [name, use](Text text) {
        try {
            use(text);
        } catch (const UsageError& error) {
            throw UsageError(name + ": " + error.what());
        }
    };
    command.add_option_function<std::string>(name, named, help)->type_name(value);
}

void add_assets(CLI::App& command, CliOptions& options) {
    option(command, "--assets", "DIR",
           "Lay this folder of ships, brains, rules and sounds over the shipped one",
           [&](Text text) { options.assets = text; });
}

void add_force(CLI::App& command, CliOptions& options) {
    command.add_flag_callback(
        "--force", [&] { options.force = true; }, "Let an output replace a file of another kind");
}

void add_settings(CLI::App& command, CliOptions& options) {
    const auto choose = [&options](std::string_view key, std::size_t value) {
        options.choices.emplace_back(&option_named(key), value);
    };
    option(command, "--difficulty", "easy|normal|hard",
           "Attack tokens, and enemies' reactions, aim and tactics", [choose](Text text) {
               choose("difficulty", one_of("difficulty", text, difficulty_names));
           });
    option(command, "--players", "1|2", "Two is co-op",
           [choose](Text text) { choose("players", number_in<std::size_t>(text, 1, 2) - 1); });
    const auto volume = [&](Text key, Text what) {
        option(command, "--" + key + "-volume", "0-10", "The volume of " + what,
               [choose, key](Text text) {
                   choose(key, number_in<std::size_t>(text, 0, Volumes::full));
               });
    };
    volume("effects", "sound effects");
    volume("voice", "speech");
    volume("music", "the music");
    command.add_flag_callback(
        "--no-sound",
        [choose] {
            for (const char* key : {"effects", "voice", "music"}) choose(key, 0);
        },
        "Set all three volumes to 0");
    command.add_flag_callback(
        "--no-captions", [choose] { choose("captions", 0); },
        "Hide ships' captions and the radio log");
}

void add_game_options(CLI::App& command, CliOptions& options) {
    option(command, "--seed", "N", "The same seed and commands give the same game",
           [&](Text text) { options.seed = number_in<std::uint64_t>(text, 0, UINT64_MAX); });
    option(command, "--pilot", "idle|novice|fsm|ace", "Let an autopilot fly (sim: fsm)",
           [&](Text text) { options.pilot = text; });
    option(command, "--partner", "idle|novice|fsm|ace",
           "Play co-op, with this autopilot in the second seat",
           [&](Text text) { options.partner = text; });
    option(command, "--overlays", "all|NAME,...",
           fmt::format("Show AI overlays: {}", fmt::join(names_of(overlay_layers), ", ")),
           [&](Text text) { options.overlays = parse_overlays(text); });
    option(command, "--events", "FILE", "Write the event log, as JSON Lines",
           [&](Text text) { options.events = text; });
    option(command, "--record", "FILE", "Write a replay; those of later games are numbered",
           [&](Text text) { options.record = text; });
    add_force(command, options);
    add_settings(command, options);
    add_assets(command, options);
}

void add_sim_options(CLI::App& command, CliOptions& options) {
    option(command, "--seconds", "S", "Stop a run after this much game time (300)",
           [&](Text text) { options.duration = to_ticks(number_in(text, 0.0f, 1e6f)); });
    option(command, "--runs", "N", "Run this many consecutive seeds (1)",
           [&](Text text) { options.runs = number_in<std::uint64_t>(text, 1, 1000000); });
    option(command, "--screenshot", "FILE.png", "Draw the last tick of the last run",
           [&](Text text) { options.screenshot = text; });
    option(command, "--shift", "X,Y",
           "Move every stored position, so that the seam falls elsewhere",
           [&](Text text) { options.shift = parse_shift(text); });
}

void add_replay_options(CLI::App& command, CliOptions& options) {
    command.add_option("FILE", options.files, "A replay; with none, that of the last game")
        ->expected(1);
    command.add_flag("--verify", options.verifies,
                     "Open no window: simulate it again, and compare every frame and event");
    option(command, "--events", "FILE", "Open no window: write its event log",
           [&](Text text) { options.events = text; });
    add_force(command, options);
}

void add_plan_options(CLI::App& command, CliOptions& options) {
    constexpr std::uint32_t largest_budget = 10000000;
    command.add_option("FILE", options.files, "A file of [[action]] tables, or a brain that plans")
        ->required()
        ->expected(1);
    command.add_option("--facts", options.facts, "What is true at the start; all else is false")
        ->type_name("A,B")
        ->expected(0, 1);
    command.add_option("--goal", options.goal, "What is to be true, or not, at the end")
        ->type_name("'C,not D'")
        ->required();
    option(command, "--budget", "NODES", "The most states to expand (100000)",
           [&](Text text) { options.budget = number_in<std::uint32_t>(text, 0, largest_budget); });
    add_assets(command, options);
}

}  // namespace

void check_outputs(const CliOptions& options, const std::filesystem::path& level) {
    std::error_code unknown;
    const auto real = [&](const std::filesystem::path& path) {
        return std::filesystem::weakly_canonical(std::filesystem::absolute(path, unknown), unknown);
    };
    std::vector<std::filesystem::path> taken{real(level)};
    for (const std::string& file : options.files) taken.push_back(real(file));
    for (const auto& output : {options.events, options.record, options.screenshot}) {
        if (!output || output->empty() || std::filesystem::is_other(*output, unknown)) continue;
        if (std::ranges::count(taken, real(*output)) > 0)
            throw UsageError("'" + output->string() +
                             "' is named twice, and would be written over");
        taken.push_back(real(*output));
    }
}

std::optional<CliOptions> parse_options(int argc, const char* const* argv) {
    CliOptions options;
    CLI::App app(
        "An arcade game on a world that wraps. With no command, it opens at the title screen.",
        "toroids");
    app.set_version_flag("--version", "toroids " TOROIDS_VERSION);
    app.require_subcommand(0, 1);
    app.footer(help::game);
    add_game_options(app, options);

    const auto command = [&](Text name, Text job, Text more,
                             CliOptions::Subcommand verb) -> CLI::App& {
        return *app.add_subcommand(name, job)->footer(more)->callback(
            [&options, verb] { options.verb = verb; });
    };
    CLI::App& play =
        command("play", "Go straight into a level", help::play, CliOptions::Subcommand::Play);
    CLI::App& sim = command("sim", "Run a level with no window, and print a JSON line for each run",
                            help::sim, CliOptions::Subcommand::Sim);
    for (CLI::App* each : {&play, &sim}) {
        each->add_option("LEVEL", options.level, "A file, or a name such as campaign/01")
            ->required();
        add_game_options(*each, options);
    }
    add_sim_options(sim, options);
    CLI::App& check =
        command("check", "Validate content files; with none, the assets and every level",
                help::check, CliOptions::Subcommand::Check);
    check.add_option("FILE", options.files,
                     "Levels, ships, brains or other assets, or folders of them");
    add_assets(check, options);
    command("levels", "List the levels, your own among them", help::levels,
            CliOptions::Subcommand::Levels);
    add_plan_options(command("plan", "Find a cheapest plan, and print it as a JSON line",
                             help::plan, CliOptions::Subcommand::Plan),
                     options);

    add_replay_options(
        command("replay", "Watch a replay", help::replay, CliOptions::Subcommand::Replay), options);

    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& answer) {
        app.exit(answer);
        return std::nullopt;
    } catch (const CLI::ExtrasError& error) {
        throw UsageError(error.what() +
                         std::string(app.get_subcommands().empty()
                                         ? "; the commands are play LEVEL, sim LEVEL, check, "
                                           "levels, plan FILE and replay"
                                         : ""));
    } catch (const CLI::ParseError& error) {
        throw UsageError(error.what());
    }
    check_outputs(options, options.level);
    return options;
}

}  // namespace toroids
