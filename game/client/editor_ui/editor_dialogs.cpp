// The dialogues that open, save and recover a level. None of them drops work without asking.
#include <fmt/format.h>
#include <imgui_stdlib.h>

#include "client/editor_ui/editor_panels.hpp"
#include "client/lab/imgui_backend.hpp"
#include "platform/capabilities.hpp"

namespace toroids::editor {
namespace {

using DialogKind = EditorDialog::Kind;

void close_dialog(EditorPanel& panel) { panel.ui.dialog = {}; }

// If the command fails, the dialogue stays open and shows why.
void queue_for_dialog(EditorPanel& panel, EditorCommand command) {
    panel.commands.emplace_back([run = std::move(command)](EditorPanel& later) {
        try {
            run(later);
        } catch (const ContentError& error) {
            later.ui.dialog.error = error.what();
            throw;
        }
    });
}

void dialog_button(EditorPanel& panel, const char* label, const EditorCommand& command,
                   bool is_entered = false) {
    if (ImGui::Button(label, {std::max(6 * em(), text_width(label) + em()), 0}) || is_entered)
        queue_for_dialog(panel, command);
    ImGui::SameLine();
}

void finish_dialog(EditorPanel& panel) {
    if (const EditorCommand next = std::exchange(panel.ui.dialog, {}).next) next(panel);
}

std::filesystem::path save_target(const EditorDialog& dialog) {
    std::filesystem::path file = dialog.library.folders[dialog.folder].path / dialog.typed;
    if (!ai::same_name(file.extension().string(), ".toml")) file += ".toml";
    return file.lexically_normal();
}

void write_level(EditorPanel& panel, const std::filesystem::path& file) {
    panel.state.level.save_as(file);
    panel.state.message = {
        platform::has_shared_files()
            ? "Saved " + panel.state.level.file()->string()
            : "Saved in this browser. Files, at the top of the page, downloads it."};
    finish_dialog(panel);
}

void write_level_or_ask(EditorPanel& panel, const std::filesystem::path& file) {
    if (panel.state.level.would_overwrite(file)) {
        panel.ui.dialog.kind = DialogKind::Overwrite;
        panel.ui.dialog.target = file;
    } else {
        write_level(panel, file);
    }
}

bool show_typed_name(EditorDialog& dialog, const char* hint) {
    if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(-1);
    return ImGui::InputTextWithHint(
        "##typed", hint, &dialog.typed,
        ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
}

EditorCommand opening(const LevelToEdit& level) {
    return [level](EditorPanel& panel) {
        read_text(level.file);  // A mistyped path is an error, and does not start a new level.
        panel.screen.open(level);
        close_dialog(panel);
        begin_other_level(panel);
    };
}

void show_open_dialog(EditorPanel& panel) {
    EditorDialog& dialog = panel.ui.dialog;
    show_heading("Open a level");
    const bool is_entered = show_typed_name(dialog, "Part of a name, or the path of a file");
    std::optional<LevelToEdit> first;
    ImGui::BeginChild("levels", {0, std::min(20 * em(), 0.55f * ImGui::GetIO().DisplaySize.y)});
    for (const LevelToEdit& level : dialog.library.levels) {
        if (ai::fold_case(level.name).find(ai::fold_case(dialog.typed)) == std::string::npos)
            continue;
        if (!first) first = level;
        if (text_selectable(level.name)) queue_for_dialog(panel, opening(level));
        if (!level.is_shipped) continue;
        ImGui::SameLine(ImGui::GetWindowWidth() - 9 * em());
        show_text("opens as a copy", palette::dim_text);
    }
    ImGui::EndChild();
    ImGui::BeginDisabled(dialog.typed.empty());
    dialog_button(panel, "Open", opening(first.value_or(LevelToEdit{dialog.typed, dialog.typed})),
                  is_entered && !dialog.typed.empty());
    ImGui::EndDisabled();
}

void show_save_dialog(EditorPanel& panel) {
    EditorDialog& dialog = panel.ui.dialog;
    show_heading("Save the level as");
    const bool is_entered = show_typed_name(
        dialog, platform::has_shared_files() ? "A name, or the whole path of a file" : "A name");
    for (std::size_t i = 0; i < dialog.library.folders.size(); ++i) {
        ImGui::PushID(static_cast<int>(i));
        if (ImGui::RadioButton(dialog.library.folders[i].name.c_str(), dialog.folder == i))
            dialog.folder = i;
        ImGui::PopID();
    }
    const std::filesystem::path file = save_target(dialog);
    const bool has_name = !file.filename().string().starts_with('.');
    show_text(has_name ? file.string() : "Type a name that does not begin with a dot.",
              palette::dim_text);
    ImGui::BeginDisabled(!has_name);
    dialog_button(
        panel, "Save", [file](EditorPanel& later) { write_level_or_ask(later, file); },
        is_entered && has_name);
    ImGui::EndDisabled();
}

void show_overwrite_dialog(EditorPanel& panel) {
    const std::filesystem::path file = panel.ui.dialog.target;
    show_heading("Replace the file?");
    show_text(file.string() + (file == panel.state.level.file()
                                   ? " has been changed by another program."
                                   : " is there already."));
    dialog_button(panel, "Replace", [file](EditorPanel& later) { write_level(later, file); });
    dialog_button(panel, "Save as...", [](EditorPanel& later) {
        open_dialog(later, DialogKind::SaveAs, later.ui.dialog.next);
    });
}

void show_unsaved_dialog(EditorPanel& panel) {
    show_heading("Save your changes?");
    show_text(panel.state.level.name() + " has changes that are not saved.");
    dialog_button(panel, "Save",
                  [](EditorPanel& later) { save_level(later, later.ui.dialog.next); });
    dialog_button(panel, "Drop them", finish_dialog);
}

void show_recovery_dialog(EditorPanel& panel) {
    const RecoveryStore::Leftover leftover = panel.state.leftovers.front();
    show_heading("Recover unsaved work?");
    show_text("The editor last closed with unsaved changes to " + leftover.level.file.string() +
              ".");
    dialog_button(panel, "Recover", [leftover](EditorPanel& later) {
        later.state.leftovers.clear();
        close_dialog(later);
        after_saving_or_dropping(later, [leftover](EditorPanel& last) {
            last.state.level.recover(leftover);
            begin_other_level(last);
        });
    });
    dialog_button(panel, "Delete it", [leftover](EditorPanel& later) {
        RecoveryStore::discard(leftover);
        later.state.leftovers.erase(later.state.leftovers.begin());
        close_dialog(later);
    });
}

void show_dialog_contents(EditorPanel& panel) {
    EditorDialog& dialog = panel.ui.dialog;
    switch (dialog.kind) {
        case DialogKind::Open: show_open_dialog(panel); break;
        case DialogKind::SaveAs: show_save_dialog(panel); break;
        case DialogKind::Overwrite: show_overwrite_dialog(panel); break;
        case DialogKind::UnsavedWork: show_unsaved_dialog(panel); break;
        case DialogKind::Recovery: show_recovery_dialog(panel); break;
        case DialogKind::None: return;
    }
    if (ImGui::Button(dialog.kind == DialogKind::Recovery ? "Later" : "Cancel", {6 * em(), 0}))
        ImGui::CloseCurrentPopup();
    if (!dialog.error.empty()) show_text(dialog.error, palette::danger);
}

}  // namespace

void open_dialog(EditorPanel& panel, DialogKind kind, EditorCommand next) {
    EditorDialog dialog{kind, std::move(next), panel.screen.library()};
    const EditedLevel& level = panel.state.level;
    if (kind == DialogKind::SaveAs) dialog.typed = level.name();
    if (kind == DialogKind::SaveAs && level.file()) {
        std::vector<EditorLibrary::Folder>& folders = dialog.library.folders;
        const std::filesystem::path own = level.file()->parent_path();
        dialog.folder = static_cast<std::size_t>(
            std::ranges::find(folders, own, &EditorLibrary::Folder::path) - folders.begin());
        if (dialog.folder == folders.size()) folders.push_back({"In the same folder", own});
    }
    panel.ui.dialog = std::move(dialog);
}

void after_saving_or_dropping(EditorPanel& panel, EditorCommand next) {
    if (panel.state.level.has_unsaved_work()) {
        open_dialog(panel, DialogKind::UnsavedWork, std::move(next));
    } else {
        next(panel);
    }
}

void save_level(EditorPanel& panel, EditorCommand next) {
    if (const auto file = panel.state.level.file()) {
        panel.ui.dialog.next = std::move(next);
        write_level_or_ask(panel, *file);
    } else {
        open_dialog(panel, DialogKind::SaveAs, std::move(next));
    }
}

void begin_other_level(EditorPanel& panel) {
    panel.state.tools = {};
    panel.state.camera.show_whole_arena();
    panel.state.batch.reset();
}

// Each kind of dialogue is a popup of its own, so that it takes the keyboard as it appears.
void show_dialogs(EditorPanel& panel) {
    EditorDialog& dialog = panel.ui.dialog;
    if (dialog.kind == DialogKind::None && !panel.state.leftovers.empty())
        dialog.kind = DialogKind::Recovery;
    const std::string name = fmt::format("dialog {}", index_of(dialog.kind));
    if (std::exchange(panel.ui.shown_dialog, dialog.kind) != dialog.kind) {
        close_popups();
        if (dialog.kind != DialogKind::None) ImGui::OpenPopup(name.c_str());
    }
    if (dialog.kind == DialogKind::None) return;
    const Vec2 window = from_imgui(ImGui::GetIO().DisplaySize);
    ImGui::SetNextWindowPos(to_imgui(window / 2), ImGuiCond_Always, {0.5f, 0.5f});
    ImGui::SetNextWindowSize({std::min(32 * em(), 0.9f * window.x), 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(), 0.7f * em()});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0.5f * em(), 0.5f * em()});
    const bool is_open = ImGui::BeginPopupModal(
        name.c_str(), nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
    if (is_open) {
        show_dialog_contents(panel);
        ImGui::EndPopup();
    }
    ImGui::PopStyleVar(2);
    if (is_open) return;
    // Esc or Cancel has closed it.
    if (dialog.kind == DialogKind::Recovery) panel.state.leftovers.clear();
    close_dialog(panel);
}

}  // namespace toroids::editor
