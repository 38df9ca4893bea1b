// The rules that are not about one type of ship. assets/rules.toml gives every one of them, with
// its meaning and unit, and a level may override any.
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
inline const std::array<std::string, 7> item_names{"shield", "spread", "rapid", "pierce",
                                                   "repair", "bomb",   "relay"};
/// Those that a level can place: only a squad has a relay.
inline std::span<const std::string> power_up_names() {
    return std::span(item_names).first(index_of(PickupKind::Relay));
}
template <class T>
using PerPickupKind = std::array<T, 7>;

/// The items that last for a time, and not only for the moment they are taken.
inline constexpr std::array boosts{PickupKind::Shield, PickupKind::Spread, PickupKind::Rapid,
                                   PickupKind::Pierce};

enum class Difficulty : std::uint8_t { Easy, Normal, Hard };
inline const std::array<std::string, 3> difficulty_names{"easy", "normal", "hard"};

inline constexpr int largest_rock = 4;

struct RockRules {
    enum class SplitMode : std::uint8_t { Burst, Momentum };

    std::array<float, largest_rock> radius{};
    std::array<int, largest_rock> score{};
    FloatRange speed;
    float top_speed = 0;
    Angle spin;
    float roughness = 0;
    float density = 0;
    float bounce = 0;
    bool collide = true;
    int fragments = 0;
    SplitMode split = SplitMode::Burst;
    FloatRange burst;
    Angle fan;
    float shot_mass = 0;
    float drop_chance = 0;

    float radius_of(int size) const { return radius.at(static_cast<std::size_t>(size - 1)); }
};

struct ImpactRules {
    float harmful_speed = 0;
    float double_speed = 0;
    float wall_speed = 0;
    float ship_bounce = 0;
};

struct PickupRules {
    float radius = 0;
    float drift = 0;
    Ticks lifetime;
    PerPickupKind<float> odds{};
    PerPickupKind<Ticks> duration{};
    Angle spread_angle;
    float rapid_factor = 1;
    int pierce_count = 0;
    Ticks bomb_fuse;
    float bomb_radius = 0;
    int bomb_damage = 0;
};

/// The first three are for every gadget, and the rest for those that have a use for them.
struct GadgetRules {
    Ticks wind_up;
    float energy = 0;  ///< a share of a full charge
    float range = 0;   ///< between the user's hull and its target's
    int amount = 0;    ///< hits dealt or mended, or ships launched
    float speed = 0;
    float radius = 0;  ///< of a blast
    Ticks lasts;       ///< its effect, or its fuse
};

struct MineRules {
    float radius = 0;
    float trigger = 0;
    Ticks arming;
    Ticks life;
};

struct DirectorRules {
    ai::PacingParams tempo;
    ai::UcbParams temperament;
    float hit_stress = 0;
    float scare_stress = 0;
    float kill_stress = 0;
    float pressure = 0;
    float growth = 0;
    float escalation = 0;
    int promotion = 0;
    float rank_health = 0;
    float rank_tempo = 0;
    float rank_tokens = 0;
    Ticks interval;
    Ticks trial;
    float deflection = 0;
};

struct PacingRules {
    Ticks mark;
    float clearance = 0;
    Ticks respawn;
    Ticks spawn_shield;
    Ticks wave_pause;
    int wave_repair = 0;
    Ticks steering;
    Ticks token_turn;
    Ticks patience;
    float pull = 0;
};

struct TerrainRules {
    float current_pull = 0;
    float fog_depth = 0;
    float gate_cell = 0;
    float gate_queue = 0;
    Ticks gate_turn;
};

struct MessagingRules {
    Ticks latency;
    Ticks repeat;

    float crumb_spacing = 0;
    Ticks crumb_life;
};

struct SquadRules {
    Ticks relay_call;
    Ticks relay_casing;
    // How long each chore lasts.
    Ticks cover;
    Ticks fetch;
    Ticks avenge;
};

struct CallOutRules {
    float range = 0;
    Angle half_angle;
    Ticks lasts;
    Ticks recall;
};

struct BonusRules {
    int interrupt = 0;
    int reloading = 0;
    int steal = 0;
    int leader = 0;
    int broken = 0;
    int mine = 0;
    int shattered = 0;
    int relay_stolen = 0;
    int relay_shot = 0;
    float steal_range = 0;
    int wave = 0;
};

struct ScoreRules {
    int highest = 1;
    float close = 0;
    float close_kill = 0;
    float close_rock = 0;
    float graze = 0;
    float graze_gap = 0;
    float counter = 0;
    Ticks hold;
    float drain = 0;
    float kept_when_hit = 0;
    int extra_life = 0;
};

struct UpgradeRules {
    int at_start = 0;
    int each_wave = 0;
    float kinship = 1;
    Ticks cover;
    float seek_range = 0;
    Ticks second_wind;
    PerkRules perks;
};

struct DifficultyRules {
    int tokens = 1;
    float reaction = 1;
    float aim_error = 1;
    int cunning = 1;  ///< a fact, by which brains and playbooks choose their tactics
};

struct GameRules {
    RockRules rocks;
    ImpactRules impacts;
    PickupRules pickups;
    PerGadget<GadgetRules> gadgets;
    MineRules mines;
    DirectorRules director;
    PacingRules pacing;
    TerrainRules terrain;
    MessagingRules signals;
    SquadRules squads;
    CallOutRules call_outs;
    BonusRules bonus;
    ScoreRules score;
    UpgradeRules upgrades;
    std::array<DifficultyRules, 3> difficulty;

    const GadgetRules& gadget(Gadget which) const { return gadgets.at(index_of(which)); }
};

void read_rules(TableReader& table, GameRules& rules);

}  // namespace toroids
