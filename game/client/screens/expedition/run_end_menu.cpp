// Lays out the result of a run: its figures, what it earned, and its build.
#include <fmt/ranges.h>

#include "client/render/arena/ship_renderer.hpp"
#include "client/render/hud/hud.hpp"
#include "client/screens/expedition/run_menus.hpp"
#include "client/screens/expedition/run_status.hpp"
#include "view/palette.hpp"

namespace toroids {

Menu run_end_menu(const ExpeditionDef& def, const SavedRun& saved, const MenuChoices& choices,
                  std::size_t& build_page) {
    const Run& run = saved.run;
    const bool has_won = run.phase == RunPhase::Won;
    Menu menu{.heading = has_won ? "EXPEDITION WON"
                                 : "LOST IN " + to_upper_case(def.regions[run.region].title),
              .colour = has_won ? palette::gold : palette::danger};
    int counters = 0;
    for (const auto& [ploy, count] : run.counters) counters += count;
    menu.texts.push_back({{menu_centre_x, 110},
                          fmt::format("Score {}     Sectors {}     Time {}     Counters {}",
                                      with_digit_groups(run.score), run.sectors_cleared,
                                      minutes_and_seconds(run.time), counters),
                          {20, palette::gold, TextAlign::Centre}});
    menu.texts.push_back({{menu_centre_x, 150},
                          describe_run(def, saved.record()),
                          {15, palette::dim_text, TextAlign::Centre}});
    const SeatBuilds builds = builds_of(def, run);
    add_column_and_builds(menu, 190, choices, builds, def.assets.upgrades, build_page);
    const ai::Box column = menu.items.front().box;
    menu.pictures.emplace_back(
        [&def, ship = hull_of(def, run, 0).ship, has_won,
         at = Vec2{(column.low.x + column.high.x) / 2, 530}](const Painter& painter, float time) {
            draw_ship_portrait(painter.faded(has_won ? 1 : 0.5f), def.assets, ship, at, 100,
                               degrees(has_won ? -90 : 8 * time));
        });
    std::string earned = fmt::format("{}", fmt::join(saved.earned, ".  "));
    if (earned.empty() && saved.marks.ranking() == ScoreRanking::Assisted)
        earned = "An assisted run earns no medals, unlocks or ranks.";
    menu.blocks.push_back(
        {{{20, 718}, {1260, 796}},
         {{earned,
           {15, saved.earned.empty() ? palette::dim_text : palette::exit, TextAlign::Centre}}}});
    return menu;
}

}  // namespace toroids
