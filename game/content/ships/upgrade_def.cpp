#include "content/ships/upgrade_def.hpp"

#include <algorithm>
#include <variant>

#include "content/brains/logic_readers.hpp"
#include "content/toml/table_reader.hpp"

namespace toroids {
namespace {

using ShipStatPointer = std::variant<float*, int*, Ticks*, Angle*>;

struct ShipStatDef {
    std::string_view name;
    FloatRange range;
    ShipStatPointer (*pointer_in)(ShipType&);
};

template <auto part, auto member>
ShipStatPointer stat_pointer(ShipType& type) {
    return &(type.*part.*member);
}

template <auto member>
constexpr auto weapon_stat = stat_pointer<&ShipType::weapon, member>;
template <auto member>
constexpr auto ability_stat = stat_pointer<&ShipType::abilities, member>;

// To let upgrades change another of a ship's own numbers, add a row.
constexpr auto ship_stats = std::to_array<ShipStatDef>({
    {"health", {1, 12}, stat_pointer<&ShipType::hull, &HullDef::health>},
    {"thrust", {1, 10000}, [](ShipType& t) { return ShipStatPointer(&t.handling.motor.forward); }},
    {"turn", {1, 3600}, [](ShipType& t) { return ShipStatPointer(&t.handling.motor.turn_rate); }},
    {"top_speed", {1, 2000}, stat_pointer<&ShipType::handling, &HandlingDef::top_speed>},
    {"interval", {0.05f, 600}, weapon_stat<&WeaponDef::interval>},
    {"speed", {1, 20000}, weapon_stat<&WeaponDef::speed>},
    {"life", {0.4f, 10}, weapon_stat<&WeaponDef::life>},
    {"damage", {1, 100}, weapon_stat<&WeaponDef::damage>},
    {"barrels", {1, 6}, weapon_stat<&WeaponDef::barrels>},
    {"fan", {0, 6}, weapon_stat<&WeaponDef::fan>},
    {"rear_guns", {0, 4}, weapon_stat<&WeaponDef::rear_guns>},
    {"side_guns", {0, 4}, weapon_stat<&WeaponDef::side_guns>},
    {"pierces", {0, 100}, weapon_stat<&WeaponDef::pierces>},
    {"bounces", {0, 10}, weapon_stat<&WeaponDef::bounces>},
    {"homing", {0, 720}, weapon_stat<&WeaponDef::homing>},
    {"blast", {0, 400}, weapon_stat<&WeaponDef::blast>},
    {"shield", {0, 600}, ability_stat<&AbilityDefs::shield>},
    {"shield_recharge", {0.1f, 600}, ability_stat<&AbilityDefs::shield_recharge>},
    {"hyperspace", {0, 600}, ability_stat<&AbilityDefs::hyperspace>},
    {"deflector", {0, 12}, ability_stat<&AbilityDefs::deflector>},
    {"deflector_recharge", {0.1f, 600}, ability_stat<&AbilityDefs::deflector_recharge>},
    {"shield_hit_cost", {0, 1}, ability_stat<&AbilityDefs::shield_hit_cost>},
    {"radius", {0.5f, 50}, weapon_stat<&WeaponDef::radius>},
    {"fan_angle", {0, 180}, weapon_stat<&WeaponDef::fan_angle>},
    {"grace", {0, 10}, stat_pointer<&ShipType::hull, &HullDef::grace>},
});

// StatChange::stat indexes ship_stats followed by perk_defs.
constexpr std::size_t stat_count = ship_stats.size() + perk_defs.size();
constexpr auto interval_stat = static_cast<std::size_t>(
    std::ranges::find(ship_stats, "interval", &ShipStatDef::name) - ship_stats.begin());

// Costs in rate of fire stack only up to a limit, or else a late build would hardly fire. Returns
// the factor by which they exceed it. One upgrade's own cost always applies in full.
float excess_slowdown(const UpgradeDefs& defs, std::span<const UpgradeId> upgrade_ids) {
    float limit = 2.5f;
    float slowdown = 1;
    for (const UpgradeId id : upgrade_ids) {
        for (const UpgradeDef::StatChange& change : defs[id].changes) {
            if (change.stat != interval_stat || change.scale <= 1) continue;
            slowdown *= change.scale;
            limit = std::max(limit, change.scale);
        }
    }
    return std::max(1.0f, slowdown / limit);
}

std::string_view stat_name(std::size_t stat) {
    return stat < ship_stats.size() ? ship_stats.at(stat).name
                                    : perk_defs.at(stat - ship_stats.size()).name;
}

std::pair<ShipStatPointer, FloatRange> find_stat(ShipType& type, std::size_t stat) {
    if (stat < ship_stats.size())
        return {ship_stats.at(stat).pointer_in(type), ship_stats.at(stat).range};
    const PerkDef& perk = perk_defs.at(stat - ship_stats.size());
    return {
        std::visit([&](auto member) { return ShipStatPointer(&(type.perks.*member)); }, perk.stat),
        perk.range};
}

void apply_stat_change(ShipStatPointer target, FloatRange range, float add, float scale) {
    const auto changed = [&](float old) {
        return std::clamp((old + add) * scale, range.low, range.high);
    };
    std::visit(
        Overloaded{[&](float* value) { *value = changed(*value); },
                   [&](int* value) {
                       *value = static_cast<int>(std::llround(changed(static_cast<float>(*value))));
                   },
                   [&](Ticks* value) { *value = to_ticks(changed(to_seconds(*value))); },
                   [&](Angle* value) { *value = degrees(changed(value->in_degrees())); }},
        target);
}

using FamilyColours = std::array<Colour, family_names.size()>;

void read_availability(TableReader& table, const UpgradeDefs& earlier, UpgradeDef& upgrade) {
    if (const TomlNode* parents = table.find("evolves")) {
        for (const TomlNode& name : parents->list(2))
            upgrade.parents.push_back(earlier.resolve(name, "earlier upgrade"));
        if (upgrade.parents.size() < 2)
            parents->fail("an evolution comes from two upgrades; name both");
        upgrade.rarity = UpgradeRarity::Evolution;
    } else {
        table.read("rarity", upgrade.rarity,
                   std::span(rarity_names).first(index_of(UpgradeRarity::Evolution)));
    }
    if (const TomlNode* perk = table.find("needs"))
        upgrade.needs = perk->choice("perk", names_of(perk_defs));
    table.read("unlock", upgrade.unlock, 40);
}

UpgradeDef read_upgrade(TableReader& table, const FamilyColours& colours,
                        const UpgradeDefs& earlier, const SoundDefs& sounds) {
    UpgradeDef upgrade;
    for (const char* key : {"title", "text", "family"}) table.get(key);
    table.read("title", upgrade.title, 18);
    table.read("text", upgrade.text, 110);
    table.read("family", upgrade.family, family_names);
    table.read("most", upgrade.most, {1, 99});
    table.read("appeal", upgrade.appeal, {0, 100});
    table.read("lives", upgrade.lives, {0, 9});
    read_availability(table, earlier, upgrade);
    if (const TomlNode* colour = table.find("shot_colour")) upgrade.shot_colour = colour->colour();
    if (const TomlNode* sound = table.find("sound"))
        upgrade.sound = sounds.resolve(*sound, "sound");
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

UpgradeDefs read_upgrades(const TomlNode& root, const SoundDefs& sounds) {
    constexpr std::size_t max_upgrades = 200;
    UpgradeDefs upgrades;
    TableReader::open_file(root, [&](TableReader& file) {
        FamilyColours colours;
        TableReader::open(file.get("colours"), [&](TableReader& table) {
            for (std::size_t i = 0; i < colours.size(); ++i)
                table.read(family_names.at(i), colours.at(i));
        });
        file.for_each_table("upgrade", max_upgrades, [&](TableReader& table) {
            const std::string name = read_unique_name(table, upgrades.names());
            upgrades.put(name, read_upgrade(table, colours, upgrades, sounds));
        });
    });
    return upgrades;
}

bool can_take_upgrade(const UpgradeDefs& defs, UpgradeId id, const ShipType& upgraded,
                      std::span<const UpgradeId> held) {
    const UpgradeDef& upgrade = defs[id];
    const auto is_held = [&](UpgradeId other) { return std::ranges::count(held, other) > 0; };
    const auto has_perk = [&](auto stat) { return upgraded.perks.*stat != PerkStats{}.*stat; };
    return std::ranges::count(held, id) < upgrade.most &&
           std::ranges::all_of(upgrade.parents, is_held) &&
           (!upgrade.needs || std::visit(has_perk, perk_defs.at(*upgrade.needs).stat));
}

ShipType with_upgrades(ShipType type, const UpgradeDefs& defs,
                       std::span<const UpgradeId> upgrade_ids) {
    std::array<std::optional<UpgradeDef::StatChange>, stat_count> totals;
    UpgradeRarity rarest_look{};
    for (const UpgradeId id : upgrade_ids) {
        if (const UpgradeDef& upgrade = defs[id];
            (upgrade.shot_colour || upgrade.sound) && upgrade.rarity >= rarest_look) {
            rarest_look = upgrade.rarity;
            type.art.shot_colour = upgrade.shot_colour.value_or(type.art.shot_colour);
            if (upgrade.sound) type.weapon.sound = upgrade.sound;
        }
        for (const auto& [stat, add, scale] : defs[id].changes) {
            const UpgradeDef::StatChange before =
                totals.at(stat).value_or(UpgradeDef::StatChange{});
            totals.at(stat) = {stat, before.add + add, before.scale * scale};
        }
    }
    if (auto& interval = totals.at(interval_stat))
        interval->scale /= excess_slowdown(defs, upgrade_ids);
    for (const auto& total : totals) {
        if (!total) continue;
        const auto [target, range] = find_stat(type, total->stat);
        apply_stat_change(target, range, total->add, total->scale);
    }
    return type;
}

}  // namespace toroids
