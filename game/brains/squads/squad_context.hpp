// The information that a squad uses to decide and act. A squad knows exactly where the ships of its
// own side are. It knows the enemy from its members' reports, and everything else from its leader's
// perception.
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
    float turn_seconds;  ///< The time until the squad's next update.
    SquadMind& squad;
    const SquadDef& plan;
    std::span<const ai::Member> ships;  ///< The living members. There is at least one.
    const Mind& lookout;                ///< The leader, or the first member if the leader is lost.
    const SenseParams& senses;          ///< The observer's senses.
    /// The member whose sightings of pickups the squad uses: the observer, unless that collects no
    /// pickups and another member does.
    const Mind& forager;
    const Assets& assets;
    ai::Limits limits;  ///< The limits of the slowest member.
    float strength;
    std::optional<Mover> ward;
    std::optional<Point> fallback;
    Vec2 elbow_room;  ///< The offset that would take the squad clear of allied squads.
    bool restless;
    bool respite;
    bool jammed;  ///< The observer is jammed.
    int cunning;
    float ammo;  ///< The members' mean ammunition, from 0 to 1.

    const Mover& anchor() const { return squad.formation->anchor; }
    /// Returns the place that an order names. It is valid while that order's state is being
    /// entered.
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

/// One row of the squad action table. A squad's state runs an action to set the formation's goal.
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
