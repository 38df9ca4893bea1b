// Perks are the effects that only upgrades give. assets/upgrades.toml says what each one means.
//
// To add a perk, give it a field in PerkStats and a row in perk_defs, and write its effect in
// sim/combat/perks.cpp. Any tuning numbers and running state that it needs are declared here too.
#pragma once

#include <array>
#include <string_view>
#include <variant>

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
});

/// Tuning that no upgrade changes, from `[upgrades]` in assets/rules.toml.
struct PerkRules {
    Ticks capacitor_charge;
    float splinter_speed = 0;
    Ticks splinter_life;
    float nova_needs = 0;  ///< The fraction of the shield's charge that a nova requires.
    float nova_cost = 0;   ///< The fraction of the shield's charge that a nova uses.
    float magnet_speed = 0;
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
});

/// The state that one ship's perks keep between ticks. A new ship starts with the defaults.
struct PerkState {
    Ticks decoy_ready;  ///< When the next decoy may be dropped.
    Ticks mine_ready;   ///< When the next mine may be laid.
    float scrap = 0;    ///< Salvage from kills. At 1 it repairs one hit.
};

}  // namespace toroids
