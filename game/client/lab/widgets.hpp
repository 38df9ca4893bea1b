// Small parts that the panels share. Text never goes through a format string, as content wrote it.
#pragma once

#include <imgui.h>

#include <functional>

#include "history/timeline.hpp"
#include "view/palette.hpp"

namespace toroids::lab {

inline ImVec2 im(Vec2 v) { return {v.x, v.y}; }
inline Vec2 vec(ImVec2 v) { return {v.x, v.y}; }
ImU32 ink(Colour colour, float opacity = 1);
/// The height of a line of text, which is what panels are measured in.
inline float em() { return ImGui::GetFontSize(); }
inline float width_of(const std::string& text) { return ImGui::CalcTextSize(text.c_str()).x; }

/// Wrapped to the panel or the cell.
void say(std::string_view text, Colour colour = palette::text);
void heading(std::string_view text);
/// For the item before, while the pointer is on it.
void tip(std::string_view text);
void show_tip(std::string_view text);
/// It goes on the same line as the item before, if it fits.
bool button_beside(const std::string& label, std::string_view help = {});
/// On whole pixels, so that it is sharp.
void write_at(Vec2 corner, const std::string& text, Colour colour);

/// `shares` are of the width. `rows` calls cell() for each cell in turn.
void table(const char* name, std::initializer_list<float> shares,
           const std::function<void()>& rows);
void cell(std::string_view text, Colour colour = palette::text);

/// "1.2 s ago".
std::string ago(Ticks now, Ticks then);
Colour colour_of(TimelineEvent::Kind kind);
std::string_view name_of(TimelineEvent::Kind kind);
using toroids::name_of;

}  // namespace toroids::lab
