#include "brains/actions/patrol.hpp"

#include "toroids/ai/navigation/regions.hpp"

namespace toroids {
namespace {

bool is_at(const LevelMap& chart, const PatrolQuery& tourist, Point stop) {
    float reach = tourist.reach;
    for (const Mover& obstacle : tourist.obstacles) {
        if (chart.torus().distance(obstacle.at, stop) < obstacle.radius)
            reach = std::max(reach, tourist.reach + 2 * obstacle.radius);
    }
    return tourist.skip == stop || chart.torus().distance(tourist.at, stop) < reach;
}

// Returns false if turning early for `next` would send the patroller the other way round the torus.
bool keeps_its_way(const Torus& torus, const PatrolQuery& tourist, Point stop, Point next) {
    const Vec2 to_stop = torus.displacement(tourist.at, stop);
    const Vec2 whole = to_stop + torus.displacement(stop, next);
    return tourist.skip == stop || length(to_stop) < tourist.reach / 3 ||
           length(torus.displacement(tourist.at, next) - whole) < 1;
}

PatrolLeg along_itinerary(const LevelMap& chart, PatrolState& tour, const PatrolQuery& tourist) {
    const PatrolRoute& itinerary = chart.itineraries[index_of(*tourist.route)];
    const auto is_last = [&] { return tour.stop + 1U == itinerary.stops.size(); };
    const Point stop = itinerary.stops[tour.stop];
    const bool ends_here = is_last() && !itinerary.loops;
    const Point next =
        ends_here ? stop : itinerary.stops[(tour.stop + 1U) % itinerary.stops.size()];
    if (is_at(chart, tourist, stop) && keeps_its_way(chart.torus(), tourist, stop, next)) {
        tour.arrived = tour.arrived || is_last();
        if (!is_last()) {
            ++tour.stop;
        } else if (itinerary.loops) {
            tour.stop = 0;
        }
    }
    return {itinerary.stops[tour.stop], is_last() && (!itinerary.loops || tour.stop == 0)};
}

PatrolLeg between_beacons(const LevelMap& chart, PatrolState& tour, const PatrolQuery& tourist,
                          Random& random) {
    const auto region_at = [&](Point at) {
        return ai::region_at(chart.torus(), chart.beacons, at);
    };
    if (!tour.hop) tour.hop = region_at(tourist.at);
    if (is_at(chart, tourist, chart.beacons[index_of(*tour.hop)])) {
        if (tourist.interest && !tour.arrived) tour.bound = region_at(*tourist.interest);
        tour.arrived = tour.arrived || tour.bound == tour.hop;
        if (!tour.bound || tour.bound == tour.hop)
            tour.bound = static_cast<ai::NodeId>(random.below(chart.beacons.size()));
        // If the next-hop table has no path, head for the goal: the tile pathfinder may find one.
        tour.hop = chart.waypoints.next_hop(*tour.hop, *tour.bound).value_or(*tour.bound);
    }
    return {chart.beacons[index_of(*tour.hop)]};
}

}  // namespace

std::optional<PatrolLeg> next_leg(const LevelMap& chart, PatrolState& tour,
                                  const PatrolQuery& tourist, Random& random) {
    if (tourist.route) return along_itinerary(chart, tour, tourist);
    if (chart.beacons.size() > 1) return between_beacons(chart, tour, tourist, random);
    tour.arrived = true;
    return std::nullopt;
}

Angle clear_course(const LevelMap& chart, const Mover& self, Angle course, float ahead) {
    const Vec2 way = direction(course);
    const auto hit =
        ai::cast_walls(chart.torus(), {self.at, way * ahead}, self.radius, chart.walls());
    if (hit) return angle_of(way - hit->normal * (1.6f * dot(way, hit->normal)));
    for (const float off : {0.0f, 45.0f, -45.0f, 90.0f, -90.0f, 180.0f}) {
        const Angle turned = course + degrees(off);
        if (!chart.terrain().is_upstream({self.at, direction(turned) * ahead})) return turned;
    }
    return course;
}

}  // namespace toroids
