#include "view/ship_view.hpp"

#include "brains/planning/decision_maker.hpp"
#include "sim/combat/gadgets.hpp"
#include "sim/combat/perks.hpp"
#include "sim/combat/relays.hpp"
#include "sim/combat/weapons.hpp"
#include "sim/modes/objectives.hpp"
#include "view/compose_frame.hpp"
#include "view/palette.hpp"

namespace toroids {
namespace {

constexpr Ticks flash_time{10};

// Returns the pose of the innermost active behaviour (state, plan step, tree node or utility
// option) that has one.
std::optional<PoseId> pose_of(const Match& match, const Ship& ship) {
    const Mind* mind = find_by_id(match.minds, ship.id);
    if (!mind) return std::nullopt;
    std::optional<PoseId> pose;
    for (const BehaviourDef* behaviour :
         active_behaviours(match.content->assets.brains[mind->brain], *mind)) {
        if (behaviour->pose) pose = behaviour->pose;
    }
    return pose;
}

float shield_strength(const Ship& ship, Ticks now) {
    if (ship.shield.raised) return 0.4f + 0.6f * ship.shield.charge;
    if (!ship.has_boost(PickupKind::Shield, now)) return 0;
    const bool blinks_off =
        ship.boosted_until.at(index_of(PickupKind::Shield)) - now < warning_time &&
        now.count % 16 < 7;
    return blinks_off ? 0.3f : 1;
}

float fog_at(const LevelMap& map, Point at) {
    constexpr float soft_edge = 50;
    float depth = 0;
    for (const ai::Cloud& cloud : map.nebulae)
        depth = std::max(depth, cloud.radius - map.space().distance(at, cloud.centre));
    return std::min(1.0f, depth / soft_edge);
}

GadgetView gadget_view_of(const World& world, const GameContent& content, const Ship& ship) {
    const auto& [use, since, aim] = *ship.gadget_wind_up;
    const GadgetRules& rules = content.assets.rules.gadget(use.gadget);
    GadgetView view{use.gadget, time_fraction(world.now - since, rules.wind_up)};
    const GadgetTelegraph telegraph = gadget_def(use.gadget).telegraph;
    if (telegraph == GadgetTelegraph::Lane)
        view.reach = direction(ship.body.angle) * (rules.speed * to_seconds(rules.lasts));
    if (const auto target = locate_target(world, content, use.target)) {
        view.reach = world.space.displacement(ship.body.at, target->at);
        view.radius = target->radius;
        if (telegraph == GadgetTelegraph::Throw)
            view.throw_direction = shove_direction(world.space, ship.body.at, target->at, aim);
    }
    return view;
}

// Returns the laser sight's line, which ends at the first wall or rock.
Vec2 laser_sight_of(const World& world, const Ship& ship, const WeaponDef& weapon) {
    Vec2 line = world.level_map->terrain().reach(
        {ship.body.at, direction(ship.aim.value_or(ship.body.angle)) *
                           std::min(weapon.range(), length(world.space.size()))},
        0);
    for (const Rock& rock : world.rocks) {
        const Mover core{rock.body.at, {}, rock.shape.radius * rock_core_fraction};
        if (const auto hit = ai::cast_ray(world.space, {ship.body.at, line}, {&core, 1}))
            line *= hit->fraction;
    }
    return line;
}

// Adds what the squad's rules have given the ship: the relay, or an avenge or cover assignment.
void add_rule_assignments(const Match& match, const Ship& ship, ShipView& view) {
    const World& world = match.world;
    if (const SquadRadioRelay* relay = relay_carried_by(world, ship)) {
        view.relay = true;
        if (relay->calling_since)
            view.relay_call_progress = time_fraction(world.now - *relay->calling_since,
                                                     match.content->assets.rules.squads.relay_call);
    }
    const SquadMind* squad = ship.squad ? find_by_id(match.squads, *ship.squad) : nullptr;
    if (!squad) return;
    const auto assignment =
        std::ranges::find(squad->rule_assignments, ship.id, &RuleGivenAssignment::ship);
    if (assignment == squad->rule_assignments.end()) return;
    view.avenging = assignment->assignment.kind == SquadAssignmentKind::Avenge;
    const Ship* escortee = find_by_id(world.ships, assignment->other);
    if (escortee != nullptr && assignment->assignment.kind == SquadAssignmentKind::Cover)
        view.cover_offset = world.space.displacement(ship.body.at, escortee->body.at);
}

}  // namespace

ShipView view_of(const Match& match, const Ship& ship) {
    const Ticks now = match.world.now;
    const ShipType& type = type_of(ship, *match.content);
    ShipView view{
        .motion = motion_of(ship.body),
        .id = static_cast<std::uint32_t>(ship.id),
        .type = ship.type,
        .colour = ship_colour(*match.content, ship.identity()),
        .shot_colour = shot_colour(match, ship.identity()),
        .pose = pose_of(match, ship),
        .controls = ship.controls,
        .is_player = ship.seat.has_value(),
        .leads_squad = ship.leads_squad,
        .rank = ship.mount ? 0 : ship.rank,
        .health = ship.health,
        .shield = shield_strength(ship, now),
        .fog = fog_at(*match.world.level_map, ship.body.at),
        .deflector = ship.is_rearming() ? 0 : ship.deflector,
        .armoured = ship.turrets > 0,
        .is_objective_target = !type.hull.boss && !ship.mount &&
                               is_objective_target(match.world, match.content->level, ship),
        .jammer_radius = type.perks.jammer,
        .charged = is_capacitor_charged(ship, type, match.content->assets.rules, now),
        .aim = ship.aim};
    if (ship.seat && match.world.players.size() > 1)
        view.player_number = static_cast<int>(*ship.seat) + 1;
    add_rule_assignments(match, ship, view);
    view.jammed = (type.playbook || view.relay) && is_jammed(match.world, *match.content, ship);
    if (ship.gadget_wind_up) view.gadget = gadget_view_of(match.world, *match.content, ship);

    if (ship.drone_of) view.colour = seat_colour(*match.content, *ship.drone_of);
    if (ship.perks.is_cloaked) view.colour = palette::cloaked;
    if ((ship.gun.wind_up_since || ship.seat) && type.weapon.laser)
        view.laser = laser_sight_of(match.world, ship, type.weapon);
    view.motion.spin =
        type.handling.motor.turn_rate_at(length(ship.body.velocity)) * ship.controls.turn;
    if (ship.gun.wind_up_since)
        view.wind_up = time_fraction(now - *ship.gun.wind_up_since, type.weapon.wind_up);
    if (ship.gun.reloading_since)
        view.reload = time_fraction(now - *ship.gun.reloading_since, type.weapon.reload);
    if (ship.last_hurt)
        view.flash =
            1 - time_fraction(now - *ship.last_hurt, std::max(flash_time, type.hull.grace));
    for (const PickupKind boost : boost_kinds) {
        if (boost != PickupKind::Shield && ship.has_boost(boost, now)) view.boosts.push_back(boost);
    }
    return view;
}

}  // namespace toroids
