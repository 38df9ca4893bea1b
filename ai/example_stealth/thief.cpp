#include "thief.hpp"

#include <string>
#include <string_view>
#include <toroids/ai/planning/goap_builder.hpp>
#include <toroids/ai/senses/hearing.hpp>
#include <toroids/ai/tactics/cover_selection.hpp>

namespace stealth {
namespace {

constexpr float thief_speed = 100;
constexpr float thief_hearing = 170;

ai::GoapDomain thief_domain(ai::Schema schema) {
    for (const char* name : {"has_key", "door_open", "has_loot", "hidden"}) schema.add_flag(name);
    // clang-format off
    return ai::GoapBuilder(schema)
        .imagined("hidden")
        .action("hide").effects("hidden")
        .action("leave").preconditions("has_loot").effects("escaped")
        .action("take the loot").preconditions("door_open").effects("has_loot")
        .action("force the door").effects("door_open").cost(5)
        .action("unlock the door").preconditions("has_key").effects("door_open")
        .action("take the key").effects("has_key")
        .goal("stay unseen").wants("hidden").when("hears_guard and not door_open")
        .goal("get away with the loot").wants("escaped")
        .build();
    // clang-format on
}

bool hears_guard(const World& world, const Thief& thief) {
    return thief.guard.heard_since(world.now - seconds(1));
}

// Goes to a marked place, and tells of `deed` on arrival.
ai::Status do_at(ThiefContext& c, char symbol, std::string_view deed) {
    const ai::Status status =
        go_to(c.world, c.thief.body, c.world.level.place(symbol), thief_speed);
    if (status == ai::Status::Success) tell(c.world, c.thief.body, deed);
    return status;
}

ai::Status open_door(ThiefContext& c, std::string_view deed, float loudness) {
    const ai::Status status = do_at(c, 'd', deed);
    if (status == ai::Status::Success) {
        c.world.level.open_door();
        c.world.noise = ai::Noise{c.thief.body.at, loudness};
    }
    return status;
}

ai::Status take_key(ThiefContext& c) { return do_at(c, 'K', "takes the key"); }
ai::Status unlock_door(ThiefContext& c) {
    return open_door(c, "unlocks the door, which creaks", 2.7f);
}
ai::Status force_door(ThiefContext& c) { return open_door(c, "breaks the door down", 8); }
ai::Status take_loot(ThiefContext& c) { return do_at(c, '$', "takes the loot"); }
ai::Status leave(ThiefContext& c) { return do_at(c, 'E', "gets away"); }

void choose_cover(ThiefContext& c) {
    const auto cover = ai::best_cover({.space = c.world.level.space(),
                                       .self = c.thief.body.mover(),
                                       .speed = thief_speed,
                                       .threat = c.thief.guard.last_known.at,
                                       .walls = c.world.level.map().terrain.walls},
                                      {.gap = Body::radius, .max_seconds = 3});
    c.thief.cover = cover ? std::optional(cover->place.at) : std::nullopt;
    if (cover) tell(c.world, c.thief.body, "hears footsteps, and takes cover");
}

ai::Status hide(ThiefContext& c) {
    if (!c.thief.cover) return ai::Status::Failure;
    const ai::Status status = go_to(c.world, c.thief.body, *c.thief.cover, thief_speed);
    const bool must_wait = status == ai::Status::Success && hears_guard(c.world, c.thief);
    return must_wait ? ai::Status::Running : status;
}

}  // namespace

ThiefBrain::ThiefBrain()
    : runner_(thief_domain(schema_), {
                                         {.name = "hide", .tick = hide, .start = choose_cover},
                                         {.name = "leave", .tick = leave},
                                         {.name = "take the loot", .tick = take_loot},
                                         {.name = "force the door", .tick = force_door},
                                         {.name = "unlock the door", .tick = unlock_door},
                                         {.name = "take the key", .tick = take_key},
                                     }) {}

void ThiefBrain::update(World& world, Thief& thief, std::span<const ai::Point> guards,
                        ai::Planner& planner) const {
    for (const ai::Point footstep : guards) {
        if (ai::hears(world.level.space(), thief.body.at, thief_hearing, {footstep}))
            thief.guard.heard_at(footstep, world.now, {});
    }
    thief.facts.set(hears_guard_, hears_guard(world, thief));

    ThiefContext context{world, thief};
    ai::ReplanTrace trace;  // The runner fills this in if it plans.
    runner_.tick(context, thief.run, thief.facts, world.now, planner, &trace);
    if (trace.steps.size() > 1) {
        std::string steps;
        for (const ai::ActionKey step : trace.steps)
            steps += (steps.empty() ? "" : ", ") + domain().action(step).name;
        tell(world, thief.body, "plans to " + steps);
    }
}

}  // namespace stealth
