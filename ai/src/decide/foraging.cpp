#include "toroids/ai/decide/foraging.hpp"

namespace toroids::ai {

std::optional<std::size_t> best_prize(const Space& space, Point from, float speed,
                                      std::span<const Prize> prizes,
                                      std::optional<std::size_t> current) {
    constexpr float hysteresis = 1.3f;
    constexpr float start_up_seconds = 0.5f;
    std::optional<std::size_t> best;
    float best_rate = 0;
    for (std::size_t i = 0; i < prizes.size(); ++i) {
        if (space.has_edges() && space.edge_clearance(prizes[i].at) < 0) continue;
        const bool chosen = i == current;
        const float travel_seconds = space.distance(from, prizes[i].at) / speed;
        if (travel_seconds + (chosen ? 0 : start_up_seconds) > prizes[i].seconds_left) continue;
        const float rate =
            prizes[i].worth * (chosen ? hysteresis : 1) / (travel_seconds + start_up_seconds);
        if (rate > best_rate) {
            best = i;
            best_rate = rate;
        }
    }
    return best;
}

}  // namespace toroids::ai
