// The definitions of the Expedition mode, from assets/expedition/. Each of those files explains its
// keys.
#pragma once

#include "content/levels/level_def.hpp"
#include "expedition/arena_def.hpp"
#include "match/player_habits.hpp"

namespace toroids {

enum class HullId : std::uint8_t {};
enum class UnlockId : std::uint8_t {};
enum class UnitId : std::uint8_t {};
enum class GarrisonId : std::uint8_t {};
enum class HazardId : std::uint8_t {};
enum class BossId : std::uint8_t {};
enum class RunEventId : std::uint8_t {};
enum class CountermeasureId : std::uint8_t {};

enum class SectorKind : std::uint8_t { Battle, Elite, Depot, RunEvent, Boss };
inline const std::array<std::string, 5> sector_kind_names{"battle", "elite", "depot", "event",
                                                          "boss"};
constexpr bool is_fight(SectorKind kind) {
    return kind != SectorKind::Depot && kind != SectorKind::RunEvent;
}

enum class SectorObjective : std::uint8_t { Clear, Survive, Raid, Relay, Reach, Escort, Boss };
inline const std::array<std::string, 7> sector_objective_names{"clear", "survive", "raid", "relay",
                                                               "reach", "escort",  "boss"};

/// What a player has achieved over all runs.
struct Achievements {
    int runs = 0;     ///< The runs that have ended.
    int regions = 0;  ///< The most regions cleared in one run.
    int medals = 0;
};

struct UnlockDef {
    std::string text;  ///< What the player must do, such as "Clear the first region".
    Achievements needs;

    bool is_met_by(const Achievements& have) const {
        return have.runs >= needs.runs && have.regions >= needs.regions &&
               have.medals >= needs.medals;
    }
};

/// A ship that a player can choose to fly.
struct PlayerHullDef {
    std::string title;
    std::string text;
    std::string prompt;  ///< Says how to fly it, in the first sector of a run.
    ShipTypeId ship{};
    std::optional<UnlockId> unlock;
    std::vector<UpgradeId> upgrades;  ///< What the hull starts an Expedition with.
};

/// A rank of difficulty. Each rank has the rules of those before it too.
struct DifficultyRankDef {
    std::string title;
    std::string text;
    TomlNode rules;  ///< As a level's `[rules]`.
    int extra_countermeasures = 0;
};

/// Ships that a wave brings together.
struct UnitDef {
    float cost = 1;  ///< The share of a wave's budget that the unit uses.
    TomlNode ships;  ///< Counts by ship type, as in a level's `[[squad]]`.
    bool is_squad = false;
    std::optional<TomlNode> reserves;
    std::optional<DoctrineId> doctrine;  ///< A countermeasure's doctrine overrides this.
};

struct GarrisonDef {
    std::string title;
    std::string text;
    std::vector<std::pair<UnitId, float>> units;  ///< Each with its relative odds.
    bool has_depot = false;
    int from_region = 1;  ///< Counted from 1.
};

struct HazardDef {
    std::string title;
    std::string text;
    TomlNode rules;
    int rocks = 4;                    ///< The large rocks to which each wave tops the arena up.
    std::optional<TomlNode> trigger;  ///< As a level's `[[trigger]]`.
};

struct BossDef {
    std::string title;
    std::string hint;
    ShipTypeId ship{};
    float health = 1;  ///< Multiplies the health of the ship's type.
    bool has_depot = false;
};

struct RegionDef {
    std::string title;
    std::string text;  ///< What is different about its fights.
    BackdropId backdrop{};
    /// The kinds of sector in each column of the map, before the boss.
    std::vector<std::vector<SectorKind>> columns;
    FloatRange budget;      ///< The cost of one wave, in the first column and at the boss.
    FloatRange enemy_rank;  ///< The rank of the enemies, in the first column and at the boss.
    int waves = 4;
    UnitId elite{};         ///< The elite squad.
    UnitId relay_squad{};   ///< The squad of a relay hunt.
    UnitId ambush_squad{};  ///< Each half of an ambush, and the relief of a wounded boss.
    std::vector<BossId> bosses;
    RarityOdds odds{};
    std::vector<std::string> places;  ///< Names for sectors and beacons.
    TomlNode rules;
};

/// Which upgrades an offer is drawn from. With neither field set, it is drawn from all.
struct OfferKind {
    std::optional<UpgradeFamily> family;
    bool is_rare = false;

    friend bool operator==(const OfferKind&, const OfferKind&) = default;
};

/// What a reward or an event does to a run. In co-op, all but the credits and the rerolls apply to
/// each player.
struct RunEffects {
    int credits = 0;
    int rerolls = 0;
    int lives = 0;
    int damage = 0;  ///< Hits to the hull, which never destroy it. A negative number mends.
    std::optional<OfferKind> offer;  ///< A choice of upgrade.
    bool loses_upgrade = false;      ///< The latest upgrade that could be sold is lost.
    int unwatched_fights = 0;  ///< The commander takes no countermeasure for this many fights.
    int alert_fights = 0;      ///< Enemies have one more rank for this many fights.
};

struct RewardDef {
    RunEffects effects;
    float odds = 1;
};

struct EventOptionDef {
    std::string label;
    RunEffects effects;
    float chance = 1;    ///< The chance of `effects`.
    RunEffects failure;  ///< What happens otherwise.
};

struct RunEventDef {
    std::string title;
    std::string text;
    std::vector<EventOptionDef> options;
};

/// What the commander does about one habit.
struct CountermeasureDef {
    Habit habit{};
    float threshold = 0.5f;  ///< The least share of its chances at which a habit is noticed.
    int min_chances = 1;
    std::string observation;  ///< Has the placeholders {count} and {chances}.
    std::string response;
    std::string advice;      ///< How the player can exploit the response.
    std::string withdrawal;  ///< What the commander says on giving the countermeasure up.
    TomlNode rules;
    std::vector<UnitId> sends;  ///< Each wave gets one of these, in turn, out of its budget.
    std::optional<PlaybookId> playbook;  ///< For every squad with a leader.
    std::optional<DoctrineId> doctrine;  ///< For every squad with none.
};

/// What the commander says when it has no countermeasure to announce.
struct CommanderLines {
    std::string greeting;   ///< Before the first fight.
    std::string no_habit;   ///< When it has noticed nothing.
    std::string unwatched;  ///< While an event keeps it from watching.
    std::string victory;    ///< When the players have lost the run.
    std::string defeat;     ///< When the players have won it.
};

struct EconomyDef {
    int lives = 3;
    int credits = 0;
    int rerolls = 0;
    int offer_size = 3;
    int depot_stock = 4;
    float kinship = 1;  ///< Multiplies the odds of a family in which the player has an upgrade.
    float partner_odds = 1;  ///< Multiplies the odds of an upgrade that would lead to an evolution.
    std::array<int, 4> upgrade_prices{};  ///< Indexed by UpgradeRarity.
    float resale = 0.5f;                  ///< The share of its price that an upgrade sells for.
    int mend_price = 0;                   ///< For each hit of hull.
    int life_price = 0;
    int reroll_price = 0;
    int skip_credits = 0;        ///< Paid for turning down a reward's upgrades.
    int counter_credits = 0;     ///< Paid for each enemy ploy that is countered.
    int counters_for_medal = 3;  ///< A medal needs this many counters of its ploy in one run.
    std::vector<RewardDef> battle_rewards;
    RunEffects elite_reward;
    RunEffects boss_reward;
};

/// Tuning for the sector generator.
struct SectorTuning {
    std::array<float, sector_objective_names.size()> objective_odds{};
    Ticks time_limit;
    Ticks boss_time_limit;
    Ticks survival_time;
    int elite_rank = 0;  ///< Added to the rank of an elite squad.
    int relays = 2;      ///< The quota of a relay hunt.
    int depots = 3;      ///< The quota of a raid.
    int depot_health = 1;
    int freighter_health = 1;
    std::string first_prompt;   ///< Tells a new player how to fly.
    float escort_distance = 1;  ///< How far the freighter tours before it turns for the exit.
    TomlNode rules;
};

struct CodexEntry {
    ShipTypeId ship{};
    std::string title;
    std::string mind;  ///< The AI technique that flies the ship.
    std::string text;
    std::string tell;
    std::string counter;
    std::string trial;  ///< The name of a level, such as "trials/sniper". It may be empty.
};

struct ExpeditionDef {
    Assets assets;
    DefinitionTable<UnlockId, UnlockDef> unlocks;
    DefinitionTable<HullId, PlayerHullDef> hulls;  ///< The first is the default.
    std::vector<DifficultyRankDef> ranks;
    DefinitionTable<ArenaId, ArenaDef> arenas;
    DefinitionTable<UnitId, UnitDef> units;
    DefinitionTable<GarrisonId, GarrisonDef> garrisons;
    DefinitionTable<HazardId, HazardDef> hazards;
    DefinitionTable<BossId, BossDef> bosses;
    std::vector<RegionDef> regions;
    SectorTuning sectors;
    DefinitionTable<RunEventId, RunEventDef> events;
    std::string commander_name;
    CommanderLines commander_lines;
    int max_countermeasures = 2;
    DefinitionTable<CountermeasureId, CountermeasureDef> countermeasures;
    EconomyDef economy;
    std::vector<CodexEntry> codex;

    /// Returns the unlock that an upgrade asks for, or nothing if it needs none.
    std::optional<UnlockId> unlock_of(UpgradeId upgrade) const {
        return unlocks.find(assets.upgrades[upgrade].unlock);
    }
};

/// Reads the `expedition` folder among the sources of `assets`. Throws ContentError.
std::shared_ptr<const ExpeditionDef> read_expedition(const Assets& assets);

}  // namespace toroids
