// Everything in an assets folder, read and checked. Loading throws ContentError.
#pragma once

#include <filesystem>

#include "content/doctrine.hpp"
#include "content/font.hpp"
#include "content/music.hpp"
#include "content/playbook.hpp"
#include "content/ploys.hpp"
#include "content/radio.hpp"
#include "content/ship_type.hpp"
#include "content/sources.hpp"
#include "content/upgrades.hpp"

namespace toroids {

struct Assets {
    Rules rules;
    Sounds sounds;
    std::shared_ptr<const Music> music;
    Radio radio;
    Art art;
    Font font;
    std::shared_ptr<const Repertoire> actions;  ///< those that all planners draw on
    Catalogue<BrainId, Brain> brains;
    Catalogue<PlaybookId, Playbook> playbooks;
    Catalogue<ShipTypeId, ShipType> ships;
    ShipTypeId player_ship{};
    ShipTypeId wingman_ship{};  ///< this and the next are what upgrades bring
    ShipTypeId decoy_ship{};
    Upgrades upgrades;
    Ploys ploys;
    Formations formations;
    Catalogue<RulebookId, Rulebook> rulebooks;
    std::shared_ptr<const AssetSources> sources;
    Catalogue<DoctrineId, Doctrine> doctrines;
    Warnings warnings;

    float player_radius() const { return ships[player_ship].hull.shape.radius; }
    /// The brains that may fly the player's ship.
    std::vector<std::string> pilot_names() const;
};

Assets load_assets(AssetSources sources, const Vocabulary& vocabulary);
Assets load_assets(const std::filesystem::path& folder, const Vocabulary& vocabulary);
/// A user's folder, laid over the shipped one (sources.hpp).
Assets load_assets(const std::filesystem::path& folder, const std::filesystem::path& shipped,
                   const Vocabulary& vocabulary);

/// Checks one file against `assets`. Its keys tell whether it is a level, a ship, a brain or so on.
Warnings check_file(const Node& root, const Assets& assets, const Vocabulary& vocabulary);

}  // namespace toroids
