// A bark scheduler: a rate-limited priority queue for one shared radio channel. It decides who
// speaks, when, and which requests are dropped.
//
// A request waits for the channel for up to its concept's `patience`. Its query is built only when
// it is about to be spoken, so a line is true when it is said. The highest priority goes first.
//
// The rate limit is a leaky bucket, so that a fight is not constant chatter: each line books the
// channel ahead by `spacing`, and a request may start only while that backlog is within an
// allowance that grows with its priority. An *urgent* request ignores the backlog. It interrupts a
// line of lower priority, or its own speaker's line of equal priority.
//
// The channel is simulated, and has no audio. It is a plain value, so a copy is a snapshot.
#pragma once

#include <limits>

#include "toroids/ai/barks/book.hpp"
#include "toroids/ai/core/small_vector.hpp"

namespace toroids::ai {

enum class ConceptKey : std::uint16_t {};
inline constexpr ConceptKey reply_key{0};

/// A kind of thing to say, with its scheduling parameters.
struct Concept {
    Word word{};
    int priority = 0;
    /// Starts when any speaker on a side says the concept, and covers that side.
    Ticks cooldown;
    Ticks patience;  ///< How long a request waits for the channel before it is dropped.
    /// Whether its lines count towards the rate limit. Exempting a player's lines stops them from
    /// starving other speakers.
    bool rationed = true;
    /// Debounce: a request is delayed this long before it may be said, and before its `patience`
    /// starts.
    Ticks settle;
};

/// A channel's timing and rate-limit parameters.
struct Etiquette {
    int urgent = 7;   ///< The lowest priority that counts as urgent.
    Ticks spacing;    ///< The average time between lines.
    Ticks slack;      ///< The backlog that a request may ignore, per point of priority.
    Ticks breath;     ///< The minimum silence before a line that is not urgent.
    Ticks no_repeat;  ///< The cooldown of each individual line.
    /// How long a line plays before its own speaker may interrupt it at equal priority.
    Ticks hearing;
    /// The maximum number of lines in any `window`, urgent ones included. The last fifth is
    /// reserved for urgent lines.
    int most_lines = std::numeric_limits<int>::max();
    Ticks window;
    /// A joke that loses its draw is not drawn again for this long. Otherwise a joke about a common
    /// event would be sure to come up in the end.
    Ticks joke_retry;
};

/// Throws std::invalid_argument for settings that are surely a mistake, such as a negative time or
/// no concepts. update() is safe with any.
void validate(std::span<const Concept> concepts, const Etiquette& etiquette);

using QueryFacts = SmallVector<QueryFact, 3>;

struct BarkRequest {
    ConceptKey topic{};
    /// A request with no speaker is never dropped as `Dead`.
    std::optional<std::uint32_t> speaker;
    std::uint8_t side = 0;  ///< The side whose memory the request reads and writes.
    Ticks at;               ///< The earliest tick at which it may be said.
    /// For the caller: identifies the check that the request is still true.
    std::uint8_t tag = 0;
    QueryFacts facts;  ///< Facts about the triggering event, which are added to the query.
    std::string text;  ///< If not empty, this text is said and no bark is looked up.
};

/// A line that has started to play.
struct Utterance {
    BarkRequest request;
    std::string text;
    Ticks began;
    Ticks ends;
    std::optional<RuleKey> bark;
    BoundedVector<RuleKey, 4> rivals;  ///< The last few other barks that matched.
    std::optional<BarkRequest> reply;  ///< The request to queue if the line plays to its end.
    std::optional<LineKey> joke;       ///< Set if the line is one of its bark's jokes.
};

/// A request that was dropped, or a line that was interrupted.
struct Suppression {
    enum class Why : std::uint8_t {
        Cooling,      ///< The concept, or every matching bark, is on cooldown.
        Echo,         ///< A duplicate: the same side already has this concept queued.
        Busy,         ///< Other lines held the channel for too long.
        Rationed,     ///< The rate limit for its priority was exceeded.
        Stale,        ///< The request is no longer true.
        NoRule,       ///< The concept is unknown, or no matching bark has a line to say.
        Repeat,       ///< Every suitable line was said too recently.
        Dead,         ///< The speaker is dead.
        Interrupted,  ///< A more urgent line cut it off.
    };
    ConceptKey topic{};
    std::optional<std::uint32_t> speaker;
    Ticks at;
    Why why = Why::Cooling;
    bool was_on_air = false;
};

using RadioNews = std::variant<Utterance, Suppression>;

/// The context of a channel update: the shared definitions, and callbacks into the game.
struct Studio {
    const BarkBook& book;
    std::span<const Concept> concepts;  ///< The first must be the reply concept.
    const Etiquette& etiquette;
    Ticks now;
    /// If this is left empty, every speaker is alive.
    std::function<bool(std::uint32_t)> is_alive;
    /// Returns the speaker's current facts, including `me`, or nullopt if the request is no longer
    /// true. If this is left empty, speakers have no facts of their own.
    std::function<std::optional<Query>(const BarkRequest&)> describe;
    /// Returns how long a line holds the channel. If this is left empty, a line takes one tick.
    std::function<Ticks(const BarkRequest&, std::string_view)> time_to_say;
};

struct Channel {
    static constexpr std::size_t max_waiting = 16;

    struct RememberedFact {
        std::uint8_t side = 0;
        Attribute attribute{};
        Value value;
        Ticks until;
    };

    Random random;
    std::vector<BarkRequest> waiting;  ///< Push requests here. update() serves or drops them.
    std::optional<Utterance> on_air;
    Ticks silent_since;
    Ticks booked_until;
    std::vector<Ticks> recent;  ///< The start times of the rate-limited lines within the window.
    std::vector<RememberedFact> memory;
    // When each concept, bark and line was last said.
    /// By concept and side.
    std::map<std::pair<ConceptKey, std::uint8_t>, Ticks> concepts_said;
    std::map<RuleKey, Ticks> barks_said;
    std::map<LineKey, Ticks> lines_said;
    /// The earliest tick of each joke's next draw.
    std::map<LineKey, Ticks> jokes_withheld;
};

/// Call once per tick. Starts at most one line, and appends what happened to `events`.
void update(Channel& channel, const Studio& studio, std::vector<RadioNews>& events);

}  // namespace toroids::ai
