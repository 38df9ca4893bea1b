// Tests of generated sectors, of the ranks of difficulty, and of levels with another hull or arena.
#include <set>

#include "expedition/level_variants.hpp"
#include "expedition/sample_sectors.hpp"
#include "expedition/sector_generator.hpp"
#include "match/state_hash.hpp"
#include "support/catch.hpp"
#include "support/expedition_metrics.hpp"
#include "support/recorded_match.hpp"
#include "support/test_match.hpp"

using namespace toroids;

namespace {

Run sampled_run(std::uint64_t seed) {
    const ExpeditionDef& def = test::shipped_expedition();
    return sample_run_at_fight(
        def,
        {.seed = seed,
         .hulls = std::vector(1 + seed % 4 / 3, def.hulls.names()[seed % def.hulls.all().size()])});
}

}  // namespace

TEST_CASE("generated sectors have no fault or warning, and no two are the same") {
    const ExpeditionDef& def = test::shipped_expedition();
    std::set<std::string> texts;
    for (const std::uint64_t seed : test::seeds(40)) {
        const auto level = load_sector(def, sampled_run(seed));
        CAPTURE(seed);
        CHECK(level->warnings.empty());
        CHECK(texts.insert(level->source.text).second);
    }
}

TEST_CASE("no arena puts its exit under the HUD") {
    const ExpeditionDef& def = test::shipped_expedition();
    for (const ArenaDef& arena : def.arenas.all()) {
        for (const std::uint64_t seed : test::seeds(20))
            CHECK(instantiate(arena, def.regions[0].places, Random{seed}).posts[1].y > 250);
    }
}

TEST_CASE("only a run's first sector teaches the hull, and only a new player is taught to fly") {
    const ExpeditionDef& def = test::shipped_expedition();
    Run run = start_run(def, {.hulls = {"carrier"}});
    const RegionMap map = map_of(def, run);
    const auto shows = [&](std::size_t column, const std::string& prompt) {
        return generate_sector(
                   def, run, *std::ranges::find(map[column], SectorKind::Battle, &SectorPlan::kind))
                   .find(prompt) != std::string::npos;
    };
    CHECK(shows(0, hull_of(def, run, 0).prompt));
    CHECK_FALSE(shows(2, hull_of(def, run, 0).prompt));
    CHECK_FALSE(shows(0, def.sectors.first_prompt));
    run.setup.locks.assign(def.unlocks.names().begin(), def.unlocks.names().end());
    CHECK(shows(0, def.sectors.first_prompt));
}

TEST_CASE("the ace finishes a sector of each objective", "[many-plays]") {
    const ExpeditionDef& def = test::shipped_expedition();
    std::set<SectorObjective> finished;
    for (std::uint64_t seed = 1; finished.size() < sector_objective_names.size(); ++seed) {
        const Run run = sampled_run(seed);
        if (!finished.insert(current_sector(def, run).objective).second) continue;
        CAPTURE(seed);
        CHECK(test::play_fight(def, run, {"ace"}).is_cleared());
    }
}

TEST_CASE("a sector is the same game wherever the seam is, with any hull and build") {
    const ExpeditionDef& def = test::shipped_expedition();
    for (const std::uint64_t seed : test::seeds(10)) {
        Run run = sampled_run(seed);
        for (const char* name :
             {"escort", "false_sighting", "turncoats", "forgery", "missile_rack"})
            run.seats[0].upgrades.emplace_back(name);
        const auto hash_with = [&](Vec2 shift) {
            return hash_of(test::play_fight(
                               def, run, {.pilot = "casual", .limit = to_ticks(20), .shift = shift})
                               .match);
        };
        CAPTURE(seed);
        CHECK(hash_with({}) == hash_with({-700.5f, 333}));
    }
}

TEST_CASE("the replay of a sector verifies, with nothing but itself") {
    const ExpeditionDef& def = test::shipped_expedition();
    Run run = sampled_run(3);
    run.seats[0].upgrades.emplace_back("wiretap");
    const BrainId pilot = *def.assets.brains.find("casual");
    test::RecordedMatch recorded(
        {load_sector(def, run), sector_match_setup(def, run), {pilot, pilot}});
    recorded.run(6);
    CHECK(test::replay_verify_error(recorded.recorder.file_bytes()) == "none");
}

TEST_CASE("each rank of difficulty keeps the abilities of those before it, and adds no health") {
    const ExpeditionDef& def = test::shipped_expedition();
    const auto level_at = [&](int rank) {
        const Run run = start_run(def, {.rank = rank, .hulls = {"fighter"}});
        return test::level_from(generate_sector(def, run, test::plain_battle(def, 1)));
    };
    const auto first = level_at(1);
    const auto last = level_at(static_cast<int>(def.ranks.size()));
    const auto ship = [](const auto& level, const char* name) {
        return level->assets.ships[*level->assets.ships.find(name)];
    };
    CHECK(ship(first, "raider").abilities.deflector == 0);
    CHECK(ship(last, "raider").abilities.deflector == 1);
    CHECK(ship(last, "hunter").abilities.hyperspace > Ticks{});
    CHECK(ship(last, "raider").hull.health == ship(first, "raider").hull.health);
    CHECK(last->level.enemy_rank == first->level.enemy_rank);
}

TEST_CASE("a level's and a squad's ranks add up, and spare the player's side") {
    test::TestMatch game(
        "player.at = [960, 540]\nenemy_rank = 2\nship = [{ type = 'raider', at = [100, 100] }, { "
        "type = 'wingman', team = 'blue', at = [900, 600] }]\n"
        "squad = [{ name = 'a', ships = { raider = 1 }, at = [300, 900], rank = 2 }]");
    std::vector<int> ranks;
    for (const Ship& ship : game.world().ships) ranks.push_back(ship.rank);
    CHECK(ranks == std::vector{0, 2, 0, 4});
    CHECK(game.enemy().health == 6);
}

TEST_CASE("a boss whose entrance would be inside a hulk arrives where it can be reached") {
    for (const std::uint64_t seed : test::seeds(10)) {
        test::TestMatch game(
            "player.at = [200, 200]\nhulk = [{ at = [960, 540], size = [420, 420] }]\nwave = [{ "
            "ship = [{ type = 'sovereign' }] }]",
            {.seed = seed});
        game.run(3.2f);
        CHECK(game.world().level_map->has_clearance(game.all<event::ShipSpawned>().at(1).at, 100));
    }
}

TEST_CASE("Endless can be played with every hull and in every arena") {
    const ExpeditionDef& def = test::shipped_expedition();
    const auto endless = test::shipped_level("endless");
    CHECK(make_level_variant(def, endless, {.hulls = {HullId{}}}) == endless);
    for (const std::uint64_t number : test::seeds(def.arenas.all().size())) {
        const auto hull = static_cast<HullId>(number % def.hulls.all().size());
        const auto level =
            make_level_variant(def, endless, {{hull}, static_cast<ArenaId>(number - 1), number});
        CHECK(level->warnings.empty());
        CHECK(level->level.tactics.all().size() == endless->level.tactics.all().size());
        CHECK(level->level.map.beacons.size() == def.arenas.all()[number - 1].posts.size());
        CHECK(test::TestMatch(level).player().type == def.hulls[hull].ship);
    }
}

TEST_CASE("the codex has every enemy that a run can bring, and each one's trial shows it") {
    const ExpeditionDef& def = test::shipped_expedition();
    std::set<ShipTypeId> missing;
    for (const UnitDef& unit : def.units.all()) {
        for (const TomlNode& count : unit.ships.children)
            missing.insert(*def.assets.ships.find(count.key));
    }
    for (const BossDef& boss : def.bosses.all()) missing.insert(boss.ship);
    for (const CodexEntry& entry : def.codex) {
        missing.erase(entry.ship);
        CAPTURE(entry.title);
        CHECK(std::ranges::count(ship_types_in_level(*test::shipped_level(entry.trial)),
                                 entry.ship) == 1);
    }
    CHECK(missing.empty());
}
