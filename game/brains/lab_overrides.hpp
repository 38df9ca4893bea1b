// The debugging overrides that the lab can apply to one mind. All are off in ordinary play.
#pragma once

#include <optional>
#include <utility>

#include "content/units.hpp"
#include "toroids/ai/knowledge/blackboard.hpp"

namespace toroids {

struct LabOverrides {
    using PinnedFact = std::pair<ai::FactKey, float>;

    /// These facts keep the given values, whatever the senses report.
    BoundedVector<PinnedFact, 16> pins;
    bool holds_state = false;  ///< The state machine takes no transitions.
    bool rethinks = false;     ///< The next plan review must replan.
    bool holds_fire = false;
    /// The ship flies here and waits. Only its global state's action still runs.
    std::optional<Point> summons;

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
