// The tuning that applies to the whole game rather than to one ship type. assets/rules.toml sets
// every value, and a level may override any of them. Distances are in world units, and speeds in
// units per second.
#pragma once

#include <array>
#include <span>
#include <string>

#include "content/ships/gadget_def.hpp"
#include "content/ships/perk_defs.hpp"
#include "content/toml/toml_node.hpp"
#include "toroids/ai/decide/pacing.hpp"
#include "toroids/ai/learning/bandit.hpp"

namespace toroids {

class TableReader;

enum class PickupKind : std::uint8_t { Shield, Spread, Rapid, Pierce, Repair, Bomb, Relay };
inline const std::array<std::string, 7> pickup_names{"shield", "spread", "rapid", "pierce",
                                                     "repair", "bomb",   "relay"};
/// The names of the pickups that a level can place. A relay is left out: only squads drop one.
inline std::span<const std::string> power_up_names() {
    return std::span(pickup_names).first(index_of(PickupKind::Relay));
}
template <class T>
using PerPickupKind = std::array<T, 7>;

/// The pickups whose effect lasts for a duration, rather than being instant.
inline constexpr std::array boost_kinds{PickupKind::Shield, PickupKind::Spread, PickupKind::Rapid,
                                        PickupKind::Pierce};

enum class Difficulty : std::uint8_t { Easy, Normal, Hard };
inline const std::array<std::string, 3> difficulty_names{"easy", "normal", "hard"};

inline constexpr int max_rock_size = 4;

struct RockRules {
    enum class RockSplitMode : std::uint8_t { Burst, Momentum };

    /// By size, from 1: the radius of a circle of equal area.
    std::array<float, max_rock_size> radius{};
    std::array<int, max_rock_size> score{};  ///< Points, by size, from 1.
    FloatRange speed;                        ///< The starting speed of a rock that a wave spawns.
    float top_speed = 0;                     ///< A faster rock slows down to this speed.
    Angle spin;           ///< The maximum starting spin of a small rock, per second.
    float roughness = 0;  ///< How deeply outlines are indented; 0 makes circles.
    float density = 0;    ///< Mass per square unit.
    float bounce = 0;     ///< The coefficient of restitution.
    bool collide = true;  ///< Whether rocks collide with each other.
    int fragments = 0;    ///< How many pieces a rock above size 1 breaks into.
    RockSplitMode split = RockSplitMode::Burst;
    FloatRange burst;       ///< In Burst mode, the speed that fragments gain.
    Angle fan;              ///< In Momentum mode, the angle between fragments.
    float shot_mass = 0;    ///< In Momentum mode, the mass of the shot that breaks the rock.
    float drop_chance = 0;  ///< The probability that a broken rock leaves a pickup.

    float radius_of(int size) const { return radius.at(static_cast<std::size_t>(size - 1)); }
};

struct CollisionDamageRules {
    float harmful_speed = 0;  ///< The closing speed at which a collision costs a ship one hit.
    float double_speed = 0;   ///< The closing speed at which a collision costs a ship two hits.
    float wall_speed = 0;     ///< The closing speed at which a wall costs a ship one hit.
    float ship_bounce = 0;    ///< The coefficient of restitution of ships.
};

struct PickupRules {
    float radius = 0;
    float drift = 0;                  ///< The speed of a dropped pickup.
    Ticks lifetime;                   ///< How long a dropped pickup lasts.
    PerPickupKind<float> odds{};      ///< Weights for the random choice of a drop.
    PerPickupKind<Ticks> duration{};  ///< Set only for the boost_kinds.
    Angle spread_angle;
    float rapid_factor = 1;  ///< Multiplies the rate of fire.
    int pierce_count = 0;
    Ticks bomb_fuse;
    float bomb_radius = 0;
    int bomb_damage = 0;
};

/// Every gadget has a `wind_up` and an `energy`. GadgetDef::rule_keys says which other fields it
/// uses.
struct GadgetRules {
    Ticks wind_up;
    float energy = 0;  ///< The cost, as a fraction of a full charge.
    float range = 0;   ///< Measured between the user's hull and the target's.
    int amount = 0;    ///< Hits dealt or repaired, or ships launched.
    float speed = 0;
    float radius = 0;  ///< The blast radius.
    Ticks lasts;       ///< The duration of the effect, or of the fuse.
};

struct MineRules {
    float radius = 0;   ///< The radius within which a shot hits the mine.
    float trigger = 0;  ///< An enemy's hull within this distance lights the fuse.
    Ticks arming;       ///< The delay before a new mine can be triggered.
    Ticks life;
};

/// Tuning for the AI director (sim/modes/director.hpp). Stress adds to its intensity, which runs
/// from 0 to 1.
struct DirectorRules {
    ai::PacingParams pacing;
    ai::UcbParams ucb;       ///< For the bandit that chooses tactics.
    float hit_stress = 0;    ///< Stress when a player is hit.
    float scare_stress = 0;  ///< Stress when a player's shield takes a hit.
    float kill_stress = 0;   ///< Stress when a ship is destroyed near a player.
    float pressure = 0;      ///< Sorties are sent while the active ones weigh less than this.
    float growth = 0;        ///< Added to `pressure` for each wave.
    float escalation = 0;    ///< The fraction that each wave adds to the ships in a sortie.
    int promotion = 0;       ///< Waves per rank that the director's ships gain; 0 for no ranks.
    float rank_health = 0;   ///< The fraction that each rank adds to a ship's health.
    float rank_tempo = 0;    ///< The fraction that each rank adds to shot speed and burst rate.
    float rank_tokens = 0;   ///< Extra attack tokens per rank.
    Ticks interval;          ///< The minimum time between sorties.
    Ticks trial;             ///< A sortie that is still active is first scored after this long.
    float deflection = 0;    ///< The harm credited for a hit on the shield; a hull hit is 1.
    /// The harm per unit of weight that earns half the highest reward. A rules.toml may omit it.
    float half_reward = 2;
};

struct SpawnAndWaveTimingRules {
    Ticks mark;           ///< How long a spawn's position is marked before it appears.
    float clearance = 0;  ///< The distance to keep between a player and a spawn.
    Ticks respawn;        ///< From a player's death to the spawn mark of the next ship.
    Ticks spawn_shield;   ///< How long a new player ship is shielded.
    Ticks wave_pause;     ///< From the end of a wave to the first spawn mark of the next.
    int wave_repair = 0;  ///< Health, in hits, that a player regains between waves.
    Ticks steering;       ///< The interval between steering updates of ships and squads.
    Ticks token_turn;     ///< How long an attacker keeps its attack token while others wait.
    /// Stalemate timeout: after this long with no kill, threats seek the player.
    Ticks stalemate_timeout;
    float pull = 0;  ///< The acceleration of rocks in a stalemate, in units per second squared.
};

struct TerrainRules {
    float current_pull = 0;  ///< The acceleration towards a current's speed, in units/s^2.
    float fog_depth = 0;     ///< The depth of nebula that a ship can see through.
    float gate_cell = 0;     ///< The depth of one cell of the queue at a gate.
    /// Within this distance of a gate, a ship needs its next cell to move.
    float gate_queue = 0;
    Ticks gate_turn;  ///< After this long, traffic at a gate yields to the other direction.
};

struct MessagingRules {
    Ticks latency;  ///< The time that a message takes to arrive.
    Ticks repeat;   ///< The interval between one ship's calls or reports.

    float crumb_spacing = 0;  ///< The distance between breadcrumbs in a player's engine trail.
    Ticks crumb_life;
};

struct SquadTimingRules {
    Ticks relay_call;  ///< How long a call for reserves takes.
    /// How long a dropped relay cannot be shot, or recovered by its own squad.
    Ticks relay_casing;
    // How long each rule assignment lasts.
    Ticks cover;   ///< Shielding a wounded ally.
    Ticks fetch;   ///< Going after a dropped relay.
    Ticks avenge;  ///< Attacking the ship that destroyed the leader.
};

struct TargetCallOutRules {
    float range = 0;
    Angle half_angle;  ///< The maximum angle between the nose and the target (`slack` in TOML).
    Ticks lasts;       ///< How long a Wingman pursues the target.
    Ticks recall;      ///< How long a Wingman stays on the wing after a call-out with no target.
};

/// Bonus points, by what earns them.
struct BonusRules {
    int interrupt = 0;      ///< Hitting an enemy during its wind-up.
    int reloading = 0;      ///< Destroying an enemy while it reloads.
    int steal = 0;          ///< Taking a pickup that an enemy is flying to.
    int leader = 0;         ///< Destroying a squad's leader.
    int broken = 0;         ///< Destroying a ship while its squad sets up a pincer.
    int mine = 0;           ///< Shooting a mine.
    int shattered = 0;      ///< Shooting a rock that has been shoved.
    int relay_stolen = 0;   ///< Flying into a dropped relay.
    int relay_shot = 0;     ///< Shooting a dropped relay.
    float steal_range = 0;  ///< For `steal`, the enemy's maximum distance from the pickup.
    int wave = 0;           ///< Finishing a wave.
};

/// Tuning for the score multiplier, which is 1 plus the integer part of a player's heat
/// (sim/modes/scoring.hpp).
struct ScoreRules {
    int highest = 1;          ///< The maximum multiplier.
    float close = 0;          ///< A kill within this distance earns heat.
    float close_kill = 0;     ///< Heat for destroying a ship at close range.
    float close_rock = 0;     ///< Heat for destroying a rock at close range.
    float graze = 0;          ///< Heat for a near miss by an enemy shot, with no shield up.
    float graze_gap = 0;      ///< The maximum gap between a near miss and the hull.
    float counter = 0;        ///< Heat for any bonus except the wave bonus.
    Ticks hold;               ///< Heat starts to drain after this long with no risk.
    float drain = 0;          ///< Heat lost per second while it drains.
    float kept_when_hit = 0;  ///< The fraction of heat that is kept after a hit.
    /// Points for the first extra life; each gap grows by this much. 0 for none.
    int extra_life = 0;
    /// Overtime starts this long after the level's last milestone. A rules.toml may leave it out.
    Ticks overtime_after = to_ticks(45);
};

struct UpgradeRules {
    int at_start = 0;      ///< Upgrades that each player picks as the level begins.
    int each_wave = 0;     ///< Upgrades that each player picks with each wave after the first.
    float kinship = 1;     ///< Multiplies the odds of a family in which the player has an upgrade.
    Ticks cover;           ///< How long players are shielded after an upgrade is picked.
    float seek_range = 0;  ///< How far a homing or bouncing shot looks for a target.
    Ticks second_wind;     ///< The minimum remaining life of a shot that has bounced.
    PerkRules perks;
    RarityOdds odds{1, 0, 0, 0};
};

/// What enemies do about a player's habits (expedition/commander.hpp). Zero turns each one off.
struct CountermeasureRules {
    /// Enemies aim as if a player moved this much faster towards the shooter's right.
    float dodge_lead = 0;
    Ticks shield_wait;  ///< How long a wound-up attack is held while a player's shield is raised.
    float mined_pickups = 0;  ///< The chance that a pickup arrives with a mine beside it.
};

/// The rule that forces a duel's result (sim/modes/duel.hpp). A rules.toml may leave any of it out.
struct DuelRules {
    Ticks zone_after = to_ticks(45);      ///< When the safe zone starts to close.
    Ticks zone_closes_in = to_ticks(45);  ///< How long the zone takes to reach `zone_radius`.
    float zone_radius = 220;
    Ticks zone_hit_every = to_ticks(1.5f);  ///< The time outside the zone that costs one hit.
    Ticks time_limit = to_ticks(150);       ///< For a level that has no `time_limit` of its own.
    int kill_score = 1000;                  ///< Points for destroying the other player's ship.
};

struct DifficultyRules {
    int tokens = 1;       ///< Attack tokens per player.
    float reaction = 1;   ///< Multiplies the enemies' reaction delay.
    float aim_error = 1;  ///< Multiplies the enemies' aim error.
    int cunning = 1;      ///< A fact that brains and playbooks test to choose their tactics.
};

struct GameRules {
    RockRules rocks;
    CollisionDamageRules impacts;
    PickupRules pickups;
    PerGadget<GadgetRules> gadgets;
    MineRules mines;
    DirectorRules director;
    SpawnAndWaveTimingRules pacing;
    TerrainRules terrain;
    MessagingRules signals;
    SquadTimingRules squads;
    TargetCallOutRules call_outs;
    BonusRules bonus;
    ScoreRules score;
    UpgradeRules upgrades;
    CountermeasureRules countermeasures;
    DuelRules duel;
    std::array<DifficultyRules, 3> difficulty;

    const GadgetRules& gadget(Gadget which) const { return gadgets.at(index_of(which)); }
};

void read_rules(TableReader& table, GameRules& rules);
void read_rarity_odds(TableReader& table, RarityOdds& odds);

}  // namespace toroids
