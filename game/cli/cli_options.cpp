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
#include "platform/shell.hpp"
#include "toroids/ai/core/names.hpp"
#include "tournament/shard_file.hpp"

namespace toroids {
namespace {

// This is stricter than CLI11's parser, which reads "-1" as a huge seed, "010" as eight, and "nan"
// as a time.
template <class Number>
Number parse_number(std::string_view text, Number low, Number high) {
    Number value{};
    std::istringstream stream{std::string(text)};
    stream >> std::noskipws >> value;
    const bool has_wrapped = std::is_unsigned_v<Number> && text.starts_with('-');
    if (stream && stream.eof() && !has_wrapped && value >= low && value <= high) return value;
    throw UsageError(fmt::format("'{}' is not a {}number from {} to {}", text,
                                 std::is_integral_v<Number> ? "whole " : "", low, high));
}

std::size_t parse_choice(std::string_view kind, const std::string& name,
                         std::span<const std::string> known) {
    if (const auto index = ai::find_name(known, name)) return *index;
    throw UsageError(ai::unknown_name(kind, name, known));
}

OverlaySwitches parse_overlays(const std::string& list) {
    std::vector<std::string> names = names_of(overlay_layers);
    names.insert(names.begin(), "all");
    OverlaySwitches switches{.shown = true, .chosen = {}};
    std::istringstream stream(list + ",");
    for (std::string name; std::getline(stream, name, ',');) {
        const std::size_t index = parse_choice("overlay", name, names);
        if (index == 0) switches.chosen = ai::Layers::all();
        if (index > 0) switches.chosen.set(overlay_layers.at(index - 1).layer, true);
    }
    return switches;
}

Vec2 parse_shift(std::string_view text) {
    const std::size_t comma = text.find(',');
    if (comma == std::string_view::npos) throw UsageError("write two numbers, as in 960,540");
    return {parse_number(text.substr(0, comma), -max_origin_shift, max_origin_shift),
            parse_number(text.substr(comma + 1), -max_origin_shift, max_origin_shift)};
}

tournament::Shard parse_shard(std::string_view text) {
    const std::size_t slash = text.find('/');
    if (slash == std::string_view::npos) throw UsageError("write K/N, as in 3/8");
    const auto count = parse_number<std::size_t>(text.substr(slash + 1), 1, tournament::max_shards);
    return {parse_number<std::size_t>(text.substr(0, slash), 1, count), count};
}

std::string help_for_this_system(const std::string& text) {
    const platform::ShellExamples examples = platform::shell_examples();
    return fmt::format(fmt::runtime(text), fmt::arg("data_folder", examples.data_folder.string()),
                       fmt::arg("levels_folder", (examples.data_folder / "levels").string()),
                       fmt::arg("mods_folder", (examples.data_folder / "mods").string()),
                       fmt::arg("data_variable", examples.data_variable),
                       fmt::arg("python_pilot", examples.python_pilot));
}

using OptionalStringArgument = const std::string&;

void add_parsed_option(CLI::App& command, OptionalStringArgument name,
                       OptionalStringArgument value_name, OptionalStringArgument help,
                       const std::function<void(OptionalStringArgument)>& on_value) {
    const auto on_value_with_context = [name, on_value](OptionalStringArgument text) {
        try {
            on_value(text);
        } catch (const UsageError& error) {
            throw UsageError(name + ": " + error.what());
        }
    };
    command.add_option_function<std::string>(name, on_value_with_context, help)
        ->type_name(value_name);
}

void add_mod_options(CLI::App& command, CliOptions& options) {
    command
        .add_option_function<std::vector<std::string>>(
            "--mod",
            [&](const std::vector<std::string>& folders) {
                options.mods.named.insert(options.mods.named.end(), folders.begin(), folders.end());
            },
            "Add the mod in this folder, or with this id; repeat it, and the last one wins")
        ->type_name("DIR")
        ->allow_extra_args(false);
    command.add_flag_callback(
        "--no-mods", [&] { options.mods.uses_installed = false; }, "Leave out the installed mods");
}

void add_content_options(CLI::App& command, CliOptions& options) {
    add_parsed_option(command, "--assets", "DIR",
                      "Lay this folder of ships, brains, rules and sounds over the shipped one",
                      [&](OptionalStringArgument text) { options.assets = text; });
    add_mod_options(command, options);
}

void add_force_option(CLI::App& command, CliOptions& options) {
    command.add_flag_callback(
        "--force", [&] { options.force = true; }, "Let an output replace a file of another kind");
}

void add_seed_option(CLI::App& command, CliOptions& options, const std::string& help) {
    add_parsed_option(command, "--seed", "N", help, [&](OptionalStringArgument text) {
        options.seed = parse_number<std::uint64_t>(text, 0, UINT64_MAX);
    });
}

void add_pilot_timeout_option(CLI::App& command, CliOptions& options) {
    add_parsed_option(command, "--pilot-timeout", "S",
                      "Stop a program that takes this long to answer (10)",
                      [&](OptionalStringArgument text) {
                          options.pilot_timeout = parse_number(text, 0.001f, 1e6f);
                      });
}

void add_difficulty_option(CLI::App& command, CliOptions& options) {
    add_parsed_option(
        command, "--difficulty", "easy|normal|hard",
        "Attack tokens, and enemies' reactions, aim and tactics", [&](OptionalStringArgument text) {
            options.setting_overrides.emplace_back(
                &setting_named("difficulty"), parse_choice("difficulty", text, difficulty_names));
        });
}

void add_setting_options(CLI::App& command, CliOptions& options) {
    const auto override_setting = [&options](std::string_view key, std::size_t value) {
        options.setting_overrides.emplace_back(&setting_named(key), value);
    };
    add_difficulty_option(command, options);
    add_parsed_option(command, "--players", "1|2", "Two is co-op, or a duel of two people",
                      [override_setting](OptionalStringArgument text) {
                          override_setting("players", parse_number<std::size_t>(text, 1, 2) - 1);
                      });
    const auto volume = [&](OptionalStringArgument key, OptionalStringArgument what) {
        add_parsed_option(command, "--" + key + "-volume", "0-10", "The volume of " + what,
                          [override_setting, key](OptionalStringArgument text) {
                              override_setting(key,
                                               parse_number<std::size_t>(text, 0, Volumes::full));
                          });
    };
    volume("effects", "sound effects");
    volume("voice", "speech");
    volume("music", "the music");
    command.add_flag_callback(
        "--no-sound",
        [override_setting] {
            for (const char* key : {"effects", "voice", "music"}) override_setting(key, 0);
        },
        "Set all three volumes to 0");
    command.add_flag_callback(
        "--no-captions", [override_setting] { override_setting("captions", 0); },
        "Hide ships' captions and the radio log");
}

void add_run_options(CLI::App& command, CliOptions& options) {
    add_parsed_option(command, "--hull", "fighter|rammer|lancer|carrier|phantom", "The ship to fly",
                      [&](OptionalStringArgument text) { options.hull = text; });
    add_parsed_option(
        command, "--rank", "N", "An Expedition's rank of difficulty (1)",
        [&](OptionalStringArgument text) { options.rank = parse_number(text, 1, 200); });
}

void add_level_options(CLI::App& command, CliOptions& options) {
    add_run_options(command, options);
    add_parsed_option(command, "--arena", "NAME",
                      "Play the level in one of the Expedition's arenas",
                      [&](OptionalStringArgument text) { options.arena = text; });
    command.add_flag("--daily", options.daily,
                     "Play today's Expedition, which is the same for everyone");
}

void check_expedition_options(const CliOptions& options) {
    if (options.subcommand == CliOptions::Subcommand::Sector) return;
    if (!options.is_expedition() && (options.rank || options.daily))
        throw UsageError("--rank and --daily are for the level 'expedition'");
    if (options.is_expedition() && options.arena)
        throw UsageError("--arena: an Expedition chooses its own arenas");
    if (options.daily && (options.seed || options.hull || options.rank))
        throw UsageError("--daily sets the seed, the hull and the rank; leave those out");
}

void add_game_options(CLI::App& command, CliOptions& options) {
    add_seed_option(command, options, "The same seed and commands give the same game");
    add_parsed_option(command, "--pilot", "PILOT",
                      "Let an autopilot fly (sim: fsm): idle, casual, wary, novice, fsm, ace, a "
                      "brain in FILE.toml, or a program as 'exec:COMMAND'",
                      [&](OptionalStringArgument text) { options.pilot = text; });
    add_parsed_option(command, "--partner", "PILOT",
                      "An autopilot for the second seat: co-op, or the rival",
                      [&](OptionalStringArgument text) { options.partner = text; });
    add_pilot_timeout_option(command, options);
    add_parsed_option(
        command, "--overlays", "all|NAME,...",
        fmt::format("Show AI overlays: {}", fmt::join(names_of(overlay_layers), ", ")),
        [&](OptionalStringArgument text) { options.overlays = parse_overlays(text); });
    add_parsed_option(command, "--events", "FILE", "Write the event log, as JSON Lines",
                      [&](OptionalStringArgument text) { options.events = text; });
    add_parsed_option(command, "--record", "FILE",
                      "Write a replay; those of later games are numbered",
                      [&](OptionalStringArgument text) { options.record = text; });
    add_force_option(command, options);
    add_setting_options(command, options);
    add_content_options(command, options);
}

void add_seconds_option(CLI::App& command, CliOptions& options) {
    add_parsed_option(command, "--seconds", "S",
                      "Stop a run after this much game time (300; an Expedition runs to its end)",
                      [&](OptionalStringArgument text) {
                          options.duration = to_ticks(parse_number(text, 0.0f, 1e6f));
                      });
}

void add_sim_options(CLI::App& command, CliOptions& options) {
    add_seconds_option(command, options);
    add_parsed_option(command, "--runs", "N", "Run this many consecutive seeds (1)",
                      [&](OptionalStringArgument text) {
                          options.runs = parse_number<std::uint64_t>(text, 1, 1000000);
                      });
    add_parsed_option(command, "--screenshot", "FILE.png", "Draw the last tick of the last run",
                      [&](OptionalStringArgument text) { options.screenshot = text; });
    add_parsed_option(command, "--shift", "X,Y",
                      "Move every stored position, so that the seam falls elsewhere",
                      [&](OptionalStringArgument text) { options.shift = parse_shift(text); });
}

void add_tournament_options(CLI::App& command, CliOptions& options) {
    constexpr std::size_t max_jobs = 512;
    TournamentOptions& own = options.tournament;
    command
        .add_option("ENTRY", options.files,
                    "A pilot's name, a brain in FILE.toml, or a program as 'exec:COMMAND'")
        ->required();
    add_parsed_option(command, "--level", "LEVEL",
                      "A file, a name such as trials/duel, or expedition",
                      [&](OptionalStringArgument text) { options.level = text; });
    add_parsed_option(command, "--runs", "N", "Play this many consecutive seeds (1)",
                      [&](OptionalStringArgument text) {
                          options.runs =
                              parse_number<std::uint64_t>(text, 1, tournament::max_games);
                      });
    add_seed_option(command, options, "The first seed (1)");
    add_seconds_option(command, options);
    add_difficulty_option(command, options);
    add_run_options(command, options);
    add_content_options(command, options);
    add_pilot_timeout_option(command, options);
    add_parsed_option(command, "--jobs", "N", "Play this many games at once (one for each core)",
                      [&](OptionalStringArgument text) {
                          own.jobs = parse_number<std::size_t>(text, 1, max_jobs);
                      });
    add_parsed_option(command, "--replays", "N",
                      "Keep replays of the first N games (200; 20 Expeditions)",
                      [&](OptionalStringArgument text) {
                          own.replays = parse_number<std::size_t>(text, 0, tournament::max_games);
                      });
    add_parsed_option(command, "--shard", "K/N",
                      "Play the Kth of N parts, and print its games' records",
                      [&](OptionalStringArgument text) { own.shard = parse_shard(text); });
    add_parsed_option(command, "--out", "DIR", "Write a page of results and replays in this folder",
                      [&](OptionalStringArgument text) { own.out = text; });
    add_force_option(command, options);
    command.add_flag("--merge", own.merge,
                     "Play nothing: each ENTRY is a file that a shard printed");
}

void check_tournament_options(const CLI::App& command, const CliOptions& options) {
    if (!options.tournament.merge && options.level.empty())
        throw UsageError("--level is required, as in --level trials/duel");
    if (options.tournament.replays && !options.tournament.out)
        throw UsageError("--replays needs --out, the folder to write them in");
    if (!options.tournament.merge) return;
    const std::vector<std::string> merge_options{"ENTRY", "--merge", "--out", "--force"};
    for (const CLI::Option* option : command.parse_order()) {
        if (!ai::find_name(merge_options, option->get_name()))
            throw UsageError(option->get_name() + " is not for --merge, which plays no games");
    }
}

void add_replay_options(CLI::App& command, CliOptions& options) {
    command.add_option("FILE", options.files, "A replay; with none, that of the last game")
        ->expected(1);
    command.add_flag("--verify", options.verify,
                     "Open no window: simulate it again, and compare every frame and event");
    add_parsed_option(command, "--events", "FILE", "Open no window: write its event log",
                      [&](OptionalStringArgument text) { options.events = text; });
    add_force_option(command, options);
}

void add_plan_options(CLI::App& command, CliOptions& options) {
    constexpr std::uint32_t max_budget = 10000000;
    command.add_option("FILE", options.files, "A file of [[action]] tables, or a brain that plans")
        ->required()
        ->expected(1);
    command.add_option("--facts", options.facts, "What is true at the start; all else is false")
        ->type_name("A,B")
        ->expected(0, 1);
    command.add_option("--goal", options.goal, "What is to be true, or not, at the end")
        ->type_name("'C,not D'")
        ->required();
    add_parsed_option(command, "--budget", "NODES", "The most states to expand (100000)",
                      [&](OptionalStringArgument text) {
                          options.budget = parse_number<std::uint32_t>(text, 0, max_budget);
                      });
    add_content_options(command, options);
}

}  // namespace

void check_output_paths(const CliOptions& options, const std::filesystem::path& level) {
    std::error_code ignored;
    const auto resolve = [&](const std::filesystem::path& path) {
        return std::filesystem::weakly_canonical(std::filesystem::absolute(path, ignored), ignored);
    };
    std::vector<std::filesystem::path> used_paths{resolve(level)};
    for (const std::string& file : options.files) used_paths.push_back(resolve(file));
    for (const auto& pilot : {options.pilot, options.partner}) {
        if (pilot && std::filesystem::is_regular_file(*pilot, ignored))
            used_paths.push_back(resolve(*pilot));
    }
    for (const auto& output : {options.events, options.record, options.screenshot}) {
        if (!output || output->empty() || std::filesystem::is_other(*output, ignored)) continue;
        const auto is_output = [&](const std::filesystem::path& used) {
            return platform::is_same_path(used, resolve(*output));
        };
        if (std::ranges::any_of(used_paths, is_output))
            throw UsageError("'" + output->string() +
                             "' is named twice, and would be written over");
        used_paths.push_back(resolve(*output));
    }
}

std::optional<CliOptions> parse_options(int argc, const char* const* argv) {
    CliOptions options;
    CLI::App app(
        "An arcade game on a world that wraps. With no command, it opens at the title screen.",
        "toroids");
    app.set_version_flag("--version", "toroids " TOROIDS_VERSION);
    app.require_subcommand(0, 1);
    app.footer(help_for_this_system(help::game));
    add_game_options(app, options);

    const auto command = [&](OptionalStringArgument name, OptionalStringArgument summary,
                             OptionalStringArgument footer,
                             CliOptions::Subcommand subcommand) -> CLI::App& {
        return *app.add_subcommand(name, summary)
                    ->footer(help_for_this_system(footer))
                    ->callback([&options, subcommand] { options.subcommand = subcommand; });
    };
    CLI::App& play =
        command("play", "Go straight into a level", help::play, CliOptions::Subcommand::Play);
    CLI::App& sim = command("sim", "Run a level with no window, and print a JSON line for each run",
                            help::sim, CliOptions::Subcommand::Sim);
    for (CLI::App* each : {&play, &sim}) {
        each->add_option("LEVEL", options.level,
                         "A file, a name such as campaign/01, or expedition")
            ->required();
        add_game_options(*each, options);
        add_level_options(*each, options);
    }
    play.add_flag("--ask", options.asks_first,
                  "Ask before a new Expedition replaces the saved one");
    add_sim_options(sim, options);
    CLI::App& edit =
        command("edit", "Open the level editor", help::edit, CliOptions::Subcommand::Edit);
    edit.add_option("LEVEL", options.level,
                    "A file, which need not exist yet, or a name such as campaign/01");
    add_content_options(edit, options);
    CLI::App& contest =
        command("tournament", "Rank pilots on the same seeds, and print a JSON line for each",
                help::tournament, CliOptions::Subcommand::Tournament);
    add_tournament_options(contest, options);
    CLI::App& check =
        command("check", "Validate content files; with none, the assets, mods and levels",
                help::check, CliOptions::Subcommand::Check);
    check.add_option("FILE", options.files,
                     "Mods, levels, ships, brains or other assets, or folders of them");
    add_content_options(check, options);
    add_mod_options(command("levels", "List the levels, your own and the mods' among them",
                            help::levels, CliOptions::Subcommand::Levels),
                    options);
    add_content_options(command("mods", "List the mods, in the order in which they stack",
                                help::mods, CliOptions::Subcommand::Mods),
                        options);
    command("new", "Write a small working mod, to start from", help::new_mod,
            CliOptions::Subcommand::New)
        .add_option("NAME", options.files, "The folder to make, which is also the mod's name")
        ->required()
        ->expected(1);
    add_plan_options(command("plan", "Find a cheapest plan, and print it as a JSON line",
                             help::plan, CliOptions::Subcommand::Plan),
                     options);

    add_replay_options(
        command("replay", "Watch a replay", help::replay, CliOptions::Subcommand::Replay), options);

    CLI::App& sector =
        command("sector", "Print a generated sector of the Expedition, as a level file",
                help::sector, CliOptions::Subcommand::Sector);
    add_seed_option(sector, options, "Chooses the sector (1)");
    add_run_options(sector, options);
    add_content_options(sector, options);

    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& answer) {
        app.exit(answer);
        return std::nullopt;
    } catch (const CLI::ExtrasError& error) {
        throw UsageError(
            error.what() +
            std::string(
                app.get_subcommands().empty()
                    ? "; the commands are play LEVEL, sim LEVEL, tournament ENTRY..., check, "
                      "edit, levels, mods, new NAME, plan FILE, replay and sector"
                    : ""));
    } catch (const CLI::ParseError& error) {
        throw UsageError(error.what());
    }
    if (contest.parsed()) check_tournament_options(contest, options);
    check_expedition_options(options);
    check_output_paths(options, options.level);
    return options;
}

}  // namespace toroids
