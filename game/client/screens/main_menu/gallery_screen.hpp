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
    /// The gallery stays on the stack below the trial, and so keeps its selection.
    void show_trial(const SharedLevelContent& trial);
    void return_from_trial();

    std::size_t page_;
    OverlaySwitches overlays_before_trial_;
};

}  // namespace toroids
