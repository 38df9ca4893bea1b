// Applies reloaded content to the config, the match and the open screens.
#include "client/screens/content_reload.hpp"

#include "client/screens/runs/game_modes.hpp"

namespace toroids {
namespace {

bool has_same_sources(const SharedLevelContent& a, const SharedLevelContent& b) {
    return a->source == b->source && a->assets.sources->differences(*b->assets.sources).empty();
}

// Whether every level that has high scores, with its assets, is the same in both configs.
bool has_same_scored_levels(const GameConfig& a, const GameConfig& b) {
    return std::ranges::all_of(game_modes(), [&](const GameModeDef& mode) {
        return std::ranges::equal(mode.levels(a), mode.levels(b), has_same_sources);
    });
}

void replace_levels(ClientContext& context, GameConfig fresh) {
    GameConfig& config = context.config;
    if (!has_same_scored_levels(config, fresh)) config.is_edited = true;
    config.campaign = std::move(fresh.campaign);
    config.endless = std::move(fresh.endless);
    config.load_gallery = std::move(fresh.load_gallery);
    config.load_user_levels = std::move(fresh.load_user_levels);
    config.load_expedition = std::move(fresh.load_expedition);
    config.pilot = fresh.pilot;
    config.partner = fresh.partner;
    if (!config.gallery.empty()) load_gallery(context);
}

void restart_match(ClientContext& context) {
    context.runs.restart_with_same_seed();
    context.picks = {};
    for (Screen* screen : context.screens.top_to_bottom()) screen->on_match_restarted();
}

}  // namespace

void reload_content(ClientContext& context, GameConfig fresh) {
    ExpeditionTracker& expedition = context.expedition;
    if (expedition.has_read_def()) expedition.replace_def(fresh.load_expedition());
    const SharedLevelContent reread = fresh.first_level;
    const SharedLevelContent before = context.runs.session().latest_content();
    context.notices.clear_error();
    replace_levels(context, std::move(fresh));
    const SharedLevelContent level = context.runs.replace_level(reread);
    context.lab.message = {};
    for (Screen* screen : context.screens.top_to_bottom()) screen->on_content_replaced();
    // A sector that has been decided, or that the new map lacks, cannot start again.
    const bool is_settled = context.runs.is_expedition_fight() &&
                            (expedition.report() || expedition.run().phase != RunPhase::Fight);
    if (is_settled || has_same_sources(level, before)) return;

    std::string message = "Reloaded. That change needs the level to start again.";
    if (can_reload(*before, *level)) {
        message = context.runs.session().reload(level);
    } else {
        restart_match(context);
    }
    context.runs.mark_lab_used();
    refresh_frame(context);
    context.screens.top().on_reloaded(message);
    context.notices.forget_content_warnings();
    collect_notices(context);
}

void load_gallery(ClientContext& context) try {
    if (context.config.load_gallery) context.config.gallery = context.config.load_gallery();
} catch (const ContentError& error) {
    context.notices.set_error(error.what());
}

}  // namespace toroids
