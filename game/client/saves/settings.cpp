#include "client/saves/settings.hpp"

#include <algorithm>

namespace toroids {
namespace {

using Group = SettingDef::SettingGroup;

// `path` is the chain of member pointers that leads from Settings to the field.
template <auto... path>
SettingDef option(std::string_view key, Group group, std::string_view label, std::string_view help,
                  std::vector<std::string> values = {"off", "on"}) {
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
SettingDef volume(std::string_view key, std::string_view label, std::string_view help) {
    std::vector<std::string> levels;
    for (int level = 0; level <= Volumes::full; ++level) levels.push_back(std::to_string(level));
    return option<&Settings::volumes, channel>(key, Group::Sound, label, help, levels);
}

}  // namespace

std::span<const SettingDef> all_options() {
    static const std::vector<SettingDef> options{
        option<&Settings::difficulty>("difficulty", Group::Game, "Difficulty",
                                      "How many attack at once, how sharp they are, and which "
                                      "tactics they dare. From the next game.",
                                      {difficulty_names.begin(), difficulty_names.end()}),
        option<&Settings::crew>("players", Group::Game, "Players",
                                "A second seat for a friend, on the keyboard or a controller, or "
                                "for an autopilot. From the next game.",
                                {"one", "two", "with autopilot"}),
        option<&Settings::speed>("speed", Group::Game, "Game speed",
                                 "A score made below 100% is marked as slowed.",
                                 {"50%", "75%", "100%", "125%"}),
        option<&Settings::auto_fire>("auto_fire", Group::Game, "Auto-fire",
                                     "The gun fires by itself, and the fire button holds it."),
        option<&Settings::mouse_aim>("mouse_aim", Group::Controls, "Mouse aim",
                                     "The keys fly across the screen and the mouse aims. Its "
                                     "buttons fire, jump and shield."),
        option<&Settings::twin_stick>("twin_stick", Group::Controls, "Twin-stick aim",
                                      "The left stick flies. The right one aims and fires."),
        option<&Settings::rumble>("rumble", Group::Controls, "Rumble",
                                  "A controller shakes when you are hit, and when you kill."),
        volume<&Volumes::effects>("effects", "Effects", "Shots, explosions and warnings."),
        volume<&Volumes::voice>("voice", "Voice", "What is said on the radio."),
        volume<&Volumes::music>("music", "Music", "It follows the fight."),
        option<&Settings::captions>("captions", Group::Sound, "Captions",
                                    "The radio in writing, at the speaker and in a log."),
        option<&Settings::full_screen>("full_screen", Group::Display, "Full screen",
                                       "F11 does this too."),
        option<&Settings::fidelity>("quality", Group::Display, "Quality",
                                    "On automatic, detail is shed when frames run late.",
                                    {"automatic", "high", "medium", "low"}),
        option<&Settings::text_size>(
            "text_size", Group::Display, "Text size",
            "Of menus, gauges and captions, as far as the window has room.",
            {"normal", "large", "largest"}),
        option<&Settings::comfort, &AccessibilityOptions::safe_colours>(
            "palette", Group::Display, "Palette",
            "For colour-blind players: friends are blue, enemies orange, and rocks grey.",
            {"full", "colour-blind"}),
        option<&Settings::comfort, &AccessibilityOptions::shake>(
            "shake", Group::Display, "Screen shake", "On hits and explosions."),
        option<&Settings::comfort, &AccessibilityOptions::flashes>(
            "flashes", Group::Display, "Flashes", "Of explosions, guns, and ships that are hit."),
    };
    return options;
}

const SettingDef& option_named(std::string_view key) {
    return *std::ranges::find(all_options(), key, &SettingDef::key);
}

void repeat_changes(const Settings& before, const Settings& after, Settings& settings) {
    for (const SettingDef& option : all_options()) {
        if (option.get(before) != option.get(after)) option.set(settings, option.get(after));
    }
    for (std::size_t layout = 0; layout < layout_names.size(); ++layout) {
        for (const BindingSlot slot : slots_of(static_cast<BindingLayout>(layout))) {
            if (before.bindings[slot] != after.bindings[slot])
                settings.bindings.bind(slot, after.bindings[slot]);
        }
    }
    settings.bindings.bind_unbound();
}

}  // namespace toroids
