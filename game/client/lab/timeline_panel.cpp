// The lab's timeline panel: playback controls, above a track for each ship and squad.
#include <fmt/format.h>

#include "client/lab/panels.hpp"
#include "replay/replay.hpp"
#include "view/compose_frame.hpp"

namespace toroids::lab {
namespace {

using Kind = TimelineEvent::Kind;

// Converts between ticks and x coordinates in pixels.
struct TimelineRuler {
    float left;
    float width;
    Ticks first;
    Ticks span;

    float x(Ticks tick) const {
        return std::round(left + width * to_seconds(tick - first) / to_seconds(span));
    }
    Ticks tick(float at) const { return first + to_ticks((at - left) / width * to_seconds(span)); }
};

void show_speed_selector(LabState& lab_state) {
    const auto label = [](float speed) { return fmt::format("{:g}x", speed); };
    ImGui::SameLine();
    ImGui::SetNextItemWidth(3.4f * em());
    const bool is_open =
        ImGui::BeginCombo("##speed", label(lab_state.speed).c_str(), ImGuiComboFlags_NoArrowButton);
    if (!is_open) {
        item_tooltip("Speed (PgUp, PgDn)");
        return;
    }
    for (const float speed : playback_speeds) {
        if (ImGui::Selectable(label(speed).c_str(), speed == lab_state.speed))
            lab_state.speed = speed;
    }
    ImGui::EndCombo();
}

void show_playback_controls(LabPanelContext& panel) {
    const MatchHistory& history = panel.history();
    if (ImGui::Button(panel.lab_state.is_paused ? "Play###play" : "Pause###play", {3.6f * em(), 0}))
        panel.lab_state.is_paused = !panel.lab_state.is_paused;
    item_tooltip("F5. The past plays as it happened.");
    if (button_beside("-5 s")) panel.seek(panel.now() - Ticks{5 * ticks_per_second});
    ImGui::PushButtonRepeat(true);
    if (button_beside("<", "A tick back (F6)")) panel.seek(panel.now() - Ticks{1});
    if (button_beside(">", "A tick on (F7)"))
        panel.commands.emplace_back(lab_command::StepOneTick{});
    ImGui::PopButtonRepeat();
    show_speed_selector(panel.lab_state);

    const std::string resume_label = "Go on from here";
    const std::string take_controls_label = "Take the controls";
    ImGui::SameLine();
    const float spare = ImGui::GetContentRegionAvail().x -
                        text_width(resume_label + take_controls_label) - 3.2f * em();
    ImGui::SetNextItemWidth(spare > 9 * em() ? spare : -1);
    int tick = panel.now().count;
    const std::string clock =
        clock_time(panel.now()) + (history.is_live() ? "" : " of " + clock_time(history.end()));
    if (ImGui::SliderInt("##time", &tick, 0, history.end().count, "", ImGuiSliderFlags_NoInput))
        panel.seek({tick});
    const Vec2 middle =
        lerp(from_imgui(ImGui::GetItemRectMin()), from_imgui(ImGui::GetItemRectMax()), 0.5f);
    draw_text_at(middle - Vec2{text_width(clock), em()} / 2, clock, palette::white);

    ImGui::BeginDisabled(history.is_live());
    if (button_beside(resume_label, "F8. Forgets what came after, and plays."))
        panel.commands.emplace_back(lab_command::ResumeFromHere{});
    ImGui::EndDisabled();
    ImGui::BeginDisabled(panel.match().pilots.empty());
    if (button_beside(take_controls_label, "F9. Goes on from here, with you flying."))
        panel.commands.emplace_back(lab_command::ResumeFromHere{.takes_controls = true});
    ImGui::EndDisabled();
}

// Scrolls the timeline so that the current tick is always visible, and the end of the history too
// if it fits. A short match is stretched to fill the width. Returns the visible span.
Ticks scroll_to_current_tick(const LabPanelContext& panel) {
    LabPanelState& panel_state = panel.state;
    const Ticks end = panel.history().end();
    constexpr int step = 10 * ticks_per_second;
    const Ticks span =
        std::min(panel_state.max_visible_span, Ticks{(end.count * 21 / 20 / step + 1) * step});
    const Ticks margin{span.count / 40};
    if (!panel_state.is_scrubbing)
        panel_state.view_start =
            std::clamp(panel_state.view_start, panel.now() + margin - span, panel.now() - margin);
    panel_state.view_start =
        std::clamp(panel_state.view_start, Ticks{}, std::max(Ticks{}, end + margin - span));
    return span;
}

void draw_time_axis(const TimelineRuler& ruler, float top) {
    int step = ticks_per_second;
    for (const int seconds : {1, 2, 5, 10, 20, 60, 120, 300}) {
        step = seconds * ticks_per_second;
        if (ruler.x(ruler.first + Ticks{step}) - ruler.left > 4 * em()) break;
    }
    for (int tick = (ruler.first.count + step - 1) / step * step;
         tick <= (ruler.first + ruler.span).count; tick += step) {
        const float x = ruler.x({tick});
        const std::string clock = clock_time({tick});
        ImGui::GetWindowDrawList()->AddLine({x, top + 0.3f * em()}, {x, top + em()},
                                            imgui_colour(palette::dim_text, 0.6f));
        if (x + 2.4f * em() < ruler.left + ruler.width)
            draw_text_at({x + 3, top}, clock.substr(0, clock.size() - 2), palette::dim_text);
    }
}

// Hashes `name` to a hue, so that the same name always has the same colour.
ImU32 colour_for_name(const std::string& name) {
    unsigned hue = 0;
    for (const char envelope : name) hue = hue * 131 + static_cast<unsigned char>(envelope);
    return ImColor::HSV(static_cast<float>(hue % 360) / 360, 0.55f, 0.4f);
}

void draw_interval(const TimelineEvent& start_event, float from, float to, float top) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    if (to <= from) return;
    list.AddRectFilled({from, top + 1}, {std::max(from + 1, to - 1), top + em()},
                       colour_for_name(start_event.name));
    const std::string name = start_event.name.substr(start_event.name.rfind('/') + 1);
    if (text_width(name) + 8 < to - from) draw_text_at({from + 4, top}, name, palette::text);
}

void draw_event_marker(const TimelineEvent& event, Vec2 top) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImU32 colour = imgui_colour(colour_of(event.kind));
    const float size = std::round(0.22f * em());
    const Vec2 bottom = top + Vec2{0, em() + 1};
    switch (event.kind) {
        case Kind::SuppressedBark: break;
        case Kind::Bark:
            list.AddRectFilled(to_imgui(bottom - Vec2{size, 1}), to_imgui(bottom + Vec2{size, 1}),
                               colour);
            break;
        case Kind::Hit:
        case Kind::Exit:
        case Kind::Edit:
            list.AddRectFilled(to_imgui(top - Vec2{1, 0}), to_imgui(bottom + Vec2{1, 0}), colour);
            break;
        default:
            list.AddTriangleFilled(to_imgui(top - Vec2{size, 0}), to_imgui(top + Vec2{size, 0}),
                                   to_imgui(top + Vec2{0, 1.5f * size}), colour);
    }
}

void draw_track(const TimelineTrack& track, const TimelineRuler& ruler, Ticks end, float top) {
    const Ticks last = ruler.first + ruler.span;
    const TimelineEvent* interval = nullptr;
    const auto end_interval = [&](Ticks at) {
        if (interval)
            draw_interval(*interval, ruler.x(std::max(interval->at, ruler.first)),
                          ruler.x(std::min(at, last)), top);
    };
    const float from = ruler.x(std::max(track.began, ruler.first));
    const float to = ruler.x(std::min(track.ended.value_or(end), last));
    ImGui::GetWindowDrawList()->AddRectFilled({from, top + 1}, {to, top + em()},
                                              imgui_colour(palette::dim_text, 0.13f));
    for (const TimelineEvent& event : track.events_until(last)) {
        if (!event.starts_bar()) continue;
        end_interval(event.at);
        interval = &event;
    }
    end_interval(track.ended.value_or(end));
    // Consecutive markers of the same kind on the same pixel are drawn only once.
    std::pair<float, Kind> drawn{};
    for (const TimelineEvent& event : track.events_until(last)) {
        const std::pair mark(ruler.x(event.at), event.kind);
        if (event.at >= ruler.first && !event.starts_bar() && std::exchange(drawn, mark) != mark)
            draw_event_marker(event, {mark.first, top});
    }
}

// Shows a tooltip for the events under the mouse. Returns the tick there, snapped to a nearby event
// so that a click lands exactly on that event.
Ticks show_track_tooltip(const TimelineTrack& track, const TimelineRuler& ruler, float x) {
    const auto gap = [&](const TimelineEvent& event) {
        return event.kind == Kind::SuppressedBark ? INFINITY : std::abs(ruler.x(event.at) - x);
    };
    const auto nearest = std::ranges::min_element(track.events, {}, gap);
    const bool snaps = nearest != track.events.end() && gap(*nearest) <= 0.25f * em();
    const Ticks tick = snaps ? nearest->at : std::max(Ticks{}, ruler.tick(x));
    const auto line = [](const TimelineEvent& event) {
        return fmt::format("\n{}: {}", name_of(event.kind), event.text());
    };
    std::string text = clock_time(tick);
    const TimelineEvent* bar = track.bar_at(tick);
    if (bar != nullptr && bar->at < tick && tick <= track.ended.value_or(tick)) text += line(*bar);
    for (const TimelineEvent& event : track.events_until(tick)) {
        if (event.at == tick) text += line(event);
    }
    show_tooltip(text);
    return tick;
}

void show_track_row(LabPanelContext& panel, TimelineTrackId id, const TimelineTrack& track,
                    const TimelineRuler& ruler) {
    const Vec2 corner = from_imgui(ImGui::GetCursorScreenPos());
    const Vec2 size{std::max(ImGui::GetContentRegionAvail().x, 1.0f), em() + 2};
    ImGui::PushID(static_cast<int>(id));
    ImGui::InvisibleButton("track", to_imgui(size));
    ImGui::PopID();
    ImDrawList& list = *ImGui::GetWindowDrawList();
    if (panel.lab_state.selected == id)
        list.AddRectFilled(to_imgui(corner), to_imgui(corner + size),
                           imgui_colour(palette::gold, 0.16f));
    const bool exists_now =
        track.began <= panel.now() && panel.now() < track.ended.value_or(panel.now() + Ticks{1});
    const Colour colour =
        track.ship && index_of(track.ship->type) < panel.assets().ships.all().size()
            ? ship_colour(*panel.match().content, *track.ship)
            : palette::text;
    list.PushClipRect(to_imgui(corner), {ruler.left - 4, corner.y + size.y}, true);
    draw_text_at(corner + Vec2{2, 0}, track.name, exists_now ? colour : palette::dim_text * 0.7f);
    list.PopClipRect();
    draw_track(track, ruler, panel.history().end(), corner.y);

    if (!ImGui::IsItemHovered()) return;
    const float x = ImGui::GetMousePos().x;
    const bool is_clicked = ImGui::IsMouseClicked(ImGuiMouseButton_Left);
    if (is_clicked) panel.select(id);
    if (x < ruler.left) return;
    const Ticks tick = show_track_tooltip(track, ruler, x);
    if (!is_clicked) return;
    panel.seek(tick);
    panel.state.is_scrubbing = true;
}

void show_track_rows(LabPanelContext& panel, const TimelineRuler& ruler) {
    std::vector<std::pair<TimelineTrackId, const TimelineTrack*>> shown;
    for (const auto& [id, track] : panel.history().timeline().tracks()) {
        if (track.began > ruler.first + ruler.span ||
            track.ended.value_or(ruler.first) < ruler.first)
            continue;
        const float top = static_cast<float>(shown.size()) * (em() + 2);
        const float scroll = ImGui::GetScrollY();
        const bool is_hidden = top < scroll || top + em() > scroll + ImGui::GetWindowHeight();
        if (id == panel.lab_state.selected &&
            std::exchange(panel.state.scrolled_to_track, id) != id && is_hidden)
            ImGui::SetScrollY(top - ImGui::GetWindowHeight() / 2);
        shown.emplace_back(id, &track);
    }
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(shown.size()), em() + 2);
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
            const auto& [id, track] = shown[static_cast<std::size_t>(i)];
            show_track_row(panel, id, *track, ruler);
        }
    }
    const float top = ImGui::GetWindowPos().y;
    ImGui::GetWindowDrawList()->AddLine({ruler.x(panel.now()), top},
                                        {ruler.x(panel.now()), top + ImGui::GetWindowHeight()},
                                        imgui_colour(palette::accent));
}

void handle_scrub_and_zoom(LabPanelContext& panel, const TimelineRuler& ruler) {
    const ImGuiIO& io = ImGui::GetIO();
    LabPanelState& panel_state = panel.state;
    if (!io.MouseDown[0]) panel_state.is_scrubbing = false;
    if (panel_state.is_scrubbing && io.MouseDelta.x != 0 && !io.MouseClicked[0])
        panel.seek(ruler.tick(std::clamp(io.MousePos.x, ruler.left, ruler.left + ruler.width)));
    if (!io.KeyCtrl || io.MouseWheel == 0 ||
        !ImGui::IsWindowHovered(ImGuiHoveredFlags_ChildWindows))
        return;
    const float seconds = to_seconds(ruler.span);
    const float zoomed = std::clamp(seconds * std::pow(0.75f, io.MouseWheel), 3.0f, 600.0f);
    panel_state.view_start =
        panel.now() - to_ticks(to_seconds(panel.now() - panel_state.view_start) * zoomed / seconds);
    panel_state.max_visible_span = to_ticks(zoomed);
}

}  // namespace

void timeline_panel(LabPanelContext& panel) {
    show_playback_controls(panel);
    const Ticks span = scroll_to_current_tick(panel);
    const Vec2 corner = from_imgui(ImGui::GetCursorScreenPos());
    const float width = ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ScrollbarSize;
    const float name_column_width = std::round(std::min(10 * em(), 0.3f * width));
    const TimelineRuler ruler{corner.x + name_column_width,
                              std::max(width - name_column_width, 1.0f), panel.state.view_start,
                              span};

    ImGui::SetCursorScreenPos({ruler.left, corner.y});
    ImGui::InvisibleButton("scale", {ruler.width, em()});
    if (ImGui::IsItemActivated()) {
        panel.seek(ruler.tick(ImGui::GetMousePos().x));
        panel.state.is_scrubbing = true;
    }
    draw_time_axis(ruler, corner.y);
    const Vec2 playhead{ruler.x(panel.now()) + 0.5f, corner.y + em() + 3};
    ImGui::GetWindowDrawList()->AddTriangleFilled(
        to_imgui(playhead - Vec2{5, 8}), to_imgui(playhead + Vec2{5, -8}), to_imgui(playhead),
        imgui_colour(palette::accent));

    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    if (ImGui::BeginChild("tracks", {}, false, ImGuiWindowFlags_AlwaysVerticalScrollbar))
        show_track_rows(panel, ruler);
    ImGui::EndChild();
    ImGui::PopStyleVar();
    handle_scrub_and_zoom(panel, ruler);
}

}  // namespace toroids::lab
