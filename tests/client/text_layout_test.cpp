// Where text goes during play, checked on the words that the canvas is given.
#include "client/render/scene_renderer.hpp"
#include "client/screens/play/fitted_upgrades.hpp"
#include "support/catch.hpp"
#include "support/client_fixture.hpp"
#include "view/compose_frame.hpp"

using namespace toroids;

namespace {

// A canvas of 1280 by 720 pixels. Nothing is rasterised, so a frame is cheap.
struct WordCanvas {
    SdlUniquePtr<SDL_Surface> surface =
        own(SDL_CreateRGBSurfaceWithFormat(0, 1280, 720, 32, SDL_PIXELFORMAT_XRGB8888), "draw");
    SdlUniquePtr<SDL_Renderer> renderer = own(SDL_CreateSoftwareRenderer(surface.get()), "draw");
    Canvas canvas{renderer.get(), test::shipped_assets().font};

    std::optional<ai::Box> find(std::string_view text) const {
        const auto word = std::ranges::find(canvas.words(), text, &DrawnWord::text);
        return word != canvas.words().end() ? std::optional(word->box) : std::nullopt;
    }
};

ai::Layers layers_with(std::initializer_list<ai::Layer> wanted) {
    ai::Layers layers;
    for (const ai::Layer layer : wanted) layers.set(layer, true);
    return layers;
}

// A match that an autopilot flies, shown as it is in play.
struct WatchedMatch {
    test::TestMatch game;
    ai::Layers layers;
    SceneRenderer scene;
    Frame frame;
    SceneOptions options;

    const Assets& assets() const { return game.match.content->assets; }
    void tick() {
        game.tick();
        frame = compose_frame(game.match, game.report, layers);
        frame.shakes = false;
        scene.tick(frame, assets(), quality_levels.back());
        options.quality = quality_levels.back();
        options.legend = OverlayLegend{layers, frame.now < to_ticks(6)};
        options.side_panel = side_panel_of(game.match, frame, layers, {});
    }
};

// Returns the words that touch a ship or a shot. The marks on a ship are a part of it.
std::string words_over_the_fight(const WatchedMatch& watched, const Canvas& canvas) {
    const Frame& frame = watched.frame;
    const auto [arena, pan] = ArenaProjection::of(canvas.pixels(), frame, watched.options);
    std::vector<Mover> things;
    things.reserve(frame.ships.size() + frame.shots.size());
    for (const ShipView& ship : frame.ships) {
        const ShipType& type = watched.assets().ships[ship.type];
        float radius = type.hull.shape.radius;
        for (const Vec2 corner : type.art.wing) radius = std::max(radius, length(corner));
        things.push_back({ship.motion.at, {}, radius});
    }
    for (const ShotView& shot : frame.shots) things.push_back({shot.motion.at, {}, 6});
    std::string found;
    for (const DrawnWord& word : canvas.words()) {
        if (word.layer == DrawLayer::Ships) continue;
        const Vec2 half = (word.box.high - word.box.low) / (2 * arena.scale);
        const Point middle = frame.space.point(arena.to_units(word.box.low) + half - pan);
        for (const Mover& thing : things) {
            const Vec2 offset = frame.space.displacement(middle, thing.at);
            const Vec2 gap{std::max(0.0f, std::abs(offset.x) - half.x),
                           std::max(0.0f, std::abs(offset.y) - half.y)};
            // The part of a pop-up that is beyond the edge is clipped.
            const bool is_on_screen =
                ai::Box{{}, arena.units}.holds(arena.to_units(word.box.low) + half + offset);
            if (length(gap) < thing.radius && is_on_screen) found += word.text + " ";
        }
    }
    return found;
}

GameConfig config_playing(const SharedLevelContent& level, ai::Layers layers) {
    GameConfig config = test::short_config();
    config.first_level = level;
    config.overlays = {.shown = true, .chosen = layers};
    return config;
}

const std::string two_raiders =
    "objective = 'survive'\nplayer = { at = [1700, 900] }\n"
    "rules.ships.raider.handling.top_speed = 1\n"
    "ship = [{ type = 'raider', at = [400, 300] }, { type = 'raider', at = [900, 500] }]";

}  // namespace

TEST_CASE("no label, caption, prompt, banner, panel or score is drawn over a shot or a ship") {
    const auto [level, has_all_layers, is_centred] = GENERATE(table<SharedLevelContent, bool, bool>(
        {{test::shipped_level("campaign/01"), false, false},
         {test::shipped_level("campaign/05"), true, true},
         {test::shipped_level("campaign/11"), true, false},
         {test::shipped_level("campaign/11"), false, true},
         {test::level_from(
              "player.at = [300, 540]\nship = [{ type = 'sovereign', at = [1300, 540] }]"),
          true, false}}));
    WatchedMatch watched{test::TestMatch(level, {}, "novice"),
                         has_all_layers ? ai::Layers::all() : layers_with({layers::intent})};
    WordCanvas screen;
    std::size_t words = 0;
    for (int tick = 0; tick < 20 * ticks_per_second; ++tick) {
        watched.tick();
        if (tick % 6 != 0) continue;
        if (const Ship* player = watched.game.world().any_player(); player && is_centred)
            watched.options.centre = player->body.at;
        watched.scene.draw(screen.canvas, watched.frame, watched.assets(), watched.options);
        CAPTURE(level->level.name, tick);
        REQUIRE(words_over_the_fight(watched, screen.canvas).empty());
        words += screen.canvas.words().size();
    }
    CHECK(words > 3000);
}

TEST_CASE("a prompt moves out of a ship's way, and stays whole") {
    WatchedMatch watched{test::TestMatch("objective = 'survive'\nplayer = { at = [100, 500] }")};
    watched.tick();
    watched.frame.hud.prompt = "Alpha bravo charlie delta";
    WordCanvas screen;
    watched.scene.draw(screen.canvas, watched.frame, watched.assets(), {});
    const Vec2 before = screen.find("bravo").value().high;
    watched.frame.ships.at(0).motion.at = watched.frame.space.point(before * 1.5f);
    watched.scene.draw(screen.canvas, watched.frame, watched.assets(), {});
    CHECK(screen.find("bravo").value().high.y < before.y);
}

TEST_CASE("a script's line moves out of a ship's way, and the prompt stays above it") {
    WatchedMatch watched{test::TestMatch(R"(objective = "survive"
        player = { at = [100, 500] }
        trigger = [{ name = "go", after = 0.1, do = [{ bark = "Echo foxtrot golf" }, { prompt = "Alpha bravo charlie" }] }])")};
    for (int tick = 0; tick < ticks_per_second; ++tick) watched.tick();
    WordCanvas screen;
    watched.scene.draw(screen.canvas, watched.frame, watched.assets(), {});
    const Vec2 before = screen.find("foxtrot").value().high;
    watched.frame.ships.at(0).motion.at = watched.frame.space.point(before * 1.5f);
    watched.scene.draw(screen.canvas, watched.frame, watched.assets(), {});
    CHECK(screen.find("foxtrot").value().high.y < before.y);
    CHECK(screen.find("bravo").value().high.y < screen.find("foxtrot").value().low.y);
}

TEST_CASE("a word of a prompt gives way to a shot, and the rest of its line stays") {
    WatchedMatch watched{test::TestMatch("objective = 'survive'\nplayer = { at = [100, 500] }")};
    watched.tick();
    watched.frame.hud.prompt = "Alpha bravo charlie delta";
    WordCanvas screen;
    watched.scene.draw(screen.canvas, watched.frame, watched.assets(), {});
    const Vec2 at = screen.find("delta").value().high * 1.5f;
    watched.frame.shots.push_back({.motion = {watched.frame.space.point(at)}, .hostile = true});
    CHECK(words_over_the_fight(watched, screen.canvas) == "delta ");
    watched.scene.draw(screen.canvas, watched.frame, watched.assets(), {});
    CHECK_FALSE(screen.find("delta"));
    CHECK(screen.find("bravo"));
}

TEST_CASE("in a crowded fight, labels change places far less often than if placed afresh") {
    WatchedMatch watched{test::TestMatch(test::shipped_level("campaign/11"), {}, "novice"),
                         layers_with({layers::intent, layers::states})};
    WordCanvas screen;
    struct MoveCounter {
        std::map<LabelKey, std::size_t> slots;
        int moves = 0;

        void add(const SceneRenderer& scene) {
            for (const auto& [key, slot] : scene.label_placer().slots())
                if (std::exchange(slots.try_emplace(key, slot.index).first->second, slot.index) !=
                    slot.index)
                    ++moves;
        }
    };
    MoveCounter kept;
    MoveCounter afresh;
    for (int tick = 0; tick < 20 * ticks_per_second; ++tick) {
        watched.tick();
        if (tick % 3 != 0) continue;
        SceneRenderer forgetful;
        for (const SceneRenderer* scene : {&watched.scene, &forgetful})
            scene->draw(screen.canvas, watched.frame, watched.assets(), watched.options);
        kept.add(watched.scene);
        afresh.add(forgetful);
    }
    CAPTURE(kept.moves, afresh.moves);
    CHECK(2 * kept.moves < afresh.moves);
}

TEST_CASE("a label moves only when something is in its place, and a newcomer never displaces it") {
    const KeepClearZones no_zones;
    const LabelSpace space{{{}, {1280, 720}}, &no_zones};
    const LabelRequest old{{1}, {600, 300}, 20, {80, 20}};
    const LabelRequest newcomer{{2}, {610, 300}, 20, {80, 20}};
    LabelPlacer placer;
    const ai::Box first = placer.place(std::array{old}, space, 0).at(0).value();
    const auto both = placer.place(std::array{newcomer, old}, space, 1);
    CHECK(both.at(1).value().low == first.low);
    CHECK_FALSE(boxes_overlap(both.at(0).value(), first));

    LabelSpace blocked = space;
    blocked.occupied.push_back(first);
    const ai::Box second = placer.place(std::array{old}, blocked, 2).at(0).value();
    CHECK_FALSE(boxes_overlap(second, first));
    CHECK(placer.place(std::array{old}, space, 3).at(0).value().low == second.low);
}

TEST_CASE("the tutorial's prompts, the legend and the side panel never cross, at any text size") {
    WatchedMatch watched{test::TestMatch(test::shipped_level("campaign/01"), {}, "idle"),
                         ai::Layers::all()};
    watched.tick();
    watched.frame.hud.prompt =
        "Thrust with {thrust}. Fly off the top, and you come in at the bottom";
    watched.options.text_size = GENERATE(1.0f, 1.17f, 1.35f);
    watched.options.legend->expanded = GENERATE(true, false);
    WordCanvas screen;
    watched.scene.draw(screen.canvas, watched.frame, watched.assets(), watched.options);
    CHECK((screen.find("Thrust") && screen.find("physics") && screen.find("Triggers")));
    const auto words = screen.canvas.words();
    std::string crossing;
    for (std::size_t i = 0; i < words.size(); ++i) {
        for (const DrawnWord& other : words.first(i)) {
            if (boxes_overlap(words[i].box, other.box))
                crossing += words[i].text + "/" + other.text + " ";
        }
    }
    CHECK(crossing.empty());
}

TEST_CASE("a frame's overlay is drawn with no legend, as a wiretap and a replay need") {
    const test::TestMatch game(two_raiders);
    Frame frame = compose_frame(game.match, {}, {});
    ai::DebugSink(frame.overlay, {layers::states})
        .label(layers::states, ai::Tone::Strong, frame.space.point({900, 800}), 30, "Spin");
    SceneRenderer scene;
    scene.tick(frame, game.match.content->assets, {});
    WordCanvas screen;
    scene.draw(screen.canvas, frame, game.match.content->assets, {.banner = false});
    CHECK(std::ranges::count(screen.canvas.words(), "Spin", &DrawnWord::text) == 1);
}

TEST_CASE("with intent alone, the side panel is there only for a ship that is picked") {
    GameConfig config =
        config_playing(test::level_from(two_raiders), layers_with({layers::intent}));
    config.settings.captions = false;
    const bool is_centred = GENERATE(false, true);
    config.settings.camera = is_centred ? CameraMode::Centred : CameraMode::Fixed;
    test::ClientFixture fixture(config);
    WordCanvas screen;
    fixture.client.set_window({screen.canvas.pixels()});
    fixture.wait(0.1f);
    const auto title = [&] {
        fixture.client.draw(screen.canvas, 0);
        const auto words = screen.canvas.words();
        const auto type = std::ranges::find(words, "(raider)", &DrawnWord::text);
        return type != words.end() ? std::prev(type)->text : "";
    };
    CHECK(title().empty());
    fixture.press({UiInput::Kind::Inspect});
    const std::string first = title();
    fixture.press({UiInput::Kind::Inspect});
    const std::string second = title();
    CHECK((!first.empty() && !second.empty() && first != second));
    fixture.press({UiInput::Kind::Inspect});
    CHECK(title().empty());

    fixture.client.handle({.kind = UiInput::Kind::Hover,
                           .pixel = (is_centred ? Vec2{160, 140} : Vec2{900, 500}) / 1.5f});
    fixture.client.handle({.kind = UiInput::Kind::Hover, .pixel = {5, 5}});
    CHECK(title() == second);
    fixture.client.handle({.kind = UiInput::Kind::Click, .pixel = {5, 5}});
    CHECK(title().empty());
}

TEST_CASE("the side panel holds one ship's long text and the match's, and keeps to that ship") {
    WatchedMatch watched{test::TestMatch(two_raiders, {}, "idle"),
                         layers_with({layers::states, layers::barks})};
    watched.tick();
    const auto ship = watched.options.side_panel.value().ship;
    REQUIRE(ship);
    for (int i = 0; i < 3 * ticks_per_second; ++i) {
        watched.tick();
        REQUIRE(watched.options.side_panel.value().ship == ship);
    }
    WordCanvas screen;
    watched.scene.draw(screen.canvas, watched.frame, watched.assets(), watched.options);
    CHECK(screen.find("Radio:").value().low.x > 900);
    CHECK(screen.find("from").value().low.x > 900);
    CHECK(std::ranges::count(screen.canvas.words(), "from", &DrawnWord::text) == 1);
}

TEST_CASE("with the centred camera, the mouse aims from the middle of the screen") {
    GameConfig config =
        config_playing(test::level_from("objective = 'survive'\nplayer = { at = [100, 100] }"), {});
    config.settings.camera = CameraMode::Centred;
    test::ClientFixture fixture(config);
    fixture.client.set_window({{1280, 720}});
    for (int i = 0; i < ticks_per_second; ++i)
        fixture.client.tick({PlayerInput{.pointer = Vec2{640, 100}}});
    CHECK(direction(fixture.world().ships.at(0).aim.value()).y < -0.99f);
}

TEST_CASE("every upgrade that is held shows, with a count for those held more than once") {
    PlayerState player;
    for (std::size_t i = 0; i < 16; ++i) player.upgrades.push_back(static_cast<UpgradeId>(i % 14));
    const std::vector<UpgradeStack> stacks = stack_upgrades(player.upgrades);
    REQUIRE(stacks.size() == 14);
    CHECK(std::array{stacks[0].count, stacks[1].count, stacks[2].count} == std::array{2, 2, 1});
    Menu menu;
    add_fitted_upgrades(menu, player.upgrades, test::shipped_assets().upgrades, 0);
    CHECK(menu.icons.size() == 14);
    CHECK(menu.texts.size() == 2);  // There is room for the counts, but not for 14 titles.
}

TEST_CASE("the jump gauge of a hull that charges is labelled so") {
    const Assets& assets = test::shipped_assets();
    const bool is_rammer = GENERATE(false, true);
    WatchedMatch watched{test::TestMatch(test::level_from(two_raiders))};
    watched.tick();
    if (is_rammer) watched.frame.hud.players.at(0).hull = assets.ships.find("player_rammer");
    WordCanvas screen;
    watched.scene.draw(screen.canvas, watched.frame, assets, watched.options);
    CHECK(screen.find(is_rammer ? "CHARGE" : "JUMP"));
}

TEST_CASE("a goal's label is clear of a beacon at its centre") {
    WatchedMatch watched{test::TestMatch(test::shipped_level("campaign/05"))};
    watched.tick();
    WordCanvas screen;
    watched.scene.draw(screen.canvas, watched.frame, watched.assets(), watched.options);
    const Frame& frame = watched.frame;
    const auto [arena, pan] = ArenaProjection::of(screen.canvas.pixels(), frame, watched.options);
    const Vec2 centre = frame.space.coordinates(frame.level_map->goal.value().centre) + pan;
    CHECK(screen.find("GUARDED").value().high.y < arena.to_pixels(centre - Vec2{0, 8}).y);
}
