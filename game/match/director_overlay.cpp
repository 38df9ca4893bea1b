// Debug overlay for the director, the attack tokens and the model of the player's dodging.
#include <fmt/format.h>

#include "match/match.hpp"
#include "sim/modes/director.hpp"

namespace toroids {
namespace {

using ai::Tone;

std::string describe_director(const World& world, const GameContent& content) {
    constexpr float bar_length = 30;
    const DirectorState& director = world.director;
    const auto& tactics = content.level.tactics;
    std::string text = fmt::format(
        "Director: {}\nintensity {:.2f} {}", pacing_phase_names.at(index_of(director.pacing.phase)),
        director.pacing.intensity,
        std::string(static_cast<std::size_t>(bar_length * director.pacing.intensity), '|'));
    for (std::size_t i = 0; i < director.bandit.arms.size(); ++i) {
        const auto tactic = static_cast<TacticId>(i);
        if (tactics[tactic].from_wave > world.progress.waves_started) continue;
        const ai::Bandit::Arm& arm = director.bandit.arms[i];
        const bool is_active =
            std::ranges::count(director.sorties, tactic, &DirectorSortie::tactic) > 0;
        text += fmt::format("\n{} {}: {}", is_active ? ">" : "", tactics.name(tactic),
                            arm.pulls > 0 ? fmt::format("pays {:.2f}", arm.mean()) : "untried");
    }
    return text;
}

// Draws a line from each holder of one of `player`'s attack tokens to `player`. Returns the number
// of holders.
int show_tokens(const Match& match, const Ship& player, ai::DebugSink debug) {
    const World& world = match.world;
    const auto show = [&](auto id, std::optional<PlayerSeat> seat, Point at, float radius) {
        if (seat != player.seat || !match.tokens.holds(static_cast<std::uint32_t>(id))) return 0;
        debug.circle(layers::plans, Tone::Alarm, at, radius + 16);
        debug.dashes(layers::plans, Tone::Alarm, at, world.space.displacement(at, player.body.at));
        return 1;
    };
    int held = 0;
    for (const Mind& mind : match.minds) {
        const Mover ship = mover_of(*find_by_id(world.ships, mind.id), *match.content);
        held += show(mind.id, mind.perception.enemy_seat, ship.at, ship.radius);
    }
    for (const SquadMind& squad : match.squads) {
        if (const Ship* leader =
                squad.leader_state ? find_by_id(world.ships, squad.leader_state->leader) : nullptr)
            held += show(squad.id, squad.enemy_seat, leader->body.at,
                         mover_of(*leader, *match.content).radius);
    }
    return held;
}

}  // namespace

void explain_director(const Match& match, ai::DebugSink debug) {
    const World& world = match.world;
    std::string text =
        world.director.bandit.arms.empty() ? "" : describe_director(world, *match.content) + "\n";
    if (const Ship* player = world.any_player()) {
        text += fmt::format("attack tokens: {} of {} held\n", show_tokens(match, *player, debug),
                            attack_tokens_per_player(world, match.content->assets.rules));
        if (const auto guess = match.dodge_models.front().predictor.guess())
            text += fmt::format("next dodge: {}, {:.0f}% sure\n", dodge_names.at(guess->choice),
                                100 * guess->confidence);
    }
    if (!text.empty()) debug.label(layers::plans, Tone::Normal, world.origin, 0, text);
}

}  // namespace toroids
