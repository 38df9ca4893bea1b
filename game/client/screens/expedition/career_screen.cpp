// Lays out each tab as pages of cells in a grid.
#include "client/screens/expedition/career_screen.hpp"

#include <fmt/ranges.h>

#include "client/render/arena/ship_renderer.hpp"
#include "client/render/hud/hud.hpp"
#include "client/screens/expedition/career_progress.hpp"
#include "client/screens/expedition/codex_entry_screen.hpp"
#include "client/screens/expedition/run_status.hpp"
#include "client/screens/mods/mods_in_use.hpp"
#include "view/palette.hpp"

namespace toroids {
namespace {

struct CareerGrid {
    std::size_t columns = 1;
    std::size_t rows = 1;
    std::size_t count = 0;  // The cells on all the pages.
    std::string note;       // A line under the tabs.
    std::function<void(Menu&, std::size_t index, const ai::Box&)> add_cell;
};

CareerGrid codex_grid(ClientContext& context) {
    const ExpeditionDef& def = context.expedition.def();
    const auto is_met = [&def, &career = context.store.career()](const CodexEntry& entry) {
        return career.enemies_met.contains(def.assets.ships.name(entry.ship));
    };
    const auto add_cell = [&context, &def, is_met](Menu& menu, std::size_t index,
                                                   const ai::Box& box) {
        const CodexEntry& entry = def.codex[index];
        const bool is_known = is_met(entry);
        const float middle = (box.low.x + box.high.x) / 2;
        menu.items.push_back({.style = MenuItem::MenuItemStyle::Frame,
                              .box = box,
                              .label = is_known ? entry.title : "Unknown",
                              .on_choose = open_callback<CodexEntryScreen>(context, index),
                              .help = is_known ? entry.text : "You have not met this enemy.",
                              .colour = def.assets.ships[entry.ship].art.colour,
                              .is_enabled = is_known});
        menu.pictures.emplace_back([&def, ship = entry.ship, is_known,
                                    at = Vec2{middle, box.low.y + 55}](const Painter& painter,
                                                                       float /*time*/) {
            draw_ship_portrait(painter, def.assets, ship, at, 42, degrees(-90),
                               is_known ? std::nullopt : std::optional(palette::dim_text * 0.3f));
        });
        menu.texts.push_back(
            {{middle, box.high.y - 28},
             is_known ? entry.title : "?",
             {13.5f, is_known ? palette::text : palette::dim_text, TextAlign::Centre},
             box.high.x - box.low.x - 4});
    };
    return {6, 3, def.codex.size(),
            fmt::format("You have met {} of {} enemies.", std::ranges::count_if(def.codex, is_met),
                        def.codex.size()),
            add_cell};
}

// A medal is a star inside a ring, which fills as the counters add up.
void draw_medal(const Painter& painter, Vec2 at, float progress) {
    const bool is_earned = progress >= 1;
    Polyline star;
    for (int i = 0; i < 10; ++i)
        star.push_back(at + direction(degrees(-90 + 36 * static_cast<float>(i))) *
                                (i % 2 == 0 ? 16.0f : 7.0f));
    if (is_earned) painter.fill(at, star, palette::gold, 0.8f);
    painter.path(
        star, {is_earned ? palette::gold : palette::dim_text * 0.5f, 1.8f, is_earned ? 1.0f : 0.0f},
        true);
    painter.circle(at, 23, {palette::dim_text * 0.25f, 2.4f});
    if (progress > 0)
        painter.arc(at, 23, degrees(-90), ai::full_turn * std::min(progress, 1.0f),
                    {palette::gold, 2.6f});
}

// Adds a cell with a medal, a title, a figure to its right, and a line of detail.
void add_award_cell(Menu& menu, const ai::Box& box, float progress, std::string title,
                    std::string figure, std::string detail) {
    const bool is_earned = progress >= 1;
    add_panel(menu, box, is_earned ? palette::gold : palette::dim_text);
    menu.pictures.emplace_back(
        [at = Vec2{box.low.x + 38, (box.low.y + box.high.y) / 2}, progress](
            const Painter& painter, float /*time*/) { draw_medal(painter, at, progress); });
    menu.texts.push_back(
        {{box.high.x - 14, box.low.y + 11},
         std::move(figure),
         {13.5f, is_earned ? palette::gold : palette::dim_text, TextAlign::Right}});
    menu.texts.push_back({box.low + Vec2{76, 9},
                          std::move(title),
                          {15, is_earned ? palette::gold : palette::white}});
    menu.blocks.push_back({{box.low + Vec2{76, 31}, box.high - Vec2{12, 6}},
                           {{std::move(detail), {13.5f, palette::dim_text}}}});
}

// Returns text such as "Sapper: Minefields", which names the first enemy that tries the ploy.
std::string medal_title(const ExpeditionDef& def, const EnemyPloy& ploy) {
    for (const ShipTypeId ship : ploy.ships) {
        const auto enemy = std::ranges::find(def.codex, ship, &CodexEntry::ship);
        if (enemy != def.codex.end()) return enemy->title + ": " + ploy.title;
    }
    return ploy.title;
}

CareerGrid medal_grid(const ExpeditionDef& def, const Career& career) {
    const std::vector<MedalProgress> medals = medals_of(def, career);
    const int needed = def.economy.counters_for_medal;
    return {
        2, 6, medals.size(),
        fmt::format("Counter a tactic {} times in one run: take no hit from it, and strike back.",
                    needed),
        [&def, medals, needed](Menu& menu, std::size_t index, const ai::Box& box) {
            const auto [ploy, counters, is_earned] = medals[index];
            add_award_cell(menu, box, static_cast<float>(counters) / static_cast<float>(needed),
                           medal_title(def, def.assets.ploys[ploy]),
                           is_earned ? fmt::format("BEST {}", counters)
                                     : fmt::format("{} OF {}", counters, needed),
                           def.assets.ploys[ploy].counter);
        }};
}

CareerGrid unlock_grid(const ExpeditionDef& def, const Career& career) {
    const Achievements have = achievements_of(def, career);
    return {
        1, 6, def.unlocks.all().size(),
        fmt::format("Runs finished {}     Most regions {}     Medals {}     Ranks open {} of {}",
                    have.runs, have.regions, have.medals, highest_open_rank(def, career),
                    def.ranks.size()),
        [&def, have](Menu& menu, std::size_t index, const ai::Box& box) {
            const auto unlock = static_cast<UnlockId>(index);
            const Achievements& needs = def.unlocks[unlock].needs;
            const int done = std::min(have.runs, needs.runs) +
                             std::min(have.regions, needs.regions) +
                             std::min(have.medals, needs.medals);
            const int total = needs.runs + needs.regions + needs.medals;
            add_award_cell(menu, box,
                           done == total ? 1 : static_cast<float>(done) / static_cast<float>(total),
                           def.unlocks[unlock].text,
                           done == total ? "UNLOCKED" : fmt::format("{} OF {}", done, total),
                           "Unlocks " + describe_unlock(def, unlock));
        }};
}

void add_history_cell(Menu& menu, const ExpeditionDef& def, const RunRecord& run,
                      const ai::Box& box) {
    constexpr std::array outcome_colours{palette::dim_text, palette::danger, palette::gold};
    const Colour colour = outcome_colours.at(index_of(run.outcome));
    std::vector<std::string> titles;
    const std::vector<UpgradeId> held = upgrades_of(def, {run.upgrades});
    float x = box.low.x + 570;
    for (const UpgradeStack& stack : stack_upgrades(held)) {
        titles.push_back(def.assets.upgrades[stack.upgrade].title);
        if (x < box.high.x - 20)
            menu.icons.push_back(
                {def.assets.upgrades[stack.upgrade].icon, {x, box.low.y + 49}, 0.75f});
        x += 26;
    }
    const std::string mods =
        run.marks.mods.empty() ? "" : fmt::format("Played with the {}. ", describe_mods(run.marks));
    menu.items.push_back({.style = MenuItem::MenuItemStyle::Frame,
                          .box = box,
                          .label = run.date,
                          .help = fmt::format("{}{}", mods, fmt::join(titles, ", ")),
                          .colour = colour});
    const auto add = [&](Vec2 offset, std::string text, TextStyle style, float width) {
        menu.texts.push_back({box.low + offset, std::move(text), style, width});
    };
    add({18, 13}, to_upper_case(run_outcome_names.at(index_of(run.outcome))), {15, colour}, 160);
    add({190, 13}, describe_run(def, run), {15, run.is_daily ? palette::accent : palette::text},
        860);
    add({box.high.x - box.low.x - 16, 13}, with_digit_groups(run.score),
        {15, palette::gold, TextAlign::Right}, 160);
    add({18, 42}, run.date, {13.5f, palette::dim_text}, 160);
    add({190, 42},
        fmt::format("Sectors {}     Time {}", run.sectors, minutes_and_seconds(run.time)),
        {13.5f, palette::dim_text}, 360);
}

CareerGrid history_grid(const ExpeditionDef& def, const Career& career) {
    return {1, 6, career.history.size(),
            career.history.empty() ? "No run has ended yet."
                                   : "Your latest runs, with the newest first.",
            [&def, &career](Menu& menu, std::size_t index, const ai::Box& box) {
                add_history_cell(menu, def, career.history[index], box);
            }};
}

CareerGrid career_grid(ClientContext& context, CareerTab tab) {
    const ExpeditionDef& def = context.expedition.def();
    switch (tab) {
        case CareerTab::Codex: break;
        case CareerTab::Medals: return medal_grid(def, context.store.career());
        case CareerTab::Unlocks: return unlock_grid(def, context.store.career());
        case CareerTab::History: return history_grid(def, context.store.career());
    }
    return codex_grid(context);
}

}  // namespace

Menu CareerScreen::menu() {
    constexpr Vec2 corner{20, 196};
    constexpr Vec2 size{1246, 468};
    constexpr Vec2 gap{6, 6};
    const CareerGrid grid = career_grid(context_, static_cast<CareerTab>(tab_));
    const bool has_mods = !game_changing_mods(context_.expedition.def().assets).empty();
    Menu menu{.heading = has_mods ? "CAREER, WITH MODS" : "CAREER"};
    add_tabs(menu, {career_tab_names.begin(), career_tab_names.end()}, tab_);
    menu.items.back().box = box_at({90, 102}, {1100, 46});
    if (has_mods || context_.store.career().modded != CareerTotals{})
        menu.items.back().help = "What modded runs earn counts only while a mod is on.";
    menu.items.back().on_change = [this](std::size_t tab) {
        tab_ = tab;
        page_ = 0;
    };
    menu.texts.push_back(
        {{menu_centre_x, 165}, grid.note, {15, palette::dim_text, TextAlign::Centre}});
    const std::size_t per_page = grid.columns * grid.rows;
    MenuChoices choices{back_choice()};
    add_page_choice(choices, grid.count, per_page, page_);
    add_row(menu, bottom_row_top + 8, choices);
    const ai::Box first = box_at(corner, Vec2{size.x / static_cast<float>(grid.columns),
                                              size.y / static_cast<float>(grid.rows)} -
                                             gap);
    for (std::size_t i = page_ * per_page; i < std::min(grid.count, (page_ + 1) * per_page); ++i)
        grid.add_cell(menu, i, grid_cell(first, gap, grid.columns, i % per_page));
    return menu;
}

}  // namespace toroids
