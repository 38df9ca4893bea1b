#include "cli/hot_reloader.hpp"

namespace toroids {
namespace {

namespace fs = std::filesystem;

bool is_as_on_disk(const SourceFile& source) {
    try {
        return read_text(source.name) == source.text;
    } catch (const ContentError&) {
        return false;  // The reload will report the error.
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
    std::error_code missing;  // A missing file gets a distinct stamp.
    return {fs::last_write_time(file, missing), fs::file_size(file, missing)};
}

HotReloader::FileStamps HotReloader::stamps() const {
    FileStamps all{.level = stamp_of(level_)};
    for (const fs::path& file : library_.files()) all.library[file] = stamp_of(file);
    return all;
}

// Moving to another level does not in itself need a reload. One is forced if the level's file has
// changed since a menu loaded it, or if an error is being shown, as that error may belong to the
// previous level.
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
