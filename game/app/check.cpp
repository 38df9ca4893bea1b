#include <iostream>

#include "app/commands.hpp"
#include "brains/think.hpp"

namespace toroids {

ExitStatus check(const Options& options) {
    const Library library(options.assets);  // which checks every asset
    const std::vector<std::string> files =
        options.files.empty() ? library.level_names() : options.files;
    ExitStatus status = ExitStatus::Done;
    for (const std::string& file : files) {
        try {
            check_file(read_toml(library.find(file)), library.assets(), vocabulary());
        } catch (const ContentError& error) {
            std::cerr << error.what() << '\n';
            status = ExitStatus::Failed;
        }
    }
    if (status == ExitStatus::Done) {
        std::cerr << "no faults in the assets or in " << files.size()
                  << (files.size() == 1 ? " file\n" : " files\n");
    }
    return status;
}

}  // namespace toroids
