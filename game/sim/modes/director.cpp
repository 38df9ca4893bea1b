#include "sim/modes/director.hpp"

#include "sim/modes/level_progress.hpp"
#include "sim/spawning/spawn_queue.hpp"

namespace toroids {
namespace {

// A kill farther than this from every player adds no stress.
constexpr float kill_stress_range = 450;
// The limit on active sorties of one tactic: enough to exploit a weakness, and still keep variety.
constexpr int max_sorties_per_tactic = 2;
// The least time from sending one boss that has an entrance to sending the next.
constexpr Ticks min_boss_interval{75 * ticks_per_second};

void credit_sortie(DirectorState& director, const DamageInfo& damage, float harm) {
    if (!damage.source || !damage.source->sortie) return;
    if (DirectorSortie* sortie = find_by_id(director.sorties, *damage.source->sortie))
        sortie->harm += harm;
}

// Credits sorties with this step's harm to the players, and returns this step's total stress.
float collect_stress(const StepContext& context) {
    World& world = context.world;
    const DirectorRules& rules = context.rules().director;

    float stress = 0;
    for (const Event& event : context.events) {
        if (const auto* hit = std::get_if<event::ShipHit>(&event); hit && hit->ship.seat) {
            stress += rules.hit_stress;
            credit_sortie(world.director, hit->damage, 1);
        } else if (const auto* deflected = std::get_if<event::HitDeflected>(&event);
                   deflected && deflected->ship.seat) {
            stress += rules.scare_stress;
            credit_sortie(world.director, deflected->damage, rules.deflection);
        } else if (const auto* death = std::get_if<event::ShipDestroyed>(&event)) {
            if (death->wreck.seat) stress += 1;
            const Ship* player = world.nearest_player(death->wreck.body.at);
            if (player &&
                world.space.distance(player->body.at, death->wreck.body.at) < kill_stress_range)
                stress += rules.kill_stress;
        }
    }
    return stress;
}

bool is_sortie_active(const StepContext& context, SortieId sortie) {
    const World& world = context.world;
    return std::ranges::count(world.pending_spawns, std::optional(sortie), &PendingSpawn::sortie) >
               0 ||
           std::ranges::any_of(world.ships, [&](const Ship& ship) {
               return ship.sortie == sortie && is_combatant(ship, context.content);
           });
}

// Gives the bandit the sortie's reward, or revises it if the sortie has done more harm since.
void score_sortie(const StepContext& context, DirectorSortie& sortie) {
    DirectorState& director = context.world.director;
    const DirectorRules& rules = context.rules().director;
    const float weight = context.content.level.tactics[sortie.tactic].weight;
    const float reward = sortie.harm / (sortie.harm + rules.half_reward * weight);
    if (sortie.reward == reward) return;
    if (sortie.reward) {
        director.bandit.revise(index_of(sortie.tactic),
                               (reward - *sortie.reward) * sortie.discount);
    } else {
        director.bandit.reward(index_of(sortie.tactic), reward, rules.ucb);
        for (DirectorSortie& other : director.sorties) {
            if (other.reward) other.discount *= rules.ucb.memory;
        }
    }
    sortie.reward = reward;
    context.emit(event::SortieScored{sortie.tactic, sortie.harm, reward});
}

// A sortie is scored from the time that its ships are gone or its trial is over. Slow tactics do
// about half of their harm after the trial, so the score follows the sortie to its end.
void score_sorties(const StepContext& context) {
    std::vector<DirectorSortie>& sorties = context.world.director.sorties;
    for (auto sortie = sorties.begin(); sortie != sorties.end();) {
        const bool is_over = !is_sortie_active(context, sortie->id);
        if (is_over || context.world.now - sortie->sent >= context.rules().director.trial)
            score_sortie(context, *sortie);
        sortie = is_over ? sorties.erase(sortie) : sortie + 1;
    }
}

// The director sends a sortie only while the active ones weigh less than this.
float max_sortie_weight(const World& world, const DirectorRules& rules) {
    return rules.pressure + rules.growth * static_cast<float>(world.progress.waves_started);
}

bool has_entrance(const GameContent& content, TacticId tactic) {
    return std::ranges::any_of(
        content.level.tactics[tactic].groups, [&](const WaveDef::SpawnGroup& group) {
            const auto* ship = std::get_if<ShipSpawn>(&group.def);
            return ship != nullptr && content.assets.ships[ship->type].entrance;
        });
}

void send_sortie(const StepContext& context) {
    World& world = context.world;
    DirectorState& director = world.director;
    const DirectorRules& rules = context.rules().director;
    const auto& tactics = context.content.level.tactics;
    float active_weight = 0;
    for (const DirectorSortie& sortie : director.sorties)
        active_weight += tactics[sortie.tactic].weight;
    if (active_weight >= max_sortie_weight(world, rules)) return;

    // Bosses that have an entrance come one at a time, and seldom.
    const bool is_boss_barred = world.now < director.next_boss_at ||
                                std::ranges::any_of(
                                    director.sorties,
                                    [&](const DirectorSortie& sortie) {
                                        return has_entrance(context.content, sortie.tactic);
                                    });
    std::vector<std::size_t> eligible;
    for (std::size_t i = 0; i < tactics.all().size(); ++i) {
        if (is_boss_barred && has_entrance(context.content, static_cast<TacticId>(i))) continue;
        // An untried tactic has an infinite score, so it waits for the result of its first sortie.
        const int limit = director.bandit.arms[i].pulls > 0 ? max_sorties_per_tactic : 1;
        if (tactics.all()[i].from_wave <= world.progress.waves_started &&
            std::ranges::count(director.sorties, static_cast<TacticId>(i),
                               &DirectorSortie::tactic) < limit)
            eligible.push_back(i);
    }
    const auto choice = director.bandit.choose(eligible, rules.ucb, world.random);
    if (!choice) return;
    const auto tactic = static_cast<TacticId>(*choice);
    director.sorties.push_back({world.new_id<SortieId>(), tactic, world.now});
    const float scale = 1 + rules.escalation * static_cast<float>(world.progress.waves_started);
    queue_spawn_groups(context, tactics[tactic].groups, world.now, scale,
                       director.sorties.back().id);
    director.last_sent = world.now;
    if (has_entrance(context.content, tactic))
        director.next_boss_at = world.now + min_boss_interval;
    context.emit(event::SortieSent{tactic});
}

// Where rocks need no clearing, an arena with no enemy leaves the player nothing to do.
bool is_player_left_idle(const StepContext& context) {
    const auto is_enemy = [&](const PendingSpawn& spawn) {
        return is_pending_enemy(spawn, context.content);
    };
    return !context.content.level.objective.must_clear_rocks &&
           context.world.director.sorties.empty() &&
           count_enemies(context.world, context.content) == 0 &&
           std::ranges::none_of(context.world.pending_spawns, is_enemy);
}

}  // namespace

int rank_in_wave(const World& world, const DirectorRules& rules, int wave) {
    if (rules.promotion == 0 || world.director.bandit.arms.empty()) return 0;
    return std::clamp((wave - 1) / rules.promotion, 0, max_ship_rank);
}

ShipType with_rank(ShipType type, const DirectorRules& rules, int rank) {
    const float speed_factor = 1 + rules.rank_tempo * static_cast<float>(rank);
    type.hull.health = static_cast<int>(static_cast<float>(type.hull.health) *
                                        (1 + rules.rank_health * static_cast<float>(rank)));
    type.weapon.rest = to_ticks(to_seconds(type.weapon.rest) / speed_factor);
    if (type.weapon.kind == WeaponDef::Kind::Gun) {
        type.weapon.speed *= speed_factor;
        type.weapon.life = to_ticks(to_seconds(type.weapon.life) / speed_factor);
    }
    return type;
}

int attack_tokens_per_player(const World& world, const GameRules& rules) {
    const int rank = rank_in_wave(world, rules.director, world.progress.waves_started);
    const int rank_bonus = static_cast<int>(rules.director.rank_tokens * static_cast<float>(rank));
    int tokens = rules.difficulty.at(index_of(world.difficulty)).tokens;
    int crosstalk = 0;
    for (const PlayerState& player : world.players)
        crosstalk = std::max(crosstalk, player.upgraded_type->perks.crosstalk);
    tokens = rank_bonus + (is_in_relax_phase(world) ? std::min(tokens, 1) : tokens);
    tokens = std::max(tokens - crosstalk, std::min(tokens, 1));
    // Attacks that wait for a shield would block the queue, so more may wind up and wait beside
    // them.
    const bool are_attacks_waiting = rules.countermeasures.shield_wait > Ticks{} &&
                                     std::ranges::any_of(world.ships, [](const Ship& ship) {
                                         return ship.seat && ship.shield.raised;
                                     });
    return are_attacks_waiting ? 3 * tokens : tokens;
}

void run_director(const StepContext& context) {
    World& world = context.world;
    DirectorState& director = world.director;
    const DirectorRules& rules = context.rules().director;
    if (world.progress.outcome) return;
    const bool phase_changed =
        director.pacing.update(rules.pacing, collect_stress(context), world.now);
    if (director.bandit.arms.empty()) return;
    if (phase_changed) context.emit(event::PacingChanged{director.pacing});
    score_sorties(context);
    // The director stops at the last wave of a level that is won by clearing. Otherwise that level
    // could never be cleared.
    const LevelDef& level = context.content.level;
    const bool is_final_wave = level.objective.is_won_by_clearing && !has_more_waves(world, level);
    const bool is_due = director.pacing.phase == ai::Phase::BuildUp &&
                        world.now - director.last_sent >= rules.interval;
    // A sortie with no ship is over at once, so an idle player does not bring one on every tick.
    const bool may_fill_gap = world.now - director.last_sent >= context.rules().pacing.mark;
    if ((is_due || (may_fill_gap && is_player_left_idle(context))) &&
        world.any_player() != nullptr && !is_final_wave)
        send_sortie(context);
}

}  // namespace toroids
