// What a squad has to go on when it decides and acts. It knows exactly where the ships of
// its own side are. Of the enemy it knows what its members have reported, and of the rest what its
// leader has seen.
#pragma once

#include "brains/mind.hpp"
#include "brains/squads/squad_mind.hpp"

namespace toroids {

using SquadMemberList = SmallVector<ai::Member, 16>;

inline Point middle_of(std::span<const ai::Member> ships) {
    SmallVector<Point, 16> places;
    for (const ai::Member& ship : ships) places.push_back(ship.mover.at);
    return Torus::centroid(places);
}

struct SquadContext {
    const Torus& torus;
    const LevelMap& chart;
    Ticks now;
    float turn_seconds;  ///< until its next turn
    SquadMind& squad;
    const SquadDef& plan;
    std::span<const ai::Member> ships;  ///< all that are alive; at least one
    const Mind& lookout;
    const SenseParams& senses;  ///< the lookout's
    const Mind& forager;        ///< the lookout, unless that takes no pickups and another ship does
    const Assets& assets;
    ai::Limits limits;  ///< of its slowest ship
    float strength;
    std::optional<Mover> ward;
    std::optional<Point> fallback;
    Vec2 elbow_room;  ///< the move that would take it clear of other squads on its side
    bool restless;
    bool respite;
    bool jammed;  ///< its lookout is
    int cunning;
    float ammo;  ///< its ships' mean, from 0 to 1

    const Mover& anchor() const { return squad.formation->anchor; }
    /// While a state is being entered on an order: where to.
    std::optional<Point> ordered_to() const { return squad.order ? squad.order->to : std::nullopt; }
    std::optional<Mover> enemy() const {
        constexpr Ticks course_trusted{ticks_a_second / 2};
        if (squad.enemy.latest() < now - plan.drill.memory) return std::nullopt;
        return squad.enemy.estimate(torus, now, course_trusted, tick_seconds);
    }
    std::optional<Mover> pickup() const {
        const Percept& seen = forager.perception.percept;
        if (!seen.pickup) return std::nullopt;
        return advanced(torus, seen.pickup->mover, to_seconds(now - seen.taken));
    }
};

/// What a squad's state does: it gives the formation its marching orders.
struct SquadAction {
    std::string_view name;
    BoundedVector<std::string_view, 4> settings;
    void (*update)(const SquadContext&, const ActionSettings&, ai::FormationGoal&) = nullptr;
    void (*enter)(const SquadContext&) = nullptr;
    void (*exit)(const SquadContext&) = nullptr;
};

// squad_actions.cpp
const SquadAction& squad_action(ActionId id);
void declare_squad_actions(BrainVocabulary& words);

// squad_facts.cpp
void declare_squad_facts(BrainVocabulary& words);
void update_facts(const SquadContext& council);

}  // namespace toroids
