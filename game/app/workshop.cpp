#include "app/workshop.hpp"

#include <fstream>
#include <sstream>

namespace toroids {

namespace fs = std::filesystem;

Workshop::Workshop(const Options& options, const Library& library, const Store& store)
    : options_(options),
      library_(library),
      store_(store),
      level_(options.verb == Options::Verb::Play ? library.find(options.level) : ""),
      seen_(stamps()),
      loaded_(seen_) {}

Workshop::Stamps Workshop::stamps() const {
    const auto stamp = [](const fs::path& file) {
        std::error_code missing;  // which has a stamp of its own
        return Stamp{fs::last_write_time(file, missing), fs::file_size(file, missing)};
    };
    Stamps all{.level = stamp(level_)};
    for (const fs::path& file : library_.files()) all.library[file] = stamp(file);
    return all;
}

// Going on to another level is no change to any file. But a menu may have held that level since
// before its file was saved, and a fault that is on show may have been in the level before.
void Workshop::follow(const Source& level) {
    if (std::exchange(level_, level.name) == level.name) return;
    std::ostringstream text;
    text << std::ifstream(level_, std::ios::binary).rdbuf();
    seen_.level = stamps().level;
    loaded_.level = has_fault_ || text.str() != level.text ? Stamp{} : seen_.level;
}

void Workshop::poll(Shell& shell) {
    if (Clock::now() < next_look_) return;
    next_look_ = Clock::now() + std::chrono::milliseconds(200);
    look(shell);
}

void Workshop::look(Shell& shell) {
    follow(shell.level()->source);
    const Stamps before = std::exchange(seen_, stamps());
    if (seen_ != before || seen_ == loaded_) return;
    loaded_ = seen_;
    has_fault_ = false;
    try {
        Library library(options_.assets, library_.own_folder().parent_path());
        Options options = options_;
        options.verb = Options::Verb::Play;
        options.level = shell.level()->source.name;
        shell.restock(programme_for(options, library, store_));
    } catch (const std::runtime_error& error) {
        has_fault_ = true;
        shell.report_fault(error.what());
    }
}

}  // namespace toroids
