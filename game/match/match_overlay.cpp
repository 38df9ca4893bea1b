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

using ai::Tone;

// Draws the tiles that are too narrow for a ship of `radius`, and the direction of any current on
// the other tiles.
void show_tiles(const LevelMap& map, float radius, ai::DebugSink debug) {
    const ai::TileMap& tiles = *map.nav_map.tiles;
    for (std::size_t i = 0; i < tiles.size(); ++i) {
        const auto tile = static_cast<ai::NodeId>(i);
        const Point centre = tiles.centre(tile);
        if (tiles.clearance(tile) < radius) {
            debug.tile(layers::navigation, Tone::Normal, centre, tiles.tile_size());
            continue;
        }
        for (const ai::Current& current : map.terrain().currents) {
            const Vec2 flow = current.course() * (tiles.tile_size().x / 2);
            if (current.holds(map.space(), centre))
                debug.arrow(layers::navigation, Tone::Faint, map.space().moved(centre, -flow / 2),
                            flow);
        }
    }
}

void show_regions(const LevelMap& map, ai::DebugSink debug) {
    const Space& space = map.space();
    for (std::size_t i = 0; i < map.beacons.size(); ++i) {
        const Point beacon = map.beacons[i];
        const auto region = static_cast<ai::NodeId>(i);
        const std::vector<Vec2> outline = ai::region_outline(space, map.beacons, region);
        Vec2 from = outline.back();
        for (const Vec2 to : outline) {
            // Each border is in two outlines, running opposite ways, so draw it for only one.
            if (dot(to - from, {1, 0.01f}) > 0)
                debug.dashes(layers::navigation, Tone::Faint, space.moved(beacon, from), to - from);
            from = to;
        }
        for (const ai::Edge& edge : map.waypoints.graph().edges(region))
            debug.arrow(layers::navigation, Tone::Faint, beacon,
                        space.displacement(beacon, map.beacons[index_of(edge.to)]) * 0.48f);
    }
}

void show_claims(const Match& match, ai::DebugSink debug) {
    const LevelMap& map = *match.world.level_map;
    const float cell = match.content->assets.rules.terrain.gate_cell;
    for (const ai::Claims::Flow& flow : match.claims.flows) {
        const Vec2 crossing_vector = flow.crossing.course(map.gates) * cell;
        debug.arrow(layers::navigation, Tone::Strong,
                    map.space().moved(map.gates[flow.crossing.gate].centre, -crossing_vector),
                    crossing_vector * 2);
    }
    for (const auto& [request, signal] : match.claims.claims) {
        if (!request.distance || *request.distance < 0 || signal == ai::Signal::GiveWay) continue;
        // Draw the cell that the ship has claimed, or is waiting for.
        const float radius =
            (static_cast<float>(ai::cell_at(*request.distance, cell)) - 0.5f) * cell;
        if (radius < 0) continue;
        debug.arc(layers::navigation, signal == ai::Signal::Go ? Tone::Strong : Tone::Alarm,
                  map.gates[request.crossing.gate].centre,
                  request.crossing.course(map.gates) * -radius, degrees(60));
    }
}

std::string trigger_status_text(const Match& match, TriggerId id) {
    const World& world = match.world;
    const LevelTriggersAndScripts& scripting = match.content->level.scripting;
    const LevelTrigger& entry = scripting.triggers[id];
    const ai::TriggerState& state = world.scripting.triggers[index_of(id)];
    std::string text = scripting.triggers.name(id) + (state.armed ? ": armed" : ": not armed");
    if (state.fired)
        text = fmt::format("{}: fired at {:.1f} s", scripting.triggers.name(id),
                           to_seconds(*state.fired));
    if (!state.armed) return text;
    const Ticks wait =
        *state.armed + (state.fired ? *entry.trigger.every : entry.trigger.after) - world.now;
    if (wait > Ticks{}) text += fmt::format(", {:.0f} s to go", std::ceil(to_seconds(wait)));
    if (!entry.trigger.when.text().empty()) {
        const std::string squad_prefix =
            entry.squad ? match.content->level.squads.name(*entry.squad) + ": " : "";
        text += fmt::format(" ({}{})", squad_prefix, entry.trigger.when.text());
    }
    return text;
}

void show_triggers_and_scripts(const Match& match, ai::DebugSink debug) {
    const World& world = match.world;
    const LevelTriggersAndScripts& scripting = match.content->level.scripting;
    std::string note;
    for (std::size_t i = 0; i < world.scripting.triggers.size(); ++i) {
        const auto id = static_cast<TriggerId>(i);
        const bool armed = world.scripting.triggers[i].armed.has_value();
        const Tone tone = armed ? Tone::Strong : Tone::Faint;
        note += "\n" + trigger_status_text(match, id);
        const std::string& name = scripting.triggers.name(id);
        const auto show_wire = [&](const ai::Tripwire& wire) {
            (debug.*(armed ? &ai::DebugSink::line : &ai::DebugSink::dashes))(
                layers::triggers, tone, wire.line.start, wire.line.span);
            debug.label(layers::triggers, tone,
                        world.space.moved(wire.line.start, wire.line.span / 4), 0, name);
        };
        const auto show_zone = [&](const ai::Zone& zone) {
            debug.circle(layers::triggers, tone, zone.centre, zone.radius);
            debug.label(layers::triggers, tone, world.space.moved(zone.centre, {0, -zone.radius}),
                        0, name);
        };
        std::visit(Overloaded{show_wire, show_zone, [](ai::Anywhere) {}},
                   trigger_place_in_world(scripting.triggers[id], world));
    }
    for (std::size_t i = 0; i < world.scripting.scripts.size(); ++i) {
        const auto id = static_cast<ScriptId>(i);
        if (const auto& run = world.scripting.scripts[i])
            note += fmt::format("\n{}: step {} of {}", scripting.scripts.name(id), run->step + 1,
                                scripting.scripts[id].steps.size());
    }
    if (!note.empty())
        debug.label(layers::triggers, Tone::Normal, world.origin, 0, "Triggers and scripts" + note);
}

std::optional<Point> position_of_address(const Match& match, ai::AgentHandle address) {
    const auto recipient = match.dispatcher.registry.find(address);
    if (!recipient) return std::nullopt;
    if (const auto* ship = std::get_if<ShipId>(&*recipient))
        return find_by_id(match.world.ships, *ship)->body.at;
    const auto& formation = find_by_id(match.squads, std::get<SquadId>(*recipient))->formation;
    return formation ? std::optional(formation->anchor.at) : std::nullopt;
}

std::string message_label(const Message& message) {
    return std::visit(
        Overloaded{[](const message::EnemyReport&) -> std::string { return "contact"; },
                   [](const message::ScriptedSquadOrder& m) {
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

void show_messages(const Match& match, const OverlayRegion& region, ai::DebugSink debug) {
    const Space& space = match.world.space;
    std::set<std::size_t> labelled;  // only one message of each type gets a label
    for (const auto& [address, envelope] : match.dispatcher.in_flight) {
        const auto to = position_of_address(match, address);
        if (!to || !region.contains(space, *to)) continue;
        // An order from the level has no sender, so it is drawn as if it came from above.
        const Point from =
            envelope.from == ai::AgentHandle{} ? space.moved(*to, {0, -200}) : envelope.sent_from;
        const float progress = to_seconds(match.world.now - envelope.sent) /
                               to_seconds(std::max(envelope.delay, Ticks{1}));
        const Vec2 offset = space.displacement(from, *to) * std::min(1.0f, progress);
        debug.line(layers::triggers, Tone::Faint, from, offset);
        debug.circle(layers::triggers, Tone::Strong, space.moved(from, offset), 5);
        if (labelled.insert(envelope.message.index()).second)
            debug.label(layers::triggers, Tone::Normal, from, 0, message_label(envelope.message));
    }
}

// Draws the spatial grid query with which one ship finds its neighbours.
void show_neighbour_query(const PerceptionSystem& perception, const Ship& ship, const Mind& mind,
                          ai::DebugSink debug) {
    const SenseParams& senses = perception.content().assets.brains[mind.brain].senses;
    perception.ship_index().show_query(ship.body.at, perception.max_sense_range(senses),
                                       debug.about(static_cast<std::uint32_t>(ship.id)));
}

// To limit clutter in a squad or a flock, only one ship shows its senses, and only one ship in each
// state shows that state.
void show_minds(const Match& match, const OverlayRegion& region, ai::DebugSink debug) {
    const PerceptionSystem perception(match.world, *match.content);
    using OverlayShipGroup = std::variant<SquadId, BrainId>;
    std::set<OverlayShipGroup> groups;
    std::set<std::tuple<OverlayShipGroup, BrainId, ai::StateId>> states;
    // Only one grid query is drawn, for a ship near the centre so that all of it is in view.
    const OverlayRegion middle{region.centre,
                               region.half_size ? *region.half_size / 3 : match.world.space.size()};
    bool has_shown_grid = false;
    for (const Mind& mind : match.minds) {
        const Ship& ship = *find_by_id(match.world.ships, mind.id);
        if (!region.contains(match.world.space, ship.body.at)) continue;
        // An autopilot sees the whole arena, so its query is not worth drawing.
        if (!ship.seat && middle.contains(match.world.space, ship.body.at) &&
            !std::exchange(has_shown_grid, true))
            show_neighbour_query(perception, ship, mind, debug);
        OverlayDetail detail = OverlayDetail::All;
        if (ship.mount) {
            detail = OverlayDetail::Motion;
        } else if (ship.squad || match.content->assets.brains[mind.brain].senses.neighbours > 0) {
            const OverlayShipGroup group =
                ship.squad ? OverlayShipGroup(*ship.squad) : OverlayShipGroup(mind.brain);
            const bool is_new_state =
                states.emplace(group, mind.brain, mind.decision.run.leaf()).second;
            if (!groups.insert(group).second)
                detail = is_new_state ? OverlayDetail::State : OverlayDetail::Motion;
        }
        show_mind_overlay(perception, ship, mind, coordination_of(match, ship), detail, debug);
    }
}

}  // namespace

void explain(const Match& match, ai::DebugSink debug, const OverlayRegion& region) {
    const World& world = match.world;
    if (debug.wants(layers::navigation)) {
        if (world.level_map->nav_map.tiles)
            show_tiles(*world.level_map, match.content->assets.player_radius(), debug);
        show_regions(*world.level_map, debug);
        show_claims(match, debug);
    }
    if (debug.wants(layers::triggers)) {
        show_triggers_and_scripts(match, debug);
        show_messages(match, region, debug);
    }
    if (debug.wants(layers::plans)) explain_director(match, debug);
    if (debug.wants(layers::rules)) explain_rules(match, region, debug);
    if (debug.wants(layers::barks)) explain_radio(match, debug);
    for (const SquadMind& squad : match.squads) {
        if (squad.formation && region.contains(world.space, squad.formation->anchor.at))
            show_squad_overlay(world, *match.content, squad, debug);
    }
    show_minds(match, region, debug);
    explain_programs(match, std::nullopt, debug);
}

void explain(const Match& match, ShipId only_ship, ai::DebugSink debug) {
    explain_programs(match, only_ship, debug);
    const Mind* mind = find_by_id(match.minds, only_ship);
    if (!mind) return;
    const Ship& ship = *find_by_id(match.world.ships, only_ship);
    if (const SquadMind* squad = ship.squad ? find_by_id(match.squads, *ship.squad) : nullptr)
        show_squad_overlay(match.world, *match.content, *squad, debug);
    const PerceptionSystem perception(match.world, *match.content);
    show_neighbour_query(perception, ship, *mind, debug);
    show_mind_overlay(perception, ship, *mind, coordination_of(match, ship), OverlayDetail::All,
                      debug);
}

}  // namespace toroids
