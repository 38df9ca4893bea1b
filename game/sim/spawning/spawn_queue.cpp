#include "sim/spawning/spawn_queue.hpp"

#include "sim/combat/pickups.hpp"
#include "sim/spawning/rocks.hpp"
#include "sim/spawning/spawn.hpp"
#include "sim/spawning/spawn_placement.hpp"
#include "sim/world/squad_state.hpp"

namespace toroids {
namespace {

// Spawns wait while the world has this many entities, and the queue holds at most this many. This
// bounds a level that grows for ever.
constexpr std::size_t crowd_limit = 3000;
// A squad is created only while fewer than this many spawns are waiting.
constexpr std::size_t short_queue = 100;
// A placement search tests every obstacle. This limits searches times obstacles in one tick.
constexpr std::size_t search_budget = 2000;
// However long an endless level goes on, no group grows past this.
constexpr float largest_group = 200;
constexpr Ticks arrival_spacing{9};

// A wave spawns a fixture or a Wingman only if none of that type and team exists or is pending.
bool is_here_already(const StepContext& stage, const SpawnDef& order) {
    const auto* wanted = std::get_if<ShipSpawn>(&order);
    if (!wanted) return false;
    const HullDef& hull = stage.content.assets.ships[wanted->type].hull;
    const auto is_like = [&](const auto& ship) {
        return ship.type == wanted->type && ship.team == wanted->team;
    };
    const auto is_on_its_way = [&](const PendingSpawn& arrival) {
        const auto* ship = std::get_if<ShipSpawn>(std::get_if<SpawnDef>(&arrival.what));
        return ship != nullptr && is_like(*ship);
    };
    return (hull.fixture || hull.wingman) &&
           (std::ranges::any_of(stage.world.ships, is_like) ||
            std::ranges::any_of(stage.world.arrivals, is_on_its_way));
}

void land(const StepContext& stage, const PendingSpawn& arrival) {
    Random& random = stage.world.random;
    const Point at = *arrival.mark;
    if (const PlayerSeat* seat = std::get_if<PlayerSeat>(&arrival.what)) {
        spawn_player(stage, *seat, {.at = at, .angle = stage.content.level.player->where.heading})
            .boost(PickupKind::Shield, stage.world.now + stage.rules().pacing.spawn_shield);
        return;
    }
    const Angle heading = random.angle();
    const FloatRange speed = stage.rules().rocks.speed;
    const auto& order = std::get<SpawnDef>(arrival.what);
    const SpawnPose berth = arrival.berth.value_or(SpawnPose{at, heading});
    if (const auto* rock = std::get_if<RockSpawn>(&order)) {
        const Vec2 drift = direction(heading) * random.between(speed.low, speed.high);
        spawn_rock(stage, rock->size, at, berth.velocity.value_or(drift));
    } else if (const auto* ship = std::get_if<ShipSpawn>(&order)) {
        spawn_ship(stage, *ship,
                   {.squad = arrival.squad,
                    .sortie = arrival.sortie,
                    .body = {at, berth.velocity.value_or(Vec2{}), berth.heading}});
    } else {
        drop(stage, std::get<PickupKind>(order), at);
    }
}

// Returns true if the mark was placed. If the point is in a pile of bodies, schedules a retry.
bool put_mark(const StepContext& stage, PendingSpawn& arrival) {
    constexpr Ticks retry{30};
    const float radius = radius_of(arrival, stage.content);
    const auto* order = std::get_if<SpawnDef>(&arrival.what);
    if (!order) {
        arrival.mark = respawn_spot(stage);
    } else if (arrival.berth) {
        arrival.mark.reset();
        // A squad's marks are meant to be close together.
        const Point wanted = arrival.berth->at;
        const bool keeps_slot = arrival.squad && !crowds_a_player(stage, wanted, radius) &&
                                is_vacant(stage, wanted, radius);
        arrival.mark = keeps_slot ? wanted : spot_near(stage, wanted, radius);
    } else {
        arrival.mark = arrival_spot(stage, radius);
    }
    if (order != nullptr && is_piled_up(stage, *order, *arrival.mark)) {
        arrival.mark.reset();
        arrival.due = stage.world.now + retry;
        arrival.was_refused = true;
        return false;
    }
    arrival.due = stage.world.now + stage.rules().pacing.mark;
    stage.report(event::SpawnMarked{*arrival.mark});
    return true;
}

// A spawn never lands on a player who flies onto its mark. The mark moves and its timer restarts.
bool can_land(const StepContext& stage, const PendingSpawn& arrival) {
    return arrival.mark &&
           !(arrival.is_solid() &&
             (crowds_a_player(stage, *arrival.mark, radius_of(arrival, stage.content)) ||
              is_piled_up(stage, std::get<SpawnDef>(arrival.what), *arrival.mark)));
}

// Creates the squad, and queues each of its ships as a spawn with its own mark.
void call_up(const StepContext& stage, SquadDefId plan, const PendingSpawn& arrival) {
    World& world = stage.world;
    const auto& where = stage.content.level.squads[plan].where;
    const float radius = radius_of(arrival, stage.content);
    std::optional<SpawnPose> berth = arrival.berth;
    if (!berth && where) berth = {world.place(where->at), wrapped(where->heading)};
    if (!berth) berth = berth_facing_player(stage, arrival_spot(stage, radius));
    if (crowds_a_player(stage, berth->at, radius)) berth->at = spot_near(stage, berth->at, radius);
    for (PendingSpawn& member : raise_squad(stage, plan, *berth)) {
        member.sortie = arrival.sortie;
        world.arrivals.push_back(member);
    }
}

const SquadDefId* squad_in(const PendingSpawn& arrival) {
    return std::get_if<SquadDefId>(std::get_if<SpawnDef>(&arrival.what));
}

// Processes the pending spawns that are due in one tick.
class AdmissionPass {
public:
    explicit AdmissionPass(const StepContext& stage) : stage_(stage), occupancy_(stage) {
        const World& world = stage.world;
        std::size_t obstacles = 1 + world.rocks.size() + world.ships.size() + world.bombs.size();
        for (const PendingSpawn& arrival : world.arrivals) {
            if (arrival.mark) ++obstacles;
            if (arrival.squad && !arrival.mark) ++waiting_members_;
        }
        searches_left_ = 1 + search_budget / (obstacles + world.chart->walls().size() * 10);
    }

    // Advances one pending spawn by a stage. Returns true if it should leave the queue.
    bool advance(std::size_t index) {
        World& world = stage_.world;
        PendingSpawn& arrival = world.arrivals[index];
        const auto* order = std::get_if<SpawnDef>(&arrival.what);
        if (order != nullptr && !squad_in(arrival) &&
            world.rocks.size() + world.ships.size() + world.pickups.size() >= crowd_limit)
            return false;
        if (can_land(stage_, arrival)) {
            land(stage_, arrival);
            return true;
        }
        const bool is_admitted = order == nullptr || arrival.mark;
        if (order != nullptr) {
            if ((!is_admitted && !occupancy_.has_room_for(*order)) ||
                (squad_in(arrival) && waiting_members_ >= short_queue)) {
                arrival.was_refused = true;
                return false;
            }
            if (searches_left_ == 0) return false;
            --searches_left_;
        }
        if (const SquadDefId* plan = squad_in(arrival)) {
            waiting_members_ += stage_.content.level.squads[*plan].ships.size();
            // Pass a copy, because the queue grows.
            call_up(stage_, *plan, PendingSpawn(arrival));
            return true;
        }
        if (put_mark(stage_, arrival) && !is_admitted) occupancy_.add(*order);
        return false;
    }

private:
    const StepContext& stage_;
    ArenaOccupancy occupancy_;
    std::size_t waiting_members_ = 0;
    std::size_t searches_left_ = 0;
};

}  // namespace

bool is_queue_full(const World& world) { return world.arrivals.size() >= crowd_limit; }

void send_for(const StepContext& stage, const PendingSpawn& arrival) {
    World& world = stage.world;
    if (is_queue_full(world)) return;
    // Create a squad at once, so that the very next script action can give it an order.
    if (const SquadDefId* plan = squad_in(arrival);
        plan != nullptr && arrival.due <= world.now && world.arrivals.size() < short_queue) {
        call_up(stage, *plan, arrival);
    } else {
        world.arrivals.push_back(arrival);
    }
}

void send_groups(const StepContext& stage, std::span<const WaveDef::SpawnGroup> groups, Ticks start,
                 float scale, std::optional<SortieId> sortie) {
    for (const WaveDef::SpawnGroup& group : groups) {
        if (is_here_already(stage, group.what)) continue;
        const float wanted = static_cast<float>(group.count) *
                             (std::holds_alternative<PickupKind>(group.what) ? 1 : scale);
        Ticks due = start + group.delay;
        for (long i = std::lround(std::min(wanted, largest_group)); i > 0;
             --i, due += arrival_spacing) {
            send_for(stage, {.what = group.what, .due = due, .sortie = sortie});
        }
    }
}

void land_arrivals(const StepContext& stage) {
    std::vector<PendingSpawn>& arrivals = stage.world.arrivals;
    const auto is_due = [&](const PendingSpawn& arrival) { return arrival.due <= stage.world.now; };
    if (std::ranges::none_of(arrivals, is_due)) return;
    AdmissionPass pass(stage);
    for (std::size_t i = 0; i < arrivals.size();) {
        if (is_due(arrivals[i]) && pass.advance(i)) {
            arrivals.erase(arrivals.begin() + static_cast<std::ptrdiff_t>(i));
        } else {
            ++i;
        }
    }
}

float radius_of(const PendingSpawn& arrival, const GameContent& content) {
    const Assets& assets = content.assets;
    const auto* order = std::get_if<SpawnDef>(&arrival.what);
    if (!order) return assets.player_radius();
    const auto of_squad = [&](SquadDefId id) {
        const SquadDef& plan = content.level.squads[id];
        float reach = 0;
        for (const ai::FormationSlot& slot :
             lay_out(assets.formations[plan.drill.shape], plan.ships.size()))
            reach = std::max(reach, length(slot.offset));
        return reach + assets.ships[plan.ships.front()].hull.shape.radius;
    };
    return std::visit(
        Overloaded{[&](RockSpawn rock) { return assets.rules.rocks.radius_of(rock.size); },
                   [&](const ShipSpawn& ship) { return assets.ships[ship.type].hull.shape.radius; },
                   [&](PickupKind) { return assets.rules.pickups.radius; }, of_squad},
        *order);
}

}  // namespace toroids
