// Guesses which of a few things somebody will do next, from what they did before: an N-gram.
//
// It counts what followed each of the last two choices, the last one, and none. The longest of
// those that it has seen enough of makes the guess. So "always left" is learnt in two goes, and
// "left, right, left" a little later. Old counts fade. It is a plain value.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>

namespace toroids::ai {

template <std::size_t Choices>
struct NGramPredictor {
    struct Guess {
        std::size_t choice = 0;
        float confidence = 0;  ///< its share of the counts
    };
    using Counts = std::array<float, Choices>;

    std::array<Counts, 1 + Choices + Choices * Choices> counts{};
    std::array<std::uint8_t, 2> latest{};  ///< the most recent first
    std::uint8_t known = 0;                ///< how many of those there have been

    void observe(std::size_t choice) {
        constexpr float kept = 0.8f;
        for (std::size_t order = 0; order <= known; ++order) {
            Counts& row = counts.at(context(order));
            for (float& count : row) count *= kept;
            row.at(choice) += 1;
        }
        latest = {static_cast<std::uint8_t>(choice), latest[0]};
        if (known < latest.size()) ++known;
    }

    /// Nothing until it has seen the same situation twice.
    std::optional<Guess> guess() const {
        constexpr float twice = 1.5f;
        for (std::size_t order = known + 1U; order-- > 0;) {
            const Counts& row = counts.at(context(order));
            float total = 0;
            for (const float count : row) total += count;
            if (total < twice) continue;
            const auto most = std::ranges::max_element(row);
            return Guess{static_cast<std::size_t>(most - row.begin()), *most / total};
        }
        return std::nullopt;
    }

private:
    std::size_t context(std::size_t order) const {
        if (order == 0) return 0;
        return order == 1 ? 1 + latest[0] : 1 + Choices + latest[0] * Choices + latest[1];
    }
};

}  // namespace toroids::ai
