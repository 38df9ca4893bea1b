// Reads the files of assets/expedition/.
#include <algorithm>

#include "content/brains/logic_readers.hpp"
#include "content/control_names.hpp"
#include "content/levels/level_reader.hpp"
#include "expedition/expedition_def.hpp"
#include "toroids/ai/core/names.hpp"

namespace toroids {
namespace {

constexpr std::size_t max_list_entries = 200;
constexpr FloatRange price_range{0, 100000};
constexpr FloatRange odds_range{0, 1000};

RunEffects read_effects(TableReader& table) {
    static const std::array<std::string, 6> offers{"gun", "hull", "wits", "mind", "rare", "any"};
    static_assert(offers.size() == family_names.size() + 2);
    RunEffects effects;
    table.read("credits", effects.credits, {-100000, 100000});
    table.read("rerolls", effects.rerolls, {-99, 99});
    table.read("lives", effects.lives, {-9, 9});
    table.read("damage", effects.damage, {-99, 99});
    if (const TomlNode* offer = table.find("offer")) {
        const std::size_t kind = offer->choice("offer", offers);
        effects.offer = {kind < family_names.size()
                             ? std::optional(static_cast<UpgradeFamily>(kind))
                             : std::nullopt,
                         kind == family_names.size()};
    }
    table.read("loses_upgrade", effects.loses_upgrade);
    table.read("unwatched_fights", effects.unwatched_fights, {0, 99});
    table.read("alert_fights", effects.alert_fights, {0, 99});
    return effects;
}

std::string read_line(TableReader& table, std::string_view key, std::size_t max_length) {
    return table.get(key).single_line(max_length);
}

std::string read_prompt(TableReader& table, std::string_view key) {
    check_prompt(table.get(key));
    return read_line(table, key, 100);
}

class ExpeditionReader {
public:
    explicit ExpeditionReader(ExpeditionDef& def) : def_(def), assets_(def.assets) {}

    void read() {
        read_file("unlocks", &ExpeditionReader::read_unlocks);
        read_file("hulls", &ExpeditionReader::read_hulls);
        read_file("ranks", &ExpeditionReader::read_ranks);
        read_file("arenas", &ExpeditionReader::read_arenas);
        read_file("garrisons", &ExpeditionReader::read_garrisons);
        read_file("hazards", &ExpeditionReader::read_hazards);
        read_file("regions", &ExpeditionReader::read_regions);
        read_file("events", &ExpeditionReader::read_events);
        read_file("commander", &ExpeditionReader::read_commander);
        read_file("economy", &ExpeditionReader::read_economy);
        read_file("codex", &ExpeditionReader::read_codex);
    }

private:
    void read_file(const std::string& name, void (ExpeditionReader::*reader)(TableReader&)) {
        TableReader::open_file(assets_.sources->parse("expedition/" + name + ".toml"),
                               [&](TableReader& file) { (this->*reader)(file); });
    }

    // Reads a list that must have at least one entry.
    static void read_list(TableReader& file, const std::string& key,
                          const TableReader::TableReadCallback& reader) {
        if (file.get(key).list(max_list_entries).empty())
            file.get(key).fail("this list is empty; add an entry");
        file.for_each_table(key, max_list_entries, reader);
    }

    template <class Id, class Definition, class Reader>
    static void read_named(TableReader& file, const std::string& key,
                           DefinitionTable<Id, Definition>& table, Reader reader) {
        read_list(file, key, [&](TableReader& entry) {
            const std::string name = read_unique_name(entry, table.names());
            table.put(name, reader(entry));
        });
    }

    // The overrides are tried on an empty level, so that a mistake is reported in its own file.
    TomlNode read_rule_overrides(TableReader& table) const {
        const TomlNode* rules = table.find("rules");
        if (!rules) return {};
        read_level({.location = rules->location, .children = {*rules}}, assets_);
        return *rules;
    }

    TomlNode read_ship_counts(const TomlNode& counts, bool is_squad) const {
        for (const TomlNode& entry : counts.entries()) {
            assets_.ships.resolve(key_as_text(entry), "ship type");
            if (is_squad) require_squad_ship(key_as_text(entry), assets_);
            entry.integer({1, max_squad_size});
        }
        if (counts.children.empty())
            counts.fail("there are no ships here; write, say, { raider = 2 }");
        return counts;
    }

    static TomlNode key_as_text(const TomlNode& entry) {
        return {.kind = TomlNode::Kind::Text,
                .location = entry.key_location,
                .string_value = entry.key};
    }

    UnitId read_squad_unit(const TomlNode& name, bool needs_relay = false) const {
        const UnitId unit = def_.units.resolve(name, "unit");
        if (!def_.units[unit].is_squad) name.fail("this unit is not a squad; name another");
        if (needs_relay && !def_.units[unit].reserves)
            name.fail("this squad has no 'reserves', and so no relay; name another");
        return unit;
    }

    void read_unlocks(TableReader& file) {
        read_named(file, "unlock", def_.unlocks, [](TableReader& table) {
            UnlockDef unlock{read_line(table, "text", 40)};
            table.read("runs", unlock.needs.runs, {0, 10000});
            table.read("regions", unlock.needs.regions, {0, 100});
            table.read("medals", unlock.needs.medals, {0, 1000});
            return unlock;
        });
        for (const UpgradeDef& upgrade : assets_.upgrades.all()) {
            if (!upgrade.unlock.empty() && !def_.unlocks.find(upgrade.unlock))
                file.node().fail("the upgrade '" + upgrade.title + "' asks for an " +
                                 ai::unknown_name("unlock", upgrade.unlock, def_.unlocks.names()));
        }
    }

    void read_hulls(TableReader& file) {
        read_named(file, "hull", def_.hulls, [&](TableReader& table) {
            PlayerHullDef hull{read_line(table, "title", 14), read_line(table, "text", 200),
                               read_prompt(table, "prompt"),
                               assets_.ships.resolve(table.get("ship"), "ship type")};
            if (!assets_.ships[hull.ship].hull.playable)
                table.get("ship").fail(
                    "a player cannot fly this ship; give its [hull] 'playable = true'");
            if (const TomlNode* unlock = table.find("unlock")) {
                if (def_.hulls.all().empty())
                    unlock->fail("a new player needs the first hull; take this out");
                hull.unlock = def_.unlocks.resolve(*unlock, "unlock");
            }
            if (const TomlNode* names = table.find("upgrades")) {
                for (const TomlNode& name : names->list(max_list_entries)) {
                    // A user's own list of upgrades replaces the shipped one, and may lack this.
                    if (const auto upgrade = assets_.upgrades.find(name.text()))
                        hull.upgrades.push_back(*upgrade);
                }
            }
            return hull;
        });
    }

    void read_ranks(TableReader& file) {
        read_list(file, "rank", [&](TableReader& table) {
            DifficultyRankDef rank{read_line(table, "title", 18), read_line(table, "text", 120),
                                   read_rule_overrides(table)};
            table.read("extra_countermeasures", rank.extra_countermeasures, {0, 8});
            def_.ranks.push_back(std::move(rank));
        });
    }

    void read_arenas(TableReader& file) {
        read_named(file, "arena", def_.arenas, read_arena);
        if (std::ranges::none_of(def_.arenas.all(), &ArenaDef::is_open))
            file.node().fail("a boss needs an arena with 'is_open = true'; add one");
    }

    UnitDef read_unit(TableReader& table) const {
        UnitDef unit{table.get("cost").number({0.1f, 1000})};
        table.read("squad", unit.is_squad);
        unit.ships = read_ship_counts(table.get("ships"), unit.is_squad);
        for (const char* key : {"reserves", "doctrine"}) {
            if (const TomlNode* entry = table.find(key); entry && !unit.is_squad)
                entry->key_location.fail("only a squad has this; add 'squad = true'");
        }
        if (const TomlNode* reserves = table.find("reserves"))
            unit.reserves = read_ship_counts(*reserves, true);
        if (const TomlNode* doctrine = table.find("doctrine"))
            unit.doctrine = assets_.doctrines.resolve(*doctrine, "doctrine");
        return unit;
    }

    void read_garrisons(TableReader& file) {
        read_named(file, "unit", def_.units, [&](TableReader& table) { return read_unit(table); });
        read_named(file, "garrison", def_.garrisons, [&](TableReader& table) {
            GarrisonDef garrison{read_line(table, "title", 18), read_line(table, "text", 70)};
            for (const TomlNode& entry : table.get("units").entries())
                garrison.units.emplace_back(def_.units.resolve(key_as_text(entry), "unit"),
                                            entry.number({0.01f, 1000}));
            if (garrison.units.empty()) table.get("units").fail("a garrison needs a unit; add one");
            table.read("depot", garrison.has_depot);
            table.read("from_region", garrison.from_region,
                       {1, def_.garrisons.all().empty() ? 1.0f : 100.0f});
            return garrison;
        });
    }

    void read_hazards(TableReader& file) {
        read_named(file, "hazard", def_.hazards, [&](TableReader& table) {
            HazardDef hazard{read_line(table, "title", 18), read_line(table, "text", 70),
                             read_rule_overrides(table)};
            table.read("rocks", hazard.rocks, {1, 50});
            if (const TomlNode* trigger = table.find("trigger")) hazard.trigger = *trigger;
            return hazard;
        });
    }

    void read_sector_tuning(TableReader& table) {
        SectorTuning& tuning = def_.sectors;
        tuning.rules = read_rule_overrides(table);
        table.require_all_keys();
        table.section("objectives", [&](TableReader& odds) {
            for (std::size_t i = 0; i < index_of(SectorObjective::Boss); ++i)
                odds.read(sector_objective_names.at(i), tuning.objective_odds.at(i),
                          {i == 0 ? 0.01f : 0, 1000});
        });
        table.read("time_limit", tuning.time_limit, {30, 3600});
        table.read("boss_time_limit", tuning.boss_time_limit, {30, 3600});
        table.read("survival_time", tuning.survival_time, {10, 3600});
        table.read("elite_rank", tuning.elite_rank, {0, max_ship_rank});
        table.read("relays", tuning.relays, {1, 100});
        table.read("depots", tuning.depots, {1, 100});
        table.read("depot_health", tuning.depot_health, {1, 1000});
        table.read("freighter_health", tuning.freighter_health, {1, 1000});
        table.read("escort_distance", tuning.escort_distance, {1, 10000});
        tuning.first_prompt = read_prompt(table, "first_prompt");
    }

    RegionDef read_region(TableReader& table) const {
        constexpr std::size_t max_columns = 10;
        constexpr std::size_t max_rows = 4;
        RegionDef region{
            .title = read_line(table, "title", 18),
            .text = read_line(table, "text", 70),
            .backdrop = assets_.art.backdrops.resolve(table.get("backdrop"), "backdrop"),
            .elite = read_squad_unit(table.get("elite")),
            .relay_squad = read_squad_unit(table.get("relay_squad"), true),
            .ambush_squad = read_squad_unit(table.get("ambush_squad")),
            .rules = read_rule_overrides(table)};
        for (const TomlNode& column : table.get("columns").list(max_columns)) {
            std::vector<SectorKind>& kinds = region.columns.emplace_back();
            for (const TomlNode& kind : column.list(max_rows))
                kinds.push_back(static_cast<SectorKind>(
                    kind.choice("kind of sector",
                                std::span(sector_kind_names).first(index_of(SectorKind::Boss)))));
            if (kinds.empty()) column.fail("this column has no sector; add one");
        }
        for (const TomlNode& boss : table.get("bosses").list(max_list_entries))
            region.bosses.push_back(def_.bosses.resolve(boss, "boss"));
        if (region.bosses.empty()) table.get("bosses").fail("a region needs a boss; name one");
        for (const TomlNode& place : table.get("places").list(max_list_entries)) {
            if (place.single_line(24).empty() || ai::find_name(region.places, place.text()))
                place.fail("each place needs a name of its own; rename this one");
            region.places.push_back(place.text());
        }
        if (region.places.size() < max_arena_posts)
            table.get("places").fail("a region needs at least 12 places; add more");
        table.require_all_keys();
        table.read("budget", region.budget, {1, 200});
        table.read("enemy_rank", region.enemy_rank, {0, max_ship_rank});
        table.read("waves", region.waves, {2, 20});
        table.section("odds", [&](TableReader& odds) { read_rarity_odds(odds, region.odds); });
        return region;
    }

    void read_regions(TableReader& file) {
        TableReader::open(file.get("sectors"),
                          [&](TableReader& table) { read_sector_tuning(table); });
        read_named(file, "boss", def_.bosses, [&](TableReader& table) {
            BossDef boss{read_line(table, "title", 18), read_line(table, "hint", 76),
                         assets_.ships.resolve(table.get("name"), "ship type")};
            table.read("health", boss.health, {0.01f, 10});
            table.read("depot", boss.has_depot);
            return boss;
        });
        read_list(file, "region",
                  [&](TableReader& table) { def_.regions.push_back(read_region(table)); });
    }

    void read_events(TableReader& file) {
        constexpr std::size_t max_options = 3;
        read_named(file, "event", def_.events, [&](TableReader& table) {
            RunEventDef event{read_line(table, "title", 22), read_line(table, "text", 260)};
            table.for_each_table("option", max_options, [&](TableReader& entry) {
                EventOptionDef option{read_line(entry, "label", 28), read_effects(entry)};
                entry.read("chance", option.chance, fraction);
                entry.section("failure", [&](TableReader& failure) {
                    option.failure = read_effects(failure);
                });
                event.options.push_back(option);
            });
            const auto costs_nothing = [](const RunEffects& effects) {
                return effects.credits >= 0 && effects.rerolls >= 0 && effects.lives >= 0 &&
                       effects.damage <= 0 && !effects.loses_upgrade;
            };
            const auto is_free = [&](const EventOptionDef& option) {
                return costs_nothing(option.effects) && costs_nothing(option.failure);
            };
            if (std::ranges::none_of(event.options, is_free))
                table.node().fail(
                    "a player might afford none of these options; add one that costs nothing");
            return event;
        });
    }

    void read_commander(TableReader& file) {
        def_.commander_name = read_line(file, "name", 24);
        def_.commander_lines = {read_line(file, "greeting", 160), read_line(file, "no_habit", 160),
                                read_line(file, "unwatched", 160), read_line(file, "victory", 160),
                                read_line(file, "defeat", 160)};
        file.read("countermeasures", def_.max_countermeasures, {0, 8});
        read_named(file, "countermeasure", def_.countermeasures, [&](TableReader& table) {
            CountermeasureDef measure{
                .habit = static_cast<Habit>(table.get("habit").choice("habit", habit_names)),
                .threshold = table.get("threshold").number({0.01f, 0.99f}),
                .min_chances = table.get("min_chances").integer({1, 10000}),
                .observation = read_line(table, "observation", 90),
                .response = read_line(table, "response", 100),
                .advice = read_line(table, "advice", 90),
                .withdrawal = read_line(table, "withdrawal", 90),
                .rules = read_rule_overrides(table)};
            if (const TomlNode* units = table.find("sends")) {
                for (const TomlNode& unit : units->list(max_list_entries))
                    measure.sends.push_back(def_.units.resolve(unit, "unit"));
            }
            if (const TomlNode* playbook = table.find("playbook"))
                measure.playbook = assets_.playbooks.resolve(*playbook, "playbook");
            if (const TomlNode* doctrine = table.find("doctrine"))
                measure.doctrine = assets_.doctrines.resolve(*doctrine, "doctrine");
            return measure;
        });
    }

    void read_economy(TableReader& file) {
        EconomyDef& economy = def_.economy;
        read_list(file, "battle_reward", [&](TableReader& table) {
            economy.battle_rewards.push_back(
                {read_effects(table), table.get("odds").number({0.01f, 1000})});
        });
        TableReader::open(file.get("elite_reward"),
                          [&](TableReader& table) { economy.elite_reward = read_effects(table); });
        TableReader::open(file.get("boss_reward"),
                          [&](TableReader& table) { economy.boss_reward = read_effects(table); });
        file.require_all_keys();
        file.read("lives", economy.lives, {1, 99});
        file.read("credits", economy.credits, price_range);
        file.read("rerolls", economy.rerolls, {0, 99});
        file.read("offer_size", economy.offer_size, {1, 4});
        file.read("depot_stock", economy.depot_stock, {1, 4});
        file.read("kinship", economy.kinship, odds_range);
        file.read("partner_odds", economy.partner_odds, odds_range);
        file.section("upgrade_prices", [&](TableReader& prices) {
            for (std::size_t i = 0; i < rarity_names.size(); ++i)
                prices.read(rarity_names.at(i), economy.upgrade_prices.at(i),
                            {1, price_range.high});
        });
        file.read("resale", economy.resale, fraction);
        file.read("mend_price", economy.mend_price, price_range);
        file.read("life_price", economy.life_price, {1, price_range.high});
        file.read("reroll_price", economy.reroll_price, {1, price_range.high});
        file.read("skip_credits", economy.skip_credits, price_range);
        file.read("counter_credits", economy.counter_credits, price_range);
        file.read("counters_for_medal", economy.counters_for_medal, {1, 1000});
    }

    void read_codex(TableReader& file) {
        read_list(file, "enemy", [&](TableReader& table) {
            def_.codex.push_back({assets_.ships.resolve(table.get("ship"), "ship type"),
                                  read_line(table, "title", 18), read_line(table, "mind", 40),
                                  read_line(table, "text", 150), read_line(table, "tell", 120),
                                  read_line(table, "counter", 120)});
            table.read("trial", def_.codex.back().trial, 100);
        });
    }

    ExpeditionDef& def_;
    const Assets& assets_;
};

}  // namespace

std::shared_ptr<const ExpeditionDef> read_expedition(const Assets& assets) {
    auto def = std::make_shared<ExpeditionDef>(ExpeditionDef{.assets = assets});
    ExpeditionReader(*def).read();
    return def;
}

}  // namespace toroids
