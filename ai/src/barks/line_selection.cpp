#include "line_selection.hpp"

namespace toroids::ai {
namespace {

using Why = Suppression::Why;

template <class Key>
std::uint32_t last_used(const std::map<Key, Ticks>& said, Key key) {
    const auto found = said.find(key);
    return found != said.end() ? static_cast<std::uint32_t>(found->second.count) + 1 : 0;
}

// The lines and jokes of a bark that can be said now.
struct UsableLines {
    std::vector<LineKey> lines;
    std::vector<LineKey> jokes;
};

// Returns what the bark can say now, or the reason that it can say nothing.
std::variant<UsableLines, Why> usable_lines(const Channel& channel, const Studio& studio,
                                            const Query& query, RuleKey key) {
    const Bark& bark = studio.book.bark(key);
    UsableLines usable{bark.lines, bark.jokes};
    const auto erase_and_test_empty = [&](auto is_unusable) {
        std::erase_if(usable.lines, is_unusable);
        std::erase_if(usable.jokes, is_unusable);
        return usable.lines.empty() && usable.jokes.empty();
    };
    if (erase_and_test_empty(
            [&](LineKey line) { return !studio.book.line(line).can_be_said(query); }))
        return Why::NoRule;
    if (bark.answerer) {
        const auto answerer = query.value(*bark.answerer);
        if (!answerer || answerer->kind != Value::Kind::Thing ||
            !is_speaker_alive(studio, answerer->bits))
            return Why::NoRule;
    }
    if (said_within(channel.barks_said, key, bark.cooldown, studio.now)) return Why::Cooling;
    if (erase_and_test_empty([&](LineKey line) {
            return said_within(channel.lines_said, line, studio.etiquette.no_repeat, studio.now);
        }))
        return Why::Repeat;
    return usable;
}

// Makes a draw for each joke that is due one, and returns the first that wins.
std::optional<LineKey> draw_joke(Channel& channel, const Studio& studio, const Bark& bark,
                                 std::span<const LineKey> jokes) {
    constexpr Ticks never{std::numeric_limits<decltype(Ticks::count)>::max()};
    for (const LineKey joke : jokes) {
        Ticks& withheld_until = channel.jokes_withheld[joke];
        if (studio.now < withheld_until) continue;
        const bool wins = channel.random.chance(bark.joke_chance);
        withheld_until =
            wins ? never : saturating_add(studio.now, studio.etiquette.joke_retry.count);
        if (wins) return joke;
    }
    return std::nullopt;
}

// Picks the least recently said line, so that every line is heard before any repeats.
LineKey least_recent_line(Channel& channel, std::span<const LineKey> lines) {
    std::vector<ConflictCandidate> candidates;
    for (const LineKey line : lines)
        candidates.push_back({.last_used = last_used(channel.lines_said, line)});
    return lines[choose(ConflictResolution::LeastRecent, candidates, channel.random)];
}

// Removes the bark that wins among those of the highest priority, and returns it.
RuleKey take_best_bark(Channel& channel, const Studio& studio,
                       std::vector<ConflictCandidate>& candidates) {
    const int top_priority =
        std::ranges::max(candidates, {}, &ConflictCandidate::priority).priority;
    std::vector<ConflictCandidate> top = candidates;
    std::erase_if(top, [&](const ConflictCandidate& each) { return each.priority < top_priority; });
    const std::size_t best = top[choose(studio.book.policy(), top, channel.random)].order;
    std::erase_if(candidates, [&](const ConflictCandidate& each) { return each.order == best; });
    return static_cast<RuleKey>(best);
}

struct ChosenLine {
    RuleKey bark{};
    LineKey line{};
    bool is_joke = false;
};

// A bark that has only jokes to offer gives way to the next best if none of them wins its draw.
std::optional<ChosenLine> choose_line(Channel& channel, const Studio& studio, const Query& query,
                                      std::vector<ConflictCandidate> candidates) {
    while (!candidates.empty()) {
        const RuleKey key = take_best_bark(channel, studio, candidates);
        const auto lines = usable_lines(channel, studio, query, key);
        const auto* usable = std::get_if<UsableLines>(&lines);
        if (usable == nullptr) continue;  // The game's is_alive() has changed its answer.
        if (const auto joke = draw_joke(channel, studio, studio.book.bark(key), usable->jokes))
            return ChosenLine{key, *joke, true};
        if (!usable->lines.empty())
            return ChosenLine{key, least_recent_line(channel, usable->lines)};
    }
    return std::nullopt;
}

void update_bark_memory(Channel& channel, const Bark& bark, std::uint8_t side, Ticks now) {
    const auto forget = [&](const Clause& fact) {
        std::erase_if(channel.memory, [&](const Channel::RememberedFact& memory) {
            return memory.side == side && memory.attribute == fact.attribute;
        });
    };
    std::ranges::for_each(bark.rule.removes, forget);
    for (const Clause& fact : bark.rule.adds) {
        forget(fact);
        channel.memory.push_back({side, *fact.attribute, std::get<Value>(fact.value),
                                  saturating_add(now, bark.remembered_for.count)});
    }
}

BarkRequest make_reply_request(const Bark& bark, const Query& query, std::uint8_t side) {
    BarkRequest reply{.speaker = query.value(*bark.answerer)->bits,
                      .side = side,
                      .facts = {{bark_fact::heard, Value::word(bark.name)}}};
    if (const auto me = query.value(bark_fact::me))
        reply.facts.push_back({bark_fact::caller, *me, std::string(query.name(bark_fact::me))});
    return reply;
}

}  // namespace

std::optional<Why> select_line(Channel& channel, const Studio& studio, Query query,
                               Utterance& utterance) {
    const BarkRequest& request = utterance.request;
    query.set({bark_fact::topic,
               Value::word(studio.concepts[static_cast<std::size_t>(request.topic)].word)});
    for (const QueryFact& fact : request.facts) query.set(fact);
    for (const Channel::RememberedFact& memory : channel.memory) {
        if (memory.side == request.side) query.set({memory.attribute, memory.value});
    }
    std::vector<RuleKey> matched;
    studio.book.match(query, matched);

    // A bark with no usable line gives way to a more general bark.
    Why failure_reason = Why::NoRule;
    std::vector<ConflictCandidate> candidates;
    for (const RuleKey key : matched) {
        const auto lines = usable_lines(channel, studio, query, key);
        if (const auto* why = std::get_if<Why>(&lines)) {
            if (*why != Why::NoRule) failure_reason = *why;
            continue;
        }
        candidates.push_back(studio.book.conflict_candidate(key));
        candidates.back().last_used = last_used(channel.barks_said, key);
    }
    if (candidates.empty()) return failure_reason;
    const auto chosen = choose_line(channel, studio, query, std::move(candidates));
    if (!chosen) return Why::Repeat;

    const auto [key, line, is_joke] = *chosen;
    const Bark& bark = studio.book.bark(key);
    if (is_joke) utterance.joke = line;
    utterance.bark = key;
    utterance.text = studio.book.line(line).said(query);
    if (bark.answerer) utterance.reply = make_reply_request(bark, query, request.side);
    for (; !matched.empty() && !utterance.rivals.full(); matched.pop_back()) {
        if (matched.back() != key) utterance.rivals.push_back(matched.back());
    }
    channel.barks_said[key] = channel.lines_said[line] = studio.now;
    update_bark_memory(channel, bark, request.side, studio.now);
    return std::nullopt;
}

}  // namespace toroids::ai
