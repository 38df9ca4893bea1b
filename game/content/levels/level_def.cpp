#include "content/levels/level_def.hpp"

#include <fmt/format.h>

#include "content/levels/level_reader.hpp"
#include "content/mods/mod_stack.hpp"
#include "content/overlay_layers.hpp"

namespace toroids {
namespace {

constexpr std::size_t max_placed = 5000;  // Applies separately to rocks, ships and pickups.
constexpr std::size_t max_stock = 10000;
constexpr std::size_t max_waves = 200;
constexpr std::size_t max_spawn_groups = 32;
constexpr std::size_t max_squads = 500;
constexpr std::size_t max_tactics = 200;
constexpr std::size_t max_loadouts = 2;
constexpr std::size_t max_needed_mods = 32;
constexpr std::size_t max_loadout_upgrades = 500;

class LevelReader {
public:
    explicit LevelReader(GameContent& content)
        : assets_(content.assets), level_(content.level), draft_{content.assets, content.level} {}

    void read(TableReader& file) {
        read_needs(file);
        file.find("extended_by_mods");  // level_with_mods() has acted on it.
        file.read("name", level_.name, 120);
        file.read("hint", level_.hint, 100);
        file.read("about", level_.about, 200);
        file.read("technique", level_.technique, 40);
        if (const TomlNode* overlays = file.find("overlays")) {
            for (const TomlNode& name : overlays->list(overlay_layers.size()))
                level_.overlays.set(
                    overlay_layers.at(name.choice("overlay", names_of(overlay_layers))).layer,
                    true);
        }
        file.read("size", level_.size, {200, 100000});
        file.read("act", level_.act, 24);
        if (const TomlNode* backdrop = file.find("backdrop"))
            level_.backdrop = assets_.art.backdrops.resolve(*backdrop, "backdrop");
        read_objective(file, draft_);
        file.section("rules", [&](TableReader& rules) { read_overrides(rules); });
        level_.map = read_level_map(file, level_.size);
        collect_beacons(file);
        file.section("player", [&](TableReader& player) { read_player(player); });
        file.section("rival", [&](TableReader& rival) { read_rival(rival); });
        file.for_each_table("loadout", max_loadouts,
                            [&](TableReader& table) { read_loadout(table); });
        if (level_.loadouts.empty()) level_.loadouts.push_back({assets_.player_ship});
        file.read("enemy_rank", level_.enemy_rank, {0, max_ship_rank});
        for_each_spawn_def(file, max_placed, [&](TableReader& table, const SpawnDef& def) {
            level_.placed.push_back(
                {def, draft_.read_placement(table, draft_.place_kind_of(def),
                                            std::holds_alternative<ShipSpawn>(def))});
        });
        file.for_each_table("squad", max_squads,
                            [&](TableReader& squad) { read_squad(squad, draft_); });
        file.section("stock", [&](TableReader& stock) { read_stock(stock); });
        file.for_each_table("wave", max_waves, [&](TableReader& wave) { read_wave(wave); });
        file.for_each_table("tactic", max_tactics,
                            [&](TableReader& tactic) { read_tactic(tactic); });
        if (const TomlNode* tactics = file.find("tactic"); tactics && !level_.player)
            tactics->fail(std::string("a director needs somebody to direct at; add a [player]") +
                          (level_.name == "endless"
                               ? ", or, to add to Endless, put this file beside a mod's mod.toml"
                               : ""));
        if (const TomlNode* tactics = file.find("tactic");
            tactics != nullptr && level_.objective.is_won_by_clearing && level_.waves.size() < 2)
            tactics->fail(
                "the director stops as the last wave of a level to clear begins; add a [[wave]], "
                "or another 'objective'");
        if (const TomlNode* swap = file.find("swap_sides")) {
            level_.swaps_sides = swap->boolean();
            if (level_.swaps_sides && level_.map.nav_map.tiles)
                swap->fail(
                    "sides cannot be swapped among walls, currents or edges; take out one or the "
                    "other");
        }
        file.section("repeat", [&](TableReader& repeat) {
            if (level_.objective.is_won_by_clearing)
                repeat.node().fail(
                    "a level that repeats could never be cleared; give it another 'objective'");
            level_.repeat.emplace();
            repeat.read("waves", level_.repeat->waves,
                        {1, std::max(1.0f, static_cast<float>(level_.waves.size()))});
            repeat.read("growth", level_.repeat->growth, {0, 10});
        });
        file.read("force_result", level_.forces_result);
        read_level_scripting(file, draft_);
    }

    const LevelBeingRead& draft() const { return draft_; }

    // Call this after read(), so that a misspelt key is reported rather than its consequences.
    void check() const {
        if (empty_wave_)
            empty_wave_->fail("this " + empty_wave_->key +
                              " brings nothing to fight; give it a 'rock', a 'ship' or a 'squad'");
    }

private:
    // This comes first, so that a missing mod is reported rather than the names that it would give.
    void read_needs(TableReader& file) {
        const TomlNode* needs = file.find("needs");
        if (!needs) return;
        for (const TomlNode& name : needs->list(max_needed_mods)) {
            if (find_mod(assets_.sources->mods, name.text()) == nullptr)
                name.fail(fmt::format(
                    "this level needs the mod '{}', which is not in use; install it and turn it on "
                    "under Mods on the title screen, or name its folder with --mod",
                    name.text()));
            level_.needs.push_back(name.text());
        }
    }

    void read_overrides(TableReader& table) {
        read_rules(table, assets_.rules);
        override_brains(table, assets_.brains);
        table.section("ships", [&](TableReader& ships) {
            for (const std::string& name : assets_.ships.names()) {
                ships.section(name, [&](TableReader& ship) {
                    override_ship_type(ship, assets_, assets_.ships[*assets_.ships.find(name)]);
                });
            }
        });
    }

    void read_player(TableReader& table) {
        PlayerStart player{
            .placement = draft_.read_placement(table, PlaceToValidate::Kind::Start, true),
            .team = draft_.read_team(table, "blue")};
        table.read("lives", player.lives, {1, 99});
        level_.player = player;
    }

    void read_rival(TableReader& table) {
        if (!level_.player) table.node().fail("a rival needs somebody to fight; add a [player]");
        const bool is_gold_taken = level_.teams.front() == "gold";
        PlayerStart rival{
            .placement = draft_.read_placement(table, PlaceToValidate::Kind::Goal, true),
            .team = draft_.read_team(table, is_gold_taken ? "blue" : "gold"),
            .lives = level_.player->lives};
        if (rival.team == level_.player->team)
            table.get("team").fail("this is the player's team; give the rival another");
        table.read("lives", rival.lives, {1, 99});
        level_.rival = rival;
    }

    void read_loadout(TableReader& table) {
        if (!level_.player) table.node().fail("a loadout is for a player; add a [player]");
        Loadout loadout{assets_.player_ship};
        if (const TomlNode* ship = table.find("ship")) {
            loadout.ship = assets_.ships.resolve(*ship, "ship type");
            if (!assets_.ships[loadout.ship].hull.playable)
                ship->fail("a player cannot fly this ship; give its [hull] 'playable = true'");
        }
        if (const TomlNode* names = table.find("upgrades")) {
            for (const TomlNode& name : names->list(max_loadout_upgrades))
                loadout.upgrades.push_back(assets_.upgrades.resolve(name, "upgrade"));
        }
        if (const TomlNode* lives = table.find("lives")) loadout.lives = lives->integer({1, 99});
        table.read("damage", loadout.damage, {0, 10000});
        table.read("formation", loadout.formation, drone_formation_names);
        level_.loadouts.push_back(loadout);
    }

    // Patrols fly to beacons, so beacons are checked like any other position.
    void collect_beacons(TableReader& file) {
        if (const TomlNode* beacons = file.find("beacon")) {
            for (const TomlNode& beacon : beacons->children)
                draft_.read_checked_position(*beacon.peek("at"));
        }
    }

    std::vector<WaveDef::SpawnGroup> read_groups(TableReader& table, bool is_stock = false) {
        std::vector<WaveDef::SpawnGroup> groups;
        const auto add = [&](TableReader& entry, const SpawnDef& def) {
            WaveDef::SpawnGroup group{.def = def};
            entry.read("count", group.count, {1, is_stock ? max_stock : 200.0f});
            if (!is_stock) entry.read("delay", group.delay, {0, 600});
            groups.push_back(group);
        };
        for_each_spawn_def(table, max_spawn_groups, add);
        table.for_each_table("squad", max_spawn_groups, [&](TableReader& entry) {
            add(entry, level_.squads.resolve(entry.get("name"), "squad"));
        });
        const auto is_not_threat = [&](const WaveDef::SpawnGroup& group) {
            const auto* ship = std::get_if<ShipSpawn>(&group.def);
            return std::holds_alternative<PickupKind>(group.def) ||
                   (ship != nullptr && assets_.ships[ship->type].hull.fixture);
        };
        if (std::ranges::all_of(groups, is_not_threat)) empty_wave_ = &table.node();
        return groups;
    }

    void read_stock(TableReader& table) {
        RandomScatterDef& scatter = level_.stock;
        scatter.groups = read_groups(table, true);
        const float max_clearance = length(level_.size) / 3;
        scatter.clearance = std::min(scatter.clearance, max_clearance);
        table.read("clearance", scatter.clearance, {0, max_clearance});
        table.read("renews", scatter.renews);
        if (scatter.renews && level_.objective.is_won_by_clearing)
            table.get("renews").fail(
                "a level whose stock renews could never be cleared; give it another 'objective'");
        std::size_t spawn_count = 0;
        for (const WaveDef::SpawnGroup& group : scatter.groups) {
            const auto* squad = std::get_if<SquadDefId>(&group.def);
            spawn_count += static_cast<std::size_t>(group.count) *
                           (squad ? level_.squads[*squad].ships.size() : 1);
        }
        if (spawn_count > max_stock)
            table.node().fail(fmt::format("this stock comes to {} things; keep it to {}",
                                          spawn_count, max_stock));
    }

    void read_wave(TableReader& table) {
        WaveDef wave{.groups = read_groups(table)};
        table.read("name", wave.name, 120);
        table.read("when_left", wave.when_left, {0, 10000});
        level_.waves.push_back(wave);
    }

    void read_tactic(TableReader& table) {
        const std::string name = read_unique_name(table, level_.tactics.names());
        DirectorTactic tactic{.groups = read_groups(table)};
        table.read("weight", tactic.weight, {0.1f, 1000});
        table.read("from_wave", tactic.from_wave, {0, 10000});
        level_.tactics.put(name, tactic);
    }

    // Visits the `rock`, `ship` and `pickup` lists, which a level and a wave write in the same way.
    void for_each_spawn_def(TableReader& parent, std::size_t max_count,
                            const std::function<void(TableReader&, const SpawnDef&)>& visit) {
        parent.for_each_table("rock", max_count, [&](TableReader& table) {
            RockSpawn rock;
            table.read("size", rock.size, {1, max_rock_size});
            visit(table, rock);
        });
        parent.for_each_table("ship", max_count, [&](TableReader& table) {
            visit(table, draft_.read_ship_spawn(table, table.get("type")));
        });
        parent.for_each_table("pickup", max_count, [&](TableReader& table) {
            visit(table,
                  static_cast<PickupKind>(table.get("type").choice("pickup", power_up_names())));
        });
    }

    Assets& assets_;
    LevelDef& level_;
    LevelBeingRead draft_;

    const TomlNode* empty_wave_ = nullptr;
};

// Whether a level places ships that have pilots' brains on opposing teams.
bool is_fight_of_pilots(const GameContent& content) {
    const LevelDef& level = content.level;
    std::optional<TeamId> first_team;
    for (const PlacedSpawn& placed : level.placed) {
        const auto* ship = std::get_if<ShipSpawn>(&placed.def);
        if (!ship) continue;
        const BrainId brain = ship->brain.value_or(content.assets.ships[ship->type].brain);
        if (!content.assets.brains[brain].pilot) continue;
        if (first_team && first_team != ship->team) return true;
        first_team = ship->team;
    }
    return false;
}

// A fight of pilots with no `time_limit` could last for ever, so by default its result is forced.
bool should_force_result(const TomlNode& root, const GameContent& content) {
    const LevelDef& level = content.level;
    const bool can_choose = !level.player && level.objective.is_won_by_clearing;
    if (const TomlNode* choice = root.peek("force_result")) {
        if (!can_choose) choice->fail("this is for a 'clear' level with no [player]; take it out");
        return level.forces_result;
    }
    return level.is_duel() || (can_choose && !level.time_limit && is_fight_of_pilots(content));
}

}  // namespace

std::shared_ptr<const GameContent> read_generated_level(const ContentSourceFile& source,
                                                        const Assets& assets) {
    GameContent content = read_level(parse_toml(source.text, source.name), assets);
    content.is_generated = true;
    return std::make_shared<const GameContent>(std::move(content));
}

LevelMap read_reachable_area(const TomlNode& root, const Assets& assets) {
    GameContent content{assets};
    TableReader::open_file(level_with_mods(*assets.sources, root).root,
                           [&](TableReader& file) { LevelReader(content).read(file); });
    return reachable_area(content);
}

GameContent read_level(const TomlNode& root, const Assets& assets) {
    const std::string& file_name = root.location.file->name;
    GameContent content{assets,
                        {.name = std::filesystem::path(file_name).stem().string()},
                        {file_name, root.string_value}};
    const StackedFile stacked = level_with_mods(*assets.sources, root);
    LevelReader reader(content);
    TableReader::open_file(stacked.root, [&](TableReader& file) { reader.read(file); });
    check_objective(stacked.root, content);
    reader.check();
    check_unused_content(stacked.root, content);
    check_places_reachable(stacked.root, content, reader.draft().checked_places);
    // Every key has a default, and a survival level needs a time limit in order to end.
    constexpr float default_survival = 60;
    if (content.level.objective.is_won_by_waiting && !content.level.time_limit)
        content.level.time_limit = to_ticks(default_survival);
    content.level.forces_result = should_force_result(stacked.root, content);
    if (content.level.forces_result && !content.level.time_limit)
        content.level.time_limit = content.assets.rules.duel.time_limit;
    lint_level(stacked.root, content, reader.draft().team_nodes);
    for (const auto& part : stacked.parts)
        std::ranges::copy(part->warnings, std::back_inserter(content.warnings));
    // Add an enemy team if there is none, so that the lab can spawn enemies.
    std::vector<std::string>& teams = content.level.teams;
    for (const char* name : {"red", "blue", "grey"}) {
        if (teams.size() == content.level.player_team_count() &&
            std::ranges::count(teams, name) == 0)
            teams.emplace_back(name);
    }
    return content;
}

}  // namespace toroids
