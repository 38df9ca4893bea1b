#include "toroids/ai/knowledge/lint.hpp"

#include <cmath>
#include <functional>
#include <map>
#include <optional>
#include <sstream>

#include "arithmetic.hpp"
#include "parser.hpp"
#include "toroids/ai/core/names.hpp"

namespace toroids::ai {
namespace {

class ConditionLinter {
public:
    using FactRangeLookup = std::function<NumberRange(std::string_view name)>;

    // Only a tree with arithmetic needs `schema`.
    explicit ConditionLinter(FactRangeLookup range_of_fact, const Schema* schema = nullptr)
        : range_of_fact_(std::move(range_of_fact)), schema_(schema) {}

    std::vector<ConditionError> lint(const SyntaxNode& tree) {
        visit(tree);
        return std::move(warnings_);
    }

private:
    void visit(const SyntaxNode& node) {
        if (node.kind != SyntaxNode::Kind::Comparison) {
            for (const SyntaxNode& operand : node.operands) visit(operand);
            return;
        }
        if (node.has_arithmetic()) {
            check_arithmetic(node);
            return;
        }
        const SyntaxNode& left = node.operands[0];
        const SyntaxNode& right = node.operands[1];
        if (right.kind == SyntaxNode::Kind::Variable)
            variables_.try_emplace(fold_case(right.text), range_of(left));
        const ComparisonOutcomes passes = node.orderings();
        if (right.kind == SyntaxNode::Kind::Number) check_comparison(left, passes, right);
        if (left.kind == SyntaxNode::Kind::Number)
            check_comparison(right, {passes.greater, passes.equal, passes.less}, left);
    }

    void check_arithmetic(const SyntaxNode& node) {
        const std::optional<bool> result =
            ArithmeticComparison(node, *schema_).constant_result([&](NumberKey key) {
                return schema_->range(key);
            });
        if (!result) return;
        warnings_.emplace_back(node.offset,
                               std::string("within its facts' ranges, this comparison is always ") +
                                   (*result ? "true" : "false") + "; change it, or take it out");
    }

    NumberRange range_of(const SyntaxNode& fact) {
        if (fact.kind == SyntaxNode::Kind::Number) return {};
        return fact.kind == SyntaxNode::Kind::Variable ? variables_[fold_case(fact.text)]
                                                       : range_of_fact_(fact.text);
    }

    void check_comparison(const SyntaxNode& fact, ComparisonOutcomes passes,
                          const SyntaxNode& constant) {
        const NumberRange range = range_of(fact);
        const float number = constant.number_for(range);
        const ComparisonOutcomes possible = ComparisonOutcomes::between(range, {number, number});
        const bool can_pass = possible.intersects(passes);
        const bool is_constant = !can_pass || !possible.intersects(passes.complement());
        // On a scale of 0 to 100, a number below 1 was probably meant for a scale of 0 to 1.
        const bool is_off_scale =
            range.full == 100 && !constant.is_percentage && number > 0 && number < 1;
        if (!is_constant && !is_off_scale) return;

        std::ostringstream message;
        message << "'" << fact.text << "' ";
        if (std::isinf(range.high)) {
            message << "is never less than " << range.low;
        } else {
            message << "runs from " << range.low << " to " << range.full.value_or(range.high);
        }
        if (is_constant) {
            message << " here, so this comparison is always " << (can_pass ? "true" : "false");
        } else {
            message << " here, so " << number << " is less than one hundredth of it";
        }
        if (is_off_scale || (range.full == 1 && number > 1 && number <= 100)) {
            message << "; write " << (is_off_scale ? 100 * number : number) << "%";
        } else {
            message << "; change it, or take it out";
        }
        warnings_.emplace_back(constant.offset, message.str());
    }

    FactRangeLookup range_of_fact_;
    const Schema* schema_;
    // Each variable has the range of the fact that bound it.
    std::map<std::string, NumberRange> variables_;
    std::vector<ConditionError> warnings_;
};

}  // namespace

std::vector<ConditionError> lint_condition(std::string_view text, const Schema& schema) {
    const Condition checked(text, schema);
    return ConditionLinter(
               [&](std::string_view name) {
                   return schema.range(std::get<NumberKey>(schema.find(name).value()));
               },
               &schema)
        .lint(parse_with_arithmetic(checked.text(), schema.names()));
}

std::vector<ConditionError> lint_clauses(std::string_view text, const Lexicon& lexicon) {
    return ConditionLinter([&](std::string_view name) {
               const auto index = find_name(lexicon.attributes(), name);
               if (!index)
                   throw ConditionError(static_cast<std::size_t>(name.data() - text.data()),
                                        unknown_name("fact", name, lexicon.attributes()));
               return lexicon.attribute_type(static_cast<Attribute>(*index)).range;
           })
        .lint(parse_condition(text));
}

}  // namespace toroids::ai
