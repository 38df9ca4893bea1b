// Scene rendering, checked on the pixels of offscreen images.
#include "client/render/arena/seam_markers.hpp"
#include "client/render/follow_camera.hpp"
#include "client/render/offscreen_render.hpp"
#include "client/render/scene_renderer.hpp"
#include "support/catch.hpp"
#include "support/test_match.hpp"
#include "view/compose_frame.hpp"

using namespace toroids;
using test::TestMatch;

namespace {

RgbImage render_match(const TestMatch& game, int width, int height,
                      const SceneOptions& options = {.hud = false}) {
    const Assets& assets = game.match.content->assets;
    const Frame frame =
        compose_frame(game.match, {}, options.legend.value_or(OverlayLegend{}).layers);
    return render_offscreen(width, height, assets.font, [&](Canvas& canvas) {
        SceneRenderer().draw(canvas, frame, assets, options);
    });
}

// Counts the pixels in a square whose blue component is above `threshold`.
int count_lit_pixels(const RgbImage& picture, int left, int top, int side, int threshold = 150) {
    int count = 0;
    for (int y = top; y < top + side; ++y) {
        for (int x = left; x < left + side; ++x) {
            const int blue =
                picture.rgb.at(static_cast<std::size_t>(y * picture.width + x) * 3 + 2);
            count += blue > threshold ? 1 : 0;
        }
    }
    return count;
}

}  // namespace

TEST_CASE("a rock on a corner is drawn in all four, and a shift moves the picture") {
    const std::string level = "rock = [{ at = [0, 0], size = 4 }]";
    const RgbImage cornered = render_match(TestMatch(level), 640, 360);
    const RgbImage centred = render_match(TestMatch(level, {.shift = {960, 540}}), 640, 360);
    for (const auto& [x, y] : {std::pair(0, 0), {595, 0}, {0, 315}, {595, 315}}) {
        CHECK(count_lit_pixels(cornered, x, y, 45) > 15);
        CHECK(count_lit_pixels(centred, x, y, 45) < 3);  // a star or two
    }
    CHECK(count_lit_pixels(centred, 275, 135, 90) > 15);
}

TEST_CASE("an arrow over the seam leaves by one edge, and comes in by the other") {
    const TestMatch game("objective = 'survive'\nplayer = { at = [960, 900] }");
    const Assets& assets = game.match.content->assets;
    const Space& space = game.match.world.space;
    const Point from = space.point({1770, 300});
    Frame frame = compose_frame(game.match, {}, {});
    ai::DebugSink(frame.overlay, ai::Layers::all())
        .arrow(layers::wrap, ai::Tone::Strong, from,
               space.displacement(from, space.point({150, 300})));
    const RgbImage picture = render_offscreen(640, 360, assets.font, [&](Canvas& canvas) {
        SceneRenderer().draw(canvas, frame, assets, {.hud = false, .legend = OverlayLegend{}});
    });
    CHECK(count_lit_pixels(picture, 5, 80, 40, 100) > 30);
    CHECK(count_lit_pixels(picture, 595, 80, 40, 100) > 30);
    CHECK(count_lit_pixels(picture, 300, 80, 40, 100) < 3);
}

TEST_CASE("scores in one place show as their sum, and scores apart show as themselves") {
    const TestMatch game("rock = [{ at = [0, 0] }]");
    const Assets& assets = game.match.content->assets;
    const auto picture = [&](const std::vector<std::pair<float, std::string>>& scores) {
        Frame frame = compose_frame(game.match, {}, {});
        for (const auto& [x, text] : scores)
            frame.effects.push_back({.kind = VisualEffect::Kind::Caption,
                                     .at = frame.space.point({x, 500}),
                                     .colour = rgb(0xffffff),
                                     .size = 18,
                                     .text = text});
        SceneRenderer scene;
        scene.tick(frame, assets, {});
        return render_offscreen(640, 360, assets.font,
                                [&](Canvas& canvas) { scene.draw(canvas, frame, assets, {}); })
            .rgb;
    };
    const bool adds_up = picture({{900, "100"}, {920, "250"}}) == picture({{900, "350"}});
    const bool stays_apart = picture({{900, "100"}, {1400, "250"}}) != picture({{900, "350"}});
    CHECK(adds_up);
    CHECK(stays_apart);
}

TEST_CASE("an odd window is letterboxed, and nothing spills into the bars") {
    const TestMatch game("rock = [{ at = [0, 0], size = 4 }]");
    const RgbImage tall = render_match(game, 400, 400);
    CHECK(count_lit_pixels(tall, 0, 0, 84, 12) == 0);
    CHECK(count_lit_pixels(tall, 0, 90, 30) > 10);
    const Viewport wide = Viewport::fit({1920, 1080}, {5120, 1440});
    CHECK(wide.to_pixels({960, 540}) == Vec2{2560, 720});
    CHECK(wide.pixels() == Vec2{2560, 1440});
}

TEST_CASE("any text in a level's name is drawn as text") {
    const auto with_name = [](const std::string& name) {
        return render_match(TestMatch("name = '" + name + "'"), 640, 360, {}).rgb;
    };
    const bool differs = with_name("%s%n {} \"日本\" é") != with_name("%s%n {} \"日本\" e");
    CHECK(differs);
}

TEST_CASE("overlays and low quality change the picture, and it repeats exactly") {
    TestMatch game(test::shipped_level("trials/seam"));
    game.run(1);
    const auto plain = render_match(game, 480, 270).rgb;
    const auto is_plain = [&](const SceneOptions& options) {
        return render_match(game, 480, 270, options).rgb == plain;
    };
    CHECK(is_plain({.hud = false}));
    CHECK_FALSE(is_plain({.hud = false, .legend = OverlayLegend{ai::Layers::all()}}));
    CHECK_FALSE(is_plain({.hud = false, .quality = quality_levels.back()}));
}

TEST_CASE("what is about to cross the seam is marked where it will come in, and more as it nears") {
    TestMatch game(
        "player = { at = [960, 900] }\nrock = [{ at = [1600, 300], velocity = [200, 50] },\n"
        "{ at = [1800, 700], velocity = [-100, 0] }]");
    const auto markers = [&] {
        return seam_markers_of(compose_frame(game.match, {}, {}), game.match.content->assets);
    };
    const std::vector<SeamMarker> early = markers();
    REQUIRE(early.size() == 1);
    CHECK(early[0].at.x == 0);
    CHECK(std::abs(early[0].at.y - 370) < 15);
    game.run(0.8f);
    CHECK(markers().at(0).urgency > early[0].urgency + 0.3f);
    game.run(1);
    CHECK(markers().empty());
}

TEST_CASE("an enemy's shot is marked at the seam, and the player's own is not") {
    const TestMatch game("objective = 'survive'\nplayer = { at = [960, 900] }");
    Frame frame = compose_frame(game.match, {}, {});
    frame.shots = {{.motion = {frame.space.point({500, 100}), {0, -500}}, .hostile = true},
                   {.motion = {frame.space.point({900, 100}), {0, -500}}}};
    const std::vector<SeamMarker> markers = seam_markers_of(frame, game.match.content->assets);
    REQUIRE(markers.size() == 1);
    CHECK(length(markers[0].at - Vec2{500, 1080}) < 1);
}

TEST_CASE("the centred camera follows the ship, waits while it is dead, and glides to the next") {
    TestMatch game("objective = 'survive'\nplayer = { at = [1800, 300] }");
    const Space& space = game.world().space;
    FollowCamera camera;
    const auto step = [&](const Command& command) {
        game.tick(command);
        camera.follow(compose_frame(game.match, {}, {}));
        return camera.centre(space, 0);
    };
    for (int i = 0; i < 3 * ticks_per_second; ++i) {
        const Point centre = step({.controls = {.thrust = 1}});
        REQUIRE(space.distance(centre, game.player().body.at) < 0.01f);
    }
    game.destroy(game.player().id);
    Point centre = camera.centre(space, 0);
    while (game.world().any_player() == nullptr) {
        const Point before = std::exchange(centre, step({}));
        REQUIRE(space.distance(before, centre) < (game.world().any_player() ? 200.0f : 0.01f));
    }
    for (int i = 0; i < ticks_per_second; ++i) centre = step({});
    CHECK(space.distance(centre, game.player().body.at) < 1);
}

TEST_CASE("the centred camera shows the arena as it is to two people") {
    const TestMatch game("objective = 'survive'\nplayer = { at = [100, 100] }",
                         {1, Difficulty::Normal, {}, 2});
    const Frame frame = compose_frame(game.match, {}, {});
    FollowCamera camera;
    camera.follow(frame);
    CHECK(length(frame.space.coordinates(camera.centre(frame.space, 0)) - Vec2{960, 540}) < 1);
}

TEST_CASE("the HUD fades while a ship is under it") {
    const auto lit_in_gauges = [](const std::string& place) {
        const TestMatch game("objective = 'survive'\nplayer = { at = " + place + " }");
        return count_lit_pixels(render_match(game, 640, 360, {}), 550, 14, 8);
    };
    CHECK(lit_in_gauges("[960, 540]") > 4);
    CHECK(lit_in_gauges("[1850, 90]") == 0);
}

TEST_CASE("the player's ship shows its hull and its shield") {
    const TestMatch game("objective = 'survive'\nplayer = { at = [960, 540] }");
    const Assets& assets = game.match.content->assets;
    const auto picture = [&](int health, float shield) {
        Frame frame = compose_frame(game.match, {}, {});
        frame.hud.players[0].health = health;
        frame.hud.players[0].shield = shield;
        return render_offscreen(480, 270, assets.font,
                                [&](Canvas& canvas) {
                                    SceneRenderer().draw(canvas, frame, assets, {.hud = false});
                                })
            .rgb;
    };
    CHECK((picture(3, 1) != picture(2, 1)));
    CHECK((picture(3, 0.8f) != picture(3, 0.3f)));
}

TEST_CASE("at the lowest quality, a debug line is still drawn from end to end") {
    const TestMatch game("objective = 'survive'\nplayer = { at = [960, 900] }");
    const Assets& assets = game.match.content->assets;
    Frame frame = compose_frame(game.match, {}, {});
    ai::DebugSink(frame.overlay, ai::Layers::all())
        .line(layers::wrap, ai::Tone::Strong, frame.space.point({300, 300}), {600, 0});
    const RgbImage picture = render_offscreen(640, 360, assets.font, [&](Canvas& canvas) {
        SceneRenderer().draw(
            canvas, frame, assets,
            {.hud = false, .legend = OverlayLegend{}, .quality = quality_levels.back()});
    });
    for (const int left : {105, 275}) CHECK(count_lit_pixels(picture, left, 90, 20, 80) >= 20);
}
