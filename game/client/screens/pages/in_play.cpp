// The two menus that stop a fight: the pause, and the choice of an upgrade.
#include "client/screens/pages.hpp"
#include "view/palette.hpp"

namespace toroids {
namespace {

// What a player has fitted, by icon and name.
void add_build(Menu& menu, const PlayerState& player, const UpgradeDefs& all, float top) {
    constexpr std::size_t most = 7;
    constexpr float pitch = 172;
    std::vector<UpgradeId> kinds;
    for (const UpgradeId upgrade : player.upgrades) {
        if (std::ranges::count(kinds, upgrade) == 0) kinds.push_back(upgrade);
    }
    const auto shown = std::span(kinds).last(std::min(kinds.size(), most));
    float x = board_middle - pitch * (static_cast<float>(shown.size()) - 1) / 2;
    for (const UpgradeId upgrade : shown) {
        const auto count = std::ranges::count(player.upgrades, upgrade);
        menu.emblems.push_back({all[upgrade].icon, {x, top + 18}, 1.2f});
        if (count > 1)
            menu.words.push_back(
                {{x + 24, top + 12}, fmt::format("x{}", count), {13.5f, palette::text}});
        menu.words.push_back({{x, top + 44},
                              all[upgrade].title,
                              {13.5f, palette::quiet, TextAlign::Centre},
                              pitch - 4});
        x += pitch;
    }
}

}  // namespace

Menu pause_page(const MenuContext& facts) {
    using menu_action::SimpleAction;
    const MatchSession& session = facts.career.session();
    const GameContent& content = *session.match().content;
    const auto& players = session.match().world.players;
    Menu menu{.heading = "PAUSED"};
    menu.words.push_back({{board_middle, 116},
                          fmt::format("{}, seed {}", content.level.name, facts.career.run().seed),
                          {17, palette::text, TextAlign::Centre}});
    menu.words.push_back({{board_middle, 152},
                          content.level.hint,
                          {15, palette::quiet, TextAlign::Centre},
                          1100,
                          2});
    add_column(menu, 240,
               {{"RESUME", SimpleAction::Back},
                {"RESTART", SimpleAction::Restart},
                {"OPTIONS", menu_action::OpenScreen{Screen::Options}},
                {way_out(facts), SimpleAction::Title},
                {"QUIT", SimpleAction::Quit}});
    for (std::size_t seat = 0; seat < players.size(); ++seat) {
        const float top = 530 + 84 * static_cast<float>(seat);
        add_build(menu, players[seat], content.assets.upgrades, top);
        if (players.size() > 1 && !players[seat].upgrades.empty())
            menu.words.push_back({{20, top + 10},
                                  fmt::format("P{}", seat + 1),
                                  {15, seat == 0 ? palette::accent : palette::second_seat}});
    }
    add_controls(menu, facts, session.is_for_two_people());
    return menu;
}

Menu upgrade_page(const MenuContext& facts) {
    constexpr Vec2 size{380, 420};
    constexpr float pitch = 404;
    const Match& match = facts.career.session().match();
    const UpgradeDefs& all = match.content->assets.upgrades;
    const PlayerState& player = match.world.players.at(facts.tab);
    Menu menu{.heading = match.world.players.size() > 1
                             ? fmt::format("PLAYER {}: CHOOSE ONE", facts.tab + 1)
                             : "CHOOSE ONE",
              .first = player.offer.size() / 2};
    // At the start of a level there is nothing else to say what is coming.
    if (match.world.now < Ticks{ticks_a_second})
        menu.words.push_back({{board_middle, 112},
                              match.content->level.name + ": " + match.content->level.hint,
                              {15, palette::text, TextAlign::Centre},
                              1200,
                              2});
    float x = board_middle - pitch * (static_cast<float>(player.offer.size()) - 1) / 2;
    for (const UpgradeId id : player.offer) {
        const UpgradeDef& upgrade = all[id];
        const Colour colour = upgrade.icon.colour;
        const bool is_again = std::ranges::count(player.upgrades, id) > 0;
        const auto place = static_cast<std::uint8_t>(menu.items.size());
        menu.items.push_back({.style = MenuItem::ItemStyle::Frame,
                              .box = box_at({x - size.x / 2, 176}, size),
                              .label = upgrade.title,
                              .action = menu_action::PickUpgrade{place},
                              .help = facts.on_controller
                                          ? "A takes it."
                                          : "Enter takes it. So does a click, or its number.",
                              .colour = colour});
        menu.emblems.push_back({upgrade.icon, {x, 290}, 4});
        menu.words.push_back(
            {{x - size.x / 2 + 20, 196}, std::to_string(place + 1), {15, palette::quiet}});
        menu.words.push_back(
            {{x + size.x / 2 - 20, 196},
             capitals(family_names.at(index_of(upgrade.family))) + (is_again ? ", AGAIN" : ""),
             {13.5f, colour, TextAlign::Right}});
        menu.words.push_back(
            {{x, 378}, upgrade.title, {24, palette::white, TextAlign::Centre}, size.x - 20});
        menu.words.push_back(
            {{x, 434}, upgrade.text, {16, palette::text, TextAlign::Centre}, size.x - 40, 6});
        x += pitch;
    }
    add_build(menu, player, all, 630);
    return menu;
}

}  // namespace toroids
