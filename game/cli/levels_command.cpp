// `toroids levels`: prints the name of every level.
#include <iostream>

#include "cli/commands.hpp"
#include "cli/output_file.hpp"

namespace toroids {

ExitStatus run_levels_command(const CliOptions& options) {
    const ContentLoader loader = ContentLoader::for_command(options);
    for (const LevelFile& level : loader.shipped_levels())
        print_result(ai::printable(level.name) + '\n');
    const std::vector<LevelFile> user_files = loader.user_levels();
    for (const LevelFile& level : user_files) print_result(ai::printable(level.name) + '\n');
    if (user_files.empty())
        std::cerr << "levels of your own go in " << loader.user_levels_folder().string() << '\n';
    return ExitStatus::Done;
}

}  // namespace toroids
