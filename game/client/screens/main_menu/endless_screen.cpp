// Shows the score to beat, and chooses the hull, the arena and the seed of the endless mode.
#include "client/screens/main_menu/endless_screen.hpp"

#include "client/render/arena/ship_renderer.hpp"
#include "client/render/hud/hud.hpp"
#include "client/screens/expedition/career_progress.hpp"
#include "client/screens/main_menu/scores_screen.hpp"
#include "client/screens/main_menu/seed_screen.hpp"
#include "client/screens/mods/mods_in_use.hpp"
#include "client/screens/play/play_screen.hpp"
#include "view/palette.hpp"

namespace toroids {
namespace {

struct NamedOption {
    std::string name;
    std::string title;
    std::string text;
};

// `chosen` is the name of the current option, and must outlive the menu.
MenuItem named_option_item(std::string label, const std::vector<NamedOption>& options,
                           std::string& chosen) {
    const auto current = std::ranges::find_if(
        options, [&](const NamedOption& option) { return ai::same_name(option.name, chosen); });
    MenuItem item{
        .label = std::move(label),
        .value = current != options.end() ? static_cast<std::size_t>(current - options.begin()) : 0,
        .on_change = [options, &chosen](std::size_t i) { chosen = options[i].name; }};
    for (const NamedOption& option : options) item.values.push_back(option.title);
    item.help = options[item.value].text;
    chosen = options[item.value].name;
    return item;
}

}  // namespace

// If the Expedition's definitions have an error, the mode is played with its own hull and arena.
EndlessScreen::EndlessScreen(ClientContext& context) : MenuScreen(context) {
    try {
        context.expedition.def();
    } catch (const ContentError& error) {
        context.notices.add_and_log(error.what());
    }
}

void EndlessScreen::add_variant_items(Menu& menu) {
    const ExpeditionDef& def = context_.expedition.def();
    VariantNames& variant = context_.runs.endless_variant();
    std::vector<NamedOption> hulls;
    for (const std::string& name : def.hulls.names()) {
        const PlayerHullDef& hull = def.hulls[*def.hulls.find(name)];
        if (hulls.empty() || has_unlock(def, context_.store.career(), hull.unlock))
            hulls.push_back({name, hull.title, hull.text});
    }
    if (hulls.size() == 1) hulls[0].text += " Expeditions unlock other hulls.";
    menu.items.push_back(named_option_item("HULL", hulls, variant.hull));
    std::vector<NamedOption> arenas{{"", "Open space", "There are only rocks to hide behind."}};
    for (const std::string& name : def.arenas.names()) {
        const ArenaDef& arena = def.arenas[*def.arenas.find(name)];
        arenas.push_back({name, arena.title, arena.text});
    }
    menu.items.push_back(named_option_item("ARENA", arenas, variant.arena));
    menu.pictures.emplace_back([&def, ship = def.hulls[*def.hulls.find(variant.hull)].ship](
                                   const Painter& painter, float /*time*/) {
        draw_ship_portrait(painter, def.assets, ship, {menu_centre_x, 290}, 56, degrees(-90));
    });
}

Menu EndlessScreen::menu() {
    const GameConfig& config = context_.config;
    const HighScoreTable table = mode_of(HighScoreTable::Endless).table_for(config.settings);
    const ScoreRanking ranking = mod_marks(config.endless->assets).ranking();
    const auto best = context_.store.scores().top_ten(table, ranking);
    Menu menu{.heading = "ENDLESS"};
    menu.texts.push_back(
        {{menu_centre_x, 130}, config.endless->level.hint, {19, palette::text, TextAlign::Centre}});
    if (!best.empty())
        menu.texts.push_back({{menu_centre_x, 180},
                              fmt::format("To beat{}: {}, in wave {}",
                                          ranking == ScoreRanking::Modded ? " with mods" : "",
                                          with_digit_groups(best[0].score), best[0].reached),
                              {19, palette::gold, TextAlign::Centre}});
    constexpr float top = 380;
    add_column(menu, top, {{"START", [this] {
                                play_level(context_, context_.config.endless,
                                           context_.runs.endless_variant());
                            }}});
    if (context_.expedition.has_read_def()) add_variant_items(menu);
    const std::size_t seed_item = menu.items.size();
    add_column(menu, top,
               {{fmt::format("SEED: {}", context_.runs.chosen_seed()),
                 open_callback<SeedScreen>(context_)},
                {"NEW SEED", [this] { context_.runs.choose_random_seed(); }},
                {"HIGH SCORES", open_callback<ScoresScreen>(context_, table)},
                back_choice()});
    fit_column(menu, top, 720);
    spread_column_for_touch(menu, context_, 736);
    menu.items[seed_item].help =
        "Give a friend your seed, and you both get the same start and the same upgrades to choose "
        "from.";
    return menu;
}

}  // namespace toroids
