// The screen behind the level editor's panels. It keeps the level checked and backed up, and runs
// its tests.
#pragma once

#include <chrono>

#include "client/screens/client_context.hpp"
#include "client/screens/editor/editor_state.hpp"

namespace toroids {

class EditorScreen final : public Screen {
public:
    struct TestOptions {
        bool is_by_pilot = false;
        std::optional<Vec2> from;  ///< Where the player starts, if not at the level's start.
    };

    /// Starts with a new level.
    explicit EditorScreen(ClientContext& context);

    using Screen::is_on_top;
    editor::EditorState& state() { return state_; }
    /// Reads the folders again.
    EditorLibrary library() const { return context_.config.load_editor_library(); }

    /// Runs `command`. If it throws ContentError, that becomes the state's message.
    void attempt(const std::function<void()>& command);
    /// Call this once a frame.
    void update();

    // These commands throw ContentError.

    /// A shipped level opens as a copy, so that saving does not change the game.
    void open(const LevelToEdit& level);
    void play(const TestOptions& options);
    void run_seeds();
    /// Shows one game of the state's batch.
    void watch_seed(std::uint64_t seed);

    /// Closes the screens of a test that is being played.
    void end_test();
    /// Closes the editor, and drops any unsaved work.
    void leave();

    void handle(const UiInput& input) override;
    void tick(const PlayerInputs& /*inputs*/) override {}
    void draw(Canvas& canvas, float lag) override;
    std::string caption_label() const override { return "editor"; }
    std::optional<std::string> caption_level() const override;
    void on_content_replaced() override;
    void on_reloaded(const std::string& /*message*/) override {}
    void on_quit() override;

private:
    using Clock = std::chrono::steady_clock;

    SharedLevelContent playable_level(const editor::TomlDocument& toml) const;
    void start_test(SharedLevelContent level, const std::string& pilot,
                    std::optional<std::uint64_t> seed);
    void update_findings();

    editor::EditorState state_;
    std::optional<std::size_t> checked_revision_;
    Clock::duration check_time_{};
    Clock::time_point next_file_sync_;
};

/// Opens the editor above the top screen.
EditorScreen& open_editor(ClientContext& context);

/// Leaves the game that is being played, and edits its level. With `as_it_is_now`, the level starts
/// with the match's present scene. Throws ContentError, and then the game goes on.
void edit_level_of(ClientContext& context, const Match& match, bool as_it_is_now);

/// Returns the editor whose level is being tested, or null.
EditorScreen* editor_under_test(const ClientContext& context);

}  // namespace toroids
