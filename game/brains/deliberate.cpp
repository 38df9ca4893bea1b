#include "brains/deliberate.hpp"

namespace toroids {
namespace {

// Binds the library's branches to this game's actions.
struct TreeHost {
    const Situation& situation;
    const Routine& routine;
    ai::TreeRun& run;
    Intent& intent;

    const Task& task(ai::BranchKey branch) const {
        return *routine.conducts[index_of(branch)].task;
    }
    void start(ai::BranchKey branch) const { begin(situation, task(branch)); }
    void stop(ai::BranchKey branch) const { end(situation, task(branch)); }
    ai::Status tick(ai::BranchKey branch) const {
        return perform(situation, task(branch), {.began = run.clock(branch)}, intent);
    }
};

bool tick_tree(const Situation& s, ai::TreeRun& run, Intent& intent, std::vector<MindNews>& news) {
    const Routine& routine = *s.brain.decider_as<Routine>();
    const ai::BranchSet before = run.running;
    TreeHost host{s, routine, run, intent};
    const ai::Status status = ai::TreeTicker(routine.tree, run, s.mind.facts, s.now, host).tick();
    for (std::size_t i = 0; run.running != before && i < routine.conducts.size(); ++i) {
        const auto branch = static_cast<ai::BranchKey>(i);
        if (run.running.has(branch) && !before.has(branch)) news.emplace_back(mind_news::Began{i});
    }
    return status != ai::Status::Failure;
}

const Task& task_of(const Situation& s, ai::OptionKey option) {
    return *conduct_of(*s.brain.decider, index_of(option)).task;
}

void weigh(const Situation& s, Weighing& weighing, std::vector<MindNews>& news) {
    // It does not drop a gadget, or a burst, halfway.
    if (s.is_mid_blow()) return;
    const auto before = weighing.choice.option;
    weighing.choice = ai::choose(s.brain.decider_as<Appetites>()->menu, s.mind.facts, before);
    const auto option = weighing.choice.option;
    if (option == before) return;
    if (before) end(s, task_of(s, *before));
    if (!option) return;
    weighing.began = s.now;
    begin(s, task_of(s, *option));
    const auto offer = offer_of(s, task_of(s, *option));
    news.emplace_back(mind_news::Began{index_of(*option), offer ? offer->target : Target{},
                                       weighing.choice.scores});
}

bool indulge(const Situation& s, Weighing& weighing, Intent& intent) {
    if (!weighing.choice.option) return false;
    const ai::Status status =
        perform(s, task_of(s, *weighing.choice.option), {.began = weighing.began}, intent);
    // An option goes on for as long as it scores best, so one that is done starts again, once the
    // ship has had time to see the result.
    constexpr Ticks pause{24};
    if (status == ai::Status::Success && s.now - s.last_blow() >= pause) weighing.began = s.now;
    return status != ai::Status::Failure;
}

Conducts decided_conducts(const Brain& brain, const Mind& mind) {
    Conducts decided;
    const auto add = [&](auto key) {
        if (key) decided.push_back(&conduct_of(*brain.decider, index_of(*key)));
    };
    if (const auto* planning = std::get_if<Planning>(&mind.deliberation))
        add(planning->run.current());
    if (const auto* weighing = std::get_if<Weighing>(&mind.deliberation))
        add(weighing->choice.option);
    if (const auto* run = std::get_if<ai::TreeRun>(&mind.deliberation)) {
        for (std::size_t i = 0; i < ai::max_branches; ++i) {
            const auto branch = static_cast<ai::BranchKey>(i);
            if (run->running.has(branch)) add(&branch);
        }
    }
    return decided;
}

}  // namespace

void start_deliberating(const Situation& s) {
    s.mind.deliberation = {};
    if (s.brain.decider_as<Repertoire>())
        s.mind.deliberation = Planning{.milestone = s.ship.body.at};
    if (s.brain.decider_as<Routine>()) s.mind.deliberation = ai::TreeRun{};
    if (s.brain.decider_as<Appetites>()) s.mind.deliberation = Weighing{};
}

void stop_deliberating(const Situation& s) {
    for (const Conduct* conduct : decided_conducts(s.brain, s.mind)) {
        if (conduct->task) end(s, *conduct->task);
    }
    s.mind.deliberation = {};
}

void deliberate(const Situation& s, ai::Planner& planner, std::vector<MindNews>& news) {
    if (auto* planning = std::get_if<Planning>(&s.mind.deliberation))
        review_plan(s, *planning, planner, news);
    if (auto* weighing = std::get_if<Weighing>(&s.mind.deliberation)) weigh(s, *weighing, news);
}

bool carry_out(const Situation& s, Intent& intent, std::vector<MindNews>& news) {
    return std::visit(
        Overloaded{[](std::monostate) { return false; },
                   [&](Planning& planning) { return follow_plan(s, planning, intent); },
                   [&](ai::TreeRun& run) { return tick_tree(s, run, intent, news); },
                   [&](Weighing& weighing) { return indulge(s, weighing, intent); }},
        s.mind.deliberation);
}

Conducts active_conducts(const Brain& brain, const Mind& mind) {
    Conducts active{&brain.behaviour(ai::StateId::Global)};
    for (const ai::StateId state : brain.machine->path(mind.run.leaf())) {
        active.push_back(&brain.behaviour(state));
        if (active.back()->deliberates)
            std::ranges::copy(decided_conducts(brain, mind), std::back_inserter(active));
    }
    return active;
}

}  // namespace toroids
