// The menu from which an Expedition starts. The player chooses the hulls, the rank and the seed.
#pragma once

#include "client/screens/menu/menu_screen.hpp"

namespace toroids {

class HangarScreen final : public MenuScreen {
public:
    /// Opens with the hulls and the rank of the latest run. Throws ContentError.
    explicit HangarScreen(ClientContext& context);

    Menu menu() override;
    std::string caption_label() const override { return "hangar"; }

private:
    std::size_t seats() const;
    HullId hull_of_seat(std::size_t seat) const;
    void add_setup_items(Menu& menu);
    void add_start_items(Menu& menu);
    /// Returns why the chosen run cannot start, or nothing if it can.
    std::optional<std::string> obstacle() const;
    /// Asks first if a run is saved.
    void start(const RunSetup& setup, bool is_daily);

    std::array<std::string, max_seats> hulls_;
    int rank_ = 1;
    std::size_t shown_seat_ = 0;  // The seat whose hull was changed last.
};

/// Shows a notice in place of the hangar if the definitions have an error.
void open_hangar(ClientContext& context);

}  // namespace toroids
