// Tests of rewinding a match, editing it, and reloading its content.
#include "editor/scene_export.hpp"
#include "match/state_hash.hpp"
#include "support/catch.hpp"
#include "support/recorded_match.hpp"

using namespace toroids;
using namespace toroids::test;

namespace {

using Kind = TimelineEvent::Kind;

struct MatchRewindFixture : RecordedMatch {
    explicit MatchRewindFixture(const std::string& level = "trials/hunter",
                                const std::string& pilot = "idle")
        : RecordedMatch(make_replay_header(shipped_level(level), 1, pilot)) {}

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

    std::vector<std::string> event_names(const std::string& type, Kind kind,
                                         Ticks since = {}) const {
        std::vector<std::string> found;
        for (const TimelineEvent& event :
             history.timeline().tracks().at(track_of(ship(type).id)).events) {
            if (event.kind == kind && event.at >= since) found.push_back(event.name);
        }
        return found;
    }
};

}  // namespace

TEST_CASE("scrubbing to a tick gives the hash that the live game had there") {
    std::vector<std::string> levels = campaign_levels();
    levels.emplace_back("endless");
    const int length = static_cast<int>(6 * seeds(10).size()) * ticks_per_second;
    for (const std::string& level : levels) {
        CAPTURE(level);
        const ReplayHeader header = make_replay_header(shipped_level(level), 3, "novice");
        TickReport report;
        MatchHistory history(header.content, header.setup, header.pilots, report);
        // `live` keeps no history, so this also shows that keeping a history changes nothing.
        TestMatch live(header.content, header.setup, "novice");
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
    RecordedMatch recording(make_replay_header(
        level_from("objective = 'survive'\ntime_limit = 999\nplayer = { at = [9, 9] }"), 1, ""));
    std::vector<std::uint64_t> hashes;
    for (int second = 0; second < 180; ++second) {
        recording.run(1, {.controls = {.thrust = 1, .turn = second % 3 == 0 ? 1.0f : 0.0f}});
        hashes.push_back(hash_of(recording.match()));
    }
    CHECK(recording.history.snapshot_count() == 34);
    for (int second = 180; second > 0; second -= 7) {
        recording.history.seek({second * ticks_per_second});
        CHECK(hash_of(recording.match()) == hashes[static_cast<std::size_t>(second - 1)]);
    }
}

TEST_CASE("a rewound match replays its recorded commands until the later history is discarded") {
    MatchRewindFixture fixture("trials/hunter", "");
    fixture.run(4, {.controls = {.thrust = 1}, .fire = true});
    const std::uint64_t hash = hash_of(fixture.match());
    TickReport report;
    const auto coast = [&] {
        for (int i = 0; i < 120; ++i) fixture.history.advance({}, report = {});
    };
    fixture.history.seek({120});
    coast();
    CHECK(hash_of(fixture.match()) == hash);

    fixture.history.seek({120});
    fixture.history.discard_future();
    CHECK(fixture.history.end() == Ticks{120});
    for (const auto& [id, track] : fixture.history.timeline().tracks())
        CHECK(track.events_until({120}).size() == track.events.size());
    coast();
    CHECK(hash_of(fixture.match()) != hash);
}

TEST_CASE("a pinned fact changes a Hunter's plan, and going back to the edit undoes it") {
    MatchRewindFixture fixture;
    fixture.run(3);
    const std::uint64_t before = hash_of(fixture.match());
    CHECK(std::ranges::count(fixture.event_names("hunter", Kind::Plan), "survive") == 0);
    fixture.edit(edit::PinFact{fixture.ship("hunter").id,
                               *fact_schema_of(fixture.brain("hunter")).find("health"), 0.2f});
    fixture.edit(edit::PinFact{fixture.ship("hunter").id,
                               *fact_schema_of(fixture.brain("hunter")).find("committed"), 0});
    fixture.run(0.5f);
    CHECK(fixture.event_names("hunter", Kind::Plan, {181}).at(0) == "survive");

    const std::uint64_t after = hash_of(fixture.match());
    fixture.history.seek({180});
    CHECK(hash_of(fixture.match()) == before);
    fixture.history.seek(fixture.history.end());
    CHECK(hash_of(fixture.match()) == after);
}

TEST_CASE("a forced goal is pursued although its condition is false") {
    MatchRewindFixture fixture;
    fixture.run(3);
    fixture.edit(edit::ForceGoal{fixture.ship("hunter").id, ai::GoalKey{0}});
    fixture.run(0.3f);
    CHECK(fixture.event_names("hunter", Kind::Plan, {181}).at(0) == "survive");
}

TEST_CASE("a forced state is held until it is released") {
    MatchRewindFixture fixture("trials/seam");
    const ShipId raider = fixture.ship("raider").id;
    fixture.run(1);
    fixture.edit(edit::ForceState{raider, fixture.brain("raider").machine->find("Wander")});
    fixture.run(1.5f);
    CHECK(fixture.event_names("raider", Kind::State, {61}).empty());
    CHECK(fixture.state("raider") == "Roam");
    fixture.edit(edit::ForceState{raider, std::nullopt});
    fixture.edit(edit::CommandShip{raider, edit::CommandShip::Kind::Hunt});
    fixture.run(1);
    CHECK(fixture.state("raider") != "Roam");
}

TEST_CASE("edits send ships to a point, and spawn and move entities") {
    MatchRewindFixture fixture("trials/seam");
    const World& world = fixture.match().world;
    const Point place = world.level_point({960, 200});
    fixture.edit(edit::CommandShip{std::nullopt, edit::CommandShip::Kind::Go, place});
    fixture.run(10);
    for (const Ship& ship : world.ships)
        CHECK((ship.seat || world.space.distance(ship.body.at, place) < 150));

    const std::size_t rocks = world.rocks.size();
    fixture.edit(edit::SpawnAt{RockSpawn{2}, world.level_point({500, 500})});
    REQUIRE(world.rocks.size() == rocks + 1);
    fixture.edit(edit::MoveThing{world.rocks.back().id, world.level_point({700, 700})});
    CHECK(world.rocks.back().body.at == world.level_point({700, 700}));
    fixture.edit(edit::SpawnAt{ShipSpawn{*fixture.match().content->assets.ships.find("sniper"),
                                         fixture.ship("raider").team},
                               world.level_point({300, 300})});
    CHECK(fixture.mind("sniper").id == world.ships.back().id);
}

TEST_CASE("a refused edit changes nothing, and discards no history") {
    MatchRewindFixture fixture;
    fixture.run(2);
    fixture.history.seek({60});
    const std::uint64_t hash = hash_of(fixture.match());
    CHECK_THROWS_WITH(fixture.edit(edit::ForceGoal{ShipId{999}}), "That ship is gone.");
    CHECK_THROWS_WITH(fixture.edit(edit::PinFact{fixture.ship("hunter").id, ai::NumberKey{}, NAN}),
                      "That is not a number.");
    CHECK(hash_of(fixture.match()) == hash);
    CHECK(fixture.history.end() == Ticks{120});
}

TEST_CASE("a reload resets only the minds whose brains have changed, and replays") {
    MatchRewindFixture fixture("trials/hunter", "fsm");
    fixture.run(3);
    const auto changed = with_edited_file(*fixture.match().content, "brains/hunter.toml",
                                          "name = \"find\"", "name = \"seek\"");
    fixture.edit(edit::ReloadContent{changed});
    CHECK(fixture.mind("hunter").decision.run.started == Ticks{180});
    CHECK(fixture.mind("player").decision.run.started == Ticks{});
    fixture.run(2);
    CHECK(replay_verify_error(fixture.recorder.file_bytes()) == "none");
    fixture.history.seek({100});
    CHECK(fixture.match().content != changed);

    const auto other = with_edited_file(*changed, "formations.toml", "format = 1", "format = 1\n");
    CHECK_FALSE(can_reload(*changed, *other));
}

TEST_CASE("a breakpoint on a state is hit on the way into it, and not while inside") {
    const Breakpoint attack{Kind::State, "Attack"};
    const auto change = [](const char* from, const char* to) {
        return TimelineEvent{Kind::State, TimelineTrackId{4}, to, "", from};
    };
    CHECK(attack.is_hit_by(change("Chase", "Attack/Charge")));
    CHECK_FALSE(attack.is_hit_by(change("Attack/Strafe", "Attack/Charge")));
    CHECK_FALSE(attack.is_hit_by(change("Chase", "Attacker")));
    CHECK_FALSE(
        Breakpoint{Kind::State, "Attack", TimelineTrackId{5}}.is_hit_by(change("Chase", "Attack")));
    CHECK_FALSE(Breakpoint{Kind::Plan, "Attack"}.is_hit_by(change("Chase", "Attack")));
}

TEST_CASE("a scene of any level can be saved, and has its ships and rocks where they were") {
    for (const auto& file : shipped_levels()) {
        CAPTURE(file);
        TestMatch game(
            std::make_shared<const GameContent>(read_level(read_toml(file), shipped_assets())), {},
            "fsm");
        game.run(static_cast<float>(seeds(12).size()));
        TestMatch again(editor::export_scene(game.match), {.seed = 1}, "fsm");
        const World& world = game.world();
        REQUIRE(again.world().rocks.size() == world.rocks.size());
        for (std::size_t i = 0; i < world.rocks.size(); ++i)
            CHECK(world.space.distance(again.world().rocks[i].body.at, world.rocks[i].body.at) < 1);
        for (const Ship& ship : world.ships) {
            if (ship.squad || ship.mount) continue;
            CHECK(std::ranges::any_of(again.world().ships, [&](const Ship& other) {
                return other.type == ship.type &&
                       world.space.distance(other.body.at, ship.body.at) < 1;
            }));
        }
    }
}
