// `toroids levels`: prints the name of every level.
#include <iostream>

#include "cli/commands.hpp"
#include "cli/output_file.hpp"

namespace toroids {

ExitStatus list_levels(const CliOptions& options) {
    const ContentLoader library(options.assets);
    for (const LevelFile& level : library.shipped_levels())
        print_result(ai::printable(level.name) + '\n');
    const std::vector<LevelFile> own = library.own_levels();
    for (const LevelFile& level : own) print_result(ai::printable(level.name) + '\n');
    if (own.empty())
        std::cerr << "levels of your own go in " << library.own_folder().string() << '\n';
    return ExitStatus::Done;
}

}  // namespace toroids
