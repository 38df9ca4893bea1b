#include "brains/explain/shown_intent.hpp"

#include "brains/planning/decision_maker.hpp"

namespace toroids {
namespace {

// A ship must do something else for this long before its phrase changes.
constexpr Ticks intent_settle_time{ticks_per_second / 6};

const IntentPhrase& phrase_at(const BrainDef& brain, const ShownIntent::PhraseSource& source) {
    const auto* state = std::get_if<ai::StateId>(&source);
    return state ? brain.behaviour(*state).intent
                 : behaviour_at(*brain.decision_maker, std::get<std::size_t>(source)).intent;
}

ShownIntent::PhraseSource current_phrase_source(const BrainDef& brain, const Mind& mind) {
    static const IntentPhrase no_phrase;
    const std::size_t depth = intent_stack_depth(brain, mind);
    if (depth == 0) return ai::StateId::Global;
    const ai::StateId leaf = mind.decision.run.stack[depth - 1].leaf;
    ShownIntent::PhraseSource best = leaf;
    const IntentPhrase* best_phrase = &no_phrase;
    const auto consider = [&](ShownIntent::PhraseSource source) {
        const IntentPhrase& phrase = phrase_at(brain, source);
        if (!phrase.overrides(*best_phrase)) return;
        best = source;
        best_phrase = &phrase;
    };
    for (const ai::StateId state : brain.machine->path(leaf)) {
        consider(state);
        if (!brain.behaviour(state).deliberates) continue;
        // The state's own phrase is for its fallback action, so anything that is running beats it.
        const RunningBehaviours running = running_behaviours(mind);
        if (!running.empty()) best_phrase = &no_phrase;
        for (const std::size_t index : running) consider(index);
    }
    return best;
}

}  // namespace

void update_shown_intent(const BrainDef& brain, Mind& mind, Ticks now) {
    ShownIntent& shown = mind.decision.shown_intent;
    const ShownIntent::PhraseSource current = current_phrase_source(brain, mind);
    if (shown.source == current ||
        (shown.source && phrase_at(brain, *shown.source).text == phrase_at(brain, current).text)) {
        shown = {current, shown.shown_at};
        return;
    }
    if (!shown.outdated_since) shown.outdated_since = now;
    const bool is_blank = shown_intent_of(brain, mind).empty();
    const bool has_settled = now - *shown.outdated_since >= intent_settle_time;
    if (is_blank || (has_settled && now - shown.shown_at >= min_intent_duration))
        shown = {current, now};
}

const std::string& shown_intent_of(const BrainDef& brain, const Mind& mind) {
    static const std::string no_text;
    const auto& source = mind.decision.shown_intent.source;
    return source ? phrase_at(brain, *source).text : no_text;
}

std::size_t intent_stack_depth(const BrainDef& brain, const Mind& mind) {
    const auto& stack = mind.decision.run.stack;
    const auto has_intent = [&](ai::StateId state) {
        return brain.behaviour(state).intent.is_authored || brain.behaviour(state).deliberates;
    };
    std::size_t depth = stack.size();
    while (depth > 1 &&
           std::ranges::none_of(brain.machine->path(stack[depth - 1].leaf), has_intent))
        --depth;
    return depth;
}

}  // namespace toroids
