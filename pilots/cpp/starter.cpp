// A pilot to copy and improve. docs/pilots.md says how to fly it, and what to try next.
//
// It sidesteps what is about to hit it, and otherwise shoots the nearest target. It knows nothing
// of walls. No line here mentions the seam, because an ai::Space always measures the short way.
#include <algorithm>
#include <exception>
#include <iostream>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <toroids/ai/space/prediction.hpp>
#include <toroids/ai/steering/avoidance.hpp>
#include <toroids/ai/steering/behaviours.hpp>
#include <toroids/ai/steering/motor.hpp>
#include <vector>

namespace {

namespace ai = toroids::ai;
using Json = nlohmann::json;  // docs/protocol.md has every key.

constexpr float cruise_speed = 220;  // In units a second.
constexpr float pickup_range = 350;  // It leaves a fight for a pickup that is this near.
constexpr ai::AvoidanceParams dodging{.horizon = 0.6f, .margin = 10};
constexpr ai::AvoidanceParams shielding{.horizon = 0.15f};

ai::Vec2 vec2(const Json& pair) { return {pair.at(0), pair.at(1)}; }

ai::Wrap wrap_named(const std::string& name) {
    if (name == "both") return ai::Wrap::Both;
    if (name == "none") return ai::Wrap::None;
    return name == "x" ? ai::Wrap::X : ai::Wrap::Y;
}

// One tick's view of the game, from the ship. `game` is `hello`, updated with every state since.
struct Pilot {
    const Json& game;
    ai::Space space{vec2(game.at("size")), wrap_named(game.at("wrap"))};
    ai::Mover self = mover(game.at("self"));
    ai::Angle heading = ai::degrees(game.at("self").at("heading"));
    ai::Motor motor{.forward = game.at("handling").at("thrust"),
                    .reverse = game.at("handling").at("reverse"),
                    .turn_rate = ai::degrees(game.at("handling").at("turn"))};

    ai::Mover mover(const Json& thing) const {
        return {space.point(vec2(thing.at("at"))), vec2(thing.value("velocity", Json{0, 0})),
                thing.at("radius")};
    }
    float distance(const ai::Mover& thing) const { return space.distance(self.at, thing.at); }

    // Returns the things of these lists, nearest first, without friends and their shots.
    std::vector<ai::Mover> nearest_first(const std::vector<std::string>& lists) const {
        std::vector<ai::Mover> things;
        for (const std::string& list : lists) {
            for (const Json& thing : game.at(list))
                if (thing.value("hostile", true)) things.push_back(mover(thing));
        }
        std::ranges::sort(things, {}, [&](const ai::Mover& thing) { return distance(thing); });
        return things;
    }

    // The motor turns an acceleration into controls. The overlay shows an arrow along `shown`.
    Json steer(const char* label, ai::Vec2 acceleration, ai::Vec2 shown,
               std::optional<ai::Angle> face = {}) const {
        const float tick = 1 / game.at("ticks_per_second").get<float>();
        const ai::Controls controls = ai::drive(motor, heading, acceleration, face, tick);
        const ai::Vec2 to = space.coordinates(self.at) + shown;
        const Json arrow{{"type", "arrow"}, {"to", {to.x, to.y}}};
        return {{"turn", controls.turn},
                {"thrust", controls.thrust},
                {"label", label},
                {"draw", Json::array({arrow})}};
    }

    Json fly_to(const char* label, const ai::Mover& target) const {
        const ai::Limits limits{.speed = cruise_speed, .acceleration = motor.forward};
        return steer(label, ai::pursue(space, self, target, limits, 2),
                     space.displacement(self.at, target.at));
    }

    // Leads the target. Returns nothing if a shot would not reach it with time to spare.
    std::optional<Json> attack(ai::Mover target) const {
        const Json& weapon = game.at("weapon");
        target.velocity -= self.velocity * weapon.at("inherit").get<float>();
        const auto hit = ai::intercept(space, self.at, weapon.at("speed"), target,
                                       0.6f * weapon.at("life").get<float>());
        if (!hit) return std::nullopt;
        Json answer = steer("Attack", {}, hit->offset, ai::angle_of(hit->offset));
        answer["fire"] = ai::within_angle(hit->offset, heading, ai::degrees(4));
        return answer;
    }

    Json choose_action(const std::vector<ai::Mover>& dangers) const {
        const ai::Vec2 sidestep = ai::avoid(space, self, dangers, dodging, motor.forward);
        if (sidestep != ai::Vec2{}) return steer("Dodge", sidestep, ai::unit(sidestep) * 100);
        const auto pickups = nearest_first({"pickups"});
        if (!pickups.empty() && distance(pickups[0]) < pickup_range)
            return fly_to("Collect", pickups[0]);
        const auto targets = nearest_first({"rocks", "ships"});
        if (auto answer = targets.empty() ? std::nullopt : attack(targets[0])) return *answer;
        const Json goal = game.at("objective").value("goal", Json::object());
        if (goal.value("open", false)) return fly_to("Advance", mover(goal));
        return targets.empty() ? Json{{"label", "Idle"}} : fly_to("Approach", targets[0]);
    }

    Json decide() const {
        const auto dangers = nearest_first({"rocks", "ships", "shots"});
        Json answer = choose_action(dangers);
        answer["shield"] = ai::first_threat(space, self, dangers, shielding).has_value();
        if (!game.at("offers").empty()) answer["pick"] = 0;
        return answer;
    }
};

}  // namespace

int main() try {
    std::ios::sync_with_stdio(false);
    Json game;
    for (std::string line; std::getline(std::cin, line);) {
        game.update(Json::parse(line));
        if (game.at("type") != "state") continue;
        const Json answer = game.at("self").is_null() ? Json::object() : Pilot{game}.decide();
        std::cout << answer << '\n' << std::flush;
    }
} catch (const std::exception& error) {
    std::cerr << "starter: " << error.what() << '\n';
    return 1;
}
