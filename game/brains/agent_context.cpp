#include "brains/agent_context.hpp"

namespace toroids {
namespace {

AgentContext::MoverList extrapolate_all(const AgentContext& agent, std::span<const Mover> sighted) {
    AgentContext::MoverList movers;
    const float age = to_seconds(agent.now - agent.percept().sampled_at);
    for (const Mover& mover : sighted) movers.push_back(advanced(agent.space, mover, age));
    return movers;
}

}  // namespace

ai::Limits AgentContext::limits(float top_speed_fraction) const {
    // A ship that cannot strafe must turn before it can thrust, so it gets a longer response time.
    const ai::Motor& motor = type.handling.motor;
    return {.speed = type.handling.top_speed * top_speed_fraction,
            .acceleration = motor.forward,
            .response = motor.can_strafe() ? 0.25f : 0.35f,
            .braking = motor.braking(),
            .turn_to_brake = motor.turn_to_brake()};
}

AgentContext::MoverList AgentContext::obstacles() const {
    return extrapolate_all(*this, mind.perception.percept.obstacles);
}
AgentContext::MoverList AgentContext::shots() const {
    return extrapolate_all(*this, mind.perception.percept.shots);
}
AgentContext::MoverList AgentContext::allies() const {
    return extrapolate_all(*this, mind.perception.percept.allies);
}
AgentContext::MoverList AgentContext::flockmates() const {
    return extrapolate_all(*this, mind.perception.percept.flockmates);
}

AgentContext::MoverList AgentContext::occluders() const {
    MoverList cores;
    for (const auto& rock : mind.perception.percept.tactical_scan.rocks) {
        cores.push_back(extrapolate(rock.mover));
        cores.back().radius *= rock_core_fraction;
    }
    return cores;
}

AgentContext::MoverList AgentContext::blasts() const {
    MoverList hazards;
    for (const auto& [blast, explodes_at] : mind.perception.percept.bombs) {
        if (explodes_at >= now) hazards.push_back(blast);
    }
    return hazards;
}

float AgentContext::seconds_to_blast() const {
    float soonest = std::numeric_limits<float>::infinity();
    for (const auto& [blast, explodes_at] : mind.perception.percept.bombs) {
        const float seconds = to_seconds(explodes_at - now);
        const Mover predicted = advanced(space, self(), seconds);
        if (seconds >= 0 &&
            space.distance(predicted.at, blast.at) < blast.radius + predicted.radius)
            soonest = std::min(soonest, seconds);
    }
    return soonest;
}

std::optional<Mover> AgentContext::enemy() const {
    constexpr Ticks max_extrapolation{ticks_per_second};
    if (mind.perception.enemy.latest() < now - senses.memory) return std::nullopt;
    Mover enemy = mind.perception.enemy.estimate(space, now, max_extrapolation, tick_seconds);
    // If the extrapolated path crosses a wall, fall back on the last known position.
    const Point last = mind.perception.enemy.last_known.at;
    if (!level_map.has_line_of_fire(last, enemy.at)) enemy = {last, {}, enemy.radius};
    return enemy;
}

bool AgentContext::sees_enemy() const {
    // The enemy still counts as seen for this long after sight is lost, as behind a small rock.
    constexpr Ticks sight_grace_period{24};
    return mind.perception.enemy.seen_since(mind.perception.percept.sampled_at -
                                            sight_grace_period);
}

Angle AgentContext::off_enemy_aim(Point at) const {
    const auto known = enemy();
    return known ? abs(turn_between(percept().enemy_appearance.aim, space.bearing(known->at, at)))
                 : ai::half_turn;
}

std::optional<Mover> AgentContext::believed_position(const Target& wanted) const {
    using OptionalBelievedMover = std::optional<Mover>;
    const Percept& percept = mind.perception.percept;
    const auto find_in = [&](const auto& sightings, auto id) {
        const auto found =
            std::ranges::find_if(sightings, [&](const auto& each) { return each.id == id; });
        return found != sightings.end() ? OptionalBelievedMover(extrapolate(found->mover))
                                        : OptionalBelievedMover();
    };
    return std::visit(
        Overloaded{[](std::monostate) { return OptionalBelievedMover(); },
                   [](Point at) { return OptionalBelievedMover(Mover{at}); },
                   [&](RockId id) { return find_in(percept.tactical_scan.rocks, id); },
                   [&](ShipId id) {
                       const OptionalBelievedMover depot =
                           find_in(percept.tactical_scan.depots, id);
                       return depot ? depot : find_in(percept.tactical_scan.allies, id);
                   },
                   [&](PickupId id) {
                       return percept.pickup && percept.pickup->id == id ? pickup()
                                                                         : OptionalBelievedMover();
                   }},
        wanted);
}

const AllyStatus* AgentContext::ally_most_in_need(Gadget gadget) const {
    // A lower value means a greater need. A value of 1 or more means no need.
    const auto condition_of = [&](const AllyStatus& ally) {
        if (gadget == Gadget::Mend) return ally.health;
        if (gadget == Gadget::Supply) return ally.stores;
        return ally.last_struck ? to_seconds(now - *ally.last_struck) / 2 : 1;
    };
    const auto& allies = mind.perception.percept.tactical_scan.allies;
    // If the gadget is already winding up on an ally, keep that ally.
    const auto* being_helped = std::ranges::find_if(allies, [&](const AllyStatus& ally) {
        return ship.gadget_wind_up && ship.gadget_wind_up->use.gadget == gadget &&
               ship.gadget_wind_up->use.target == Target(ally.id);
    });
    if (being_helped != allies.end()) return being_helped;
    const AllyStatus* worst = std::ranges::min_element(allies, {}, condition_of);
    return worst != allies.end() && condition_of(*worst) < 1 ? worst : nullptr;
}

std::optional<Mover> AgentContext::target() const {
    return mind.perception.percept.rock ? extrapolate(mind.perception.percept.rock->mover)
                                        : enemy();
}

bool AgentContext::has_clear_shot(const Mover& target) const {
    const Vec2 offset = space.displacement(ship.body.at, target.at);
    // A lunge needs clearance for the whole ship.
    if (type.weapon.kind == WeaponDef::Kind::Lunge)
        return level_map.terrain().is_open({ship.body.at, offset}, self().radius);
    return level_map.has_line_of_fire(ship.body.at, offset) &&
           !ai::cast_ray(space, {ship.body.at, offset}, occluders());
}

std::optional<Mover> AgentContext::pickup() const {
    if (coordination.squad_role && coordination.squad_role->is_collector)
        return coordination.squad_role->wanted_pickup;
    return mind.perception.percept.pickup
               ? std::optional(extrapolate(mind.perception.percept.pickup->mover))
               : std::nullopt;
}

const ai::Script<ConfiguredAction>* AgentContext::active_script() const {
    for (const ai::StateId state : brain.machine->path(mind.decision.run.leaf())) {
        if (const auto& script = brain.behaviour(state).script) return &*script;
    }
    return nullptr;
}

std::optional<ai::Lane> AgentContext::lane() const {
    return mind.orders.lane && now < mind.orders.lane->second
               ? std::optional(mind.orders.lane->first)
               : std::nullopt;
}

}  // namespace toroids
