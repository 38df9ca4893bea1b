// The inspector's Profile tab: the time that recent ticks took, in total and for each system.
#include <fmt/format.h>

#include <numeric>

#include "client/lab/panels.hpp"

namespace toroids::lab {

void profile_tab(PanelContext& s) {
    const TickProfiler::ProfileSummary summary = s.session.profile().summary();
    if (summary.totals.empty()) {
        say("Play for a moment, and this shows what the ticks cost.", palette::quiet);
        return;
    }
    const float mean = std::accumulate(summary.totals.begin(), summary.totals.end(), 0.0f) /
                       static_cast<float>(summary.totals.size());
    const float most = std::ranges::max(summary.totals);
    heading(fmt::format("The last {} ticks that were played", summary.totals.size()));
    ImGui::PlotHistogram("##ticks", summary.totals.data(), static_cast<int>(summary.totals.size()),
                         0, nullptr, 0, most, {ImGui::GetContentRegionAvail().x, 3 * em()});
    say(fmt::format("A tick takes {:.0f} microseconds, and at most {:.0f}.", mean, most));
    table("systems", {0.54f, 0.13f, 0.13f, 0.2f}, [&] {
        for (const char* title : {"system", "mean", "most", "share"}) cell(title, palette::quiet);
        for (const TickProfiler::SystemCost& cost : summary.costs) {
            cell(cost.system);
            cell(fmt::format("{:.1f}", cost.mean));
            cell(fmt::format("{:.0f}", cost.most), palette::quiet);
            ImGui::TableNextColumn();
            ImGui::ProgressBar(cost.mean / mean, {-1, em()}, "");
        }
    });

    const World& world = s.match().world;
    heading("Work");
    table("work", {0.7f, 0.3f}, [&] {
        const auto row = [](const char* name, auto count) {
            cell(name);
            cell(fmt::format("{:.0f}", static_cast<double>(count)));
        };
        row("GOAP searches a second", summary.searches);
        row("nodes expanded a second", summary.expanded);
        row("minds", s.match().minds.size());
        row("rocks and shots", world.rocks.size() + world.shots.size());
        row("frames a second", ImGui::GetIO().Framerate);
    });
}

}  // namespace toroids::lab
