#include <iostream>

#include "app/commands.hpp"
#include "app/output_file.hpp"

namespace toroids {

ExitStatus list_levels(const Options& options) {
    const Library library(options.assets);
    for (const LevelFile& level : library.levels()) print_result(level.name + '\n');
    if (library.own_levels().empty())
        std::cerr << "levels of your own go in " << library.own_folder().string() << '\n';
    return ExitStatus::Done;
}

}  // namespace toroids
