// Lists the trials by technique, and shows each with its own overlays.
#include "client/screens/main_menu/gallery_screen.hpp"

#include <fmt/format.h>

#include "client/screens/content_reload.hpp"
#include "client/screens/main_menu/gallery_layout.hpp"
#include "client/screens/menu/menu_layout.hpp"
#include "client/screens/play/play_screen.hpp"
#include "view/palette.hpp"

namespace toroids {

GalleryScreen::GalleryScreen(ClientContext& context, std::size_t page)
    : MenuScreen(context), page_(page) {
    if (context.config.gallery.empty()) load_gallery(context);
}

Menu GalleryScreen::menu() {
    const std::vector<GalleryPage> pages = lay_out_gallery(context_.config.gallery);
    // A reload may have left fewer pages.
    const std::size_t page = std::min(page_, pages.size() - 1);
    Menu menu{.heading = "GALLERY"};
    add_gallery_page(menu, pages[page], [this](const SharedLevelContent& trial) {
        play_trial(context_, *this, "GALLERY", trial);
    });
    MenuChoices choices{back_choice()};
    if (page + 1 < pages.size())
        choices.emplace_back("MORE", open_callback<GalleryScreen>(context_, page + 1));
    if (pages.size() > 1)
        menu.texts.push_back({{min_ui_size.x - 32, 66},
                              fmt::format("Page {} of {}", page + 1, pages.size()),
                              {15, palette::dim_text, TextAlign::Right}});
    add_row(menu, bottom_row_top, choices);
    return menu;
}

}  // namespace toroids
