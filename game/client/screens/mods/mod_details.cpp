#include "client/screens/mods/mod_details.hpp"

#include <fmt/ranges.h>

#include "content/mods/mod_folder.hpp"
#include "platform/capabilities.hpp"
#include "view/palette.hpp"

namespace toroids {
namespace {

using ModParagraphs = std::vector<MenuTextBlock::Paragraph>;

constexpr TextStyle mod_text_style{15, palette::text};

std::string counted(int count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

void add_mod_section(ModParagraphs& paragraphs, const char* heading, Colour colour,
                     const std::vector<std::string>& lines) {
    if (lines.empty() || lines.front().empty()) return;
    paragraphs.push_back({heading, {12.5f, colour}, 16});
    for (const std::string& line : lines) paragraphs.push_back({line, mod_text_style, 2});
}

std::string byline_of(const KnownMod& mod) {
    std::vector<std::string> parts;
    if (!mod.def.version.empty()) parts.push_back("Version " + mod.def.version);
    if (!mod.def.author.empty()) parts.push_back("By " + mod.def.author);
    if (mod.origin == ModOrigin::Shipped) parts.emplace_back("Comes with the game");
    if (mod.origin == ModOrigin::CommandLine) parts.emplace_back("Given by --mod");
    return fmt::format("{}", fmt::join(parts, ". "));
}

std::vector<std::string> conflict_lines(const KnownMod& mod, std::span<const KnownMod> known) {
    constexpr std::size_t max_listed = 4;
    const auto name_of_mod = [&](const std::string& id) {
        const auto found =
            std::ranges::find_if(known, [&](const KnownMod& each) { return each.def.id == id; });
        return found != known.end() ? found->def.name : id;
    };
    std::vector<std::string> lines;
    for (const ModConflict& conflict : mod.conflicts) {
        if (lines.size() == max_listed) {
            lines.push_back(fmt::format("And {} more, which 'toroids check' lists.",
                                        mod.conflicts.size() - max_listed));
            break;
        }
        lines.push_back(
            conflict.winner == mod.def.id
                ? fmt::format("Wins over {}: {}", name_of_mod(conflict.loser), conflict.key)
                : fmt::format("Loses to {}: {}", name_of_mod(conflict.winner), conflict.key));
    }
    return lines;
}

// The panel gives the mod's folder once, so a message names files from there.
std::string without_folder(std::string message, const std::filesystem::path& folder) {
    const std::string prefix = (folder / "").string();
    if (prefix.size() <= 1) return message;
    for (std::size_t at = 0; (at = message.find(prefix, at)) != std::string::npos;)
        message.erase(at, prefix.size());
    return message;
}

}  // namespace

ModStatus status_of(const KnownMod& mod) {
    if (!mod.is_on) return {"OFF", palette::dim_text};
    if (!mod.error.empty()) return {"SKIPPED", palette::danger};
    if (mod.origin == ModOrigin::CommandLine) return {"--mod", palette::gold};
    if (!mod.conflicts.empty()) return {"ON, CONFLICT", palette::flame};
    return {"ON", palette::exit};
}

std::string describe_mod_contents(const std::filesystem::path& folder) try {
    // A folder holds one thing in each file, or else is only named.
    constexpr std::array counted_folders{
        std::pair{"ships", "ship"}, std::pair{"brains", "brain"}, std::pair{"squads", "squad"},
        std::pair{"playbooks", "playbook"}, std::pair{"rulebooks", "rulebook"}};
    std::map<std::string, int> counts;
    std::vector<std::string> expedition_parts;
    for (const std::filesystem::path& file : list_mod_files(folder)) {
        if (!has_toml_extension(file)) continue;
        const std::string name = ai::fold_case(file.lexically_relative(folder).generic_string());
        ++counts[name.starts_with("levels/campaign/") ? "levels/campaign"
                                                      : name.substr(0, name.find('/'))];
        if (name.starts_with("expedition/"))
            expedition_parts.push_back(ai::fold_case(file.stem().string()));
    }
    std::vector<std::string> parts;
    if (const int count = counts["levels/campaign"]; count > 0)
        parts.push_back("a campaign of " + counted(count, "level"));
    if (const int count = counts["levels"]; count > 0)
        parts.push_back(counted(count, parts.empty() ? "level" : "other level"));
    for (const auto& [name, noun] : counted_folders) {
        if (counts[name] > 0) parts.push_back(counted(counts[name], noun));
    }
    if (counts["barks"] > 0) parts.emplace_back("barks");
    if (counts["endless.toml"] > 0) parts.emplace_back("enemies for Endless");
    for (const std::string& name : top_level_files()) {
        if (counts[name] > 0) parts.push_back(name.substr(0, name.find('.')));
    }
    if (!expedition_parts.empty())
        parts.push_back(fmt::format("the Expedition's {}", fmt::join(expedition_parts, ", ")));
    return parts.empty() ? "nothing yet" : fmt::format("{}", fmt::join(parts, ", "));
} catch (const ContentError&) {
    return "";
}

void add_mod_details(Menu& menu, const KnownMod& mod, const std::string& contents,
                     std::span<const KnownMod> known, const ai::Box& box) {
    constexpr float folder_height = 62;
    const ai::Box inner = inset(box, {24, 22});
    add_panel(menu, box, mod.error.empty() ? palette::accent : palette::danger);
    ModParagraphs paragraphs{{mod.def.name, {22, palette::white}},
                             {byline_of(mod), {13.5f, palette::dim_text}}};
    // What is last is cut first, so a long description cannot hide an error.
    add_mod_section(paragraphs, mod.is_on ? "SKIPPED" : "ERROR", palette::danger,
                    {without_folder(mod.error, mod.def.folder)});
    paragraphs.push_back({mod.def.about, mod_text_style, 16});
    add_mod_section(paragraphs, "HOLDS", palette::accent, {contents});
    add_mod_section(paragraphs, "NEEDS", palette::accent,
                    {fmt::format("{}", fmt::join(mod.def.needs, ", "))});
    add_mod_section(paragraphs, "CONFLICTS", palette::flame, conflict_lines(mod, known));
    menu.blocks.push_back({{inner.low, inner.high - Vec2{0, folder_height + 10}}, paragraphs});
    if (!platform::has_shared_files()) return;
    menu.blocks.push_back({{{inner.low.x, inner.high.y - folder_height}, inner.high},
                           {{"FOLDER", {12.5f, palette::accent}},
                            {mod.def.folder.string(), {13.5f, palette::dim_text}, 2}}});
}

void add_mods_overview(Menu& menu, const ModsConfig& mods, const ai::Box& box) {
    add_panel(menu, box, palette::dim_text);
    const auto in_use = std::ranges::count_if(mods.known, &KnownMod::is_in_use);
    const bool can_install = platform::has_shared_files();
    menu.blocks.push_back(
        {inset(box, {24, 22}),
         {{mods.known.empty() ? "No mods yet"
                              : fmt::format("{} of {} in use", in_use, mods.known.size()),
           {22, palette::white}},
          {mods.save_list ? "" : "--no-mods leaves the installed mods out until you quit.",
           {15, palette::flame},
           16},
          {can_install ? "To install a mod, put its folder in"
                       : "Other mods need the desktop game.",
           mod_text_style, 16},
          {can_install ? mods.folder : "", {15, palette::gold}, 2},
          {can_install ? "To make one, run" : "", mod_text_style, 16},
          {can_install ? "toroids new NAME" : "", {15, palette::gold}, 2},
          {"Where two mods set the same thing, the one that is lower in the list wins.",
           mod_text_style, 16},
          {"Scores that are made with a mod rank apart, unless it only adds levels.",
           mod_text_style, 16}}});
}

}  // namespace toroids
