#include "content/ships/upgrade_def.hpp"

#include <algorithm>
#include <variant>

#include "content/brains/state_machine_reader.hpp"
#include "content/toml/table_reader.hpp"

namespace toroids {
namespace {

using Field = std::variant<float*, int*, Ticks*, Angle*>;

struct Stat {
    std::string_view name;
    FloatRange range;
    Field (*of)(ShipType&);
};

template <auto part, auto member>
Field field(ShipType& type) {
    return &(type.*part.*member);
}

template <auto member>
constexpr auto gun = field<&ShipType::weapon, member>;
template <auto member>
constexpr auto ability = field<&ShipType::abilities, member>;

// To let upgrades change another of a ship's own numbers, add a row.
constexpr auto ship_stats = std::to_array<Stat>({
    {"health", {1, 12}, field<&ShipType::hull, &HullDef::health>},
    {"thrust", {1, 10000}, [](ShipType& t) { return Field(&t.handling.motor.forward); }},
    {"turn", {1, 3600}, [](ShipType& t) { return Field(&t.handling.motor.turn_rate); }},
    {"top_speed", {1, 2000}, field<&ShipType::handling, &HandlingDef::top_speed>},
    {"interval", {0.05f, 600}, gun<&WeaponDef::interval>},
    {"speed", {1, 20000}, gun<&WeaponDef::speed>},
    {"life", {0.1f, 10}, gun<&WeaponDef::life>},
    {"damage", {1, 100}, gun<&WeaponDef::damage>},
    {"barrels", {1, 6}, gun<&WeaponDef::barrels>},
    {"fan", {0, 6}, gun<&WeaponDef::fan>},
    {"rear_guns", {0, 4}, gun<&WeaponDef::rear_guns>},
    {"side_guns", {0, 4}, gun<&WeaponDef::side_guns>},
    {"pierces", {0, 100}, gun<&WeaponDef::pierces>},
    {"bounces", {0, 10}, gun<&WeaponDef::bounces>},
    {"homing", {0, 720}, gun<&WeaponDef::homing>},
    {"blast", {0, 400}, gun<&WeaponDef::blast>},
    {"shield", {0, 600}, ability<&AbilityDefs::shield>},
    {"shield_recharge", {0.1f, 600}, ability<&AbilityDefs::shield_recharge>},
    {"hyperspace", {0, 600}, ability<&AbilityDefs::hyperspace>},
    {"deflector", {0, 12}, ability<&AbilityDefs::deflector>},
});

// StatChange::stat indexes ship_stats followed by perk_defs.
constexpr std::size_t stat_count = ship_stats.size() + perk_defs.size();

std::string_view stat_name(std::size_t stat) {
    return stat < ship_stats.size() ? ship_stats.at(stat).name
                                    : perk_defs.at(stat - ship_stats.size()).name;
}

std::pair<Field, FloatRange> find_stat(ShipType& type, std::size_t stat) {
    if (stat < ship_stats.size()) return {ship_stats.at(stat).of(type), ship_stats.at(stat).range};
    const PerkDef& perk = perk_defs.at(stat - ship_stats.size());
    return {std::visit([&](auto member) { return Field(&(type.perks.*member)); }, perk.stat),
            perk.range};
}

void change(Field target, FloatRange range, float add, float scale) {
    const auto changed = [&](float old) {
        return std::clamp((old + add) * scale, range.low, range.high);
    };
    std::visit(
        Overloaded{[&](float* value) { *value = changed(*value); },
                   [&](int* value) {
                       *value = static_cast<int>(std::lround(changed(static_cast<float>(*value))));
                   },
                   [&](Ticks* value) { *value = to_ticks(changed(to_seconds(*value))); },
                   [&](Angle* value) { *value = degrees(changed(value->in_degrees())); }},
        target);
}

UpgradeDef read_upgrade(TableReader& table, const std::array<Colour, 3>& colours) {
    UpgradeDef upgrade;
    for (const char* key : {"title", "text", "family"}) table.get(key);
    table.read("title", upgrade.title, 18);
    table.read("text", upgrade.text, 110);
    table.read("family", upgrade.family, family_names);
    table.read("most", upgrade.most, {1, 99});
    table.read("appeal", upgrade.appeal, {0, 100});
    table.read("lives", upgrade.lives, {0, 9});
    upgrade.icon.colour = colours.at(index_of(upgrade.family));
    for (const TomlNode& line : table.get("icon").list(32))
        upgrade.icon.lines.push_back(line.polyline());
    const auto read_changes = [&](std::string_view key, float UpgradeDef::StatChange::* part,
                                  FloatRange range) {
        table.section(key, [&](TableReader& changes) {
            for (std::size_t i = 0; i < stat_count; ++i) {
                if (const TomlNode* amount = changes.find(stat_name(i)))
                    upgrade.changes.emplace_back(UpgradeDef::StatChange{i}).*part =
                        amount->number(range);
            }
        });
    };
    read_changes("add", &UpgradeDef::StatChange::add, {-10000, 10000});
    read_changes("scale", &UpgradeDef::StatChange::scale, {0.01f, 10});
    if (upgrade.changes.empty() && upgrade.lives == 0)
        table.node().fail("this upgrade changes nothing; give it an 'add', a 'scale' or 'lives'");
    return upgrade;
}

}  // namespace

UpgradeDefs read_upgrades(const TomlNode& root) {
    constexpr std::size_t most_upgrades = 200;
    UpgradeDefs upgrades;
    TableReader::open_file(root, [&](TableReader& file) {
        std::array<Colour, 3> colours;
        TableReader::open(file.get("colours"), [&](TableReader& table) {
            for (std::size_t i = 0; i < colours.size(); ++i)
                colours.at(i) = table.get(family_names.at(i)).colour();
        });
        file.each("upgrade", most_upgrades, [&](TableReader& table) {
            const std::string name = read_new_name(table, upgrades.names());
            upgrades.put(name, read_upgrade(table, colours));
        });
    });
    return upgrades;
}

ShipType refitted(ShipType type, const UpgradeDefs& all, std::span<const UpgradeId> fitted) {
    std::array<std::optional<UpgradeDef::StatChange>, stat_count> totals;
    for (const UpgradeId id : fitted) {
        for (const auto& [stat, add, scale] : all[id].changes) {
            const UpgradeDef::StatChange before =
                totals.at(stat).value_or(UpgradeDef::StatChange{});
            totals.at(stat) = {stat, before.add + add, before.scale * scale};
        }
    }
    for (const auto& total : totals) {
        if (!total) continue;
        const auto [target, range] = find_stat(type, total->stat);
        change(target, range, total->add, total->scale);
    }
    return type;
}

}  // namespace toroids
