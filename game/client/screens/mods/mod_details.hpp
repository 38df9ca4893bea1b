// The panel of the Mods screen that describes one mod, or says how mods work.
#pragma once

#include "client/screens/menu/menu_layout.hpp"

namespace toroids {

struct ModStatus {
    std::string word;  ///< Such as "ON" or "SKIPPED".
    Colour colour;
};

ModStatus status_of(const KnownMod& mod);

/// Looks through a mod's folder, and returns text such as "2 ships, upgrades, 3 levels". The text
/// is empty if the folder cannot be read.
std::string describe_mod_contents(const std::filesystem::path& folder);

/// `contents` is from describe_mod_contents(). `known` gives the names of the other mods.
void add_mod_details(Menu& menu, const KnownMod& mod, const std::string& contents,
                     std::span<const KnownMod> known, const ai::Box& box);

/// Says where mods are installed, and how to make one.
void add_mods_overview(Menu& menu, const ModsConfig& mods, const ai::Box& box);

}  // namespace toroids
