#include "toroids/ai/decide/utility.hpp"

#include <algorithm>

namespace toroids::ai {

float ResponseCurve::operator()(float input) const {
    const float x = std::min(std::max(0.0f, (input - from) / (to - from)), 1.0f);
    switch (shape) {
        case Shape::Late: return x * x;
        case Shape::Early: return x * (2 - x);
        case Shape::Smooth: return x * x * (3 - 2 * x);
        case Shape::Linear: break;
    }
    return x;
}

float score(const Option& option, const Blackboard& facts) {
    if (!option.when.holds(facts)) return 0;
    float product = option.weight;
    for (const auto& [fact, curve] : option.considerations) {
        const float compensation = 1 - 1 / static_cast<float>(option.considerations.size());
        const float value = curve(facts.get(fact));
        product *= value + (1 - value) * compensation * value;
    }
    return product;
}

Choice choose(const UtilitySelector& selector, const Blackboard& facts,
              std::optional<OptionKey> current) {
    Choice choice;
    float best = 0;
    for (std::size_t i = 0; i < selector.options.size(); ++i) {
        const auto key = static_cast<OptionKey>(i);
        choice.scores.push_back(score(selector.options[i], facts));
        const float biased_score =
            choice.scores.back() * (key == current ? 1 + selector.momentum : 1);
        if (biased_score > best || (biased_score == best && biased_score > 0 && key == current)) {
            best = biased_score;
            choice.option = key;
        }
    }
    return choice;
}

}  // namespace toroids::ai
