// Small widgets that the panels share. Text is never used as a format string, because it may come
// from content files.
#pragma once

#include <imgui.h>

#include <functional>

#include "history/timeline.hpp"
#include "view/palette.hpp"

namespace toroids::lab {

inline ImVec2 to_imgui(Vec2 v) { return {v.x, v.y}; }
inline Vec2 from_imgui(ImVec2 v) { return {v.x, v.y}; }
ImU32 imgui_colour(Colour colour, float opacity = 1);
/// The height of a line of text, in pixels. Panels are measured in this unit.
inline float em() { return ImGui::GetFontSize(); }
inline float text_width(const std::string& text) { return ImGui::CalcTextSize(text.c_str()).x; }

/// Shows text, wrapped to the width of the panel or table cell.
void show_text(std::string_view text, Colour colour = palette::text);
void show_heading(std::string_view text);
/// Shows a tooltip while the mouse is over the previous item.
void item_tooltip(std::string_view text);
void show_tooltip(std::string_view text);
/// A button on the same line as the previous item, if it fits. Returns true if it was pressed.
bool button_beside(const std::string& label, std::string_view help = {});
/// A row of a list. Returns true if it was clicked. ImGui's own would hide what follows "##" in
/// `text`.
bool text_selectable(const std::string& text, bool is_selected = false,
                     Colour colour = palette::text);
/// Draws text at a position rounded to whole pixels, so that it is sharp.
void draw_text_at(Vec2 corner, const std::string& text, Colour colour);

void submenu(const std::string& name, const std::function<void()>& items, bool is_enabled = true);
/// Ends a menu bar with `title` in its middle, if there is room, and `close_label` at its right.
/// Returns true if that was clicked.
bool show_title_and_close(const std::string& title, const std::string& close_label);
/// Lists inputs and what they do. The second column begins `column_ems` from the left.
void show_input_help(std::span<const std::pair<const char*, const char*>> rows, float column_ems);
/// Shows a window with no decoration that fills `box`.
void show_panel(const char* name, const ai::Box& box, const std::function<void()>& contents,
                ImGuiWindowFlags flags = ImGuiWindowFlags_NoScrollbar |
                                         ImGuiWindowFlags_NoScrollWithMouse);

/// `column_weights` are shares of the table's width. `rows` calls cell() for each cell in turn.
void table(const char* name, std::initializer_list<float> column_weights,
           const std::function<void()>& rows);
void cell(std::string_view text, Colour colour = palette::text);

/// The time since `then`, such as "1.2 s ago".
std::string time_ago(Ticks now, Ticks then);
Colour colour_of(TimelineEvent::Kind kind);
std::string_view name_of(TimelineEvent::Kind kind);
using toroids::name_of;

}  // namespace toroids::lab
