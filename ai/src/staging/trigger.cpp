#include "toroids/ai/staging/trigger.hpp"

#include "../core/definition_check.hpp"

namespace toroids::ai {
namespace {

// The cost of testing a place grows with the number of times that it wraps round the space.
float max_place_size(const Space& space) { return 16 * length(space.size()); }

bool is_valid_place(const Space& space, const TriggerPlace& place) {
    if (const auto* zone = std::get_if<Zone>(&place)) return zone->radius >= 0;
    const auto* wire = std::get_if<Tripwire>(&place);
    if (wire == nullptr) return true;
    const float size = length(wire->line.span);
    return size > 0 && size <= max_place_size(space);
}

bool any_move_touches(const Space& space, const TriggerPlace& place,
                      std::span<const SweptMove> moves) {
    if (std::holds_alternative<Anywhere>(place)) return true;
    if (!is_valid_place(space, place)) return false;
    return std::ranges::any_of(moves, [&](SweptMove move) {
        if (const auto* wire = std::get_if<Tripwire>(&place)) return crosses(space, move, *wire);
        const Zone& zone = std::get<Zone>(place);
        if (zone.radius > max_place_size(space)) return true;
        const Mover zone_circle{zone.centre, {}, zone.radius};
        const Segment path{move.from, space.displacement(move.from, move.to)};
        return cast_ray(space, path, {&zone_circle, 1}).has_value();
    });
}

}  // namespace

bool crosses(const Space& space, SweptMove move, const Tripwire& wire) {
    // Extends the wire slightly, so that one that circles the world has no gap where its ends meet.
    constexpr float overlap = 1e-5f;
    const Vec2 span = wire.line.span;
    const Vec2 step = space.displacement(move.from, move.to);
    const Box reach = Box::around({}, span, length(step) + 1);
    bool crossed = false;
    // Each end's side of the wire is computed from its own Point, not from the other end, so that
    // one move's end and the next move's start cannot round differently.
    space.for_each_image(space.displacement(wire.line.start, move.from), reach, [&](Vec2 from) {
        const Box near = Box::around(from + step, from + step, 1);
        space.for_each_image(space.displacement(wire.line.start, move.to), near, [&](Vec2 to) {
            const float before = cross(span, from);
            const float after = cross(span, to);
            if ((before < 0) == (after < 0)) return;
            const float share =
                dot(lerp(from, to, before / (before - after)), span) / length_squared(span);
            crossed = crossed || (share >= -overlap && share <= 1 + overlap);
        });
    });
    return crossed;
}

void validate(const Trigger& trigger, const Space& space) {
    const DefinitionCheck check("trigger");
    check.not_negative(trigger.after, "after");
    check.not_negative(trigger.every.value_or(Ticks{}), "every");
    check.require(is_valid_place(space, trigger.place),
                  std::holds_alternative<Zone>(trigger.place)
                      ? "its zone's radius must be zero or more"
                      : "its wire must have a length, of at most 16 diagonals of the space");
}

bool poll(const Space& space, const Trigger& trigger, TriggerState& state,
          std::span<const SweptMove> moves, const Blackboard& facts, Ticks now) {
    if (!state.armed) return false;
    const Ticks wait = state.fired ? trigger.every.value_or(trigger.after) : trigger.after;
    if (now - *state.armed < wait || !trigger.when.holds(facts) ||
        !any_move_touches(space, trigger.place, moves))
        return false;
    state = {trigger.every ? std::optional(now) : std::nullopt, now};
    return true;
}

}  // namespace toroids::ai
