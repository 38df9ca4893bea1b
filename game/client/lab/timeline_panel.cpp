// The lab's timeline panel: playback controls, above a track for each ship and squad.
#include <fmt/format.h>

#include "client/lab/panels.hpp"
#include "replay/replay.hpp"
#include "view/compose_frame.hpp"

namespace toroids::lab {
namespace {

using Kind = TimelineEvent::Kind;

// Converts between ticks and x coordinates in pixels.
struct Ruler {
    float left;
    float width;
    Ticks first;
    Ticks span;

    float x(Ticks tick) const {
        return std::round(left + width * to_seconds(tick - first) / to_seconds(span));
    }
    Ticks tick(float at) const { return first + to_ticks((at - left) / width * to_seconds(span)); }
};

void speed_chooser(LabState& study) {
    const auto label = [](float speed) { return fmt::format("{:g}x", speed); };
    ImGui::SameLine();
    ImGui::SetNextItemWidth(3.4f * em());
    const bool is_open =
        ImGui::BeginCombo("##speed", label(study.speed).c_str(), ImGuiComboFlags_NoArrowButton);
    if (!is_open) {
        tip("Speed (PgUp, PgDn)");
        return;
    }
    for (const float speed : playback_speeds) {
        if (ImGui::Selectable(label(speed).c_str(), speed == study.speed)) study.speed = speed;
    }
    ImGui::EndCombo();
}

void transport(PanelContext& s) {
    const MatchHistory& history = s.history();
    if (ImGui::Button(s.study.is_paused ? "Play###play" : "Pause###play", {3.6f * em(), 0}))
        s.study.is_paused = !s.study.is_paused;
    tip("F5. The past plays as it happened.");
    if (button_beside("-5 s")) s.seek(s.now() - Ticks{5 * ticks_a_second});
    ImGui::PushButtonRepeat(true);
    if (button_beside("<", "A tick back (F6)")) s.seek(s.now() - Ticks{1});
    if (button_beside(">", "A tick on (F7)")) s.wishes.emplace_back(lab_command::StepOneTick{});
    ImGui::PopButtonRepeat();
    speed_chooser(s.study);

    const std::string go_on = "Go on from here";
    const std::string fly = "Take the controls";
    ImGui::SameLine();
    const float spare = ImGui::GetContentRegionAvail().x - width_of(go_on + fly) - 3.2f * em();
    ImGui::SetNextItemWidth(spare > 9 * em() ? spare : -1);
    int tick = s.now().count;
    const std::string clock =
        clock_time(s.now()) + (history.is_live() ? "" : " of " + clock_time(history.end()));
    if (ImGui::SliderInt("##time", &tick, 0, history.end().count, "", ImGuiSliderFlags_NoInput))
        s.seek({tick});
    const Vec2 middle = lerp(vec(ImGui::GetItemRectMin()), vec(ImGui::GetItemRectMax()), 0.5f);
    write_at(middle - Vec2{width_of(clock), em()} / 2, clock, palette::white);

    ImGui::BeginDisabled(history.is_live());
    if (button_beside(go_on, "F8. Forgets what came after, and plays."))
        s.wishes.emplace_back(lab_command::ResumeFromHere{});
    ImGui::EndDisabled();
    ImGui::BeginDisabled(s.match().pilots.empty());
    if (button_beside(fly, "F9. Goes on from here, with you flying."))
        s.wishes.emplace_back(lab_command::ResumeFromHere{.takes_controls = true});
    ImGui::EndDisabled();
}

// Scrolls the timeline so that the current tick is always visible, and the end of the history too
// if it fits. A short match is stretched to fill the width. Returns the visible span.
Ticks frame_the_present(const PanelContext& s) {
    PanelState& recall = s.recall;
    const Ticks end = s.history().end();
    constexpr int step = 10 * ticks_a_second;
    const Ticks span = std::min(recall.span, Ticks{(end.count * 21 / 20 / step + 1) * step});
    const Ticks margin{span.count / 40};
    if (!recall.is_scrubbing)
        recall.left = std::clamp(recall.left, s.now() + margin - span, s.now() - margin);
    recall.left = std::clamp(recall.left, Ticks{}, std::max(Ticks{}, end + margin - span));
    return span;
}

void draw_scale(const Ruler& ruler, float top) {
    int step = ticks_a_second;
    for (const int seconds : {1, 2, 5, 10, 20, 60, 120, 300}) {
        step = seconds * ticks_a_second;
        if (ruler.x(ruler.first + Ticks{step}) - ruler.left > 4 * em()) break;
    }
    for (int tick = (ruler.first.count + step - 1) / step * step;
         tick <= (ruler.first + ruler.span).count; tick += step) {
        const float x = ruler.x({tick});
        const std::string clock = clock_time({tick});
        ImGui::GetWindowDrawList()->AddLine({x, top + 0.3f * em()}, {x, top + em()},
                                            ink(palette::quiet, 0.6f));
        if (x + 2.4f * em() < ruler.left + ruler.width)
            write_at({x + 3, top}, clock.substr(0, clock.size() - 2), palette::quiet);
    }
}

// Hashes `name` to a hue, so that the same name always has the same colour.
ImU32 tint_of(const std::string& name) {
    unsigned hue = 0;
    for (const char letter : name) hue = hue * 131 + static_cast<unsigned char>(letter);
    return ImColor::HSV(static_cast<float>(hue % 360) / 360, 0.55f, 0.4f);
}

bool is_spell(const TimelineEvent& happening) {
    return happening.kind == Kind::State || happening.kind == Kind::Step;
}

void draw_spell(const TimelineEvent& began, float from, float to, float top) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    if (to <= from) return;
    list.AddRectFilled({from, top + 1}, {std::max(from + 1, to - 1), top + em()},
                       tint_of(began.name));
    const std::string name = began.name.substr(began.name.rfind('/') + 1);
    if (width_of(name) + 8 < to - from) write_at({from + 4, top}, name, palette::text);
}

void draw_mark(const TimelineEvent& happening, Vec2 top) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImU32 colour = ink(colour_of(happening.kind));
    const float size = std::round(0.22f * em());
    const Vec2 foot = top + Vec2{0, em() + 1};
    switch (happening.kind) {
        case Kind::Unsaid: break;
        case Kind::Bark:
            list.AddRectFilled(im(foot - Vec2{size, 1}), im(foot + Vec2{size, 1}), colour);
            break;
        case Kind::Hit:
        case Kind::Exit:
        case Kind::Edit:
            list.AddRectFilled(im(top - Vec2{1, 0}), im(foot + Vec2{1, 0}), colour);
            break;
        default:
            list.AddTriangleFilled(im(top - Vec2{size, 0}), im(top + Vec2{size, 0}),
                                   im(top + Vec2{0, 1.5f * size}), colour);
    }
}

void draw_track(const TimelineTrack& track, const Ruler& ruler, Ticks end, float top) {
    const Ticks last = ruler.first + ruler.span;
    const TimelineEvent* spell = nullptr;
    const auto end_spell = [&](Ticks at) {
        if (spell)
            draw_spell(*spell, ruler.x(std::max(spell->at, ruler.first)),
                       ruler.x(std::min(at, last)), top);
    };
    const float from = ruler.x(std::max(track.began, ruler.first));
    const float to = ruler.x(std::min(track.ended.value_or(end), last));
    ImGui::GetWindowDrawList()->AddRectFilled({from, top + 1}, {to, top + em()},
                                              ink(palette::quiet, 0.13f));
    for (const TimelineEvent& happening : track.until(last)) {
        if (!is_spell(happening)) continue;
        end_spell(happening.at);
        spell = &happening;
    }
    end_spell(track.ended.value_or(end));
    // Consecutive markers of the same kind on the same pixel are drawn only once.
    std::pair<float, Kind> drawn{};
    for (const TimelineEvent& happening : track.until(last)) {
        const std::pair mark(ruler.x(happening.at), happening.kind);
        if (happening.at >= ruler.first && !is_spell(happening) &&
            std::exchange(drawn, mark) != mark)
            draw_mark(happening, {mark.first, top});
    }
}

// Shows a tooltip for the events under the mouse. Returns the tick there, snapped to a nearby event
// so that a click lands exactly on that event.
Ticks point_at(const TimelineTrack& track, const Ruler& ruler, float x) {
    const auto gap = [&](const TimelineEvent& happening) {
        return happening.kind == Kind::Unsaid ? INFINITY : std::abs(ruler.x(happening.at) - x);
    };
    const auto nearest = std::ranges::min_element(track.happenings, {}, gap);
    const bool snaps = nearest != track.happenings.end() && gap(*nearest) <= 0.25f * em();
    const Ticks tick = snaps ? nearest->at : std::max(Ticks{}, ruler.tick(x));
    const auto line = [](const TimelineEvent& happening) {
        return fmt::format("\n{}: {}", name_of(happening.kind), happening.text());
    };
    std::string spell;
    std::string marks;
    for (const TimelineEvent& happening : track.until(tick)) {
        if (happening.at == tick) marks += line(happening);
        if (is_spell(happening)) spell = happening.at == tick ? "" : line(happening);
    }
    show_tip(clock_time(tick) + (tick <= track.ended.value_or(tick) ? spell : "") + marks);
    return tick;
}

void row(PanelContext& s, TrackId id, const TimelineTrack& track, const Ruler& ruler) {
    const Vec2 corner = vec(ImGui::GetCursorScreenPos());
    const Vec2 size{std::max(ImGui::GetContentRegionAvail().x, 1.0f), em() + 2};
    ImGui::PushID(static_cast<int>(id));
    ImGui::InvisibleButton("track", im(size));
    ImGui::PopID();
    ImDrawList& list = *ImGui::GetWindowDrawList();
    if (s.study.selected == id)
        list.AddRectFilled(im(corner), im(corner + size), ink(palette::gold, 0.16f));
    const bool is_here =
        track.began <= s.now() && s.now() < track.ended.value_or(s.now() + Ticks{1});
    const Colour colour = track.ship && index_of(track.ship->type) < s.assets().ships.all().size()
                              ? ship_colour(*s.match().content, *track.ship)
                              : palette::text;
    list.PushClipRect(im(corner), {ruler.left - 4, corner.y + size.y}, true);
    write_at(corner + Vec2{2, 0}, track.name, is_here ? colour : palette::quiet * 0.7f);
    list.PopClipRect();
    draw_track(track, ruler, s.history().end(), corner.y);

    if (!ImGui::IsItemHovered()) return;
    const float x = ImGui::GetMousePos().x;
    const bool is_clicked = ImGui::IsMouseClicked(ImGuiMouseButton_Left);
    if (is_clicked) s.select(id);
    if (x < ruler.left) return;
    const Ticks tick = point_at(track, ruler, x);
    if (!is_clicked) return;
    s.seek(tick);
    s.recall.is_scrubbing = true;
}

void rows(PanelContext& s, const Ruler& ruler) {
    std::vector<std::pair<TrackId, const TimelineTrack*>> shown;
    for (const auto& [id, track] : s.history().timeline().tracks()) {
        if (track.began > ruler.first + ruler.span ||
            track.ended.value_or(ruler.first) < ruler.first)
            continue;
        const float top = static_cast<float>(shown.size()) * (em() + 2);
        const float scroll = ImGui::GetScrollY();
        const bool is_hidden = top < scroll || top + em() > scroll + ImGui::GetWindowHeight();
        if (id == s.study.selected && std::exchange(s.recall.shown, id) != id && is_hidden)
            ImGui::SetScrollY(top - ImGui::GetWindowHeight() / 2);
        shown.emplace_back(id, &track);
    }
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(shown.size()), em() + 2);
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
            const auto& [id, track] = shown[static_cast<std::size_t>(i)];
            row(s, id, *track, ruler);
        }
    }
    const float top = ImGui::GetWindowPos().y;
    ImGui::GetWindowDrawList()->AddLine({ruler.x(s.now()), top},
                                        {ruler.x(s.now()), top + ImGui::GetWindowHeight()},
                                        ink(palette::accent));
}

void use_pointer(PanelContext& s, const Ruler& ruler) {
    const ImGuiIO& io = ImGui::GetIO();
    PanelState& recall = s.recall;
    if (!io.MouseDown[0]) recall.is_scrubbing = false;
    if (recall.is_scrubbing && io.MouseDelta.x != 0 && !io.MouseClicked[0])
        s.seek(ruler.tick(std::clamp(io.MousePos.x, ruler.left, ruler.left + ruler.width)));
    if (!io.KeyCtrl || io.MouseWheel == 0 ||
        !ImGui::IsWindowHovered(ImGuiHoveredFlags_ChildWindows))
        return;
    const float seconds = to_seconds(ruler.span);
    const float zoomed = std::clamp(seconds * std::pow(0.75f, io.MouseWheel), 3.0f, 600.0f);
    recall.left = s.now() - to_ticks(to_seconds(s.now() - recall.left) * zoomed / seconds);
    recall.span = to_ticks(zoomed);
}

}  // namespace

void timeline(PanelContext& s) {
    transport(s);
    const Ticks span = frame_the_present(s);
    const Vec2 corner = vec(ImGui::GetCursorScreenPos());
    const float width = ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ScrollbarSize;
    const float names = std::round(std::min(10 * em(), 0.3f * width));
    const Ruler ruler{corner.x + names, std::max(width - names, 1.0f), s.recall.left, span};

    ImGui::SetCursorScreenPos({ruler.left, corner.y});
    ImGui::InvisibleButton("scale", {ruler.width, em()});
    if (ImGui::IsItemActivated()) {
        s.seek(ruler.tick(ImGui::GetMousePos().x));
        s.recall.is_scrubbing = true;
    }
    draw_scale(ruler, corner.y);
    const Vec2 needle{ruler.x(s.now()) + 0.5f, corner.y + em() + 3};
    ImGui::GetWindowDrawList()->AddTriangleFilled(im(needle - Vec2{5, 8}), im(needle + Vec2{5, -8}),
                                                  im(needle), ink(palette::accent));

    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    if (ImGui::BeginChild("tracks", {}, false, ImGuiWindowFlags_AlwaysVerticalScrollbar))
        rows(s, ruler);
    ImGui::EndChild();
    ImGui::PopStyleVar();
    use_pointer(s, ruler);
}

}  // namespace toroids::lab
