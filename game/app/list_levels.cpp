#include <iostream>

#include "app/commands.hpp"
#include "app/output_file.hpp"

namespace toroids {

ExitStatus list_levels(const Options& options) {
    const Library library(options.assets);
    for (const std::string& name : library.level_names()) print_result(name + '\n');
    const std::vector<std::string> own = library.own_level_names();
    for (const std::string& name : own) print_result(name + '\n');
    if (own.empty())
        std::cerr << "levels of your own go in " << library.own_folder().string() << '\n';
    return ExitStatus::Done;
}

}  // namespace toroids
