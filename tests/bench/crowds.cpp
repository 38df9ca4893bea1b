// Measures two systems in isolation, each with thousands of agents: behaviour trees and physics.
#include <box2d/box2d.h>
#include <fmt/format.h>

#include <chrono>

#include "bench/benchmarks.hpp"
#include "bench/sim_runs.hpp"
#include "sim/physics/box2d_shapes.hpp"
#include "sim/physics/physics_engine.hpp"
#include "toroids/ai/decide/behaviour_tree.hpp"
#include "toroids/ai/decide/tree_builder.hpp"

namespace toroids::bench {
namespace {

constexpr int timed_steps = 300;

template <class Work>
double time_microseconds(Work work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start)
        .count();
}

// Builds the tree of a guard who flees, fights, investigates or patrols.
ai::BehaviourTree make_guard_tree(const ai::Schema& facts) {
    // clang-format off
    return ai::TreeBuilder(facts)
        .selector()
            .sequence().condition("health < 0.15").action("flee").end()
            .sequence()
                .condition("sees_enemy")
                .selector()
                    .sequence().when("distance < 300").action("attack").end()
                    .action("chase")
                .end()
            .end()
            .sequence().condition("hears_enemy").action("investigate").end()
            .action("patrol")
        .end()
        .build();
    // clang-format on
}

// A tree host in which each action runs for a few ticks, and then succeeds.
struct CountingTreeHost {
    int now = 0;
    long started = 0;

    void start(ai::BehaviourNodeKey /*branch*/) { ++started; }
    ai::Status tick(ai::BehaviourNodeKey branch) const {
        return (now + static_cast<int>(branch)) % 16 == 0 ? ai::Status::Success
                                                          : ai::Status::Running;
    }
    void stop(ai::BehaviourNodeKey /*branch*/) const {}
};

bool bench_behaviour_trees() {
    constexpr std::size_t count = 2000;
    ai::Schema schema;
    const std::array flags{schema.add_flag("sees_enemy"), schema.add_flag("hears_enemy")};
    const ai::NumberKey health = schema.add_number("health");
    const ai::NumberKey distance = schema.add_number("distance");
    const ai::BehaviourTree tree = make_guard_tree(schema);
    std::vector<ai::TreeRun> runs(count);
    std::vector<ai::Blackboard> boards(count);
    Random random{first_seed};
    CountingTreeHost host;
    std::vector<double> times;
    for (; host.now < timed_steps; ++host.now) {
        for (ai::Blackboard& facts : boards) {
            if (host.now > 0 && !random.chance(0.05f)) continue;
            for (const ai::FlagKey flag : flags) facts.set(flag, random.chance(0.4f));
            facts.set(health, random.between(0, 1));
            facts.set(distance, random.between(0, 600));
        }
        times.push_back(time_microseconds([&] {
                            for (std::size_t i = 0; i < count; ++i)
                                ai::TreeTicker(tree, runs[i], boards[i], {host.now}, host).tick();
                        }) /
                        count);
    }
    fmt::print(
        "| A behaviour tree of {} nodes: 2,000 agents, {} actions begun | {:.3f} µs a tick; {} "
        "bytes an agent | At most 0.15; 256 |\n",
        tree.nodes().size(), host.started, median(times), sizeof(ai::TreeRun));
    return median(times) <= 0.15 && sizeof(ai::TreeRun) <= 256;
}

// The baseline: one b2World, in which a body that leaves by one edge is put back at the other.
class BaselineBox2dWorld {
public:
    BaselineBox2dWorld(const Space& space, std::span<const physics::Collider> colliders)
        : size_(physics::to_metres(space.size())) {
        for (const physics::Collider& collider : colliders) {
            b2BodyDef definition;
            definition.type = b2_dynamicBody;
            definition.position = physics::to_metres(space.coordinates(collider.body->at));
            definition.linearVelocity = physics::to_metres(collider.body->velocity);
            definition.angularVelocity = collider.body->spin.radians;
            b2Body* body = world_.CreateBody(&definition);
            physics::for_each_fixture(*collider.shape, [&](const b2Shape& part) {
                b2FixtureDef fixture;
                fixture.shape = &part;
                fixture.density = 1;
                fixture.friction = 0;
                fixture.restitution = collider.bounce;
                fixture.restitutionThreshold = 0.05f;
                body->CreateFixture(&fixture);
            });
        }
    }

    void step() {
        world_.Step(tick_seconds, 8, 3);
        for (b2Body* body = world_.GetBodyList(); body != nullptr; body = body->GetNext()) {
            const b2Vec2 at = body->GetPosition();
            const b2Vec2 wraps{std::floor(at.x / size_.x), std::floor(at.y / size_.y)};
            if (wraps != b2Vec2(0, 0))
                body->SetTransform(at - b2Vec2(wraps.x * size_.x, wraps.y * size_.y),
                                   body->GetAngle());
        }
    }

private:
    b2Vec2 size_;
    b2World world_{{0, 0}};
};

// The bodies are octagons that cover 14% of the arena, at a rock's speeds. The physics engine and
// the baseline step alternately.
bool bench_rock_physics() {
    constexpr int columns = 50;
    constexpr int rows = 40;
    PolygonOutline outline;
    for (int i = 0; i < 8; ++i)
        outline.push_back(direction(degrees(45 * static_cast<float>(i))) * 30);
    const CollisionShape octagon = polygon_shape(outline);
    const float pitch = std::sqrt(octagon.area / 0.14f);
    const Space space(Vec2{columns, rows} * pitch, Wrap::Both);
    Random random{first_seed};
    std::vector<RigidBody> bodies;
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column)
            bodies.push_back(
                {space.point(Vec2{static_cast<float>(column), static_cast<float>(row)} * pitch),
                 direction(random.angle()) * random.between(45, 95),
                 {},
                 {random.between(-1, 1)}});
    }
    std::vector<physics::Collider> colliders;
    colliders.reserve(bodies.size());
    for (RigidBody& body : bodies) colliders.push_back({&body, &octagon, octagon.area, 0.97f});

    const auto plain = std::make_unique<BaselineBox2dWorld>(space, colliders);
    physics::PhysicsEngine engine(space);
    std::vector<double> clustered_times;
    std::vector<double> plain_times;
    std::size_t impacts = 0;
    // The first half is not timed. It lets the starting grid of bodies break up.
    for (int i = 0; i < 2 * timed_steps; ++i) {
        const double clustered =
            time_microseconds([&] { impacts += engine.advance(colliders).size(); });
        const double single_world = time_microseconds([&] { plain->step(); });
        if (i < timed_steps) continue;
        clustered_times.push_back(clustered);
        plain_times.push_back(single_world);
    }
    const double ratio = median(plain_times) / median(clustered_times);
    fmt::print(
        "| Physics: 2,000 bodies, {} impacts a step | {:.0f} µs; one b2World takes {:.0f}, which "
        "is {:.1f} times that | At least 3 times |\n",
        impacts / (2 * std::size_t{timed_steps}), median(clustered_times), median(plain_times),
        ratio);
    return ratio >= 3;
}

}  // namespace

bool bench_crowds() {
    fmt::print("\nThe median of {} steps\n\n| Job | Result | Target |\n|---|---|---|\n",
               timed_steps);
    const bool met = bench_behaviour_trees();
    return bench_rock_physics() && met;
}

}  // namespace toroids::bench
