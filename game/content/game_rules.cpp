#include "content/game_rules.hpp"

#include "content/toml/table_reader.hpp"

namespace toroids {
namespace {

constexpr FloatRange speed_range{0, 2000};
constexpr FloatRange score_range{0, 100000};

void read_rock_rules(TableReader& table, RockRules& rocks) {
    static const std::array<std::string, 2> split_names{"burst", "momentum"};
    table.section("size", [&](TableReader& sizes) {
        for (std::size_t i = 0; i < max_rock_size; ++i) {
            sizes.section(std::to_string(i + 1), [&](TableReader& size) {
                size.read("radius", rocks.radius.at(i), {8, 300});
                size.read("score", rocks.score.at(i), score_range);
            });
        }
    });
    table.read("speed", rocks.speed, speed_range);
    table.read("top_speed", rocks.top_speed, speed_range);
    table.read("spin", rocks.spin, {0, 720});
    table.read("roughness", rocks.roughness, {0, 0.4f});
    table.read("density", rocks.density, {0.001f, 100});
    table.read("bounce", rocks.bounce, fraction);
    table.read("collide", rocks.collide);
    table.read("fragments", rocks.fragments, {0, 4});
    table.read("split", rocks.split, split_names);
    table.read("burst", rocks.burst, speed_range);
    table.read("fan", rocks.fan, {0, 180});
    table.read("shot_mass", rocks.shot_mass, {0, 10000});
    table.read("drop_chance", rocks.drop_chance, fraction);
}

void read_pickup_rules(TableReader& table, PickupRules& pickups) {
    table.read("radius", pickups.radius, {1, 200});
    table.read("drift", pickups.drift, speed_range);
    table.read("lifetime", pickups.lifetime, up_to_an_hour);
    const auto read_kind = [&](PickupKind kind,
                               const TableReader::TableReadCallback& read_extra_keys = {}) {
        const std::size_t i = index_of(kind);
        table.section(pickup_names.at(i), [&](TableReader& t) {
            t.read("odds", pickups.odds.at(i), {0, 1000});
            if (std::ranges::count(boost_kinds, kind) > 0)
                t.read("duration", pickups.duration.at(i), up_to_an_hour);
            if (read_extra_keys) read_extra_keys(t);
        });
    };
    read_kind(PickupKind::Shield);
    read_kind(PickupKind::Spread,
              [&](TableReader& t) { t.read("angle", pickups.spread_angle, {0, 180}); });
    read_kind(PickupKind::Rapid,
              [&](TableReader& t) { t.read("factor", pickups.rapid_factor, {1, 10}); });
    read_kind(PickupKind::Pierce,
              [&](TableReader& t) { t.read("count", pickups.pierce_count, {0, 100}); });
    read_kind(PickupKind::Repair);
    read_kind(PickupKind::Bomb, [&](TableReader& t) {
        t.read("fuse", pickups.bomb_fuse, up_to_an_hour);
        t.read("radius", pickups.bomb_radius, {0, 2000});
        t.read("damage", pickups.bomb_damage, {0, 1000});
    });
}

void read_one_gadget_rules(TableReader& table, const GadgetDef& gadget, GadgetRules& rules) {
    table.read("wind_up", rules.wind_up, {0.1f, 60});
    table.read("energy", rules.energy, fraction);
    for (const std::string_view key : gadget.rule_keys) {
        if (key == "range") table.read(key, rules.range, {1, 5000});
        if (key == "repair" || key == "damage" || key == "count")
            table.read(key, rules.amount, {0, 100});
        if (key == "speed") table.read(key, rules.speed, {1, 2000});
        if (key == "radius") table.read(key, rules.radius, {1, 2000});
        if (key == "lasts" || key == "fuse") table.read(key, rules.lasts, up_to_an_hour);
    }
}

void read_gadget_rules(TableReader& table, PerGadget<GadgetRules>& gadgets) {
    for (std::size_t i = 0; i < gadget_defs.size(); ++i) {
        table.section(gadget_defs.at(i).name, [&](TableReader& section) {
            read_one_gadget_rules(section, gadget_defs.at(i), gadgets.at(i));
        });
    }
}

void read_director_rules(TableReader& table, DirectorRules& director) {
    ai::PacingParams& params = director.pacing;
    table.read("peak_at", params.peak_at, fraction);
    table.read("calm_at", params.calm_at, fraction);
    float fade = params.fade * ticks_per_second;
    table.read("fade", fade, fraction);
    params.fade = fade / ticks_per_second;
    table.read("longest_build_up", params.longest_build_up, up_to_an_hour);
    table.read("peak", params.peak, up_to_an_hour);
    table.read("shortest_lull", params.shortest_lull, up_to_an_hour);
    table.read("longest_lull", params.longest_lull, up_to_an_hour);
    table.read("hit_stress", director.hit_stress, fraction);
    table.read("scare_stress", director.scare_stress, fraction);
    table.read("kill_stress", director.kill_stress, fraction);
    table.read("pressure", director.pressure, {0, 1000});
    table.read("growth", director.growth, {0, 1000});
    table.read("escalation", director.escalation, {0, 10});
    table.read("promotion", director.promotion, {0, 1000});
    table.read("rank_health", director.rank_health, {0, 10});
    table.read("rank_tempo", director.rank_tempo, {0, 1});
    table.read("rank_tokens", director.rank_tokens, {0, 10});
    table.read("interval", director.interval, {0.1f, 3600});
    table.read("trial", director.trial, {1, 3600});
    table.read("deflection", director.deflection, fraction);
    if (table.find("half_reward")) table.read("half_reward", director.half_reward, {0.01f, 100});
    table.read("curiosity", director.ucb.curiosity, {0, 100});
    table.read("memory", director.ucb.memory, {0.1f, 1});
}

void read_score_rules(TableReader& table, ScoreRules& score) {
    constexpr FloatRange heat_range{0, 100};
    table.read("highest", score.highest, {1, 99});
    table.read("close", score.close, {0, 5000});
    table.read("close_kill", score.close_kill, heat_range);
    table.read("close_rock", score.close_rock, heat_range);
    table.read("graze", score.graze, heat_range);
    table.read("graze_gap", score.graze_gap, {0, 1000});
    table.read("counter", score.counter, heat_range);
    table.read("hold", score.hold, up_to_an_hour);
    table.read("drain", score.drain, heat_range);
    table.read("kept_when_hit", score.kept_when_hit, fraction);
    table.read("extra_life", score.extra_life, {0, 1e7f});
    if (table.find("overtime_after"))
        table.read("overtime_after", score.overtime_after, {1, 86400});
}

void read_duel_rules(TableReader& table, DuelRules& rules) {
    const auto read_if_given = [&](std::string_view key, auto& value, FloatRange range) {
        if (table.find(key)) table.read(key, value, range);
    };
    read_if_given("zone_after", rules.zone_after, {0, 86400});
    read_if_given("zone_closes_in", rules.zone_closes_in, {0.1f, 86400});
    read_if_given("zone_radius", rules.zone_radius, {0, 100000});
    read_if_given("zone_hit_every", rules.zone_hit_every, {0.1f, 3600});
    read_if_given("time_limit", rules.time_limit, {1, 86400});
    read_if_given("kill_score", rules.kill_score, {0, 100000});
}

void read_upgrade_rules(TableReader& table, UpgradeRules& upgrades) {
    table.read("at_start", upgrades.at_start, {0, 99});
    table.read("each_wave", upgrades.each_wave, {0, 99});
    table.read("kinship", upgrades.kinship, {0.01f, 100});
    table.read("cover", upgrades.cover, up_to_an_hour);
    table.read("seek_range", upgrades.seek_range, {0, 5000});
    table.read("second_wind", upgrades.second_wind, {0, 10});
    for (const PerkRuleKey& key : perk_rule_keys) {
        if (table.find(key.name))
            std::visit([&](auto rule) { table.read(key.name, upgrades.perks.*rule, key.range); },
                       key.rule);
    }
    if (table.find("odds"))
        table.section("odds", [&](TableReader& t) { read_rarity_odds(t, upgrades.odds); });
}

void read_pacing_rules(TableReader& table, SpawnAndWaveTimingRules& pacing) {
    table.read("mark", pacing.mark, {0.1f, 60});
    table.read("clearance", pacing.clearance, {0, 5000});
    table.read("respawn", pacing.respawn, up_to_an_hour);
    table.read("spawn_shield", pacing.spawn_shield, up_to_an_hour);
    table.read("wave_pause", pacing.wave_pause, up_to_an_hour);
    table.read("wave_repair", pacing.wave_repair, {0, 10000});
    table.read("steering", pacing.steering, {0.01f, 0.1f});
    table.read("token_turn", pacing.token_turn, {0.1f, 3600});
    table.read("patience", pacing.stalemate_timeout, {1, 86400});
    table.read("pull", pacing.pull, speed_range);
}

}  // namespace

void read_rarity_odds(TableReader& table, RarityOdds& odds) {
    for (std::size_t i = 0; i < odds.size(); ++i)
        table.read(rarity_names.at(i), odds.at(i), {0, 1000});
}

void read_rules(TableReader& table, GameRules& rules) {
    table.section("rocks", [&](TableReader& t) { read_rock_rules(t, rules.rocks); });
    table.section("impacts", [&](TableReader& t) {
        t.read("harmful_speed", rules.impacts.harmful_speed, {0, 10000});
        t.read("double_speed", rules.impacts.double_speed, {1, 10000});
        t.read("wall_speed", rules.impacts.wall_speed, {1, 10000});
        t.read("ship_bounce", rules.impacts.ship_bounce, fraction);
    });
    table.section("pickups", [&](TableReader& t) { read_pickup_rules(t, rules.pickups); });
    table.section("gadgets", [&](TableReader& t) { read_gadget_rules(t, rules.gadgets); });
    table.section("mines", [&](TableReader& t) {
        t.read("radius", rules.mines.radius, {1, 200});
        t.read("trigger", rules.mines.trigger, {1, 2000});
        t.read("arming", rules.mines.arming, up_to_an_hour);
        t.read("life", rules.mines.life, {0.1f, 600});
    });
    table.section("director", [&](TableReader& t) { read_director_rules(t, rules.director); });
    table.section("pacing", [&](TableReader& t) { read_pacing_rules(t, rules.pacing); });
    table.section("terrain", [&](TableReader& t) {
        t.read("current_pull", rules.terrain.current_pull, {0, 20000});
        t.read("fog_depth", rules.terrain.fog_depth, {0, 5000});
        t.read("gate_cell", rules.terrain.gate_cell, {1, 500});
        t.read("gate_queue", rules.terrain.gate_queue, {1, 2000});
        t.read("gate_turn", rules.terrain.gate_turn, {1, 3600});
    });
    table.section("signals", [&](TableReader& t) {
        t.read("latency", rules.signals.latency, {0, 10});
        t.read("repeat", rules.signals.repeat, {0.1f, 60});

        t.read("crumb_spacing", rules.signals.crumb_spacing, {10, 1000});
        t.read("crumb_life", rules.signals.crumb_life, up_to_an_hour);
    });
    table.section("squads", [&](TableReader& t) {
        t.read("relay_call", rules.squads.relay_call, up_to_an_hour);
        t.read("relay_casing", rules.squads.relay_casing, up_to_an_hour);
        t.read("cover", rules.squads.cover, up_to_an_hour);
        t.read("fetch", rules.squads.fetch, up_to_an_hour);
        t.read("avenge", rules.squads.avenge, up_to_an_hour);
    });
    table.section("call_outs", [&](TableReader& t) {
        t.read("range", rules.call_outs.range, {1, 5000});
        t.read("slack", rules.call_outs.half_angle, {1, 90});
        t.read("lasts", rules.call_outs.lasts, up_to_an_hour);
        t.read("recall", rules.call_outs.recall, up_to_an_hour);
    });
    table.section("bonus", [&](TableReader& t) {
        t.read("interrupt", rules.bonus.interrupt, score_range);
        t.read("reloading", rules.bonus.reloading, score_range);
        t.read("steal", rules.bonus.steal, score_range);
        t.read("leader", rules.bonus.leader, score_range);
        t.read("broken", rules.bonus.broken, score_range);
        t.read("mine", rules.bonus.mine, score_range);
        t.read("shattered", rules.bonus.shattered, score_range);
        t.read("relay_stolen", rules.bonus.relay_stolen, score_range);
        t.read("relay_shot", rules.bonus.relay_shot, score_range);
        t.read("steal_range", rules.bonus.steal_range, {0, 5000});
        t.read("wave", rules.bonus.wave, score_range);
    });
    table.section("score", [&](TableReader& t) { read_score_rules(t, rules.score); });
    table.section("upgrades", [&](TableReader& t) { read_upgrade_rules(t, rules.upgrades); });
    if (table.find("countermeasures")) {
        table.section("countermeasures", [&](TableReader& t) {
            t.read("dodge_lead", rules.countermeasures.dodge_lead, {-2000, 2000});
            t.read("shield_wait", rules.countermeasures.shield_wait, {0, 60});
            t.read("mined_pickups", rules.countermeasures.mined_pickups, fraction);
        });
    }
    if (table.find("duel"))
        table.section("duel", [&](TableReader& t) { read_duel_rules(t, rules.duel); });
    table.section("difficulty", [&](TableReader& difficulties) {
        for (std::size_t i = 0; i < difficulty_names.size(); ++i) {
            difficulties.section(difficulty_names.at(i), [&](TableReader& t) {
                t.read("tokens", rules.difficulty.at(i).tokens, {0, 100});
                t.read("reaction", rules.difficulty.at(i).reaction, {0, 10});
                t.read("aim_error", rules.difficulty.at(i).aim_error, {0, 10});
                t.read("cunning", rules.difficulty.at(i).cunning, {0, 2});
            });
        }
    });
}

}  // namespace toroids
