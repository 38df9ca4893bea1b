#include "client/screens/expedition/map_contents.hpp"

#include <algorithm>

namespace toroids {
namespace {

// These two return false if the definitions lack one of the names, or if there are no names.
template <class Id, class Definition>
bool keep_only(DefinitionTable<Id, Definition>& table, std::span<const std::string> names) {
    const DefinitionTable<Id, Definition> all = std::exchange(table, {});
    for (const std::string& name : names) {
        const auto id = all.find(name);
        if (!id) return false;
        table.put(name, all[*id]);
    }
    return !names.empty();
}

bool keep_only(std::vector<RegionDef>& regions, std::span<const std::string> titles) {
    std::vector<RegionDef> unused = std::exchange(regions, {});
    for (const std::string& title : titles) {
        const auto found = std::ranges::find(unused, title, &RegionDef::title);
        if (found == unused.end()) return false;
        regions.push_back(std::move(*found));
        unused.erase(found);
    }
    return !titles.empty();
}

// Every map needs an arena with room for a boss, and a garrison for the first region.
bool can_generate_maps(const ExpeditionDef& def) {
    return std::ranges::any_of(def.arenas.all(), &ArenaDef::is_open) &&
           std::ranges::any_of(def.garrisons.all(), [](const GarrisonDef& garrison) {
               return garrison.from_region <= 1;
           });
}

MapContents unmodded_map_contents(const AssetSources& sources) {
    const auto names_in = [&](const std::string& kind, std::string_view key) {
        const TomlNode file = sources.parse_unmodded("expedition/" + kind + "s.toml");
        const TomlNode* list = file.peek(kind);
        std::vector<std::string> names;
        for (const TomlNode& entry : list ? list->children : std::span<const TomlNode>()) {
            if (const TomlNode* name = entry.peek(key)) names.push_back(name->string_value);
        }
        return names;
    };
    return {.regions = names_in("region", "title"),
            .arenas = names_in("arena", "name"),
            .garrisons = names_in("garrison", "name"),
            .hazards = names_in("hazard", "name"),
            .events = names_in("event", "name")};
}

}  // namespace

MapContents map_contents_of(const ExpeditionDef& def) {
    const auto names_in = [](const auto& table) {
        return std::vector(table.names().begin(), table.names().end());
    };
    MapContents contents{.arenas = names_in(def.arenas),
                         .garrisons = names_in(def.garrisons),
                         .hazards = names_in(def.hazards),
                         .events = names_in(def.events)};
    for (const RegionDef& region : def.regions) contents.regions.push_back(region.title);
    return contents;
}

std::shared_ptr<const ExpeditionDef> with_map_contents(std::shared_ptr<const ExpeditionDef> def,
                                                       const MapContents& saved) {
    const MapContents contents =
        saved == MapContents{} ? unmodded_map_contents(*def->assets.sources) : saved;
    if (contents == map_contents_of(*def)) return def;
    auto kept = std::make_shared<ExpeditionDef>(*def);
    const bool is_whole =
        keep_only(kept->regions, contents.regions) && keep_only(kept->arenas, contents.arenas) &&
        keep_only(kept->garrisons, contents.garrisons) &&
        keep_only(kept->hazards, contents.hazards) && keep_only(kept->events, contents.events);
    if (!is_whole || !can_generate_maps(*kept)) return def;
    return kept;
}

}  // namespace toroids
