// Names the mods that are missing. The player may turn them on, and come back.
#include "client/screens/expedition/missing_mods_screen.hpp"

#include "client/screens/mods/mods_in_use.hpp"
#include "client/screens/mods/mods_screen.hpp"
#include "view/palette.hpp"

namespace toroids {

Menu MissingModsScreen::menu() {
    constexpr ai::Box box{{190, 220}, {1090, 420}};
    const GameConfig& config = context_.config;
    const std::vector<std::string> missing = missing_mods(needs_, config.endless->assets);
    if (missing.empty()) {
        Menu menu{.heading = "YOUR RUN HAS ITS MODS"};
        add_row(menu, 380, {back_choice(), {"CONTINUE", resume_}});
        return menu;
    }
    Menu menu{.heading = missing.size() == 1 ? "YOUR RUN NEEDS A MOD" : "YOUR RUN NEEDS MODS",
              .colour = palette::flame};
    add_panel(menu, box, palette::flame);
    menu.blocks.push_back(
        {inset(box, {24, 40}),
         {{fmt::format("It needs {}.", describe_missing_mods(missing, config.mods.known)),
           {19, palette::white, TextAlign::Centre}},
          {"The run stays saved. If you go on without, a missing hull is flown as the first hull, "
           "missing upgrades do nothing, and the map may change.",
           {16, palette::dim_text, TextAlign::Centre},
           22}}});
    add_row(
        menu, 460,
        {back_choice(), {"MODS", open_callback<ModsScreen>(context_)}, {"GO ON WITHOUT", resume_}});
    return menu;
}

}  // namespace toroids
