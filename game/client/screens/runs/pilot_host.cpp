#include "client/screens/runs/pilot_host.hpp"

#include "expedition/run_fights.hpp"

namespace toroids {

PilotHost::~PilotHost() {
    end_run();
    for (const auto& pilots : ending_) pilots->wait_for_exit();
}

void PilotHost::begin_run(std::uint64_t seed, std::optional<std::uint64_t> expedition) {
    if (expedition && expedition == expedition_) return;
    end_run();
    expedition_ = expedition;
    result_ = {.seed = seed};
}

// A match that is rewound from its end gets new programs.
OutsidePilots& PilotHost::running() {
    if (!running_)
        running_ = std::make_unique<OutsidePilots>(
            programs_, result_.seed, PilotPacing::RealTime,
            [this](const std::string& warning) { notices_.add_and_log(warning); });
    return *running_;
}

void PilotHost::end_run() {
    if (!running_) return;
    running_->end(result_line(result_, {}));
    ending_.push_back(std::move(running_));
    result_ = {.seed = result_.seed};
}

void PilotHost::report(const PilotError& error) {
    notices_.clear();
    notices_.add_and_log(std::string("Error: ") + error.what() + ".");
    notices_.add("The program has been stopped. Tab takes its ship, and a restart runs it again.");
}

void PilotHost::begin_match(std::uint64_t seed, std::optional<std::uint64_t> expedition) {
    begin_run(seed, expedition);
    running().begin_match();
}

AnnotationsBySeat PilotHost::fly(const Match& match, std::span<Command, max_seats> commands) {
    if (match.world.progress.outcome) return {};
    try {
        return running().fly(match, commands);
    } catch (const PilotError& error) {
        report(error);
        return {};
    }
}

void PilotHost::ask(const Match& match) try {
    if (!match.world.progress.outcome) running().ask(match);
} catch (const PilotError& error) {
    report(error);
}

void PilotHost::end_match(const Match& match, const Run* run) {
    if (!running_) return;
    result_.add(match);
    if (run) add_run_to_result(*run, result_);
    if (run == nullptr || run->is_over()) end_run();
}

std::optional<RunChoice> PilotHost::choose(const ExpeditionDef& def, const Run& run,
                                           std::uint64_t expedition) try {
    begin_run(run.setup.seed, expedition);
    return running().choose(def, run);
} catch (const PilotError& error) {
    report(error);
    return std::nullopt;
}

void PilotHost::tick() {
    std::erase_if(ending_, [](const auto& pilots) { return pilots->have_exited(); });
}

}  // namespace toroids
