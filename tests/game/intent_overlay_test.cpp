// The `intent` overlay: its phrases, its arrows, the shapes of squads and flocks, and its warnings.
#include <map>

#include "support/catch.hpp"
#include "support/recorded_match.hpp"
#include "view/overlays.hpp"

using namespace toroids;
using namespace toroids::test;

namespace {

using ShapeKind = ai::DebugShape::Kind;

// Returns the shapes of one kind that the first press of F1 shows.
std::vector<ai::DebugShape> intent_shapes(const TestMatch& game, ShapeKind kind) {
    auto shapes = overlay_of(game.match, OverlaySwitches{.shown = true}.active(), std::nullopt, {});
    std::erase_if(shapes, [&](const ai::DebugShape& shape) { return shape.kind != kind; });
    return shapes;
}

// Returns a level with one Hunter's hull, whose brain is `brain`.
std::shared_ptr<const GameContent> level_with_brain(const std::string& brain) {
    const auto level = level_from(
        "objective = 'survive'\nplayer = { at = [600, 540] }\nrules.ships.player.hull.health = "
        "500\n"
        "ship = [{ type = 'hunter', at = [1100, 540], heading = 180, brain = 'duellist' }]");
    return with_edited_file(*level, "brains/duellist.toml", "extends = \"hunter\"", brain);
}

// Returns a level in which a Hunter's hull creeps towards its enemy, with `others` after it.
std::shared_ptr<const GameContent> level_with_pouncer(const std::string& others) {
    const auto level = level_from(
        "objective = 'survive'\nplayer = { at = [1060, 540] }\n"
        "ship = [{ type = 'hunter', at = [1500, 540], heading = 180, brain = 'duellist' }" +
        others + "]");
    return with_edited_file(*level, "brains/duellist.toml", "extends = \"hunter\"",
                            "state = [{ name = 'A', action = 'pounce', range = 40, speed = 0.05, "
                            "intent = 'chasing {enemy} {now}' }]");
}

}  // namespace

TEST_CASE("a default phrase is made from a name") {
    const auto [name, phrase] =
        GENERATE(table<std::string, std::string>({{"take_cover", "taking cover"},
                                                  {"Flee", "fleeing"},
                                                  {"run_on", "running on"},
                                                  {"lie_in_ambush", "lying in ambush"},
                                                  {"peek_and_fire", "peeking and firing"},
                                                  {"patrol", "patrolling"},
                                                  {"wander", "wandering"},
                                                  {"shoot", "shooting"},
                                                  {"sting", "stinging"},
                                                  {"hiding", "hiding"},
                                                  {"step2", "step2"},
                                                  {"", ""}}));
    CHECK(name_as_activity(name) == phrase);
}

TEST_CASE("the innermost phrase is shown, but a default one never replaces an authored one") {
    const auto [outer, inner, shown] = GENERATE(table<std::string, std::string, std::string>(
        {{"", "", "stopping"},
         {", intent = 'on guard'", "", "on guard"},
         {", intent = 'on guard'", ", intent = 'dozing'", "dozing"}}));
    TestMatch game(level_with_brain("state = [{ name = 'A', action = 'face_enemy'" + outer +
                                    " }, { name = 'B', parent = 'A', action = 'stop'" + inner +
                                    " }]"));
    game.run(1);
    const auto labels = intent_shapes(game, ShapeKind::Label);
    REQUIRE(labels.size() == 1);
    CHECK(labels[0].text == shown);
    CHECK(labels[0].subject == static_cast<std::uint32_t>(game.enemy().id));
    CHECK(intent_shapes(game, ShapeKind::Arrow).empty());
}

TEST_CASE("a phrase names the ship's enemy, and an arrow to that enemy is an alarm") {
    const auto [players, shown] = GENERATE(
        table<std::size_t, std::string>({{1, "chasing you {now}"}, {2, "chasing player 2 {now}"}}));
    TestMatch game(level_with_pouncer(""), {.seats = players});
    for (Ship& ship : game.world().ships) {
        if (ship.seat && index_of(*ship.seat) + 1 < players)
            ship.body.at = game.world().space.point({300, 100});
    }
    game.run(0.6f);
    CHECK(intent_shapes(game, ShapeKind::Label).at(0).text == shown);
    CHECK(intent_shapes(game, ShapeKind::Arrow).at(0).tone == ai::Tone::Alarm);
}

TEST_CASE("a phrase names an enemy that is not a player, and no other once that is destroyed") {
    TestMatch game(level_with_pouncer(
        ", { type = 'depot', team = 'blue', at = [300, 100] }"
        ", { type = 'freighter', team = 'blue', brain = 'idle', at = [1250, 540] }"));
    game.run(0.6f);
    CHECK(intent_shapes(game, ShapeKind::Label).at(0).text == "chasing the freighter {now}");
    game.destroy(game.world().ships.back().id);
    CHECK(intent_shapes(game, ShapeKind::Label).at(0).text == "chasing an enemy {now}");
}

TEST_CASE("a ship that attacks while it flies elsewhere has a dashed line to its enemy") {
    TestMatch game(
        level_with_brain("state = [{ name = 'A', action = 'shoot' }, { name = 'B', parent = 'A', "
                         "action = 'circle', range = 500 }]"));
    for (; !game.enemy().gun.is_attacking(); game.tick()) {
        REQUIRE(game.world().now < to_ticks(10));
    }
    game.run(0.3f);
    const auto lines = intent_shapes(game, ShapeKind::Dashes);
    REQUIRE(lines.size() == 1);
    const Space& space = game.world().space;
    CHECK(space.distance(space.moved(lines[0].at, lines[0].span), game.player().body.at) < 60);
    CHECK(intent_shapes(game, ShapeKind::Arrow).at(0).tone == ai::Tone::Strong);
}

TEST_CASE("a squad's arrival markers share one label") {
    TestMatch game(R"(player = { at = [300, 540] }
        squad = [{ name = "wing", ships = { raider = 5 } }]
        wave = [{ squad = [{ name = "wing" }] }])");
    for (; game.all<event::SpawnWarningShown>().empty(); game.tick())
        REQUIRE(game.world().now < to_ticks(10));
    game.tick();
    REQUIRE(game.all<event::SpawnWarningShown>().size() == 5);
    const auto labels = intent_shapes(game, ShapeKind::Label);
    REQUIRE(labels.size() == 1);
    CHECK(labels[0].text == "enemy arriving");
}

TEST_CASE("a pushed state is shown only if it has a phrase of its own") {
    const bool has_phrase = GENERATE(false, true);
    TestMatch game(level_with_brain(
        std::string(
            "state = [{ name = 'A', action = 'run', transitions = [{ push = 'B', after = 0.3, "
            "why = 'x' }] },"
            "{ name = 'B', action = 'stop', transitions = [{ pop = true, after = 9, why = 'y' }]") +
        (has_phrase ? ", intent = 'resting' }]" : " }]")));
    game.run(2);
    REQUIRE(game.state_of(game.enemy()) == "B");
    CHECK(intent_shapes(game, ShapeKind::Label).at(0).text == (has_phrase ? "resting" : "running"));
    CHECK(intent_shapes(game, ShapeKind::Arrow).size() == (has_phrase ? 0 : 1));
}

TEST_CASE("a flanker's arrow goes the long way round the torus") {
    TestMatch game(
        level_with_brain("state = [{ name = 'Look', action = 'stop', transitions = [{ to = 'Go', "
                         "when = 'sees_enemy', why = 'x' }] },"
                         "{ name = 'Go', action = 'flank', range = 300 }]"));
    game.run(1);
    const auto arrows = intent_shapes(game, ShapeKind::Arrow);
    REQUIRE(arrows.size() == 1);
    const Space& space = game.world().space;
    CHECK(arrows[0].span.x > space.size().x / 2 - 100);
    CHECK(space.distance(space.moved(arrows[0].at, arrows[0].span),
                         space.moved(game.player().body.at, {-300, 0})) < 20);
}

TEST_CASE("a pincer is one label, and arrows that reach the player from opposite sides") {
    TestMatch game(shipped_level("trials/pincer"));
    const auto has_hammer = [&] {
        return !game.match.squads.empty() && game.squad().leader_state &&
               std::ranges::count(game.squad().leader_state->assignments,
                                  SquadAssignmentKind::Hammer, &SquadMemberAssignment::kind) > 0;
    };
    for (; !has_hammer(); game.tick()) REQUIRE(game.world().now < to_ticks(30));
    game.run(1);
    const auto labels = intent_shapes(game, ShapeKind::Label);
    REQUIRE(labels.size() == 1);
    CHECK_THAT(labels[0].text, has_text("pincer"));
    const Space& space = game.world().space;
    const auto arrows = intent_shapes(game, ShapeKind::Arrow);
    REQUIRE(arrows.size() >= 2);
    float most_opposed = 1;
    for (const ai::DebugShape& arrow : arrows) {
        CHECK(space.distance(space.moved(arrow.at, arrow.span), game.player().body.at) < 100);
        most_opposed = std::min(most_opposed, dot(unit(arrow.span), unit(arrows[0].span)));
    }
    CHECK(most_opposed < -0.5f);
}

TEST_CASE("a flock has one label, and a Dreadnought's turrets have none") {
    TestMatch game(GENERATE(as<std::string>{},
                            "ship = [{ type = 'dreadnought', at = [1300, 540] }]",
                            "ship = [{ type = 'drone', at = [1300, 540] }, { type = 'drone', at = "
                            "[1360, 540] }, { type = 'drone', at = [1300, 600] }]") +
                   "\nobjective = 'survive'\nplayer = { at = [300, 100] }");
    game.run(1);
    REQUIRE(game.world().ships.size() > 3);
    CHECK(intent_shapes(game, ShapeKind::Label).size() == 1);
}

TEST_CASE("a flock with two targets has a label for each") {
    TestMatch game(R"(objective = "survive"
        player.at = [960, 540]
        ship = [
          { type = "drone", at = [1120, 380] }, { type = "drone", at = [1100, 330] },
          { type = "drone", at = [1330, 380] }, { type = "drone", at = [1300, 330] },
          { type = "freighter", team = "blue", brain = "idle", at = [1450, 540] },
        ])");
    game.run(1.2f);
    std::string texts;
    for (const ai::DebugShape& label : intent_shapes(game, ShapeKind::Label))
        texts += label.text + '\n';
    CHECK_THAT(texts, has_text("swarming you") && has_text("swarming the freighter"));
}

TEST_CASE("in the campaign, every wind-up is ringed, and no ship's phrase flickers") {
    TestMatch game(shipped_level(GENERATE("campaign/04", "campaign/07", "campaign/11")), {},
                   "novice");
    std::map<ShipId, std::pair<std::string, Ticks>> phrases;
    int wind_ups = 0;
    while (game.world().now < to_ticks(40) && !game.world().progress.outcome) {
        game.run(0.05f);
        const auto rings = intent_shapes(game, ShapeKind::Circle);
        for (const Ship& ship : game.world().ships) {
            const Mind* mind = find_by_id(game.match.minds, ship.id);
            if (mind == nullptr || !game.match.content->level.is_hostile(ship.team)) continue;
            if (ship.gun.wind_up_since) {
                ++wind_ups;
                REQUIRE(std::ranges::count(rings, static_cast<std::uint32_t>(ship.id),
                                           &ai::DebugShape::subject) == 1);
            }
            const std::string& phrase =
                shown_intent_of(game.match.content->assets.brains[mind->brain], *mind);
            auto& [last, since] = phrases[ship.id];
            if (phrase == last) continue;
            if (!last.empty()) REQUIRE(game.world().now - since >= to_ticks(0.6f));
            last = phrase;
            since = game.world().now;
        }
    }
    CHECK(wind_ups > 0);
}
