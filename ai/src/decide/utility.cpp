#include "toroids/ai/decide/utility.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "../core/definition_check.hpp"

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

UtilitySelector::UtilitySelector(std::vector<Option> options, const Schema& schema, float momentum)
    : options_(std::move(options)), momentum_(momentum) {
    const DefinitionCheck selector("utility selector");
    selector.require(!options_.empty(), "it needs at least one option");
    selector.at_most(options_.size(), max_options, "options");
    selector.not_negative(momentum, "momentum");
    for (std::size_t i = 0; i < options_.size(); ++i) {
        const DefinitionCheck check("option", options_[i].name, i);
        check.not_negative(options_[i].weight, "weight");
        for (const auto& [fact, curve] : options_[i].considerations) {
            check.require(schema.has(fact), "it considers a fact that is not in the schema");
            check.require(
                curve.from != curve.to && std::isfinite(curve.to - curve.from),
                "the curve for '" + schema.name(fact) + "' needs two different, finite ends");
        }
    }
}

float UtilitySelector::score(OptionKey key, const Blackboard& facts) const {
    const Option& option = this->option(key);
    if (!option.when.holds(facts)) return 0;
    float product = option.weight;
    for (const auto& [fact, curve] : option.considerations) {
        const float compensation = 1 - 1 / static_cast<float>(option.considerations.size());
        const float value = curve(facts.get(fact));
        product *= value + (1 - value) * compensation * value;
    }
    return product;
}

void choose(const UtilitySelector& selector, Choice& choice, const Blackboard& facts) {
    const std::optional<OptionKey> current = std::exchange(choice.option, std::nullopt);
    choice.scores.clear();
    float best = 0;
    for (std::size_t i = 0; i < selector.options().size(); ++i) {
        const auto key = static_cast<OptionKey>(i);
        choice.scores.push_back(selector.score(key, facts));
        const float biased_score =
            choice.scores.back() * (key == current ? 1 + selector.momentum() : 1);
        if (biased_score > best || (biased_score == best && biased_score > 0 && key == current)) {
            best = biased_score;
            choice.option = key;
        }
    }
}

}  // namespace toroids::ai
