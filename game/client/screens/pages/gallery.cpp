// Long lists of levels: the trials, each of which shows one technique, and the user's own.
#include "client/screens/pages.hpp"
#include "view/palette.hpp"

namespace toroids {
namespace {

// `button(i)` gives the label, the action and the help for each of `count` levels.
template <class Button>
void add_page_of(Menu& menu, menu_action::OpenScreen page, std::size_t count, MenuChoices foot,
                 Button button) {
    constexpr std::size_t columns = 3;
    constexpr Vec2 size{400, 36};
    constexpr Vec2 pitch{408, 42};
    const std::size_t start = page.tab * levels_on_a_page;
    for (std::size_t i = start; i < std::min(count, start + levels_on_a_page); ++i) {
        const std::size_t row = (i - start) / columns;
        MenuItem& item = menu.items.emplace_back(button(i));
        item.style = MenuItem::ItemStyle::Button;
        item.box = box_at({32 + pitch.x * static_cast<float>(i % columns),
                           108 + pitch.y * static_cast<float>(row)},
                          size);
    }
    if (start + levels_on_a_page < count)
        foot.emplace_back("MORE", menu_action::OpenScreen{page.screen, page.tab + 1});
    add_row(menu, 662, foot);
}

}  // namespace

Menu gallery_page(const MenuContext& facts) {
    const std::vector<LevelRef>& gallery = facts.programme.gallery;
    Menu menu{.heading = "GALLERY"};
    add_page_of(menu, {Screen::Gallery, facts.tab}, gallery.size(),
                {{"BACK", menu_action::SimpleAction::Back}}, [&](std::size_t i) {
                    const LevelDef& level = gallery[i]->level;
                    return MenuItem{.label = level.name,
                                    .action = menu_action::ShowTrial{gallery[i]},
                                    .help = level.about};
                });
    return menu;
}

Menu own_levels_page(const MenuContext& facts) {
    using menu_action::SimpleAction;
    const UserLevels& own = facts.programme.own;
    Menu menu{.heading = "YOUR LEVELS"};
    add_page_of(
        menu, {Screen::OwnLevels, facts.tab}, own.entries.size(),
        {{"BACK", SimpleAction::Back}, {"LOOK AGAIN", SimpleAction::Reread}}, [&](std::size_t i) {
            const auto& [name, content, fault] = own.entries[i];
            if (!content)
                return MenuItem{.label = name + " (has a fault)",
                                .action = SimpleAction::Reread,
                                .help = fault,
                                .colour = palette::danger};
            const LevelDef& level = content->level;
            return MenuItem{.label = level.name.empty() ? name : level.name,
                            .action = menu_action::PlayLevel{content},
                            .help = fmt::format("mine/{}. {}", name,
                                                level.about.empty() ? level.hint : level.about)};
        });
    if (!own.entries.empty()) {
        for (MenuItem& item : menu.items) {
            if (item.help.empty()) item.help = "These are the files in " + own.folder;
        }
        return menu;
    }
    menu.words.push_back({{board_middle, 300},
                          "None yet. A level is one TOML file, in",
                          {19, palette::text, TextAlign::Centre}});
    menu.words.push_back({{board_middle, 345}, own.folder, {16, palette::gold, TextAlign::Centre}});
    menu.words.push_back(
        {{board_middle, 410},
         "Or press F2 in any game, and save that moment from the lab's Scene menu.",
         {16, palette::quiet, TextAlign::Centre}});
    return menu;
}

}  // namespace toroids
