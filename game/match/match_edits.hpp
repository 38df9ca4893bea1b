// Edits: every change that a person can make to a match, other than flying a ship. Each edit is
// plain data, applied between two ticks, so it can be recorded and replayed deterministically.
#pragma once

#include <stdexcept>

#include "match/match.hpp"

namespace toroids {
namespace edit {

struct SetPilot {
    PlayerSeat seat{};
    std::optional<Autopilot> pilot;  ///< If empty, a person takes over.
};
/// Pins a fact to a value, because perception would overwrite a plain change. A ship that plans
/// then replans.
struct PinFact {
    ShipId ship{};
    ai::FactKey key;
    std::optional<float> value;  ///< If empty, the fact is unpinned.
};
/// Makes a ship enter a state, and holds it there.
struct ForceState {
    ShipId ship{};
    std::optional<ai::StateId> state;  ///< If empty, the ship is released.
};
/// Imposes a GOAP goal on a ship, until the goal is met or no plan for it exists.
struct ForceGoal {
    ShipId ship{};
    ai::GoalKey goal{};
};
struct CommandShip {
    enum class Kind : std::uint8_t { Go, Hunt, HoldFire, Dismiss };

    std::optional<ShipId> ship;  ///< If empty, every ship but the players'.
    Kind kind = Kind::Dismiss;
    Point to;
};
struct CommandSquad {
    std::optional<SquadId> squad;  ///< If empty, every squad.
    SquadOrder order{};
    std::optional<Point> to;
};
struct SpawnAt {
    SpawnDef def;
    Point at;
};
struct MoveThing {
    Target target;
    Point to;
};
/// Replaces the match's content. Minds whose brains have changed are reset.
struct ReloadContent {
    std::shared_ptr<const GameContent> content;
};

}  // namespace edit

/// Replays store the variant index, so add new alternatives at the end.
using MatchEdit = std::variant<edit::SetPilot, edit::PinFact, edit::ForceState, edit::ForceGoal,
                               edit::CommandShip, edit::CommandSquad, edit::SpawnAt,
                               edit::MoveThing, edit::ReloadContent>;

/// Thrown for an invalid edit, with the reason as a sentence in what(). The match is unchanged.
class EditError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Applies an edit and returns a description of what it did. Throws EditError.
std::string apply(Match& match, const MatchEdit& edit, TickReport& report);

/// Returns the schema of a brain's facts. A GOAP brain has planning facts as well as the perceived
/// ones.
const ai::Schema& fact_schema_of(const BrainDef& brain);
/// Returns the name of an autopilot's brain, or "program".
std::string name_of(const Assets& assets, Autopilot pilot);
/// Returns a ship's display name, such as "Kite (hunter)".
std::string name_of(const Match& match, const ShipIdentity& ship);

// Defined in content_reload.cpp:

/// Whether a match that runs on `before` can continue with `after`. If not, it must be restarted.
bool can_reload(const GameContent& before, const GameContent& after);
std::string reload(Match& match, std::shared_ptr<const GameContent> content, TickReport& report);

}  // namespace toroids
