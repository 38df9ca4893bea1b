#include "client/saves/settings.hpp"

#include <algorithm>

namespace toroids {
namespace {

using SettingGroup = SettingDef::SettingGroup;

// `path` is the chain of member pointers that leads from Settings to the field.
template <auto... path>
SettingDef make_setting(std::string_view key, SettingGroup group, std::string_view label,
                        std::string_view help, std::vector<std::string> values = {"off", "on"}) {
    return {
        key,
        group,
        label,
        help,
        std::move(values),
        [](const Settings& settings) { return static_cast<std::size_t>((settings.*....*path)); },
        [](Settings& settings, std::size_t value) {
            auto& field = (settings.*....*path);
            field = static_cast<std::remove_reference_t<decltype(field)>>(value);
        }};
}

template <auto channel>
SettingDef make_volume_setting(std::string_view key, std::string_view label,
                               std::string_view help) {
    std::vector<std::string> levels;
    for (int level = 0; level <= Volumes::full; ++level) levels.push_back(std::to_string(level));
    return make_setting<&Settings::volumes, channel>(key, SettingGroup::Sound, label, help, levels);
}

}  // namespace

std::span<const SettingDef> all_settings() {
    static const std::vector<SettingDef> definitions{
        make_setting<&Settings::difficulty>(
            "difficulty", SettingGroup::Game, "Difficulty",
            "How many attack at once, how sharp they are, and which "
            "tactics they dare. From the next game.",
            {difficulty_names.begin(), difficulty_names.end()}),
        make_setting<&Settings::players>(
            "players", SettingGroup::Game, "Players",
            "A second seat for a friend, on the keyboard or a controller, or "
            "for an autopilot. From the next game.",
            {"one", "two", "with autopilot"}),
        make_setting<&Settings::speed>("speed", SettingGroup::Game, "Game speed",
                                       "A score made below 100% is marked as slowed.",
                                       {"50%", "75%", "100%", "125%"}),
        make_setting<&Settings::auto_fire>(
            "auto_fire", SettingGroup::Game, "Auto-fire",
            "The gun fires by itself, and the fire button holds it."),
        make_setting<&Settings::mouse_aim>("mouse_aim", SettingGroup::Controls, "Mouse aim",
                                           "The keys fly across the screen and the mouse aims. Its "
                                           "buttons fire, jump and shield."),
        make_setting<&Settings::twin_stick>("twin_stick", SettingGroup::Controls, "Twin-stick aim",
                                            "The left stick flies. The right one aims and fires."),
        make_setting<&Settings::rumble>("rumble", SettingGroup::Controls, "Rumble",
                                        "A controller shakes when you are hit, and when you kill."),
        make_volume_setting<&Volumes::effects>("effects", "Effects",
                                               "Shots, explosions and warnings."),
        make_volume_setting<&Volumes::voice>("voice", "Voice", "What is said on the radio."),
        make_volume_setting<&Volumes::music>("music", "Music", "It follows the fight."),
        make_setting<&Settings::captions>("captions", SettingGroup::Sound, "Captions",
                                          "The radio in writing, at the speaker and in a log."),
        make_setting<&Settings::full_screen>("full_screen", SettingGroup::Display, "Full screen",
                                             "F11 does this too."),
        make_setting<&Settings::camera>(
            "camera", SettingGroup::Display, "Camera",
            "Centred keeps your ship in the middle, and the world wraps round it.",
            {"fixed", "centred"}),
        make_setting<&Settings::quality>("quality", SettingGroup::Display, "Quality",
                                         "On automatic, detail is shed when frames run late.",
                                         {"automatic", "high", "medium", "low"}),
        make_setting<&Settings::text_size>(
            "text_size", SettingGroup::Display, "Text size",
            "Of menus, gauges and captions, as far as the window has room.",
            {"normal", "large", "largest"}),
        make_setting<&Settings::accessibility, &AccessibilityOptions::safe_colours>(
            "palette", SettingGroup::Display, "Palette",
            "For colour-blind players: friends are blue, enemies orange, and rocks grey.",
            {"full", "colour-blind"}),
        make_setting<&Settings::accessibility, &AccessibilityOptions::shake>(
            "shake", SettingGroup::Display, "Screen shake", "On hits and explosions."),
        make_setting<&Settings::accessibility, &AccessibilityOptions::flashes>(
            "flashes", SettingGroup::Display, "Flashes",
            "Of explosions, guns, and ships that are hit."),
    };
    return definitions;
}

const SettingDef& setting_named(std::string_view key) {
    return *std::ranges::find(all_settings(), key, &SettingDef::key);
}

void apply_changes(const Settings& before, const Settings& after, Settings& settings) {
    for (const SettingDef& setting : all_settings()) {
        if (setting.get(before) != setting.get(after)) setting.set(settings, setting.get(after));
    }
    for (std::size_t layout = 0; layout < layout_names.size(); ++layout) {
        for (const BindingSlot slot : slots_of(static_cast<KeyBindingLayout>(layout))) {
            if (before.bindings[slot] != after.bindings[slot])
                settings.bindings.bind(slot, after.bindings[slot]);
        }
    }
    settings.bindings.bind_unbound();
}

}  // namespace toroids
