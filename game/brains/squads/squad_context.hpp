// The information that a squad uses to decide and act. A squad knows exactly where the ships of its
// own side are. It knows the enemy from its members' reports, and everything else from its leader's
// perception.
#pragma once

#include "brains/mind.hpp"
#include "brains/squads/squad_mind.hpp"

namespace toroids {

using SquadMemberList = SmallVector<ai::Member, 16>;

inline Point centroid_of(std::span<const ai::Member> ships) {
    SmallVector<Point, 16> positions;
    for (const ai::Member& ship : ships) positions.push_back(ship.mover.at);
    return Space::centroid(positions);
}

struct SquadContext {
    const Space& space;
    const LevelMap& level_map;
    Ticks now;
    float update_seconds;  ///< The time until the squad's next update.
    SquadMind& squad;
    const SquadDef& def;
    std::span<const ai::Member> ships;  ///< The living members. There is at least one.
    const Mind& observer;               ///< The leader, or the first member if the leader is lost.
    const SenseParams& senses;          ///< The observer's senses.
    /// The member whose sightings of pickups the squad uses: the observer, unless that collects no
    /// pickups and another member does.
    const Mind& pickup_observer;
    const Assets& assets;
    ai::Limits limits;  ///< The limits of the slowest member.
    float strength;
    std::optional<Mover> escortee;
    std::optional<Point> fallback;
    Vec2 separation;  ///< The offset that would take the squad clear of allied squads.
    bool stalemate;
    bool is_relax_phase;
    bool jammed;  ///< The observer is jammed.
    int cunning;
    float ammo;  ///< The members' mean ammunition, from 0 to 1.

    const Mover& anchor() const { return squad.formation->anchor; }
    /// Returns the place that an order names. It is valid while that order's state is being
    /// entered.
    std::optional<Point> ordered_destination() const {
        return squad.order ? squad.order->to : std::nullopt;
    }
    std::optional<Mover> enemy() const {
        constexpr Ticks max_extrapolation{ticks_per_second / 2};
        if (squad.enemy.latest() < now - def.params.memory) return std::nullopt;
        return squad.enemy.estimate(space, now, max_extrapolation, tick_seconds);
    }
    std::optional<Mover> pickup() const {
        const Percept& seen = pickup_observer.perception.percept;
        if (!seen.pickup) return std::nullopt;
        return advanced(space, seen.pickup->mover, to_seconds(now - seen.sampled_at));
    }
};

/// One row of the squad action table. A squad's state runs an action to set the formation's goal.
struct SquadActionCallbacks {
    std::string_view name;
    BoundedVector<std::string_view, 4> settings;
    void (*update)(const SquadContext&, const ActionSettings&, ai::FormationGoal&) = nullptr;
    void (*enter)(const SquadContext&) = nullptr;
    void (*exit)(const SquadContext&) = nullptr;
};

// squad_actions.cpp
const SquadActionCallbacks& squad_action(ActionId id);
void declare_squad_actions(BrainVocabulary& vocabulary);

// squad_facts.cpp
void declare_squad_facts(BrainVocabulary& vocabulary);
void update_facts(const SquadContext& context);

}  // namespace toroids
