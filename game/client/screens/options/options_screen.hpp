// The options, with a tab for each group of settings.
#pragma once

#include "client/screens/menu/menu_screen.hpp"

namespace toroids {

class OptionsScreen final : public MenuScreen {
public:
    explicit OptionsScreen(ClientContext& context, std::size_t tab = 0)
        : MenuScreen(context), tab_(tab) {}

    Menu menu() override;
    std::string caption_label() const override { return "options"; }
    SoundtrackState soundtrack() const override;

private:
    MenuItem item_for(const SettingDef& setting);
    void play_voice_sample();
    void open_keys();

    std::size_t tab_;  // The index of a SettingGroup.
    std::optional<RadioLineView> voice_sample_;
};

}  // namespace toroids
