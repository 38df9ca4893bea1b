#include "parser.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <locale>
#include <optional>
#include <sstream>
#include <string>
#include <utility>

#include "tokenizer.hpp"
#include "toroids/ai/core/names.hpp"
#include "toroids/ai/knowledge/condition.hpp"

namespace toroids::ai {
namespace {

using SyntaxNodeKind = SyntaxNode::Kind;

constexpr std::string_view arithmetic_signs = "+-*/";
constexpr std::string_view no_arithmetic_message =
    " (rules, barks, and a planner's literals and effects cannot use arithmetic)";

bool is_function_name(std::string_view word) {
    return same_name(word, "abs") || same_name(word, "min") || same_name(word, "max");
}

// A recursive-descent parser, with one method for each rule of the grammar in condition.hpp.
class ConditionParser {
public:
    // With no `fact_names`, the language has no arithmetic.
    ConditionParser(std::string_view text, std::optional<std::span<const std::string>> fact_names)
        : text_(text),
          has_arithmetic_(fact_names.has_value()),
          fact_names_(fact_names.value_or(std::span<const std::string>{})) {
        if (count_characters(text) > Condition::max_length) {
            throw ConditionError(0, "the condition is longer than " +
                                        std::to_string(Condition::max_length) +
                                        " characters; shorten it");
        }
        advance();
    }

    SyntaxNode parse() {
        SyntaxNode tree = parse_or(0);
        if (!token_.empty()) fail_expected("'and', 'or' or the end");
        return tree;
    }

private:
    SyntaxNode parse_or(std::size_t depth) {
        return parse_chain(SyntaxNodeKind::Or, "or", &ConditionParser::parse_and, depth);
    }
    SyntaxNode parse_and(std::size_t depth) {
        return parse_chain(SyntaxNodeKind::And, "and", &ConditionParser::parse_term, depth);
    }

    SyntaxNode parse_chain(SyntaxNodeKind kind, std::string_view word,
                           SyntaxNode (ConditionParser::*operand)(std::size_t), std::size_t depth) {
        SyntaxNode node{kind, word, offset_};
        node.operands.push_back((this->*operand)(depth));
        while (accept(word)) node.operands.push_back((this->*operand)(depth));
        if (node.operands.size() == 1) return std::move(node.operands.front());
        return node;
    }

    void check_depth(std::size_t depth) const {
        if (depth > Condition::max_depth) {
            throw ConditionError(offset_, "the condition nests more than " +
                                              std::to_string(Condition::max_depth) +
                                              " deep; simplify it");
        }
    }

    SyntaxNode parse_term(std::size_t depth) {
        check_depth(depth);
        SyntaxNode negation{SyntaxNodeKind::Not, token_, offset_};
        if (accept("not")) {
            negation.operands.push_back(parse_term(depth + 1));
            return negation;
        }
        if (!has_arithmetic_ && accept("(")) return parse_bracketed(depth);
        SyntaxNode left = parse_side(depth);
        if (left.kind == SyntaxNodeKind::Variable && at_value())
            left = parse_attribute(std::move(left));
        SyntaxNode comparison{SyntaxNodeKind::Comparison, token_, offset_};
        for (const std::string_view sign : {"<", "<=", ">", ">=", "==", "!="}) {
            if (!accept(sign)) continue;
            comparison.operands.push_back(std::move(left));
            comparison.operands.push_back(parse_side(depth));
            return comparison;
        }
        // `?b covers ?a` is short for `?b covers == ?a`.
        if (left.kind != SyntaxNodeKind::Attribute || !at_value()) return left;
        comparison.text = "==";
        comparison.operands.push_back(std::move(left));
        comparison.operands.push_back(parse_value());
        return comparison;
    }

    // Brackets may hold a condition or a number. The compiler checks that they hold the right one.
    SyntaxNode parse_bracketed(std::size_t depth) {
        SyntaxNode inner = parse_or(depth + 1);
        if (!accept(")")) fail_expected("')'");
        return inner;
    }

    SyntaxNode parse_side(std::size_t depth) {
        const std::size_t begin = offset_;
        SyntaxNode side = has_arithmetic_ ? parse_sum(depth) : parse_value();
        side.side_text = text_.substr(begin, previous_end_ - begin);
        return side;
    }

    SyntaxNode parse_sum(std::size_t depth) {
        return parse_operations("+", "-", &ConditionParser::parse_product, depth);
    }
    SyntaxNode parse_product(std::size_t depth) {
        return parse_operations("*", "/", &ConditionParser::parse_factor, depth);
    }

    // The two operators have the same precedence, and group from the left.
    SyntaxNode parse_operations(std::string_view sign, std::string_view other_sign,
                                SyntaxNode (ConditionParser::*operand)(std::size_t),
                                std::size_t depth) {
        SyntaxNode left = (this->*operand)(depth);
        while (at(sign) || at(other_sign)) {
            SyntaxNode operation{SyntaxNodeKind::Arithmetic, token_, offset_};
            advance();
            operation.operands.push_back(std::move(left));
            operation.operands.push_back((this->*operand)(depth));
            left = std::move(operation);
        }
        return left;
    }

    SyntaxNode parse_factor(std::size_t depth) {
        if (at("-") || at("+")) return parse_signed(depth);
        if (accept("(")) return parse_bracketed(depth);
        SyntaxNode value = parse_value();
        if (value.kind == SyntaxNodeKind::Name && at("("))
            return parse_call(std::move(value), depth);
        return value;
    }

    // A signed number is a Number, so that `x < -1` is a plain comparison.
    SyntaxNode parse_signed(std::size_t depth) {
        SyntaxNode sign{SyntaxNodeKind::Arithmetic, token_, offset_};
        advance();
        if (at("-") || at("+")) check_depth(depth + 1);
        SyntaxNode operand = parse_factor(at("-") || at("+") ? depth + 1 : depth);
        if (operand.kind == SyntaxNodeKind::Number) {
            if (sign.text == "-") operand.number = -operand.number;
            operand.offset = sign.offset;
            operand.text = text_.substr(sign.offset, previous_end_ - sign.offset);
            return operand;
        }
        sign.operands.push_back(std::move(operand));
        return sign;
    }

    SyntaxNode parse_call(SyntaxNode call, std::size_t depth) {
        const std::string name = "'" + std::string(call.text) + "'";
        if (!is_function_name(call.text))
            throw ConditionError(call.offset,
                                 name + " is not a function; there are abs, min and max");
        check_depth(depth + 1);
        call.kind = SyntaxNodeKind::Arithmetic;
        ++open_calls_;
        advance();
        call.operands.push_back(parse_sum(depth + 1));
        while (accept(",")) call.operands.push_back(parse_sum(depth + 1));
        --open_calls_;
        if (!accept(")")) fail_expected("',' or ')'");
        const bool takes_one = same_name(call.text, "abs");
        if (takes_one != (call.operands.size() == 1))
            throw ConditionError(call.offset, name + (takes_one ? " takes one number"
                                                                : " takes two numbers or more"));
        return call;
    }

    SyntaxNode parse_attribute(SyntaxNode subject) {
        if (!is_letter(token_.front())) fail_expected("a fact");
        SyntaxNode node{SyntaxNodeKind::Attribute, token_, offset_};
        node.operands.push_back(std::move(subject));
        advance();
        return node;
    }

    bool at_value() const {
        return !token_.empty() && is_word(token_.front()) && !at("and") && !at("or") && !at("not");
    }

    SyntaxNode parse_value() {
        if (!at_value()) fail_expected("a fact or a number");
        SyntaxNode node{SyntaxNodeKind::Name, token_, offset_};
        if (token_.size() > 1 && token_.front() == '?') {
            node.kind = SyntaxNodeKind::Variable;
        } else if (!is_letter(token_.front())) {
            node.kind = SyntaxNodeKind::Number;
            node.is_percentage = token_.ends_with('%');
            const std::string digits(
                token_.substr(0, token_.size() - (node.is_percentage ? 1 : 0)));
            std::istringstream stream(digits);
            stream.imbue(std::locale::classic());
            // Standard libraries disagree on hexadecimal, and on a number too small for a float.
            double number = 0;
            if (digits.find_first_not_of("0123456789.eE+-") != std::string::npos ||
                !(stream >> number) || !stream.eof() || !is_digit(digits.back()) ||
                std::abs(number) > std::numeric_limits<float>::max()) {
                fail_expected("a fact, or a number such as 0.5 or 50%");
            }
            node.number = static_cast<float>(number);
        }
        advance();
        return node;
    }

    bool at(std::string_view word) const { return same_name(token_, word); }

    bool accept(std::string_view word) {
        if (!at(word)) return false;
        advance();
        return true;
    }

    void advance() {
        previous_token_ = token_;
        offset_ += token_.size();
        previous_end_ = offset_;
        while (offset_ < text_.size() && is_space(text_[offset_])) ++offset_;
        token_ = first_token(text_.substr(offset_), separators(), fact_names_);
    }

    // A comma outside a call stays in its word, so that `0,3` is reported as a faulty number.
    std::string_view separators() const {
        if (!has_arithmetic_) return "";
        return open_calls_ > 0 ? "+-*/," : arithmetic_signs;
    }

    [[noreturn]] void fail_expected(const std::string& what) const {
        std::string message = "expected " + what;
        message +=
            token_.empty() ? ", but the condition ends" : ", found '" + std::string(token_) + "'";
        if (at("&&") || at("&")) message += "; write 'and'";
        if (at("||") || at("|")) message += "; write 'or'";
        if (at("!")) message += "; write 'not'";
        if (at("=")) message += "; write '=='";
        if (!has_arithmetic_) {
            const bool is_call = at("(") && is_function_name(previous_token_);
            message += is_call ? std::string(no_arithmetic_message) : no_arithmetic_hint(token_);
        }
        throw ConditionError(offset_, message);
    }

    std::string_view text_;
    bool has_arithmetic_;
    std::span<const std::string> fact_names_;
    std::string_view token_;  // Empty at the end of the text.
    std::size_t offset_ = 0;
    std::string_view previous_token_;
    std::size_t previous_end_ = 0;
    int open_calls_ = 0;
};

}  // namespace

float SyntaxNode::number_for(const NumberRange& range) const {
    if (!is_percentage) return number;
    if (!range.full)
        throw ConditionError(offset, "this fact is not a share of anything; write a plain number");
    const double value = double{number} * *range.full / 100;
    if (std::abs(value) > std::numeric_limits<float>::max())
        throw ConditionError(offset, "this percentage is too large; write a smaller one");
    return static_cast<float>(value);
}

ComparisonOutcomes SyntaxNode::orderings() const {
    if (text == "!=") return {.less = true, .greater = true};
    return {text.starts_with('<'), text.ends_with('='), text.starts_with('>')};
}

bool SyntaxNode::has_arithmetic() const {
    return std::ranges::count(operands, Kind::Arithmetic, &SyntaxNode::kind) > 0;
}

SyntaxNode parse_with_arithmetic(std::string_view text, std::span<const std::string> fact_names) {
    return ConditionParser(text, fact_names).parse();
}

SyntaxNode parse_condition(std::string_view text) {
    return ConditionParser(text, std::nullopt).parse();
}

std::string no_arithmetic_hint(std::string_view word) {
    const bool has_sign = word.find_first_of(arithmetic_signs) != std::string_view::npos;
    return std::string(has_sign ? no_arithmetic_message : "");
}

}  // namespace toroids::ai
