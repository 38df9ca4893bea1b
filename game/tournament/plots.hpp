// Draws a tournament's plots as SVG, to go inside its page. Labels are plain text, and are escaped
// here. The page's style sheet gives the colours.
#pragma once

#include <string>
#include <vector>

#include "tournament/standings.hpp"

namespace toroids::tournament {

/// Writes a figure for people, such as "62%" or "41.5 s". An infinite time is a dash.
std::string figure_text(double value, RankingMeasure::Unit unit);

struct IntervalRow {
    std::string label;
    Estimate estimate;
};

/// Draws each estimate as a dot on a bar.
std::string interval_plot(const std::vector<IntervalRow>& rows, RankingMeasure::Unit unit);

struct SampleRow {
    std::string label;
    std::vector<double> sample;  ///< Infinite values are left out of the plot.
};

/// Draws a histogram for each row, all to one scale.
std::string distribution_plot(const std::vector<SampleRow>& rows, RankingMeasure::Unit unit);

struct HeadToHeadRow {
    std::string label;
    std::vector<std::size_t> wins;  ///< Against the entry of each row.
};

std::string head_to_head_plot(const std::vector<HeadToHeadRow>& rows, std::size_t games_per_pair);

}  // namespace toroids::tournament
