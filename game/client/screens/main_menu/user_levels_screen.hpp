// The list of the levels in the user's data folder.
#pragma once

#include "client/screens/menu/menu_screen.hpp"

namespace toroids {

class UserLevelsScreen final : public MenuScreen {
public:
    /// `previous_page` is the screen below this one, or null for the first page.
    explicit UserLevelsScreen(ClientContext& context, UserLevelsScreen* previous_page = nullptr);

    Menu menu() override;
    std::string caption_label() const override { return "your levels"; }

private:
    void read_levels();
    /// Reads the files again, and closes any page that is left empty.
    void rescan();
    MenuItem item_for(const UserLevels::UserLevel& entry);

    UserLevelsScreen* previous_page_;
    std::size_t page_;
    std::shared_ptr<UserLevels> levels_;  // All the pages share one list.
};

}  // namespace toroids
