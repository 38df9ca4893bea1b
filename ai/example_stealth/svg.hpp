// A renderer for debug shapes, in a flat world. It writes each shape as an SVG element, and leaves
// the colours to a style sheet. A renderer for a game engine has the same one `switch`.
#pragma once

#include <ostream>
#include <string_view>
#include <toroids/ai/debug/sink.hpp>

namespace stealth {

namespace ai = toroids::ai;

/// Writes one element. Its classes are its kind, its tone and `subject-N`.
void write_shape(std::ostream& out, const ai::Space& space, const ai::DebugShape& shape);

/// Writes one line of text, with the characters that XML reserves escaped.
void write_text(std::ostream& out, ai::Vec2 at, std::string_view classes, std::string_view text);

}  // namespace stealth
