// Lays out the choices of a new run beside the hull that is chosen.
#include "client/screens/expedition/hangar_screen.hpp"

#include "client/screens/expedition/abandon_run_screen.hpp"
#include "client/screens/expedition/career_progress.hpp"
#include "client/screens/expedition/career_screen.hpp"
#include "client/screens/expedition/hull_panel.hpp"
#include "client/screens/expedition/run_screen.hpp"
#include "client/screens/expedition/run_status.hpp"
#include "client/screens/main_menu/seed_screen.hpp"
#include "client/screens/mods/mods_in_use.hpp"
#include "platform/environment.hpp"
#include "view/palette.hpp"

namespace toroids {
namespace {

constexpr ai::Box hangar_hull_area{{620, 112}, {1256, 648}};
constexpr float hangar_left = 24;
constexpr float hangar_right = 604;

ai::Box hangar_row(std::size_t row) {
    return grid_cell({{hangar_left, 112}, {hangar_right, 160}}, {0, 4}, 1, row);
}

// Adds a ladder of the ranks, with the rule that the chosen one adds and the names of those before.
void add_rank_panel(Menu& menu, const ExpeditionDef& def, int rank, int highest_open, float top) {
    const ai::Box box{{hangar_left, top}, {hangar_right, 512}};
    const ai::Box inner = inset(box, {22, 18});
    const auto chosen = static_cast<std::size_t>(rank - 1);
    add_panel(menu, box, palette::flame);
    const float pitch = (inner.high.x - inner.low.x + 6) / static_cast<float>(def.ranks.size());
    for (std::size_t i = 0; i < def.ranks.size(); ++i)
        menu.rectangles.push_back(
            {grid_cell(box_at(inner.low, {pitch - 6, 8}), {6, 0}, def.ranks.size(), i),
             std::cmp_less(i, highest_open) ? palette::flame : palette::dim_text,
             i <= chosen ? 0.95f : 0.22f});
    std::string note;
    for (std::size_t i = 1; i < chosen; ++i)
        note += (note.empty() ? "Also: " : ", ") + def.ranks[i].title;
    if (note.empty() && rank == highest_open && chosen + 1 < def.ranks.size())
        note = fmt::format("A win opens rank {}, {}.", rank + 1, def.ranks[chosen + 1].title);
    menu.blocks.push_back(
        {{inner.low + Vec2{0, 24}, inner.high},
         {{fmt::format("RANK {}: {}", rank, to_upper_case(def.ranks[chosen].title)),
           {17, palette::flame}},
          {rank <= highest_open ? "" : fmt::format("Locked. Win a run at rank {}.", rank - 1),
           {15, palette::gold},
           2},
          {def.ranks[chosen].text, {15, palette::text}, 2},
          {note, {13.5f, palette::dim_text}, 6}}});
}

}  // namespace

HangarScreen::HangarScreen(ClientContext& context) : MenuScreen(context) {
    const ExpeditionDef& def = context.expedition.def();
    const Career& career = context.store.career();
    const auto latest = std::ranges::find(career.history, false, &RunRecord::is_daily);
    if (latest == career.history.end()) return;
    rank_ = std::clamp(latest->rank, 1, highest_open_rank(def, career));
    for (std::size_t seat = 0; seat < std::min(latest->hulls.size(), hulls_.size()); ++seat) {
        const auto hull = def.hulls.find(latest->hulls[seat]);
        if (hull && has_unlock(def, career, def.hulls[*hull].unlock))
            hulls_.at(seat) = latest->hulls[seat];
    }
}

std::size_t HangarScreen::seats() const {
    return context_.config.settings.players == CoopMode::Solo ? 1 : 2;
}

HullId HangarScreen::hull_of_seat(std::size_t seat) const {
    return context_.expedition.def().hulls.find(hulls_.at(seat)).value_or(HullId{});
}

Menu HangarScreen::menu() {
    const ExpeditionDef& def = context_.expedition.def();
    const Career& career = context_.store.career();
    rank_ = std::min(rank_, static_cast<int>(def.ranks.size()));  // A reload may have left fewer.
    Menu menu{.heading = "EXPEDITION"};
    add_setup_items(menu);
    add_rank_panel(menu, def, rank_, highest_open_rank(def, career),
                   menu.items.back().box.high.y + 12);
    add_start_items(menu);
    MenuChoices choices{back_choice()};
    for (std::size_t tab = 0; tab < career_tab_names.size(); ++tab)
        choices.emplace_back(career_tab_names.at(tab),
                             open_callback<CareerScreen>(context_, static_cast<CareerTab>(tab)));
    add_row(menu, bottom_row_top + 6, choices);
    for (std::size_t i = 0; i < menu.items.size(); ++i) {
        const HullId hull = hull_of_seat(i < seats() ? i : shown_seat_);
        menu.items[i].add_details = [&def, &career, hull](Menu& shown) {
            add_hull_panel(shown, def, career, hull, hangar_hull_area);
        };
    }
    return menu;
}

void HangarScreen::add_setup_items(Menu& menu) {
    const ExpeditionDef& def = context_.expedition.def();
    std::vector<std::string> titles(def.hulls.all().size());
    std::ranges::transform(def.hulls.all(), titles.begin(), &PlayerHullDef::title);
    for (std::size_t seat = 0; seat < seats(); ++seat)
        menu.items.push_back({.style = MenuItem::MenuItemStyle::Setting,
                              .box = hangar_row(seat),
                              .label = seats() > 1 ? fmt::format("Player {}", seat + 1) : "Hull",
                              .values = titles,
                              .value = index_of(hull_of_seat(seat)),
                              .on_change = [this, &def, seat](std::size_t hull) {
                                  hulls_.at(seat) = def.hulls.names()[hull];
                                  shown_seat_ = seat;
                              }});
    std::vector<std::string> ranks(def.ranks.size());
    for (std::size_t i = 0; i < ranks.size(); ++i)
        ranks[i] = fmt::format("{} of {}", i + 1, ranks.size());
    menu.items.push_back({.style = MenuItem::MenuItemStyle::Setting,
                          .box = hangar_row(seats()),
                          .label = "Rank",
                          .help = "Each rank gives the enemy a new ability. A win opens the next.",
                          .values = std::move(ranks),
                          .value = static_cast<std::size_t>(rank_ - 1),
                          .on_change = [this](std::size_t i) { rank_ = static_cast<int>(i) + 1; }});
    const ai::Box row = inset(hangar_row(seats() + 1), {0, 2});
    const std::string help = "The same seed gives the same maps.";
    menu.items.push_back({MenuItem::MenuItemStyle::Button,
                          {row.low, row.high - Vec2{212, 0}},
                          fmt::format("SEED: {}", context_.runs.chosen_seed()),
                          open_callback<SeedScreen>(context_),
                          help});
    menu.items.push_back({MenuItem::MenuItemStyle::Button,
                          {{row.high.x - 200, row.low.y}, row.high},
                          "NEW SEED",
                          [this] { context_.runs.choose_random_seed(); },
                          help});
}

void HangarScreen::add_start_items(Menu& menu) {
    const ExpeditionDef& def = context_.expedition.def();
    RunSetup setup{context_.runs.chosen_seed(), rank_, context_.config.settings.difficulty};
    for (std::size_t seat = 0; seat < seats(); ++seat)
        setup.hulls.push_back(def.hulls.name(hull_of_seat(seat)));
    const std::optional<std::string> problem = obstacle();
    menu.initial_selection = menu.items.size();
    menu.items.push_back(
        {.style = MenuItem::MenuItemStyle::Button,
         .box = {{hangar_left, 526}, {hangar_right, 586}},
         .label = "START",
         .on_choose = [this, setup] { start(setup, false); },
         .help = problem.value_or(fmt::format(
             "Fight through {} regions with one build, against a commander that studies you.",
             def.regions.size())),
         .colour = palette::gold,
         .is_enabled = !problem});
    const std::string today = platform::local_date();
    const RunSetup daily = daily_setup(def, today, seats());
    menu.items.push_back(
        {MenuItem::MenuItemStyle::Button,
         {{hangar_left, 598}, {hangar_right, 648}},
         "DAILY RUN",
         [this, daily] { start(daily, true); },
         fmt::format(
             "The run for {} is the same for everyone{}. You fly the {}, with nothing locked.",
             today, game_changing_mods(def.assets).empty() ? "" : " who has the same mods",
             hull_titles(def, std::span(daily.hulls).first(1)))});
}

std::optional<std::string> HangarScreen::obstacle() const {
    const ExpeditionDef& def = context_.expedition.def();
    const Career& career = context_.store.career();
    for (std::size_t seat = 0; seat < seats(); ++seat) {
        const PlayerHullDef& hull = def.hulls[hull_of_seat(seat)];
        if (!has_unlock(def, career, hull.unlock))
            return fmt::format("The {} is locked. {}.", hull.title, def.unlocks[*hull.unlock].text);
    }
    if (rank_ > highest_open_rank(def, career))
        return fmt::format("Rank {} is locked. Win a run at rank {}.", rank_, rank_ - 1);
    return std::nullopt;
}

void HangarScreen::start(const RunSetup& setup, bool is_daily) {
    const MenuCallback begin = [&context = context_, setup, is_daily] {
        if (!context.config.seed) context.runs.choose_random_seed();
        start_expedition(context, setup, is_daily);
    };
    if (const SavedRun* saved = context_.store.expedition()) {
        context_.screens.open<AbandonRunScreen>(context_, saved->record(), begin);
    } else {
        begin();
    }
}

void open_hangar(ClientContext& context) try {
    context.screens.open<HangarScreen>(context);
} catch (const ContentError& error) {
    context.notices.add_and_log(error.what());
}

}  // namespace toroids
