#include "brains/agent_context.hpp"

namespace toroids {
namespace {

AgentContext::MoverList all_current(const AgentContext& s, std::span<const Mover> sighted) {
    AgentContext::MoverList movers;
    const float age = to_seconds(s.now - s.mind.perception.percept.taken);
    for (const Mover& mover : sighted) movers.push_back(advanced(s.torus, mover, age));
    return movers;
}

}  // namespace

ai::Limits AgentContext::limits(float share_of_top_speed) const {
    // A ship that cannot strafe must turn before it can thrust, so it gets a longer response time.
    const ai::Motor& motor = type.handling.motor;
    return {.speed = type.handling.top_speed * share_of_top_speed,
            .acceleration = motor.forward,
            .response = motor.can_strafe() ? 0.25f : 0.35f,
            .braking = motor.braking(),
            .turn_to_brake = motor.turn_to_brake()};
}

AgentContext::MoverList AgentContext::solids() const {
    return all_current(*this, mind.perception.percept.solids);
}
AgentContext::MoverList AgentContext::shots() const {
    return all_current(*this, mind.perception.percept.shots);
}
AgentContext::MoverList AgentContext::allies() const {
    return all_current(*this, mind.perception.percept.allies);
}
AgentContext::MoverList AgentContext::flockmates() const {
    return all_current(*this, mind.perception.percept.flockmates);
}

AgentContext::MoverList AgentContext::screens() const {
    MoverList hearts;
    for (const auto& rock : mind.perception.percept.survey.rocks) {
        hearts.push_back(current(rock.mover));
        hearts.back().radius *= rock_heart;
    }
    return hearts;
}

AgentContext::MoverList AgentContext::blasts() const {
    MoverList hazards;
    for (const auto& [blast, when] : mind.perception.percept.bombs) {
        if (when >= now) hazards.push_back(blast);
    }
    return hazards;
}

float AgentContext::seconds_to_blast() const {
    float soonest = std::numeric_limits<float>::infinity();
    for (const auto& [blast, when] : mind.perception.percept.bombs) {
        const float seconds = to_seconds(when - now);
        const Mover then = advanced(torus, self(), seconds);
        if (seconds >= 0 && torus.distance(then.at, blast.at) < blast.radius + then.radius)
            soonest = std::min(soonest, seconds);
    }
    return soonest;
}

std::optional<Mover> AgentContext::enemy() const {
    constexpr Ticks course_trusted{ticks_a_second};
    if (mind.perception.enemy.latest() < now - senses.memory) return std::nullopt;
    Mover enemy = mind.perception.enemy.estimate(torus, now, course_trusted, tick_seconds);
    // If the extrapolated path crosses a wall, fall back on the last known position.
    const Point last = mind.perception.enemy.last_known.at;
    if (!chart.is_clear(last, enemy.at)) enemy = {last, {}, enemy.radius};
    return enemy;
}

bool AgentContext::sees_enemy() const {
    // The enemy still counts as seen for this long after sight is lost, as behind a small rock.
    constexpr Ticks sight_lingers{24};
    return mind.perception.enemy.seen_since(mind.perception.percept.taken - sight_lingers);
}

std::optional<Mover> AgentContext::where(const Target& thing) const {
    using Found = std::optional<Mover>;
    const Percept& percept = mind.perception.percept;
    const auto among = [&](const auto& things, auto id) {
        const auto found =
            std::ranges::find_if(things, [&](const auto& each) { return each.id == id; });
        return found != things.end() ? Found(current(found->mover)) : Found();
    };
    return std::visit(Overloaded{[](std::monostate) { return Found(); },
                                 [](Point at) { return Found(Mover{at}); },
                                 [&](RockId id) { return among(percept.survey.rocks, id); },
                                 [&](ShipId id) {
                                     const Found depot = among(percept.survey.depots, id);
                                     return depot ? depot : among(percept.survey.comrades, id);
                                 },
                                 [&](PickupId id) {
                                     return percept.pickup && percept.pickup->id == id ? pickup()
                                                                                       : Found();
                                 }},
                      thing);
}

const AllyStatus* AgentContext::neediest(Gadget gadget) const {
    // A lower value means a greater need. A value of 1 or more means no need.
    const auto state_of = [&](const AllyStatus& comrade) {
        if (gadget == Gadget::Mend) return comrade.health;
        if (gadget == Gadget::Supply) return comrade.stores;
        return comrade.struck ? to_seconds(now - *comrade.struck) / 2 : 1;
    };
    const auto& comrades = mind.perception.percept.survey.comrades;
    // If the gadget is already winding up on an ally, keep that ally.
    const auto* begun = std::ranges::find_if(comrades, [&](const AllyStatus& comrade) {
        return ship.working && ship.working->use.gadget == gadget &&
               ship.working->use.target == Target(comrade.id);
    });
    if (begun != comrades.end()) return begun;
    const AllyStatus* worst = std::ranges::min_element(comrades, {}, state_of);
    return worst != comrades.end() && state_of(*worst) < 1 ? worst : nullptr;
}

std::optional<Mover> AgentContext::target() const {
    return mind.perception.percept.rock ? current(mind.perception.percept.rock->mover) : enemy();
}

bool AgentContext::has_clear_shot(const Mover& target) const {
    const Vec2 way = torus.displacement(ship.body.at, target.at);
    // A lunge needs clearance for the whole ship.
    if (type.weapon.kind == WeaponDef::Kind::Lunge)
        return chart.terrain().is_open({ship.body.at, way}, self().radius);
    return chart.is_clear(ship.body.at, way) &&
           !ai::cast_ray(torus, {ship.body.at, way}, screens());
}

std::optional<Mover> AgentContext::pickup() const {
    if (briefing.posting && briefing.posting->collects) return briefing.posting->prize;
    return mind.perception.percept.pickup
               ? std::optional(current(mind.perception.percept.pickup->mover))
               : std::nullopt;
}

const ai::Script<ActionCall>* AgentContext::script() const {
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
