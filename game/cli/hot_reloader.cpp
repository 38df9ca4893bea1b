#include "cli/hot_reloader.hpp"

namespace toroids {
namespace {

namespace fs = std::filesystem;

bool matches_file_on_disk(const ContentSourceFile& source) {
    try {
        return read_text(source.name) == source.text;
    } catch (const ContentError&) {
        return false;  // The reload will report the error.
    }
}

}  // namespace

HotReloader::HotReloader(const CliOptions& options, const ContentLoader& loader,
                         const SaveStore& store)
    : options_(options),
      loader_(loader),
      store_(store),
      level_(options.subcommand == CliOptions::Subcommand::Play && !options.is_expedition()
                 ? loader.find(options.level)
                 : ""),
      seen_stamps_(read_stamps()),
      loaded_stamps_(seen_stamps_) {}

HotReloader::FileStamp HotReloader::stamp_of(const fs::path& file) {
    std::error_code ignored;  // A missing file gets a distinct stamp.
    return {fs::last_write_time(file, ignored), fs::file_size(file, ignored)};
}

HotReloader::FileStamps HotReloader::read_stamps() const {
    FileStamps all{.level = stamp_of(level_)};
    for (const fs::path& file : loader_.files()) all.content_files[file] = stamp_of(file);
    return all;
}

// Moving to another level does not in itself need a reload. One is forced if the level's file has
// changed since a menu loaded it, or if an error is being shown, as that error may belong to the
// previous level.
void HotReloader::watch_level(const GameContent& level) {
    const fs::path file = level.is_generated ? "" : level.source.name;
    if (std::exchange(level_, file) == file) return;
    seen_stamps_.level = stamp_of(level_);
    const bool is_stale = !level.is_generated && !matches_file_on_disk(level.source);
    loaded_stamps_.level = has_error_ || is_stale ? FileStamp{} : seen_stamps_.level;
}

void HotReloader::poll(GameClient& client) {
    if (Clock::now() < next_check_at_) return;
    next_check_at_ = Clock::now() + std::chrono::milliseconds(200);
    check_for_changes(client);
}

void HotReloader::check_for_changes(GameClient& client) {
    watch_level(*client.level());
    const FileStamps before = std::exchange(seen_stamps_, read_stamps());
    if (seen_stamps_ != before || seen_stamps_ == loaded_stamps_) return;
    loaded_stamps_ = seen_stamps_;
    has_error_ = false;
    try {
        ContentLoader loader = loader_.reread();
        CliOptions options = options_;
        options.subcommand = CliOptions::Subcommand::Title;
        const GameContent& played = *client.level();
        SharedLevelContent level = played.is_generated
                                       ? read_generated_level(played.source, loader.assets())
                                       : loader.load(played.source.name);
        GameConfig fresh = make_game_config(options, loader, store_);
        fresh.first_level = std::move(level);
        client.reload(std::move(fresh));
        loader_ = std::move(loader);
    } catch (const std::runtime_error& error) {
        has_error_ = true;
        client.report_error(error.what());
    }
}

}  // namespace toroids
