// The entry point: dispatches to a subcommand, and turns exceptions into messages and exit
// statuses.
#include <iostream>

#include "cli/commands.hpp"
#include "platform/program.hpp"

namespace {

using namespace toroids;

ExitStatus run(int argc, const char* const* argv) {
    try {
        const auto options = parse_options(argc, argv);
        if (!options) return ExitStatus::Done;
        if (options->subcommand == CliOptions::Subcommand::Sim) return run_sim_command(*options);
        if (options->subcommand == CliOptions::Subcommand::Tournament)
            return run_tournament_command(*options);
        if (options->subcommand == CliOptions::Subcommand::Check)
            return run_check_command(*options);
        if (options->subcommand == CliOptions::Subcommand::Levels)
            return run_levels_command(*options);
        if (options->subcommand == CliOptions::Subcommand::Mods) return run_mods_command(*options);
        if (options->subcommand == CliOptions::Subcommand::New) return run_new_command(*options);
        if (options->subcommand == CliOptions::Subcommand::Plan) return run_plan_command(*options);
        if (options->subcommand == CliOptions::Subcommand::Sector)
            return run_sector_command(*options);
        if (options->subcommand == CliOptions::Subcommand::Replay &&
            (options->verify || options->events))
            return run_headless_replay_command(*options);
        return run_play_command(*options);
    } catch (const UsageError& error) {
        std::cerr << "toroids: " << error.what() << "\nTry 'toroids --help'.\n";
        return ExitStatus::BadUsage;
    } catch (const ContentError& error) {
        std::cerr << error.what() << '\n';
    } catch (const std::exception& error) {
        std::cerr << "toroids: " << ai::printable(error.what()) << '\n';
    }
    return ExitStatus::Failed;
}

}  // namespace

int main(int argc, char** argv) {
    return platform::run_program([&] { return static_cast<int>(run(argc, argv)); });
}
