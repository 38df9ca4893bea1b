#include "sim/spawning/spawn_queue.hpp"

#include "sim/combat/pickups.hpp"
#include "sim/modes/scoring.hpp"
#include "sim/spawning/rocks.hpp"
#include "sim/spawning/spawn.hpp"
#include "sim/spawning/spawn_placement.hpp"
#include "sim/spawning/squad_spawning.hpp"

namespace toroids {
namespace {

// Spawns wait while the world has this many entities, and the queue holds at most this many. This
// bounds a level that grows for ever.
constexpr std::size_t max_entities = 3000;
// A squad is created only while fewer than this many spawns are waiting.
constexpr std::size_t max_queue_for_squads = 100;
// A placement search tests every obstacle. This limits searches times obstacles in one tick.
constexpr std::size_t placement_search_budget = 2000;
// However long an endless level goes on, no group grows past this.
constexpr float max_group_size = 200;
constexpr Ticks spawn_interval{9};

// A wave spawns a fixture or a Wingman only if none of that type and team exists or is pending.
bool is_duplicate_unique_ship(const StepContext& context, const SpawnDef& def) {
    const auto* wanted = std::get_if<ShipSpawn>(&def);
    if (!wanted) return false;
    const HullDef& hull = context.content.assets.ships[wanted->type].hull;
    const auto matches = [&](const auto& ship) {
        return ship.type == wanted->type && ship.team == wanted->team;
    };
    const auto is_pending = [&](const PendingSpawn& spawn) {
        const auto* ship = std::get_if<ShipSpawn>(std::get_if<SpawnDef>(&spawn.what));
        return ship != nullptr && matches(*ship);
    };
    return (hull.fixture || hull.wingman) &&
           (std::ranges::any_of(context.world.ships, matches) ||
            std::ranges::any_of(context.world.pending_spawns, is_pending));
}

void complete_spawn(const StepContext& context, const PendingSpawn& spawn) {
    Random& random = context.world.random;
    const Point at = *spawn.mark;
    if (const PlayerSeat* seat = std::get_if<PlayerSeat>(&spawn.what)) {
        const LevelDef& level = context.content.level;
        const Angle heading = level.is_duel() ? pose_facing_player(context, at).heading
                                              : level.player->placement.heading;
        spawn_player(context, *seat, {.at = at, .angle = heading})
            .add_boost(PickupKind::Shield, context.world.now + context.rules().pacing.spawn_shield);
        return;
    }
    const Angle heading = random.angle();
    const FloatRange speed = context.rules().rocks.speed;
    const auto& def = std::get<SpawnDef>(spawn.what);
    const SpawnPose pose = spawn.pose.value_or(SpawnPose{at, heading});
    if (const auto* rock = std::get_if<RockSpawn>(&def)) {
        const Vec2 drift = direction(heading) * random.between(speed.low, speed.high);
        spawn_rock(context, rock->size, at, pose.velocity.value_or(drift)).is_worthless =
            spawn.is_worthless;
    } else if (const auto* ship = std::get_if<ShipSpawn>(&def)) {
        spawn_ship(context, *ship,
                   {.squad = spawn.squad,
                    .sortie = spawn.sortie,
                    .body = {at, pose.velocity.value_or(Vec2{}), pose.heading},
                    .is_worthless = spawn.is_worthless});
    } else {
        drop_pickup(context, std::get<PickupKind>(def), at);
    }
}

// Returns true if the mark was placed. If the point is in a pile of bodies, schedules a retry.
bool place_spawn_mark(const StepContext& context, PendingSpawn& spawn) {
    constexpr Ticks retry{30};
    const float radius = spawn_radius(spawn, context.content);
    const auto* def = std::get_if<SpawnDef>(&spawn.what);
    // An entrance is not played again when its mark has to move.
    const EntranceDef* entrance = spawn.mark ? nullptr : entrance_of(spawn, context.content);
    if (!def) {
        spawn.mark = find_respawn_point(context);
    } else if (spawn.pose) {
        spawn.mark.reset();
        // A squad's marks are meant to be close together.
        const Point wanted = spawn.pose->at;
        const bool keeps_slot = spawn.squad && !is_too_close_to_player(context, wanted, radius) &&
                                is_vacant(context, wanted, radius);
        spawn.mark = keeps_slot ? wanted : find_spawn_point_near(context, wanted, radius);
    } else if (entrance_of(spawn, context.content) != nullptr) {
        // An entrance is made in full view, as near to the middle as the players and the walls
        // allow.
        const World& world = context.world;
        spawn.mark.reset();
        const Point middle = world.level_point(world.space.size() / 2);
        spawn.mark = world.level_map->has_clearance(middle, radius)
                         ? find_spawn_point_near(context, middle, radius)
                         : find_spawn_point(context, radius);
    } else {
        spawn.mark = find_spawn_point(context, radius);
    }
    if (def != nullptr && is_piled_up(context, *def, *spawn.mark)) {
        spawn.mark.reset();
        spawn.due = context.world.now + retry;
        spawn.was_refused = true;
        return false;
    }
    spawn.due = context.world.now + (entrance ? entrance->mark : context.rules().pacing.mark);
    context.emit(event::SpawnWarningShown{*spawn.mark});
    return true;
}

// A spawn never lands on a player who flies onto its mark. The mark moves and its timer restarts.
bool can_complete_spawn(const StepContext& context, const PendingSpawn& spawn) {
    return spawn.mark &&
           !(spawn.is_solid() &&
             (is_too_close_to_player(context, *spawn.mark, spawn_radius(spawn, context.content)) ||
              is_piled_up(context, std::get<SpawnDef>(spawn.what), *spawn.mark)));
}

// Creates the squad, and queues each of its ships as a spawn with its own mark.
void queue_squad_members(const StepContext& context, SquadDefId def_id, const PendingSpawn& spawn) {
    World& world = context.world;
    const auto& where = context.content.level.squads[def_id].placement;
    const float radius = spawn_radius(spawn, context.content);
    std::optional<SpawnPose> pose = spawn.pose;
    if (!pose && where) pose = {world.level_point(where->at), wrapped(where->heading)};
    if (!pose) pose = pose_facing_player(context, find_spawn_point(context, radius));
    if (is_too_close_to_player(context, pose->at, radius))
        pose->at = find_spawn_point_near(context, pose->at, radius);
    for (PendingSpawn& member : create_squad(context, def_id, *pose)) {
        member.sortie = spawn.sortie;
        member.is_worthless = spawn.is_worthless;
        world.pending_spawns.push_back(member);
    }
}

const SquadDefId* squad_def_of(const PendingSpawn& spawn) {
    return std::get_if<SquadDefId>(std::get_if<SpawnDef>(&spawn.what));
}

// Processes the pending spawns that are due in one tick.
class SpawnAdmissionPass {
public:
    explicit SpawnAdmissionPass(const StepContext& context)
        : context_(context), occupancy_(context) {
        const World& world = context.world;
        std::size_t obstacles = 1 + world.rocks.size() + world.ships.size() + world.bombs.size();
        for (const PendingSpawn& spawn : world.pending_spawns) {
            if (spawn.mark) ++obstacles;
            if (spawn.squad && !spawn.mark) ++waiting_members_;
        }
        searches_left_ =
            1 + placement_search_budget / (obstacles + world.level_map->walls().size() * 10);
    }

    // Advances one pending spawn by a stage. Returns true if it should leave the queue.
    bool advance(std::size_t index) {
        World& world = context_.world;
        PendingSpawn& spawn = world.pending_spawns[index];
        const auto* def = std::get_if<SpawnDef>(&spawn.what);
        if (def != nullptr && !squad_def_of(spawn) &&
            world.rocks.size() + world.ships.size() + world.pickups.size() >= max_entities)
            return false;
        if (can_complete_spawn(context_, spawn)) {
            complete_spawn(context_, spawn);
            return true;
        }
        const bool is_admitted = def == nullptr || spawn.mark;
        if (def != nullptr) {
            if ((!is_admitted && !occupancy_.has_room_for(*def)) ||
                (squad_def_of(spawn) && waiting_members_ >= max_queue_for_squads)) {
                spawn.was_refused = true;
                return false;
            }
            if (searches_left_ == 0) return false;
            --searches_left_;
        }
        if (const SquadDefId* def_id = squad_def_of(spawn)) {
            waiting_members_ += context_.content.level.squads[*def_id].ships.size();
            // Pass a copy, because the queue grows.
            queue_squad_members(context_, *def_id, PendingSpawn(spawn));
            return true;
        }
        if (place_spawn_mark(context_, spawn) && !is_admitted) occupancy_.add(*def);
        return false;
    }

private:
    const StepContext& context_;
    ArenaOccupancy occupancy_;
    std::size_t waiting_members_ = 0;
    std::size_t searches_left_ = 0;
};

}  // namespace

bool is_spawn_queue_full(const World& world) { return world.pending_spawns.size() >= max_entities; }

bool is_pending_enemy(const PendingSpawn& spawn, const GameContent& content) {
    const auto* def = std::get_if<SpawnDef>(&spawn.what);
    return def != nullptr && is_enemy_spawn(*def, content);
}

void queue_spawn(const StepContext& context, PendingSpawn spawn) {
    World& world = context.world;
    if (is_spawn_queue_full(world)) return;
    spawn.is_worthless = is_overtime(world, context.content);
    // Create a squad at once, so that the very next script action can give it an order.
    if (const SquadDefId* def_id = squad_def_of(spawn);
        def_id != nullptr && spawn.due <= world.now &&
        world.pending_spawns.size() < max_queue_for_squads) {
        queue_squad_members(context, *def_id, spawn);
    } else {
        world.pending_spawns.push_back(spawn);
    }
}

void queue_spawn_groups(const StepContext& context, std::span<const WaveDef::SpawnGroup> groups,
                        Ticks start, float scale, std::optional<SortieId> sortie) {
    for (const WaveDef::SpawnGroup& group : groups) {
        if (is_duplicate_unique_ship(context, group.def)) continue;
        const float wanted = static_cast<float>(group.count) *
                             (std::holds_alternative<PickupKind>(group.def) ? 1 : scale);
        Ticks due = start + group.delay;
        for (long long i = std::llround(std::min(wanted, max_group_size)); i > 0;
             --i, due += spawn_interval) {
            queue_spawn(context, {.what = group.def, .due = due, .sortie = sortie});
        }
    }
}

void process_spawn_queue(const StepContext& context) {
    std::vector<PendingSpawn>& pending_spawns = context.world.pending_spawns;
    const auto is_due = [&](const PendingSpawn& spawn) { return spawn.due <= context.world.now; };
    if (std::ranges::none_of(pending_spawns, is_due)) return;
    SpawnAdmissionPass pass(context);
    for (std::size_t i = 0; i < pending_spawns.size();) {
        if (is_due(pending_spawns[i]) && pass.advance(i)) {
            pending_spawns.erase(pending_spawns.begin() + static_cast<std::ptrdiff_t>(i));
        } else {
            ++i;
        }
    }
}

const EntranceDef* entrance_of(const PendingSpawn& spawn, const GameContent& content) {
    const auto* ship = std::get_if<ShipSpawn>(std::get_if<SpawnDef>(&spawn.what));
    if (!ship) return nullptr;
    const std::optional<EntranceDef>& entrance = content.assets.ships[ship->type].entrance;
    return entrance ? &*entrance : nullptr;
}

float spawn_radius(const PendingSpawn& spawn, const GameContent& content) {
    const Assets& assets = content.assets;
    const auto* def = std::get_if<SpawnDef>(&spawn.what);
    if (!def) return assets.player_radius();
    const auto of_squad = [&](SquadDefId id) {
        const SquadDef& squad_def = content.level.squads[id];
        float reach = 0;
        for (const ai::FormationSlot& slot :
             lay_out(assets.formations[squad_def.params.shape], squad_def.ships.size()))
            reach = std::max(reach, length(slot.offset));
        return reach + assets.ships[squad_def.ships.front()].hull.shape.radius;
    };
    return std::visit(
        Overloaded{[&](RockSpawn rock) { return assets.rules.rocks.radius_of(rock.size); },
                   [&](const ShipSpawn& ship) { return assets.ships[ship.type].hull.shape.radius; },
                   [&](PickupKind) { return assets.rules.pickups.radius; }, of_squad},
        *def);
}

}  // namespace toroids
