#include "sim/physics/physics_engine.hpp"

#include <algorithm>
#include <memory>
#include <tuple>

#include "sim/physics/box2d_shapes.hpp"
#include "sim/physics/contact_clusters.hpp"

namespace toroids::physics {
namespace {

constexpr int velocity_iterations = 8;
constexpr int position_iterations = 3;
// Box2D does not bounce below this speed, in m/s. Its default of 1 would bring a rock field to
// rest.
constexpr float bounce_threshold = 0.05f;

// Continuous collision detection solves one impact at a time, and rechecks every contact after
// each. A cluster of more bodies than this would take seconds, so it is stepped discretely.
constexpr std::size_t max_swept_cluster_size = 12;

// Shelf packing: lays clusters out in rows in one flat world, near its origin, where floats are
// most precise.
class ClusterLayoutPacker {
public:
    /// Returns the position for the cluster's first body.
    Vec2 place(const ContactCluster& cluster, std::span<const Collider> colliders,
               std::span<const WallPiece> walls) {
        ai::Box box;
        const auto include = [&](Vec2 offset, float radius) {
            const ai::Box own =
                ai::Box::around(offset, offset, radius + speed_limit * tick_seconds);
            box = {ai::Box::around(box.low, own.low, 0).low,
                   ai::Box::around(box.high, own.high, 0).high};
        };
        for (const auto& body : cluster.bodies)
            include(body.offset, colliders[body.index].shape->radius);
        for (const auto& wall : cluster.walls) include(wall.offset, walls[wall.index].shape.radius);

        if (corner_.x > row_length) corner_ = {0, bottom_};
        const Vec2 origin = corner_ - box.low;
        corner_.x = origin.x + box.high.x;
        bottom_ = std::max(bottom_, origin.y + box.high.y);
        return origin;
    }

private:
    static constexpr float row_length = 4096;
    Vec2 corner_;
    float bottom_ = 0;
};

// A ray cast that finds the nearest wall across a body's path.
struct WallRayCast final : b2RayCastCallback {
    std::optional<b2Vec2> normal;

    float ReportFixture(b2Fixture* fixture, const b2Vec2& /*point*/, const b2Vec2& surface,
                        float fraction) override {
        if (fixture->GetBody()->GetType() != b2_staticBody) return -1;
        normal = surface;
        return fraction;
    }
};

struct Box2dBodyRecord {
    std::size_t index;
    b2Body* body;
    b2Vec2 start;
};

// A b2World for one tick. It fills `solved`, which starts empty, and adds to `impacts`.
class Box2dSolver final : public b2ContactListener, public b2ContactFilter {
public:
    Box2dSolver(const Space& space, std::span<const Collider> colliders,
                std::vector<Box2dBodyRecord>& solved, std::vector<CollisionImpact>& impacts,
                bool is_continuous)
        : space_(space), colliders_(colliders), solved_(solved), impacts_(impacts) {
        world_.SetContactListener(this);
        if (!is_continuous) world_.SetContactFilter(this);
        world_.SetAllowSleeping(false);
        world_.SetContinuousPhysics(is_continuous);
    }

    void add_body(std::size_t index, Vec2 at) {
        const Collider& collider = colliders_[index];
        b2BodyDef definition;
        definition.type = b2_dynamicBody;
        definition.position = to_metres(at);
        definition.angle = collider.body->angle.radians;
        definition.linearVelocity = to_metres(collider.body->velocity);
        definition.angularVelocity = collider.body->spin.radians;
        definition.fixedRotation = !collider.spins;
        definition.bullet = is_fast(collider);
        definition.userData.pointer = solved_.size();
        b2Body* body = create_body(definition, *collider.shape, collider.bounce, collider.ghost);
        // The body rotates about its origin, with the inertia of a disc of the same area.
        const float inertia = collider.mass * collider.shape->area /
                              (ai::full_turn.radians * units_per_metre * units_per_metre);
        const b2MassData mass{collider.mass, {0, 0}, inertia};
        body->SetMassData(&mass);
        solved_.push_back({index, body, definition.position});
    }

    void add_wall(const WallPiece& wall, Vec2 at) {
        b2BodyDef definition;
        definition.position = to_metres(at);
        definition.angle = wall.angle.radians;
        create_body(definition, wall.shape, 0, false);
        has_walls_ = true;
    }

    void solve() {
        world_.Step(tick_seconds, velocity_iterations, position_iterations);
        for (const Box2dBodyRecord& solved : solved_) {
            if (has_walls_) keep_out_of_walls(solved);
            RigidBody& body = *colliders_[solved.index].body;
            body = {.at = to_torus_point(solved, solved.body->GetPosition()),
                    .velocity = to_units(solved.body->GetLinearVelocity()),
                    .angle = ai::wrapped({solved.body->GetAngle()}),
                    .spin = {solved.body->GetAngularVelocity()}};
        }
    }

    // A Box2D step ends by finding the contacts for the next step. A one-step world without
    // continuous collision never uses them, and among fast bodies they are most of the work.
    bool ShouldCollide(b2Fixture* a, b2Fixture* b) override {
        return !has_contacts_ && b2ContactFilter::ShouldCollide(a, b);
    }

    void PreSolve(b2Contact* contact, const b2Manifold* /*previous*/) override {
        has_contacts_ = true;
        b2Body* a = contact->GetFixtureA()->GetBody();
        b2Body* b = contact->GetFixtureB()->GetBody();
        b2WorldManifold manifold{};
        contact->GetWorldManifold(&manifold);
        const b2Vec2 where = manifold.points[0];
        const b2Vec2 closing =
            a->GetLinearVelocityFromWorldPoint(where) - b->GetLinearVelocityFromWorldPoint(where);
        const float speed = b2Dot(closing, manifold.normal) * units_per_metre;
        if (speed <= 0) return;

        const Box2dBodyRecord* first = solved_for(a);
        const Box2dBodyRecord* second = solved_for(b);
        if (!first || (second && second->index < first->index)) std::swap(first, second);
        impacts_.push_back({first->index, second ? std::optional(second->index) : std::nullopt,
                            to_torus_point(*first, where), speed, impacts_.size()});
    }

private:
    b2Body* create_body(const b2BodyDef& definition, const CollisionShape& shape, float bounce,
                        bool ghost) {
        b2Body* body = world_.CreateBody(&definition);
        for_each_fixture(shape, [&](const b2Shape& part) {
            b2FixtureDef fixture;
            fixture.shape = &part;
            fixture.friction = 0;
            fixture.restitution = bounce;
            fixture.restitutionThreshold = bounce_threshold;
            fixture.filter.groupIndex = ghost ? -1 : 0;
            body->CreateFixture(&fixture);
        });
        return body;
    }

    // Box2D sweeps fast bodies against walls, but a heavy one can still crush a light one through.
    void keep_out_of_walls(const Box2dBodyRecord& solved) const {
        if (solved.body->GetPosition() == solved.start) return;
        WallRayCast wall;
        world_.RayCast(&wall, solved.start, solved.body->GetPosition());
        if (!wall.normal) return;
        const b2Vec2 velocity = solved.body->GetLinearVelocity();
        solved.body->SetTransform(solved.start, solved.body->GetAngle());
        solved.body->SetLinearVelocity(velocity - std::min(0.0f, b2Dot(velocity, *wall.normal)) *
                                                      *wall.normal);
    }

    const Box2dBodyRecord* solved_for(b2Body* body) const {
        return body->GetType() == b2_staticBody ? nullptr : &solved_[body->GetUserData().pointer];
    }

    Point to_torus_point(const Box2dBodyRecord& solved, b2Vec2 flat) const {
        return space_.moved(colliders_[solved.index].body->at, to_units(flat - solved.start));
    }

    const Space& space_;
    std::span<const Collider> colliders_;
    std::vector<Box2dBodyRecord>& solved_;
    std::vector<CollisionImpact>& impacts_;
    bool has_walls_ = false;
    bool has_contacts_ = false;
    b2World world_{{0, 0}};
};

// Box2D fills a global table, with no lock, when it makes its first contact. That must happen
// before matches run on several threads. Its other globals are counters, which no result depends
// on.
bool make_first_box2d_contact() {
    const auto world = std::make_unique<b2World>(b2Vec2{0, 0});
    b2BodyDef body;
    body.type = b2_dynamicBody;
    b2CircleShape circle;
    circle.m_radius = 1;
    for (int i = 0; i < 2; ++i) world->CreateBody(&body)->CreateFixture(&circle, 1);
    world->Step(0, 1, 1);
    return world->GetContactCount() > 0;
}

}  // namespace

struct PhysicsEngine::Box2dScratch {
    Space space;
    ClusterFinder finder{space};
    std::vector<Box2dBodyRecord> solved;
    std::vector<bool> is_solved;  // Indexed by collider.
    std::vector<CollisionImpact> impacts;
    std::optional<Box2dSolver> solver;  // A b2World is 100 KB, too much for the stack.
};

PhysicsEngine::PhysicsEngine(const Space& space) : scratch_(new Box2dScratch{space}) {
    [[maybe_unused]] static const bool has_made_contact = make_first_box2d_contact();
}

PhysicsEngine::~PhysicsEngine() = default;

std::span<const CollisionImpact> PhysicsEngine::advance(std::span<const Collider> colliders,
                                                        std::span<const WallPiece> walls) {
    auto& [space, finder, solved, is_solved, impacts, solver] = *scratch_;
    const std::span<const ContactCluster> clusters = finder.find(colliders, walls);
    is_solved.assign(colliders.size(), false);
    impacts.clear();
    for (const bool is_continuous : {true, false}) {
        solved.clear();
        ClusterLayoutPacker packer;
        for (const ContactCluster& cluster : clusters) {
            if ((cluster.bodies.size() <= max_swept_cluster_size) != is_continuous) continue;
            if (!solver) solver.emplace(space, colliders, solved, impacts, is_continuous);
            const Vec2 origin = packer.place(cluster, colliders, walls);
            for (const auto& wall : cluster.walls)
                solver->add_wall(walls[wall.index], origin + wall.offset);
            for (const auto& body : cluster.bodies) {
                solver->add_body(body.index, origin + body.offset);
                is_solved[body.index] = true;
            }
        }
        if (solver) solver->solve();
        solver.reset();
    }
    // Bodies with several fixtures touch in several places. Keep each pair's hardest impact.
    std::ranges::sort(impacts, {}, [](const CollisionImpact& i) {
        return std::tuple(i.first, i.second, -i.speed, i.order);
    });
    const auto repeats = std::ranges::unique(
        impacts, {}, [](const CollisionImpact& i) { return std::pair(i.first, i.second); });
    impacts.erase(repeats.begin(), repeats.end());

    for (std::size_t i = 0; i < colliders.size(); ++i) {
        if (is_solved[i]) continue;
        RigidBody& body = *colliders[i].body;
        body.at = space.moved(body.at, body.velocity * tick_seconds);
        body.angle = wrapped(body.angle + body.spin * tick_seconds);
    }
    return impacts;
}

}  // namespace toroids::physics
