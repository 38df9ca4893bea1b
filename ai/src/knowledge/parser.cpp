#include "parser.hpp"

#include <cmath>
#include <limits>
#include <locale>
#include <sstream>
#include <string>
#include <utility>

#include "toroids/ai/core/names.hpp"
#include "toroids/ai/knowledge/condition.hpp"

namespace toroids::ai {
namespace {

using SyntaxNodeKind = SyntaxNode::Kind;

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; }
bool is_symbol(char c) { return std::string_view("<>=!&|").find(c) != std::string_view::npos; }
bool is_space(char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; }
bool is_word(char c) { return !is_symbol(c) && !is_space(c) && c != '(' && c != ')'; }

// A recursive-descent parser, with one method for each rule of the grammar in condition.hpp.
class ConditionParser {
public:
    explicit ConditionParser(std::string_view text) : text_(text) { advance(); }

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

    SyntaxNode parse_term(std::size_t depth) {
        if (depth > Condition::max_depth) {
            throw ConditionError(offset_, "the condition nests more than " +
                                              std::to_string(Condition::max_depth) +
                                              " deep; simplify it");
        }
        SyntaxNode negation{SyntaxNodeKind::Not, token_, offset_};
        if (accept("not")) {
            negation.operands.push_back(parse_term(depth + 1));
            return negation;
        }
        if (accept("(")) {
            SyntaxNode inner = parse_or(depth + 1);
            if (!accept(")")) fail_expected("')'");
            return inner;
        }
        SyntaxNode left = parse_value();
        if (left.kind == SyntaxNodeKind::Variable && at_value())
            left = parse_attribute(std::move(left));
        SyntaxNode comparison{SyntaxNodeKind::Comparison, token_, offset_};
        for (const std::string_view sign : {"<", "<=", ">", ">=", "==", "!="}) {
            if (!accept(sign)) continue;
            comparison.operands.push_back(std::move(left));
            comparison.operands.push_back(parse_value());
            return comparison;
        }
        // `?b covers ?a` is short for `?b covers == ?a`.
        if (left.kind != SyntaxNodeKind::Attribute || !at_value()) return left;
        comparison.text = "==";
        comparison.operands.push_back(std::move(left));
        comparison.operands.push_back(parse_value());
        return comparison;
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
            if (!(stream >> node.number) || !stream.eof() || !is_digit(digits.back())) {
                fail_expected("a fact, or a number such as 0.5 or 50%");
            }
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
        offset_ += token_.size();
        while (offset_ < text_.size() && is_space(text_[offset_])) ++offset_;
        std::size_t end = offset_;
        if (end < text_.size()) {
            const char first = text_[end++];
            const auto continues = is_symbol(first) ? is_symbol : is_word;
            while (continues(first) && end < text_.size() && continues(text_[end])) ++end;
        }
        token_ = text_.substr(offset_, end - offset_);
    }

    [[noreturn]] void fail_expected(const std::string& what) const {
        std::string message = "expected " + what;
        message +=
            token_.empty() ? ", but the condition ends" : ", found '" + std::string(token_) + "'";
        if (at("&&") || at("&")) message += "; write 'and'";
        if (at("||") || at("|")) message += "; write 'or'";
        if (at("!")) message += "; write 'not'";
        if (at("=")) message += "; write '=='";
        throw ConditionError(offset_, message);
    }

    std::string_view text_;
    std::string_view token_;  // Empty at the end of the text.
    std::size_t offset_ = 0;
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

SyntaxNode parse_condition(std::string_view text) {
    if (count_characters(text) > Condition::max_length) {
        throw ConditionError(0, "the condition is longer than " +
                                    std::to_string(Condition::max_length) +
                                    " characters; shorten it");
    }
    return ConditionParser(text).parse();
}

}  // namespace toroids::ai
