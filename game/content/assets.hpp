// All the definitions in an assets folder, loaded and validated. Loading throws ContentError.
#pragma once

#include <filesystem>

#include "content/asset_sources.hpp"
#include "content/brains/enemy_ploys.hpp"
#include "content/brains/squad_doctrine.hpp"
#include "content/brains/squad_playbook.hpp"
#include "content/media/font.hpp"
#include "content/media/music_def.hpp"
#include "content/media/radio_def.hpp"
#include "content/ships/ship_type.hpp"
#include "content/ships/upgrade_def.hpp"

namespace toroids {

struct Assets {
    GameRules rules;
    SoundDefs sounds;
    std::shared_ptr<const MusicDef> music;
    RadioChatterDef radio;
    ArtDefs art;
    Font font;
    std::shared_ptr<const GoapDef> actions;  ///< the GOAP actions that all brains share
    DefinitionTable<BrainId, BrainDef> brains;
    DefinitionTable<PlaybookId, SquadPlaybook> playbooks;
    DefinitionTable<ShipTypeId, ShipType> ships;
    ShipTypeId player_ship{};
    ShipTypeId wingman_ship{};             ///< spawned by an upgrade
    ShipTypeId decoy_ship{};               ///< spawned by an upgrade
    std::optional<ShipTypeId> drone_ship;  ///< spawned by the perk `drones`
    UpgradeDefs upgrades;
    EnemyPloys ploys;
    FormationDefs formations;
    DefinitionTable<RulebookId, SquadRulebook> rulebooks;
    std::shared_ptr<const AssetSources> sources;
    DefinitionTable<DoctrineId, SquadDoctrine> doctrines;
    ContentWarnings warnings;

    float player_radius() const { return ships[player_ship].hull.shape.radius; }
    /// Returns the names of the brains that may fly the player's ship.
    std::vector<std::string> pilot_names() const;
};

Assets load_assets(AssetSources sources, const ContentVocabulary& vocabulary);
Assets load_assets(const std::filesystem::path& folder, const ContentVocabulary& vocabulary);
/// Loads a user's folder as an overlay on the shipped one (see asset_sources.hpp).
Assets load_assets(const std::filesystem::path& folder, const std::filesystem::path& shipped,
                   const ContentVocabulary& vocabulary);

/// Adds the brain in `text`, which is from `file`, to `assets` and to their sources, under a name
/// that no other brain has. No other definition changes. Throws ContentError, and then leaves
/// `assets` as they were.
BrainId add_pilot_file(Assets& assets, const std::filesystem::path& file, const std::string& text,
                       const ContentVocabulary& vocabulary);

/// Validates one file against `assets`. The file's keys show whether it is a level, a ship, a brain
/// and so on.
ContentWarnings check_file(const TomlNode& root, const Assets& assets,
                           const ContentVocabulary& vocabulary);

}  // namespace toroids
