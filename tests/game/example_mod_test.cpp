// Tests of the example mod, and of how mods add to Endless and to Expeditions.
#include <set>

#include "brains/think.hpp"
#include "content/mods/mod_folder.hpp"
#include "content/mods/mod_sources.hpp"
#include "expedition/run_offers.hpp"
#include "expedition/sector_generator.hpp"
#include "match/state_hash.hpp"
#include "support/catch.hpp"
#include "support/expedition_metrics.hpp"
#include "support/recorded_match.hpp"

using namespace toroids;

namespace {

void add_scarab_mod(AssetSources& sources) {
    const auto folder = test::source_dir() / "mods/scarab";
    add_mod(sources, read_mod_def("scarab", folder), read_mod_files(folder, sources));
}

void add_mod_of_files(AssetSources& sources, std::vector<ContentSourceFile> files) {
    files.push_back({"mod.toml", "name = 'Wasp'"});
    add_mod(sources, {.id = "wasp", .name = "Wasp", .folder = "wasp"}, files);
}

// A second mod, with one of each thing that a mod can add to the two modes.
void add_wasp_mod(AssetSources& sources) {
    const std::string ship = R"(
        brain = "raider"
        art.colour = "#ffff00"
        handling = { thrust = 500, reverse = 400, strafe = 400 }
        hull.outline = [[20, 0], [-14, 14], [-14, -14]]
    )";
    add_mod_of_files(sources, {{"ships/wasp.toml", ship},
                               {"ships/skiff.toml", ship + "hull.playable = true"},
                               {"endless.toml", R"(
        squad = [{ name = "wasps", ships = { wasp = 2 } }]
        tactic = [{ name = "wasps", squad = [{ name = "wasps" }] }])"},
                               {"upgrades.toml", R"([[upgrade]]
        name = "sting"
        title = "Sting"
        family = "gun"
        text = "Harder shots."
        add = { damage = 1 }
        icon = [[[0, 0], [9, 0]]])"},
                               {"expedition/garrisons.toml", R"(
        unit = [{ name = "wasps", cost = 2, ships = { wasp = 2 } }]
        garrison = [{ name = "patrol", units.wasps = 9 }])"},
                               {"expedition/regions.toml", R"(
        boss = [{ name = "wasp", title = "The Wasp", hint = "Swat it." }]
        region = [{ title = "The Belt", append.bosses = ["wasp"] }])"},
                               {"expedition/hulls.toml", R"(
        hull = [{ name = "skiff", title = "Skiff", ship = "skiff", text = "Small.", prompt = "Fly" }])"},
                               {"expedition/arenas.toml", R"([[arena]]
        name = "hive"
        title = "Hive"
        text = "One block."
        is_open = true
        variants = 1
        posts = [[790, 210], [1130, 210], [170, 330], [1750, 330], [170, 750], [1750, 750]]
        hulk = [{ at = [960, 800], size = [140, 140] }])"},
                               {"expedition/codex.toml", R"(
        enemy = [{ ship = "wasp", title = "Wasp", mind = "FSM", text = "A.", tell = "B.", counter = "C." }])"}});
}

Assets assets_with_mods(std::initializer_list<std::function<void(AssetSources&)>> mods) {
    AssetSources sources = *test::shipped_assets().sources;
    for (const auto& add : mods) add(sources);
    return load_assets(std::move(sources), vocabulary());
}

const Assets& scarab_assets() {
    static const Assets assets = assets_with_mods({add_scarab_mod});
    return assets;
}

std::shared_ptr<const GameContent> level_file_with(const Assets& assets, const std::string& file) {
    return std::make_shared<const GameContent>(
        read_level(read_toml(test::source_dir() / file), assets));
}

// The Scarab's own gun has no reach here, so only a returned shot can hurt the player.
test::TestMatch harmless_scarab_match(std::uint64_t seed) {
    return test::TestMatch(read_generated_level({"duel.toml", R"(
        player.at = [600, 540]
        ship = [{ type = "scarab", at = [950, 540], heading = 180 }]
        rules.ships.scarab = { weapon.life = 0.01, hull.health = 100 }
        rules.ships.player = { hull.health = 100, weapon.inherit = 0 })"},
                                                scarab_assets()),
                           {.seed = seed});
}

// Aims at the enemy for 15 s, while flying round it at `speed`.
void shoot_at_scarab(test::TestMatch& game, bool waits_for_opening, float speed) {
    for (int i = 15 * ticks_per_second; i > 0; --i) {
        const Vec2 offset =
            game.world().space.displacement(game.player().body.at, game.enemy().body.at);
        game.player().body.velocity = rotated(unit(offset), degrees(90)) * speed;
        const Vec2 lead = game.enemy().body.velocity * (length(offset) / 860);
        const bool is_open = game.state_of(game.enemy()).ends_with("Volley");
        game.tick({.aim = angle_of(offset + lead),
                   .free_aim = true,
                   .fire = is_open || !waits_for_opening});
    }
}

std::set<std::string> types_spawned_in(const test::TestMatch& game) {
    std::set<std::string> types;
    for (const auto& spawn : game.all<event::ShipSpawned>())
        types.insert(game.match.content->assets.ships.name(spawn.ship.type));
    return types;
}

}  // namespace

TEST_CASE("a Scarab punishes careless fire, and both of its counters work") {
    for (const std::uint64_t seed : test::seeds(3)) {
        CAPTURE(seed);
        test::TestMatch careless = harmless_scarab_match(seed);
        shoot_at_scarab(careless, false, 0);
        CHECK(careless.player().health < 100);

        test::TestMatch patient = harmless_scarab_match(seed);
        shoot_at_scarab(patient, true, 0);
        CHECK(patient.player().health == 100);
        CHECK(patient.enemy().health <= 95);

        test::TestMatch crossing = harmless_scarab_match(seed);
        shoot_at_scarab(crossing, false, 280);
        CHECK(crossing.player().health == 100);
        CHECK_THAT(crossing.state_history_of(crossing.enemy().id), Catch::Contains("Cracked"));
        CHECK_FALSE(crossing.lines("shell_cracked").empty());
    }
}

TEST_CASE("a phalanx shuts all its shells, and opens them all, again and again") {
    test::TestMatch game(read_generated_level({"phalanx.toml", R"(
        player.at = [600, 540]
        rules.ships.player.hull.health = 100
        squad = [{ name = "p", ships = { scarab = 4 }, doctrine = "phalanx", at = [1300, 540] }])"},
                                              scarab_assets()));
    int ticks_in_step = 0;
    int changes = 0;
    bool were_shut = false;
    constexpr int ticks = 25 * ticks_per_second;
    for (int i = 0; i < ticks; ++i) {
        game.tick();
        const auto shut = std::ranges::count_if(
            game.world().ships, [](const Ship& ship) { return ship.shield.raised; });
        if (shut != 0 && shut != 4) continue;
        ++ticks_in_step;
        if (std::exchange(were_shut, shut == 4) != (shut == 4)) ++changes;
    }
    CHECK(changes >= 6);
    CHECK(ticks_in_step > ticks * 3 / 4);
}

TEST_CASE("the ace clears the example mod's campaign", "[many-plays]") {
    for (const std::string name : {"01", "02"}) {
        const auto level =
            level_file_with(scarab_assets(), "mods/scarab/levels/campaign/" + name + ".toml");
        for (const std::uint64_t seed : test::seeds(2)) {
            CAPTURE(name, seed);
            test::TestMatch game(level, {.seed = seed}, "ace");
            game.finish();
            CHECK(game.world().progress.outcome == MatchOutcome::Cleared);
        }
    }
}

TEST_CASE("Endless sends the enemies of two mods and its own, whichever mod is first",
          "[many-plays]") {
    std::set<std::uint64_t> hashes;
    for (const Assets& assets : {assets_with_mods({add_scarab_mod, add_wasp_mod}),
                                 assets_with_mods({add_wasp_mod, add_scarab_mod})}) {
        test::TestMatch game(level_file_with(assets, "levels/endless.toml"), {}, "ace");
        game.run(150);
        for (const std::string type : {"scarab", "wasp", "raider"}) {
            CAPTURE(type);
            CHECK(types_spawned_in(game).contains(type));
        }
        hashes.insert(hash_of(game.match));
    }
    CHECK(hashes.size() == 1);
}

TEST_CASE("a mod's endless.toml changes only a level that asks for it, and is in its replay") {
    const Assets assets =
        assets_with_mods({add_scarab_mod, [](AssetSources& sources) {
                              add_mod_of_files(sources, {{"endless.toml", R"(tactic = [
            { name = "raid", remove = true }, { name = "scarabs", from_wave = 0, weight = 0.5 }])"}});
                          }});
    CHECK(level_file_with(assets, "levels/campaign/01.toml")->level.tactics.all().empty());

    const auto endless = level_file_with(assets, "levels/endless.toml");
    CHECK(endless->source == test::shipped_level("endless")->source);
    CHECK_FALSE(endless->level.tactics.find("raid"));
    test::RecordedMatch game(test::make_replay_header(endless));
    const auto scarabs = [&] {
        return std::ranges::count(game.match().world.ships, *assets.ships.find("scarab"),
                                  &Ship::type);
    };
    for (int second = 0; second < 30 && scarabs() == 0; ++second) game.run(1);
    CHECK(scarabs() > 0);
    CHECK(test::replay_verify_error(game.recorder.file_bytes()) == "none");
}

TEST_CASE("a mistake in a mod's endless.toml or garrisons is reported at its own line") {
    const Assets assets = assets_with_mods({[](AssetSources& sources) {
        add_mod_of_files(sources,
                         {{"endless.toml", "\ntactic = [{ name = 'a', ship = [{ type = 'x' }] }]"},
                          {"expedition/garrisons.toml",
                           "\nunit = [{ name = 'a', cost = 1, squad = true, ships.bomber = 2 }]"}});
    }});
    CHECK_THROWS_WITH(level_file_with(assets, "levels/endless.toml"),
                      Catch::StartsWith("wasp/endless.toml:2:"));
    CHECK_THROWS_WITH(read_expedition(assets),
                      Catch::StartsWith("wasp/expedition/garrisons.toml:2:"));
}

TEST_CASE("a new player's Expeditions have all that two mods add") {
    const auto expedition = read_expedition(assets_with_mods({add_wasp_mod, add_scarab_mod}));
    const ExpeditionDef& def = *expedition;
    CHECK(def.codex.size() == test::shipped_expedition().codex.size() + 2);
    CHECK_FALSE(def.hulls[def.hulls.find("skiff").value()].unlock);

    std::set<std::string> found;
    for (std::uint64_t seed = 1; seed <= 40; ++seed) {
        Run run =
            start_run(def, {.seed = seed,
                            .hulls = {"skiff"},
                            .locks = {def.unlocks.names().begin(), def.unlocks.names().end()}});
        for (int i = 0; i < 8; ++i) {
            draw_run_offer(def, run, 3);
            found.insert(run.offer.begin(), run.offer.end());
        }
        const RegionMap map = map_of(def, run);
        found.insert("boss " + def.bosses.name(*map.back().front().boss));
        for (const SectorPlan& sector : map.front()) found.insert(def.arenas.name(sector.arena));
    }
    for (const std::string name : {"sting", "wing_cases", "hive", "boss wasp", "boss wraith"}) {
        CAPTURE(name);
        CHECK(found.contains(name));
    }
}

TEST_CASE("the first region of an Expedition brings the enemies of two mods", "[many-plays]") {
    const auto expedition = read_expedition(assets_with_mods({add_scarab_mod, add_wasp_mod}));
    const ExpeditionDef& def = *expedition;
    std::set<std::string> met;
    for (const std::uint64_t seed : test::seeds(3)) {
        const Run run = start_run(def, {.seed = seed, .hulls = {"fighter"}});
        for (const auto& column : map_of(def, run)) {
            for (const SectorPlan& sector : column) {
                const std::string& garrison = def.garrisons.name(sector.garrison);
                if (!is_fight(sector.kind) || (garrison != "patrol" && garrison != "scarab_colony"))
                    continue;
                test::TestMatch game(read_generated_level(
                    {"sector.toml", generate_sector(def, run, sector)}, def.assets));
                game.run(6);
                met.merge(types_spawned_in(game));
            }
        }
    }
    CHECK(met.contains("scarab"));
    CHECK(met.contains("wasp"));
}

TEST_CASE("a unit's squad has its own doctrine, unless the commander has ordered another") {
    const auto def = read_expedition(scarab_assets());
    Run run = test::plain_run(*def, 1);
    SectorPlan sector = test::plain_battle(*def, 1);
    sector.garrison = def->garrisons.find("scarab_colony").value();
    sector.objective = SectorObjective::Survive;  // Its director has every unit of the garrison.
    const auto doctrine = [&] {
        const auto content =
            read_generated_level({"sector.toml", generate_sector(*def, run, sector)}, def->assets);
        const auto& squads = content->level.squads;
        return def->assets.doctrines.name(squads[squads.find("phalanx").value()].doctrine);
    };
    CHECK(doctrine() == "phalanx");
    run.commander.active = {{"flush_out"}};
    CHECK(doctrine() == "encircle");
}
