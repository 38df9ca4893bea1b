#include "expedition/unused_units.hpp"

#include <fmt/format.h>

#include <set>

#include "content/mods/mod_sources.hpp"

namespace toroids {

ContentWarnings unused_unit_warnings(const ExpeditionDef& def) {
    std::set<UnitId> used;
    for (const GarrisonDef& garrison : def.garrisons.all()) {
        for (const auto& [unit, odds] : garrison.units) used.insert(unit);
    }
    for (const RegionDef& region : def.regions)
        used.insert({region.elite, region.relay_squad, region.ambush_squad});
    for (const CountermeasureDef& measure : def.countermeasures.all())
        used.insert(measure.sends.begin(), measure.sends.end());
    const AssetSources& sources = *def.assets.sources;
    const TomlNode file = sources.parse("expedition/garrisons.toml");
    ContentWarnings warnings;
    for (const TomlNode& unit : file.peek("unit")->children) {
        const TomlNode& name = *unit.peek("name");
        if (!used.contains(*def.units.find(name.text())) &&
            mod_at(sources, name.location) != nullptr)
            warnings.push_back(name.location.format_message(fmt::format(
                "warning: no sector will have the unit '{}'; add it to the 'units' of a garrison",
                name.text())));
    }
    return warnings;
}

}  // namespace toroids
