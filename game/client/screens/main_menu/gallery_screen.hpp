// The list of trials. Each trial is a level that shows one AI technique, played by the autopilot.
#pragma once

#include "client/screens/menu/menu_screen.hpp"

namespace toroids {

class GalleryScreen final : public MenuScreen {
public:
    explicit GalleryScreen(ClientContext& context, std::size_t page = 0);

    Menu menu() override;
    std::string caption_label() const override { return "gallery"; }

private:
    std::size_t page_;
};

}  // namespace toroids
