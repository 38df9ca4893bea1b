// Actions that use gadgets (special abilities) on depots, rocks, the enemy's path and allies.
#include <array>

#include "brains/actions/action_def.hpp"
#include "brains/actions/tactical_positions.hpp"
#include "sim/combat/gadgets.hpp"
#include "toroids/ai/space/prediction.hpp"

namespace toroids::actions {
namespace {

// A ship stops at this share of a gadget's range, so that drifting does not take it out of range.
constexpr float working_range = 0.6f;

bool has(const AgentContext& s, Gadget gadget) {
    return s.type.abilities.gadgets.at(index_of(gadget));
}

// Keeps using the gadget on `target`. Succeeds once it has gone off, and fails if the ship cannot
// afford it.
void use(const ActionContext& s, Gadget gadget, const Target& target, Intent& intent) {
    if (s.has_used(gadget)) {
        intent.status = ai::Status::Success;
    } else if (!can_afford(s.ship, s.type, s.rules, gadget)) {
        intent.status = ai::Status::Failure;
    } else {
        intent.use = {gadget, target};
        intent.engaging = intent.engaging || is_attack(gadget);
        intent.waiting = s.ship.working || (is_attack(gadget) && !s.may_attack);
    }
}

// Flies up to the action's target. Returns true if it is in the gadget's range and line of sight.
bool draw_up(const ActionContext& s, Gadget gadget, const ActionSettings& settings,
             Intent& intent) {
    const auto target = s.where(s.target_of_step());
    if (!target) {
        intent.status = ai::Status::Failure;
        return false;
    }
    const Vec2 back = s.torus.displacement(target->at, s.ship.body.at);
    const float touching = target->radius + s.self().radius;
    const float range = s.rules.gadget(gadget).range;
    const bool is_clear = s.chart.is_clear(target->at, back);
    const float distance = is_clear ? std::min(length(back), touching + working_range * range) : 0;
    go_to(s, {s.torus.moved(target->at, unit(back) * distance), target->velocity}, settings,
          intent);
    watch(s, *target, intent);
    return is_clear && length(back) < touching + range;
}

// Approaches the action's target, and uses the gadget on it once in range.
template <Gadget gadget>
void work_on_target(const ActionContext& s, const ActionSettings& settings, Intent& intent) {
    if (draw_up(s, gadget, settings, intent) || s.has_used(gadget))
        use(s, gadget, s.target_of_step(), intent);
}

// Proposes the depot that is quickest to reach, with a time penalty for being near the enemy.
std::optional<ActionProposal> offer_depot(const ActionContext& s,
                                          const ActionSettings& /*settings*/) {
    constexpr float unsafe = 420;
    if (!has(s, Gadget::Dock)) return std::nullopt;
    std::optional<ActionProposal> best;
    for (const auto& [id, depot] : s.mind.perception.percept.survey.depots) {
        const float threat = s.enemy() ? s.torus.distance(s.enemy()->at, depot.at) : unsafe;
        const float seconds = seconds_to(s, depot.at) + std::max(0.0f, unsafe - threat) / 60;
        if (!best || seconds < best->seconds) best = {id, seconds};
    }
    return best;
}

// Flies to the target depot, and succeeds within docking range.
void go_to_depot(const ActionContext& s, const ActionSettings& settings, Intent& intent) {
    if (draw_up(s, Gadget::Dock, settings, intent)) intent.status = ai::Status::Success;
}

// Proposes the best rock to throw, if the ship has the shove gadget.
std::optional<ActionProposal> offer_shove(const ActionContext& s,
                                          const ActionSettings& /*settings*/) {
    const auto rock = has(s, Gadget::Shove) ? best_missile(s) : std::nullopt;
    return rock ? std::optional(ActionProposal{rock->id}) : std::nullopt;
}

// Gets behind the target rock, and throws it on a course that intercepts the enemy.
void shove(const ActionContext& s, const ActionSettings& settings, Intent& intent) {
    if (s.has_used(Gadget::Shove)) {
        // The ship waits until it has seen the rock move, or its next step might be to hide behind
        // it.
        if (s.mind.perception.percept.taken > s.last_blow()) intent.status = ai::Status::Success;
        return;
    }
    get_behind_rock(s, settings, intent);
    if (intent.status == ai::Status::Failure) return;
    const GadgetRules& rules = s.rules.gadget(Gadget::Shove);
    const Point rock = s.where(s.target_of_step())->at;
    const auto meeting =
        ai::intercept(s.torus, rock, rules.speed, *s.enemy(), to_seconds(rules.lasts));
    const Vec2 line = meeting ? meeting->offset : s.torus.displacement(rock, s.enemy()->at);
    intent.aim = angle_of(line) + s.mind.perception.aim_error;
    s.debug.arrow(ai::Layer::Aim, ai::Tone::Strong, rock, line);
    use(s, Gadget::Shove, s.target_of_step(), intent);
}

// Proposes the rock that the enemy is hiding behind, if the ship has the charge gadget.
std::optional<ActionProposal> offer_blast(const ActionContext& s,
                                          const ActionSettings& /*settings*/) {
    const auto rock = has(s, Gadget::Charge) ? enemy_cover(s) : std::nullopt;
    return rock ? std::optional(ActionProposal{rock->id}) : std::nullopt;
}

// Proposes mining the enemy's path, with the flight time to get within throwing range of it.
std::optional<ActionProposal> offer_route(const ActionContext& s,
                                          const ActionSettings& /*settings*/) {
    const auto route = has(s, Gadget::Mine) ? predicted_route(s) : std::nullopt;
    if (!route) return std::nullopt;
    const float saved = s.rules.gadget(Gadget::Mine).range / s.type.handling.top_speed;
    return ActionProposal{{}, std::max(0.0f, seconds_to(s, *route) - saved)};
}

// Flies to within throwing range of the enemy's predicted position, keeping away from the enemy.
void cut_off(const ActionContext& s, const ActionSettings& settings, Intent& intent) {
    const auto route = predicted_route(s);
    if (!route) {
        intent.status = ai::Status::Failure;
        return;
    }
    const Mover enemy = *s.enemy();
    const float range = s.rules.gadget(Gadget::Mine).range;
    const Vec2 out = unit(unit(s.torus.displacement(*route, s.ship.body.at)) +
                          unit(s.torus.displacement(enemy.at, *route)) / 2);
    const Vec2 arm =
        s.chart.terrain().reach({*route, out * (working_range * range)}, s.self().radius);
    go_to(s, {s.torus.moved(*route, arm), enemy.velocity}, settings, intent);
    watch(s, {*route}, intent);
    s.debug.dashes(ai::Layer::Plans, ai::Tone::Alarm, enemy.at,
                   s.torus.displacement(enemy.at, *route));
    if (s.torus.distance(s.ship.body.at, *route) < 0.9f * range &&
        s.chart.is_clear(s.ship.body.at, *route))
        intent.status = ai::Status::Success;
}

// Throws a row of mines across the enemy's path: the middle one, and then one to each side.
void lay_mines(const ActionContext& s, const ActionSettings& settings, Intent& intent) {
    static constexpr std::array row{0.0f, 1.0f, -1.0f};
    const GadgetRules& rules = s.rules.gadget(Gadget::Mine);
    const auto route = predicted_route(s);
    const auto laid =
        static_cast<std::size_t>((s.now - s.step.began).count / (rules.wind_up.count + 1));
    if (!route || laid >= row.size() || !can_afford(s.ship, s.type, s.rules, Gadget::Mine)) {
        intent.status = s.has_used(Gadget::Mine) ? ai::Status::Success : ai::Status::Failure;
        return;
    }
    if (!s.type.handling.motor.is_car()) cut_off(s, settings, intent);
    const Point at = s.ship.body.at;
    const Vec2 across = right_of(unit(s.torus.displacement(s.enemy()->at, *route)));
    const Vec2 toss =
        s.torus.displacement(at, *route) + across * (row.at(laid) * 2 * s.rules.mines.trigger);
    const Vec2 arm =
        s.chart.terrain().reach({at, limited(toss, rules.range)}, s.rules.mines.radius);
    intent.use = {Gadget::Mine, s.torus.moved(at, arm)};
    intent.status = ai::Status::Running;
    intent.waiting = true;
}

// Proposes the ally that most needs the gadget, if the ship has that gadget.
template <Gadget gadget>
std::optional<ActionProposal> offer_help(const ActionContext& s,
                                         const ActionSettings& /*settings*/) {
    const AllyStatus* comrade = s.neediest(gadget);
    if (!comrade || !has(s, gadget)) return std::nullopt;
    return ActionProposal{comrade->id, seconds_to(s, comrade->mover.at)};
}

// Keeps the nearest ally between the ship and the enemy.
void shadow(const ActionContext& s, const ActionSettings& settings, Intent& intent) {
    const auto& comrades = s.mind.perception.percept.survey.comrades;
    if (comrades.empty()) {
        intent.status = ai::Status::Failure;
        return;
    }
    const Mover comrade = s.current(comrades[0].mover);
    const Vec2 back = s.enemy() ? s.torus.displacement(s.enemy()->at, comrade.at)
                                : s.torus.displacement(comrade.at, s.ship.body.at);
    const Vec2 arm = s.chart.terrain().reach(
        {comrade.at, unit(back, {1, 0}) * (comrade.radius + settings.range)}, s.self().radius);
    go_to(s, {s.torus.moved(comrade.at, arm), comrade.velocity}, settings, intent);
    watch(s, s.enemy().value_or(comrade), intent);
}

// Uses the launch gadget, which sends out other ships.
void launch(const ActionContext& s, const ActionSettings& /*settings*/, Intent& intent) {
    use(s, Gadget::Launch, {}, intent);
}

// Charges straight ahead. The action succeeds when the charge ends, and not when it begins.
void ram(const ActionContext& s, const ActionSettings& /*settings*/, Intent& intent) {
    if (s.now >= s.ship.ramming_until) use(s, Gadget::Ram, {}, intent);
}

constexpr auto engineering_rows = std::to_array<ActionDef>({
    {.name = "go_to_depot", .settings = {"speed"}, .update = go_to_depot, .offer = offer_depot},
    {.name = "dock", .update = work_on_target<Gadget::Dock>, .offer = already_there<offer_depot>},
    {.name = "shove", .update = shove, .offer = offer_shove},
    {.name = "blast",
     .settings = {"speed"},
     .update = work_on_target<Gadget::Charge>,
     .offer = offer_blast},
    {.name = "cut_off", .settings = {"speed"}, .update = cut_off, .offer = offer_route},
    {.name = "lay_mines",
     .settings = {"speed"},
     .update = lay_mines,
     .offer = already_there<offer_route>},
    {.name = "mend",
     .settings = {"speed"},
     .update = work_on_target<Gadget::Mend>,
     .offer = offer_help<Gadget::Mend>},
    {.name = "shield_ally",
     .settings = {"speed"},
     .update = work_on_target<Gadget::Shield>,
     .offer = offer_help<Gadget::Shield>},
    {.name = "supply",
     .settings = {"speed"},
     .update = work_on_target<Gadget::Supply>,
     .offer = offer_help<Gadget::Supply>},
    {.name = "shadow", .settings = {"speed", "range"}, .update = shadow},
    {.name = "launch", .update = launch},
    {.name = "ram", .update = ram},
});

}  // namespace

std::span<const ActionDef> engineering() { return engineering_rows; }

}  // namespace toroids::actions
