// Lays out a page of mods beside the details of the one that is selected.
#include "client/screens/mods/mods_screen.hpp"

#include "client/screens/content_reload.hpp"
#include "client/screens/mods/mod_details.hpp"
#include "client/screens/mods/mod_levels_screen.hpp"
#include "view/palette.hpp"

namespace toroids {
namespace {

constexpr std::size_t mods_per_page = 9;
constexpr ai::Box first_mod_row{{24, 112}, {592, 166}};
constexpr ai::Box mod_details_area{{608, 112}, {1256, 646}};

// Returns the entries of the user's list, which leaves out the command line's mods.
std::vector<ModSwitch> switches_of(std::span<const KnownMod> mods) {
    std::vector<ModSwitch> list;
    for (const KnownMod& mod : mods) {
        if (mod.origin != ModOrigin::CommandLine) list.push_back({mod.def.id, mod.is_on});
    }
    return list;
}

// Returns why two neighbours cannot change places, or nothing if they can.
std::optional<std::string> obstacle_to_swap(const KnownMod& upper, const KnownMod& lower) {
    if (upper.origin == ModOrigin::CommandLine || lower.origin == ModOrigin::CommandLine)
        return "A mod that --mod gave keeps its place.";
    const auto names_upper = [&](const std::string& name) { return upper.def.is_called(name); };
    if (upper.is_on && lower.is_on && std::ranges::any_of(lower.def.needs, names_upper))
        return fmt::format("{} needs {}, so it stays below it.", lower.def.name, upper.def.name);
    return std::nullopt;
}

const char* mod_switch_help(const KnownMod& mod) {
    if (mod.is_on) return "Choose it to turn it off. No save is lost.";
    return mod.error.empty() ? "Choose it to turn it on."
                             : "It cannot be used. The panel says why.";
}

void add_mod_row_text(Menu& menu, const KnownMod& mod, const ai::Box& box) {
    const ModStatus status = status_of(mod);
    const float width = box.high.x - box.low.x;
    menu.texts.push_back({box.low + Vec2{18, 19},
                          mod.def.name,
                          {16, mod.is_in_use() ? palette::white : palette::dim_text},
                          width - 56 - 12 * static_cast<float>(status.word.size())});
    menu.texts.push_back(
        {box.low + Vec2{width - 16, 20}, status.word, {14, status.colour, TextAlign::Right}});
}

}  // namespace

Menu ModsScreen::menu() {
    const ModsConfig& mods = context_.config.mods;
    Menu menu{.heading = "MODS"};
    MenuChoices choices{back_choice(), {"LOOK AGAIN", [this] { reread_content(context_); }}};
    add_page_choice(choices, mods.known.size(), mods_per_page, page_);
    if (!mods.levels.empty())
        choices.emplace_back("MODS' LEVELS", open_callback<ModLevelsScreen>(context_));
    add_row(menu, bottom_row_top + 4, choices);
    const ai::Box area = mods.known.empty() ? ai::Box{{240, 190}, {1040, 560}} : mod_details_area;
    for (MenuItem& button : menu.items)
        button.add_details = [this, area](Menu& shown) {
            add_mods_overview(shown, context_.config.mods, area);
        };
    if (!mods.known.empty()) menu.initial_selection = menu.items.size();
    const std::size_t start = page_ * mods_per_page;
    for (std::size_t i = start; i < std::min(mods.known.size(), start + mods_per_page); ++i)
        add_mod_row(menu, i);
    return menu;
}

void ModsScreen::add_mod_row(Menu& menu, std::size_t index) {
    constexpr float button_width = 50;
    const KnownMod& mod = context_.config.mods.known[index];
    const ai::Box row = grid_cell(first_mod_row, {0, 6}, 1, index % mods_per_page);
    const ai::Box box{row.low, row.high - Vec2{2 * (button_width + 6), 0}};
    const std::size_t first_item = menu.items.size();
    const auto toggle = [index](std::vector<KnownMod>& list) {
        list.at(index).is_on = !list.at(index).is_on;
    };
    menu.items.push_back(
        {.style = MenuItem::MenuItemStyle::Frame,
         .box = box,
         .label = mod.def.name,
         .on_choose = [this, index, toggle] { change_list(index, RowItem::Switch, toggle); },
         .help = mod_switch_help(mod),
         .colour = mod.error.empty() ? palette::accent : palette::danger});
    if (mod.origin == ModOrigin::CommandLine) {
        menu.items.back().help = "--mod gave this mod, so it stays on until you quit.";
        menu.items.back().is_enabled = false;
    }
    add_mod_row_text(menu, mod, box);
    const ai::Box button{{box.high.x + 6, row.low.y}, {box.high.x + 6 + button_width, row.high.y}};
    add_move_button(menu, index, RowItem::Earlier, button);
    add_move_button(menu, index, RowItem::Later, grid_cell(button, {6, 0}, 2, 1));
    for (MenuItem& item : std::span(menu.items).subspan(first_item)) {
        item.add_details = [this, index](Menu& shown) {
            const std::vector<KnownMod>& known = context_.config.mods.known;
            add_mod_details(shown, known[index], contents_of(known[index]), known,
                            mod_details_area);
        };
    }
}

void ModsScreen::add_move_button(Menu& menu, std::size_t index, RowItem kind, const ai::Box& box) {
    const std::vector<KnownMod>& known = context_.config.mods.known;
    const bool is_later = kind == RowItem::Later;
    const std::size_t other = is_later ? index + 1 : index - 1;
    std::optional<std::string> obstacle = is_later ? "It is already last." : "It is already first.";
    if (other < known.size())
        obstacle = obstacle_to_swap(known[std::min(index, other)], known[std::max(index, other)]);
    const bool can_move = !obstacle;
    const auto swap = [index, other](std::vector<KnownMod>& list) {
        std::swap(list.at(index), list.at(other));
    };
    menu.items.push_back(
        {.style = MenuItem::MenuItemStyle::Frame,
         .box = box,
         .label = (is_later ? "Later: " : "Earlier: ") + known[index].def.name,
         .on_choose = [this, index, kind, swap] { change_list(index, kind, swap); },
         .help = obstacle.value_or(
             fmt::format("Move it {}. Where two mods set the same thing, the lower one wins.",
                         is_later ? "down" : "up")),
         .is_enabled = can_move});
    menu.pictures.emplace_back([at = lerp(box.low, box.high, 0.5f), tip = is_later ? 5.0f : -5.0f,
                                can_move](const Painter& painter, float /*time*/) {
        painter.path({at + Vec2{-10, -tip}, at + Vec2{0, tip}, at + Vec2{10, -tip}},
                     {can_move ? palette::text : palette::dim_text * 0.35f, 2.4f});
    });
}

void ModsScreen::change_list(std::size_t index, RowItem item,
                             const std::function<void(std::vector<KnownMod>&)>& change) try {
    const ModsConfig& mods = context_.config.mods;
    const std::filesystem::path folder = mods.known[index].def.folder;
    std::vector<KnownMod> changed = mods.known;
    change(changed);
    mods.save_list(switches_of(changed));
    // A list that the game cannot switch to must not take effect at the next start.
    if (!reread_content(context_)) mods.save_list(switches_of(mods.known));
    const auto moved = std::ranges::find_if(
        mods.known, [&](const KnownMod& mod) { return mod.def.folder == folder; });
    if (moved == mods.known.end()) return;
    const auto place = static_cast<std::size_t>(moved - mods.known.begin());
    page_ = place / mods_per_page;
    select(menu().initial_selection + place % mods_per_page * index_of(RowItem::Count) +
           index_of(item));
} catch (const std::runtime_error& error) {
    context_.notices.add_and_log(error.what());
}

const std::string& ModsScreen::contents_of(const KnownMod& mod) {
    const auto [entry, is_new] = contents_.try_emplace(mod.def.folder);
    if (is_new) entry->second = describe_mod_contents(mod.def.folder);
    return entry->second;
}

}  // namespace toroids
