// Lists the mods in stack order, turns them on and off, and moves them. Each change is saved, and
// takes effect at once.
#pragma once

#include "client/screens/menu/menu_screen.hpp"

namespace toroids {

class ModsScreen final : public MenuScreen {
public:
    using MenuScreen::MenuScreen;

    Menu menu() override;
    std::string caption_label() const override { return "mods"; }
    void on_content_replaced() override { contents_.clear(); }

private:
    /// The items of a row, from left to right.
    enum class RowItem : std::uint8_t { Switch, Earlier, Later, Count };

    void add_mod_row(Menu& menu, std::size_t index);
    void add_move_button(Menu& menu, std::size_t index, RowItem kind, const ai::Box& box);
    /// Saves the list as `change` leaves it, applies it, and selects `item` of the mod at `index`,
    /// wherever that mod then is.
    void change_list(std::size_t index, RowItem item,
                     const std::function<void(std::vector<KnownMod>&)>& change);
    const std::string& contents_of(const KnownMod& mod);

    std::size_t page_ = 0;
    std::map<std::filesystem::path, std::string> contents_;  // By the mod's folder.
};

}  // namespace toroids
