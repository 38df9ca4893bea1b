// One ship's progress through its brain's decider (content/deciders.hpp), as a plain value.
#pragma once

#include "content/deciders.hpp"
#include "sim/command.hpp"
#include "toroids/ai/planning/processor.hpp"

namespace toroids {

/// What kept an action out of a search.
enum class Bar : std::uint8_t { None, Cooling, Unfit, NoOffer };

/// A decision, with all that is needed to explain it later.
struct PlanRecord {
    ai::Decision decision;
    BoundedVector<ai::Cost, max_repertoire> costs;       ///< by action
    BoundedVector<Bar, max_repertoire> bars;             ///< likewise
    BoundedVector<Target, ai::max_plan_length> targets;  ///< by step
};

struct Planning {
    ai::PlanRun run;
    PlanRecord record;
    std::array<Ticks, max_repertoire> ready{};  ///< when each action's cooldown ends
    /// An action that has had a setback costs more, and less so as this draws near.
    std::array<Ticks, max_repertoire> wary_until{};
    // In the current step: where it last was a length from the place before, and how often.
    Point milestone;
    int milestones = 0;
};

struct Weighing {
    ai::Choice choice;
    Ticks began;
};

/// Empty unless the ship is in a state that deliberates.
using Deliberation = std::variant<std::monostate, Planning, ai::TreeRun, Weighing>;

namespace mind_news {

/// A step, a branch or an option has begun.
struct Began {
    std::size_t index = 0;
    Target target;
    BoundedVector<float, ai::max_options> scores;  ///< of all the options, if it is one
};

/// It sees an enemy, and had not seen one lately.
struct Sighted {
    ShipId enemy{};
};

/// Its plan has lost something that it needed.
struct Thwarted {
    Target target;
};

/// There is no route to where it wants to go.
struct Lost {};

/// A Wingman has taken in its player's call-out.
struct Answered {
    Target target;
};

}  // namespace mind_news

using MindNews = std::variant<PlanRecord, mind_news::Began, mind_news::Sighted, mind_news::Thwarted,
                              mind_news::Lost, mind_news::Answered>;

}  // namespace toroids
