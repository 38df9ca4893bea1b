// A brain, from assets/brains/: what a ship can sense, a state machine over what it knows, and
// perhaps a way of deliberating that one of its states hands over to.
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
    bool panorama = false;  ///< it also takes in the whole arena, on every tick and at once
    float hearing = 0;
    float scent = 0;       ///< how far off it smells a player's engine trail
    float neighbours = 0;  ///< how far off it keeps track of its own kind
    float pickup_range = 0;
    float survey = 0;           ///< how far off it notes rocks to use, and allies to help
    bool reads_habits = false;  ///< it aims for where a player has dodged before
    Ticks period{6};
    Ticks reaction;
    Ticks memory{240};
    Angle aim_error;
    ai::Lull lull{.begins_at = 3, .ends_at = 7};
};

struct BrainDef {
    bool pilot = false;          ///< whether --pilot may name it
    bool keeps_station = false;  ///< whether any of its states would, so that it can be in a squad
    SenseParams senses;
    ai::Flocking flocking;
    ai::PathfindingParams wayfinding;
    std::shared_ptr<const ai::Machine> machine;
    std::vector<BehaviourDef> behaviours;             ///< by StateId
    std::shared_ptr<const DecisionMakerDef> decider;  ///< or null

    std::optional<BrainId> parent;  ///< the brain that it extends, which has a lower id
    /// Its own file's `[senses]` and `[flocking]`, to lay over a parent's that a level has changed.
    std::shared_ptr<const TomlNode> own_tuning;
    std::size_t edition = 0;  ///< a digest of the files that it is made from

    const BehaviourDef& behaviour(ai::StateId state) const { return behaviours[index_of(state)]; }
    template <class Kind>
    const Kind* decider_as() const {
        return std::get_if<Kind>(decider.get());
    }
};

/// By ai::Strategy.
inline const std::array<std::string, 4> search_names{"a_star", "uniform_cost", "breadth_first",
                                                     "depth_first"};

void read_wayfinding(TableReader& table, ai::PathfindingParams& wayfinding);

/// Reads `senses.NAME` and `flocking.NAME` from a level's `[rules]`. A change reaches each brain
/// that extends NAME, unless that brain sets the same key.
void override_brains(TableReader& rules, DefinitionTable<BrainId, BrainDef>& brains);

/// The name of the brain that this one extends, which must be in `assets` before it is read.
const TomlNode* parent_brain(const TomlNode& root);
BrainDef read_brain(const TomlNode& root, const Assets& assets, const BrainVocabulary& words);

}  // namespace toroids
