// The two panels under the map: what `check` finds, and how the pilot did on 20 seeds.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>

#include "client/editor_ui/editor_panels.hpp"
#include "client/editor_ui/item_drawing.hpp"

namespace toroids::editor {
namespace {

void show_finding(EditorPanel& panel, const Finding& finding) {
    show_text(fmt::format("Line {}: {}", finding.line, finding.message), colour_of(finding));
    if (!finding.item) return;
    item_tooltip("Click to select it");
    if (ImGui::IsItemClicked())
        panel.commands.emplace_back(
            [finding](EditorPanel& later) { reveal_item(later, *finding.item, finding.at); });
}

// One square for each seed, in the colour of its outcome.
void show_seed_squares(EditorPanel& panel, const SeedBatch& batch) {
    static constexpr std::array outcomes{std::pair("cleared", palette::exit),
                                         std::pair("lost", palette::danger),
                                         std::pair("out of time", palette::gold)};
    const float pitch =
        std::max(4.0f, std::floor(ImGui::GetContentRegionAvail().x / SeedBatch::seed_count));
    for (std::size_t i = 0; i < SeedBatch::seed_count; ++i) {
        if (i > 0) ImGui::SameLine(0, 2);
        const Vec2 corner = from_imgui(ImGui::GetCursorScreenPos());
        const Vec2 size{pitch - 2, 0.8f * em()};
        const bool is_clicked = ImGui::InvisibleButton(std::to_string(i).c_str(), to_imgui(size));
        Colour colour = palette::dim_text * 0.3f;
        if (i < batch.games().size()) {
            const SeedBatch::Game& game = batch.games()[i];
            const auto& [outcome, shade] = outcomes.at(index_of(game.outcome));
            colour = shade * (ImGui::IsItemHovered() ? 1 : 0.75f);
            item_tooltip(fmt::format("Seed {}: {} at {:.0f} s. Click to watch it.", game.seed,
                                     outcome, to_seconds(game.length)));
            if (is_clicked)
                panel.commands.emplace_back(
                    [seed = game.seed](EditorPanel& later) { later.screen.watch_seed(seed); });
        }
        ImGui::GetWindowDrawList()->AddRectFilled(to_imgui(corner), to_imgui(corner + size),
                                                  imgui_colour(colour));
    }
}

std::string describe_deaths(const SeedBatch& batch) {
    constexpr std::size_t max_causes = 3;
    if (batch.deaths().empty()) return "No ship was lost.";
    std::map<std::string, int> counts;
    for (const SeedBatch::Death& death : batch.deaths()) ++counts[death.cause];
    std::multimap<int, std::string, std::greater<>> commonest;
    for (const auto& [cause, count] : counts) commonest.emplace(count, cause);
    std::vector<std::string> parts;
    for (const auto& [count, cause] : commonest) {
        if (parts.size() < max_causes) parts.push_back(fmt::format("{} by {}", count, cause));
    }
    if (commonest.size() > max_causes)
        parts.push_back(fmt::format("{} in all", batch.deaths().size()));
    return fmt::format("Ships lost: {}.", fmt::join(parts, ", "));
}

}  // namespace

void show_findings(EditorPanel& panel) {
    const LevelFindings& result = panel.state.findings;
    show_text("Check", palette::accent);
    ImGui::Separator();
    if (panel.level().draft()) {
        show_text("The text is not valid TOML.", palette::danger);
        return;
    }
    if (result.findings.empty()) show_text("No faults.", palette::exit);
    for (const Finding& finding : result.findings) show_finding(panel, finding);
    if (!result.unreachable.empty() && panel.state.shows_unreachable)
        show_text("The player cannot reach what is shaded red.", palette::dim_text);
}

void show_seed_results(EditorPanel& panel) {
    if (!panel.state.batch) {
        show_text("20 seeds", palette::accent);
        ImGui::Separator();
        show_text("F7 plays them with the pilot, and shows its clear rate and where it died.",
                  palette::dim_text);
        return;
    }
    const SeedBatch& batch = *panel.state.batch;
    std::string summary = fmt::format("{} cleared {} of {}", batch.pilot_name(),
                                      batch.cleared_count(), batch.games().size());
    if (const auto median = batch.median_clear_time())
        summary += fmt::format(", median {:.0f} s", to_seconds(*median));
    show_text(summary, palette::accent);
    ImGui::Separator();
    show_seed_squares(panel, batch);
    if (batch.level()->source.text != panel.level().toml().text())
        show_text("The level has changed since.", palette::gold);
    show_text(describe_deaths(batch), palette::dim_text);
}

}  // namespace toroids::editor
