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
    BoundedVector<PinnedFact, 16> pinned_facts;
    bool holds_state = false;    ///< The state machine takes no transitions.
    bool forces_replan = false;  ///< The next plan review must replan.
    bool holds_fire = false;
    /// The ship flies here and waits. Only its global state's action still runs.
    std::optional<Point> forced_destination;

    bool is_pinned(ai::FactKey key) const {
        return std::ranges::count(pinned_facts, key, &PinnedFact::first) > 0;
    }
    bool any() const {
        return !pinned_facts.empty() || holds_state || holds_fire || forced_destination;
    }

    void apply_pinned_facts(ai::Blackboard& facts) const {
        for (const PinnedFact& pin : pinned_facts)
            std::visit(Overloaded{[&](ai::FlagKey key) { facts.set(key, pin.second != 0); },
                                  [&](ai::NumberKey key) { facts.set(key, pin.second); }},
                       pin.first);
    }
};

}  // namespace toroids
