#include "content/levels/level_def.hpp"

#include <fmt/format.h>

#include "content/levels/level_reader.hpp"
#include "content/overlay_layers.hpp"

namespace toroids {
namespace {

constexpr std::size_t max_placed = 5000;  // Applies separately to rocks, ships and pickups.
constexpr std::size_t max_stock = 10000;
constexpr std::size_t max_waves = 200;
constexpr std::size_t max_groups = 32;
constexpr std::size_t max_squads = 500;
constexpr std::size_t max_tactics = 32;

class LevelReader {
public:
    explicit LevelReader(GameContent& content)
        : assets_(content.assets), level_(content.level), draft_{content.assets, content.level} {}

    void read(TableReader& file) {
        file.read("name", level_.name, 120);
        file.read("hint", level_.hint, 100);
        file.read("about", level_.about, 200);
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
        level_.chart = read_chart(file, level_.size);
        note_beacons(file);
        file.section("player", [&](TableReader& player) { read_player(player); });
        each_order(file, max_placed, [&](TableReader& table, const SpawnDef& order) {
            level_.placed.push_back(
                {order, draft_.placement(table, draft_.kind_of(order),
                                         std::holds_alternative<ShipSpawn>(order))});
        });
        file.each("squad", max_squads, [&](TableReader& squad) { read_squad(squad, draft_); });
        file.section("stock", [&](TableReader& stock) { read_stock(stock); });
        file.each("wave", max_waves, [&](TableReader& wave) { read_wave(wave); });
        file.each("tactic", max_tactics, [&](TableReader& tactic) { read_tactic(tactic); });
        if (const TomlNode* tactics = file.find("tactic"); tactics && !level_.player)
            tactics->fail("a director needs somebody to direct at; add a [player]");
        if (const TomlNode* tactics = file.find("tactic");
            tactics != nullptr && level_.objective.is_won_by_clearing && level_.waves.size() < 2)
            tactics->fail(
                "the director stops as the last wave of a level to clear begins; add a [[wave]], "
                "or another 'objective'");
        if (const TomlNode* swap = file.find("swap_sides")) {
            level_.swaps_sides = swap->flag();
            if (level_.swaps_sides && level_.chart.map.tiles)
                swap->fail(
                    "sides cannot be swapped among walls or currents; take out one or the other");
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
        read_encounters(file, draft_);
    }

    const LevelDraft& draft() const { return draft_; }

    // Call this after read(), so that a misspelt key is reported rather than its consequences.
    void check() const {
        if (empty_wave_)
            empty_wave_->fail("this " + empty_wave_->key +
                              " brings nothing to fight; give it a 'rock', a 'ship' or a 'squad'");
    }

private:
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
        PlayerStart player{.where = draft_.placement(table, CheckedPlace::Kind::Start, true),
                           .team = draft_.team(table, "blue")};
        table.read("lives", player.lives, {1, 99});
        level_.player = player;
    }

    // Patrols fly to beacons, so beacons are checked like any other position.
    void note_beacons(TableReader& file) {
        if (const TomlNode* beacons = file.find("beacon")) {
            for (const TomlNode& beacon : beacons->children) draft_.place(*beacon.peek("at"));
        }
    }

    std::vector<WaveDef::SpawnGroup> read_groups(TableReader& table, bool is_stock = false) {
        std::vector<WaveDef::SpawnGroup> groups;
        const auto add = [&](TableReader& entry, const SpawnDef& order) {
            WaveDef::SpawnGroup group{.what = order};
            entry.read("count", group.count, {1, is_stock ? max_stock : 200.0f});
            if (!is_stock) entry.read("delay", group.delay, {0, 600});
            groups.push_back(group);
        };
        each_order(table, max_groups, add);
        table.each("squad", max_groups, [&](TableReader& entry) {
            add(entry, level_.squads.resolve(entry.get("name"), "squad"));
        });
        const auto is_no_fight = [&](const WaveDef::SpawnGroup& group) {
            const auto* ship = std::get_if<ShipSpawn>(&group.what);
            return std::holds_alternative<PickupKind>(group.what) ||
                   (ship != nullptr && assets_.ships[ship->type].hull.fixture);
        };
        if (std::ranges::all_of(groups, is_no_fight)) empty_wave_ = &table.node();
        return groups;
    }

    void read_stock(TableReader& table) {
        ScatterDef& stock = level_.stock;
        stock.groups = read_groups(table, true);
        const float widest = length(level_.size) / 3;
        stock.clearance = std::min(stock.clearance, widest);
        table.read("clearance", stock.clearance, {0, widest});
        table.read("renews", stock.renews);
        if (stock.renews && level_.objective.is_won_by_clearing)
            table.get("renews").fail(
                "a level whose stock renews could never be cleared; give it another 'objective'");
        std::size_t things = 0;
        for (const WaveDef::SpawnGroup& group : stock.groups) {
            const auto* squad = std::get_if<SquadDefId>(&group.what);
            things += static_cast<std::size_t>(group.count) *
                      (squad ? level_.squads[*squad].ships.size() : 1);
        }
        if (things > max_stock)
            table.node().fail(
                fmt::format("this stock comes to {} things; keep it to {}", things, max_stock));
    }

    void read_wave(TableReader& table) {
        WaveDef wave{.groups = read_groups(table)};
        table.read("name", wave.name, 120);
        table.read("when_left", wave.when_left, {0, 10000});
        level_.waves.push_back(wave);
    }

    void read_tactic(TableReader& table) {
        const std::string name = read_new_name(table, level_.tactics.names());
        DirectorTactic tactic{.groups = read_groups(table)};
        table.read("weight", tactic.weight, {0.1f, 1000});
        table.read("from_wave", tactic.from_wave, {0, 10000});
        level_.tactics.put(name, tactic);
    }

    // Visits the `rock`, `ship` and `pickup` lists, which a level and a wave write in the same way.
    void each_order(TableReader& owner, std::size_t most,
                    const std::function<void(TableReader&, const SpawnDef&)>& use) {
        owner.each("rock", most, [&](TableReader& table) {
            RockSpawn rock;
            table.read("size", rock.size, {1, largest_rock});
            use(table, rock);
        });
        owner.each("ship", most,
                   [&](TableReader& table) { use(table, draft_.ship(table, table.get("type"))); });
        owner.each("pickup", most, [&](TableReader& table) {
            use(table,
                static_cast<PickupKind>(table.get("type").choice("pickup", power_up_names())));
        });
    }

    Assets& assets_;
    LevelDef& level_;
    LevelDraft draft_;

    const TomlNode* empty_wave_ = nullptr;
};

}  // namespace

GameContent read_level(const TomlNode& root, const Assets& assets) {
    GameContent content{assets,
                        {.name = std::filesystem::path(root.place.file->name).stem().string()},
                        {root.place.file->name, root.characters}};
    LevelReader reader(content);
    TableReader::open_file(root, [&](TableReader& file) { reader.read(file); });
    check_objective(root, content);
    reader.check();
    check_possibilities(root, content);
    check_reachability(root, content, reader.draft().landmarks);
    // Every key has a default, and a survival level needs a time limit in order to end.
    constexpr float default_survival = 60;
    if (content.level.objective.is_won_by_waiting && !content.level.time_limit)
        content.level.time_limit = to_ticks(default_survival);
    lint_level(root, content, reader.draft().team_mentions);
    content.warnings = root.place.file->warnings;
    // Add an enemy team if there is none, so that the lab can spawn enemies.
    std::vector<std::string>& teams = content.level.teams;
    if (teams.size() == (content.level.player ? 1 : 0))
        teams.emplace_back(std::ranges::count(teams, "red") == 0 ? "red" : "blue");
    return content;
}

}  // namespace toroids
