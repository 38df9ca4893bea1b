// Applies reloaded content to the config, the match and the open screens.
#include "client/screens/content_reload.hpp"

#include "client/screens/main_menu/title_screen.hpp"
#include "client/screens/mods/mods_in_use.hpp"
#include "client/screens/runs/game_modes.hpp"
#include "content/mods/mod_folder.hpp"
#include "content/mods/mod_sources.hpp"

namespace toroids {
namespace {

// These two classify an entry of AssetSources::differences(), where "mods/" means the mods' order.
bool is_about_mods(const std::string& name) { return name.starts_with("mods/"); }

bool is_only_about_mod_list(const std::string& name) {
    return name == "mods/" || split_source_name(name).asset == mod_file_name;
}

// Whether the levels, and all their assets' files but those that `is_ignored` names, are the same.
bool is_same_apart_from(const GameContent& a, const GameContent& b,
                        bool (*is_ignored)(const std::string&)) {
    return a.source == b.source &&
           std::ranges::all_of(a.assets.sources->differences(*b.assets.sources), is_ignored);
}

// Whether every level that has high scores, with its assets, is the same in both configs. Mods do
// not count, as they give a mark of their own.
bool has_same_scored_levels(const GameConfig& a, const GameConfig& b) {
    return std::ranges::all_of(game_modes(), [&](const GameModeDef& mode) {
        return std::ranges::equal(
            mode.levels(a), mode.levels(b),
            [](const SharedLevelContent& old, const SharedLevelContent& fresh) {
                return is_same_apart_from(*old, *fresh, is_about_mods);
            });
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
    config.mods = std::move(fresh.mods);
    config.reread = std::move(fresh.reread);
    context.feedback.set_device_sounds(config.endless->assets.sounds);
    config.load_editor_library = std::move(fresh.load_editor_library);
    config.pilot = fresh.pilot;
    config.partner = fresh.partner;
    if (!config.gallery.empty()) load_gallery(context);
}

void restart_match(ClientContext& context) {
    context.runs.restart_with_same_seed();
    context.picks = {};
    for (Screen* screen : context.screens.top_to_bottom()) screen->on_match_restarted();
}

// A run that has lost one of its mods stops as it was last saved, so that nothing of it is lost.
void replace_expedition(ClientContext& context, GameConfig& fresh) {
    ExpeditionTracker& expedition = context.expedition;
    auto def = fresh.load_expedition();
    const std::vector<std::string> missing = missing_mods(expedition.saved().needs, def->assets);
    if (expedition.is_being_played() && !missing.empty()) {
        show_title(context);
        fresh.first_level = fresh.endless;
        if (expedition.saved().is_under_way())
            context.notices.add(fmt::format("The Expedition is saved. It needs {}.",
                                            describe_missing_mods(missing, fresh.mods.known)));
    }
    expedition.replace_def(std::move(def));
}

}  // namespace

void reload_content(ClientContext& context, GameConfig fresh) {
    const ExpeditionTracker& expedition = context.expedition;
    if (expedition.has_read_def()) replace_expedition(context, fresh);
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
    if (is_settled) return;
    if (game_changing_mods(level->assets) != game_changing_mods(before->assets)) {
        restart_match(context);
        if (!context.runs.is_demo())
            context.notices.add("The mods have changed, so the level starts again.");
        refresh_frame(context);
        return;
    }
    if (is_same_apart_from(*level, *before, is_only_about_mod_list)) return;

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

bool reread_content(ClientContext& context) try {
    if (!context.config.reread) return false;
    GameConfig fresh = context.config.reread();
    fresh.first_level = fresh.endless;
    reload_content(context, std::move(fresh));
    return true;
} catch (const std::runtime_error& error) {
    context.notices.add_and_log(error.what());
    return false;
}

void load_gallery(ClientContext& context) try {
    if (context.config.load_gallery) context.config.gallery = context.config.load_gallery();
} catch (const ContentError& error) {
    context.notices.set_error(error.what());
}

}  // namespace toroids
