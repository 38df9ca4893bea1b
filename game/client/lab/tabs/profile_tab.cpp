// The inspector's Profile tab: the time that recent ticks took, in total and for each system.
#include <fmt/format.h>

#include <numeric>

#include "client/lab/panels.hpp"

namespace toroids::lab {

void profile_tab(LabPanelContext& panel) {
    const TickProfiler::ProfileSummary summary = panel.session.profile().summary();
    if (summary.totals.empty()) {
        show_text("Play for a moment, and this shows what the ticks cost.", palette::dim_text);
        return;
    }
    const float mean = std::accumulate(summary.totals.begin(), summary.totals.end(), 0.0f) /
                       static_cast<float>(summary.totals.size());
    const float longest = std::ranges::max(summary.totals);
    show_heading(fmt::format("The last {} ticks that were played", summary.totals.size()));
    ImGui::PlotHistogram("##ticks", summary.totals.data(), static_cast<int>(summary.totals.size()),
                         0, nullptr, 0, longest, {ImGui::GetContentRegionAvail().x, 3 * em()});
    show_text(fmt::format("A tick takes {:.0f} microseconds, and at most {:.0f}.", mean, longest));
    table("systems", {0.54f, 0.13f, 0.13f, 0.2f}, [&] {
        for (const char* title : {"system", "mean", "most", "share"})
            cell(title, palette::dim_text);
        for (const TickProfiler::SystemTimeCost& cost : summary.costs) {
            cell(cost.system);
            cell(fmt::format("{:.1f}", cost.mean));
            cell(fmt::format("{:.0f}", cost.peak), palette::dim_text);
            ImGui::TableNextColumn();
            ImGui::ProgressBar(cost.mean / mean, {-1, em()}, "");
        }
    });

    const World& world = panel.match().world;
    show_heading("Work");
    table("work", {0.7f, 0.3f}, [&] {
        const auto row = [](const char* name, auto count) {
            cell(name);
            cell(fmt::format("{:.0f}", static_cast<double>(count)));
        };
        row("GOAP searches a second", summary.searches_per_second);
        row("nodes expanded a second", summary.expanded_per_second);
        row("minds", panel.match().minds.size());
        row("rocks and shots", world.rocks.size() + world.shots.size());
        row("frames a second", ImGui::GetIO().Framerate);
    });
}

}  // namespace toroids::lab
