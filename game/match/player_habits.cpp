#include "match/player_habits.hpp"

#include "sim/modes/level_progress.hpp"

namespace toroids {
namespace {

constexpr float min_dodge_distance = 20;
constexpr float max_still_speed = 50;
constexpr float min_fast_speed = 220;
constexpr float max_close_kill_distance = 240;
constexpr float min_far_kill_distance = 380;

}  // namespace

void PlayerHabits::tally(PlayerSeat seat, Habit habit, bool was_shown) {
    HabitTally& counts = tallies_.at(index_of(seat)).at(index_of(habit));
    ++counts.chances;
    if (was_shown) ++counts.count;
}

void PlayerHabits::record_event(const Match& match, const Event& event) {
    const World& world = match.world;
    const LevelDef& level = match.content->level;
    if (const auto* wind_up = std::get_if<event::WindUpStarted>(&event);
        wind_up != nullptr && !wind_up->gadget && level.is_hostile(wind_up->ship.team)) {
        const Mind* mind = find_by_id(match.minds, wind_up->ship.ship);
        if (mind != nullptr && mind->perception.enemy_seat)
            attacks_.push_back({wind_up->ship.ship, *mind->perception.enemy_seat});
    } else if (const auto* pickup = std::get_if<event::PickupCollected>(&event)) {
        if (pickup->ship.seat && pickup->item != PickupKind::Relay) {
            HabitTally& pickups =
                tallies_.at(index_of(*pickup->ship.seat)).at(index_of(Habit::ChasesPickups));
            // A pickup that is taken on the tick when it appears has not been counted as a chance.
            pickups.chances = std::max(pickups.chances, ++pickups.count);
        }
    } else if (const auto* kill = std::get_if<event::ShipDestroyed>(&event);
               kill != nullptr && kill->damage.source && kill->damage.source->seat &&
               level.is_hostile(kill->wreck.team)) {
        const Ship* player = world.player_ship(*kill->damage.source->seat);
        if (!player) return;
        const float distance = world.space.distance(player->body.at, kill->wreck.body.at);
        tally(*player->seat, Habit::FightsClose, distance < max_close_kill_distance);
        tally(*player->seat, Habit::FightsFar, distance > min_far_kill_distance);
    }
}

bool PlayerHabits::follow(const Match& match, WatchedAttack& attack) {
    const World& world = match.world;
    const Ship* player = world.player_ship(attack.seat);
    if (!player) return false;
    if (attack.arrives_at) {
        if (world.now < *attack.arrives_at) return true;
        // The shooter's right is the left of a player who faces the shooter.
        const float dodge =
            dot(world.space.displacement(attack.expected, player->body.at), attack.right);
        tally(attack.seat, Habit::DodgesLeft, dodge > min_dodge_distance);
        tally(attack.seat, Habit::DodgesRight, dodge < -min_dodge_distance);
        return false;
    }
    const Ship* attacker = find_by_id(world.ships, attack.attacker);
    if (!attacker) return false;
    if (attacker->gun.wind_up_since) {
        attack.was_shielded = attack.was_shielded || player->shield.raised;
        return true;
    }
    // The attack was interrupted, or called off.
    if (attacker->gun.burst_left == 0 && attacker->gun.burst_ended_at != world.now) return false;
    tally(attack.seat, Habit::ShieldsEarly, attack.was_shielded);
    const WeaponDef& weapon = type_of(*attacker, *match.content).weapon;
    const Vec2 line = world.space.displacement(attacker->body.at, player->body.at);
    const float seconds = length(line) / weapon.speed;
    attack.arrives_at = world.now + to_ticks(seconds);
    attack.expected = world.space.moved(player->body.at, player->body.velocity * seconds);
    attack.right = right_of(unit(line));
    return weapon.kind != WeaponDef::Kind::Bomb;
}

void PlayerHabits::sample_speeds(const Match& match) {
    if (count_enemies(match.world, *match.content) == 0) return;
    for (const Ship& ship : match.world.ships) {
        if (!ship.seat) continue;
        tally(*ship.seat, Habit::StaysStill, length(ship.body.velocity) < max_still_speed);
        tally(*ship.seat, Habit::FliesFast, length(ship.body.velocity) > min_fast_speed);
    }
}

void PlayerHabits::record(const Match& match, const TickReport& report) {
    const World& world = match.world;
    if (world.players.empty()) return;
    for (const Pickup& pickup : world.pickups) {
        if (pickup.id <= last_pickup_ || pickup.item == PickupKind::Relay) continue;
        last_pickup_ = pickup.id;
        for (std::size_t seat = 0; seat < world.players.size(); ++seat)
            tally(static_cast<PlayerSeat>(seat), Habit::ChasesPickups, false);
    }
    for (const Event& event : report.events) record_event(match, event);
    for (auto attack = attacks_.begin(); attack != attacks_.end();)
        attack = follow(match, *attack) ? attack + 1 : attacks_.erase(attack);
    if (world.now.count % ticks_per_second == 0) sample_speeds(match);
}

}  // namespace toroids
