// Lists the trials, and shows each with its own overlays.
#include "client/screens/main_menu/gallery_screen.hpp"

#include "client/screens/content_reload.hpp"
#include "client/screens/main_menu/level_grid.hpp"
#include "client/screens/main_menu/title_screen.hpp"
#include "client/screens/play/play_screen.hpp"

namespace toroids {

GalleryScreen::GalleryScreen(ClientContext& context, std::size_t page)
    : MenuScreen(context), page_(page) {
    if (context.config.gallery.empty()) load_gallery(context);
}

Menu GalleryScreen::menu() {
    const std::vector<SharedLevelContent>& trials = context_.config.gallery;
    Menu menu{.heading = "GALLERY"};
    const bool has_more = add_level_grid(menu, page_, trials.size(), [&](std::size_t i) {
        return MenuItem{.label = trials[i]->level.name,
                        .on_choose = [this, trial = trials[i]] { show_trial(trial); },
                        .help = trials[i]->level.about};
    });
    MenuChoices choices{back_choice()};
    if (has_more) choices.emplace_back("MORE", open_callback<GalleryScreen>(context_, page_ + 1));
    add_row(menu, bottom_row_top, choices);
    return menu;
}

void GalleryScreen::show_trial(const SharedLevelContent& trial) {
    overlays_before_trial_ = context_.config.overlays;
    context_.config.overlays = {.shown = true, .chosen = trial->level.overlays};
    context_.runs.start_trial(trial);
    context_.screens.open<PlayScreen>(context_,
                                      LeaveLevelChoice{"GALLERY", [this] { return_from_trial(); }});
    context_.notices.add(trial->level.about);
}

void GalleryScreen::return_from_trial() {
    start_menu_demo(context_);
    context_.screens.close_above(*this);
    context_.config.overlays = overlays_before_trial_;
    context_.notices.clear();
}

}  // namespace toroids
