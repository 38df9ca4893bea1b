// The layout of the gallery: an index of techniques, each with a row of buttons for its trials.
#pragma once

#include "client/screens/game_config.hpp"
#include "client/screens/menu/menu.hpp"

namespace toroids {

struct GalleryRow {
    struct TrialButton {
        SharedLevelContent trial;
        float left = 0;
        float width = 0;
    };

    std::string technique;  ///< A technique with many trials has several rows.
    std::vector<TrialButton> buttons;
};

using GalleryPage = std::vector<GalleryRow>;

/// Groups the trials by technique, in alphabetical order, with those that name none last. There is
/// always at least one page.
std::vector<GalleryPage> lay_out_gallery(std::vector<SharedLevelContent> trials);

/// Adds a page's headings and buttons. `on_choose` receives the trial whose button was chosen.
void add_gallery_page(Menu& menu, const GalleryPage& page,
                      const std::function<void(const SharedLevelContent&)>& on_choose);

}  // namespace toroids
