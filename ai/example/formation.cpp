// A formation: five scattered boats form a wedge, and take the shortest path across the seam.
#include <iostream>
#include <toroids/ai/groups/marching.hpp>

#include "harbour.hpp"

using namespace toroids::ai;

void fleet_sails_home() {
    constexpr float tick = 0.05f;  // In seconds.
    constexpr Limits limits{.speed = 60, .acceleration = 80};
    const Torus sea({4000, 3000});
    const NavMap open_water{{sea}};
    const Point port = sea.point({500, 1500});

    Random random{1};
    std::vector<Member> boats;
    for (std::uint32_t id = 0; id < 5; ++id) {
        const Vec2 place{random.between(3300, 3600), random.between(1300, 1700)};
        boats.push_back({id, {.at = sea.point(place), .radius = 8}});
    }
    Formation fleet{.anchor = boats.front().mover};
    assign_posts(sea, fleet, {.pattern = Pattern::Wedge, .spacing = 40}, boats);
    // march() needs the members in the order of their slots (posts).
    std::ranges::sort(boats, {}, [&](const Member& boat) { return fleet.post_of(boat.agent); });

    int ticks = 0;
    for (; ticks < 2000 && sea.distance(fleet.anchor.at, port) > 10; ++ticks) {
        march(fleet,
              {.map = open_water,
               .limits = limits,
               .members = boats,
               .now = {ticks},
               .seconds = tick},
              {.goal = Mover{port}, .speed = 40});
        // The library computes each boat's slot position. The program must move the boat there.
        for (auto& [id, boat, role] : boats) {
            boat.velocity += arrive(sea, boat, fleet.post_of(id)->station, limits) * tick;
            boat = advanced(sea, boat, tick);
        }
    }
    std::cout << "The fleet is home in " << std::lround(static_cast<float>(ticks) * tick) << " s, "
              << (fleet.error < 8 ? "in a wedge" : "in disorder") << ".\n";
}
