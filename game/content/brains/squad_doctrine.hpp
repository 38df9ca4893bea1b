// How squads behave. A doctrine, from assets/squads/, is a squad's brain: a drill for moving as
// one, and a state machine whose states each pick a shape from assets/formations.toml.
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

/// What a squad allows its members.
enum class FireStance : std::uint8_t { Hold, Fire, Free };
inline const std::array<std::string, 3> stance_names{"hold", "fire", "free"};

/// What a level can tell a squad. Each is an event for its machine.
enum class SquadOrder : std::uint8_t { Attack, Retreat, Regroup, Move, Resume };
inline const std::array<std::string, 5> order_names{"attack", "retreat", "regroup", "move",
                                                    "resume"};

// By ai::Movement and ai::Chokepoint.
inline const std::array<std::string, 5> movement_names{"leader", "anchor", "follow", "body",
                                                       "offsets"};
inline const std::array<std::string, 3> chokepoint_names{"fall_in", "slide", "wait"};

/// The part of a doctrine that a level may change for one squad.
struct SquadParams {
    ai::FormationPolicy marching;
    FormationId shape{};    ///< for a state that names none
    FormationId file{};     ///< for falling in at a gate
    FormationId waiting{};  ///< while it gives way at a gate
    bool escorts = false;   ///< whether it answers a call for an escort
    Ticks succession{18};   ///< from a leader's death until another takes over
    Ticks memory{300};
    std::optional<RulebookId> rulebook;
    std::optional<ai::ConflictResolution> choose;  ///< in place of its rulebook's
};

struct SquadStateDef {
    std::optional<ActionCall> task;
    std::optional<FormationId> shape;
    std::optional<FireStance> stance;
    std::optional<SoundId> sound;
    std::optional<ai::ConceptKey> bark;
};

struct SquadDoctrine {
    SquadParams drill;
    std::shared_ptr<const ai::Machine> machine;
    std::vector<SquadStateDef> behaviours;  ///< by StateId

    /// Whether any of its transitions is on this order.
    bool takes(SquadOrder order) const;
    const SquadStateDef& behaviour(ai::StateId state) const { return behaviours[index_of(state)]; }
};

FormationDefs read_formations(const TomlNode& root, const Assets& assets);
void read_drill(TableReader& table, const Assets& assets, SquadParams& drill);
SquadDoctrine read_doctrine(const TomlNode& root, const Assets& assets,
                            const BrainVocabulary& words);

}  // namespace toroids
