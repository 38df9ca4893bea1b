#include "cli/hot_reloader.hpp"

namespace toroids {
namespace {

namespace fs = std::filesystem;

bool is_as_on_disk(const SourceFile& source) {
    try {
        return read_text(source.name) == source.text;
    } catch (const ContentError&) {
        return false;  // and reloading it will say why
    }
}

}  // namespace

HotReloader::HotReloader(const CliOptions& options, const ContentLoader& library,
                         const SaveStore& store)
    : options_(options),
      library_(library),
      store_(store),
      level_(options.verb == CliOptions::Subcommand::Play ? library.find(options.level) : ""),
      seen_(stamps()),
      loaded_(seen_) {}

HotReloader::FileStamp HotReloader::stamp_of(const fs::path& file) {
    std::error_code missing;  // which has a stamp of its own
    return {fs::last_write_time(file, missing), fs::file_size(file, missing)};
}

HotReloader::FileStamps HotReloader::stamps() const {
    FileStamps all{.level = stamp_of(level_)};
    for (const fs::path& file : library_.files()) all.library[file] = stamp_of(file);
    return all;
}

// Going on to another level is no change to any file. But a menu may have held that level since
// before its file was saved, and a fault that is on show may have been in the level before.
void HotReloader::follow(const SourceFile& level) {
    if (std::exchange(level_, level.name) == level.name) return;
    seen_.level = stamp_of(level_);
    loaded_.level = has_fault_ || !is_as_on_disk(level) ? FileStamp{} : seen_.level;
}

void HotReloader::poll(GameClient& shell) {
    if (Clock::now() < next_look_) return;
    next_look_ = Clock::now() + std::chrono::milliseconds(200);
    look(shell);
}

void HotReloader::look(GameClient& shell) {
    follow(shell.level()->source);
    const FileStamps before = std::exchange(seen_, stamps());
    if (seen_ != before || seen_ == loaded_) return;
    loaded_ = seen_;
    has_fault_ = false;
    try {
        ContentLoader library = library_.reread();
        CliOptions options = options_;
        options.verb = CliOptions::Subcommand::Play;
        options.level = shell.level()->source.name;
        library.load(options.level);  // as a file: if it has gone, it is no misspelt name
        shell.reload(programme_for(options, library, store_));
    } catch (const std::runtime_error& error) {
        has_fault_ = true;
        shell.report_fault(error.what());
    }
}

}  // namespace toroids
