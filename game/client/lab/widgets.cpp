#include "client/lab/widgets.hpp"

#include <fmt/format.h>

namespace toroids::lab {

namespace {

// Wraps the text at spaces. ImGui's own wrapping would also break a number at its decimal point.
void show_wrapped_text(std::string text, float width) {
    for (std::size_t line = 0, word = 0; word < text.size();) {
        const std::size_t end = std::min(text.find_first_of(" \n", word), text.size());
        if (word > line && text_width(text.substr(line, end - line)) > width - 2) {
            text[word - 1] = '\n';
            line = word;
        }
        word = end + 1;
        if (text[end] == '\n') line = word;
    }
    ImGui::PushTextWrapPos(ImGui::GetCursorPosX() + width);
    ImGui::TextUnformatted(text.c_str());
    ImGui::PopTextWrapPos();
}

}  // namespace

ImU32 imgui_colour(Colour colour, float opacity) {
    return ImGui::ColorConvertFloat4ToU32({colour.red, colour.green, colour.blue, opacity});
}

void show_text(std::string_view text, Colour colour) {
    ImGui::PushStyleColor(ImGuiCol_Text, imgui_colour(colour));
    show_wrapped_text(std::string(text), std::max(ImGui::GetContentRegionAvail().x, em()));
    ImGui::PopStyleColor();
}

void show_heading(std::string_view text) {
    ImGui::Spacing();
    show_text(text, palette::accent);
    ImGui::Separator();
}

void show_tooltip(std::string_view text) {
    ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 1);  // even for an item that is disabled
    ImGui::BeginTooltip();
    show_wrapped_text(std::string(text), 24 * em());
    ImGui::EndTooltip();
    ImGui::PopStyleVar();
}

void item_tooltip(std::string_view text) {
    if (!text.empty() && ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled))
        show_tooltip(text);
}

bool button_beside(const std::string& label, std::string_view help) {
    ImGui::SameLine();
    if (ImGui::GetContentRegionAvail().x < text_width(label) + em()) ImGui::NewLine();
    const bool is_pressed = ImGui::Button(label.c_str());
    item_tooltip(help);
    return is_pressed;
}

bool text_selectable(const std::string& text, bool is_selected, Colour colour) {
    const Vec2 corner = from_imgui(ImGui::GetCursorScreenPos());
    const bool is_clicked =
        ImGui::Selectable(("##" + text).c_str(), is_selected, 0,
                          {std::max(text_width(text), ImGui::GetContentRegionAvail().x), 0});
    draw_text_at(corner, text, colour);
    return is_clicked;
}

void draw_text_at(Vec2 corner, const std::string& text, Colour colour) {
    ImGui::GetWindowDrawList()->AddText({std::round(corner.x), std::round(corner.y)},
                                        imgui_colour(colour), text.c_str());
}

void submenu(const std::string& name, const std::function<void()>& items, bool is_enabled) {
    if (!ImGui::BeginMenu(name.c_str(), is_enabled)) return;
    items();
    ImGui::EndMenu();
}

bool show_title_and_close(const std::string& title, const std::string& close_label) {
    const float left = (ImGui::GetWindowWidth() - text_width(title)) / 2;
    if (left > ImGui::GetCursorPosX())
        draw_text_at({left, ImGui::GetStyle().FramePadding.y}, title, palette::dim_text);
    const float right = ImGui::GetWindowWidth() - text_width(close_label) - em();
    ImGui::SetCursorPosX(std::max(right, ImGui::GetCursorPosX()));
    return ImGui::MenuItem(close_label.c_str());
}

void show_input_help(std::span<const std::pair<const char*, const char*>> rows, float column_ems) {
    for (const auto& [input, meaning] : rows) {
        ImGui::TextUnformatted(input);
        ImGui::SameLine(column_ems * em());
        ImGui::TextUnformatted(meaning);
    }
}

void show_panel(const char* name, const ai::Box& box, const std::function<void()>& contents,
                ImGuiWindowFlags flags) {
    ImGui::SetNextWindowPos(to_imgui(box.low));
    ImGui::SetNextWindowSize(to_imgui(box.high - box.low));
    if (ImGui::Begin(name, nullptr,
                     flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                         ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBringToFrontOnFocus))
        contents();
    ImGui::End();
}

void table(const char* name, std::initializer_list<float> column_weights,
           const std::function<void()>& rows) {
    if (!ImGui::BeginTable(name, static_cast<int>(column_weights.size()), ImGuiTableFlags_RowBg))
        return;
    for (const float weight : column_weights)
        ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthStretch, weight);
    rows();
    ImGui::EndTable();
}

void cell(std::string_view text, Colour colour) {
    ImGui::TableNextColumn();
    show_text(text, colour);
}

std::string time_ago(Ticks now, Ticks then) {
    return now - then <= Ticks{1} ? "just now"
                                  : fmt::format("{:.1f} s ago", to_seconds(now - then));
}

Colour colour_of(TimelineEvent::Kind kind) {
    static constexpr std::array colours{palette::white,  rgb(0xa0ffe0),     rgb(0xffb070),
                                        rgb(0xffe890),   palette::text,     palette::relay,
                                        rgb(0xd8b8ff),   palette::dim_text, palette::danger,
                                        palette::danger, palette::gold,     palette::text};
    return colours.at(index_of(kind));
}

std::string_view name_of(TimelineEvent::Kind kind) {
    static constexpr std::array names{"state", "plan",   "rule", "trigger", "step", "order",
                                      "said",  "unsaid", "hit",  "gone",    "edit", "resume"};
    return names.at(index_of(kind));
}

}  // namespace toroids::lab
