// The thief, who plans with GOAP. Nothing here gives the order of the steps: the planner finds it
// from each action's preconditions and effects, and finds it again after an interruption.
#pragma once

#include <optional>
#include <span>
#include <toroids/ai/planning/goap_runner.hpp>
#include <toroids/ai/senses/memory.hpp>

#include "body.hpp"

namespace stealth {

/// The thief's state: a plain value.
struct Thief {
    Body body;
    ai::TargetMemory guard{};
    std::optional<ai::Point> cover{};
    ai::Blackboard facts{};  ///< It lasts, because each finished step leaves its effects here.
    ai::PlanRun run{};
};

/// What the thief's actions work on.
struct ThiefContext {
    World& world;
    Thief& thief;
};

class ThiefBrain {
public:
    ThiefBrain();

    /// Senses, decides and acts, for one tick. `guards` is where their footsteps come from.
    void update(World& world, Thief& thief, std::span<const ai::Point> guards,
                ai::Planner& planner) const;
    bool has_escaped(const Thief& thief) const { return thief.facts.get(escaped_); }
    const ai::GoapDomain& domain() const { return runner_.domain(); }

private:
    ai::Schema schema_;
    ai::FlagKey hears_guard_ = schema_.add_flag("hears_guard");
    ai::FlagKey escaped_ = schema_.add_flag("escaped");
    ai::GoapRunner<ThiefContext> runner_;
};

}  // namespace stealth
