// Widgets that each edit one value of a level. Each returns the new value if the user changed it.
#pragma once

#include "client/editor_ui/editor_panels.hpp"

namespace toroids::editor {

using NameSource = std::function<std::vector<std::string>()>;

/// Shows dim text, and keeps the next widget on its line.
void show_label(std::string_view text);
/// Returns `text`, cut short with "..." if it is wider than `width`.
std::string shortened(std::string text, float width);
/// ImGui would replace a character that takes four bytes, such as an emoji.
bool is_editable_text(std::string_view text);
/// A square button, as high as a field.
bool square_button(const char* label, std::string_view help);

/// A drop-down list. `names` is called only while it is open. At a `width` of 0, only the arrow
/// shows.
std::optional<std::string> choose_name(const char* id, const std::string& current,
                                       const NameSource& names, float width);
std::optional<std::string> edit_text(const std::string& current, std::size_t max_length,
                                     float width);
/// A drag changes the number, and a click lets it be typed. A `format` with no decimal places gives
/// a whole number.
std::optional<float> edit_number(const char* id, float current, FloatRange range, float width,
                                 const char* format = "%g");
/// The number that the user did not change stays exactly as it is.
std::optional<TomlNode> edit_pair(const TomlNode& current, FloatRange range, float width);
/// Coordinates, or the name of one of the level's beacons.
std::optional<TomlNode> edit_place(const TomlNode& current, const LevelDocument& level,
                                   float width);

}  // namespace toroids::editor
