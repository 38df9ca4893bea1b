// A push-down state machine: a gale interrupts the skipper's work, which then resumes.
#include <iostream>
#include <toroids/ai/fsm/run.hpp>

#include "harbour.hpp"

using namespace toroids::ai;

namespace {

// The host implements the states' behaviour. The machine only decides which states are active.
struct Skipper {
    StateId hauling;
    int crates = 0;

    void enter(StateId /*state*/) const {}
    void update(StateId state) { crates += state == hauling ? 1 : 0; }
    void exit(StateId /*state*/) const {}
};

}  // namespace

void skipper_keeps_watch() {
    Schema schema;
    const NumberKey wind = schema.add_number("wind");
    const NumberKey crates = schema.add_number("crates");

    MachineBuilder builder;
    const StateId fishing = builder.state("Fishing");
    const StateId trawling = builder.state("Trawling", fishing);
    const StateId hauling = builder.state("Hauling", fishing);
    const StateId sheltering = builder.state("Sheltering");
    const StateId homeward = builder.state("Homeward");
    builder.transition({.move = Move::Push, .to = {{sheltering}}, .when = {"wind >= 8", schema}});
    builder.transition({.from = sheltering, .move = Move::Pop, .when = {"wind < 6", schema}});
    builder.transition({.from = trawling, .to = {{hauling}}, .after = {3}});
    builder.transition({.from = fishing, .to = {{homeward}}, .when = {"crates >= 4", schema}});
    const Machine machine = builder.build();  // Any number of agents could share it.

    MachineRun run;
    Blackboard facts;
    Random random{1};
    Skipper skipper{hauling};
    for (int hour = 0; hour < 12; ++hour) {
        facts.set(wind, hour == 5 || hour == 6 ? 9.0f : 4.0f);
        facts.set(crates, static_cast<float>(skipper.crates));
        if (const auto passage = decide(machine, run, facts, {hour}, random)) {
            perform(*passage, skipper);
            const std::string why = evidence(passage->change, machine, schema);
            std::cout << "Hour " << hour << ": " << machine.path_name(run.leaf())
                      << (why.empty() ? "" : ", because " + why) << '\n';
        }
        update(machine, run, skipper);
    }
}
