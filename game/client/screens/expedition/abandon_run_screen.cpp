// Describes the run that would be abandoned.
#include "client/screens/expedition/abandon_run_screen.hpp"

#include "client/screens/expedition/run_status.hpp"
#include "view/palette.hpp"

namespace toroids {

Menu AbandonRunScreen::menu() {
    constexpr ai::Box box{{190, 220}, {1090, 420}};
    Menu menu{.heading = "ABANDON YOUR RUN?", .colour = palette::flame};
    add_panel(menu, box, palette::flame);
    menu.blocks.push_back({inset(box, {24, 40}),
                           {{describe_run(context_.expedition.def(), saved_),
                             {19, palette::white, TextAlign::Centre}},
                            {fmt::format("Sectors {}     Upgrades {}     Time {}", saved_.sectors,
                                         saved_.upgrades.size(), minutes_and_seconds(saved_.time)),
                             {17, palette::gold, TextAlign::Centre},
                             12},
                            {"A new run takes its place, and it goes into the history.",
                             {16, palette::dim_text, TextAlign::Centre},
                             22}}});
    add_row(menu, 460, {back_choice("KEEP IT"), {"ABANDON IT", start_new_run_}});
    return menu;
}

}  // namespace toroids
