#include "match/state_hash.hpp"

#include <bit>
#include <ranges>

namespace toroids {
namespace {

// A structured binding must name every field, so adding one to a struct and forgetting it here
// does not compile.
#define FIELDS(Type, ...)                  \
    void add(const Type& whole) {          \
        const auto& [__VA_ARGS__] = whole; \
        add_all(__VA_ARGS__);              \
    }

class Hasher {
public:
    explicit Hasher(const Match& match) : origin_(match.world.origin) {
        const auto& [content, world, minds, squads, mail, tokens, claims, pilots, random, habits,
                     radio, directives, planner, workspace] = match;
        add_all(world, minds, squads, mail, tokens, claims, pilots, random, habits, radio,
                directives);
    }

    std::uint64_t digest() const { return digest_; }

private:
    void mix(std::uint64_t bits) { digest_ = Random{digest_ ^ bits}.next(); }

    template <class... Values>
    void add_all(const Values&... values) {
        (add(values), ...);
    }

    template <class T>
        requires std::is_integral_v<T> || std::is_enum_v<T>
    void add(T value) {
        mix(static_cast<std::uint64_t>(value));
    }

    void add(float value) { mix(std::bit_cast<std::uint32_t>(value)); }
    void add(double value) { mix(std::bit_cast<std::uint64_t>(value)); }
    void add(Point at) { add_all(at.x - origin_.x, at.y - origin_.y); }
    void add(const Torus& torus) { add(torus.size()); }

    // What is shared never changes, and comes from the content.
    template <class T>
    void add(const std::shared_ptr<const T>& /*shared*/) {}

    template <class T>
        requires std::is_empty_v<T>
    void add(T /*empty*/) {}

    template <class T>
    void add(const std::optional<T>& value) {
        add(value.has_value());
        if (value) add(*value);
    }

    template <class A, class B>
    void add(const std::pair<A, B>& pair) {
        add_all(pair.first, pair.second);
    }

    template <class... Ts>
    void add(const std::variant<Ts...>& value) {
        add(value.index());
        std::visit([this](const auto& held) { this->add(held); }, value);
    }

    template <std::ranges::sized_range List>
    void add(const List& list) {
        add(std::ranges::size(list));
        for (const auto& item : list) add(item);
    }

    template <class T, std::size_t N>
    void add(const ai::DelayLine<T, N>& line) {
        add(line.size());
        for (std::size_t i = 0; i < line.size(); ++i) add(line[i]);
    }

    void add(const AceState& foresight) { add(foresight.manoeuvre); }
    FIELDS(ai::Manoeuvre, heading, thrust, seconds)

    // Until something is sensed, the position in a memory is no position at all.
    void add(const ai::TargetMemory& memory) {
        const auto& [last_known, seen, heard] = memory;
        add_all(seen, heard);
        if (memory.latest()) add(last_known);
    }

    template <class Id>
    FIELDS(Sighting<Id>, id, mover)

    FIELDS(Vec2, x, y)
    FIELDS(Angle, radians)
    FIELDS(Ticks, count)
    FIELDS(Random, state)
    FIELDS(Mover, at, velocity, radius)
    FIELDS(RigidBody, at, velocity, angle, spin)
    FIELDS(CollisionShape::OutlineSlice, first, corners)
    FIELDS(CollisionShape, outline, slices, radius, area)
    FIELDS(ShipIdentity, ship, type, team, seat, sortie, sign)
    FIELDS(Rock::BreakingHit, direction, speed)
    FIELDS(Rock, id, body, shape, size, broken, hurled)
    FIELDS(ai::Controls, thrust, strafe, turn)
    FIELDS(GunState, ready, charging, burst_left, spent, reloading, finished)
    FIELDS(ShieldState, charge, raised, exhausted)
    FIELDS(Ship, id, type, team, seat, squad, route, brain, sortie, mount, turrets, body, came_from,
           health, pennant, manoeuvring, controls, gun, shield, boosts, hurt, jump, deflector,
           changed, struck, pickup, energy, working, used, ramming, sign, wound_up, aim, rank,
           refit, perks)
    FIELDS(PerkState, decoy_ready, mine_ready, scrap)
    FIELDS(ControlUsage, turned, burned, shielded, jumps)
    FIELDS(TurretMount, carrier, at)
    FIELDS(GadgetUse, gadget, target)
    FIELDS(GadgetWindUp, use, since, aim)
    FIELDS(Shot, mover, owner, expires, damage, pierces, hit, bounces, homing, blast, parry, wraps,
           grazed)
    FIELDS(Pickup::RelayOwner, squad, team, fragile)
    FIELDS(Pickup, id, item, mover, expires, owner)
    FIELDS(Bomb, at, owner, explodes, fuse, radius, damage, is_mine, is_smart)
    FIELDS(Mine, at, from, owner, armed, expires)
    FIELDS(DirectorSortie, id, tactic, sent, harm, scored)
    FIELDS(ai::Pacing, intensity, phase, since)
    FIELDS(ai::Bandit::Arm, pulls, rewards)
    FIELDS(ai::Bandit, arms)
    FIELDS(DirectorState, pacing, bandit, sorties, last_sent)
    FIELDS(SquadRelay, state, holder, calling)
    FIELDS(SquadState, id, plan, full, beheaded, relay)
    FIELDS(CallOut, target, at)
    FIELDS(RelayCommand, kind, squad, ship, at)
    FIELDS(SpawnPose, at, heading, velocity)
    FIELDS(ai::Breadcrumb, at, dropped)
    FIELDS(ai::BreadcrumbTrail, crumbs)
    FIELDS(ai::TriggerState, armed, fired)
    FIELDS(ai::ScriptRun, step, since)
    FIELDS(ScriptingState, facts, triggers, scripts, first_script, prompt)
    FIELDS(RockSpawn, size)
    FIELDS(ShipSpawn, type, team, route, brain)
    FIELDS(PendingSpawn, what, due, mark, berth, squad, sortie, was_refused)
    FIELDS(PlayerState, lives, score, deaths, shots, hits, rocks_destroyed, trail, call, practice,
           heat, last_risk, lives_won, draft, picks_owed, offer, upgrades, refit)
    FIELDS(LevelProgress, waves_started, enemies_destroyed, done, last_kill, most_threats, restless,
           outcome, winner)
    FIELDS(World, torus, origin, chart, wall_pieces, difficulty, now, random, last_id, rocks, ships,
           shots, pickups, bombs, mines, arrivals, squads, players, progress, staging, director)
    FIELDS(Percept, taken, solids, shots, allies, bombs, enemy, enemy_seat, facing, health,
           reloading, rock, pickup, prize, crumb, rocks, lead, call, flockmates, survey)
    FIELDS(AllyStatus, id, mover, health, stores, struck)
    FIELDS(TacticalScan, rocks, depots, comrades)
    FIELDS(Stimulus, at, seat, kind)
    FIELDS(ai::FactSet, low, high)
    FIELDS(ai::Blackboard, flags, numbers)
    FIELDS(ai::MachineRun::StackFrame, leaf, previous, entered, suspended)
    FIELDS(ai::MachineRun, stack, started, events)
    FIELDS(ai::StateChange, at, from, to, transition, facts)
    FIELDS(ai::Wander, course, turn_rate)
    FIELDS(ai::Route, points, leg)
    FIELDS(ai::RoutePlan, route, status, expanded)
    FIELDS(ai::Navigator, plan, planned_to, planned_at)
    FIELDS(ai::Crossing, gate, forwards)
    FIELDS(PatrolState, stop, hop, bound, arrived)
    FIELDS(ai::Literals, yes, no)
    FIELDS(ai::GoalVerdict, kind, lacking)
    FIELDS(ai::PlanDecision, at, prompt, goal, steps, cost, expanded, verdicts, facts)
    FIELDS(ai::ActionProgress, status, to_go, waiting, committed)
    FIELDS(ai::PlanRun::BannedAction, action, until)
    FIELDS(ai::PlanRun, goal, steps, step, began, headway, least, progressed, believed, decided,
           rested_by, shunned, imposed)
    FIELDS(PlanRecord, decision, costs, bars, targets)
    FIELDS(GoapState, run, record, ready, wary_until, milestone, milestones)
    FIELDS(ai::BehaviourNodeSet, bits)
    FIELDS(ai::TreeRun, running, at_rest, clocks)
    FIELDS(ai::UtilityChoice, option, scores)
    FIELDS(UtilityState, choice, began)
    void add(const FiringPosition& perch) {
        add(perch.best);
    }  // nothing depends on how it was found
    FIELDS(decltype(Mind::perch), answer, polled)
    FIELDS(DodgeObservation, expected, right, fired, lands)
    FIELDS(decltype(DodgeModel::dodges), counts, latest, known)
    FIELDS(DodgeModel, dodges, drift)
    FIELDS(Command, controls, aim, free_aim, fire, sprint, ability, pennant, manoeuvring, use,
           call_out, pick)
    FIELDS(AgentOutput, command, wants_token, wants_cell)
    FIELDS(Mind, id, brain, watching, will, hearing, seeing, random, enemy, enemy_seat, run, facts,
           address, stance, lane, escorted_until, fire_until, wander, aim_error, axis, crossing,
           tour, tracked, quiet_until, experiment, overrides, navigator, percept, last_change,
           scripts, deliberation, perch, foresight)
    FIELDS(LabOverrides, pins, holds_state, rethinks, holds_fire, summons)
    FIELDS(ai::Formation::SlotAssignment, agent, offset, station)
    FIELDS(ai::Formation, anchor, heading, posts, leader, bends, error, cruise, navigator, trail,
           passing, crossing, passing_until, cramped, squeezed)
    FIELDS(ai::FormationGoal, goal, stops, speed, face, ward, signal)
    FIELDS(ai::Decomposition::ChosenTask, task, depth, choice)
    FIELDS(ai::Decomposition::RejectedTask, task, why, planned)
    FIELDS(ai::Decomposition, status, tree, refused, tried, facts)
    FIELDS(ai::HtnRun, plan, entry, began, resting, rested_by)
    FIELDS(Assignment, ship, duty, way, velocity, fires)
    FIELDS(RuleAssignment, ship, other, until, errand)
    FIELDS(LeaderState::PendingOrder, lands)
    FIELDS(LeaderState, leader, facts, run, status, errands, standing, pending, quarry, quarry_seen,
           detached, axis, spot)
    FIELDS(SquadMind, id, plan, address, random, enemy, enemy_seat, order, obeying, last_order,
           ward, ward_address, size, last_loss, leaderless, facts, run, last_change, leadership,
           had_captain, rules, rule_random, firings, roster, tour, course, mark, arrived, collector,
           prize, shape, reshaped, stance, formation, orders, chores, quiet_until, wants_gate,
           wants_token)
    FIELDS(ai::Segment, start, span)
    FIELDS(ai::Wall, line, radius)
    FIELDS(ai::Lane, ground)
    FIELDS(message::EnemyReport, enemy, seat)
    FIELDS(message::LevelOrder, order, to)
    FIELDS(message::StanceChange, stance)
    FIELDS(message::MakeWay, lane)
    FIELDS(message::NeedEscort, ship)
    FIELDS(ai::Address, index, generation)
    FIELDS(ai::Envelope<Message>, message, from, sent_from, sent, delay)
    FIELDS(decltype(MatchDispatcher::registry)::HandleSlot, generation, resident)
    FIELDS(decltype(MatchDispatcher::registry), places, vacant)
    FIELDS(MatchDispatcher, registry, subscriptions, in_flight)
    FIELDS(ai::ClaimRequest, agent, side, crossing, distance, leads)
    FIELDS(ai::Claims::CellClaim, request, signal)
    FIELDS(ai::Claims::TrafficFlow, side, crossing, since)
    FIELDS(ai::Claims, claims, flows)
    FIELDS(ai::TokenRequest, agent, target, committed)
    FIELDS(ai::AttackTokens::TokenClaim, request, held, since)
    FIELDS(ai::AttackTokens, queue)

    // The rest of a working memory follows from these.
    void add(const ai::WorkingMemory& memory) {
        add_all(memory.facts(), memory.matches(), memory.overflow());
    }
    FIELDS(ai::Value, kind, bits)
    FIELDS(ai::Triple, subject, attribute, value)
    FIELDS(ai::RuleMatch, rule, bindings)
    FIELDS(ai::WorkingMemory::Activation, support, fired)
    FIELDS(ai::RuleRun, memory, firings, last_fired, stopped)
    FIELDS(ai::RuleFiring, match, rivals)
    FIELDS(ai::QueryFact, attribute, value, name)
    FIELDS(ai::BarkRequest, topic, speaker, side, at, tag, facts, text)
    FIELDS(ai::Utterance, request, text, began, ends, bark, rivals, reply)
    FIELDS(ai::Suppression, topic, speaker, at, why, was_on_air)
    FIELDS(ai::Channel::RememberedFact, side, attribute, value, until)
    FIELDS(ai::Channel, random, waiting, on_air, silent_since, booked_until, recent, memory,
           concepts, barks, lines)
    FIELDS(RadioState, channel, unsaid)

    Point origin_;
    std::uint64_t digest_ = 0;
};

#undef FIELDS

}  // namespace

std::uint64_t hash_of(const Match& match) { return Hasher(match).digest(); }

}  // namespace toroids
