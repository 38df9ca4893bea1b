// The menu after a fight of an Expedition: what the enemy tried, what was countered, and the
// reward.
#pragma once

#include "client/screens/play/interrupting_menu_screen.hpp"

namespace toroids {

/// The ExpeditionTracker must have a report.
class SectorDebriefScreen final : public InterruptingMenuScreen {
public:
    using InterruptingMenuScreen::InterruptingMenuScreen;

    Menu menu() override;
    std::string caption_label() const override { return "debrief"; }
    /// Goes on by itself if the autopilot flies every seat.
    void tick(const PlayerInputs& inputs) override;

protected:
    void go_back() override;
};

}  // namespace toroids
