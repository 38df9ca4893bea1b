// Reports an invalid definition as std::invalid_argument, with a message of the form
// "option 'flee': its weight is negative".
#pragma once

#include <cmath>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

#include "toroids/ai/core/text.hpp"
#include "toroids/ai/core/ticks.hpp"
#include "toroids/ai/knowledge/number_range.hpp"

namespace toroids::ai {

/// The checks of one part of a definition.
class DefinitionCheck {
public:
    explicit DefinitionCheck(std::string subject) : subject_(std::move(subject)) {}
    /// The subject is "KIND 'NAME'", or "KIND INDEX" if the name is empty.
    DefinitionCheck(std::string_view kind, std::string_view name, std::size_t index)
        : subject_(std::string(kind) + ' ' +
                   (name.empty() ? std::to_string(index) : '\'' + printable(name) + '\'')) {}

    void require(bool holds, std::string_view cause) const {
        if (!holds) fail(std::string(cause));
    }
    void at_most(std::size_t count, std::size_t limit, std::string_view things) const {
        if (count > limit)
            fail("it may have at most " + std::to_string(limit) + ' ' + std::string(things));
    }
    void not_negative(Ticks value, std::string_view field) const {
        if (value < Ticks{}) fail(std::string(field) + " must not be negative");
    }
    void not_negative(float value, std::string_view field) const {
        if (!std::isfinite(value) || value < 0)
            fail(std::string(field) + " must be finite and not negative");
    }
    void fraction(float value, std::string_view field) const {
        if (std::isnan(value) || value < 0 || value > 1)
            fail(std::string(field) + " must be from 0 to 1");
    }
    void range(const NumberRange& range) const {
        require(range.low <= range.high, "its range must run from low to high");
        require(!range.full || std::isfinite(*range.full), "its range's `full` must be finite");
    }

private:
    [[noreturn]] void fail(const std::string& cause) const {
        throw std::invalid_argument(subject_ + ": " + cause);
    }

    std::string subject_;
};

}  // namespace toroids::ai
