// `toroids levels`: prints the name of every level.
#include <iostream>

#include "cli/commands.hpp"
#include "cli/mods/mod_loader.hpp"
#include "cli/output_file.hpp"

namespace toroids {

ExitStatus run_levels_command(const CliOptions& options) {
    const ContentLoader loader = ContentLoader::for_command(options);
    print_warnings(skipped_mod_warnings(loader.mods()));
    for (const LevelFile& level : loader.levels()) print_result(ai::printable(level.name) + '\n');
    if (loader.user_levels().empty())
        std::cerr << "levels of your own go in " << loader.user_levels_folder().string() << '\n';
    return ExitStatus::Done;
}

}  // namespace toroids
