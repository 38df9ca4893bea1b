#include "view/compose.hpp"

#include "sim/arrivals.hpp"
#include "sim/encounters.hpp"
#include "sim/progress.hpp"
#include "view/cues.hpp"
#include "view/overlays.hpp"
#include "view/palette.hpp"
#include "view/ship_view.hpp"

namespace toroids {
namespace {

ShotView view_of(const Content& content, const Shot& shot) {
    const ShipArt& art = content.assets.ships[shot.owner.type].art;
    const Colour hull = ship_colour(content, shot.owner.type, shot.owner.team);
    return {.motion = {shot.mover.at, shot.mover.velocity},
            .colour = hull == art.colour ? art.shot_colour : hull,
            .hostile = content.level.is_hostile(shot.owner.team),
            .piercing = shot.pierces > 0};
}

Colour colour_of(const Arrival& arrival, const Content& content) {
    const auto* order = std::get_if<Order>(&arrival.what);
    if (!order) return content.assets.ships[content.assets.player_ship].art.colour;
    return std::visit(
        Overloaded{
            [](RockOrder rock) { return palette::rock(rock.size); },
            [&](const ShipOrder& ship) { return ship_colour(content, ship.type, ship.team); },
            [](SquadPlanId) { return palette::danger; },
            [&](Item item) { return content.assets.art.pickups.at(index_of(item)).colour; }},
        *order);
}

void add_marks(const World& world, const Content& content, Frame& frame) {
    const Rules& rules = content.assets.rules;
    for (const Arrival& arrival : world.arrivals) {
        if (!arrival.mark) continue;
        frame.marks.push_back({*arrival.mark, radius_of(arrival, content),
                               1 - share(arrival.due - world.now, rules.pacing.mark),
                               colour_of(arrival, content)});
    }
    for (const Bomb& bomb : world.bombs) {
        frame.marks.push_back({bomb.at, bomb.radius,
                               1 - share(bomb.explodes - world.now, bomb.fuse),
                               ship_colour(content, bomb.owner.type, bomb.owner.team), true});
    }
}

void add_mines(const World& world, const Content& content, Frame& frame) {
    const MineRules& rules = content.assets.rules.mines;
    for (const Mine& mine : world.mines) {
        // It slides to its place, slowing, while it arms.
        const float left = share(mine.armed - world.now, std::max(rules.arming, Ticks{1}));
        frame.mines.push_back(
            {world.torus.moved(mine.at,
                               world.torus.displacement(mine.at, mine.from) * (left * left * left)),
             ship_colour(content, mine.owner.type, mine.owner.team), rules.radius, rules.trigger,
             1 - left, mine.expires - world.now < warning_time});
    }
}

void add_tripwires(const World& world, const Level& level, Frame& frame) {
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
    for (const Player& player : match.world.players) {
        for (const ai::Crumb& crumb : player.trail.crumbs)
            frame.crumbs.push_back({crumb.at, 1 - share(match.world.now - crumb.dropped,
                                                        assets.rules.signals.crumb_life)});
    }
}

Hud::Pilot pilot_of(const Match& match, Seat seat) {
    const World& world = match.world;
    const Assets& assets = match.content->assets;
    const ShipType& type = assets.ships[assets.player_ship];
    const Player& player = world.players[index_of(seat)];
    Hud::Pilot pilot{.score = player.score,
                     .lives = player.lives,
                     .full_health = type.hull.health,
                     .autopilot = match.pilots[index_of(seat)].has_value()};
    const Ship* ship = world.ship_in(seat);
    if (!ship) return pilot;
    pilot.health = ship->health;
    pilot.shield = type.abilities.shield > 0 ? ship->shield.charge : 0;
    pilot.shield_exhausted = ship->shield.exhausted;
    pilot.hyperspace = 1 - share(ship->hyperspace_ready - world.now, type.abilities.hyperspace);
    for (const Item boost : boosts) {
        const Ticks left = ship->boosted_until.at(index_of(boost)) - world.now;
        if (left > Ticks{})
            pilot.boosts.push_back(
                {boost, share(left, assets.rules.pickups.duration.at(index_of(boost)))});
    }
    return pilot;
}

Hud hud_of(const Match& match) {
    const World& world = match.world;
    const Level& level = match.content->level;
    Hud hud{.level = level.name,
            .wave = wave_title(level, world.progress.waves_started),
            .restless = world.progress.restless};
    if (level.time_limit && !world.progress.outcome)
        hud.seconds_left = to_seconds(*level.time_limit - world.now);
    const Ship* player = world.ship_in(Seat{});
    if (const std::string* sector = player ? world.chart->sector_at(player->body.at) : nullptr)
        hud.sector = *sector;
    if (!world.players.empty()) hud.pilot = pilot_of(match, Seat{});
    for (const Ship& ship : world.ships) {
        const ShipType& type = type_of(ship, *match.content);
        // One that has been given another brain is not there to be fought as a boss.
        if (type.hull.boss && !ship.brain && !hud.boss)
            hud.boss = {match.content->assets.ships.name(ship.type),
                        ship_colour(*match.content, ship.type, ship.team), health_of(ship, type),
                        ship.turrets};
    }
    return hud;
}

}  // namespace

Colour ship_colour(const Content& content, ShipTypeId type, TeamId team) {
    static constexpr std::array ally_and_rivals{palette::ally, rgb(0xffe14a), rgb(0xff6cf0),
                                                rgb(0xffffff)};
    const Level& level = content.level;
    const Colour own = content.assets.ships[type].art.colour;
    // The player's team is always the first.
    if (!level.is_hostile(team))
        return type == content.assets.player_ship ? own : ally_and_rivals[0];
    const std::size_t rival = index_of(team) - (level.player ? 1 : 0);
    return rival == 0 ? own : ally_and_rivals.at(1 + (rival - 1) % (ally_and_rivals.size() - 1));
}

Frame compose(const Match& match, const Report& report, ai::Layers overlays) {
    const World& world = match.world;
    const Content& content = *match.content;
    Frame frame{.torus = world.torus,
                .origin = world.origin,
                .chart = world.chart,

                .now = world.now,
                .hud = hud_of(match),
                .overlay = overlay_of(match, overlays)};
    for (const Rock& rock : world.rocks) {
        frame.rocks.push_back({motion_of(rock.body), rock.shape.outline, rock.shape.radius,
                               rock.size, static_cast<std::uint32_t>(rock.id)});
        if (const auto& hurled = rock.hurled)
            frame.rocks.back().hurled =
                ship_colour(content, hurled->first.type, hurled->first.team);
    }
    for (const Ship& ship : world.ships) frame.ships.push_back(view_of(match, ship));
    for (const Shot& shot : world.shots) frame.shots.push_back(view_of(content, shot));
    for (const Pickup& pickup : world.pickups) {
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
    add_cues(match, report, frame);
    add_mind_cues(match, report, frame);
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
