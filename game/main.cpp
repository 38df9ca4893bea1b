// The entry point: dispatches to a subcommand, and turns exceptions into messages and exit
// statuses.
#include <iostream>

#include "cli/commands.hpp"

namespace {

using namespace toroids;

ExitStatus run(int argc, const char* const* argv) {
    try {
        const auto options = parse_options(argc, argv);
        if (!options) return ExitStatus::Done;
        if (options->verb == CliOptions::Subcommand::Sim) return simulate(*options);
        if (options->verb == CliOptions::Subcommand::Check) return check(*options);
        if (options->verb == CliOptions::Subcommand::Levels) return list_levels(*options);
        if (options->verb == CliOptions::Subcommand::Plan) return plan(*options);
        if (options->verb == CliOptions::Subcommand::Replay &&
            (options->verifies || options->events))
            return inspect_replay(*options);
        return play(*options);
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

int main(int argc, char** argv) { return static_cast<int>(run(argc, argv)); }
