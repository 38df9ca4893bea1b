// Operations that involve several parts of the shared state.
#include "client/screens/client_context.hpp"

namespace toroids {
namespace {

// Only the first of a batch of warnings is shown, so each skipped mod's is a batch of its own.
void report_skipped_mods(const GameConfig& config, NoticeQueue& notices) {
    for (const KnownMod& mod : config.mods.known) {
        if (!mod.is_on || mod.error.empty()) continue;
        for (const std::string& warning : config.endless->assets.warnings) {
            if (warning.find(mod.error) != std::string::npos)
                notices.add_content_warnings({warning});
        }
    }
}

}  // namespace

ClientContext::ClientContext(GameConfig game_config, SaveStore& save_store)
    : config(std::move(game_config)),
      store(save_store),
      expedition(config, store),
      runs(config, store, expedition, notices),
      feedback(config.endless->assets.sounds) {}

void refresh_frame(ClientContext& context) {
    Screen& screen = context.screens.top();
    screen.session().refresh(screen.view_options());
}

void collect_notices(ClientContext& context) {
    NoticeQueue& notices = context.notices;
    const GameContent& content = *context.runs.session().latest_content();
    report_skipped_mods(context.config, notices);
    notices.add_content_warnings(content.assets.warnings);
    notices.add_content_warnings(content.warnings);
    for (std::string& warning : context.screens.top().session().take_warnings())
        notices.log(std::move(warning));
    for (const std::string& notice : context.store.take_notices()) notices.add_and_log(notice);
}

ControlScheme control_scheme(const ClientContext& context) {
    const Settings& settings = context.config.settings;
    Screen& screen = context.screens.top();
    return {.bindings = settings.bindings,
            .two_players = screen.session().has_two_players(),
            .mouse_aim = settings.mouse_aim,
            .twin_stick = settings.twin_stick,
            .auto_fire = settings.auto_fire,
            .capturing = screen.is_capturing_binding(),
            .touch = screen.touch_layout()};
}

void change_settings(ClientContext& context, const std::function<void(Settings&)>& change) {
    Settings& settings = context.config.settings;
    const Settings before = settings;
    change(settings);
    if (to_toml_text(before) != to_toml_text(settings))
        context.store.change_settings(before, settings);
}

Viewport ui_viewport(const ClientContext& context) {
    return Viewport::for_ui(context.window.pixels, context.config.settings.text_factor());
}

}  // namespace toroids
