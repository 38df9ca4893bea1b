// What a person in the lab has imposed on one mind. In ordinary play there is none of it.
#pragma once

#include <optional>
#include <utility>

#include "content/units.hpp"
#include "toroids/ai/knowledge/blackboard.hpp"

namespace toroids {

struct LabOverrides {
    using PinnedFact = std::pair<ai::FactKey, float>;

    BoundedVector<PinnedFact, 16> pins;  ///< facts that keep these values, whatever the senses say
    bool holds_state = false;            ///< it takes no transition
    bool rethinks = false;               ///< it is to drop its plan and make another
    bool holds_fire = false;
    std::optional<Point> summons;  ///< it flies there and waits, in place of what its states do

    bool is_pinned(ai::FactKey key) const {
        return std::ranges::count(pins, key, &PinnedFact::first) > 0;
    }
    bool any() const { return !pins.empty() || holds_state || holds_fire || summons; }

    void impose_on(ai::Blackboard& facts) const {
        for (const PinnedFact& pin : pins)
            std::visit(Overloaded{[&](ai::FlagKey key) { facts.set(key, pin.second != 0); },
                                  [&](ai::NumberKey key) { facts.set(key, pin.second); }},
                       pin.first);
    }
};

}  // namespace toroids
