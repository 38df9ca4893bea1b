// The behaviour tree and utility sections of the Why tab: the status of each node, and the score
// and response curves of each option.
#include <fmt/format.h>

#include "brains/think.hpp"
#include "client/lab/panels.hpp"

namespace toroids::lab {
namespace {

std::string status_of(const PanelContext& s, const Mind& mind, const ai::BehaviourNode& branch,
                      bool is_running, Ticks clock) {
    if (is_running) return fmt::format("running for {:.1f} s", to_seconds(s.now() - clock));
    if (!branch.when.holds(mind.decision.facts))
        return "ruled out: " + branch.when.evidence(mind.decision.facts, vocabulary().ships.facts);
    return clock > s.now() ? fmt::format("cooling for {:.1f} s", to_seconds(clock - s.now())) : "";
}

void show_branch(const PanelContext& s, const Mind& mind, const ai::TreeRun& run,
                 ai::BehaviourNodeKey key) {
    static constexpr std::array kinds{"", " ?", " (first of)", " (in turn)", " (at once)"};
    const ai::BehaviourNode& branch =
        s.assets().brains[mind.brain].decider_as<TreeDef>()->tree.branch(key);
    const bool is_running = run.running.has(key);
    cell(branch.name + kinds.at(index_of(branch.kind)), is_running ? palette::gold : palette::text);
    if (!branch.when.text().empty()) tip("when " + branch.when.text());
    cell(status_of(s, mind, branch, is_running, run.clocks.at(index_of(key))), palette::quiet);
    ImGui::Indent(0.6f * em());
    for (const ai::BehaviourNodeKey child : branch.children) show_branch(s, mind, run, child);
    ImGui::Unindent(0.6f * em());
}

// Plots a consideration's response curve, with a dot at the fact's current value.
void show_curve(const ai::Consideration& factor, const ai::Blackboard& facts) {
    constexpr std::size_t points = 17;
    const Vec2 size{3.6f * em(), 2 * em()};
    const Vec2 corner = vec(ImGui::GetCursorScreenPos());
    const auto [low, high] = std::minmax(factor.curve.from, factor.curve.to);
    const auto plot = [&, low = low, high = high](float input) {
        const float across = std::clamp((input - low) / (high - low), 0.0f, 1.0f);
        return im(corner +
                  Vec2{3 + across * (size.x - 6), 3 + (1 - factor.curve(input)) * (size.y - 6)});
    };
    std::array<ImVec2, points> line;
    for (std::size_t i = 0; i < points; ++i)
        line.at(i) = plot(std::lerp(low, high, static_cast<float>(i) / (points - 1)));
    const float value = facts.get(factor.fact);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(im(corner), im(corner + size), ImGui::GetColorU32(ImGuiCol_FrameBg));
    list.AddPolyline(line.data(), points, ink(palette::accent), 0, 1.3f);
    list.AddCircleFilled(plot(value), 0.2f * em(), ink(palette::gold));
    ImGui::Dummy(im(size));
    ImGui::SameLine();
    say(fmt::format("{} = {:.4g}\nscores {:.2f}, on {:g} to {:g}",
                    vocabulary().ships.facts.name(factor.fact), value, factor.curve(value), low,
                    high),
        palette::quiet);
}

}  // namespace

void show_tree(const PanelContext& s, const Mind& mind, const ai::TreeRun& run) {
    heading("Behaviour tree");
    table("tree", {0.55f, 0.45f}, [&] { show_branch(s, mind, run, ai::BehaviourNodeKey::Root); });
}

void show_options(const PanelContext& s, const Mind& mind, const UtilityState& weighing) {
    const ai::UtilitySelector& menu = s.assets().brains[mind.brain].decider_as<UtilityDef>()->menu;
    const ai::UtilityChoice& choice = weighing.choice;
    heading("Utility: " + (choice.option ? menu.options[index_of(*choice.option)].name
                                         : "nothing is worth doing"));
    say(fmt::format("Chosen {}. To change, another must win by {:.0f}%.",
                    ago(s.now(), weighing.began), 100 * menu.momentum),
        palette::quiet);
    for (std::size_t i = 0; i < choice.scores.size(); ++i) {
        const ai::UtilityOption& option = menu.options[i];
        const Vec2 corner = vec(ImGui::GetCursorScreenPos());
        ImGui::ProgressBar(choice.scores[i], {-1, 0}, "");
        write_at(
            corner + vec(ImGui::GetStyle().FramePadding),
            fmt::format("{:.2f}  {}", choice.scores[i], option.name),
            choice.option == static_cast<ai::UtilityOptionKey>(i) ? palette::gold : palette::text);
        if (!option.when.holds(mind.decision.facts))
            say("ruled out: " + option.when.evidence(mind.decision.facts, vocabulary().ships.facts),
                palette::quiet);
        for (const ai::Consideration& factor : option.considerations)
            show_curve(factor, mind.decision.facts);
    }
}

}  // namespace toroids::lab
