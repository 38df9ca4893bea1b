// What ships and squads say to each other. A mind only writes a Dispatch; the match posts it.
#pragma once

#include <variant>

#include "sim/world.hpp"
#include "toroids/ai/messages/post.hpp"
#include "toroids/ai/senses/memory.hpp"
#include "toroids/ai/steering/right_of_way.hpp"

namespace toroids {

namespace message {

/// What the sender knows of an enemy.
struct Contact {
    ai::Memory enemy;
    std::optional<Seat> seat;
};
/// From the level to a squad.
struct Order {
    SquadOrder order{};
    std::optional<Point> to;
};
/// From a squad to its members.
struct Rules {
    Stance stance{};
};
struct MakeWay {
    ai::Lane lane;
};
struct NeedEscort {
    ShipId ship{};
};
struct Escorting {};
/// From a carrier to its turrets.
struct OpenFire {};

}  // namespace message

using Message = std::variant<message::Contact, message::Order, message::Rules, message::MakeWay,
                             message::NeedEscort, message::Escorting, message::OpenFire>;

using Mail = ai::Post<std::variant<ShipId, SquadId>, Message>;

enum class Audience : std::uint8_t {
    OwnSquad,    ///< direct
    Ward,        ///< direct
    Turrets,     ///< direct
    Members,     ///< published to the squad's topic
    ShipsNear,   ///< allies within `range`
    SquadsNear,  ///< likewise
};

struct Dispatch {
    Message message;
    Audience audience{};
    float range = 0;
};

/// Brings a memory up to date with what another has passed on. Returns whether it was news.
bool learn(ai::Memory& memory, const ai::Memory& report);

}  // namespace toroids
