// A brain definition, from assets/brains/: sense parameters, a hierarchical state machine, and an
// optional decision maker (GOAP, behaviour tree or utility) that one of the states runs.
#pragma once

#include <memory>
#include <optional>

#include "content/brains/decision_maker_def.hpp"
#include "toroids/ai/decide/foraging.hpp"
#include "toroids/ai/fsm/machine.hpp"
#include "toroids/ai/navigation/navigator.hpp"
#include "toroids/ai/senses/sight.hpp"
#include "toroids/ai/steering/flocking.hpp"

namespace toroids {

enum class BrainId : std::uint16_t {};

struct SenseParams {
    ai::Sight sight{.range = 600};
    bool sees_through_cover = false;
    bool hunts_rocks = false;
    bool panorama = false;  ///< also perceives the whole arena, every tick and with no delay
    float hearing = 0;      ///< hearing range
    float scent = 0;        ///< the range at which the ship smells a player's engine trail
    float neighbours = 0;   ///< the range at which the ship tracks others of its kind
    float pickup_range = 0;
    float survey = 0;  ///< the range of the tactical scan for useful rocks and allies in need
    bool reads_habits = false;  ///< aims where a player has dodged before
    /// Watches the ships that are in a manoeuvre, as a player who knows their tells does.
    bool reads_tells = false;
    Ticks period{6};    ///< the interval between perception updates
    Ticks reaction;     ///< reaction delay
    Ticks memory{240};  ///< how long an enemy is remembered
    Angle aim_error;
    ai::Lull lull{.begins_at = 3, .ends_at = 7};  ///< hysteresis on the rock count, for `lull`
};

/// A person's limits, for a pilot that stands in for one. They add to the reaction delay.
struct HumanLimits {
    float reaction_jitter = 0.05f;  ///< The reaction delay's standard deviation, in seconds.
    int attention = 3;              ///< The most threats that the pilot tracks at once.
    Ticks notice_behind{18};        ///< The extra time to notice something behind the ship.
    Ticks notice_across_seam{18};   ///< The extra time to notice something across the seam.
    /// The pilot starts to reach for the shield when a hit is this many seconds away.
    float shield_warning = 0.36f;
    FloatRange key_hold{0.08f, 0.13f};  ///< The least seconds for which a key stays down or up.
    Ticks shield_hold{18};              ///< The least time for which the shield key stays down.
    Ticks fire_hold{36};                ///< The least time for which the fire key stays down.
};

struct BrainDef {
    bool pilot = false;             ///< whether --pilot accepts this brain
    bool can_keep_station = false;  ///< a state uses `keep_station`, so the ship can join a squad
    SenseParams senses;
    std::optional<HumanLimits> human;
    ai::Flocking flocking;
    ai::PathfindingParams wayfinding;
    std::shared_ptr<const ai::Machine> machine;
    std::vector<BehaviourDef> behaviours;                    ///< indexed by StateId
    std::shared_ptr<const DecisionMakerDef> decision_maker;  ///< may be null

    std::optional<BrainId> parent;  ///< the brain that this one extends, which has a lower id
    /// The `[senses]` and `[flocking]` of this brain's own file. They are applied again after a
    /// level has overridden the parent's.
    std::shared_ptr<const TomlNode> own_tuning;
    /// The TOML that `machine` was read from, for the brains that extend this one.
    std::shared_ptr<const TomlNode> state_tables;
    std::size_t source_hash = 0;  ///< a hash of the files that define this brain

    const BehaviourDef& behaviour(ai::StateId state) const { return behaviours[index_of(state)]; }
    template <class Kind>
    const Kind* decision_maker_as() const {
        return std::get_if<Kind>(decision_maker.get());
    }
};

/// Indexed by ai::SearchStrategy.
inline const std::array<std::string, 5> search_names{"a_star", "uniform_cost", "breadth_first",
                                                     "depth_first", "hierarchical"};

void read_pathfinding_params(TableReader& table, ai::PathfindingParams& pathfinding);

/// Reads `senses.NAME` and `flocking.NAME` from a level's `[rules]`. An override also applies to
/// each brain that extends NAME, unless that brain sets the same key.
void override_brains(TableReader& rules, DefinitionTable<BrainId, BrainDef>& brains);

/// The brain that this one `extends` must be in `assets` already.
BrainDef read_brain(const TomlNode& root, const Assets& assets, const BrainVocabulary& vocabulary);

}  // namespace toroids
