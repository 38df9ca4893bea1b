// Chooses the phrase with which the `intent` overlay describes a ship. A ship can change its state
// or its plan ten times a second, which nobody can read, so the choice is debounced. No decision
// depends on it.
#pragma once

#include <optional>
#include <variant>

#include "content/brains/brain_def.hpp"

namespace toroids {

struct Mind;

struct ShownIntent {
    /// A state, or the index of a GOAP action, a behaviour tree node or a utility option.
    using PhraseSource = std::variant<ai::StateId, std::size_t>;

    std::optional<PhraseSource> source;  ///< Empty until the ship's first decision.
    Ticks shown_at;
    std::optional<Ticks> outdated_since;  ///< Set while the ship is doing something else.
};

/// The shortest time for which a phrase is shown.
inline constexpr Ticks min_intent_duration{ticks_per_second * 2 / 3};

/// Call it after each of the ship's decisions.
void update_shown_intent(const BrainDef& brain, Mind& mind, Ticks now);

/// Returns the phrase to show, which is empty if nothing that is active has one.
const std::string& shown_intent_of(const BrainDef& brain, const Mind& mind);

/// Returns how many levels of the state stack express the ship's intent. A pushed state with no
/// `intent` of its own, such as a dodge, is only a reflex, so the level under it still counts.
std::size_t intent_stack_depth(const BrainDef& brain, const Mind& mind);

}  // namespace toroids
