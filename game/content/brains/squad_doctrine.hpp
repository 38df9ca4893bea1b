// Squad definitions. A doctrine, from assets/squads/, is a squad's brain: parameters for moving in
// formation, and a state machine whose states each pick a shape from assets/formations.toml.
#pragma once

#include "content/brains/brain_def.hpp"
#include "content/brains/squad_rulebook.hpp"
#include "toroids/ai/groups/marching.hpp"

namespace toroids {

enum class DoctrineId : std::uint16_t {};
enum class FormationId : std::uint16_t {};

/// A slot's role is a ShipTypeId.
using FormationDefs = DefinitionTable<FormationId, ai::FormationShape>;

inline constexpr std::size_t max_squad_size = 60;

/// A squad's rules of engagement: when its members may fire.
enum class FireStance : std::uint8_t { Hold, Fire, Free };
inline const std::array<std::string, 3> stance_names{"hold", "fire", "free"};

/// The orders that a level can give a squad. Each is an event for the squad's state machine.
enum class SquadOrder : std::uint8_t { Attack, Retreat, Regroup, Move, Resume };
inline const std::array<std::string, 5> order_names{"attack", "retreat", "regroup", "move",
                                                    "resume"};

// Indexed by ai::Movement and ai::Chokepoint respectively.
inline const std::array<std::string, 5> movement_names{"leader", "anchor", "follow", "body",
                                                       "offsets"};
inline const std::array<std::string, 3> chokepoint_names{"fall_in", "slide", "wait"};

/// A doctrine's `[drill]` table: the parameters that a level may override for one squad.
struct SquadParams {
    ai::FormationPolicy formation_policy;
    FormationId shape{};    ///< the formation for a state that names none
    FormationId file{};     ///< the single-file formation for passing through a gate
    FormationId waiting{};  ///< the formation while giving way at a gate
    bool escorts = false;   ///< whether the squad answers a call for an escort
    Ticks succession{18};   ///< the delay from a leader's death until another takes over
    Ticks memory{300};      ///< how long an enemy is remembered
    std::optional<RulebookId> rulebook;
    std::optional<ai::ConflictResolution> choose;  ///< overrides the rulebook's policy
};

struct SquadStateDef {
    std::optional<ConfiguredAction> action_call;
    std::optional<FormationId> shape;
    std::optional<FireStance> stance;
    std::optional<SoundId> sound;
    std::optional<ai::ConceptKey> bark;
    IntentPhrase intent;
};

struct SquadDoctrine {
    SquadParams drill;
    std::shared_ptr<const ai::Machine> machine;
    std::vector<SquadStateDef> behaviours;  ///< indexed by StateId
    /// The TOML that `machine` was read from, for the doctrines that extend this one.
    std::shared_ptr<const TomlNode> state_tables;

    /// Returns true if this order triggers any transition of the state machine.
    bool handles_order(SquadOrder order) const;
    const SquadStateDef& behaviour(ai::StateId state) const { return behaviours[index_of(state)]; }
};

FormationDefs read_formations(const TomlNode& root, const Assets& assets);
void read_squad_params(TableReader& table, const Assets& assets, SquadParams& params);
/// The doctrine that this one `extends` must be in `assets` already.
SquadDoctrine read_doctrine(const TomlNode& root, const Assets& assets,
                            const BrainVocabulary& vocabulary);

}  // namespace toroids
