#include "view/compose_frame.hpp"

#include "brains/actions/patrol.hpp"
#include "sim/modes/level_progress.hpp"
#include "sim/modes/level_scripts.hpp"
#include "sim/modes/objectives.hpp"
#include "sim/spawning/spawn_queue.hpp"
#include "view/event_cues.hpp"
#include "view/overlays.hpp"
#include "view/palette.hpp"
#include "view/ship_view.hpp"

namespace toroids {
namespace {

ShotView view_of(const GameContent& content, const Shot& shot) {
    return {.motion = {shot.mover.at, shot.mover.velocity},
            .colour = shot_colour(content, shot.owner),
            .hostile = content.level.is_hostile(shot.owner.team),
            .piercing = shot.pierces > 0,
            .heavy = shot.damage > 1};
}

Colour colour_of(const PendingSpawn& arrival, const GameContent& content) {
    const auto* order = std::get_if<SpawnDef>(&arrival.what);
    if (!order) return seat_colour(content.assets, std::get<PlayerSeat>(arrival.what));
    return std::visit(
        Overloaded{
            [](RockSpawn rock) { return palette::rock(rock.size); },
            [&](const ShipSpawn& ship) {
                return ship_colour(content, {.type = ship.type, .team = ship.team});
            },
            [](SquadDefId) { return palette::danger; },
            [&](PickupKind item) { return content.assets.art.pickups.at(index_of(item)).colour; }},
        *order);
}

void add_marks(const World& world, const GameContent& content, Frame& frame) {
    const GameRules& rules = content.assets.rules;
    for (const PendingSpawn& arrival : world.arrivals) {
        if (!arrival.mark) continue;
        frame.marks.push_back({*arrival.mark, radius_of(arrival, content),
                               1 - share(arrival.due - world.now, rules.pacing.mark),
                               colour_of(arrival, content)});
    }
    for (const Bomb& bomb : world.bombs) {
        if (bomb.fuse <= Ticks{1}) continue;  // an immediate blast needs no warning
        frame.marks.push_back({bomb.at, bomb.radius,
                               1 - share(bomb.explodes - world.now, bomb.fuse),
                               ship_colour(content, bomb.owner), true});
    }
}

void add_mines(const World& world, const GameContent& content, Frame& frame) {
    const MineRules& rules = content.assets.rules.mines;
    for (const Mine& mine : world.mines) {
        // While a mine arms, it slides to its position and slows down.
        const float left = share(mine.armed - world.now, std::max(rules.arming, Ticks{1}));
        frame.mines.push_back(
            {world.torus.moved(mine.at,
                               world.torus.displacement(mine.at, mine.from) * (left * left * left)),
             ship_colour(content, mine.owner), rules.radius, rules.trigger, 1 - left,
             mine.expires - world.now < warning_time, !mine.owner.seat});
    }
}

void add_tripwires(const World& world, const LevelDef& level, Frame& frame) {
    for (std::size_t i = 0; i < world.staging.triggers.size(); ++i) {
        const ai::TriggerPlace place =
            place_of(level.encounters.triggers[static_cast<TriggerId>(i)], world);
        const auto* wire = std::get_if<ai::Tripwire>(&place);
        if (wire && world.staging.triggers[i].armed) frame.tripwires.push_back(wire->line);
    }
}

void add_crumbs(const Match& match, Frame& frame) {
    const Assets& assets = match.content->assets;
    if (std::ranges::none_of(match.minds, [&](const Mind& mind) {
            return assets.brains[mind.brain].senses.scent > 0;
        }))
        return;
    for (const PlayerState& player : match.world.players) {
        for (const ai::Breadcrumb& crumb : player.trail.crumbs)
            frame.crumbs.push_back({crumb.at, 1 - share(match.world.now - crumb.dropped,
                                                        assets.rules.signals.crumb_life)});
    }
}

// Adds the route segments that the escorted ship has still to fly.
void add_route(const Match& match, Frame& frame) {
    const World& world = match.world;
    const Ship* ward = ward_of(world, match.content->level);
    if (ward == nullptr || !ward->route) return;
    const auto& stops = world.chart->itineraries[index_of(*ward->route)].stops;
    Point from = ward->body.at;
    const auto& tour = find_by_id(match.minds, ward->id)->action_states.get<PatrolState>();
    for (const Point stop : std::span(stops).subspan(tour.stop)) {
        // Each segment starts at its far end, so that its dashes do not move.
        frame.route.push_back({stop, world.torus.displacement(stop, from)});
        from = stop;
    }
}

// Includes a margin for entities that extend into the view from just outside it.
OverlayRegion focus_of(const std::optional<SpectatorView>& gaze) {
    constexpr Vec2 margin{260, 260};
    if (!gaze) return {};
    return {gaze->centre, gaze->shows_detail() ? gaze->size / 2 + margin : Vec2{}};
}

// Removes what is outside the spectator view, and adds a distant dot for every rock and ship.
void narrow(const Match& match, const TickReport& report, const OverlayRegion& focus,
            Frame& frame) {
    const World& world = match.world;
    const GameContent& content = *match.content;
    const auto is_far = [&](const auto& thing) { return !focus.holds(world.torus, thing.at); };
    std::erase_if(frame.marks, is_far);
    std::erase_if(frame.mines, is_far);
    std::erase_if(frame.effects, is_far);
    std::erase_if(frame.sounds, [](const SoundCue& cue) { return cue.gain == 0; });

    for (const Rock& rock : world.rocks)
        frame.specks.push_back({rock.body.at, {}, rock.shape.radius, palette::rock(rock.size)});
    for (const Ship& ship : world.ships) {
        // At this distance the colour should show the team rather than the ship type.
        const Colour colour = ship_colour(content, ship.owner());
        const bool is_types_own = colour == content.assets.ships[ship.type].art.colour;
        frame.specks.push_back({ship.body.at, direction(ship.body.angle),
                                mover_of(ship, content).radius,
                                is_types_own ? palette::danger : colour});
    }
    if (frame.gaze->shows_detail()) return;
    // When zoomed far out, the only effect is a ring where a ship is destroyed.
    for (const Event& event : report.events) {
        if (const auto* death = std::get_if<event::ShipDestroyed>(&event))
            frame.effects.push_back({VisualEffect::Kind::Ring,
                                     death->wreck.body.at,
                                     {},
                                     palette::white,
                                     frame.gaze->size.x / 90});
    }
}

}  // namespace

Colour seat_colour(const Assets& assets, PlayerSeat seat) {
    return seat == PlayerSeat{} ? assets.ships[assets.player_ship].art.colour
                                : palette::second_seat;
}

Colour shot_colour(const GameContent& content, const ShipIdentity& ship) {
    const ShipArt& art = content.assets.ships[ship.type].art;
    const Colour hull = ship_colour(content, ship);
    return hull == art.colour ? art.shot_colour : hull;
}

Colour ship_colour(const GameContent& content, const ShipIdentity& ship) {
    static constexpr std::array ally_and_rivals{palette::ally, rgb(0xffe14a), rgb(0xff6cf0),
                                                rgb(0xffffff)};
    const LevelDef& level = content.level;
    const Colour own = content.assets.ships[ship.type].art.colour;
    // The player's team is always the first.
    if (!level.is_hostile(ship.team))
        return ship.seat ? seat_colour(content.assets, *ship.seat) : ally_and_rivals[0];
    // In a level with no player, a team named "green" gets the ally colour.
    if (!level.player && level.teams[index_of(ship.team)] == "green") return palette::ally;
    const std::size_t rival = index_of(ship.team) - (level.player ? 1 : 0);
    return rival == 0 ? own : ally_and_rivals.at(1 + (rival - 1) % (ally_and_rivals.size() - 1));
}

Frame compose(const Match& match, const TickReport& report, ai::Layers overlays,
              std::optional<ShipId> only, const std::optional<SpectatorView>& gaze) {
    const World& world = match.world;
    const GameContent& content = *match.content;
    const OverlayRegion focus = focus_of(gaze);
    const auto shows = [&](Point at) { return focus.holds(world.torus, at); };
    Frame frame{.torus = world.torus,
                .origin = world.origin,
                .chart = world.chart,
                .backdrop = content.level.backdrop,

                .now = world.now,
                .hud = hud_of(match),
                .gaze = gaze,
                .overlay = overlay_of(match, overlays, only, focus)};
    for (const Rock& rock : world.rocks) {
        if (!shows(rock.body.at)) continue;
        frame.rocks.push_back(
            {motion_of(rock.body), rock.shape.outline, rock.shape.radius, rock.size,
             static_cast<std::uint32_t>(rock.id),
             rock.hurled ? ship_colour(content, rock.hurled->first) : palette::rock(rock.size),
             rock.hurled.has_value()});
    }
    for (const Ship& ship : world.ships) {
        if (shows(ship.body.at)) frame.ships.push_back(view_of(match, ship));
    }
    for (const Shot& shot : world.shots) {
        if (shows(shot.mover.at)) frame.shots.push_back(view_of(content, shot));
    }
    for (const Pickup& pickup : world.pickups) {
        if (!shows(pickup.mover.at)) continue;
        const bool fading =
            pickup.expires && *pickup.expires - world.now < warning_time + warning_time;
        frame.pickups.push_back(
            {{pickup.mover.at, pickup.mover.velocity}, pickup.item, pickup.mover.radius, fading});
    }
    if (!is_goal_open(world, content.level))
        frame.goal_locked = content.level.encounters.goal_locked;
    add_marks(world, content, frame);
    add_mines(world, content, frame);
    add_tripwires(world, content.level, frame);
    add_crumbs(match, frame);
    add_route(match, frame);
    add_cues(match, report, frame);
    add_mind_cues(match, report, frame);
    add_progress_cues(match, report, frame);
    if (gaze) narrow(match, report, focus, frame);
    frame.line = line_on_air(match);
    frame.call = call_in_force(match);
    frame.intensity = world.progress.outcome ? 0 : world.director.pacing.intensity;

    const int threats = count_threats(world, content);
    if (threats > 0 && !world.progress.outcome) {
        frame.tension = 1 - static_cast<float>(threats) /
                                static_cast<float>(std::max(threats, world.progress.most_threats));
    }
    return frame;
}

}  // namespace toroids
