// The player's settings, and the table of SettingDefs that drives both the options menu and the
// settings file.
#pragma once

#include "client/input/key_bindings.hpp"
#include "content/game_rules.hpp"
#include "view/accessibility.hpp"
#include "view/soundtrack_state.hpp"

namespace toroids {

enum class CoopMode : std::uint8_t { Solo, TwoPlayers, WithAutopilot };
enum class GameSpeed : std::uint8_t { Half, Slow, Full, Fast };
enum class GraphicsQuality : std::uint8_t { Automatic, High, Medium, Low };
enum class CameraMode : std::uint8_t { Fixed, Centred };
enum class TextSize : std::uint8_t { Normal, Large, Largest };

struct Settings {
    Difficulty difficulty = Difficulty::Normal;
    CoopMode players = CoopMode::Solo;
    GameSpeed speed = GameSpeed::Full;
    bool auto_fire = false;
    bool mouse_aim = false;
    bool twin_stick = false;
    bool rumble = true;
    Volumes volumes;
    bool captions = true;
    bool full_screen = false;
    CameraMode camera = CameraMode::Fixed;
    GraphicsQuality quality = GraphicsQuality::Automatic;
    TextSize text_size = TextSize::Normal;
    AccessibilityOptions accessibility;
    KeyBindings bindings = KeyBindings::defaults();

    float speed_factor() const { return std::array{0.5f, 0.75f, 1.0f, 1.25f}.at(index_of(speed)); }
    float text_factor() const { return std::array{1.0f, 1.17f, 1.35f}.at(index_of(text_size)); }
};

/// One setting, as a choice among a few named values.
struct SettingDef {
    enum class SettingGroup : std::uint8_t { Game, Controls, Sound, Display };

    std::string_view key;  ///< The key in settings.toml.
    SettingGroup group{};
    std::string_view label;
    std::string_view help;
    std::vector<std::string> values;
    std::size_t (*get)(const Settings&) = nullptr;
    void (*set)(Settings&, std::size_t) = nullptr;
};

std::span<const SettingDef> all_settings();

/// `key` must be the key of an entry in all_settings().
const SettingDef& setting_named(std::string_view key);

/// Applies to `settings` the differences between `before` and `after`.
void apply_changes(const Settings& before, const Settings& after, Settings& settings);

// These two functions are defined in settings_file.cpp.
void read_fields(TableReader& file, Settings& settings);
std::string to_toml_text(const Settings& settings);

}  // namespace toroids
