// Chooses who flies the rival: one of the pilots, or a second person.
#include "client/screens/main_menu/duel_screen.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "client/screens/content_reload.hpp"
#include "client/screens/play/play_screen.hpp"
#include "view/palette.hpp"

namespace toroids {
namespace {

struct RivalOption {
    const char* brain;
    const char* help;
};

constexpr auto rival_options = std::to_array<RivalOption>({
    {"casual", "Has a person's reactions, attention and fingers."},
    {"novice", "Reacts late and aims loosely, but misses nothing that happens."},
    {"fsm", "The autopilot. It reacts at once, and its aim is true."},
    {"ace", "Tries a hundred futures on every tick, and swivels its gun. Good luck."},
});

MenuItem rival_item(GameConfig& config, const Assets& assets) {
    const std::string current = name_of(assets, config.rival_pilot(assets));
    MenuItem item{.label = "RIVAL"};
    std::vector<std::string> names;
    for (const auto& [brain, help] : rival_options) {
        if (!assets.brains.find(brain)) continue;
        if (brain == current) item.help = help;
        names.emplace_back(brain);
    }
    for (const std::string& name :
         {config.partner ? name_of(assets, *config.partner) : current, current}) {
        if (std::ranges::count(names, name) == 0) names.push_back(name);
    }
    item.values = names;
    item.value = static_cast<std::size_t>(std::ranges::find(names, current) - names.begin());
    item.on_change = [&config, names](std::size_t i) { config.rival = names[i]; };
    return item;
}

void add_duel_rules(Menu& menu, const GameContent& duel) {
    const std::array<std::string, 3> lines{
        fmt::format("You each have {} ships. The last one flying wins.", duel.level.player->lives),
        fmt::format("After {} the safe zone starts to close, and it hurts to be outside.",
                    minutes_and_seconds(duel.assets.rules.duel.zone_after)),
        "If time runs out, more ships win, or else more hull."};
    float y = 150;
    for (const std::string& line : lines) {
        menu.texts.push_back({{menu_centre_x, y}, line, {19, palette::text, TextAlign::Centre}});
        y += 48;
    }
}

}  // namespace

DuelScreen::DuelScreen(ClientContext& context) : MenuScreen(context) {
    if (context.config.gallery.empty()) load_gallery(context);
}

Menu DuelScreen::menu() {
    constexpr float top = 360;
    GameConfig& config = context_.config;
    const bool has_two_people = config.settings.players == CoopMode::TwoPlayers;
    Menu menu{.heading = "DUEL"};
    const auto duel = std::ranges::find_if(
        config.gallery, [](const SharedLevelContent& trial) { return trial->level.is_duel(); });
    if (duel != config.gallery.end()) {
        add_duel_rules(menu, **duel);
        add_column(menu, top, {{"START", play_callback(context_, *duel)}});
        MenuItem players = setting_item(context_, setting_named("players"));
        players.style = MenuItem::MenuItemStyle::Text;
        players.label = "PLAYERS";
        players.help = "With two, a friend flies the rival. Otherwise a bot does.";
        menu.items.push_back(std::move(players));
        if (!has_two_people) menu.items.push_back(rival_item(config, (*duel)->assets));
    }
    add_column(menu, top, {back_choice()});
    fit_column(menu, top, 640);
    spread_column_for_touch(menu, context_, 640);
    if (has_two_people) add_controls(menu, context_, true);
    return menu;
}

}  // namespace toroids
