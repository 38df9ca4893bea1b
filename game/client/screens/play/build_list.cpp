// Lays out the players' upgrades, with a tab for each seat and page.
#include "client/screens/play/build_list.hpp"

#include "client/screens/play/upgrade_card.hpp"
#include "view/palette.hpp"

namespace toroids {
namespace {

constexpr float build_list_left = 400;
constexpr float build_list_right = 1260;
constexpr float build_list_bottom = 706;
constexpr std::size_t build_grid_columns = 3;
constexpr std::size_t kinds_per_build_page = 27;
constexpr std::size_t max_described_kinds = 5;

struct BuildPage {
    std::string name;
    std::vector<UpgradeId> held;
    std::vector<UpgradeStack> stacks;
};

std::vector<BuildPage> build_pages(const SeatBuilds& builds) {
    std::vector<BuildPage> pages;
    for (std::size_t seat = 0; seat < builds.size(); ++seat) {
        const std::vector<UpgradeStack> stacks = stack_upgrades(builds[seat]);
        const std::string name = builds.size() > 1 ? fmt::format("PLAYER {}", seat + 1) : "BUILD";
        for (std::size_t first = 0; first < stacks.size(); first += kinds_per_build_page) {
            const auto shown = std::span(stacks).subspan(
                first, std::min(kinds_per_build_page, stacks.size() - first));
            pages.push_back(
                {first == 0 ? name : "MORE", builds[seat], {shown.begin(), shown.end()}});
        }
    }
    return pages;
}

void add_upgrade_description(Menu& menu, const ai::Box& box, const BuildPage& page,
                             const UpgradeStack& stack, const UpgradeDefs& all) {
    const UpgradeDef& upgrade = all[stack.upgrade];
    add_panel(menu, box, upgrade.icon.colour);
    menu.icons.push_back({upgrade.icon, {box.low.x + 42, (box.low.y + box.high.y) / 2}, 1.8f});
    menu.texts.push_back(
        {box.low + Vec2{84, 13}, title_with_count(stack, all), {16, palette::white}});
    menu.texts.push_back({{box.high.x - 16, box.low.y + 14},
                          rarity_and_family(upgrade),
                          {13.5f, rarity_colour(upgrade.rarity), TextAlign::Right}});
    MenuTextBlock block{{box.low + Vec2{84, 40}, box.high - Vec2{14, 8}},
                        {{upgrade.text, {13.5f, palette::text}}}};
    if (page.stacks.size() > max_described_kinds)
        block.paragraphs.push_back(evolution_hint(all, stack.upgrade, page.held));
    block.paragraphs.back().gap_before = 0;
    menu.blocks.push_back(std::move(block));
}

void add_build_grid(Menu& menu, float top, const BuildPage& page, const UpgradeDefs& all) {
    constexpr float details_height = 112;
    const std::size_t last_row = (page.stacks.size() - 1) / build_grid_columns;
    const auto rows = static_cast<float>(last_row + 1);
    const float pitch = std::min(54.0f, (build_list_bottom - details_height - 6 - top) / rows);
    const ai::Box details = box_at({build_list_left, top + pitch * rows + 6},
                                   {build_list_right - build_list_left, details_height});
    const ai::Box first = box_at({build_list_left, top}, {284, pitch - 4});
    // Until one is selected, the panel describes the latest upgrade.
    const auto describe = [=, &all](const UpgradeStack& stack) {
        return
            [=, &all](Menu& shown) { add_upgrade_description(shown, details, page, stack, all); };
    };
    for (MenuItem& item : menu.items) item.add_details = describe(page.stacks.back());
    for (std::size_t i = 0; i < page.stacks.size(); ++i) {
        const UpgradeStack& stack = page.stacks[i];
        const UpgradeDef& upgrade = all[stack.upgrade];
        const ai::Box box = grid_cell(first, {4, 4}, build_grid_columns, i);
        const Vec2 left{box.low.x, (box.low.y + box.high.y) / 2};
        menu.items.push_back({.style = MenuItem::MenuItemStyle::Frame,
                              .box = box,
                              .label = upgrade.title,
                              .colour = upgrade.icon.colour,
                              .add_details = describe(stack)});
        menu.icons.push_back({upgrade.icon, left + Vec2{24, 0}, 0.9f});
        menu.texts.push_back(
            {left + Vec2{46, -7}, title_with_count(stack, all), {13.5f, palette::text}, 234});
    }
}

}  // namespace

std::string title_with_count(const UpgradeStack& stack, const UpgradeDefs& all) {
    const std::string& title = all[stack.upgrade].title;
    return stack.count > 1 ? fmt::format("{} x{}", title, stack.count) : title;
}

void add_column_and_builds(Menu& menu, float top, const MenuChoices& choices,
                           const SeatBuilds& builds, const UpgradeDefs& all, std::size_t& page) {
    const std::vector<BuildPage> pages = build_pages(builds);
    add_column(menu, top + 40, choices);
    if (pages.empty()) return;
    menu.has_columns = true;
    for (MenuItem& item : menu.items) {
        item.box.low.x = 10;
        item.box.high.x = build_list_left - 14;
    }
    page = std::min(page, pages.size() - 1);
    if (pages.size() > 1 || builds.size() > 1) {
        add_tabs(menu, names_of(pages), page);
        menu.items.back().box = {{build_list_left, top}, {build_list_right, top + 36}};
        top += 44;
    }
    const BuildPage& shown = pages[page];
    if (shown.stacks.size() > max_described_kinds) {
        add_build_grid(menu, top, shown, all);
        return;
    }
    const ai::Box first{{build_list_left, top}, {build_list_right, top + 86}};
    for (std::size_t i = 0; i < shown.stacks.size(); ++i)
        add_upgrade_description(menu, grid_cell(first, {0, 6}, 1, i), shown, shown.stacks[i], all);
}

}  // namespace toroids
