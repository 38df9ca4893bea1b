// The enemy's ploys, from assets/ploys.toml: the names under which a debrief counts what was tried.
#pragma once

#include "content/catalogue.hpp"
#include "content/ship_type.hpp"

namespace toroids {

enum class PloyId : std::uint8_t {};

struct Ploy {
    std::string title;
    std::string counter;
    std::vector<ShipTypeId> ships;  ///< that can try it
    /// The step of a plan, branch of a tree or leader's order that begins it. With none, it is
    /// those ships' plain attack, and each wind-up is a try.
    std::optional<std::string> step;
    Ticks lasts;      ///< until when a hit counts as its doing
    int cunning = 0;  ///< the least at which it is tried
};

using Ploys = Catalogue<PloyId, Ploy>;

Ploys read_ploys(const Node& root, const Assets& assets);

}  // namespace toroids
