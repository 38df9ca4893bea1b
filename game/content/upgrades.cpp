#include "content/upgrades.hpp"

#include <algorithm>
#include <variant>

#include "content/machine_reader.hpp"
#include "content/table.hpp"

namespace toroids {
namespace {

using Field = std::variant<float*, int*, Ticks*, Angle*>;

struct Stat {
    std::string_view name;
    Range range;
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
template <auto member>
constexpr auto perk = field<&ShipType::perks, member>;

// To let upgrades change another number, add a row.
constexpr auto stats = std::to_array<Stat>({
    {"health", {1, 12}, field<&ShipType::hull, &Hull::health>},
    {"thrust", {1, 10000}, [](ShipType& t) { return Field(&t.handling.motor.forward); }},
    {"turn", {1, 3600}, [](ShipType& t) { return Field(&t.handling.motor.turn_rate); }},
    {"top_speed", {1, 2000}, field<&ShipType::handling, &Handling::top_speed>},
    {"interval", {0.05f, 600}, gun<&Weapon::interval>},
    {"speed", {1, 20000}, gun<&Weapon::speed>},
    {"life", {0.1f, 10}, gun<&Weapon::life>},
    {"damage", {1, 100}, gun<&Weapon::damage>},
    {"barrels", {1, 6}, gun<&Weapon::barrels>},
    {"fan", {0, 6}, gun<&Weapon::fan>},
    {"rear_guns", {0, 4}, gun<&Weapon::rear_guns>},
    {"side_guns", {0, 4}, gun<&Weapon::side_guns>},
    {"pierces", {0, 100}, gun<&Weapon::pierces>},
    {"bounces", {0, 10}, gun<&Weapon::bounces>},
    {"homing", {0, 720}, gun<&Weapon::homing>},
    {"blast", {0, 400}, gun<&Weapon::blast>},
    {"shield", {0, 600}, ability<&Abilities::shield>},
    {"shield_recharge", {0.1f, 600}, ability<&Abilities::shield_recharge>},
    {"hyperspace", {0, 600}, ability<&Abilities::hyperspace>},
    {"deflector", {0, 12}, ability<&Abilities::deflector>},
    {"splinters", {0, 16}, perk<&Perks::splinters>},
    {"capacitor", {0, 20}, perk<&Perks::capacitor>},
    {"parry", {0, 100}, perk<&Perks::parry>},
    {"ram", {0, 100}, perk<&Perks::ram>},
    {"mirror", {0, 100}, perk<&Perks::mirror>},
    {"nova", {0, 1000}, perk<&Perks::nova>},
    {"jump_blast", {0, 1000}, perk<&Perks::jump_blast>},
    {"salvage", {0, 1}, perk<&Perks::salvage>},
    {"mines", {0, 5}, perk<&Perks::mines>},
    {"jammer", {0, 2000}, perk<&Perks::jammer>},
    {"decoy", {0, 600}, perk<&Perks::decoy>},
    {"noise", {0, 1}, perk<&Perks::noise>},
    {"magnet", {0, 2000}, perk<&Perks::magnet>},
    {"boosts", {0.1f, 10}, perk<&Perks::boosts>},
    {"daring", {0, 1}, perk<&Perks::daring>},
    {"wingman", {0, 1}, perk<&Perks::wingman>},
});

void change(Field target, Range range, float add, float scale) {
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

Upgrade read_upgrade(Table& table, const std::array<Colour, 3>& colours) {
    Upgrade upgrade;
    for (const char* key : {"title", "text", "family"}) table.get(key);
    table.read("title", upgrade.title, 18);
    table.read("text", upgrade.text, 110);
    table.read("family", upgrade.family, family_names);
    table.read("most", upgrade.most, {1, 99});
    table.read("appeal", upgrade.appeal, {0, 100});
    table.read("lives", upgrade.lives, {0, 9});
    upgrade.icon.colour = colours.at(index_of(upgrade.family));
    for (const Node& line : table.get("icon").list(32))
        upgrade.icon.lines.push_back(line.polyline());
    const auto read_changes = [&](std::string_view key, float Upgrade::Change::* part,
                                  Range range) {
        table.section(key, [&](Table& changes) {
            for (std::size_t i = 0; i < stats.size(); ++i) {
                if (const Node* amount = changes.find(stats.at(i).name))
                    upgrade.changes.emplace_back(Upgrade::Change{i}).*part = amount->number(range);
            }
        });
    };
    read_changes("add", &Upgrade::Change::add, {-10000, 10000});
    read_changes("scale", &Upgrade::Change::scale, {0.01f, 10});
    if (upgrade.changes.empty() && upgrade.lives == 0)
        table.node().fail("this upgrade changes nothing; give it an 'add', a 'scale' or 'lives'");
    return upgrade;
}

}  // namespace

Upgrades read_upgrades(const Node& root) {
    constexpr std::size_t most_upgrades = 200;
    Upgrades upgrades;
    Table::open_file(root, [&](Table& file) {
        std::array<Colour, 3> colours;
        Table::open(file.get("colours"), [&](Table& table) {
            for (std::size_t i = 0; i < colours.size(); ++i)
                colours.at(i) = table.get(family_names.at(i)).colour();
        });
        file.each("upgrade", most_upgrades, [&](Table& table) {
            const std::string name = read_new_name(table, upgrades.names());
            upgrades.put(name, read_upgrade(table, colours));
        });
    });
    return upgrades;
}

ShipType refitted(ShipType type, const Upgrades& all, std::span<const UpgradeId> fitted) {
    std::array<std::optional<Upgrade::Change>, stats.size()> totals;
    for (const UpgradeId id : fitted) {
        for (const auto& [stat, add, scale] : all[id].changes) {
            const Upgrade::Change before = totals.at(stat).value_or(Upgrade::Change{});
            totals.at(stat) = {stat, before.add + add, before.scale * scale};
        }
    }
    for (const auto& total : totals) {
        if (!total) continue;
        const Stat& stat = stats.at(total->stat);
        change(stat.of(type), stat.range, total->add, total->scale);
    }
    return type;
}

}  // namespace toroids
