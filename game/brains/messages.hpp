// The messages that ships and squads exchange. A mind only writes an OutgoingMessage, and the match
// sends it through the MatchMessageDispatcher.
#pragma once

#include <variant>

#include "sim/world/world.hpp"
#include "toroids/ai/messages/post.hpp"
#include "toroids/ai/senses/memory.hpp"
#include "toroids/ai/steering/right_of_way.hpp"

namespace toroids {

namespace message {

/// The sender's memory of an enemy.
struct EnemyReport {
    ai::TargetMemory enemy;
    std::optional<PlayerSeat> seat;
};
/// An order from the level to a squad.
struct ScriptedSquadOrder {
    SquadOrder order{};
    std::optional<Point> to;
};
/// A squad's new fire stance, sent to its members.
struct StanceChange {
    FireStance stance{};
};
/// A large ship asks its allies to keep out of the lane ahead of it.
struct MakeWay {
    ai::Lane lane;
};
struct NeedEscort {
    ShipId ship{};
};
struct EscortAccepted {};
/// A carrier gives its turrets permission to fire.
struct OpenFire {};

}  // namespace message

using Message =
    std::variant<message::EnemyReport, message::ScriptedSquadOrder, message::StanceChange,
                 message::MakeWay, message::NeedEscort, message::EscortAccepted, message::OpenFire>;

using MatchMessageDispatcher = ai::MessageDispatcher<std::variant<ShipId, SquadId>, Message>;

enum class MessageAudience : std::uint8_t {
    OwnSquad,    ///< Sent directly to the sender's squad.
    Escortee,    ///< Sent directly to the ship that the squad is escorting.
    Turrets,     ///< Sent directly to the sender's turrets.
    Members,     ///< Published to the squad's topic.
    ShipsNear,   ///< Broadcast to allied ships within `range`.
    SquadsNear,  ///< Broadcast to allied squads within `range`.
};

struct OutgoingMessage {
    Message message;
    MessageAudience audience{};
    float range = 0;
};

/// Merges `report` into `memory` if the report is more recent. Returns true if it was.
bool merge_enemy_report(ai::TargetMemory& memory, const ai::TargetMemory& report);

}  // namespace toroids
