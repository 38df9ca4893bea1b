#include "toroids/ai/decide/foraging.hpp"

namespace toroids::ai {

std::optional<std::size_t> best_prize(const Torus& torus, Point from, float speed,
                                      std::span<const Prize> prizes,
                                      std::optional<std::size_t> current) {
    constexpr float loyalty = 1.3f;
    constexpr float seconds_to_get_going = 0.5f;
    std::optional<std::size_t> best;
    float best_rate = 0;
    for (std::size_t i = 0; i < prizes.size(); ++i) {
        const bool chosen = i == current;
        const float flight = torus.distance(from, prizes[i].at) / speed;
        if (flight + (chosen ? 0 : seconds_to_get_going) > prizes[i].seconds_left) continue;
        const float rate =
            prizes[i].worth * (chosen ? loyalty : 1) / (flight + seconds_to_get_going);
        if (rate > best_rate) {
            best = i;
            best_rate = rate;
        }
    }
    return best;
}

}  // namespace toroids::ai
