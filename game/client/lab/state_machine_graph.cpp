// Draws a hierarchical state machine as a graph. States go down the middle, with children under
// their parents. Arcs on the right are the machine's transitions, and arcs on the left are the
// transitions most recently taken.
#include <fmt/format.h>

#include <numeric>
#include <set>

#include "client/lab/panels.hpp"

namespace toroids::lab {
namespace {

using ai::StateId;

class StateMachineGraph {
public:
    StateMachineGraph(LabPanelContext& panel, const StateMachineView& view)
        : panel_(panel), view_(view), machine_(view.machine) {
        for (std::size_t i = 0; i < view.state_count; ++i)
            order_.push_back(static_cast<StateId>(i));
        std::ranges::sort(order_, [&](StateId a, StateId b) {
            return std::ranges::lexicographical_compare(machine_.path(a), machine_.path(b));
        });
        for (const StateId state : order_)
            transitions_.insert(machine_.table(state).begin(), machine_.table(state).end());
    }

    void draw() {
        for (const StateId state : order_) draw_node(state);
        for (const bool is_highlighted : {false, true}) {
            for (const ai::TransitionId id : transitions_)
                draw_transition(machine_.transition(id), is_highlighted);
        }
        draw_recent_transitions();
        ImGui::SetCursorScreenPos(
            to_imgui(corner_ + Vec2{0, row_height_ * static_cast<float>(order_.size())}));
        show_context_menu();
    }

private:
    ai::Box node_box(StateId state) const {
        const auto row = static_cast<float>(std::ranges::find(order_, state) - order_.begin());
        const auto depth =
            static_cast<float>(std::max<std::size_t>(machine_.path(state).size(), 1) - 1);
        const float top = corner_.y + row * row_height_;
        return {{std::round(left_ + depth * 0.8f * em()), top}, {right_, top + row_height_ - 3}};
    }
    float centre_y(StateId state) const {
        return lerp(node_box(state).low, node_box(state).high, 0.5f).y;
    }
    bool is_active(StateId state) const { return machine_.is_within(view_.run.leaf(), state); }

    void draw_node(StateId state) {
        const auto [low, high] = node_box(state);
        ImGui::SetCursorScreenPos(to_imgui(low));
        ImGui::PushID(static_cast<int>(state));
        ImGui::InvisibleButton("state", {std::max(high.x - low.x, 1.0f), high.y - low.y});
        ImGui::PopID();
        if (ImGui::IsItemHovered()) handle_hover(state);

        const bool is_leaf = state == view_.run.leaf();
        const bool is_stacked =
            std::ranges::count(view_.run.stack, state, &ai::MachineRun::StackFrame::leaf) > 0;
        const bool is_highlighted = is_active(state) && state != StateId::Global;
        Colour edge = is_stacked ? palette::flame : palette::dim_text * 0.55f;
        if (is_highlighted) edge = palette::accent;
        draw_list_.AddRectFilled(
            to_imgui(low), to_imgui(high),
            imgui_colour(is_leaf ? palette::accent : edge, is_leaf ? 0.4f : 0.12f), 3);
        draw_list_.AddRect(to_imgui(low), to_imgui(high),
                           imgui_colour(state == hovered_ ? palette::white : edge), 3);
        draw_list_.PushClipRect(to_imgui(low), to_imgui(high), true);
        draw_text_at({low.x + 0.4f * em(), centre_y(state) - em() / 2},
                     state == StateId::Global ? "(any state)" : machine_.name(state),
                     is_highlighted ? palette::white : palette::text * 0.8f);
        draw_list_.PopClipRect();
    }

    void handle_hover(StateId state) {
        hovered_ = state;
        std::string text = state == StateId::Global ? "From any state" : machine_.path_name(state);
        for (const ai::TransitionId id : transitions_) {
            const ai::Transition& transition = machine_.transition(id);
            if (transition.from == state)
                text += fmt::format("\n> {}: {}", describe_destination(transition, machine_),
                                    transition.why);
        }
        show_tooltip(text);
        if (state == StateId::Global ||
            !(ImGui::IsItemClicked() || ImGui::IsItemClicked(ImGuiMouseButton_Right)))
            return;
        panel_.state.menu_state = state;
        ImGui::OpenPopup("state menu");
    }

    // Draws an arrow that curves out to `side` (1 for right, -1 for left). Longer arrows curve
    // wider.
    void draw_arc(Vec2 from, Vec2 to, float side, ImU32 colour, float thickness) const {
        if (std::max(from.y, to.y) < draw_list_.GetClipRectMin().y - em() ||
            std::min(from.y, to.y) > draw_list_.GetClipRectMax().y + em())
            return;
        const float rows = std::abs(to.y - from.y) / row_height_;
        const float available_width =
            side > 0 ? corner_.x + width_ - right_ : left_ - corner_.x - 2.4f * em();
        const float control_x =
            (side > 0 ? right_ : left_) +
            side * (em() + (1.25f * available_width - em()) * rows / (rows + 5));
        draw_list_.AddBezierCubic(to_imgui(from), {control_x, from.y}, {control_x, to.y},
                                  to_imgui(to + Vec2{side * 4, 0}), colour, thickness);
        const float arrowhead_size = 0.2f * em();
        draw_list_.AddTriangleFilled(
            to_imgui(to), to_imgui(to + Vec2{2 * arrowhead_size * side, -arrowhead_size * side}),
            to_imgui(to + Vec2{2 * arrowhead_size * side, arrowhead_size * side}), colour);
    }

    void draw_transition(const ai::Transition& transition, bool highlighted_pass) const {
        const bool is_highlighted =
            hovered_ ? transition.from == hovered_ : is_active(transition.from);
        if (is_highlighted != highlighted_pass) return;
        const Colour colour = transition.move == ai::Move::Push ? palette::flame : palette::accent;
        const ImU32 shade =
            is_highlighted ? imgui_colour(colour, 0.9f) : imgui_colour(palette::dim_text, 0.3f);
        const Vec2 from{right_, centre_y(transition.from) + 3};
        for (const ai::WeightedState& to : transition.to)
            draw_arc(from, {right_, centre_y(to.state) - 3}, 1, shade, is_highlighted ? 1.4f : 1);
        // A pop or a return to the previous state has no fixed target, so it is drawn as a circle.
        if (transition.to.empty())
            draw_list_.AddCircle(to_imgui(from + Vec2{0.3f * em(), 0}), 0.22f * em(),
                                 is_highlighted ? shade : imgui_colour(palette::dim_text), 0, 1.4f);
    }

    std::optional<StateId> find_by_path(const std::string& path) const {
        return machine_.find(std::string_view(path).substr(path.rfind('/') + 1));
    }

    void draw_recent_transitions() const {
        constexpr int max_transitions = 4;
        const auto track = panel_.history().timeline().tracks().find(view_.track);
        if (track == panel_.history().timeline().tracks().end()) return;
        const auto past = track->second.events_until(panel_.now());
        std::set<StateId> labelled;
        int age = 0;
        for (auto change = past.rbegin(); change != past.rend() && age < max_transitions;
             ++change) {
            const auto from = find_by_path(change->previous_state);
            const auto to = find_by_path(change->name);
            if (change->kind != TimelineEvent::Kind::State || !from || !to) continue;
            const float strength = 1 - 0.2f * static_cast<float>(age++);
            draw_arc({node_box(*from).low.x, centre_y(*from) + 3},
                     {node_box(*to).low.x, centre_y(*to) - 3}, -1,
                     imgui_colour(palette::gold, strength), 2 * strength);
            if (labelled.insert(*to).second)
                draw_text_at({corner_.x, centre_y(*to) - em() / 2},
                             fmt::format("{:.1f} s", to_seconds(panel_.now() - change->at)),
                             palette::gold * strength);
        }
    }

    void show_context_menu() const {
        if (!ImGui::BeginPopup("state menu")) return;
        const StateId state = index_of(panel_.state.menu_state) < view_.state_count
                                  ? panel_.state.menu_state
                                  : StateId::Global;
        const std::string& name = machine_.name(state);
        if (view_.ship && ImGui::MenuItem(("Force " + name + ", and hold it there").c_str()))
            panel_.edit(edit::ForceState{*view_.ship, state});
        if (ImGui::MenuItem(("Break when it enters " + name).c_str())) {
            panel_.lab_state.breakpoints.push_back({TimelineEvent::Kind::State, name, view_.track});
            panel_.lab_state.message = {"It will break on " + name + "."};
        }
        ImGui::EndPopup();
    }

    LabPanelContext& panel_;
    const StateMachineView& view_;
    const ai::Machine& machine_;
    std::vector<StateId> order_;
    std::set<ai::TransitionId> transitions_;
    std::optional<StateId> hovered_;

    ImDrawList& draw_list_ = *ImGui::GetWindowDrawList();
    Vec2 corner_ = from_imgui(ImGui::GetCursorScreenPos());
    float width_ = ImGui::GetContentRegionAvail().x;
    float row_height_ = std::round(1.45f * em());
    float left_ = std::round(corner_.x + 0.3f * width_);
    float right_ = std::round(corner_.x + 0.66f * width_);
};

}  // namespace

void show_state_graph(LabPanelContext& panel, const StateMachineView& view) {
    StateMachineGraph(panel, view).draw();
}

}  // namespace toroids::lab
