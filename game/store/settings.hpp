// What a player has chosen in the options, and the table that menus and files both go by.
#pragma once

#include "content/rules.hpp"
#include "input/bindings.hpp"
#include "view/comfort.hpp"
#include "view/soundtrack.hpp"

namespace toroids {

enum class Crew : std::uint8_t { Solo, TwoPeople, WithAutopilot };
enum class Speed : std::uint8_t { Half, Slow, Full, Fast };
enum class Fidelity : std::uint8_t { Automatic, High, Medium, Low };
enum class TextSize : std::uint8_t { Normal, Large, Largest };

struct Settings {
    Difficulty difficulty = Difficulty::Normal;
    Crew crew = Crew::Solo;
    Speed speed = Speed::Full;
    bool auto_fire = false;
    bool mouse_aim = false;
    bool twin_stick = false;
    bool rumble = true;
    Volumes volumes;
    bool captions = true;
    bool full_screen = false;
    Fidelity fidelity = Fidelity::Automatic;
    TextSize text_size = TextSize::Normal;
    Comfort comfort;
    Bindings bindings = Bindings::usual();

    float speed_factor() const { return std::array{0.5f, 0.75f, 1.0f, 1.25f}.at(index_of(speed)); }
    float text_factor() const { return std::array{1.0f, 1.17f, 1.35f}.at(index_of(text_size)); }
};

/// One setting, as a choice among a few named values.
struct Option {
    enum class Group : std::uint8_t { Game, Controls, Sound, Display };

    std::string_view key;  ///< in the file
    Group group{};
    std::string_view label;
    std::string_view help;
    std::vector<std::string> values;
    std::size_t (*get)(const Settings&) = nullptr;
    void (*set)(Settings&, std::size_t) = nullptr;
};

std::span<const Option> all_options();

/// `key` is one of theirs.
const Option& option_named(std::string_view key);

/// Makes to `settings` whatever changes led from `before` to `after`.
void repeat_changes(const Settings& before, const Settings& after, Settings& settings);

// settings_file.cpp
void read_fields(Table& file, Settings& settings);
std::string text_of(const Settings& settings);

}  // namespace toroids
