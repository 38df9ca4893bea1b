// A guard, run by a behaviour tree. It patrols, goes to look where it last saw or heard the thief,
// and chases while it can see. Only its senses are told where the thief really is.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <toroids/ai/decide/tree_runner.hpp>
#include <toroids/ai/senses/memory.hpp>
#include <vector>

#include "body.hpp"

namespace stealth {

/// One guard's state: a plain value.
struct Guard {
    Body body;
    std::vector<ai::Point> posts{};
    std::size_t next_post = 0;
    ai::TargetMemory thief{};
    ai::TreeRun run{};
};

/// Returns a guard at the first of `posts`, which are two or more symbols of the level.
Guard start_patrol(World& world, std::uint32_t id, std::string name, std::string_view posts);

/// What a guard's actions work on.
struct GuardContext {
    World& world;
    Guard& guard;
};

/// The definition that all guards share.
class GuardBrain {
public:
    GuardBrain();

    /// Senses, decides and acts, for one tick.
    void update(World& world, Guard& guard, const ai::Mover& thief) const;
    const ai::BehaviourTree& tree() const { return runner_.tree(); }

private:
    ai::Schema schema_;
    ai::FlagKey just_saw_thief_ = schema_.add_flag("just_saw_thief");
    ai::FlagKey has_lead_ = schema_.add_flag("has_lead");
    ai::TreeRunner<GuardContext> runner_;
};

}  // namespace stealth
