// The behaviour tree and utility sections of the Why tab: the status of each node, and the score
// and response curves of each option.
#include <fmt/format.h>

#include "brains/think.hpp"
#include "client/lab/panels.hpp"

namespace toroids::lab {
namespace {

std::string describe_node_status(const LabPanelContext& panel, const Mind& mind,
                                 const ai::BehaviourNode& node, bool is_running, Ticks clock) {
    if (is_running) return fmt::format("running for {:.1f} s", to_seconds(panel.now() - clock));
    if (!node.when.holds(mind.decision.facts))
        return "ruled out: " + node.when.evidence(mind.decision.facts, vocabulary().ships.facts);
    return clock > panel.now()
               ? fmt::format("cooling for {:.1f} s", to_seconds(clock - panel.now()))
               : "";
}

void show_tree_node(const LabPanelContext& panel, const Mind& mind, const ai::TreeRun& run,
                    ai::BehaviourNodeKey key) {
    static constexpr std::array kinds{"", " ?", " (first of)", " (in turn)", " (at once)"};
    const ai::BehaviourNode& node =
        panel.assets().brains[mind.brain].decision_maker_as<BehaviourTreeDef>()->tree.node(key);
    const bool is_running = run.is_running(key);
    cell(node.name + kinds.at(index_of(node.kind)), is_running ? palette::gold : palette::text);
    if (!node.when.text().empty()) item_tooltip("when " + node.when.text());
    cell(describe_node_status(panel, mind, node, is_running, run.clock(key)), palette::dim_text);
    ImGui::Indent(0.6f * em());
    for (const ai::BehaviourNodeKey child : node.children) show_tree_node(panel, mind, run, child);
    ImGui::Unindent(0.6f * em());
}

// Plots a consideration's response curve, with a dot at the fact's current value.
void show_response_curve(const ai::Consideration& consideration, const ai::Blackboard& facts) {
    constexpr std::size_t points = 17;
    const Vec2 size{3.6f * em(), 2 * em()};
    const Vec2 corner = from_imgui(ImGui::GetCursorScreenPos());
    const float low = std::min(consideration.curve.from, consideration.curve.to);
    const float high = std::max(consideration.curve.from, consideration.curve.to);
    const auto plot = [&](float input) {
        const float across = std::clamp((input - low) / (high - low), 0.0f, 1.0f);
        return to_imgui(corner + Vec2{3 + across * (size.x - 6),
                                      3 + (1 - consideration.curve(input)) * (size.y - 6)});
    };
    std::array<ImVec2, points> line;
    for (std::size_t i = 0; i < points; ++i)
        line.at(i) = plot(std::lerp(low, high, static_cast<float>(i) / (points - 1)));
    const float value = facts.get(consideration.fact);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(to_imgui(corner), to_imgui(corner + size),
                       ImGui::GetColorU32(ImGuiCol_FrameBg));
    list.AddPolyline(line.data(), points, imgui_colour(palette::accent), 0, 1.3f);
    list.AddCircleFilled(plot(value), 0.2f * em(), imgui_colour(palette::gold));
    ImGui::Dummy(to_imgui(size));
    ImGui::SameLine();
    show_text(fmt::format("{} = {:.4g}\nscores {:.2f}, on {:g} to {:g}",
                          vocabulary().ships.facts.name(consideration.fact), value,
                          consideration.curve(value), low, high),
              palette::dim_text);
}

}  // namespace

void show_behaviour_tree(const LabPanelContext& panel, const Mind& mind, const ai::TreeRun& run) {
    show_heading("Behaviour tree");
    table("tree", {0.55f, 0.45f},
          [&] { show_tree_node(panel, mind, run, ai::BehaviourNodeKey::Root); });
}

void show_utility_options(const LabPanelContext& panel, const Mind& mind,
                          const UtilityState& utility_state) {
    const ai::UtilitySelector& selector =
        panel.assets().brains[mind.brain].decision_maker_as<UtilityDef>()->selector;
    const ai::Choice& choice = utility_state.choice;
    show_heading("Utility: " +
                 (choice.option ? selector.option(*choice.option).name : "nothing is worth doing"));
    show_text(
        fmt::format("Chosen {}. To change, another must win by {:.0f}%.",
                    time_ago(panel.now(), utility_state.started_at), 100 * selector.momentum()),
        palette::dim_text);
    for (std::size_t i = 0; i < choice.scores.size(); ++i) {
        const ai::Option& option = selector.options()[i];
        const Vec2 corner = from_imgui(ImGui::GetCursorScreenPos());
        ImGui::ProgressBar(choice.scores[i], {-1, 0}, "");
        draw_text_at(
            corner + from_imgui(ImGui::GetStyle().FramePadding),
            fmt::format("{:.2f}  {}", choice.scores[i], option.name),
            choice.option == static_cast<ai::OptionKey>(i) ? palette::gold : palette::text);
        if (!option.when.holds(mind.decision.facts))
            show_text(
                "ruled out: " + option.when.evidence(mind.decision.facts, vocabulary().ships.facts),
                palette::dim_text);
        for (const ai::Consideration& consideration : option.considerations)
            show_response_curve(consideration, mind.decision.facts);
    }
}

}  // namespace toroids::lab
