#include "tournament/plots.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <limits>

#include "tournament/user_text.hpp"

namespace toroids::tournament {
namespace {

// These are in the SVG's own units.
constexpr double plot_width = 960;
constexpr double axis_left = 260;
constexpr double axis_right = 870;
constexpr double axis_height = 28;

std::string svg_element(double height, std::string_view description, const std::string& body) {
    return fmt::format(R"(<svg viewBox="0 0 {:.0f} {:.0f}" role="img" aria-label="{}">)"
                       "\n{}</svg>\n",
                       plot_width, height, description, body);
}

std::string svg_text(double x, double y, std::string_view style, std::string_view text) {
    return fmt::format(R"(<text x="{:.1f}" y="{:.1f}" class="{}">{}</text>)"
                       "\n",
                       x, y, style, escape_markup(text));
}

std::string svg_line(double x1, double y1, double x2, double y2, std::string_view style) {
    return fmt::format(R"(<line x1="{:.1f}" y1="{:.1f}" x2="{:.1f}" y2="{:.1f}" class="{}"/>)"
                       "\n",
                       x1, y1, x2, y2, style);
}

std::string row_label(double y, const std::string& label) {
    return svg_text(axis_left - 18, y, "label", label);
}

// A horizontal scale whose ends and ticks are round numbers.
class Axis {
public:
    // The axis takes in every finite value.
    Axis(const std::vector<double>& values, RankingMeasure::Unit unit) : unit_(unit) {
        double low = std::numeric_limits<double>::max();
        double high = std::numeric_limits<double>::lowest();
        for (const double value : values) {
            if (!std::isfinite(value)) continue;
            low = std::min(low, value);
            high = std::max(high, value);
        }
        if (unit == RankingMeasure::Unit::Rate || low > high) return;
        // The least step is a whole unit, or a tenth of a second.
        const double rough_step = std::max({(high - low) / 7, std::abs(high) / 1000,
                                            unit == RankingMeasure::Unit::Seconds ? 0.1 : 1.0});
        const double power = std::pow(10.0, std::floor(std::log10(rough_step)));
        for (const double multiple : {10.0, 5.0, 2.0, 1.0}) {
            if (multiple * power >= rough_step) step_ = multiple * power;
        }
        low_ = std::floor(low / step_) * step_;
        steps_ = std::max(1, static_cast<int>(std::ceil((high - low_) / step_)));
    }

    double fraction(double value) const {
        return std::clamp((value - low_) / (step_ * steps_), 0.0, 1.0);
    }
    double x(double value) const { return std::lerp(axis_left, axis_right, fraction(value)); }

    std::string grid(double height) const {
        std::string svg;
        for (int i = 0; i <= steps_; ++i) {
            const double value = low_ + step_ * i;
            svg += svg_line(x(value), 0, x(value), height, "grid");
            svg += svg_text(x(value), height + axis_height / 2, "tick", tick_text(value));
        }
        return svg;
    }

private:
    std::string tick_text(double value) const {
        if (unit_ == RankingMeasure::Unit::Rate) return fmt::format("{:.0f}%", value * 100);
        if (unit_ == RankingMeasure::Unit::Seconds) return fmt::format("{:g} s", value);
        return figure_text(value, RankingMeasure::Unit::Points);
    }

    RankingMeasure::Unit unit_;
    double low_ = 0;
    double step_ = 0.25;
    int steps_ = 4;
};

std::string with_thousands(double value) {
    std::string digits = fmt::format("{:.0f}", std::abs(value));
    for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
    return value < 0 ? "-" + digits : digits;
}

std::string interval_marks(const Estimate& estimate, const Axis& axis, double y) {
    if (!std::isfinite(estimate.value))
        return svg_text(axis_left + 10, y, "note", "cleared no more than half of its games");
    std::string svg;
    if (const auto& interval = estimate.interval)
        svg += svg_line(axis.x(interval->low), y, axis.x(interval->high), y,
                        std::isfinite(interval->high) ? "interval" : "interval unbounded");
    return svg + fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="5"/>)"
                             "\n",
                             axis.x(estimate.value), y);
}

constexpr std::size_t histogram_bins = 48;

std::vector<double> histogram(const std::vector<double>& sample, const Axis& axis) {
    std::vector<double> counts(histogram_bins);
    for (const double value : sample) {
        if (!std::isfinite(value)) continue;
        const auto bin = static_cast<std::size_t>(axis.fraction(value) * histogram_bins);
        ++counts[std::min(bin, histogram_bins - 1)];
    }
    return counts;
}

}  // namespace

std::string figure_text(double value, RankingMeasure::Unit unit) {
    if (!std::isfinite(value)) return "\u2014";
    switch (unit) {
        case RankingMeasure::Unit::Rate: return fmt::format("{:.1f}%", value * 100);
        case RankingMeasure::Unit::Seconds: return fmt::format("{:.1f} s", value);
        case RankingMeasure::Unit::Sectors: return fmt::format("{:.1f}", value);
        case RankingMeasure::Unit::Points: return with_thousands(value);
    }
    return {};
}

std::string interval_plot(const std::vector<IntervalRow>& rows, RankingMeasure::Unit unit) {
    constexpr double row_height = 30;
    std::vector<double> values;
    for (const auto& [label, estimate] : rows) {
        if (!std::isfinite(estimate.value)) continue;
        const Interval interval =
            estimate.interval.value_or(Interval{estimate.value, estimate.value});
        for (const double value : {interval.low, estimate.value, interval.high})
            values.push_back(value);
    }
    const Axis axis(values, unit);
    const double height = row_height * static_cast<double>(rows.size());
    std::string svg = axis.grid(height);
    double y = row_height / 2;
    for (const auto& [label, estimate] : rows) {
        svg += row_label(y, label) + interval_marks(estimate, axis, y) +
               svg_text(plot_width, y, "value", figure_text(estimate.value, unit));
        y += row_height;
    }
    return svg_element(height + axis_height, "Each entry's figure and its confidence interval",
                       svg);
}

std::string distribution_plot(const std::vector<SampleRow>& rows, RankingMeasure::Unit unit) {
    constexpr double row_height = 46;
    constexpr double bin_width = (axis_right - axis_left) / histogram_bins;
    std::vector<double> values;
    for (const SampleRow& row : rows) std::ranges::copy(row.sample, std::back_inserter(values));
    const Axis axis(values, unit);
    double tallest = 1;
    for (const SampleRow& row : rows)
        tallest = std::max(tallest, std::ranges::max(histogram(row.sample, axis)));
    const double height = row_height * static_cast<double>(rows.size());
    std::string svg = axis.grid(height);
    double base = row_height;
    for (const auto& [label, sample] : rows) {
        double x = axis_left;
        double shown = 0;
        for (const double count : histogram(sample, axis)) {
            const double bar = std::max(3.0, (row_height - 8) * count / tallest);
            if (count > 0)
                svg += fmt::format(R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}")"
                                   R"( class="bar"><title>{:.0f}</title></rect>)"
                                   "\n",
                                   x + 1, base - bar, bin_width - 2, bar, count);
            x += bin_width;
            shown += count;
        }
        svg += row_label(base - 12, label) + svg_line(axis_left, base, axis_right, base, "base") +
               svg_text(plot_width, base - 12, "value", fmt::format("n = {:.0f}", shown));
        base += row_height;
    }
    return svg_element(height + axis_height, "A histogram of each entry's games", svg);
}

std::string head_to_head_plot(const std::vector<HeadToHeadRow>& rows, std::size_t games_per_pair) {
    constexpr double top = 28;
    constexpr double row_height = 40;
    constexpr std::size_t column_label_characters = 14;
    const auto size = static_cast<double>(rows.size());
    const double width = std::min(140.0, (plot_width - axis_left) / size);
    const bool has_named_columns = width >= 116;
    std::string svg;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const double y = top + row_height * static_cast<double>(i);
        const std::string number = std::to_string(i + 1);
        svg += svg_text(
            axis_left + width * (static_cast<double>(i) + 0.5), top / 2, "tick",
            has_named_columns ? shortened(rows[i].label, column_label_characters) : number);
        svg += row_label(y + row_height / 2, has_named_columns
                                                 ? rows[i].label
                                                 : fmt::format("{} ({})", rows[i].label, number));
        for (std::size_t j = 0; j < rows.size(); ++j) {
            if (i == j) continue;
            const std::size_t won = rows[i].wins[j];
            const std::size_t lost = rows[j].wins[i];
            const double lead = (static_cast<double>(won) - static_cast<double>(lost)) /
                                static_cast<double>(games_per_pair);
            const double x = axis_left + width * static_cast<double>(j);
            const char* style = lead > 0 ? "ahead" : "behind";
            svg += fmt::format(
                R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" rx="4" class="{}")"
                R"( fill-opacity="{:.2f}"><title>{} won {} of {} against {}</title></rect>)"
                "\n",
                x + 1.5, y + 1.5, width - 3, row_height - 3, won == lost ? "even" : style,
                0.12 + 0.43 * std::abs(lead), escape_markup(rows[i].label), won, games_per_pair,
                escape_markup(rows[j].label));
            svg +=
                svg_text(x + width / 2, y + row_height / 2, "cell",
                         width >= 80 ? fmt::format("{}\u2013{}", won, lost) : std::to_string(won));
        }
    }
    return svg_element(top + row_height * size, "Each entry's wins against each other", svg);
}

}  // namespace toroids::tournament
