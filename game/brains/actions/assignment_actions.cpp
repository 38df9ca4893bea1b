// Actions that carry out an assignment from a squad's leader or rules.
#include <array>

#include "brains/actions/action_def.hpp"

namespace toroids::actions {
namespace {

// A ship with one of these duties may have the whole arena to cross, and a player to catch.
bool needs_afterburner(SquadAssignmentKind kind) {
    using enum SquadAssignmentKind;
    return kind == Hammer || kind == Anvil || kind == Flank || kind == Hide || kind == Strike ||
           kind == Avenge;
}

// Returns the offset that takes a striking ship back from its post while it reloads, or while the
// enemy's gun is on it. It draws that gun after it, and the other ships strike from the sides.
Vec2 stand_off_offset(const AgentContext& agent) {
    constexpr float reloading_distance = 250;
    constexpr float under_fire_distance = 150;
    constexpr Angle stand_off_arc = degrees(25);
    const auto enemy = agent.enemy();
    if (!enemy || agent.is_mid_attack()) return {};
    const Vec2 from_enemy = unit(agent.space.displacement(enemy->at, agent.ship.body.at));
    if (agent.ship.gun.reloading_since) return from_enemy * reloading_distance;
    return agent.off_enemy_aim(agent.ship.body.at) < stand_off_arc
               ? from_enemy * under_fire_distance
               : Vec2{};
}

// Fires one burst while flying to, or holding, the ship's assigned position.
void fire_from_post(const ActionContext& agent, const ActionSettings& settings, Intent& intent) {
    fire_burst(agent, settings, intent);
    obey(agent, settings, intent);
}

constexpr auto assignment_action_rows = std::to_array<ShipActionCallbacks>({
    {.name = "obey", .settings = {"speed"}, .update = obey},
    {.name = "fire_from_post", .settings = {"speed"}, .update = fire_from_post},
});

}  // namespace

void obey(const ActionContext& agent, const ActionSettings& settings, Intent& intent) {
    const SquadMemberAssignment* assignment = agent.assignment();
    if (!assignment || !assignment->to_post) {
        intent.status = ai::Status::Success;
        return;
    }
    const bool is_striking = assignment->kind == SquadAssignmentKind::Strike;
    go_to_offset(
        agent, *assignment->to_post + (is_striking ? stand_off_offset(agent) : Vec2{}),
        assignment->post_velocity,
        needs_afterburner(assignment->kind) ? sprinting(agent, settings, intent) : settings,
        intent);
    // A sprinting ship is jinking already, and a ship that shields another must hold its place.
    if (assignment->kind == SquadAssignmentKind::Suppress ||
        assignment->kind == SquadAssignmentKind::Bait ||
        assignment->kind == SquadAssignmentKind::Rally)
        jink(agent, intent);
    intent.waiting = agent.is_at_post() || is_striking;
    intent.follows_squad = true;
    // Far from its post, the ship faces its direction of travel, which shows the player a flanker.
    constexpr float face_travel_distance = 330;
    if (!intent.facing && length(*assignment->to_post) > face_travel_distance)
        intent.facing = angle_of(*assignment->to_post);
    if (const auto enemy = agent.enemy()) focus_on(agent, *enemy, intent);
}

std::span<const ShipActionCallbacks> assignment_actions() { return assignment_action_rows; }

}  // namespace toroids::actions
