#include "app/workshop.hpp"

namespace toroids {

namespace fs = std::filesystem;

Workshop::Workshop(const Options& options, const Library& library, const Store& store)
    : options_(options),
      library_(library),
      store_(store),
      own_level_(options.verb == Options::Verb::Play ? std::optional(library.find(options.level))
                                                     : std::nullopt),
      seen_(stamps()),
      loaded_(seen_) {}

Workshop::Stamps Workshop::stamps() const {
    std::vector<fs::path> files = library_.files();
    if (own_level_) files.push_back(*own_level_);
    Stamps all;
    std::error_code missing;  // which has a stamp of its own
    for (const fs::path& file : files)
        all[file] = {fs::last_write_time(file, missing), fs::file_size(file, missing)};
    return all;
}

void Workshop::poll(Shell& shell) {
    if (Clock::now() < next_look_) return;
    next_look_ = Clock::now() + std::chrono::milliseconds(200);
    look(shell);
}

void Workshop::look(Shell& shell) {
    const Stamps before = std::exchange(seen_, stamps());
    if (seen_ != before || seen_ == loaded_) return;
    loaded_ = seen_;
    try {
        Library library(options_.assets);
        Options options = options_;
        options.verb = Options::Verb::Play;
        options.level = shell.level()->source.name;
        shell.restock(programme_for(options, library, store_));
    } catch (const std::runtime_error& error) {
        shell.report_fault(error.what());
    }
}

}  // namespace toroids
