// Reads tests/data/planning_problems.txt: 240 generated problems whose least costs are known, 80
// each with 12 facts and 10 actions, 24 and 24, and 48 and 40. The tests and the benchmark share
// it.
//
// A problem is a heading, and then a line for each of its actions:
//
//     problem <facts> <actions> start <set> goal <true set> <false set> optimal <cost>
//     <needs true> <needs false> <makes true> <makes false> <cost>
//
// A set is a hexadecimal number whose bit n is fact n. Counts and costs are decimal.
#pragma once

#include <fstream>
#include <stdexcept>
#include <string>
#include <vector>

#include "toroids/ai/planning/goap.hpp"

namespace toroids::ai::testing {

struct SolvedPlanningProblem {
    std::size_t facts = 0;
    std::vector<PlanAction> actions;
    FactSet start;
    Literals goal;
    Cost optimal = 0;

    /// The result refers to `actions`, so it must not outlive this object.
    PlanProblem problem() const { return {actions, start, goal}; }
};

/// Throws std::runtime_error if the file is missing or malformed.
inline std::vector<SolvedPlanningProblem> read_planning_problems() {
    const std::string path = TOROIDS_TEST_DATA "/planning_problems.txt";
    std::ifstream in(path);
    std::vector<SolvedPlanningProblem> problems;
    for (std::string word; in >> word;) {
        SolvedPlanningProblem& solved = problems.emplace_back();
        std::size_t actions = 0;
        in >> solved.facts >> actions >> word >> std::hex >> solved.start.low >> word >>
            solved.goal.yes.low >> solved.goal.no.low >> word >> std::dec >> solved.optimal;
        while (in && solved.actions.size() < actions) {
            PlanAction& action = solved.actions.emplace_back();
            in >> std::hex >> action.preconditions.yes.low >> action.preconditions.no.low >>
                action.effects.yes.low >> action.effects.no.low >> std::dec >> action.cost;
            // A fact that a line makes both true and false ends up false.
            action.effects.yes = action.effects.yes & ~action.effects.no;
        }
        if (!in || word != "optimal") throw std::runtime_error(path + " is malformed");
    }
    if (problems.empty()) throw std::runtime_error("cannot read " + path);
    return problems;
}

}  // namespace toroids::ai::testing
