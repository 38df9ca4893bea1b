#include "match/hash.hpp"

#include <bit>
#include <ranges>

namespace toroids {
namespace {

// A structured binding must name every field, so adding one to a struct and forgetting it here
// does not compile.
#define FIELDS(Type, ...)                  \
    void add(const Type& value) {          \
        const auto& [__VA_ARGS__] = value; \
        add_all(__VA_ARGS__);              \
    }

class Hasher {
public:
    explicit Hasher(const Match& match) : origin_(match.world.origin) {
        const auto& [content, world, minds, tokens, pilots, random] = match;
        add_all(world, minds, tokens, pilots, random);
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
    void add(Point at) { add_all(at.x - origin_.x, at.y - origin_.y); }
    void add(const Torus& torus) { add(torus.size()); }

    template <std::size_t N>
    void add(const std::bitset<N>& bits) {
        for (std::size_t i = 0; i < N; ++i) add(bits[i]);
    }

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
        add(line.waiting);
    }

    // Until something is sensed, the position in a memory is no position at all.
    void add(const ai::Memory& memory) {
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
    FIELDS(Body, at, velocity, angle, spin)
    FIELDS(Shape::Slice, first, corners)
    FIELDS(Shape, outline, slices, radius, area)
    FIELDS(Owner, ship, type, team, seat)
    FIELDS(Rock, id, body, shape, size, broken)
    FIELDS(ai::Controls, thrust, strafe, turn)
    FIELDS(Gun, ready, charging, burst_left, spent, reloading)
    FIELDS(ShieldState, charge, raised, exhausted)
    FIELDS(Ship, id, type, team, seat, body, health, controls, gun, shield, boosts, hurt, jump)
    FIELDS(Shot, mover, owner, expires, damage, pierces, last_hit)
    FIELDS(Pickup, id, item, mover, expires)
    FIELDS(Bomb, at, owner, explodes)
    FIELDS(RockOrder, size)
    FIELDS(ShipOrder, type, team)
    FIELDS(Arrival, what, due, mark)
    FIELDS(Player, lives, score, deaths, shots, hits, rocks_destroyed)
    FIELDS(Progress, waves_started, last_kill, most_threats, restless, outcome, winner)
    FIELDS(World, torus, origin, difficulty, now, random, last_id, rocks, ships, shots, pickups,
           bombs, arrivals, players, progress)
    FIELDS(Percept, taken, solids, shots, enemy, enemy_seat, rock, pickup, rocks)
    FIELDS(Stimulus, at, seat, kind)
    FIELDS(ai::Blackboard, flags, numbers)
    FIELDS(ai::MachineRun::Level, leaf, previous, entered, suspended)
    FIELDS(ai::MachineRun, stack, started, events)
    FIELDS(ai::StateChange, at, from, to, transition, facts)
    FIELDS(ai::Wander, course, turn_rate)
    FIELDS(Mind, id, brain, random, seeing, hearing, percept, enemy, enemy_seat, facts, run,
           last_change, wander, aim_error)
    FIELDS(ai::TokenRequest, agent, target, committed)
    FIELDS(ai::AttackTokens::Claim, request, held, since)
    FIELDS(ai::AttackTokens, queue)

    Point origin_;
    std::uint64_t digest_ = 0;
};

#undef FIELDS

}  // namespace

std::uint64_t hash_of(const Match& match) { return Hasher(match).digest(); }

}  // namespace toroids
