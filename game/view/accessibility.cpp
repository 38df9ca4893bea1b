#include "view/accessibility.hpp"

#include <algorithm>

#include "view/palette.hpp"

namespace toroids {
namespace {

constexpr Colour friendly = rgb(0x3c9cff);
constexpr Colour hostile = rgb(0xff8410);
constexpr Colour hostile_fire = rgb(0xffe030);
constexpr Colour stone = rgb(0x8c8c8c);

void recolour(Frame& frame, const Assets& assets) {
    std::vector<std::pair<Colour, Colour>> swaps{{palette::ally, friendly}};
    for (int size = 1; size <= largest_rock; ++size) swaps.emplace_back(palette::rock(size), stone);
    for (const ShipType& type : assets.ships.all()) {
        if (&type == &assets.ships[assets.player_ship]) continue;
        swaps.emplace_back(type.art.colour, hostile);
        swaps.emplace_back(type.art.shot_colour, hostile_fire);
    }
    const auto change = [&](Colour& colour) {
        const auto swap = std::ranges::find(swaps, colour, &std::pair<Colour, Colour>::first);
        if (swap != swaps.end()) colour = swap->second;
    };
    const auto change_all = [&](auto& things) {
        for (auto& thing : things) change(thing.colour);
    };
    change_all(frame.rocks);
    change_all(frame.ships);
    change_all(frame.shots);
    change_all(frame.marks);
    change_all(frame.mines);
    change_all(frame.effects);
    change_all(frame.specks);
    for (ShipView& ship : frame.ships) change(ship.shot_colour);
    if (frame.line) change(frame.line->colour);
    if (frame.hud.boss) change(frame.hud.boss->colour);
}

}  // namespace

void adapt(Frame& frame, const Assets& assets, const AccessibilityOptions& comfort) {
    if (comfort.safe_colours) recolour(frame, assets);
    frame.shakes = comfort.shake;
    frame.flashes = comfort.flashes;
}

}  // namespace toroids
