// Tests of the look-ahead pilot. They use a small game defined here, because the pilot must work
// for any game that supplies its inputs.
#include "ai/random_scene.hpp"
#include "support/catch.hpp"
#include "toroids/ai/foresight/ace.hpp"
#include "toroids/ai/space/prediction.hpp"

using namespace toroids::ai;
using namespace toroids::ai::testing;

namespace {

const Torus arena({1000, 800});

Contact rock(Vec2 at, Vec2 velocity = {}, float radius = 20) {
    return {.mover = {arena.point(at), velocity, radius}, .core = radius, .worth = 0.3f};
}

Bullet bullet(Vec2 at, Vec2 velocity) { return {{arena.point(at), velocity}, 1}; }

// Splits a contact of non-zero kind into two fragments, which move up and down.
Fragments split_in_two(const Contact& whole, const Bullet& /*bullet*/) {
    if (whole.kind == 0) return {};
    const Contact half{.mover = whole.mover, .core = whole.core, .worth = whole.worth};
    Fragments fragments{half, half};
    fragments[0].mover.velocity.y += 30;
    fragments[1].mover.velocity.y -= 30;
    return fragments;
}

struct AceFixture {
    ForecastEnvironment environment{.space = arena, .tick = tick_seconds, .split = split_in_two};
    VehicleState vehicle{
        .mover = {arena.point({500, 400}), {}, 15},
        .model = {
            .motor = {.forward = 350, .turn_rate = degrees(220)}, .top_speed = 260, .drag = 0.4f}};
    GunModel gun{.speed = 700, .life = 0.8f, .muzzle = 10};
    std::vector<Contact> contacts;
    std::vector<Bullet> bullets;
    Forecast forecast;
    Lookahead lookahead;
    Ace ace;
    AceOutput last;
    bool fires_before_turning = false;  // The real order, whatever `gun` tells the pilot.
    int shots_fired = 0;
    int collisions = 0;

    Forecast& updated_forecast() {
        forecast.update(environment, contacts, bullets);
        return forecast;
    }

    void use_wrap(Wrap wrap) {
        environment.space = Space(arena.size(), wrap);
        vehicle.mover.at = environment.space.point({500, 400});
    }

    void tick(const DesiredMotion& desired = {}) {
        const Space& space = environment.space;
        last = ace.fly({environment, vehicle, gun, contacts, bullets, desired, lookahead},
                       last.evasion.manoeuvre);
        const auto [velocity, heading] =
            step_flight(vehicle.model, {vehicle.mover.velocity, vehicle.heading},
                        last.evasion.controls, tick_seconds);
        const VehicleState before = vehicle;
        vehicle.mover.velocity = velocity;
        vehicle.heading = heading;
        vehicle.invulnerable_for = std::max(0.0f, vehicle.invulnerable_for - tick_seconds);
        gun.ready_in = std::max(0.0f, gun.ready_in - tick_seconds);
        if (last.fire) {
            const VehicleState& shooter = fires_before_turning ? before : vehicle;
            bullets.push_back(gun.fired(environment, shooter.mover, shooter.heading));
            gun.ready_in = 0.12f;
            ++shots_fired;
        }
        std::erase_if(bullets, [&](Bullet& shot) {
            const auto hit = std::ranges::find_if(contacts, [&](const Contact& contact) {
                return contact.core > 0 &&
                       first_contact(space, shot.mover, contact.mover, tick_seconds);
            });
            shot = {advanced(space, shot.mover, tick_seconds), shot.life - tick_seconds};
            if (hit == contacts.end()) return shot.life <= 0;
            contacts.erase(hit);
            return true;
        });
        vehicle.mover = advanced(space, vehicle.mover, tick_seconds);
        for (Contact& contact : contacts) {
            contact.mover = advanced(space, contact.mover, tick_seconds);
            // What a contact would lose by sliding along an edge, it gains the other way.
            Vec2& course = contact.mover.velocity;
            course += (kept_inside(space, contact.mover).velocity - course) * (1 + contact.bounce);
            collisions += first_contact(space, vehicle.mover, contact.mover, 0) ? 1 : 0;
        }
    }

    // Gives the ship a hull on rails, and a long gun whose shots stop at the edges.
    void use_rails_and_edges() {
        vehicle.model = {{.forward = 480, .reverse = 480}, 240, 0, 80, true};
        gun.life = 2;
        environment.corner = Point{};
    }

    void add_targets(std::uint64_t seed, std::size_t count, float radius) {
        RandomScene scene(seed);
        while (contacts.size() < count) {
            const Contact next =
                rock(arena.coordinates(scene.point()), scene.vector(0, 90), radius);
            if (arena.distance(next.mover.at, vehicle.mover.at) > 150) contacts.push_back(next);
        }
    }

    // Runs until no contact is left, or `limit` seconds have passed. Returns the seconds taken.
    float clear(float limit) {
        int ticks = 0;
        for (; static_cast<float>(ticks) * tick_seconds < limit && !contacts.empty(); ++ticks)
            tick();
        return static_cast<float>(ticks) * tick_seconds;
    }

    // Returns the index of the contact that a ship facing along +x would choose.
    std::size_t chosen_target(const AimContext& context = {}) {
        return choose_aim(environment, updated_forecast(), vehicle.mover, {}, degrees(220), gun,
                          context)
            .value()
            .contact;
    }

    // Scatters rocks that shots pass through, everywhere but near the ship.
    void add_indestructible_rocks(std::uint64_t seed, int count) {
        RandomScene scene(seed);
        while (std::ssize(contacts) < count) {
            const Mover mover{scene.point(), scene.vector(60, 170), 16};
            if (arena.distance(mover.at, vehicle.mover.at) > 220) contacts.push_back({mover});
        }
    }
};

}  // namespace

TEST_CASE("a flight model has friction, and on rails goes where it points") {
    const FlightModel model{.motor = {.forward = 480, .reverse = 480},
                            .top_speed = 240,
                            .friction = 80,
                            .on_rails = true};
    Motion motion;
    for (int i = 0; i < 120; ++i)
        motion = step_flight(model, motion, {.thrust = 1, .turn = 0.3f}, tick_seconds);
    CHECK(length(motion.velocity) == about(240, 0.01));
    CHECK(cross(motion.velocity, direction(motion.heading)) == about(0, 0.01));
    for (int i = 0; i < 60; ++i) motion = step_flight(model, motion, {}, tick_seconds);
    CHECK(length(motion.velocity) == about(160, 0.1));
    for (int i = 0; i < 130; ++i) motion = step_flight(model, motion, {}, tick_seconds);
    CHECK(motion.velocity == Vec2{});
}

TEST_CASE("the forecast gives each shot the first contact in its path, in order of impact") {
    AceFixture game;
    game.contacts = {rock({300, 100}), rock({100, 100})};
    // Both shots fly right, across the seam. The second in the list hits first.
    game.bullets = {bullet({800, 100}, {700, 0}), bullet({900, 100}, {700, 0})};
    const auto contacts = game.updated_forecast().contacts();
    CHECK(contacts[1].until == about(180 / 700.0, 1e-3));
    CHECK(contacts[0].until == about(480 / 700.0, 1e-3));
    CHECK_FALSE(contacts[0].is_target());

    SECTION("a shot stops at an edge, if shots do not wrap") {
        game.environment.corner = Point{};
        CHECK(game.updated_forecast().contacts()[1].is_target());
    }
    SECTION("a shot stops at a wall") {
        const std::array walls{Wall{{arena.point({200, 0}), {0, 300}}, 5}};
        game.environment.walls = walls;
        CHECK(game.updated_forecast().contacts()[0].is_target());
    }
    SECTION("a contact that could dodge, or can take another hit, stays a target") {
        game.contacts[1].agility = 2000;
        CHECK(game.updated_forecast().contacts()[1].is_target());
        game.contacts[1].agility = 0;
        game.contacts[1].hits = 3;
        CHECK(game.updated_forecast().contacts()[1].hits == 1);
    }
}

TEST_CASE("a second shot at a doomed rock hits a target only if the rock will leave fragments") {
    AceFixture game;
    game.contacts = {rock({800, 400})};
    game.bullets = {bullet({600, 400}, {700, 0})};
    const Bullet second = game.gun.fired(game.environment, game.vehicle.mover, {});
    CHECK_FALSE(would_hit_target(game.environment, game.updated_forecast(), second));
    game.contacts[0].kind = 1;
    CHECK(would_hit_target(game.environment, game.updated_forecast(), second));
    REQUIRE(game.forecast.contacts().size() == 3);
    CHECK(game.forecast.contacts()[1].from > game.forecast.contacts()[0].until);
}

TEST_CASE("aiming prefers a target that is about to hit the ship, and considers every image") {
    AceFixture game;
    const auto aim = [&] {
        return choose_aim(game.environment, game.updated_forecast(), game.vehicle.mover, {},
                          degrees(220), game.gun);
    };
    game.contacts = {rock({800, 400}), rock({500, 600})};
    CHECK(aim()->contact == 0);
    game.contacts[1].mover.velocity = {0, -200};
    CHECK(aim()->contact == 1);

    // The nearest image is behind, but the far image ahead is quicker to shoot.
    game.contacts = {rock({40, 400})};
    CHECK(aim()->intercept_offset.x == about(540, 1));
    game.environment.corner = Point{};
    CHECK(aim()->intercept_offset.x == about(-460, 1));
}

TEST_CASE("the ace spends one shot on each target") {
    AceFixture game;
    game.environment.split = {};
    game.add_targets(GENERATE(range<std::uint64_t>(1, 6)), 25, 14);
    game.clear(30);
    CHECK(game.contacts.empty());
    CHECK(game.shots_fired <= 26);
    CHECK(game.collisions == 0);
}

TEST_CASE("the ace avoids a field of rocks in any hull, but is hit with a budget of one rollout") {
    const std::uint64_t seed = GENERATE(range<std::uint64_t>(1, 4));
    const int hull = GENERATE(0, 1, 2);
    CAPTURE(seed, hull);
    const auto count_collisions = [&](int budget) {
        AceFixture game;
        FlightModel& model = game.vehicle.model;
        if (hull == 1) model.motor.reverse = model.motor.sideways = 200;
        if (hull == 2) model = {{.forward = 480, .reverse = 480}, 240, 0, 80, true};
        game.lookahead.budget = budget;
        game.add_indestructible_rocks(seed, 30);
        for (int i = 0; i < 25 * 60; ++i) {
            game.tick();
            REQUIRE(game.last.evasion.rollouts * game.lookahead.steps <= budget);
        }
        return game.collisions;
    };
    CHECK(count_collisions(2400) == 0);
    CHECK(count_collisions(24) > 0);
}

TEST_CASE("while the desired motion is safe, the ace runs one rollout and follows it") {
    AceFixture game;
    game.contacts = {{{arena.point({100, 100}), {}, 20}}};
    for (int i = 0; i < 180; ++i) game.tick({.velocity = Vec2{0, 120}});
    CHECK(game.last.evasion.rollouts == 1);
    CHECK(game.vehicle.mover.velocity.y == about(120, 20));
}

TEST_CASE(
    "the ace does not dodge a rock that its shot will destroy, and reports unavoidable impacts") {
    AceFixture game;
    game.contacts = {rock({700, 400}, {-200, 0})};
    game.bullets = {bullet({560, 400}, {700, 0})};
    game.tick();
    CHECK(game.last.evasion.rollouts == 1);

    game.contacts = {{{arena.point({560, 400}), {-600, 0}, 30}}};
    game.tick();
    CHECK(game.last.evasion.impact_in < 0.1f);
}

TEST_CASE("may_touch and closest_distance agree with the exact queries") {
    const std::uint64_t seed = GENERATE(range<std::uint64_t>(1, 21));
    RandomScene scene(seed, wrap_for(seed), 600, 4000);
    for (int i = 0; i < 300; ++i) {
        const Mover a{scene.point(), scene.vector(0, 400), scene.random.between(0, 60)};
        const Mover b{scene.space.moved(a.at, scene.vector(0, 600)),
                      i % 9 == 0 ? a.velocity : scene.vector(0, 400), scene.random.between(0, 60)};
        const float horizon = scene.random.between(0, 2);
        if (first_contact(scene.space, a, b, horizon))
            REQUIRE(may_touch(scene.space, a, b, horizon));
        REQUIRE(closest_distance(scene.space, a, b, horizon) ==
                length(closest_approach(scene.space, a, b, horizon).offset));
    }
}

TEST_CASE("the ace does not fly into an edge, nor shoot through one") {
    const Wrap wrap = GENERATE(from_range(all_wraps));
    CAPTURE(wrap);
    AceFixture game;
    game.use_wrap(wrap);
    const Space& space = game.environment.space;
    const std::array target{
        Contact{.mover = {space.point({40, 400}), {}, 20}, .core = 20, .worth = 0.3f}};
    game.forecast.update(game.environment, target, {});
    const auto aim =
        choose_aim(game.environment, game.forecast, game.vehicle.mover, {}, degrees(220), game.gun);
    CHECK(aim.value().intercept_offset.x == about(wraps_x(wrap) ? 540 : -460, 1));

    float least_clearance = 1e9f;
    for (int i = 0; i < 400; ++i) {
        game.tick({.velocity = Vec2{200, 120}});
        least_clearance = std::min(least_clearance, space.edge_clearance(game.vehicle.mover.at));
    }
    CHECK(least_clearance > game.vehicle.mover.radius - 2);
}

TEST_CASE("the ace foresees a rock's rebound from an edge") {
    AceFixture game;
    game.use_wrap(Wrap::None);
    const Space& space = game.environment.space;
    game.vehicle.mover.at = space.point({900, 400});
    game.contacts = {{.mover = {space.point({945, 130}), {115, 270}, 20}, .bounce = 1}};
    SECTION("so it dodges") {
        game.tick();
        CHECK(game.last.evasion.rollouts > 1);
        for (int i = 0; i < 90; ++i) game.tick();
        CHECK(game.collisions == 0);
    }
    SECTION("and would be hit if it did not") {
        game.lookahead.budget = 0;
        for (int i = 0; i < 90; ++i) game.tick();
        CHECK(game.collisions > 0);
    }
}

TEST_CASE("a contact with a core is a target by default, and one with no core or worth is not") {
    AceFixture game;
    game.contacts = {{.mover = {arena.point({500, 100}), {}, 20}, .core = 20},
                     {.mover = {arena.point({800, 400}), {}, 20}},
                     {.mover = {arena.point({500, 700}), {}, 20}, .core = 20, .worth = 0}};
    game.clear(3);
    CHECK(game.shots_fired == 1);
    REQUIRE(game.contacts.size() == 2);
    CHECK(game.contacts[0].core == 0);
    CHECK(game.contacts[1].worth == 0);
}

TEST_CASE("the ace hits in a game that fires before it turns, if it is told the order") {
    const auto misses = [](FiringOrder told) {
        int shots = 0;
        for (std::uint64_t seed = 1; seed <= 3; ++seed) {
            AceFixture game;
            game.fires_before_turning = true;
            game.gun.order = told;
            game.add_targets(seed, 20, 6);
            game.clear(30);
            shots += game.shots_fired + static_cast<int>(game.contacts.size());
        }
        return shots - 3 * 20;
    };
    CHECK(misses(FiringOrder::FireThenTurn) <= 1);
    CHECK(misses(FiringOrder::TurnThenFire) >= 10);
}

TEST_CASE("an invulnerable ace dodges nothing, but is clear when the spell ends") {
    AceFixture game;
    SECTION("a rock that passes in time is ignored") {
        game.contacts = {{{arena.point({600, 400}), {-300, 0}, 30}}};
        game.vehicle.invulnerable_for = 0.8f;
        game.clear(1);
        CHECK(game.collisions > 0);
        CHECK(game.vehicle.mover.at == arena.point({500, 400}));
    }
    SECTION("a rock that stays is left in time") {
        game.contacts = {{{game.vehicle.mover.at, {}, 30}}};
        game.vehicle.invulnerable_for = 2;
        game.tick();
        CHECK_FALSE(game.last.evasion.impact_in);
        game.clear(2);
        game.collisions = 0;
        game.clear(1);
        CHECK(game.collisions == 0);
    }
    SECTION("a rock that cannot harm it is not shot first") {
        game.contacts = {rock({800, 400}), rock({500, 550}, {0, -200})};
        CHECK(game.chosen_target() == 1);
        CHECK(game.chosen_target({.invulnerable_for = 1.5f}) == 0);
    }
}

TEST_CASE("the ace leaves a target that a rival can hit first") {
    AceFixture game;
    game.contacts = {rock({800, 400}), rock({800, 290})};
    std::array rivals{Rival{{arena.point({800, 500})}, degrees(-90), degrees(220), game.gun}};
    game.gun.ready_in = 0.1f;
    CHECK(game.chosen_target() == 0);
    CHECK(game.chosen_target({.rivals = rivals}) == 1);
    // The rival is as near, but must turn round.
    rivals[0].heading = degrees(90);
    CHECK(game.chosen_target({.rivals = rivals}) == 0);
}

TEST_CASE("the ace keeps firing when it slides along an edge that stops its shots") {
    const float speed = GENERATE(-240.0f, -100.0f, 240.0f);
    CAPTURE(speed);
    AceFixture game;
    game.use_rails_and_edges();
    game.vehicle.heading = degrees(90);
    game.vehicle.mover = {arena.point({0.5f, 600}), {0, speed}, 15};
    game.contacts = {rock({500, 400}), rock({500, 500}), rock({500, 300})};
    game.clear(1.25f);
    CHECK(game.shots_fired > 0);
}

TEST_CASE("the ace crosses an edge that keeps its only target out of reach") {
    AceFixture game;
    game.environment.corner = Point{};
    game.vehicle.mover.at = arena.point({60, 400});
    game.contacts = {rock({GENERATE(800.0f, 975.0f), 400})};
    CHECK(game.clear(8) < 8);
    CHECK(game.collisions == 0);
}

TEST_CASE("in a crowd the ace clears fragments before it makes more") {
    AceFixture game;
    game.contacts = {rock({700, 400}), rock({700, 480})};
    game.contacts[0].splits = 2;
    const auto fires_ahead = [&] {
        game.updated_forecast();
        return is_worth_firing(game.environment, game.forecast, game.vehicle.mover,
                               game.gun.fired(game.environment, game.vehicle.mover, {}), {});
    };
    CHECK(game.chosen_target() == 0);
    CHECK(fires_ahead());
    game.contacts.insert(game.contacts.end(), 30, rock({100, 100}, {}, 55));
    CHECK(game.chosen_target() == 1);
    CHECK_FALSE(fires_ahead());
}

TEST_CASE("the ace shoots early at a wall of rocks, but not at one rock that it can sidestep") {
    AceFixture game;
    game.contacts = {rock({800, 400}), rock({500, 100}, {0, 50})};
    game.contacts[1].splits = 1;
    CHECK(game.chosen_target() == 0);
    for (int i = 1; i <= 6; ++i) {
        for (const float side : {-45.0f, 45.0f})
            game.contacts.push_back(rock({500 + side * static_cast<float>(i), 100}, {0, 50}));
    }
    CHECK(game.chosen_target() == 1);
}

TEST_CASE("the ace finishes sooner when it can plan its last shots") {
    const auto seconds = [](float interval) {
        float total = 0;
        for (std::uint64_t seed = 1; seed <= 20; ++seed) {
            AceFixture game;
            game.use_rails_and_edges();
            game.gun.interval = interval;
            game.add_targets(seed, 12, 10);
            total += game.clear(20);
        }
        return total;
    };
    CHECK(seconds(0.13f) < 0.97f * seconds(0));
}
