// Tests of rewinding a match, editing it, and reloading its content.
#include "match/level_export.hpp"
#include "match/state_hash.hpp"
#include "support/catch.hpp"
#include "support/recorded_match.hpp"

using namespace toroids;
using namespace toroids::test;

namespace {

using Kind = TimelineEvent::Kind;

struct Trial : RecordedMatch {
    explicit Trial(const std::string& level = "trials/hunter", const std::string& pilot = "idle")
        : RecordedMatch(opening_of(shipped_level(level), 1, pilot)) {}

    const Ship& ship(const std::string& type) const {
        const auto& ships = match().world.ships;
        const auto found =
            std::ranges::find(ships, *match().content->assets.ships.find(type), &Ship::type);
        REQUIRE(found != ships.end());
        return *found;
    }
    const Mind& mind(const std::string& type) const {
        return *find_by_id(match().minds, ship(type).id);
    }
    const BrainDef& brain(const std::string& type) const {
        return match().content->assets.brains[mind(type).brain];
    }
    std::string state(const std::string& type) const {
        return brain(type).machine->name(mind(type).decision.run.leaf());
    }

    std::vector<std::string> names(const std::string& type, Kind kind, Ticks since = {}) const {
        std::vector<std::string> found;
        for (const TimelineEvent& happening :
             history.timeline().tracks().at(track_of(ship(type).id)).happenings) {
            if (happening.kind == kind && happening.at >= since) found.push_back(happening.name);
        }
        return found;
    }
};

}  // namespace

TEST_CASE("scrubbing to a tick gives the hash that the live game had there") {
    std::vector<std::string> levels = campaign_levels();
    levels.emplace_back("endless");
    const int length = static_cast<int>(6 * seeds(10).size()) * ticks_a_second;
    for (const std::string& level : levels) {
        CAPTURE(level);
        const ReplayHeader opening = opening_of(shipped_level(level), 3, "novice");
        TickReport report;
        MatchHistory history(opening.content, opening.setup, opening.pilots, report);
        // `live` keeps no history, so this also shows that keeping a history changes nothing.
        TestMatch live(opening.content, opening.setup, "novice");
        std::vector<std::uint64_t> hashes{hash_of(live.match)};
        for (int i = 0; i < length; ++i) {
            history.advance({}, report = {});
            live.tick();
            hashes.push_back(hash_of(live.match));
        }
        Random random{7};
        std::vector<int> ticks{0, length, 59, 60, 61, length - 1};
        for (int i = 0; i < 12; ++i) ticks.push_back(static_cast<int>(random.below(hashes.size())));
        for (const int tick : ticks) {
            history.seek({tick});
            REQUIRE(hash_of(history.match()) == hashes[static_cast<std::size_t>(tick)]);
        }
    }
}

TEST_CASE("a long history thins out its snapshots, and still reaches every tick") {
    RecordedMatch take(opening_of(
        level_from("objective = 'survive'\ntime_limit = 999\nplayer = { at = [9, 9] }"), 1, ""));
    std::vector<std::uint64_t> hashes;
    for (int second = 0; second < 180; ++second) {
        take.run(1, {.controls = {.thrust = 1, .turn = second % 3 == 0 ? 1.0f : 0.0f}});
        hashes.push_back(hash_of(take.match()));
    }
    CHECK(take.history.copies_kept() == 50);
    for (int second = 180; second > 0; second -= 7) {
        take.history.seek({second * ticks_a_second});
        CHECK(hash_of(take.match()) == hashes[static_cast<std::size_t>(second - 1)]);
    }
}

TEST_CASE("a rewound match replays its recorded commands until the later history is discarded") {
    Trial trial("trials/hunter", "");
    trial.run(4, {.controls = {.thrust = 1}, .fire = true});
    const std::uint64_t hash = hash_of(trial.match());
    TickReport report;
    const auto coast = [&] {
        for (int i = 0; i < 120; ++i) trial.history.advance({}, report = {});
    };
    trial.history.seek({120});
    coast();
    CHECK(hash_of(trial.match()) == hash);

    trial.history.seek({120});
    trial.history.forget_future();
    CHECK(trial.history.end() == Ticks{120});
    for (const auto& [id, track] : trial.history.timeline().tracks())
        CHECK(track.until({120}).size() == track.happenings.size());
    coast();
    CHECK(hash_of(trial.match()) != hash);
}

TEST_CASE("a pinned fact changes a Hunter's plan, and going back to the edit undoes it") {
    Trial trial;
    trial.run(3);
    const std::uint64_t before = hash_of(trial.match());
    CHECK(std::ranges::count(trial.names("hunter", Kind::Plan), "survive") == 0);
    trial.edit(edit::PinFact{trial.ship("hunter").id,
                             *facts_of(trial.brain("hunter")).find("health"), 0.2f});
    trial.run(0.5f);
    CHECK(trial.names("hunter", Kind::Plan, {181}).at(0) == "survive");

    const std::uint64_t after = hash_of(trial.match());
    trial.history.seek({180});
    CHECK(hash_of(trial.match()) == before);
    trial.history.seek(trial.history.end());
    CHECK(hash_of(trial.match()) == after);
}

TEST_CASE("a forced goal is pursued although its condition is false") {
    Trial trial;
    trial.run(3);
    trial.edit(edit::ForceGoal{trial.ship("hunter").id, ai::GoalKey{0}});
    trial.run(0.3f);
    CHECK(trial.names("hunter", Kind::Plan, {181}).at(0) == "survive");
}

TEST_CASE("a forced state is held until it is released") {
    Trial trial("trials/seam");
    const ShipId raider = trial.ship("raider").id;
    trial.run(1);
    trial.edit(edit::ForceState{raider, trial.brain("raider").machine->find("Wander")});
    trial.run(1.5f);
    CHECK(trial.names("raider", Kind::State, {61}).empty());
    CHECK(trial.state("raider") == "Roam");
    trial.edit(edit::ForceState{raider, std::nullopt});
    trial.edit(edit::CommandShip{raider, edit::CommandShip::Kind::Hunt});
    trial.run(1);
    CHECK(trial.state("raider") != "Roam");
}

TEST_CASE("edits send ships to a point, and spawn and move entities") {
    Trial trial("trials/seam");
    const World& world = trial.match().world;
    const Point place = world.place({960, 200});
    trial.edit(edit::CommandShip{std::nullopt, edit::CommandShip::Kind::Go, place});
    trial.run(10);
    for (const Ship& ship : world.ships)
        CHECK((ship.seat || world.torus.distance(ship.body.at, place) < 150));

    const std::size_t rocks = world.rocks.size();
    trial.edit(edit::SpawnAt{RockSpawn{2}, world.place({500, 500})});
    REQUIRE(world.rocks.size() == rocks + 1);
    trial.edit(edit::MoveThing{world.rocks.back().id, world.place({700, 700})});
    CHECK(world.rocks.back().body.at == world.place({700, 700}));
    trial.edit(edit::SpawnAt{
        ShipSpawn{*trial.match().content->assets.ships.find("sniper"), trial.ship("raider").team},
        world.place({300, 300})});
    CHECK(trial.mind("sniper").id == world.ships.back().id);
}

TEST_CASE("a refused edit changes nothing, and discards no history") {
    Trial trial;
    trial.run(2);
    trial.history.seek({60});
    const std::uint64_t hash = hash_of(trial.match());
    CHECK_THROWS_WITH(trial.edit(edit::ForceGoal{ShipId{999}}), "That ship is gone.");
    CHECK_THROWS_WITH(trial.edit(edit::PinFact{trial.ship("hunter").id, ai::NumberKey{}, NAN}),
                      "That is not a number.");
    CHECK(hash_of(trial.match()) == hash);
    CHECK(trial.history.end() == Ticks{120});
}

TEST_CASE("a reload resets only the minds whose brains have changed, and replays") {
    Trial trial("trials/hunter", "fsm");
    trial.run(3);
    const auto changed = with_edited_file(*trial.match().content, "brains/hunter.toml",
                                          "name = \"find\"", "name = \"seek\"");
    trial.edit(edit::ReloadContent{changed});
    CHECK(trial.mind("hunter").decision.run.started == Ticks{180});
    CHECK(trial.mind("player").decision.run.started == Ticks{});
    trial.run(2);
    CHECK(fault_in(trial.recorder.file()) == "none");
    trial.history.seek({100});
    CHECK(trial.match().content != changed);

    const auto other = with_edited_file(*changed, "formations.toml", "format = 1", "format = 1\n");
    CHECK_FALSE(can_reload(*changed, *other));
}

TEST_CASE("a breakpoint on a state is hit on the way into it, and not while inside") {
    const Breakpoint attack{Kind::State, "Attack"};
    const auto change = [](const char* from, const char* to) {
        return TimelineEvent{Kind::State, TrackId{4}, to, "", from};
    };
    CHECK(attack.is_hit_by(change("Chase", "Attack/Charge")));
    CHECK_FALSE(attack.is_hit_by(change("Attack/Strafe", "Attack/Charge")));
    CHECK_FALSE(attack.is_hit_by(change("Chase", "Attacker")));
    CHECK_FALSE(Breakpoint{Kind::State, "Attack", TrackId{5}}.is_hit_by(change("Chase", "Attack")));
    CHECK_FALSE(Breakpoint{Kind::Plan, "Attack"}.is_hit_by(change("Chase", "Attack")));
}

TEST_CASE("a scene of any level can be saved, and has its ships and rocks where they were") {
    for (const auto& file : shipped_levels()) {
        CAPTURE(file);
        TestMatch game(
            std::make_shared<const GameContent>(read_level(read_toml(file), shipped_assets())), {},
            "fsm");
        game.run(static_cast<float>(seeds(12).size()));
        TestMatch again(scene_file(game.match, "scene.toml"), {.seed = 1}, "fsm");
        const World& world = game.world();
        REQUIRE(again.world().rocks.size() == world.rocks.size());
        for (std::size_t i = 0; i < world.rocks.size(); ++i)
            CHECK(world.torus.distance(again.world().rocks[i].body.at, world.rocks[i].body.at) < 1);
        for (const Ship& ship : world.ships) {
            if (ship.squad || ship.mount) continue;
            CHECK(std::ranges::any_of(again.world().ships, [&](const Ship& other) {
                return other.type == ship.type &&
                       world.torus.distance(other.body.at, ship.body.at) < 1;
            }));
        }
    }
}
