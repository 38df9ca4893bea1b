#include "match/pilot_annotation.hpp"

#include "match/match.hpp"

namespace toroids {
namespace {

// Returns the state that the annotation gives the ship, or an empty string.
std::string labelled_state(const PilotAnnotation* annotation, ShipId ship) {
    return annotation != nullptr && annotation->ship == ship ? annotation->state() : "";
}

}  // namespace

void draw_annotation(const PilotAnnotation& annotation, const Space& space,
                     std::optional<Point> ship_at, ai::DebugSink debug) {
    using enum AnnotationShape::Kind;
    constexpr ai::Layer layer = layers::states;
    constexpr float label_radius = 36;
    constexpr float max_cross_radius = 200;
    debug = debug.about(static_cast<std::uint32_t>(annotation.ship));
    if (ship_at && !annotation.label.empty())
        debug.label(layer, ai::Tone::Strong, *ship_at, label_radius, annotation.label);
    for (const AnnotationShape& shape : annotation.shapes) {
        const std::optional<Point> at = shape.at ? shape.at : ship_at;
        if (!at) continue;
        // A shape is drawn again each time that it crosses the seam, so its size is bounded.
        const Vec2 span = limited(shape.span, length(space.size()));
        switch (shape.kind) {
            case Line: debug.line(layer, shape.tone, *at, span); break;
            case Dashes: debug.dashes(layer, shape.tone, *at, span); break;
            case Arrow: debug.arrow(layer, shape.tone, *at, span); break;
            case Circle: debug.circle(layer, shape.tone, *at, span.x); break;
            case Cross:
                debug.cross(layer, shape.tone, *at, std::min(span.x, max_cross_radius));
                break;
            case Text: debug.label(layer, shape.tone, *at, 0, shape.text); break;
        }
    }
}

void annotate(Match& match, const AnnotationsBySeat& annotations, TickReport& report) {
    if (match.annotations == annotations) return;
    for (std::size_t seat = 0; seat < annotations.size(); ++seat) {
        const Ship* ship = match.world.player_ship(static_cast<PlayerSeat>(seat));
        if (ship == nullptr) continue;
        LabelTrace trace{ship->identity(), match.world.now,
                         labelled_state(match.annotations.at(seat).get(), ship->id),
                         labelled_state(annotations.at(seat).get(), ship->id)};
        if (trace.from != trace.to) report.label_traces.push_back(std::move(trace));
    }
    match.annotations = annotations;
}

void explain_programs(const Match& match, std::optional<ShipId> only_ship, ai::DebugSink debug) {
    for (std::size_t seat = 0; seat < match.pilots.size(); ++seat) {
        const PilotAnnotation* annotation = match.annotations.at(seat).get();
        if (annotation == nullptr || !is_program(match.pilots[seat]) ||
            only_ship.value_or(annotation->ship) != annotation->ship)
            continue;
        const Ship* ship = find_by_id(match.world.ships, annotation->ship);
        draw_annotation(*annotation, match.world.space,
                        ship ? std::optional(ship->body.at) : std::nullopt, debug);
    }
}

}  // namespace toroids
