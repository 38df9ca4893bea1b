// Debug overlays for the match as a whole: navigation data, gate claims, triggers and scripts, and
// messages in flight. Also chooses how much detail each mind's overlay shows.
#include "brains/explain/mind_overlay.hpp"

#include <fmt/format.h>

#include <set>

#include "brains/explain/squad_overlay.hpp"
#include "match/match.hpp"
#include "match/radio.hpp"
#include "sim/modes/level_scripts.hpp"
#include "toroids/ai/navigation/regions.hpp"

namespace toroids {
namespace {

using ai::Layer;
using ai::Tone;

// Draws the tiles that are too narrow for a ship of `radius`, and the direction of any current on
// the other tiles.
void show_tiles(const LevelMap& chart, float radius, ai::DebugSink debug) {
    const ai::TileMap& tiles = *chart.map.tiles;
    for (std::size_t i = 0; i < tiles.graph().size(); ++i) {
        const auto tile = static_cast<ai::NodeId>(i);
        const Point centre = tiles.centre(tile);
        if (tiles.clearance(tile) < radius) {
            debug.tile(Layer::Navigation, Tone::Normal, centre, tiles.tile_size());
            continue;
        }
        for (const ai::Current& current : chart.terrain().currents) {
            const Vec2 flow = current.course() * (tiles.tile_size().x / 2);
            if (current.holds(chart.torus(), centre))
                debug.arrow(Layer::Navigation, Tone::Faint, chart.torus().moved(centre, -flow / 2),
                            flow);
        }
    }
}

void show_regions(const LevelMap& chart, ai::DebugSink debug) {
    const Torus& torus = chart.torus();
    for (std::size_t i = 0; i < chart.beacons.size(); ++i) {
        const Point beacon = chart.beacons[i];
        const auto region = static_cast<ai::NodeId>(i);
        const std::vector<Vec2> outline = ai::region_outline(torus, chart.beacons, region);
        Vec2 from = outline.back();
        for (const Vec2 to : outline) {
            // Each border is in two outlines, running opposite ways, so draw it for only one.
            if (dot(to - from, {1, 0.01f}) > 0)
                debug.dashes(Layer::Navigation, Tone::Faint, torus.moved(beacon, from), to - from);
            from = to;
        }
        for (const ai::Edge& hop : chart.waypoints.graph().edges(region))
            debug.arrow(Layer::Navigation, Tone::Faint, beacon,
                        torus.displacement(beacon, chart.beacons[index_of(hop.to)]) * 0.48f);
    }
}

void show_claims(const Match& match, ai::DebugSink debug) {
    const LevelMap& chart = *match.world.chart;
    const float cell = match.content->assets.rules.terrain.gate_cell;
    for (const ai::Claims::TrafficFlow& flow : match.claims.flows) {
        const Vec2 course = flow.crossing.course(chart.gates) * cell;
        debug.arrow(Layer::Navigation, Tone::Strong,
                    chart.torus().moved(chart.gates[flow.crossing.gate].centre, -course),
                    course * 2);
    }
    for (const auto& [request, signal] : match.claims.claims) {
        if (!request.distance || *request.distance < 0 || signal == ai::TrafficSignal::GiveWay)
            continue;
        // Draw the cell that the ship has claimed, or is waiting for.
        const float radius =
            (static_cast<float>(ai::cell_at(*request.distance, cell)) - 0.5f) * cell;
        if (radius < 0) continue;
        debug.arc(Layer::Navigation, signal == ai::TrafficSignal::Go ? Tone::Strong : Tone::Alarm,
                  chart.gates[request.crossing.gate].centre,
                  request.crossing.course(chart.gates) * -radius, degrees(60));
    }
}

std::string status_of(const Match& match, TriggerId id) {
    const World& world = match.world;
    const LevelScripting& encounters = match.content->level.encounters;
    const LevelTrigger& entry = encounters.triggers[id];
    const ai::TriggerState& state = world.staging.triggers[index_of(id)];
    std::string text = encounters.triggers.name(id) + (state.armed ? ": armed" : ": not armed");
    if (state.fired)
        text = fmt::format("{}: fired at {:.1f} s", encounters.triggers.name(id),
                           to_seconds(*state.fired));
    if (!state.armed) return text;
    const Ticks wait =
        *state.armed + (state.fired ? *entry.trigger.every : entry.trigger.after) - world.now;
    if (wait > Ticks{}) text += fmt::format(", {:.0f} s to go", std::ceil(to_seconds(wait)));
    if (!entry.trigger.when.text().empty()) {
        const std::string whose =
            entry.squad ? match.content->level.squads.name(*entry.squad) + ": " : "";
        text += fmt::format(" ({}{})", whose, entry.trigger.when.text());
    }
    return text;
}

void show_staging(const Match& match, ai::DebugSink debug) {
    const World& world = match.world;
    const LevelScripting& encounters = match.content->level.encounters;
    std::string placeless;
    for (std::size_t i = 0; i < world.staging.triggers.size(); ++i) {
        const auto id = static_cast<TriggerId>(i);
        const bool armed = world.staging.triggers[i].armed.has_value();
        const Tone tone = armed ? Tone::Strong : Tone::Faint;
        const std::string status = status_of(match, id);
        const auto show_wire = [&](const ai::Tripwire& wire) {
            (debug.*(armed ? &ai::DebugSink::line : &ai::DebugSink::dashes))(
                Layer::Triggers, tone, wire.line.start, wire.line.span);
            debug.label(Layer::Triggers, tone,
                        world.torus.moved(wire.line.start, wire.line.span / 4), 0, status);
        };
        const auto show_zone = [&](const ai::Zone& zone) {
            debug.circle(Layer::Triggers, tone, zone.centre, zone.radius);
            debug.label(Layer::Triggers, tone, world.torus.moved(zone.centre, {0, -zone.radius}), 0,
                        status);
        };
        std::visit(
            Overloaded{show_wire, show_zone, [&](ai::Anywhere) { placeless += "\n" + status; }},
            place_of(encounters.triggers[id], world));
    }
    for (std::size_t i = 0; i < world.staging.scripts.size(); ++i) {
        const auto id = static_cast<ScriptId>(i);
        if (const auto& run = world.staging.scripts[i])
            placeless += fmt::format("\n{}: step {} of {}", encounters.scripts.name(id),
                                     run->step + 1, encounters.scripts[id].steps.size());
    }
    // These entries have no position in the arena, so they go in a corner of the screen.
    const Vec2 size = world.torus.size();
    if (!placeless.empty())
        debug.label(Layer::Triggers, Tone::Normal,
                    world.torus.point({size.x * 0.01f, size.y * 0.12f}), 0,
                    "Triggers and scripts" + placeless);
}

std::optional<Point> whereabouts(const Match& match, ai::Address address) {
    const auto resident = match.mail.registry.find(address);
    if (!resident) return std::nullopt;
    if (const auto* ship = std::get_if<ShipId>(&*resident))
        return find_by_id(match.world.ships, *ship)->body.at;
    const auto& formation = find_by_id(match.squads, std::get<SquadId>(*resident))->formation;
    return formation ? std::optional(formation->anchor.at) : std::nullopt;
}

std::string subject_of(const Message& message) {
    return std::visit(
        Overloaded{[](const message::EnemyReport&) -> std::string { return "contact"; },
                   [](const message::LevelOrder& m) {
                       return "order: " + order_names.at(index_of(m.order));
                   },
                   [](const message::StanceChange& m) {
                       return "stance: " + stance_names.at(index_of(m.stance));
                   },
                   [](const message::MakeWay&) -> std::string { return "make way"; },
                   [](const message::NeedEscort&) -> std::string { return "need an escort"; },
                   [](const message::EscortAccepted&) -> std::string { return "escorting"; },
                   [](const message::OpenFire&) -> std::string { return "open fire"; }},
        message);
}

void show_mail(const Match& match, const OverlayRegion& focus, ai::DebugSink debug) {
    const Torus& torus = match.world.torus;
    std::set<std::size_t> labelled;  // only one message of each type gets a label
    for (const auto& [address, letter] : match.mail.in_flight) {
        const auto to = whereabouts(match, address);
        if (!to || !focus.holds(torus, *to)) continue;
        // An order from the level has no sender, so it is drawn as if it came from above.
        const Point from =
            letter.from == ai::Address{} ? torus.moved(*to, {0, -200}) : letter.sent_from;
        const float flown = to_seconds(match.world.now - letter.sent) /
                            to_seconds(std::max(letter.delay, Ticks{1}));
        const Vec2 way = torus.displacement(from, *to) * std::min(1.0f, flown);
        debug.line(Layer::Triggers, Tone::Faint, from, way);
        debug.circle(Layer::Triggers, Tone::Strong, torus.moved(from, way), 5);
        if (labelled.insert(letter.message.index()).second)
            debug.label(Layer::Triggers, Tone::Normal, from, 0, subject_of(letter.message));
    }
}

// Draws the spatial grid query with which one ship finds its neighbours.
void show_grid(const PerceptionSystem& surroundings, const Ship& ship, const Mind& mind,
               ai::DebugSink debug) {
    const SenseParams& senses = surroundings.content().assets.brains[mind.brain].senses;
    surroundings.census().show_query(ship.body.at, surroundings.reach_of(senses), debug);
}

// To limit clutter in a squad or a flock, only one ship shows its senses, and only one ship in each
// state shows that state.
void show_minds(const Match& match, const OverlayRegion& focus, ai::DebugSink debug) {
    const PerceptionSystem surroundings(match.world, *match.content);
    using Group = std::variant<SquadId, BrainId>;
    std::set<Group> groups;
    std::set<std::tuple<Group, BrainId, ai::StateId>> states;
    // Only one grid query is drawn, for a ship near the centre so that all of it is in view.
    const OverlayRegion middle{focus.centre,
                               focus.reach ? *focus.reach / 3 : match.world.torus.size()};
    bool has_shown_grid = false;
    for (const Mind& mind : match.minds) {
        const Ship& ship = *find_by_id(match.world.ships, mind.id);
        if (!focus.holds(match.world.torus, ship.body.at)) continue;
        // An autopilot sees the whole arena, so its query is not worth drawing.
        if (!ship.seat && middle.holds(match.world.torus, ship.body.at) &&
            !std::exchange(has_shown_grid, true))
            show_grid(surroundings, ship, mind, debug);
        OverlayDetail detail = OverlayDetail::All;
        if (ship.mount) {
            detail = OverlayDetail::Motion;
        } else if (ship.squad || match.content->assets.brains[mind.brain].senses.neighbours > 0) {
            const Group group = ship.squad ? Group(*ship.squad) : Group(mind.brain);
            const bool is_news = states.emplace(group, mind.brain, mind.decision.run.leaf()).second;
            if (!groups.insert(group).second)
                detail = is_news ? OverlayDetail::State : OverlayDetail::Motion;
        }
        explain(surroundings, ship, mind, briefing_of(match, ship), detail, debug);
    }
}

}  // namespace

void explain(const Match& match, ai::DebugSink debug, const OverlayRegion& focus) {
    const World& world = match.world;
    if (debug.wants(Layer::Navigation)) {
        if (world.chart->map.tiles)
            show_tiles(*world.chart, match.content->assets.player_radius(), debug);
        show_regions(*world.chart, debug);
        show_claims(match, debug);
    }
    if (debug.wants(Layer::Triggers)) {
        show_staging(match, debug);
        show_mail(match, focus, debug);
    }
    if (debug.wants(Layer::Plans)) explain_direction(match, debug);
    if (debug.wants(Layer::Rules)) explain_rules(match, focus, debug);
    if (debug.wants(Layer::Barks)) explain_radio(match, debug);
    for (const SquadMind& squad : match.squads) {
        if (squad.formation && focus.holds(world.torus, squad.formation->anchor.at))
            explain(world, *match.content, squad, debug);
    }
    show_minds(match, focus, debug);
}

void explain(const Match& match, ShipId only, ai::DebugSink debug) {
    const Mind* mind = find_by_id(match.minds, only);
    if (!mind) return;
    const Ship& ship = *find_by_id(match.world.ships, only);
    if (const SquadMind* squad = ship.squad ? find_by_id(match.squads, *ship.squad) : nullptr)
        explain(match.world, *match.content, *squad, debug);
    const PerceptionSystem surroundings(match.world, *match.content);
    show_grid(surroundings, ship, *mind, debug);
    explain(surroundings, ship, *mind, briefing_of(match, ship), OverlayDetail::All, debug);
}

}  // namespace toroids
