// Everything but flying that a person can do to a match. Each is plain data, applied between two
// ticks, so it can be recorded and will do the same again.
#pragma once

#include <stdexcept>

#include "match/match.hpp"

namespace toroids {
namespace edit {

struct SetPilot {
    PlayerSeat seat{};
    std::optional<BrainId> brain;  ///< with none, a person takes over
};
/// The senses rewrite the facts, so an edited one is pinned. A ship that plans thinks again.
struct PinFact {
    ShipId ship{};
    ai::FactKey key;
    std::optional<float> value;  ///< with none, it is unpinned
};
/// It enters the state, and is held there.
struct ForceState {
    ShipId ship{};
    std::optional<ai::StateId> state;  ///< with none, it is let go
};
/// Until that goal is met, or has no plan.
struct ForceGoal {
    ShipId ship{};
    ai::GoalKey goal{};
};
struct CommandShip {
    enum class Kind : std::uint8_t { Go, Hunt, HoldFire, Dismiss };

    std::optional<ShipId> ship;  ///< with none, all but the players'
    Kind kind = Kind::Dismiss;
    Point to;
};
struct CommandSquad {
    std::optional<SquadId> squad;  ///< with none, all
    SquadOrder order{};
    std::optional<Point> to;
};
struct SpawnAt {
    SpawnDef what;
    Point at;
};
struct MoveThing {
    Target thing;
    Point to;
};
/// The minds whose brains have changed start afresh.
struct ReloadContent {
    std::shared_ptr<const GameContent> content;
};

}  // namespace edit

/// Replays store the index, so a new kind goes last.
using MatchEdit = std::variant<edit::SetPilot, edit::PinFact, edit::ForceState, edit::ForceGoal,
                               edit::CommandShip, edit::CommandSquad, edit::SpawnAt,
                               edit::MoveThing, edit::ReloadContent>;

/// what() says why, in a sentence. The match is as it was.
class EditError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Returns what it did, in words. Throws EditError.
std::string apply(Match& match, const MatchEdit& edit, TickReport& report);

/// The names that a mind's facts go by: a planner has more than the senses give.
const ai::Schema& facts_of(const BrainDef& brain);
/// "Kite (hunter)".
std::string name_of(const Match& match, const ShipIdentity& ship);

// content_reload.cpp

/// Whether a match that runs on `before` could go on with `after`. If not, it must start again.
bool can_reload(const GameContent& before, const GameContent& after);
std::string reload(Match& match, std::shared_ptr<const GameContent> content, TickReport& report);

}  // namespace toroids
