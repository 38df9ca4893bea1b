#include "view/side_panel.hpp"

#include <sstream>

#include "content/overlay_layers.hpp"
#include "match/match_edits.hpp"

namespace toroids {
namespace {

bool has_detail_lines(const ai::DebugShape& shape) {
    return shape.text.find('\n') != std::string::npos;
}

// Labels of one subject and layer share a section.
void add_panel_section(const ai::DebugShape& label, SidePanelView& panel) {
    const SidePanelView::SectionKey key{label.subject, label.layer};
    auto section = std::ranges::find(panel.sections, key, &SidePanelView::PanelSection::key);
    if (section == panel.sections.end())
        section = panel.sections.insert(section, {key, label.tone});
    std::istringstream stream(label.text);
    for (std::string line; std::getline(stream, line);) section->lines.push_back(line);
}

void add_match_notes(const Frame& frame, SidePanelView& panel) {
    for (const ai::DebugShape& shape : frame.overlay) {
        if (is_match_note(shape)) add_panel_section(shape, panel);
    }
}

bool can_be_inspected(const Match& match, ShipId id) {
    const Ship* ship = find_by_id(match.world.ships, id);
    return ship != nullptr &&
           (find_by_id(match.minds, id) != nullptr || is_flown_by_program(match, *ship));
}

const ShipView* find_ship_to_inspect(const Match& match, const Frame& frame,
                                     std::optional<std::uint32_t> id) {
    if (!id || !can_be_inspected(match, static_cast<ShipId>(*id))) return nullptr;
    const auto ship = std::ranges::find(frame.ships, *id, &ShipView::id);
    return ship != frame.ships.end() ? &*ship : nullptr;
}

// Returns a program's ship whose label has details, or else the oldest of the enemies that have the
// most to show in `layers`. That choice depends only on what a ship is, and not on what it is
// doing, so it lasts until a ship arrives or is destroyed.
std::optional<std::uint32_t> default_ship_to_inspect(const Match& match, ai::Layers layers) {
    for (const auto& annotation : match.annotations) {
        if (annotation && layers.has(layers::states) && annotation->label != annotation->state())
            return static_cast<std::uint32_t>(annotation->ship);
    }
    if (match.minds.begin() == match.minds.end()) return std::nullopt;
    const auto rank = [&](const Mind& mind) {
        const Ship& ship = *find_by_id(match.world.ships, mind.id);
        const SquadMind* squad = ship.squad ? find_by_id(match.squads, *ship.squad) : nullptr;
        const bool plans = ship.leads_squad ||
                           !std::holds_alternative<std::monostate>(mind.decision.decision_maker);
        return std::tuple(match.content->level.is_hostile(ship.team), !ship.mount, !ship.seat,
                          layers.has(layers::rules) && squad != nullptr && squad->rules,
                          layers.has(layers::plans) && plans,
                          layers.has(layers::formations) && squad != nullptr);
    };
    return static_cast<std::uint32_t>((*std::ranges::max_element(match.minds, {}, rank)).id);
}

void add_ship_sections(const Match& match, const Frame& frame, const Ship& ship, ai::Layers layers,
                       SidePanelView& panel) {
    const auto is_about_ship = [&](const ai::DebugShape& shape) {
        return shape.subject == static_cast<std::uint32_t>(ship.id) ||
               (ship.squad && shape.subject == static_cast<std::uint32_t>(*ship.squad));
    };
    // The frame has less detail for most ships of a group, so this one's mind is explained afresh.
    std::vector<ai::DebugShape> shapes;
    for (const ai::Layer layer : {layers::intent, layers::rules}) {
        layers.set(layer, false);
        std::ranges::copy_if(frame.overlay, std::back_inserter(shapes),
                             [&](const ai::DebugShape& shape) {
                                 return shape.layer == layer && is_about_ship(shape);
                             });
    }
    explain(match, ship.id, ai::DebugSink(shapes, layers));
    // A one-line label with no radius names a place, and means nothing away from it.
    std::erase_if(shapes, [](const ai::DebugShape& shape) {
        return shape.kind != ai::DebugShape::Kind::Label ||
               (!has_detail_lines(shape) && shape.span.x <= 0);
    });
    // What comes and goes is last, so that the rest stays still.
    std::ranges::stable_sort(shapes, {}, [&](const ai::DebugShape& shape) {
        return std::tuple(shape.subject != static_cast<std::uint32_t>(ship.id),
                          shape.layer != layers::intent, shape.layer);
    });
    for (const ai::DebugShape& shape : shapes) add_panel_section(shape, panel);
}

}  // namespace

bool is_match_note(const ai::DebugShape& shape) {
    return shape.subject == 0 && has_detail_lines(shape);
}

bool is_intent_alone(ai::Layers layers) {
    return std::ranges::all_of(overlay_layers, [&](const OverlayLayer& entry) {
        return layers.has(entry.layer) == (entry.layer == layers::intent);
    });
}

std::optional<SidePanelView> side_panel_of(const Match& match, const Frame& frame,
                                           ai::Layers layers, std::optional<std::uint32_t> picked) {
    const ShipView* view = find_ship_to_inspect(match, frame, picked);
    const bool is_picked = view != nullptr;
    if (is_picked) {
        // A ship that was asked for says what it is doing and why, whichever layers are on.
        for (const ai::Layer layer : {layers::states, layers::formations, layers::plans})
            layers.set(layer, true);
    } else if (!is_intent_alone(layers) && !frame.spectator_view) {
        view = find_ship_to_inspect(match, frame, default_ship_to_inspect(match, layers));
    }
    if (view == nullptr) return match_notes_panel(frame);

    const Ship& ship = *find_by_id(match.world.ships, static_cast<ShipId>(view->id));
    SidePanelView panel{view->id, name_of(match, ship.identity()), view->colour};
    add_ship_sections(match, frame, ship, layers, panel);
    if (panel.sections.empty() && !is_picked) return match_notes_panel(frame);
    add_match_notes(frame, panel);
    return panel;
}

std::optional<SidePanelView> match_notes_panel(const Frame& frame) {
    SidePanelView panel;
    add_match_notes(frame, panel);
    if (panel.sections.empty()) return std::nullopt;
    return panel;
}

std::optional<std::uint32_t> next_ship_to_inspect(const Match& match, const Frame& frame,
                                                  std::optional<std::uint32_t> current) {
    const ShipView* after = find_ship_to_inspect(match, frame, current);
    for (const ShipView& ship : frame.ships) {
        if ((after == nullptr || ship.id > after->id) &&
            can_be_inspected(match, static_cast<ShipId>(ship.id)))
            return ship.id;
    }
    return std::nullopt;
}

std::optional<std::uint32_t> ship_to_inspect_near(const Match& match, Point at, float reach) {
    std::optional<std::uint32_t> nearest;
    float least = INFINITY;
    for (const Ship& ship : match.world.ships) {
        const float distance = match.world.space.distance(at, ship.body.at);
        if (distance > mover_of(ship, *match.content).radius + reach || distance >= least ||
            !can_be_inspected(match, ship.id))
            continue;
        nearest = static_cast<std::uint32_t>(ship.id);
        least = distance;
    }
    return nearest;
}

}  // namespace toroids
