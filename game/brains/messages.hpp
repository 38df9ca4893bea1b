// What ships and squads say to each other. A mind only writes a Dispatch; the match posts it.
#pragma once

#include <variant>

#include "sim/world/world.hpp"
#include "toroids/ai/messages/post.hpp"
#include "toroids/ai/senses/memory.hpp"
#include "toroids/ai/steering/right_of_way.hpp"

namespace toroids {

namespace message {

/// What the sender knows of an enemy.
struct EnemyReport {
    ai::TargetMemory enemy;
    std::optional<PlayerSeat> seat;
};
/// From the level to a squad.
struct LevelOrder {
    SquadOrder order{};
    std::optional<Point> to;
};
/// From a squad to its members.
struct StanceChange {
    FireStance stance{};
};
struct MakeWay {
    ai::Lane lane;
};
struct NeedEscort {
    ShipId ship{};
};
struct EscortAccepted {};
/// From a carrier to its turrets.
struct OpenFire {};

}  // namespace message

using Message =
    std::variant<message::EnemyReport, message::LevelOrder, message::StanceChange, message::MakeWay,
                 message::NeedEscort, message::EscortAccepted, message::OpenFire>;

using MatchDispatcher = ai::MessageDispatcher<std::variant<ShipId, SquadId>, Message>;

enum class MessageAudience : std::uint8_t {
    OwnSquad,    ///< direct
    Ward,        ///< direct
    Turrets,     ///< direct
    Members,     ///< published to the squad's topic
    ShipsNear,   ///< allies within `range`
    SquadsNear,  ///< likewise
};

struct OutgoingMessage {
    Message message;
    MessageAudience audience{};
    float range = 0;
};

/// Brings a memory up to date with what another has passed on. Returns whether it was news.
bool learn(ai::TargetMemory& memory, const ai::TargetMemory& report);

}  // namespace toroids
