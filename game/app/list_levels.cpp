#include <iostream>

#include "app/commands.hpp"
#include "app/output_file.hpp"

namespace toroids {

ExitStatus list_levels(const Options& options) {
    const Library library(options.assets);
    for (const LevelFile& level : library.shipped_levels())
        print_result(ai::printable(level.name) + '\n');
    const std::vector<LevelFile> own = library.own_levels();
    for (const LevelFile& level : own) print_result(ai::printable(level.name) + '\n');
    if (own.empty())
        std::cerr << "levels of your own go in " << library.own_folder().string() << '\n';
    return ExitStatus::Done;
}

}  // namespace toroids
