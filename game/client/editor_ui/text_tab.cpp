// The tab in which the level's file is edited as text.
#include <fmt/format.h>
#include <imgui_stdlib.h>

#include "client/editor_ui/value_widgets.hpp"

namespace toroids::editor {
namespace {

// ImGui knows only plain line feeds, and would put the caret between a carriage return and its line
// feed.
std::string to_plain_lines(std::string text) {
    text.erase(0, line_start(text, 0));
    std::erase(text, '\r');
    return text;
}

// Gives `plain` the byte order mark and the line ends of `file`.
std::string in_style_of(const std::string& file, const std::string& plain) {
    const bool has_crlf = file.find("\r\n") != std::string::npos;
    std::string text = file.substr(0, line_start(file, 0));
    for (const char c : to_plain_lines(plain)) {
        if (c == '\n' && has_crlf) text += '\r';
        text += c;
    }
    return text;
}

int record_caret_line(ImGuiInputTextCallbackData* data) {
    *static_cast<std::ptrdiff_t*>(data->UserData) =
        1 + std::count(data->Buf, data->Buf + data->CursorPos, '\n');
    return 0;
}

}  // namespace

void show_text_tab(EditorPanel& panel) {
    const std::optional<LevelDocument::Draft>& draft = panel.level().draft();
    const std::string file = panel.level().text();
    std::string text = to_plain_lines(file);
    const bool is_editable = is_editable_text(text);
    std::ptrdiff_t caret_line = 0;
    if (ImGui::InputTextMultiline(
            "##text", &text, {-1, (draft ? -5 : -1.4f) * em()},
            is_editable ? ImGuiInputTextFlags_CallbackAlways : ImGuiInputTextFlags_ReadOnly,
            record_caret_line, &caret_line)) {
        const auto gesture = static_cast<GestureId>(ImGui::GetID("text"));
        panel.commands.emplace_back([typed = in_style_of(file, text), gesture](EditorPanel& later) {
            later.level().set_text(typed, gesture);
        });
    }
    if (draft) {
        show_text(draft->error, palette::danger);
        if (ImGui::Button("Go back to the last valid text"))
            panel.commands.emplace_back([](EditorPanel& later) { later.level().undo(); });
        ImGui::SameLine();
    }
    if (caret_line > 0) show_text(fmt::format("Line {}", caret_line), palette::dim_text);
    if (!is_editable) show_text("Text with emoji cannot be edited here.", palette::dim_text);
}

}  // namespace toroids::editor
