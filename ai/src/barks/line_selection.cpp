#include "line_selection.hpp"

namespace toroids::ai {
namespace {

using Why = Suppression::Why;

template <class Key>
std::uint32_t last_used(const std::map<Key, Ticks>& said, Key key) {
    const auto found = said.find(key);
    return found != said.end() ? static_cast<std::uint32_t>(found->second.count) + 1 : 0;
}

// Returns the bark's lines that can be said now, or the reason that there are none.
std::variant<std::vector<LineKey>, Why> usable_lines(const Channel& channel, const Studio& studio,
                                                     const Query& query, RuleKey key) {
    const Bark& bark = studio.book.bark(key);
    std::vector<LineKey> lines = bark.lines;
    std::erase_if(lines, [&](LineKey line) { return !studio.book.line(line).can_be_said(query); });
    if (lines.empty()) return Why::NoRule;
    if (bark.answerer) {
        const auto answerer = query.value(*bark.answerer);
        if (!answerer || !studio.is_alive(answerer->bits)) return Why::NoRule;
    }
    if (said_within(channel.barks_said, key, bark.cooldown, studio.now)) return Why::Cooling;
    std::erase_if(lines, [&](LineKey line) {
        return said_within(channel.lines_said, line, studio.etiquette.no_repeat, studio.now);
    });
    if (lines.empty()) return Why::Repeat;
    return lines;
}

// Picks the least recently said line, so that every line is heard before any repeats.
LineKey least_recent_line(Channel& channel, std::span<const LineKey> lines) {
    std::vector<ConflictCandidate> candidates;
    for (const LineKey line : lines)
        candidates.push_back({.last_used = last_used(channel.lines_said, line)});
    return lines[choose(ConflictResolution::LeastRecent, candidates, channel.random)];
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
        channel.memory.push_back(
            {side, *fact.attribute, std::get<Value>(fact.value), now + bark.remembered_for});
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
    const int top_priority =
        std::ranges::max(candidates, {}, &ConflictCandidate::priority).priority;
    std::erase_if(candidates,
                  [&](const ConflictCandidate& each) { return each.priority < top_priority; });

    const auto key = static_cast<RuleKey>(
        candidates[choose(studio.book.policy(), candidates, channel.random)].order);
    const Bark& bark = studio.book.bark(key);
    const LineKey line =
        least_recent_line(channel, std::get<0>(usable_lines(channel, studio, query, key)));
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
