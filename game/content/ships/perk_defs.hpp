// Perks are the effects that only upgrades give. assets/upgrades.toml says what each one means.
//
// To add a perk, give it a field in PerkStats and a row in perk_defs, and write its effect in
// sim/combat/. Any tuning numbers and running state that it needs are declared here too.
#pragma once

#include <array>
#include <string_view>
#include <variant>

#include <optional>
#include "content/toml/toml_node.hpp"

namespace toroids {

/// How much of each perk a ship has. The defaults have no effect.
struct PerkStats {
    int splinters = 0;
    int capacitor = 0;
    float parry = 0;
    int ram = 0;
    int mirror = 0;
    float nova = 0;
    float jump_blast = 0;
    float salvage = 0;
    float mines = 0;
    float jammer = 0;
    Ticks decoy;
    float noise = 1;
    float magnet = 0;
    float boosts = 1;
    float daring = 0;
    int wingman = 0;
    int drones = 0;
    float drone_rate = 1;
    int drone_copy = 0;
    float cloak = 0;
    int ambush = 0;
    float visibility = 1;
    int dash = 0;
    int far_damage = 0;
    int close_damage = 0;
    int rear_damage = 0;
    int exploit = 0;
    float missiles = 0;
    float death_blast = 0;
    float pulse = 0;
    int retaliate = 0;
    float desperation = 0;
    float momentum = 0;
    float steadiness = 0;
    float siphon = 0;
    float regeneration = 0;
    Ticks stun;
    int wiretap = 0;
    int forgery = 0;
    int turncoats = 0;
    float false_sightings = 0;
    float hesitation = 1;
    float scramble = 1;
    int crosstalk = 0;
};

/// What a level must have for a perk to be of use. An upgrade is offered only if the level meets
/// the last PerkRequirement, in the order below, that any of its perks has.
enum class PerkRequirement : std::uint8_t { None, Enemies, LeadersOrRelays, NoWingmanYet };

struct PerkDef {
    std::string_view name;  ///< The perk's key in an upgrade's `add` and `scale`.
    FloatRange range;       ///< Upgrades cannot take the perk outside this range.
    std::variant<float PerkStats::*, int PerkStats::*, Ticks PerkStats::*> stat;
    PerkRequirement requirement = PerkRequirement::None;
};

inline constexpr auto perk_defs = std::to_array<PerkDef>({
    {"splinters", {0, 16}, &PerkStats::splinters},
    {"capacitor", {0, 20}, &PerkStats::capacitor},
    {"parry", {0, 100}, &PerkStats::parry, PerkRequirement::Enemies},
    {"ram", {0, 100}, &PerkStats::ram},
    {"mirror", {0, 100}, &PerkStats::mirror, PerkRequirement::Enemies},
    {"nova", {0, 1000}, &PerkStats::nova},
    {"jump_blast", {0, 1000}, &PerkStats::jump_blast},
    {"salvage", {0, 1}, &PerkStats::salvage, PerkRequirement::Enemies},
    {"mines", {0, 5}, &PerkStats::mines, PerkRequirement::Enemies},
    {"jammer", {0, 2000}, &PerkStats::jammer, PerkRequirement::LeadersOrRelays},
    {"decoy", {0, 600}, &PerkStats::decoy, PerkRequirement::Enemies},
    {"noise", {0, 1}, &PerkStats::noise, PerkRequirement::Enemies},
    {"magnet", {0, 2000}, &PerkStats::magnet},
    {"boosts", {0.1f, 10}, &PerkStats::boosts},
    {"daring", {0, 1}, &PerkStats::daring},
    {"wingman", {0, 1}, &PerkStats::wingman, PerkRequirement::NoWingmanYet},
    {"drones", {0, 8}, &PerkStats::drones, PerkRequirement::Enemies},
    {"drone_rate", {0.1f, 10}, &PerkStats::drone_rate, PerkRequirement::Enemies},
    {"drone_copy", {0, 1}, &PerkStats::drone_copy, PerkRequirement::Enemies},
    {"cloak", {0, 10}, &PerkStats::cloak, PerkRequirement::Enemies},
    {"ambush", {0, 20}, &PerkStats::ambush, PerkRequirement::Enemies},
    {"visibility", {0.1f, 2}, &PerkStats::visibility, PerkRequirement::Enemies},
    {"dash", {0, 100}, &PerkStats::dash},
    {"far_damage", {0, 20}, &PerkStats::far_damage, PerkRequirement::Enemies},
    {"close_damage", {0, 20}, &PerkStats::close_damage, PerkRequirement::Enemies},
    {"rear_damage", {0, 20}, &PerkStats::rear_damage, PerkRequirement::Enemies},
    {"exploit", {0, 20}, &PerkStats::exploit, PerkRequirement::Enemies},
    {"missiles", {0, 10}, &PerkStats::missiles},
    {"death_blast", {0, 1000}, &PerkStats::death_blast, PerkRequirement::Enemies},
    {"pulse", {0, 1000}, &PerkStats::pulse},
    {"retaliate", {0, 24}, &PerkStats::retaliate},
    {"desperation", {0, 2}, &PerkStats::desperation},
    {"momentum", {0, 5}, &PerkStats::momentum},
    {"steadiness", {0, 5}, &PerkStats::steadiness},
    {"siphon", {0, 1}, &PerkStats::siphon, PerkRequirement::Enemies},
    {"regeneration", {0, 60}, &PerkStats::regeneration},
    {"stun", {0, 10}, &PerkStats::stun, PerkRequirement::Enemies},
    {"wiretap", {0, 1}, &PerkStats::wiretap, PerkRequirement::Enemies},
    {"forgery", {0, 1}, &PerkStats::forgery, PerkRequirement::LeadersOrRelays},
    {"turncoats", {0, 6}, &PerkStats::turncoats, PerkRequirement::LeadersOrRelays},
    {"false_sightings", {0, 60}, &PerkStats::false_sightings, PerkRequirement::Enemies},
    {"hesitation", {0.1f, 5}, &PerkStats::hesitation, PerkRequirement::Enemies},
    {"scramble", {0.1f, 10}, &PerkStats::scramble, PerkRequirement::Enemies},
    {"crosstalk", {0, 10}, &PerkStats::crosstalk, PerkRequirement::Enemies},
});

/// Tuning that no upgrade changes, from `[upgrades]` in assets/rules.toml, which explains each
/// field. A rules.toml may leave these out.
struct PerkRules {
    Ticks capacitor_charge;
    float splinter_speed = 0;
    Ticks splinter_life;
    float nova_needs = 0;  ///< The fraction of the shield's charge that a nova requires.
    float nova_cost = 0;   ///< The fraction of the shield's charge that a nova uses.
    float magnet_speed = 0;
    Ticks drone_rebuild = to_ticks(6);
    float drone_spacing = 70;
    float cloak_range = 130;
    Ticks ambush_time = to_ticks(1);
    float dash_speed = 950;
    Ticks dash_time = to_ticks(0.35f);
    float far_range = 450;
    float close_range = 200;
    float missile_speed = 480;
    float missile_blast = 45;
    Ticks pulse_interval = to_ticks(3);
    Ticks retaliation_interval = to_ticks(1);
    Ticks false_sighting_time = to_ticks(3);
    float false_sighting_range = 380;
};

struct PerkRuleKey {
    std::string_view name;
    FloatRange range;  ///< In seconds, for a time.
    std::variant<float PerkRules::*, Ticks PerkRules::*> rule;
};

inline constexpr auto perk_rule_keys = std::to_array<PerkRuleKey>({
    {"capacitor_charge", {0, 3600}, &PerkRules::capacitor_charge},
    {"splinter_speed", {1, 2000}, &PerkRules::splinter_speed},
    {"splinter_life", {0.01f, 10}, &PerkRules::splinter_life},
    {"nova_needs", {0, 1}, &PerkRules::nova_needs},
    {"nova_cost", {0, 1}, &PerkRules::nova_cost},
    {"magnet_speed", {0, 2000}, &PerkRules::magnet_speed},
    {"drone_rebuild", {0.1f, 600}, &PerkRules::drone_rebuild},
    {"drone_spacing", {20, 500}, &PerkRules::drone_spacing},
    {"cloak_range", {0, 5000}, &PerkRules::cloak_range},
    {"ambush_time", {0, 60}, &PerkRules::ambush_time},
    {"dash_speed", {1, 2000}, &PerkRules::dash_speed},
    {"dash_time", {0.01f, 10}, &PerkRules::dash_time},
    {"far_range", {0, 5000}, &PerkRules::far_range},
    {"close_range", {0, 5000}, &PerkRules::close_range},
    {"missile_speed", {1, 2000}, &PerkRules::missile_speed},
    {"missile_blast", {0, 400}, &PerkRules::missile_blast},
    {"pulse_interval", {0.1f, 600}, &PerkRules::pulse_interval},
    {"retaliation_interval", {0.1f, 600}, &PerkRules::retaliation_interval},
    {"false_sighting_time", {0.1f, 60}, &PerkRules::false_sighting_time},
    {"false_sighting_range", {0, 5000}, &PerkRules::false_sighting_range},
});

/// The shapes that a player's escort drones can hold.
enum class DroneFormation : std::uint8_t { Wedge, Ring, Screen };
inline const std::array<std::string, 3> drone_formation_names{"wedge", "ring", "screen"};

enum class UpgradeRarity : std::uint8_t { Common, Uncommon, Rare, Evolution };
inline const std::array<std::string, 4> rarity_names{"common", "uncommon", "rare", "evolution"};
/// The relative odds of offering an upgrade, indexed by UpgradeRarity.
using RarityOdds = std::array<float, 4>;

/// The state that one ship's perks keep between ticks. A new ship starts with the defaults.
struct PerkState {
    Ticks decoy_ready;  ///< When the next decoy may be dropped.
    Ticks mine_ready;   ///< When the next mine may be laid.
    float repair = 0;   ///< Builds up from `salvage` and `regeneration`. At 1 it repairs one hit.
    Ticks missile_ready;
    Ticks pulse_ready;
    Ticks retaliation_ready;
    Ticks drone_ready;                 ///< When the next lost drone is rebuilt.
    bool has_launched_drones = false;  ///< The ship has had all of its drones out.
    Ticks last_exposed;                ///< When the ship last fired or was struck.
    bool is_cloaked = false;
    Ticks ambush_until;
    Ticks false_sighting_ready;
    /// Where enemies believe the ship to be, and until when.
    std::optional<std::pair<Point, Ticks>> false_sighting;
};

}  // namespace toroids
