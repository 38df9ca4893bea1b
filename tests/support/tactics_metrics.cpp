#include "support/tactics_metrics.hpp"

#include <set>

#include "toroids/ai/space/prediction.hpp"

namespace toroids::test {
namespace {

// A ship is exempt if it is not meant to go anywhere, or if a player or a squad moves it.
bool is_exempt_from_stall_check(const Ship& ship, const BrainDef& brain,
                                const GameContent& content) {
    const bool hovers_in_a_cloud = brain.senses.neighbours > 0 && brain.flocking.alignment == 0;
    return hovers_in_a_cloud || ship.seat || ship.squad || !is_combatant(ship, content);
}

std::optional<Angle> arrival_bearing(TestMatch& game,
                                     std::span<const SquadMemberAssignment> assignments,
                                     SquadAssignmentKind kind) {
    const Ship* player = game.world().player_ship(PlayerSeat{});
    for (const SquadMemberAssignment& assignment : assignments) {
        const Ship* ship = find_by_id(game.world().ships, assignment.ship);
        if (player == nullptr || ship == nullptr || assignment.kind != kind) continue;
        const Vec2 offset = game.world().space.displacement(player->body.at, ship->body.at);
        if (length(offset) < pincer_arrival_distance) return angle_of(offset);
    }
    return std::nullopt;
}

const decltype(LeaderState::assignments)* pincer_assignments(const TestMatch& game) {
    for (const SquadTrace& trace : game.report.squad_traces) {
        const auto* order = std::get_if<squad_event::TaskAssigned>(&trace.event);
        if (order != nullptr && std::ranges::count(order->assignments, SquadAssignmentKind::Hammer,
                                                   &SquadMemberAssignment::kind) > 0)
            return &order->assignments;
    }
    return nullptr;
}

Command scripted_command(ScriptedPlayer style, const World& world, const GameContent& content) {
    const Ship* player = world.player_ship(PlayerSeat{});
    if (!player) return {};
    std::vector<Mover> targets;
    targets.reserve(world.rocks.size() + world.ships.size());
    for (const Rock& rock : world.rocks) targets.push_back(rock.mover());
    for (const Ship& ship : world.ships) {
        if (ship.team != player->team && ship.turrets == 0 && !type_of(ship, content).hull.fixture)
            targets.push_back(mover_of(ship, content));
    }
    if (targets.empty()) return {};
    const Point at = player->body.at;
    const Mover target = std::ranges::min(
        targets, {}, [&](const Mover& each) { return world.space.distance(at, each.at); });
    const ShipType& type = type_of(*player, content);
    const auto interception = ai::intercept(world.space, at, type.weapon.speed, target, 1);
    const Vec2 line = interception ? interception->offset : world.space.displacement(at, target.at);
    Command command{.controls = ai::drive(type.handling.motor, player->body.angle, {},
                                          angle_of(line), tick_seconds),
                    .fire = true};
    command.controls.thrust =
        style == ScriptedPlayer::Runner || (style == ScriptedPlayer::Charger && length(line) > 260)
            ? 1
            : 0;
    return command;
}

}  // namespace

std::shared_ptr<const GameContent> duel_with_equal_reflexes() {
    GameContent content = *shipped_level("trials/planner-vs-fsm");
    auto& brains = content.assets.brains;
    brains[*brains.find("raider")].behaviours.front().action_call->action =
        brains[*brains.find("duellist")].behaviour(ai::StateId::Global).action_call->action;
    return std::make_shared<const GameContent>(content);
}

bool smart_side_wins(const std::shared_ptr<const GameContent>& level, std::uint64_t seed) {
    TestMatch game(level, {.seed = seed});
    game.finish();
    const auto winner = game.world().progress.winner;
    return winner && game.match.content->level.teams[index_of(*winner)] == "smart";
}

HunterPlanCounts measure_hunters(const std::string& level, std::uint64_t seed) {
    TestMatch game(shipped_level(level), {.seed = seed}, "fsm");
    game.finish();
    const Assets& assets = game.match.content->assets;
    const auto hunter = assets.ships.find("hunter");
    const auto hurt =
        std::get<ai::FlagKey>(*assets.actions->planning_facts.schema.find("enemy_hurt"));
    HunterPlanCounts hunters;
    std::map<ShipId, std::size_t> steps;
    std::set<ShipId> finishers;
    for (const MindTrace& trace : game.mind_traces) {
        const auto* record = std::get_if<GoapPlanRecord>(&trace.event);
        if (record == nullptr || trace.ship.type != hunter) continue;
        const ai::ReplanTrace& decision = record->decision;
        const std::size_t before = std::exchange(steps[trace.ship.ship], decision.steps.size());
        if (decision.reason == ai::ReplanReason::Finished && before >= 3)
            finishers.insert(trace.ship.ship);
        if (!decision.goal || !assets.brains[trace.brain]
                                   .decision_maker_as<GoapDef>()
                                   ->domain.goal(*decision.goal)
                                   .wants.yes.has(hurt))
            continue;
        ++hunters.plans;
        if (decision.steps.size() >= 3) ++hunters.long_plans;
    }
    for (const auto& death : game.all<event::ShipDestroyed>()) {
        if (death.wreck.type != hunter) continue;
        ++hunters.died;
        if (finishers.contains(death.wreck.id)) ++hunters.finished_long_plan;
    }
    return hunters;
}

void StallDetector::update(const Match& match) {
    constexpr float ship_length = 60;
    const World& world = match.world;
    const GameContent& content = *match.content;
    for (const Mind& mind : match.minds) {
        const Ship& ship = *find_by_id(world.ships, mind.id);
        const auto* goap_state = std::get_if<GoapState>(&mind.decision.decision_maker);
        const ai::PlanRun* run = goap_state ? &goap_state->run : nullptr;
        if (content.level.player && !content.level.is_hostile(ship.team) && !ship.seat) continue;
        LastShipActivity& activity =
            activity_.try_emplace(mind.id, LastShipActivity{ship.body.at, world.now, world.now})
                .first->second;
        const bool waits =
            run ? run->progress.waiting
                : is_exempt_from_stall_check(ship, content.assets.brains[mind.brain], content);
        const bool gives_way = mind.orders.lane && world.now < mind.orders.lane->second;
        const bool has_attacking_turret =
            ship.turrets > 0 && std::ranges::any_of(world.ships, [&](const Ship& turret) {
                return turret.mount && turret.mount->carrier == ship.id &&
                       turret.gun.is_attacking();
            });
        if (waits || gives_way || has_attacking_turret || ship.gun.is_attacking() ||
            ship.gadget_wind_up || world.space.distance(activity.at, ship.body.at) > ship_length)
            activity = {ship.body.at, world.now, activity.last_had_plan};
        if (run == nullptr || run->goal) activity.last_had_plan = world.now;
        const Ticks stall = world.now - std::min(activity.last_progress, activity.last_had_plan);
        if (stall <= longest_) continue;
        longest_ = stall;
        stalled_ship_type_ = content.assets.ships.name(ship.type);
    }
}

float longest_stall(const std::shared_ptr<const GameContent>& level, std::uint64_t seed,
                    const std::string& pilot) {
    TestMatch game(level, {.seed = seed}, pilot);
    StallDetector stalls;
    while (!game.world().progress.outcome && game.world().now < to_ticks(200)) {
        game.tick();
        stalls.update(game.match);
    }
    return stalls.longest();
}

std::optional<PincerArrivalSpread> measure_pincer(std::uint64_t seed, const std::string& pilot) {
    TestMatch game(shipped_level("trials/pincer"), {.seed = seed}, pilot);
    while (pincer_assignments(game) == nullptr) {
        if (game.world().now > to_ticks(30)) return std::nullopt;
        game.tick();
    }
    const auto assignments = *pincer_assignments(game);
    const auto is_pincer_active = [&, plan = game.squad().leader_state->run.plan] {
        if (game.match.squads.empty()) return false;
        const auto& leader_state = game.squad().leader_state;
        return leader_state && leader_state->run.entry &&
               !plan.is_better_than(leader_state->run.plan);
    };
    std::array<std::optional<std::pair<Ticks, Angle>>, 2> arrivals;
    for (; is_pincer_active(); game.tick()) {
        for (const std::size_t half : {0U, 1U}) {
            const auto bearing = arrival_bearing(
                game, assignments,
                half == 0 ? SquadAssignmentKind::Anvil : SquadAssignmentKind::Hammer);
            if (bearing && !arrivals.at(half)) arrivals.at(half) = {game.world().now, *bearing};
        }
        if (const auto& [anvil, hammer] = arrivals; anvil && hammer)
            return PincerArrivalSpread{
                std::abs(to_seconds(anvil->first - hammer->first)),
                abs(turn_between(anvil->second, hammer->second)).in_degrees()};
    }
    return std::nullopt;
}

SniperHitCounts measure_sniper(DodgePattern pattern, bool reads_habits, std::uint64_t seed) {
    GameContent content = *level_from(R"(format = 1
        objective = "survive"
        time_limit = 200
        ship = [{ type = "sniper", at = [1300, 540], heading = 180 }, { type = "depot", at = [1500, 100] }]
        [player]
        at = [500, 540]
        [rules.ships.player.hull]
        health = 1000)");
    content.assets.brains[*content.assets.brains.find("sniper")].senses.reads_habits = reads_habits;
    TestMatch game(std::make_shared<const GameContent>(content), {.seed = seed});
    const ai::Motor& motor = type_of(game.player(), content).handling.motor;
    Random random{seed};
    float side = pattern == DodgePattern::Right ? 1 : -1;
    Ticks burn_until;
    while (game.world().now < to_ticks(120)) {
        // The player stays side-on to the Sniper, and thrusts once it has had time to see the
        // laser.
        const Ticks now = game.world().now;
        const Ship& sniper = game.enemy();
        if (sniper.gun.wind_up_since && now - *sniper.gun.wind_up_since == to_ticks(0.5f))
            burn_until = now + to_ticks(1);
        if (now == burn_until && (pattern == DodgePattern::Alternating ||
                                  (pattern == DodgePattern::Random && random.chance(0.5f))))
            side = -side;
        const Vec2 line = game.world().space.displacement(sniper.body.at, game.player().body.at);
        ai::Controls controls = ai::drive(motor, game.player().body.angle, {},
                                          angle_of(right_of(line) * side), tick_seconds);
        controls.thrust = now < burn_until ? 1 : 0;
        game.tick({.controls = controls});
    }
    const auto hits = game.all<event::ShipHit>();
    return {static_cast<int>(game.all<event::WeaponFired>().size()),
            static_cast<int>(std::ranges::count_if(hits, [](const event::ShipHit& hit) {
                return hit.ship.seat && hit.damage.cause == DamageCause::Shot;
            }))};
}

std::shared_ptr<const GameContent> endless_with_director(bool learns) {
    auto content = std::make_shared<GameContent>(*shipped_level("endless"));
    if (!learns) content->assets.rules.director.ucb.curiosity = 100;
    return content;
}

std::map<std::string, TacticTally> tally_sorties_against(ScriptedPlayer style, bool learns,
                                                         std::uint64_t seed) {
    constexpr float seconds = 600;
    TestMatch game(endless_with_director(learns), {.seed = seed});
    game.seat().lives = 100000;
    std::map<SortieId, DirectorSortie> sorties;
    while (game.world().now < to_ticks(seconds)) {
        Command command = scripted_command(style, game.world(), *game.match.content);
        // Without upgrades the player cannot kill promoted ships, so the director sends few more.
        if (!game.seat().offer.empty()) command.upgrade_pick = 0;
        game.tick(command);
        for (const DirectorSortie& sortie : game.world().director.sorties) {
            if (sortie.sent > to_ticks(seconds / 3)) sorties[sortie.id] = sortie;
        }
    }
    const auto& tactics = game.match.content->level.tactics;
    std::map<std::string, TacticTally> tallies;
    for (const auto& [id, sortie] : sorties) {
        TacticTally& tally = tallies[tactics.name(sortie.tactic)];
        ++tally.sorties;
        tally.weight += tactics[sortie.tactic].weight;
        tally.harm += sortie.harm;
    }
    return tallies;
}

}  // namespace toroids::test
