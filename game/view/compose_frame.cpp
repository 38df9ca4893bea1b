#include "view/compose_frame.hpp"

#include "brains/actions/patrol.hpp"
#include "sim/modes/level_progress.hpp"
#include "sim/modes/level_scripts.hpp"
#include "sim/modes/objectives.hpp"
#include "sim/spawning/spawn_queue.hpp"
#include "view/duel_cues.hpp"
#include "view/event_cues.hpp"
#include "view/overlays.hpp"
#include "view/palette.hpp"
#include "view/perk_cues.hpp"
#include "view/ship_view.hpp"

namespace toroids {
namespace {

ShotView view_of(const Match& match, const Shot& shot) {
    const GameContent& content = *match.content;
    return {.motion = {shot.mover.at, shot.mover.velocity},
            .colour = shot.is_missile ? palette::missile : shot_colour(match, shot.owner),
            .hostile = content.level.is_hostile(shot.owner.team) || content.level.is_duel(),
            .piercing = shot.pierces > 0,
            .heavy = shot.damage > 1};
}

Colour spawn_mark_colour(const PendingSpawn& spawn, const GameContent& content) {
    const auto* def = std::get_if<SpawnDef>(&spawn.what);
    if (!def) return seat_colour(content, std::get<PlayerSeat>(spawn.what));
    return std::visit(
        Overloaded{
            [](RockSpawn rock) { return palette::rock(rock.size); },
            [&](const ShipSpawn& ship) {
                return ship_colour(content, {.type = ship.type, .team = ship.team});
            },
            [](SquadDefId) { return palette::danger; },
            [&](PickupKind item) { return content.assets.art.pickups.at(index_of(item)).colour; }},
        *def);
}

void add_warning_marks(const World& world, const GameContent& content, Frame& frame) {
    const GameRules& rules = content.assets.rules;
    for (const PendingSpawn& spawn : world.pending_spawns) {
        if (!spawn.mark) continue;
        frame.marks.push_back({*spawn.mark, spawn_radius(spawn, content),
                               1 - time_fraction(spawn.due - world.now, rules.pacing.mark),
                               spawn_mark_colour(spawn, content)});
    }
    for (const Bomb& bomb : world.bombs) {
        if (bomb.fuse <= Ticks{1}) continue;  // an immediate blast needs no warning
        frame.marks.push_back({bomb.at, bomb.radius,
                               1 - time_fraction(bomb.explodes_at - world.now, bomb.fuse),
                               ship_colour(content, bomb.owner), true});
    }
}

void add_mines(const World& world, const GameContent& content, Frame& frame) {
    const MineRules& rules = content.assets.rules.mines;
    for (const Mine& mine : world.mines) {
        // While a mine arms, it slides to its position and slows down.
        const float left =
            time_fraction(mine.armed_at - world.now, std::max(rules.arming, Ticks{1}));
        frame.mines.push_back(
            {world.space.moved(mine.at, world.space.displacement(mine.at, mine.thrown_from) *
                                            (left * left * left)),
             ship_colour(content, mine.owner), rules.radius, rules.trigger, 1 - left,
             mine.expires - world.now < warning_time, !mine.owner.seat || content.level.is_duel()});
    }
}

void add_barriers(const World& world, Frame& frame) {
    for (const DoorState& door : world.doors) {
        const float slid = std::min(
            1.0f, to_seconds(world.now - door.moved_at) / to_seconds(DoorState::slide_time));
        frame.doors_closed.push_back(door.is_closed ? slid : 1 - slid);
    }
    for (const WallPanelState& panel : world.panels) frame.panel_health.push_back(panel.health);
}

void add_breadcrumbs(const Match& match, Frame& frame) {
    const Assets& assets = match.content->assets;
    if (std::ranges::none_of(match.minds, [&](const Mind& mind) {
            return assets.brains[mind.brain].senses.scent > 0;
        }))
        return;
    for (const PlayerState& player : match.world.players) {
        for (const ai::Breadcrumb& crumb : player.trail.crumbs)
            frame.crumbs.push_back({crumb.at, 1 - time_fraction(match.world.now - crumb.dropped,
                                                                assets.rules.signals.crumb_life)});
    }
}

// Adds the route segments that the escorted ship has still to fly.
void add_escort_route(const Match& match, Frame& frame) {
    const World& world = match.world;
    const Ship* escortee = escortee_of(world, match.content->level);
    if (escortee == nullptr || !escortee->route) return;
    const auto& waypoints = world.level_map->patrol_routes[index_of(*escortee->route)].waypoints;
    Point from = escortee->body.at;
    const auto& patrol = find_by_id(match.minds, escortee->id)->action_states.get<PatrolState>();
    for (const Point waypoint : std::span(waypoints).subspan(patrol.waypoint_index)) {
        // Each segment starts at its far end, so that its dashes do not move.
        frame.escort_route.push_back({waypoint, world.space.displacement(waypoint, from)});
        from = waypoint;
    }
}

// Includes a margin for entities that extend into the view from just outside it.
OverlayRegion visible_region(const std::optional<SpectatorViewport>& spectator_view) {
    constexpr Vec2 margin{260, 260};
    if (!spectator_view) return {};
    return {spectator_view->centre,
            spectator_view->shows_detail() ? spectator_view->size / 2 + margin : Vec2{}};
}

// Removes what is outside the spectator view, and adds a distant dot for every rock and ship.
void cull_to_spectator_view(const Match& match, const TickReport& report,
                            const OverlayRegion& region, Frame& frame) {
    const World& world = match.world;
    const GameContent& content = *match.content;
    const auto is_far = [&](const auto& entity) {
        return !region.contains(world.space, entity.at);
    };
    std::erase_if(frame.marks, is_far);
    std::erase_if(frame.mines, is_far);
    std::erase_if(frame.effects, is_far);
    std::erase_if(frame.sounds, [](const SoundCue& cue) { return cue.gain == 0; });

    for (const Rock& rock : world.rocks)
        frame.distant_dots.push_back(
            {rock.body.at, {}, rock.shape.radius, palette::rock(rock.size)});
    for (const Ship& ship : world.ships) {
        // At this distance the colour should show the team rather than the ship type.
        const Colour colour = ship_colour(content, ship.identity());
        const bool is_type_colour = colour == content.assets.ships[ship.type].art.colour;
        frame.distant_dots.push_back({ship.body.at, direction(ship.body.angle),
                                      mover_of(ship, content).radius,
                                      is_type_colour ? palette::danger : colour});
    }
    if (frame.spectator_view->shows_detail()) return;
    // When zoomed far out, the only effect is a ring where a ship is destroyed.
    for (const Event& event : report.events) {
        if (const auto* death = std::get_if<event::ShipDestroyed>(&event))
            frame.effects.push_back({VisualEffect::Kind::Ring,
                                     death->wreck.body.at,
                                     {},
                                     palette::white,
                                     frame.spectator_view->size.x / 90});
    }
}

}  // namespace

Colour seat_colour(const GameContent& content, PlayerSeat seat) {
    if (seat == PlayerSeat{}) return content.assets.ships[content.assets.player_ship].art.colour;
    return content.level.is_duel() ? palette::rival : palette::second_seat;
}

Colour shot_colour(const Match& match, const ShipIdentity& ship) {
    const GameContent& content = *match.content;
    const ShipArt& art = ship.seat ? match.world.players[index_of(*ship.seat)].upgraded_type->art
                                   : content.assets.ships[ship.type].art;
    const Colour hull = ship_colour(content, ship);
    return hull == art.colour ? art.shot_colour : hull;
}

Colour ship_colour(const GameContent& content, const ShipIdentity& ship) {
    static constexpr std::array ally_and_rivals{palette::ally, rgb(0xffe14a), rgb(0xff6cf0),
                                                rgb(0xffffff)};
    const LevelDef& level = content.level;
    const Colour own = content.assets.ships[ship.type].art.colour;
    if (level.is_duel() && ship.team == level.rival->team) return palette::rival;
    if (!level.is_hostile(ship.team))
        return ship.seat ? seat_colour(content, *ship.seat) : ally_and_rivals[0];
    // In a level with no player, a team named "green" gets the ally colour.
    if (!level.player && level.teams[index_of(ship.team)] == "green") return palette::ally;
    const std::size_t rival = index_of(ship.team) - level.player_team_count();
    return rival == 0 ? own : ally_and_rivals.at(1 + (rival - 1) % (ally_and_rivals.size() - 1));
}

Frame compose_frame(const Match& match, const TickReport& report, ai::Layers overlays,
                    std::optional<ShipId> only_ship,
                    const std::optional<SpectatorViewport>& spectator_view) {
    const World& world = match.world;
    const GameContent& content = *match.content;
    const OverlayRegion region = visible_region(spectator_view);
    const auto is_visible = [&](Point at) { return region.contains(world.space, at); };
    if (has_wiretap(world)) overlays.set(layers::intent, true);
    Frame frame{.space = world.space,
                .origin = world.origin,
                .level_map = world.level_map,
                .backdrop = content.level.backdrop,

                .now = world.now,
                .hud = hud_of(match),
                .spectator_view = spectator_view,
                .overlay = overlay_of(match, overlays, only_ship, region)};
    for (const Rock& rock : world.rocks) {
        if (!is_visible(rock.body.at)) continue;
        frame.rocks.push_back({motion_of(rock.body), rock.shape.outline, rock.shape.radius,
                               rock.size, static_cast<std::uint32_t>(rock.id),
                               rock.shoved_by ? ship_colour(content, rock.shoved_by->first)
                                              : palette::rock(rock.size),
                               rock.shoved_by.has_value()});
    }
    for (const Ship& ship : world.ships) {
        if (is_visible(ship.body.at)) frame.ships.push_back(view_of(match, ship));
    }
    for (const Shot& shot : world.shots) {
        if (is_visible(shot.mover.at)) frame.shots.push_back(view_of(match, shot));
    }
    for (const Pickup& pickup : world.pickups) {
        if (!is_visible(pickup.mover.at)) continue;
        const bool fading =
            pickup.expires && *pickup.expires - world.now < warning_time + warning_time;
        frame.pickups.push_back(
            {{pickup.mover.at, pickup.mover.velocity}, pickup.item, pickup.mover.radius, fading});
    }
    if (!is_goal_open(world, content.level))
        frame.goal_locked_text = content.level.scripting.goal_locked_text;
    add_warning_marks(world, content, frame);
    add_mines(world, content, frame);
    frame.tripwires = armed_tripwires(world, content.level);
    add_barriers(world, frame);
    add_breadcrumbs(match, frame);
    add_escort_route(match, frame);
    add_safe_zone(world, frame);
    add_event_cues(match, report, frame);
    add_mind_cues(match, report, frame);
    add_progress_cues(match, report, frame);
    add_perk_cues(match, report, frame);
    if (spectator_view) cull_to_spectator_view(match, report, region, frame);
    frame.radio_line = current_radio_line(match);
    frame.call_out = active_call_out(match);
    frame.intensity = world.progress.outcome ? 0 : world.director.pacing.intensity;

    const int threats = count_threats(world, content);
    if (threats > 0 && !world.progress.outcome) {
        frame.tension = 1 - static_cast<float>(threats) /
                                static_cast<float>(std::max(threats, world.progress.peak_threats));
    }
    return frame;
}

}  // namespace toroids
