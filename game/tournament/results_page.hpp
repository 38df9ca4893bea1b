// Writes a tournament's results as one page of HTML, with no script and no outside resource.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tournament/standings.hpp"

namespace toroids::tournament {

/// Every page starts with this, so that the game can tell its own from a user's.
inline constexpr std::string_view page_signature =
    "<!DOCTYPE html>\n<!-- Written by toroids tournament, which may replace it. -->\n";

/// The page links to each replay whose size in `records` is not zero.
std::string results_page(const TournamentDef& def, const GameRecords& records,
                         const std::vector<Standing>& standings);

}  // namespace toroids::tournament
