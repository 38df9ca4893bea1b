// Look-up of user-typed names: letter case is ignored, and a misspelling gets a suggestion. These
// functions are for load time; running code uses indices.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace toroids::ai {

/// Converts ASCII letters to lower case, whatever the locale.
std::string fold_case(std::string_view name);

bool same_name(std::string_view a, std::string_view b);

std::optional<std::size_t> find_name(std::span<const std::string> known, std::string_view name);

/// Whether `typed` is within one or two edits of `meant`.
bool looks_like(std::string_view typed, std::string_view meant);

/// "unknown KIND 'NAME'", followed by the nearest known name or, if none is near, the choices.
std::string unknown_name(std::string_view kind, std::string_view name,
                         std::span<const std::string> known);

}  // namespace toroids::ai
