#include "view/accessibility.hpp"

#include <algorithm>

#include "view/palette.hpp"

namespace toroids {
namespace {

constexpr Colour safe_ally_colour = rgb(0x3c9cff);
constexpr Colour safe_enemy_colour = rgb(0xff8410);
constexpr Colour safe_enemy_shot_colour = rgb(0xffe030);
constexpr Colour safe_rock_colour = rgb(0x8c8c8c);

void apply_safe_colours(Frame& frame, const Assets& assets) {
    std::vector<std::pair<Colour, Colour>> swaps{{palette::ally, safe_ally_colour},
                                                 {palette::rival, safe_enemy_colour}};
    for (int size = 1; size <= max_rock_size; ++size)
        swaps.emplace_back(palette::rock(size), safe_rock_colour);
    for (const ShipType& type : assets.ships.all()) {
        // The other hulls and their drones share the player's colour.
        if (type.art.colour == assets.ships[assets.player_ship].art.colour) continue;
        swaps.emplace_back(type.art.colour, safe_enemy_colour);
        swaps.emplace_back(type.art.shot_colour, safe_enemy_shot_colour);
    }
    const auto change = [&](Colour& colour) {
        const auto swap = std::ranges::find(swaps, colour, &std::pair<Colour, Colour>::first);
        if (swap != swaps.end()) colour = swap->second;
    };
    const auto change_all = [&](auto& entities) {
        for (auto& entity : entities) change(entity.colour);
    };
    change_all(frame.rocks);
    change_all(frame.ships);
    change_all(frame.shots);
    change_all(frame.marks);
    change_all(frame.mines);
    change_all(frame.effects);
    change_all(frame.distant_dots);
    change_all(frame.hud.players);
    for (ShipView& ship : frame.ships) change(ship.shot_colour);
    if (frame.radio_line) change(frame.radio_line->colour);
    if (frame.hud.boss) change(frame.hud.boss->colour);
}

}  // namespace

void apply_accessibility(Frame& frame, const Assets& assets,
                         const AccessibilityOptions& accessibility) {
    if (accessibility.safe_colours) apply_safe_colours(frame, assets);
    frame.shakes = accessibility.shake;
    frame.flashes = accessibility.flashes;
}

}  // namespace toroids
