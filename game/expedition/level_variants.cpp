#include "expedition/level_variants.hpp"

#include <fmt/format.h>

#include "content/toml/toml_writer.hpp"
#include "expedition/shuffle.hpp"

namespace toroids {
namespace {

// Replaces only the ship of each loadout, and keeps its upgrades.
void set_hulls(const ExpeditionDef& def, std::span<const HullId> hulls, TomlNode& root) {
    const TomlNode* own = root.peek("loadout");
    TomlNode loadouts{.kind = TomlNode::Kind::List, .key = "loadout"};
    if (own) loadouts.children = own->children;
    loadouts.children.resize(
        std::max(hulls.size(), loadouts.children.size()),
        loadouts.children.empty() ? TomlNode{} : TomlNode(loadouts.children.back()));
    for (std::size_t seat = 0; seat < loadouts.children.size(); ++seat) {
        const std::string& ship =
            def.assets.ships.name(def.hulls[hulls[std::min(seat, hulls.size() - 1)]].ship);
        merge_into(loadouts.children[seat], parse_toml("ship = " + toml_string(ship), "hull"));
    }
    merge_into(root, {.children = {loadouts}});
}

void set_arena(const ExpeditionDef& def, ArenaId arena, Random random, TomlNode& root) {
    const RegionDef& region = def.regions[random.below(def.regions.size())];
    const std::vector<std::string> names = shuffled(region.places, random);
    std::erase_if(root.children, [](const TomlNode& entry) {
        return has_key_in(entry, {"size", "wall", "hulk", "gate", "current", "nebula", "beacon"});
    });
    merge_into(root,
               parse_toml(fmt::format("backdrop = {}\n{}",
                                      toml_string(def.assets.art.backdrops.name(region.backdrop)),
                                      instantiate(def.arenas[arena], names, random).toml),
                          "arena"));
}

}  // namespace

std::shared_ptr<const GameContent> make_level_variant(
    const ExpeditionDef& def, const std::shared_ptr<const GameContent>& level,
    const LevelVariant& variant) {
    const auto is_own_hull = [&](HullId hull) {
        return std::ranges::all_of(level->level.loadouts, [&](const Loadout& loadout) {
            return loadout.ship == def.hulls[hull].ship;
        });
    };
    if (std::ranges::all_of(variant.hulls, is_own_hull) && !variant.arena) return level;
    TomlNode root = parse_toml(level->source.text, level->source.name);
    if (!level->level.player)
        root.fail("this level has no [player], so it cannot take a hull or an arena");
    if (variant.arena && root.peek("door"))
        root.peek("door")->fail(
            "an arena would replace the walls that these doors are in; leave out --arena");
    if (!variant.hulls.empty()) set_hulls(def, variant.hulls, root);
    if (variant.arena) set_arena(def, *variant.arena, Random{variant.seed}.fork(), root);
    return read_generated_level({level->source.name, to_toml_lines(root)}, def.assets);
}

}  // namespace toroids
