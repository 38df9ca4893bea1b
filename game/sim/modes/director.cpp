#include "sim/modes/director.hpp"

#include "sim/modes/level_progress.hpp"
#include "sim/spawning/spawn_queue.hpp"

namespace toroids {
namespace {

// A kill farther than this from every player adds no stress.
constexpr float close_quarters = 450;
// The limit on active sorties of one tactic: enough to exploit a weakness, and still keep variety.
constexpr int most_of_a_kind = 2;

void credit(DirectorState& director, const DamageInfo& blow, float harm) {
    if (!blow.source || !blow.source->sortie) return;
    if (DirectorSortie* sortie = find_by_id(director.sorties, *blow.source->sortie))
        sortie->harm += harm;
}

// Credits sorties with this step's harm to the players, and returns this step's total stress.
float watch(const StepContext& stage) {
    World& world = stage.world;
    const DirectorRules& rules = stage.rules().director;

    float stress = 0;
    for (const Event& event : stage.events) {
        if (const auto* hit = std::get_if<event::ShipHit>(&event); hit && hit->ship.seat) {
            stress += rules.hit_stress;
            credit(world.director, hit->blow, 1);
        } else if (const auto* scare = std::get_if<event::HitDeflected>(&event);
                   scare && scare->ship.seat) {
            stress += rules.scare_stress;
            credit(world.director, scare->blow, rules.deflection);
        } else if (const auto* death = std::get_if<event::ShipDestroyed>(&event)) {
            if (death->wreck.seat) stress += 1;
            const Ship* player = world.nearest_player(death->wreck.body.at);
            if (player &&
                world.torus.distance(player->body.at, death->wreck.body.at) < close_quarters)
                stress += rules.kill_stress;
        }
    }
    return stress;
}

bool is_in_the_field(const StepContext& stage, SortieId sortie) {
    const World& world = stage.world;
    return std::ranges::count(world.arrivals, std::optional(sortie), &PendingSpawn::sortie) > 0 ||
           std::ranges::any_of(world.ships, [&](const Ship& ship) {
               return ship.sortie == sortie && is_combatant(ship, stage.content);
           });
}

// Scores each sortie once, when its ships are gone or its trial time is over, and rewards the
// bandit.
void debrief(const StepContext& stage) {
    DirectorState& director = stage.world.director;
    const DirectorRules& rules = stage.rules().director;
    std::erase_if(director.sorties, [&](DirectorSortie& sortie) {
        const bool is_over = !is_in_the_field(stage, sortie.id);
        if (!sortie.scored && (is_over || stage.world.now - sortie.sent >= rules.trial)) {
            const float weight = stage.content.level.tactics[sortie.tactic].weight;
            const float reward = sortie.harm / (sortie.harm + weight / 2);
            director.bandit.reward(index_of(sortie.tactic), reward, rules.temperament);
            stage.report(event::SortieScored{sortie.tactic, sortie.harm, reward});
            sortie.scored = true;
        }
        return is_over;
    });
}

// The director sends a sortie only while the active ones weigh less than this.
float pressure_of(const World& world, const DirectorRules& rules) {
    return rules.pressure + rules.growth * static_cast<float>(world.progress.waves_started);
}

void send(const StepContext& stage) {
    World& world = stage.world;
    DirectorState& director = world.director;
    const DirectorRules& rules = stage.rules().director;
    const auto& tactics = stage.content.level.tactics;
    float committed = 0;
    for (const DirectorSortie& sortie : director.sorties)
        committed += tactics[sortie.tactic].weight;
    if (committed >= pressure_of(world, rules)) return;

    std::vector<std::size_t> open;
    for (std::size_t i = 0; i < tactics.all().size(); ++i) {
        if (tactics.all()[i].from_wave <= world.progress.waves_started &&
            std::ranges::count(director.sorties, static_cast<TacticId>(i),
                               &DirectorSortie::tactic) < most_of_a_kind)
            open.push_back(i);
    }
    const auto choice = director.bandit.choose(open, rules.temperament, world.random);
    if (!choice) return;
    const auto tactic = static_cast<TacticId>(*choice);
    director.sorties.push_back({world.new_id<SortieId>(), tactic, world.now});
    const float scale = 1 + rules.escalation * static_cast<float>(world.progress.waves_started);
    send_groups(stage, tactics[tactic].groups, world.now, scale, director.sorties.back().id);
    director.last_sent = world.now;
    stage.report(event::SortieSent{tactic});
}

}  // namespace

int rank_in_wave(const World& world, const DirectorRules& rules, int wave) {
    constexpr int highest = 12;
    if (rules.promotion == 0 || world.director.bandit.arms.empty()) return 0;
    return std::clamp((wave - 1) / rules.promotion, 0, highest);
}

ShipType promoted(ShipType type, const DirectorRules& rules, int rank) {
    const float tempo = 1 + rules.rank_tempo * static_cast<float>(rank);
    type.hull.health = static_cast<int>(static_cast<float>(type.hull.health) *
                                        (1 + rules.rank_health * static_cast<float>(rank)));
    type.weapon.rest = to_ticks(to_seconds(type.weapon.rest) / tempo);
    if (type.weapon.kind == WeaponDef::Kind::Gun) {
        type.weapon.speed *= tempo;
        type.weapon.life = to_ticks(to_seconds(type.weapon.life) / tempo);
    }
    return type;
}

int tokens_for_each_player(const World& world, const GameRules& rules) {
    const int rank = rank_in_wave(world, rules.director, world.progress.waves_started);
    const int earned = static_cast<int>(rules.director.rank_tokens * static_cast<float>(rank));
    const int tokens = rules.difficulty.at(index_of(world.difficulty)).tokens;
    return earned + (is_respite(world) ? std::min(tokens, 1) : tokens);
}

void run_director(const StepContext& stage) {
    World& world = stage.world;
    DirectorState& director = world.director;
    const DirectorRules& rules = stage.rules().director;
    if (world.progress.outcome) return;
    const bool has_turned = director.pacing.update(rules.tempo, watch(stage), world.now);
    if (director.bandit.arms.empty()) return;
    if (has_turned) stage.report(event::PacingChanged{director.pacing});
    debrief(stage);
    // The director stops at the last wave of a level that is won by clearing. Otherwise that level
    // could never be cleared.
    const LevelDef& level = stage.content.level;
    const bool is_winding_down =
        level.objective.is_won_by_clearing && !has_more_waves(world, level);
    if (director.pacing.phase == ai::PacingPhase::BuildUp &&
        world.now - director.last_sent >= rules.interval && world.any_player() != nullptr &&
        !is_winding_down)
        send(stage);
}

}  // namespace toroids
