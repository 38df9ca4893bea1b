// Hot reloading: replaces the content of a running match. A match holds indices into its content,
// so any state that indexes a changed file is reset.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "brains/actions/patrol.hpp"
#include "content/mods/mod_sources.hpp"
#include "match/match_edits.hpp"
#include "sim/modes/director.hpp"

namespace toroids {
namespace {

std::vector<std::string> changed_files(const GameContent& before, const GameContent& after) {
    return after.assets.sources->differences(*before.assets.sources);
}

// Clears the channel's references to barks and drops the waiting replies. Other waiting requests
// stay, because a squad would wait for ever for an order that was never announced.
void reset_bark_state(ai::Channel& channel) {
    std::erase_if(channel.waiting,
                  [](const ai::BarkRequest& request) { return request.topic == ai::reply_key; });
    channel.memory.clear();
    channel.barks_said.clear();
    channel.lines_said.clear();
    channel.jokes_withheld.clear();
    if (!channel.on_air) return;
    channel.on_air->bark.reset();
    channel.on_air->rivals.clear();
    channel.on_air->reply.reset();
    channel.on_air->joke.reset();
}

void rebuild_ship_stats(World& world, const GameContent& content) {
    const Assets& assets = content.assets;
    for (PlayerState& player : world.players) player.apply_upgrades(assets);
    for (Ship& ship : world.ships) {
        if (ship.seat) ship.upgraded_type = world.players[index_of(*ship.seat)].upgraded_type;
        if (ship.rank > 0)
            ship.upgraded_type = std::make_shared<const ShipType>(
                with_rank(assets.ships[ship.type], assets.rules.director, ship.rank));
        const ShipType& type = type_of(ship, content);
        ship.health = std::min(ship.health, type.hull.health);
        ship.deflector = std::min(ship.deflector, type.abilities.deflector);
    }
}

}  // namespace

bool can_reload(const GameContent& before, const GameContent& after) {
    const auto is_swappable = [](const std::string& file) {
        const std::string_view name = split_source_name(file).asset;
        return name.starts_with("brains/") || name.starts_with("pilots/") ||
               name.starts_with("ships/") || name.starts_with("barks/") || name == "actions.toml" ||
               name == "rules.toml" || name == "art.toml";
    };
    return before.source.text == after.source.text &&
           std::ranges::all_of(changed_files(before, after), is_swappable) &&
           std::ranges::equal(before.assets.brains.names(), after.assets.brains.names()) &&
           std::ranges::equal(before.assets.ships.names(), after.assets.ships.names()) &&
           std::ranges::equal(before.level.squads.all(), after.level.squads.all(), {},
                              &SquadDef::playbook, &SquadDef::playbook);
}

std::string reload(Match& match, std::shared_ptr<const GameContent> content, TickReport& report) {
    const std::vector<std::string> files = changed_files(*match.content, *content);
    const Assets& before = match.content->assets;
    const Assets& after = content->assets;

    std::vector<std::pair<ShipId, PatrolState>> reset;
    TickReport discarded_report;  // the traces' state ids refer to the old state machines
    for (const Ship& ship : match.world.ships) {
        const Mind* mind = find_by_id(match.minds, ship.id);
        if (mind == nullptr ||
            (before.brains[mind->brain].source_hash == after.brains[mind->brain].source_hash &&
             before.ships[ship.type].brain == after.ships[ship.type].brain))
            continue;
        reset.emplace_back(ship.id, mind->action_states.get<PatrolState>());
        remove_mind(match, ship, discarded_report);
    }
    const auto has_barks = [](const std::string& file) {
        return split_source_name(file).asset.starts_with("barks/");
    };
    if (std::ranges::any_of(files, has_barks)) reset_bark_state(match.radio.channel);

    match.content = std::move(content);
    rebuild_ship_stats(match.world, *match.content);
    create_missing_minds(match, report);
    // Restore patrol progress, so that a ship does not return to the start of its route.
    for (const auto& [ship, patrol] : reset)
        find_by_id(match.minds, ship)->action_states.edit<PatrolState>() = patrol;
    return fmt::format("reloaded {}", fmt::join(files, ", "));
}

}  // namespace toroids
