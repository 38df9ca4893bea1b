// The panel on the right: the level's items, its settings, its waves and its text.
#include <fmt/format.h>

#include "client/editor_ui/item_drawing.hpp"
#include "client/editor_ui/table_forms.hpp"
#include "client/editor_ui/value_widgets.hpp"
#include "editor/level_edits.hpp"
#include "editor/valid_names.hpp"

namespace toroids::editor {
namespace {

void show_item_row(EditorPanel& panel, const MapItem& item) {
    const Vec2 corner = from_imgui(ImGui::GetCursorScreenPos());
    const float width = ImGui::GetContentRegionAvail().x;
    const std::optional<Vec2> at = item.body.empty() ? std::nullopt : std::optional(item.at());
    if (text_selectable(std::string(def_of(item.kind).name), false, colour_of(item.kind)))
        panel.commands.emplace_back(
            [path = item.path, at](EditorPanel& later) { reveal_item(later, path, at); });
    const std::string place = at ? fmt::format("{:.0f}, {:.0f}", at->x, at->y) : "";
    draw_text_at(corner + Vec2{5 * em(), 0}, shortened(item.label, width - 11 * em()),
                 palette::text);
    draw_text_at(corner + Vec2{width - text_width(place), 0}, place, palette::dim_text);
}

// The last kinds come first: they have no place, so the list is the only way to them.
void show_item_list(EditorPanel& panel, std::span<const MapItem> items) {
    std::vector<const MapItem*> rows(items.size());
    std::ranges::transform(items, rows.begin(), [](const MapItem& item) { return &item; });
    std::ranges::stable_sort(rows, std::greater{}, &MapItem::kind);
    ImGuiListClipper clipper;
    for (clipper.Begin(static_cast<int>(rows.size())); clipper.Step();) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
            ImGui::PushID(i);
            show_item_row(panel, *rows[static_cast<std::size_t>(i)]);
            ImGui::PopID();
        }
    }
}

void show_add_unplaced(EditorPanel& panel, const char* label, ItemKind kind,
                       std::string_view help) {
    if (!button_beside(label, help)) return;
    panel.commands.emplace_back([&field = def_of(kind).field()](EditorPanel& later) {
        LevelDocument& level = later.level();
        const TomlPath list = toml_path(field.key);
        const TomlNode table = ValueMaker{level.root(), level.assets()}.value_for(field).value();
        level.edit([&](TomlDocument& toml) { toml.append(list, {table}); });
        level.select({list / (level.toml().count(list) - 1)});
    });
}

void show_all_items(EditorPanel& panel) {
    show_label("Add");
    show_add_unplaced(panel, "Trigger", ItemKind::Trigger,
                      "A trigger with no place, which waits for a time or a condition");
    show_add_unplaced(panel, "Script", ItemKind::Script, "Steps that a 'run' step starts");
    show_add_unplaced(panel, "Squad", ItemKind::Squad,
                      "A squad with no place, for a wave or a step to bring in");
    show_heading("In this level");
    const TomlNode& root = panel.level().root();
    if (root.peek("wave") != nullptr || root.peek("stock") != nullptr)
        show_text("What arrives at random places is under Waves.", palette::dim_text);
    show_item_list(panel, panel.level().items());
}

void show_item_form(EditorPanel& panel, const MapItem& item) {
    const FieldDef& field = def_of(item.kind).field();
    show_heading(def_of(item.kind).name);
    show_text(field.help, palette::dim_text);
    ImGui::PushID(static_cast<int>(&item - panel.level().items().data()));
    show_form(panel, item.path, field.table->fields);
    show_other_keys(panel, item.path);
    ImGui::PopID();
    for (const Finding& finding : panel.state.findings.findings) {
        if (finding.item != item.path) continue;
        ImGui::Spacing();
        show_text(finding.message, colour_of(finding));
    }
}

void show_items_tab(EditorPanel& panel) {
    const std::vector<TomlPath>& selection = panel.level().selection();
    if (selection.empty()) {
        show_all_items(panel);
        return;
    }
    if (ImGui::Button("< All items"))
        panel.commands.emplace_back([](EditorPanel& later) { later.level().select({}); });
    if (button_beside("Duplicate", "Ctrl+D")) panel.commands.emplace_back(duplicate_selection);
    if (button_beside("Delete", "Del")) panel.commands.emplace_back(delete_selection);
    if (const MapItem* item = panel.level().lone_selected_item()) {
        show_item_form(panel, *item);
    } else {
        show_heading(fmt::format("{} selected", selection.size()));
        show_item_list(panel, panel.level().selected_items());
    }
}

void show_level_tab(EditorPanel& panel) {
    const std::vector<FieldDef>& fields = level_table().fields;
    show_form(panel, {}, {fields.begin(), std::ranges::find_if(fields, &FieldDef::holds_tables)});
    show_other_keys(panel, {});
    show_folding_tables(panel, "loadout", "Add a loadout");
}

void show_waves_tab(EditorPanel& panel) {
    show_folding_tables(panel, "wave", "Add a wave");
    show_folding_tables(panel, "repeat", "Repeat the last waves");
    show_folding_tables(panel, "stock", "Add a random stock");
    show_folding_tables(panel, "tactic", "Add a tactic for the director");
}

}  // namespace

void show_editor_inspector(EditorPanel& panel) {
    using Tab = std::pair<const char*, void (*)(EditorPanel&)>;
    static constexpr std::array tabs{Tab{"Items", show_items_tab}, Tab{"Level", show_level_tab},
                                     Tab{"Waves", show_waves_tab}, Tab{"Text", show_text_tab}};
    if (panel.level().draft()) panel.state.tab = InspectorTab::Text;
    const float gap = ImGui::GetStyle().ItemInnerSpacing.x;
    // The tabs keep their places when the Text tab widens the panel.
    const float room = ImGui::GetContentRegionAvail().x;
    const float row = std::min(room, 23 * em() - 2 * ImGui::GetStyle().WindowPadding.x);
    const float width = (row + gap) / tabs.size() - gap;
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + room - row);
    for (std::size_t i = 0; i < tabs.size(); ++i) {
        if (i > 0) ImGui::SameLine(0, gap);
        const bool is_shown = index_of(panel.state.tab) == i;
        ImGui::PushStyleColor(ImGuiCol_Button, ImGui::GetColorU32(is_shown ? ImGuiCol_ButtonActive
                                                                           : ImGuiCol_Button));
        if (ImGui::Button(tabs.at(i).first, {width, 0}))
            panel.state.tab = static_cast<InspectorTab>(i);
        ImGui::PopStyleColor();
    }
    ImGui::Separator();
    const auto& [name, show] = tabs.at(index_of(panel.state.tab));
    ImGui::BeginChild(fmt::format("{} tab", name).c_str());
    show(panel);
    ImGui::EndChild();
}

}  // namespace toroids::editor
