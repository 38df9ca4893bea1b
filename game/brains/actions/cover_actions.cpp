// Actions that use rocks as cover: hiding, reloading in cover, and popping out to fire.
#include <array>

#include "brains/actions/action_def.hpp"
#include "brains/actions/tactical_positions.hpp"
#include "toroids/ai/tactics/cover.hpp"

namespace toroids::actions {
namespace {

// Proposes `rock`, if there is one, with the flight time to the hiding place behind it.
std::optional<ActionProposal> offer_behind(const AgentContext& s,
                                           const std::optional<Sighting<RockId>>& rock) {
    if (!rock) return std::nullopt;
    return ActionProposal{rock->id, seconds_to(s, hiding_place(s, rock->mover).at)};
}

// Proposes the best cover about `range` from the enemy.
std::optional<ActionProposal> offer_cover(const ActionContext& s, const ActionSettings& settings) {
    return offer_behind(s, best_cover(s, settings.range));
}

// Proposes the best cover, with the weapon's reload time as the cost.
std::optional<ActionProposal> offer_covered_reload(const ActionContext& s,
                                                   const ActionSettings& settings) {
    const auto rock = best_cover(s, settings.range);
    return rock ? std::optional(ActionProposal{rock->id, to_seconds(s.type.weapon.reload)})
                : std::nullopt;
}

// Proposes the best cover, if the enemy is well within weapon range and sight range of it.
std::optional<ActionProposal> offer_peek(const ActionContext& s, const ActionSettings& settings) {
    constexpr float sure_range = 0.8f;
    const auto rock = best_cover(s, settings.range);
    const float reach = sure_range * std::min(s.type.weapon.range(), s.senses.sight.range);
    if (!rock || s.torus.distance(rock->mover.at, s.enemy()->at) > reach) return std::nullopt;
    return ActionProposal{rock->id};
}

// Proposes the best rock to throw at the enemy, with the flight time to get behind it.
std::optional<ActionProposal> offer_missile(const ActionContext& s,
                                            const ActionSettings& /*settings*/) {
    return offer_behind(s, best_missile(s));
}

// Flies behind the target rock, and succeeds once the ship is there and has finished firing.
void take_cover(const ActionContext& s, const ActionSettings& settings, Intent& intent) {
    // The ship fires on the way only with rounds to spare. It keeps one burst for its plan.
    const WeaponDef& weapon = s.type.weapon;
    const bool can_spare =
        weapon.magazine == 0 || weapon.magazine - s.ship.gun.spent > weapon.burst;
    if (s.ship.gun.is_attacking() || (settings.fire && can_spare && s.sees_enemy()))
        shoot(s, settings, intent);
    if (get_behind_rock(s, settings, intent) && !s.ship.gun.is_attacking())
        intent.status = ai::Status::Success;
}

// Stays behind the target rock.
void hold_cover(const ActionContext& s, const ActionSettings& settings, Intent& intent) {
    intent.waiting = get_behind_rock(s, settings, intent);
}

// Reloads while staying behind the target rock.
void reload_in_cover(const ActionContext& s, const ActionSettings& settings, Intent& intent) {
    hold_cover(s, settings, intent);
    intent.ability = Ability::Reload;
}

// Pops out from behind the target rock to fire one burst.
void peek(const ActionContext& s, const ActionSettings& settings, Intent& intent) {
    const auto rock = s.where(s.target_of_step());
    if (!rock || !s.enemy()) {
        intent.status = ai::Status::Failure;
        return;
    }
    // The ship stays hidden until it has an attack token.
    go_to(s, s.may_attack ? peeking_place(s, *rock) : hiding_place(s, *rock), settings, intent);
    fire_burst(s, settings, intent);
    intent.engaging = intent.status == ai::Status::Running;
    intent.waiting = !s.may_attack;
}

constexpr auto hiding_rows = std::to_array<ActionDef>({
    {.name = "take_cover",
     .settings = {"speed", "range", "fire"},
     .update = take_cover,
     .offer = offer_cover},
    {.name = "duck",
     .settings = {"speed", "range"},
     .update = take_cover,
     .offer = already_there<offer_cover>},
    {.name = "hold_cover",
     .settings = {"speed", "range"},
     .update = hold_cover,
     .offer = already_there<offer_cover>},
    {.name = "reload_in_cover",
     .settings = {"speed", "range"},
     .update = reload_in_cover,
     .offer = offer_covered_reload},
    {.name = "peek", .settings = {"speed", "range"}, .update = peek, .offer = offer_peek},
    {.name = "line_up", .settings = {"speed"}, .update = take_cover, .offer = offer_missile},
});

}  // namespace

bool get_behind_rock(const ActionContext& s, const ActionSettings& settings, Intent& intent) {
    const auto rock = s.where(s.target_of_step());
    const auto enemy = s.enemy();
    if (!rock || !enemy || length(rock->velocity) > 0.75f * s.type.handling.top_speed) {
        intent.status = ai::Status::Failure;
        return false;
    }
    const Mover self = s.self();
    const Mover place = hiding_place(s, *rock);
    const Point next = ai::way_round(s.torus, self.at, place.at, *rock, self.radius + 28);
    go_to(s, {next, place.velocity}, settings, intent);
    intent.to_go = seconds_to(s, place.at);
    watch(s, *enemy, intent);
    return s.torus.distance(self.at, place.at) < std::max(self.radius, rock->radius / 2);
}

std::span<const ActionDef> hiding() { return hiding_rows; }

}  // namespace toroids::actions
