#include "client/editor_ui/value_widgets.hpp"

#include <imgui_stdlib.h>

#include "editor/valid_names.hpp"

namespace toroids::editor {
namespace {

void drop_last_character(std::string& text) {
    const auto is_continuation = [](char byte) {
        return (static_cast<unsigned char>(byte) & 0xc0U) == 0x80U;
    };
    while (text.size() > 1 && is_continuation(text.back())) text.pop_back();
    text.pop_back();
}

}  // namespace

void show_label(std::string_view text) {
    ImGui::AlignTextToFramePadding();
    ImGui::PushStyleColor(ImGuiCol_Text, imgui_colour(palette::dim_text));
    ImGui::TextUnformatted(std::string(text).c_str());
    ImGui::PopStyleColor();
    ImGui::SameLine();
}

std::string shortened(std::string text, float width) {
    if (text_width(text) <= width) return text;
    constexpr std::size_t max_bytes = 300;
    text.resize(std::min(text.size(), max_bytes));
    while (!text.empty() && text_width(text + "...") > width) drop_last_character(text);
    return text + "...";
}

bool is_editable_text(std::string_view text) {
    return std::ranges::none_of(text,
                                [](char byte) { return static_cast<unsigned char>(byte) >= 0xf0; });
}

bool square_button(const char* label, std::string_view help) {
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
    const bool is_pressed = ImGui::Button(label, {ImGui::GetFrameHeight(), 0});
    ImGui::PopStyleVar();
    item_tooltip(help);
    return is_pressed;
}

std::optional<std::string> choose_name(const char* id, const std::string& current,
                                       const NameSource& names, float width) {
    std::optional<std::string> chosen;
    ImGui::PushID(id);
    ImGui::SetNextItemWidth(width);
    if (ImGui::BeginCombo(
            "##name", current.c_str(),
            ImGuiComboFlags_HeightLarge | (width == 0 ? ImGuiComboFlags_NoPreview : 0))) {
        const std::vector<std::string> choices = names();
        for (const std::string& name : choices) {
            const bool is_current = ai::same_name(name, current);
            if (text_selectable(name, is_current) && !is_current) chosen = name;
            if (is_current) ImGui::SetItemDefaultFocus();
        }
        if (choices.empty()) ImGui::TextDisabled("The level has none");
        ImGui::EndCombo();
    }
    ImGui::PopID();
    return chosen;
}

std::optional<std::string> edit_text(const std::string& current, std::size_t max_length,
                                     float width) {
    std::string text = current;
    ImGui::SetNextItemWidth(width);
    const bool has_changed = ImGui::InputText(
        "##text", &text, is_editable_text(text) ? 0 : ImGuiInputTextFlags_ReadOnly);
    if (!ImGui::IsItemActive() && text_width(text) > width - em()) item_tooltip(text);
    if (!has_changed) return std::nullopt;
    while (ai::count_characters(text) > max_length) drop_last_character(text);
    return text;
}

std::optional<float> edit_number(const char* id, float current, FloatRange range, float width,
                                 const char* format) {
    // A narrow range needs a slow drag.
    const float speed = std::clamp((range.high - range.low) / 500, 0.05f, 1.0f);
    float number = current;
    ImGui::PushID(id);
    ImGui::SetNextItemWidth(width);
    const bool has_changed = ImGui::DragFloat("##number", &number, speed, range.low, range.high,
                                              format, ImGuiSliderFlags_AlwaysClamp);
    ImGui::PopID();
    if (!has_changed || !std::isfinite(number)) return std::nullopt;
    return std::string_view(format).ends_with(".0f") ? std::round(number) : number;
}

std::optional<TomlNode> edit_pair(const TomlNode& current, FloatRange range, float width) {
    const float gap = ImGui::GetStyle().ItemInnerSpacing.x;
    TomlNode pair = as_pair(&current) ? current : pair_value({});
    const auto x = edit_number("x", as_pair(&pair)->x, range, (width - gap) / 2);
    ImGui::SameLine(0, gap);
    const auto y = edit_number("y", as_pair(&pair)->y, range, (width - gap) / 2);
    if (x) pair.children.front() = number_value(*x);
    if (y) pair.children.back() = number_value(*y);
    return x || y ? std::optional(pair) : std::nullopt;
}

std::optional<TomlNode> edit_place(const TomlNode& current, const LevelDocument& level,
                                   float width) {
    static const std::string coordinates = "(coordinates)";
    std::vector<std::string> choices = names_in_level(NameSet::Beacons, level.root());
    const std::optional<Vec2> pair = as_pair(&current);
    if (pair) {
        const float gap = ImGui::GetStyle().ItemInnerSpacing.x;
        const Vec2 size = level.plane().size();
        const float side = std::max(size.x, size.y);
        const float arrow = choices.empty() ? 0 : ImGui::GetFrameHeight() + gap;
        if (auto moved = edit_pair(current, {-side / 2, 1.5f * side}, width - arrow)) return moved;
        if (choices.empty()) return std::nullopt;
        ImGui::SameLine(0, gap);
    } else {
        choices.push_back(coordinates);
    }
    const auto chosen =
        choose_name("beacon", as_text(&current), [&] { return choices; }, pair ? 0 : width);
    item_tooltip("A place can be a beacon");
    if (chosen != coordinates) return chosen ? std::optional(text_value(*chosen)) : std::nullopt;
    for (const MapItem& item : level.items()) {
        if (item.kind == ItemKind::Beacon && !item.body.empty() &&
            ai::same_name(item.label, as_text(&current)))
            return pair_value(item.at());
    }
    return pair_value(level.plane().size() / 2);
}

}  // namespace toroids::editor
