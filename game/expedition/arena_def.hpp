// Arena layouts, from assets/expedition/arenas.toml. A layout is a template for a level's terrain,
// which a seed varies, mirrors and shifts across the seam.
#pragma once

#include "content/toml/table_reader.hpp"

namespace toroids {

enum class ArenaId : std::uint8_t {};

inline constexpr Vec2 arena_size{1920, 1080};

struct ArenaDef {
    struct Feature {
        TomlNode table;   ///< As a level writes it. Its key is the kind of feature, such as "wall".
        int variant = 0;  ///< The only variant that has the feature, counted from 1, or 0 for all.
        Vec2 slide;
        Angle spin;
    };

    std::string title;
    std::string text;
    bool is_open = false;  ///< A boss or a freighter has room to fly between the posts.
    int variants = 1;
    std::vector<Vec2> posts;
    std::vector<Feature> features;
};

/// One seeded instance of a layout.
struct ArenaInstance {
    /// Open places. The first is the player's start, and the second is the farthest from it that
    /// the HUD does not cover. The rest are in order of distance, the farthest first.
    std::vector<Vec2> posts;
    /// A level's `wall`, `hulk`, `gate`, `current`, `nebula` and `beacon` keys, and its player's
    /// place, as TOML.
    std::string toml;
};

ArenaDef read_arena(TableReader& table);

/// The posts become beacons, which take the first of `beacon_names`. It must have at least
/// `max_arena_posts`.
ArenaInstance instantiate(const ArenaDef& arena, std::span<const std::string> beacon_names,
                          Random random);

inline constexpr std::size_t max_arena_posts = 12;

/// Formats a place as a level writes it.
std::string place_text(Vec2 at);

}  // namespace toroids
