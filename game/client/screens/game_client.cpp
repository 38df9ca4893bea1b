// Opens the first screen, and handles the input that means the same on every screen.
#include "client/screens/game_client.hpp"

#include "client/screens/content_reload.hpp"
#include "client/screens/dropped_file.hpp"
#include "client/screens/editor/editor_screen.hpp"
#include "client/screens/exit_screen.hpp"
#include "client/screens/expedition/abandon_run_screen.hpp"
#include "client/screens/expedition/run_screen.hpp"
#include "client/screens/main_menu/title_screen.hpp"
#include "client/screens/mods/mods_in_use.hpp"
#include "client/screens/play/play_screen.hpp"
#include "client/screens/playback/replay_screen.hpp"
#include "client/screens/shared/common_input.hpp"
#include "client/screens/touch/touch_painter.hpp"

namespace toroids {
namespace {

// A saved run that cannot be played now, for want of a mod, is always replaced only if the player
// agrees.
void open_expedition(ClientContext& context, const GameConfig::ExpeditionRequest& request) {
    const MenuCallback start = [&context, request] {
        start_expedition(context, request.setup, request.is_daily);
    };
    const SavedRun* saved = context.store.expedition();
    if (request.resumes) {
        resume_expedition(context);
    } else if (saved != nullptr &&
               (request.asks_first ||
                !missing_mods(saved->needs, context.config.endless->assets).empty())) {
        context.screens.open<AbandonRunScreen>(context, saved->record(), start);
    } else {
        start();
    }
}

}  // namespace

GameClient::GameClient(GameConfig config, SaveStore& store) : context_(std::move(config), store) {
    if (context_.config.first_level) {
        play_level(context_, context_.config.first_level, context_.config.first_variant);
    } else {
        show_title(context_);
    }
    if (const auto& request = context_.config.first_expedition) open_expedition(context_, *request);
    if (context_.config.replay)
        context_.screens.open<ReplayScreen>(context_, context_.config.replay);
    if (const auto& level = context_.config.first_edit) {
        EditorScreen& screen = open_editor(context_);
        if (!level->name.empty()) screen.open(*level);
    }
    context_.view.skip_fade_in();  // A new window needs no transition.
    collect_notices(context_);
}

void GameClient::handle(const UiInput& input) {
    context_.screens.destroy_closed();
    if (has_quit() || (is_navigation(input) && !input.has_pixel() && !top().takes_navigation()))
        return;
    if (input.kind == UiInput::Kind::FullScreen) {
        change_settings(context_,
                        [](Settings& settings) { settings.full_screen = !settings.full_screen; });
    } else if (input.kind == UiInput::Kind::Quit) {
        quit_game(context_);
    } else if (input.kind == UiInput::Kind::Editor) {
        if (EditorScreen* screen = editor_under_test(context_)) screen->end_test();
    } else {
        top().handle(input);
    }
    // A mouse reports many moves in each frame, and none of them changes the match.
    if (input.kind != UiInput::Kind::Hover) refresh_frame(context_);
    collect_notices(context_);
}

void GameClient::open_file(const std::filesystem::path& file) {
    if (has_quit()) return;
    open_dropped_file(context_, file);
    refresh_frame(context_);
    collect_notices(context_);
}

void GameClient::tick(const PlayerInputs& inputs) {
    context_.screens.destroy_closed();
    context_.view.tick();
    context_.notices.tick();
    context_.runs.programs().tick();
    top().tick(inputs);
}

void GameClient::draw(Canvas& canvas, float lag) const {
    top().draw(canvas, lag);
    if (const auto& touch = context_.window.touch)
        draw_touch_controls(canvas, top().touch_layout(), *touch);
}

bool GameClient::has_quit() const { return current<ExitScreen>() != nullptr; }

std::string GameClient::caption() const {
    std::string caption = "Toroids";
    if (const auto name = top().caption_level()) caption += " - " + *name;
    if (const std::string label = top().caption_label(); !label.empty())
        caption += " (" + label + ")";
    return caption;
}

void GameClient::reload(GameConfig fresh) { reload_content(context_, std::move(fresh)); }

}  // namespace toroids
