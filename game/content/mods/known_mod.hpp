// The state of a mod that the game has found, whether or not it is in use.
#pragma once

#include <cstdint>

#include "content/mods/mod_def.hpp"

namespace toroids {

enum class ModOrigin : std::uint8_t { Shipped, DataFolder, CommandLine };

/// Two mods give one thing different values.
struct ModConflict {
    std::string key;      ///< Such as "ships/raider: hull.health".
    std::string winner;   ///< The id of the mod that is later in the stack.
    std::string loser;    ///< The id of the mod whose value is not used.
    std::string message;  ///< One line that names both files, with their lines.
};

struct KnownMod {
    ModDef def;  ///< If mod.toml cannot be read, only `id`, `name` (the id) and `folder` are set.
    ModOrigin origin = ModOrigin::DataFolder;
    bool is_on = false;
    /// Why the mod cannot be used, or empty. Of a mod that is off, only mod.toml has been read.
    std::string error;
    std::vector<ModConflict> conflicts;  ///< Those that it wins, and those that it loses.

    bool is_in_use() const { return is_on && error.empty(); }
};

/// An entry of the user's list of mods, which is saved in stack order.
struct ModSwitch {
    std::string id;
    bool is_on = true;

    friend bool operator==(const ModSwitch&, const ModSwitch&) = default;
};

}  // namespace toroids
