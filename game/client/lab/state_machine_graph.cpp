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

class Graph {
public:
    Graph(PanelContext& s, const MachineView& view) : s_(s), view_(view), machine_(view.machine) {
        for (std::size_t i = 0; i < view.states; ++i) order_.push_back(static_cast<StateId>(i));
        std::ranges::sort(order_, [&](StateId a, StateId b) {
            return std::ranges::lexicographical_compare(machine_.path(a), machine_.path(b));
        });
        for (const StateId state : order_)
            transitions_.insert(machine_.table(state).begin(), machine_.table(state).end());
    }

    void draw() {
        for (const StateId state : order_) node(state);
        for (const bool is_lit : {false, true}) {
            for (const ai::TransitionId id : transitions_) arcs(machine_.transition(id), is_lit);
        }
        trail();
        ImGui::SetCursorScreenPos(
            im(corner_ + Vec2{0, pitch_ * static_cast<float>(order_.size())}));
        menu();
    }

private:
    ai::Box box(StateId state) const {
        const auto row = static_cast<float>(std::ranges::find(order_, state) - order_.begin());
        const auto depth =
            static_cast<float>(std::max<std::size_t>(machine_.path(state).size(), 1) - 1);
        const float top = corner_.y + row * pitch_;
        return {{std::round(left_ + depth * 0.8f * em()), top}, {right_, top + pitch_ - 3}};
    }
    float level(StateId state) const { return lerp(box(state).low, box(state).high, 0.5f).y; }
    bool is_active(StateId state) const { return machine_.is_within(view_.run.leaf(), state); }

    void node(StateId state) {
        const auto [low, high] = box(state);
        ImGui::SetCursorScreenPos(im(low));
        ImGui::PushID(static_cast<int>(state));
        ImGui::InvisibleButton("state", {std::max(high.x - low.x, 1.0f), high.y - low.y});
        ImGui::PopID();
        if (ImGui::IsItemHovered()) point_at(state);

        const bool is_leaf = state == view_.run.leaf();
        const bool is_stacked =
            std::ranges::count(view_.run.stack, state, &ai::MachineRun::StackFrame::leaf) > 0;
        const bool is_lit = is_active(state) && state != StateId::Global;
        Colour edge = is_stacked ? palette::flame : palette::quiet * 0.55f;
        if (is_lit) edge = palette::accent;
        list_.AddRectFilled(im(low), im(high),
                            ink(is_leaf ? palette::accent : edge, is_leaf ? 0.4f : 0.12f), 3);
        list_.AddRect(im(low), im(high), ink(state == hovered_ ? palette::white : edge), 3);
        list_.PushClipRect(im(low), im(high), true);
        write_at({low.x + 0.4f * em(), level(state) - em() / 2},
                 state == StateId::Global ? "(any state)" : machine_.name(state),
                 is_lit ? palette::white : palette::text * 0.8f);
        list_.PopClipRect();
    }

    void point_at(StateId state) {
        hovered_ = state;
        std::string text = state == StateId::Global ? "From any state" : machine_.path_name(state);
        for (const ai::TransitionId id : transitions_) {
            const ai::Transition& way = machine_.transition(id);
            if (way.from == state)
                text += fmt::format("\n> {}: {}", destination_of(way, machine_), way.why);
        }
        show_tip(text);
        if (state == StateId::Global ||
            !(ImGui::IsItemClicked() || ImGui::IsItemClicked(ImGuiMouseButton_Right)))
            return;
        s_.recall.state = state;
        ImGui::OpenPopup("state menu");
    }

    // Draws an arrow that curves out to `side` (1 for right, -1 for left). Longer arrows curve
    // wider.
    void arc(Vec2 from, Vec2 to, float side, ImU32 colour, float thickness) const {
        if (std::max(from.y, to.y) < list_.GetClipRectMin().y - em() ||
            std::min(from.y, to.y) > list_.GetClipRectMax().y + em())
            return;
        const float rows = std::abs(to.y - from.y) / pitch_;
        const float room = side > 0 ? corner_.x + width_ - right_ : left_ - corner_.x - 2.4f * em();
        const float reach =
            (side > 0 ? right_ : left_) + side * (em() + (1.25f * room - em()) * rows / (rows + 5));
        list_.AddBezierCubic(im(from), {reach, from.y}, {reach, to.y}, im(to + Vec2{side * 4, 0}),
                             colour, thickness);
        const float head = 0.2f * em();
        list_.AddTriangleFilled(im(to), im(to + Vec2{2 * head * side, -head * side}),
                                im(to + Vec2{2 * head * side, head * side}), colour);
    }

    void arcs(const ai::Transition& way, bool lit_ones) const {
        const bool is_lit = hovered_ ? way.from == hovered_ : is_active(way.from);
        if (is_lit != lit_ones) return;
        const Colour colour = way.move == ai::Move::Push ? palette::flame : palette::accent;
        const ImU32 shade = is_lit ? ink(colour, 0.9f) : ink(palette::quiet, 0.3f);
        const Vec2 from{right_, level(way.from) + 3};
        for (const ai::WeightedState& to : way.to)
            arc(from, {right_, level(to.state) - 3}, 1, shade, is_lit ? 1.4f : 1);
        // A pop or a return to the previous state has no fixed target, so it is drawn as a circle.
        if (way.to.empty())
            list_.AddCircle(im(from + Vec2{0.3f * em(), 0}), 0.22f * em(),
                            is_lit ? shade : ink(palette::quiet), 0, 1.4f);
    }

    std::optional<StateId> named(const std::string& path) const {
        return machine_.find(std::string_view(path).substr(path.rfind('/') + 1));
    }

    void trail() const {
        constexpr int most = 4;
        const auto track = s_.history().timeline().tracks().find(view_.track);
        if (track == s_.history().timeline().tracks().end()) return;
        const auto past = track->second.until(s_.now());
        std::set<StateId> labelled;
        int age = 0;
        for (auto change = past.rbegin(); change != past.rend() && age < most; ++change) {
            const auto from = named(change->before);
            const auto to = named(change->name);
            if (change->kind != TimelineEvent::Kind::State || !from || !to) continue;
            const float strength = 1 - 0.2f * static_cast<float>(age++);
            arc({box(*from).low.x, level(*from) + 3}, {box(*to).low.x, level(*to) - 3}, -1,
                ink(palette::gold, strength), 2 * strength);
            if (labelled.insert(*to).second)
                write_at({corner_.x, level(*to) - em() / 2},
                         fmt::format("{:.1f} s", to_seconds(s_.now() - change->at)),
                         palette::gold * strength);
        }
    }

    void menu() const {
        if (!ImGui::BeginPopup("state menu")) return;
        const StateId state =
            index_of(s_.recall.state) < view_.states ? s_.recall.state : StateId::Global;
        const std::string& name = machine_.name(state);
        if (view_.ship && ImGui::MenuItem(("Force " + name + ", and hold it there").c_str()))
            s_.edit(edit::ForceState{*view_.ship, state});
        if (ImGui::MenuItem(("Break when it enters " + name).c_str())) {
            s_.study.breakpoints.push_back({TimelineEvent::Kind::State, name, view_.track});
            s_.study.message = {"It will break on " + name + "."};
        }
        ImGui::EndPopup();
    }

    PanelContext& s_;
    const MachineView& view_;
    const ai::Machine& machine_;
    std::vector<StateId> order_;
    std::set<ai::TransitionId> transitions_;
    std::optional<StateId> hovered_;

    ImDrawList& list_ = *ImGui::GetWindowDrawList();
    Vec2 corner_ = vec(ImGui::GetCursorScreenPos());
    float width_ = ImGui::GetContentRegionAvail().x;
    float pitch_ = std::round(1.45f * em());
    float left_ = std::round(corner_.x + 0.3f * width_);
    float right_ = std::round(corner_.x + 0.66f * width_);
};

}  // namespace

void show_graph(PanelContext& s, const MachineView& view) { Graph(s, view).draw(); }

}  // namespace toroids::lab
