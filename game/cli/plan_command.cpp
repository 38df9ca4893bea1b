// `toroids plan`: runs the GOAP planner on a domain file, and prints the plan as a JSON line.
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "brains/explain/trace_text.hpp"
#include "brains/think.hpp"
#include "cli/commands.hpp"
#include "cli/mods/mod_loader.hpp"
#include "cli/output_file.hpp"
#include "toroids/ai/knowledge/literals.hpp"

namespace toroids {
namespace {

using Json = nlohmann::ordered_json;

// Parses a comma-separated list of literals against a domain's schema. A fact that no action
// mentions never changes, so it needs no bit, and can be given even to a domain that uses all 128.
class CommandLineFactParser {
public:
    explicit CommandLineFactParser(const ai::Schema& schema) : schema_(schema) {}

    struct CommandLineFacts {
        ai::Literals known;
        std::vector<ai::NamedLiteral> unknown;
    };

    CommandLineFacts read(const std::string& option, const std::string& text) const {
        CommandLineFacts list;
        std::istringstream stream(text);
        for (std::string item; std::getline(stream, item, ',');) {
            if (item.find_first_not_of(" \t") == std::string::npos) continue;
            try {
                for (const ai::NamedLiteral& literal : ai::parse_literals(item))
                    add(option, literal, list);
            } catch (const ai::ConditionError& error) {
                throw UsageError(fmt::format("{}: in '{}', {}", option, item, error.what()));
            }
        }
        return list;
    }

private:
    void add(const std::string& option, const ai::NamedLiteral& literal,
             CommandLineFacts& list) const {
        if (schema_.find(literal.fact)) {
            add_literal(list.known, literal, schema_);
            return;
        }
        list.unknown.push_back(literal);
        print_warnings(
            {fmt::format("toroids: {}: no action needs or gives '{}' ({})", option, literal.fact,
                         ai::unknown_name("fact", literal.fact, schema_.names()))});
    }

    const ai::Schema& schema_;
};

Json cost_to_json(ai::Cost cost) {
    // Rounds the cost, so that a sum such as 0.1 + 0.2 prints as 0.3.
    constexpr double resolution = 1e9;
    if (cost == std::floor(cost)) return static_cast<std::int64_t>(cost);
    return std::round(cost * resolution) / resolution;
}

}  // namespace

ExitStatus run_plan_command(const CliOptions& options) {
    static constexpr std::array statuses{"found", "no_plan", "budget_exhausted"};
    const ContentLoader loader = ContentLoader::for_command(options);
    print_warnings(skipped_mod_warnings(loader.mods()));
    const GoapDef domain =
        read_domain(read_toml(options.files.front()), loader.assets(), vocabulary().ships);
    const CommandLineFactParser reader(domain.planning_facts.schema);
    const auto facts = reader.read("--facts", options.facts);
    const auto goal = reader.read("--goal", options.goal);
    const auto holds = [&](const ai::NamedLiteral& wanted) {
        return wanted.value ==
               std::ranges::any_of(facts.unknown, [&](const ai::NamedLiteral& fact) {
                   return fact.value && ai::same_name(fact.fact, wanted.fact);
               });
    };

    ai::Planner planner;
    ai::PlanResult result;
    const auto unknown_and_unmet = std::ranges::find_if_not(goal.unknown, holds);
    if (unknown_and_unmet == goal.unknown.end())
        result = planner.plan({.actions = domain.domain.actions(),
                               .start = facts.known.yes,
                               .goal = goal.known,
                               .budget = options.budget});
    Json steps = Json::array();
    for (const ai::ActionKey step : result.steps) steps.push_back(domain.domain.action(step).name);
    Json line{{"status", statuses.at(index_of(result.status))},
              {"cost", result.status == ai::PlanStatus::Found ? cost_to_json(result.cost) : Json()},
              {"plan", steps},
              {"expanded", result.expanded}};
    if (unknown_and_unmet != goal.unknown.end()) {
        line["why"] = fmt::format("no action changes '{}'", unknown_and_unmet->fact);
    } else if (result.status != ai::PlanStatus::Found) {
        line["why"] = reason_for_no_plan(result.status, result.lacking, options.budget,
                                         domain.planning_facts.schema);
    }
    print_result(line.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n');
    return ExitStatus::Done;
}

}  // namespace toroids
