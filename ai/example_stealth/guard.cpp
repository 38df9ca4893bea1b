#include "guard.hpp"

#include <toroids/ai/decide/tree_builder.hpp>
#include <toroids/ai/senses/hearing.hpp>
#include <toroids/ai/senses/sight.hpp>
#include <utility>

namespace stealth {
namespace {

constexpr ai::Sight guard_sight{.range = 170, .half_angle = ai::degrees(35)};
constexpr float guard_hearing = 120;
constexpr float walking_speed = 45;
constexpr float running_speed = 80;

ai::BehaviourTree guard_tree(const ai::Schema& schema) {
    // clang-format off
    return ai::TreeBuilder(schema)
        .selector("guard")
            .action("chase").when("just_saw_thief")
            .sequence("search").when("has_lead")
                .action("follow the lead")
                .action("look around").limit(seconds(3))
                .action("give up")
            .end()
            .sequence("patrol")
                .action("walk to a post")
                .action("look around").limit(seconds(2))
            .end()
        .end()
        .build();
    // clang-format on
}

void sense_thief(World& world, Guard& guard, const ai::Mover& thief) {
    const ai::Space& space = world.level.space();
    const Body& body = guard.body;
    const ai::DebugSink debug = world.recorder.sink(body.id);

    const ai::SightResult sight = ai::look(space, body.at, body.facing, guard_sight, thief.at,
                                           {.walls = world.level.map().terrain.walls}, debug);
    if (sight.visibility == ai::Visibility::Seen) guard.thief.saw(thief, world.now);
    if (world.noise && ai::hears(space, body.at, guard_hearing, *world.noise))
        guard.thief.heard_at(world.noise->at, world.now, seconds(1));
}

void start_chase(GuardContext& c) {
    tell(c.world, c.guard.body, "sees the thief, and gives chase");
}

ai::Status chase(GuardContext& c) {
    go_to(c.world, c.guard.body, c.guard.thief.last_known.at, running_speed);
    return ai::Status::Running;  // The node's `when` ends the chase.
}

void start_lead(GuardContext& c) {
    const bool was_seen = c.guard.thief.seen == c.guard.thief.latest();
    tell(c.world, c.guard.body,
         was_seen ? "loses sight of the thief" : "hears a noise, and goes to look");
}

ai::Status follow_lead(GuardContext& c) {
    const ai::Status status =
        go_to(c.world, c.guard.body, c.guard.thief.last_known.at, walking_speed);
    // If there is no way there, the guard looks around where it stands.
    return status == ai::Status::Failure ? ai::Status::Success : status;
}

ai::Status look_around(GuardContext& c) {
    c.guard.body.facing = c.guard.body.facing + ai::degrees(90) * seconds_per_tick;
    return ai::Status::Running;
}

ai::Status give_up(GuardContext& c) {
    c.guard.thief = {};
    tell(c.world, c.guard.body, "finds nobody, and goes back on patrol");
    return ai::Status::Success;
}

ai::Status walk_to_post(GuardContext& c) {
    Guard& guard = c.guard;
    const ai::Status status =
        go_to(c.world, guard.body, guard.posts[guard.next_post], walking_speed);
    if (status != ai::Status::Running) guard.next_post = (guard.next_post + 1) % guard.posts.size();
    return status;
}

}  // namespace

Guard start_patrol(World& world, std::uint32_t id, std::string name, std::string_view posts) {
    Guard guard{.body = {id, std::move(name), world.level.place(posts.at(0))}, .next_post = 1};
    for (const char symbol : posts) guard.posts.push_back(world.level.place(symbol));
    guard.body.facing = world.level.space().bearing(guard.body.at, guard.posts.at(1));
    tell(world, guard.body, "goes on patrol");
    return guard;
}

GuardBrain::GuardBrain()
    : runner_(guard_tree(schema_),
              {
                  {.name = "chase", .tick = chase, .start = start_chase},
                  {.name = "follow the lead", .tick = follow_lead, .start = start_lead},
                  {.name = "look around", .tick = look_around},
                  {.name = "give up", .tick = give_up},
                  {.name = "walk to a post", .tick = walk_to_post},
              }) {}

void GuardBrain::update(World& world, Guard& guard, const ai::Mover& thief) const {
    sense_thief(world, guard, thief);

    ai::Blackboard facts;
    // A sighting counts for a while, so that a corner does not end a chase.
    facts.set(just_saw_thief_, guard.thief.seen_since(world.now - seconds(2)));
    facts.set(has_lead_, guard.thief.latest().has_value());

    GuardContext context{world, guard};
    runner_.tick(context, guard.run, facts, world.now);
}

}  // namespace stealth
