#include "toroids/ai/planning/goap_builder.hpp"

#include "part_checker.hpp"
#include "toroids/ai/core/names.hpp"
#include "toroids/ai/knowledge/literals.hpp"

namespace toroids::ai {
namespace {

template <class NamedPart>
void add_named_goap_part(std::vector<NamedPart>& parts, std::string_view kind,
                         std::string_view name) {
    const std::string title = part_title(kind, name, parts.size());
    if (name.empty()) refuse_part(title, "it needs a name");
    for (const NamedPart& part : parts) {
        if (same_name(part.name, name)) refuse_part(title, "it is defined twice");
    }
    parts.push_back({.name = std::string(name)});
}

}  // namespace

GoapBuilder& GoapBuilder::imagined(std::string_view text) {
    compile_for_part("imagined()", text, [&] {
        const Literals literals = compile_literals(text, schema_);
        if (literals.no.any()) throw ConditionError(0, "name the facts, without 'not'");
        imagined_ = imagined_ | literals.yes;
    });
    return *this;
}

GoapBuilder& GoapBuilder::action(std::string_view name) {
    add_named_goap_part(actions_, "action", name);
    latest_ = Part::Action;
    return *this;
}

GoapBuilder& GoapBuilder::preconditions(std::string_view text) {
    return add_literals(latest_action("preconditions()").preconditions, text);
}

GoapBuilder& GoapBuilder::effects(std::string_view text) {
    return add_literals(latest_action("effects()").effects, text);
}

GoapBuilder& GoapBuilder::cost(Cost value) {
    latest_action("cost()").cost = value;
    return *this;
}

GoapBuilder& GoapBuilder::goal(std::string_view name) {
    add_named_goap_part(goals_, "goal", name);
    latest_ = Part::Goal;
    return *this;
}

GoapBuilder& GoapBuilder::wants(std::string_view text) {
    return add_literals(latest_goal("wants()").wants, text);
}

GoapBuilder& GoapBuilder::when(std::string_view text) {
    add_part_condition(title(), latest_goal("when()").when, text, schema_);
    return *this;
}

GoapBuilder& GoapBuilder::rest(Ticks duration) {
    latest_goal("rest()").rest = duration;
    return *this;
}

GoapDomain GoapBuilder::build(const GoapSettings& settings) const {
    return {schema_, actions_, goals_, imagined_, settings};
}

PlanAction& GoapBuilder::latest_action(std::string_view call) {
    if (latest_ != Part::Action) refuse_part(title(), std::string(call) + " must follow action()");
    return actions_.back();
}

Goal& GoapBuilder::latest_goal(std::string_view call) {
    if (latest_ != Part::Goal) refuse_part(title(), std::string(call) + " must follow goal()");
    return goals_.back();
}

GoapBuilder& GoapBuilder::add_literals(Literals& literals, std::string_view text) {
    compile_for_part(title(), text, [&] {
        for (const NamedLiteral& literal : parse_literals(text))
            add_literal(literals, literal, schema_);
    });
    return *this;
}

std::string GoapBuilder::title() const {
    switch (latest_) {
        case Part::Action: return part_title("action", actions_.back().name, actions_.size() - 1);
        case Part::Goal: return part_title("goal", goals_.back().name, goals_.size() - 1);
        case Part::None: break;
    }
    return "GOAP domain";
}

}  // namespace toroids::ai
