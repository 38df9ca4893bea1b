// How each kind of item looks on the editor's map.
#pragma once

#include "client/editor_ui/map_painter.hpp"
#include "editor/level_document.hpp"
#include "editor/level_findings.hpp"

namespace toroids::editor {

inline constexpr Colour route_colour = rgb(0xe8a890);

Colour colour_of(ItemKind kind);
Colour colour_of(const Finding& finding);

/// The item must have a place.
void draw_item(const MapPainter& painter, const MapItem& item, const Assets& assets);
/// Traces the item's edge, to show that it is selected or under the pointer.
void draw_item_highlight(const MapPainter& painter, const MapItem& item, Colour colour);
/// Draws the item's route and markers. Each leg of a route goes the shortest way round.
void draw_item_links(const MapPainter& painter, const MapItem& item, const ArenaPlane& plane,
                     bool is_selected);

}  // namespace toroids::editor
