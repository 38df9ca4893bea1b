// A hierarchical N-gram predictor: it predicts the next of a few choices from the previous ones.
//
// It counts which choice followed each context of length two, one and zero. The longest context
// with enough observations makes the prediction. So "always left" is learnt in two observations,
// and "left, right, left" a little later. Old counts decay. The predictor is a plain value.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>

namespace toroids::ai {

/// Its size grows as the cube of `Choices`: 160 bytes for 3, and 2.3 kB for 8.
template <std::size_t Choices>
struct NGramPredictor {
    static_assert(Choices >= 1 && Choices <= 256, "a predictor has from 1 to 256 choices");

    struct Guess {
        std::size_t choice = 0;
        float confidence = 0;  ///< The choice's fraction of the context's counts.
    };
    using Counts = std::array<float, Choices>;

    std::array<Counts, 1 + Choices + Choices * Choices> counts{};
    std::array<std::uint8_t, 2> latest{};  ///< The last two choices, most recent first.
    std::uint8_t known = 0;                ///< How many entries of `latest` are valid.

    /// Choices count from zero. One that is out of range is ignored.
    void observe(std::size_t choice) {
        if (choice >= Choices) return;
        constexpr float decay = 0.8f;
        for (std::size_t order = 0; order <= known; ++order) {
            Counts& row = counts.at(context(order));
            for (float& count : row) count *= decay;
            row.at(choice) += 1;
        }
        latest = {static_cast<std::uint8_t>(choice), latest[0]};
        if (known < latest.size()) ++known;
    }

    /// Returns nullopt until some current context has been observed twice.
    std::optional<Guess> guess() const {
        constexpr float min_total_count = 1.5f;
        for (std::size_t order = known + 1U; order-- > 0;) {
            const Counts& row = counts.at(context(order));
            float total = 0;
            for (const float count : row) total += count;
            if (total < min_total_count) continue;
            const auto most_frequent = std::ranges::max_element(row);
            return Guess{static_cast<std::size_t>(most_frequent - row.begin()),
                         *most_frequent / total};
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
