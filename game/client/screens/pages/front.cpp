// The title screen, and the ways from it into a game.
#include "client/render/hud/hud.hpp"
#include "client/screens/pages.hpp"
#include "view/palette.hpp"

namespace toroids {
namespace {

using menu_action::SimpleAction;

void add_level(Menu& menu, const MenuContext& facts, std::size_t stop, const ai::Box& box) {
    const LevelRef& content = facts.programme.campaign[stop].level;
    const Colour colour = content->assets.art.backdrops[content->level.backdrop].colour;
    const bool is_open = facts.career.is_open(stop);
    const auto line = [&](float down, std::string text, float height, Colour ink) {
        menu.words.push_back({box.low + Vec2{16, down},
                              std::move(text),
                              {height, ink},
                              box.high.x - box.low.x - 26});
    };
    line(16, fmt::format("{}  {}", stop + 1, is_open ? content->level.name : "Locked"), 15,
         is_open ? palette::white : palette::quiet * 0.6f);
    if (!is_open) {
        menu.patches.push_back({box, colour, 0.06f});
        return;
    }
    if (stop == facts.career.frontier()) menu.first = menu.items.size();
    menu.items.push_back({.style = MenuItem::ItemStyle::Frame,
                          .box = box,
                          .label = content->level.name,
                          .action = menu_action::PlayLevel{content},
                          .help = content->level.hint,
                          .colour = colour});
    line(44, content->level.objective.describe(*content), 13.5f, colour);
    if (const LevelRecord* best = facts.career.clearance_of(stop)) {
        line(72, "Best " + spaced(best->score), 13.5f, palette::gold);
        const bool is_long = best->marks.names().size() > 1;
        line(96,
             is_long ? describe_terms(best->difficulty, {}) + ", with help"
                     : describe_terms(best->difficulty, best->marks),
             13.5f, palette::quiet);
    }
}

// In place, in the middle of a column of words.
void add_setting(Menu& menu, float top, const MenuContext& facts, std::string_view key) {
    add_column(menu, top, {{"", SimpleAction::Back}});
    MenuItem item = item_for(option_named(key), facts.programme.settings);
    item.style = MenuItem::ItemStyle::Word;
    item.box = menu.items.back().box;
    item.label = capitals(item.label);
    item.help.clear();
    menu.items.back() = item;
}

GameMode mode_for(const Settings& settings, GameMode alone, GameMode together) {
    return settings.crew == PlayerSetup::Solo ? alone : together;
}

}  // namespace

Menu title_page(const MenuContext& facts) {
    const auto& campaign = facts.programme.campaign;
    const Settings& settings = facts.programme.settings;
    const std::size_t frontier = facts.career.frontier();
    const LevelRef next = campaign[frontier % campaign.size()].level;
    const bool is_under_way = frontier > 0 && frontier < campaign.size();
    Menu menu{.heading = "TOROIDS", .has_logo = true};
    menu.words.push_back({{board_middle, 246},
                          "The world wraps. They know it.",
                          {19, palette::text, TextAlign::Centre}});
    constexpr float top = 292;
    add_column(menu, top,
               {{is_under_way ? "CONTINUE: " + capitals(next->level.name) : "CAMPAIGN",
                 menu_action::PlayLevel{next}},
                {"LEVELS", menu_action::OpenScreen{Screen::Levels}},
                {"ENDLESS", menu_action::OpenScreen{Screen::Endless}}});
    add_setting(menu, top + 3 * column_pitch, facts, "players");
    add_setting(menu, top + 4 * column_pitch, facts, "difficulty");
    add_column(
        menu, top + 5 * column_pitch,
        {{"GALLERY", menu_action::OpenScreen{Screen::Gallery}},
         {"HIGH SCORES",
          menu_action::OpenScreen{Screen::Scores, index_of(mode_for(settings, GameMode::Campaign,
                                                                    GameMode::CampaignCoop))}},
         {"OPTIONS", menu_action::OpenScreen{Screen::Options}},
         {"QUIT", SimpleAction::Quit}});
    add_controls(menu, facts, settings.crew == PlayerSetup::TwoPeople);
    return menu;
}

Menu levels_page(const MenuContext& facts) {
    constexpr std::size_t columns = 4;
    constexpr std::size_t on_a_page = 3 * columns;
    constexpr Vec2 size{294, 124};
    constexpr Vec2 pitch{306, 178};
    const auto& campaign = facts.programme.campaign;
    Menu menu{.heading = "LEVELS"};
    const std::size_t start = facts.tab * on_a_page;
    for (std::size_t stop = start; stop < std::min(campaign.size(), start + on_a_page); ++stop) {
        const std::size_t row = (stop - start) / columns;
        const Vec2 corner{34 + pitch.x * static_cast<float>(stop % columns),
                          152 + pitch.y * static_cast<float>(row)};
        const GameContent& content = *campaign[stop].level;
        if (stop % columns == 0)
            menu.words.push_back(
                {corner - Vec2{0, 30},
                 capitals(content.level.act),
                 {16, content.assets.art.backdrops[content.level.backdrop].colour}});
        add_level(menu, facts, stop, box_at(corner, size));
    }
    MenuChoices choices{{"BACK", SimpleAction::Back},
                        {"YOUR LEVELS", menu_action::OpenScreen{Screen::OwnLevels}}};
    if (start + on_a_page < campaign.size())
        choices.emplace_back("MORE", menu_action::OpenScreen{Screen::Levels, facts.tab + 1});
    add_row(menu, 662, choices);
    return menu;
}

Menu endless_page(const MenuContext& facts) {
    const GameMode mode =
        mode_for(facts.programme.settings, GameMode::Endless, GameMode::EndlessCoop);
    const std::vector<ScoreEntry>& best = facts.career.store().scores().tables.at(index_of(mode));
    Menu menu{.heading = "ENDLESS"};
    menu.words.push_back({{board_middle, 130},
                          facts.programme.endless->level.hint,
                          {19, palette::text, TextAlign::Centre}});
    if (!best.empty())
        menu.words.push_back(
            {{board_middle, 180},
             fmt::format("To beat: {}, in wave {}", spaced(best[0].score), best[0].reached),
             {19, palette::gold, TextAlign::Centre}});
    add_column(menu, 290,
               {{"START", menu_action::PlayLevel{facts.programme.endless}},
                {fmt::format("SEED: {}", facts.career.endless_seed),
                 menu_action::OpenScreen{Screen::Seed}},
                {"NEW SEED", SimpleAction::NewSeed},
                {"HIGH SCORES", menu_action::OpenScreen{Screen::Scores, index_of(mode)}},
                {"BACK", SimpleAction::Back}});
    menu.items[1].help =
        "Give a friend your seed, and you both get the same start and the same upgrades to choose "
        "from.";
    return menu;
}

Menu seed_page(const MenuContext& facts) {
    constexpr Vec2 size{160, 70};
    Menu menu{.heading = "SEED"};
    menu.words.push_back({{board_middle, 160},
                          std::to_string(facts.career.endless_seed),
                          {40, palette::gold, TextAlign::Centre}});
    MenuChoices keys;
    for (const char digit : std::string_view("123456789"))
        keys.emplace_back(std::string(1, digit), menu_action::TypeSeedDigit{digit});
    keys.insert(keys.end(), {{"ERASE", menu_action::TypeSeedDigit{}},
                             {"0", menu_action::TypeSeedDigit{'0'}},
                             {"DONE", SimpleAction::Back}});
    for (std::size_t i = 0; i < keys.size(); ++i) {
        const std::size_t row = i / 3;
        const Vec2 corner{board_middle - 254 + 174 * static_cast<float>(i % 3),
                          270 + 84 * static_cast<float>(row)};
        menu.items.push_back({MenuItem::ItemStyle::Button, box_at(corner, size), keys[i].first,
                              keys[i].second, "Type it, or use these keys."});
    }
    menu.first = keys.size() - 1;
    return menu;
}

Menu scores_page(const MenuContext& facts) {
    const auto mode = static_cast<GameMode>(facts.tab);
    const bool is_endless = mode == GameMode::Endless || mode == GameMode::EndlessCoop;
    Menu menu{.heading = "HIGH SCORES"};
    add_tabs(menu, {"CAMPAIGN", "ENDLESS", "CAMPAIGN CO-OP", "ENDLESS CO-OP"}, facts.tab);
    menu.items.back().help = "Choose a run to watch its replay.";
    const auto row = [&](float top, const std::array<std::string, 6>& cells, Colour colour,
                         float height) {
        constexpr std::array rights{90.0f, 290.0f, 400.0f, 590.0f, 780.0f};
        for (std::size_t i = 0; i < rights.size(); ++i)
            menu.words.push_back(
                {{rights.at(i), top}, cells.at(i), {height, colour, TextAlign::Right}, 185});
        menu.words.push_back({{815, top}, cells.back(), {height, colour}, 440});
    };
    const std::vector<ScoreEntry>& runs = facts.career.store().scores().tables.at(facts.tab);
    const ReplayStore& shelf = facts.career.store().replays();
    if (runs.empty()) {
        menu.words.push_back(
            {{board_middle, 380}, "Nothing yet.", {19, palette::quiet, TextAlign::Centre}});
    } else {
        row(192,
            {"", "SCORE", is_endless ? "WAVE" : "LEVEL", is_endless ? "SEED" : "", "DATE",
             "DIFFICULTY"},
            palette::quiet, 13.5f);
    }
    for (std::size_t i = 0; i < runs.size(); ++i) {
        const ScoreEntry& run = runs[i];
        const Colour colour = run.marks.any() ? palette::quiet : palette::text;
        row(230 + 42 * static_cast<float>(i),
            {std::to_string(i + 1), spaced(run.score), std::to_string(run.reached),
             is_endless ? std::to_string(run.seed) : "", run.date,
             describe_terms(run.difficulty, run.marks)},
            run.id == facts.career.run().id ? palette::gold : colour, 16);
        if (auto parts = shelf.parts_of(run.id); !parts.empty())
            menu.items.push_back(
                {MenuItem::ItemStyle::Frame,
                 box_at({30, 219 + 42 * static_cast<float>(i)}, {1220, 38}), std::to_string(i + 1),
                 menu_action::WatchReplays{std::move(parts)}, "Choose it to watch its replay."});
    }
    MenuChoices choices{{"BACK", SimpleAction::Back}};
    if (const auto last = shelf.last())
        choices.emplace_back("LAST GAME", menu_action::WatchReplays{{*last}});
    add_row(menu, 662, choices);
    return menu;
}

}  // namespace toroids
