// Lists the settings, and plays a sample when the volume of the voice is changed.
#include "client/screens/options/options_screen.hpp"

#include "client/screens/options/keys_screen.hpp"

namespace toroids {

Menu OptionsScreen::menu() {
    constexpr Vec2 size{860, 54};
    const auto group = static_cast<SettingDef::SettingGroup>(tab_);
    Menu menu{.heading = "OPTIONS"};
    add_tabs(menu, {"GAME", "CONTROLS", "SOUND", "DISPLAY"}, tab_);
    Vec2 corner{menu_centre_x - size.x / 2, 200};
    for (const SettingDef& setting : all_settings()) {
        if (setting.group != group) continue;
        menu.items.push_back(item_for(setting));
        menu.items.back().box = box_at(corner, size);
        corner.y += size.y + 8;
    }
    if (group == SettingDef::SettingGroup::Controls)
        add_row(menu, corner.y + 30, {{"KEYS AND BUTTONS", [this] { open_keys(); }}});
    add_row(menu, bottom_row_top, {back_choice()});
    return menu;
}

MenuItem OptionsScreen::item_for(const SettingDef& setting) {
    MenuItem item = setting_item(context_, setting);
    if (setting.key == "voice")
        item.on_change = [this, change = item.on_change](std::size_t value) {
            change(value);
            play_voice_sample();
        };
    return item;
}

void OptionsScreen::play_voice_sample() {
    // Each sample has a different negative start time, so that it is heard as a new line.
    voice_sample_ = {.began = (voice_sample_ ? voice_sample_->began : Ticks{}) - Ticks{1},
                     .seconds = 1.5f,
                     .text = "Radio check.",
                     .voice_params = session().match().content->assets.radio.control};
}

void OptionsScreen::open_keys() {
    voice_sample_.reset();
    context_.screens.open<KeysScreen>(context_, context_.window.on_controller
                                                    ? KeyBindingLayout::Controller
                                                    : KeyBindingLayout::Solo);
}

SoundtrackState OptionsScreen::soundtrack() const {
    return {.line = voice_sample_,
            .intensity = menu_music_intensity,
            .volumes = context_.config.settings.volumes};
}

}  // namespace toroids
