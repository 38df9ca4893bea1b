// The commands that open a window.
#include "cli/commands.hpp"
#include "cli/hot_reloader.hpp"
#include "cli/output_file.hpp"
#include "cli/replay_output_files.hpp"
#include "client/window/game_window.hpp"
#include "platform/capabilities.hpp"
#include "platform/environment.hpp"

namespace toroids {
namespace {

// Everything that lasts from one frame to the next.
class WindowedGame {
public:
    WindowedGame(CliOptions options, ContentLoader& loader, std::shared_ptr<const Replay> replay)
        : options_(std::move(options)),
          events_(options_.events, OutputFileKind::EventLog, options_.force),
          recordings_(options_.record, options_.force),
          store_(platform::user_data_folder()) {
        GameConfig config = make_game_config(options_, loader, store_);
        config.replay = std::move(replay);
        config.next_log = [this] { return events_.start(); };
        config.next_recording = [this] { return recordings_.next(); };
        if (platform::has_shared_files()) reloader_.emplace(options_, loader, store_);
        window_.emplace(loader.assets());
        client_.emplace(std::move(config), store_);
        // Repair the saves only now, when start-up can no longer fail and the notice will be seen.
        store_.repair();
    }

    std::optional<platform::Seconds> run_frame() {
        if (client_->has_quit()) {
            events_.flush_or_throw();
            recordings_.flush_or_throw();
            return std::nullopt;
        }
        print_warnings(client_->take_warnings());
        if (reloader_) reloader_->poll(*client_);
        return window_->run_due_frame(*client_);
    }

private:
    CliOptions options_;
    OutputFile events_;
    ReplayOutputFiles recordings_;
    SaveStore store_;
    // These three are made after the config, so that a mistake in it opens no window.
    std::optional<HotReloader> reloader_;
    std::optional<GameWindow> window_;
    std::optional<GameClient> client_;
};

}  // namespace

ExitStatus run_play_command(const CliOptions& options) {
    const auto replay = options.subcommand == CliOptions::Subcommand::Replay
                            ? std::make_shared<const Replay>(load_requested_replay(options))
                            : nullptr;
    ContentLoader loader = ContentLoader::for_command(options);
    if (options.subcommand == CliOptions::Subcommand::Play && !options.is_expedition())
        check_output_paths(options, loader.find(options.level));
    const auto game = std::make_shared<WindowedGame>(options, loader, replay);
    platform::run_main_loop([game] { return game->run_frame(); });
    return ExitStatus::Done;
}

}  // namespace toroids
