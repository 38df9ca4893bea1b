#include "expedition/arena_def.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "content/toml/toml_writer.hpp"
#include "toroids/ai/core/names.hpp"

namespace toroids {
namespace {

constexpr std::array feature_kinds{"wall", "hulk", "gate", "current", "nebula"};
constexpr FloatRange coordinate_range{-4000, 6000};

// Calls `visit` on each node of a feature that is a place.
template <class Visit>
void for_each_place(TomlNode& feature, Visit visit) {
    for (TomlNode& entry : feature.children) {
        if (has_key_in(entry, {"at", "from", "to"})) visit(entry);
        if (has_key_in(entry, {"points"})) std::ranges::for_each(entry.children, visit);
    }
}

void set_place(TomlNode& node, Vec2 at) {
    node.children[0].value = std::round(at.x);
    node.children[1].value = std::round(at.y);
}

// The level reader checks the keys that are passed on to it.
ArenaDef::Feature read_feature(const TomlNode& node, int variants) {
    ArenaDef::Feature feature{node};
    for (const TomlNode& entry : node.entries()) {
        if (has_key_in(entry, {"variant"}))
            feature.variant = entry.integer({1, static_cast<float>(variants)});
        if (has_key_in(entry, {"slide"})) feature.slide = entry.pair({-1000, 1000});
        if (has_key_in(entry, {"spin"})) feature.spin = degrees(entry.number({-360, 360}));
        if (has_key_in(entry, {"heading"})) entry.number({-720, 720});
    }
    std::erase_if(feature.table.children, [](const TomlNode& entry) {
        return has_key_in(entry, {"variant", "slide", "spin"});
    });
    for_each_place(feature.table, [](const TomlNode& place) { place.pair(coordinate_range); });
    return feature;
}

// Returns the offset, in whole arenas, that brings `at` inside the arena.
Vec2 wrapping_offset(Vec2 at) {
    return {-std::floor(at.x / arena_size.x) * arena_size.x,
            -std::floor(at.y / arena_size.y) * arena_size.y};
}

struct ArenaTransform {
    int variant = 1;
    float slide = 0;  // From -1 to 1.
    Vec2 mirror;      // Each part is 1 or -1.
    Vec2 shift;

    Vec2 apply(Vec2 at) const { return Vec2{at.x * mirror.x, at.y * mirror.y} + shift; }

    // A feature wraps as a whole, so that a wall may run past the edge.
    TomlNode apply(const ArenaDef::Feature& feature) const {
        TomlNode table = feature.table;
        Vec2 low{INFINITY, INFINITY};
        Vec2 high = -low;
        for_each_place(table, [&](TomlNode& place) {
            const Vec2 at = apply(place.pair(coordinate_range) + feature.slide * slide);
            set_place(place, at);
            low = {std::min(low.x, at.x), std::min(low.y, at.y)};
            high = {std::max(high.x, at.x), std::max(high.y, at.y)};
        });
        const Vec2 offset = wrapping_offset((low + high) / 2);
        for_each_place(
            table, [&](TomlNode& place) { set_place(place, place.pair({-1e6f, 1e6f}) + offset); });
        if (ai::same_name(table.key, "hulk")) {
            const TomlNode* heading = table.peek("heading");
            const double turned =
                (heading ? heading->value : 0) + double{feature.spin.in_degrees() * slide};
            // A hulk is symmetric, so mirroring it in one axis only reverses its heading.
            merge_into(table, {.children = {{.kind = TomlNode::Kind::Number,
                                             .key = "heading",
                                             .value = std::round(std::fmod(turned, 180) *
                                                                 double{mirror.x * mirror.y})}}});
        }
        return table;
    }
};

ArenaTransform draw_transform(const ArenaDef& arena, Random& random) {
    ArenaTransform transform{
        .variant = 1 + static_cast<int>(random.below(static_cast<std::size_t>(arena.variants)))};
    transform.slide = random.between(-1, 1);
    transform.mirror.x = random.chance(0.5f) ? 1 : -1;
    transform.mirror.y = random.chance(0.5f) ? 1 : -1;
    transform.shift.x = random.chance(0.5f) ? 0 : arena_size.x / 2;
    transform.shift.y = random.chance(0.5f) ? 0 : arena_size.y / 2;
    return transform;
}

std::vector<Vec2> sorted_posts(const ArenaDef& arena, const ArenaTransform& transform) {
    std::vector<Vec2> posts;
    posts.reserve(arena.posts.size());
    for (const Vec2 post : arena.posts) {
        const Vec2 at = transform.apply(post);
        posts.push_back(at + wrapping_offset(at));
    }
    std::iter_swap(posts.begin(), std::ranges::min_element(posts, {}, [](Vec2 at) {
                       return length(at - arena_size / 2);
                   }));
    std::ranges::stable_sort(std::span(posts).subspan(1), std::greater(),
                             [&](Vec2 at) { return length(at - posts.front()); });
    // The second post is the exit, which must not be under the HUD.
    constexpr float hud_depth = 280;
    const auto exit = std::ranges::find_if(posts.begin() + 1, posts.end(),
                                           [](Vec2 at) { return at.y > hud_depth; });
    if (exit != posts.end()) std::rotate(posts.begin() + 1, exit, exit + 1);
    return posts;
}

}  // namespace

std::string place_text(Vec2 at) { return fmt::format("[{:.0f}, {:.0f}]", at.x, at.y); }

ArenaDef read_arena(TableReader& table) {
    constexpr std::size_t min_posts = 5;
    constexpr std::size_t max_features = 64;
    ArenaDef arena{.title = table.get("title").single_line(16),
                   .text = table.get("text").single_line(70)};
    table.read("is_open", arena.is_open);
    table.read("variants", arena.variants, {1, 16});
    for (const TomlNode& post : table.get("posts").list(max_arena_posts))
        arena.posts.push_back(post.pair(coordinate_range));
    if (arena.posts.size() < min_posts)
        table.get("posts").fail("an arena needs at least 5 posts; add more");
    for (const char* kind : feature_kinds) {
        const TomlNode* list = table.find(kind);
        if (!list) continue;
        for (const TomlNode& feature : list->list(max_features))
            arena.features.push_back(read_feature(feature, arena.variants));
    }
    return arena;
}

ArenaInstance instantiate(const ArenaDef& arena, std::span<const std::string> beacon_names,
                          Random random) {
    const ArenaTransform transform = draw_transform(arena, random);
    ArenaInstance instance{sorted_posts(arena, transform)};
    const auto add_list = [&](std::string_view key, const std::vector<std::string>& tables) {
        if (!tables.empty())
            instance.toml += fmt::format("{} = [\n  {},\n]\n", key, fmt::join(tables, ",\n  "));
    };
    for (const char* kind : feature_kinds) {
        std::vector<std::string> tables;
        for (const ArenaDef::Feature& feature : arena.features) {
            if (ai::same_name(feature.table.key, kind) &&
                (feature.variant == 0 || feature.variant == transform.variant))
                tables.push_back(to_inline_toml(transform.apply(feature)));
        }
        add_list(kind, tables);
    }
    std::vector<std::string> beacons;
    beacons.reserve(instance.posts.size());
    for (const Vec2 post : instance.posts)
        beacons.push_back(fmt::format("{{ name = {}, at = {} }}",
                                      toml_string(beacon_names[beacons.size()]), place_text(post)));
    add_list("beacon", beacons);
    instance.toml +=
        fmt::format("player = {{ at = {}, heading = 270 }}\n", place_text(instance.posts.front()));
    return instance;
}

}  // namespace toroids
