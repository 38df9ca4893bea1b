// Lays out an enemy's portrait, mind, tell and counter.
#include "client/screens/expedition/codex_entry_screen.hpp"

#include "client/render/arena/ship_renderer.hpp"
#include "client/screens/content_reload.hpp"
#include "client/screens/play/play_screen.hpp"
#include "view/palette.hpp"

namespace toroids {

CodexEntryScreen::CodexEntryScreen(ClientContext& context, std::size_t index)
    : MenuScreen(context), index_(index) {
    if (context.config.gallery.empty()) load_gallery(context);
}

Menu CodexEntryScreen::menu() {
    const ExpeditionDef& def = context_.expedition.def();
    Menu menu;
    MenuChoices choices{back_choice()};
    // A reload may have left fewer entries.
    if (index_ >= def.codex.size()) {
        add_row(menu, bottom_row_top, choices);
        return menu;
    }
    const CodexEntry& entry = def.codex[index_];
    menu.heading = to_upper_case(entry.title);
    menu.colour = def.assets.ships[entry.ship].art.colour;
    add_panel(menu, {{24, 120}, {544, 640}}, menu.colour);
    menu.pictures.emplace_back([&def, ship = entry.ship](const Painter& painter, float time) {
        constexpr Vec2 at{284, 380};
        painter.circle(at, 226, {palette::grid * 0.6f, 1.6f});
        draw_ship_portrait(painter, def.assets, ship, at, 190,
                           degrees(-90 + 9 * std::sin(0.8f * time)));
    });
    constexpr ai::Box text_area{{556, 120}, {1256, 640}};
    add_panel(menu, text_area, menu.colour);
    const TextStyle body{17, palette::text};
    menu.blocks.push_back({inset(text_area, {26, 28}),
                           {{"MIND", {14, palette::mind}},
                            {entry.mind, {19, palette::white}, 4},
                            {entry.text, body, 12},
                            {"TELL", {14, palette::flame}, 24},
                            {entry.tell, body, 4},
                            {"COUNTER", {14, palette::accent}, 24},
                            {entry.counter, body, 4}}});
    const auto& trials = context_.config.gallery;
    const auto trial = std::ranges::find_if(trials, [&](const SharedLevelContent& level) {
        return std::filesystem::path(level->source.name)
            .generic_string()
            .ends_with(entry.trial + ".toml");
    });
    if (!entry.trial.empty() && trial != trials.end())
        choices.emplace(choices.begin(), "WATCH ITS TRIAL",
                        [this, level = *trial] { play_trial(context_, *this, "CODEX", level); });
    add_row(menu, bottom_row_top, choices);
    return menu;
}

}  // namespace toroids
