// One radio channel that everybody shares: it decides who speaks, when, and what is left unsaid.
//
// A request waits for the channel, for as long as its concept stays worth saying. Its query is made
// only when its turn comes, so a line is true when it is spoken. The most urgent goes first.
//
// Talk is rationed, or a fight would be one long babble: each line books the channel ahead by
// `spacing`, and a request may go only so far into that, by its priority. An *urgent* request
// ignores the ration, and cuts off a line of lower priority, or its own speaker's of the same.
//
// The channel is simulated, with no sound in it. It is a plain value, so a copy is a snapshot.
#pragma once

#include <limits>

#include "toroids/ai/barks/book.hpp"
#include "toroids/ai/core/small_vector.hpp"

namespace toroids::ai {

enum class ConceptKey : std::uint16_t {};
inline constexpr ConceptKey reply_key{0};

/// A kind of thing to say.
struct Concept {
    Word word{};
    int priority = 0;
    Ticks cooldown;        ///< after anybody on that side has said it
    Ticks patience;        ///< how long a request will wait
    bool rationed = true;  ///< if not, it counts for nothing, so a chatty player starves nobody
    Ticks settle;          ///< how long it must have been true, before its patience begins
};

struct Etiquette {
    int urgent = 7;   ///< from this priority up
    Ticks spacing;    ///< between lines, on average
    Ticks slack;      ///< for each step of priority: how far ahead of that a line may be
    Ticks breath;     ///< the least silence before a line that is not urgent
    Ticks no_repeat;  ///< of any one line
    Ticks hearing;    ///< how much of its own line a speaker lets be heard before cutting in
    /// The most lines in any `window`, urgent ones too. The last fifth are kept for those.
    int most_lines = std::numeric_limits<int>::max();
    Ticks window;
};

using QueryFacts = SmallVector<QueryFact, 3>;

struct BarkRequest {
    ConceptKey topic{};
    std::optional<std::uint32_t> speaker;  ///< with none, it comes from nowhere and cannot die
    std::uint8_t side = 0;                 ///< whose memory it reads and writes
    Ticks at;                              ///< it is not said before this
    std::uint8_t tag = 0;  ///< for the caller: what to check, to know that it is still true
    QueryFacts facts;      ///< of the occasion; they are added to the query
    std::string text;      ///< if it has any, that is said, and the book is not asked
};

/// A line, from when it begins.
struct Utterance {
    BarkRequest request;
    std::string text;
    Ticks began;
    Ticks ends;
    std::optional<RuleKey> bark;
    BoundedVector<RuleKey, 4> rivals;  ///< the last few others that matched
    std::optional<BarkRequest> reply;  ///< to be asked for, if it gets to the end
};

/// A request that came to nothing, or a line that was cut short.
struct Suppression {
    enum class SuppressReason : std::uint8_t {
        Cooling,      ///< its concept, or each bark that matched, was said too lately
        Echo,         ///< somebody is waiting to say the same
        Busy,         ///< others held the channel for too long
        Rationed,     ///< there has been too much talk for its priority
        Stale,        ///< it is no longer so
        NoRule,       ///< no bark matched, with a line that could be said
        Repeat,       ///< every line that would do was said too lately
        Dead,         ///< its speaker is
        Interrupted,  ///< by a more urgent line
    };
    ConceptKey topic{};
    std::optional<std::uint32_t> speaker;
    Ticks at;
    SuppressReason why = SuppressReason::Cooling;
    bool was_on_air = false;
};

using RadioNews = std::variant<Utterance, Suppression>;

/// What a channel runs on: the shared definitions, and the questions that only the game can answer.
struct Studio {
    const BarkBook& book;
    std::span<const Concept> concepts;  ///< the first is that of a reply
    const Etiquette& etiquette;
    Ticks now;
    std::function<bool(std::uint32_t)> is_alive;
    /// The speaker's facts as they stand, with `me`; or nothing, if the request is no longer true.
    std::function<std::optional<Query>(const BarkRequest&)> describe;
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
    std::vector<BarkRequest> waiting;  ///< add to it; update() does the rest
    std::optional<Utterance> on_air;
    Ticks silent_since;
    Ticks booked_until;
    std::vector<Ticks> recent;  ///< when each rationed line within the window began
    std::vector<RememberedFact> memory;
    // When each was last said.
    std::map<std::pair<ConceptKey, std::uint8_t>, Ticks> concepts_said;  ///< and by which side
    std::map<RuleKey, Ticks> barks_said;
    std::map<LineKey, Ticks> lines_said;
};

/// Call it once a tick. It begins at most one line, and adds what happened to `news`.
void update(Channel& channel, const Studio& studio, std::vector<RadioNews>& news);

}  // namespace toroids::ai
