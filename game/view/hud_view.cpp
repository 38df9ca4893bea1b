#include "view/hud_view.hpp"

#include <fmt/format.h>

#include "view/compose_frame.hpp"
#include "view/duel_cues.hpp"
#include "view/event_cues.hpp"
#include "view/ship_view.hpp"
#include "view/spectator_camera.hpp"

namespace toroids {
namespace {

HudView::PlayerPanel player_panel_of(const Match& match, PlayerSeat seat) {
    const World& world = match.world;
    const Assets& assets = match.content->assets;
    const PlayerState& player = world.players[index_of(seat)];
    const ShipType& type = *player.upgraded_type;
    HudView::PlayerPanel panel{.colour = seat_colour(*match.content, seat),
                               .score = player.score,
                               .multiplier = player.multiplier(),
                               .heat = player.heat - std::floor(player.heat),
                               .lives = player.lives,
                               .full_health = type.hull.health,
                               .upgrades = player.upgrades,
                               .autopilot = match.pilots[index_of(seat)].has_value(),
                               .hull = player.hull};
    const Ship* ship = world.player_ship(seat);
    if (!ship) return panel;
    panel.health = ship->health;
    panel.shield = type.abilities.shield > 0 ? ship->shield.charge : 0;
    panel.shield_exhausted = ship->shield.exhausted;
    panel.hyperspace =
        1 - time_fraction(ship->hyperspace_ready_at - world.now, type.abilities.hyperspace);
    for (const PickupKind boost : boost_kinds) {
        const Ticks left = ship->boosted_until.at(index_of(boost)) - world.now;
        if (left > Ticks{})
            panel.boosts.push_back(
                {boost, time_fraction(left, assets.rules.pickups.duration.at(index_of(boost)))});
    }
    return panel;
}

std::string team_strengths_text(const World& world, const LevelDef& level) {
    std::vector<int> ships(level.teams.size());
    for (const Ship& ship : world.ships) ++ships[index_of(ship.team)];
    std::string text;
    for (std::size_t team = 0; team < ships.size(); ++team)
        text += fmt::format("{}{} {}", team > 0 ? "   " : "", to_upper_case(level.teams[team]),
                            ships[team]);
    return text;
}

std::string hud_status_text(const World& world, const GameContent& content) {
    const LevelDef& level = content.level;
    if (SpectatorCamera::is_needed(world)) return team_strengths_text(world, level);
    if (std::string zone = safe_zone_status(world); !zone.empty()) return zone;
    if (!level.objective.counts_relays && level.quota == 1) return wave_status(world, content);
    const std::string what = level.target ? content.assets.ships.name(*level.target) : "relay";
    return fmt::format("{}S {} OF {}", to_upper_case(what), world.progress.done, level.quota);
}

}  // namespace

HudView hud_of(const Match& match) {
    const World& world = match.world;
    const GameContent& content = *match.content;
    const LevelDef& level = content.level;
    HudView hud{.level = level.name,
                .status = hud_status_text(world, content),
                .prompt = world.scripting.prompt,
                .is_stalemate = world.progress.is_stalemate};
    if (level.time_limit && !world.progress.outcome)
        hud.seconds_left = to_seconds(*level.time_limit - world.now);
    const Ship* player = world.any_player();
    if (const std::string* sector = player ? world.level_map->sector_at(player->body.at) : nullptr)
        hud.sector = *sector;
    for (std::size_t seat = 0; seat < world.players.size(); ++seat)
        hud.players.push_back(player_panel_of(match, static_cast<PlayerSeat>(seat)));
    for (const Ship& ship : world.ships) {
        const ShipType& type = type_of(ship, content);
        // A boss ship whose brain is overridden is not a boss fight, so it gets no boss bar.
        if (type.hull.boss && !ship.brain && !hud.boss)
            hud.boss = {to_upper_case(content.assets.ships.name(ship.type)),
                        ship_colour(content, ship.identity()), health_fraction(ship, type),
                        ship.turrets};
    }
    return hud;
}

std::string to_upper_case(std::string text) {
    for (char& letter : text)
        letter = letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter;
    // These are the font's other letters. Each takes two bytes, as its capital does.
    constexpr std::string_view small = "àáâãäåæçèéêëìíîïñòóôõöøùúûüýÿćčěğłńňœřśşšůźž";
    constexpr std::string_view capitals = "ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜÝŸĆČĚĞŁŃŇŒŘŚŞŠŮŹŽ";
    for (std::size_t i = 0; i + 1 < text.size(); ++i) {
        if ((static_cast<unsigned char>(text[i]) & 0xe0U) != 0xc0U) continue;
        if (const std::size_t at = small.find(text.substr(i, 2)); at != std::string_view::npos)
            text.replace(i, 2, capitals.substr(at, 2));
    }
    return text;
}

}  // namespace toroids
