// After a level: how it went, what the enemy tried, what worked, and what is to come.
#include "client/render/hud/hud.hpp"
#include "client/screens/pages.hpp"
#include "sim/modes/objectives.hpp"
#include "sim/modes/scoring.hpp"
#include "view/palette.hpp"

namespace toroids {
namespace {

using menu_action::SimpleAction;

constexpr float left = 50;
constexpr float right = 690;
constexpr float column = 540;
constexpr float debrief_top = 226;

void add_heading(Menu& menu, Vec2 at, std::string text) {
    menu.words.push_back({at, std::move(text), {15, palette::accent}, column});
    menu.patches.push_back({box_at(at + Vec2{0, 26}, {column, 2}), palette::accent, 0.3f});
}

void add_note(Menu& menu, float y, std::string title, std::string detail) {
    menu.words.push_back({{right, y}, std::move(title), {17, palette::white}, column});
    menu.words.push_back({{right, y + 30}, std::move(detail), {15, palette::quiet}, column, 2});
}

std::string hits(int count) { return fmt::format("{} hit{}", count, count == 1 ? "" : "s"); }

void add_summary(Menu& menu, const MenuContext& facts) {
    const RunTracker& career = facts.career;
    const World& world = career.session().match().world;
    const PlayerState all = totals_of(world);
    const int seconds = (world.now - *career.session().time_since_end()).count / ticks_a_second;
    std::string score = "Score " + spaced(all.score);
    if (world.players.size() > 1)
        score += fmt::format(" ({} + {})", spaced(world.players[0].score),
                             spaced(world.players[1].score));
    if (const auto mode = career.mode()) {
        if (career.run().score > all.score) score += "     Run " + spaced(career.run().score);
        if (const auto place = career.store().scores().place_of(*mode, career.run().id))
            score += fmt::format("     Number {} in the top ten", *place);
    }
    const bool is_endless = !career.session().match().content->level.objective.can_be_won();
    const std::string endless =
        fmt::format("Wave {}     Seed {}     ", world.progress.waves_started, career.run().seed);
    menu.words.push_back({{board_middle, 116}, score, {20, palette::gold, TextAlign::Centre}});
    menu.words.push_back(
        {{board_middle, 160},
         fmt::format("{}Time {}:{:02}     Accuracy {}%     {}", is_endless ? endless : "",
                     seconds / 60, seconds % 60, 100 * all.hits / std::max(1, all.shots),
                     describe_terms(world.difficulty, career.run().marks)),
         {15, palette::quiet, TextAlign::Centre}});
}

void add_tried(Menu& menu, const PloyStatistics& debrief, const EnemyPloys& ploys) {
    constexpr std::size_t most_rows = 8;
    add_heading(menu, {left, debrief_top}, "WHAT THEY TRIED");
    float y = debrief_top;
    const auto row = [&](std::string title, std::string tries, std::string landed,
                         const TextStyle& type) {
        menu.words.push_back({{left, y}, std::move(title), type, 330});
        menu.words.push_back(
            {{left + 430, y}, std::move(tries), {type.height, type.colour, TextAlign::Right}});
        menu.words.push_back(
            {{left + column, y}, std::move(landed), {type.height, type.colour, TextAlign::Right}});
        y += 40;
    };
    row("", "TIMES", "HITS", {13.5f, palette::quiet});
    y += 8;
    const std::vector<PloyStatistics::PloyTally> tried = debrief.ranked(ploys);
    if (tried.empty()) row("Nothing, this time", "", "", {17, palette::text});
    for (const auto& [ploy, tries, landed] :
         std::span(tried).first(std::min(tried.size(), most_rows)))
        row(ploys[ploy].title, std::to_string(tries), std::to_string(landed),
            {17, landed > 0 ? palette::flame : palette::text});
    if (debrief.accidents() > 0)
        row("Rocks and mishaps", "", std::to_string(debrief.accidents()), {17, palette::quiet});
}

void add_worked(Menu& menu, const PloyStatistics& debrief, const EnemyPloys& ploys) {
    const std::vector<PloyStatistics::PloyTally> tried = debrief.ranked(ploys);
    const int most = tried.empty() ? 0 : tried.front().hits;
    add_heading(menu, {right, debrief_top}, "WHAT WORKED ON YOU");
    if (debrief.accidents() > most) {
        add_note(menu, debrief_top + 48, "Rocks and mishaps: " + hits(debrief.accidents()),
                 "A nudge is free. It is speed that hurts.");
    } else if (most > 0) {
        const EnemyPloy& ploy = ploys[tried.front().ploy];
        add_note(menu, debrief_top + 48, ploy.title + ": " + hits(most), ploy.counter);
    } else {
        add_note(menu, debrief_top + 48, "Nothing", "Not a scratch.");
    }
}

// `next` is the level that the first button leads to.
void add_coming(Menu& menu, const MenuContext& facts, const GameContent& next) {
    const MatchSession& session = facts.career.session();
    const Match& match = session.match();
    float y = debrief_top + 168;
    add_heading(menu, {right, y}, "WHAT THEY WILL TRY NEXT");
    y += 48;
    auto coming = session.debrief().to_come(next, facts.programme.settings.difficulty);
    if (const auto favourite = favourite_tactic(match.world);
        favourite && &next == facts.career.level().get()) {
        std::string name = next.level.tactics.name(*favourite);
        std::ranges::replace(name, '_', ' ');
        add_note(menu, y, "The director's favourite: " + name,
                 "It did best against you. Fly the same way, and it will be again.");
        y += 98;
        coming.resize(std::min<std::size_t>(coming.size(), 1));
    } else if (coming.empty()) {
        add_note(menu, y, "Nothing", "There are only rocks.");
    }
    for (const PloyStatistics::PloyTally& tally : coming) {
        const EnemyPloy& ploy = next.assets.ploys[tally.ploy];
        const bool is_advised_above =
            tally.hits > 0 && tally.hits >= session.debrief().accidents() &&
            tally.ploy == session.debrief().ranked(next.assets.ploys).front().ploy;
        add_note(menu, y, ploy.title + (tally.tries > 0 ? ", again" : ""),
                 is_advised_above ? "It worked, and they know it." : ploy.counter);
        y += 98;
    }
}

std::string heading_of(const MenuContext& facts) {
    static constexpr std::array headings{"CLEARED", "GAME OVER", "OUT OF TIME"};
    const Match& match = facts.career.session().match();
    const World& world = match.world;
    const LevelDef& level = match.content->level;
    const MatchOutcome outcome = *world.progress.outcome;
    if (world.players.empty())
        return world.progress.winner
                   ? capitals(level.teams[index_of(*world.progress.winner)]) + " WINS"
                   : "FINISHED";
    if (outcome == MatchOutcome::Cleared &&
        facts.career.level() == facts.programme.campaign.back().level)
        return "THE WORLD IS YOURS";
    const LevelRef next = facts.career.next_level();
    if (outcome == MatchOutcome::Cleared && next && next->level.act != level.act)
        return capitals(level.act) + " IS YOURS";
    if (outcome == MatchOutcome::Lost && level.objective.protects_target &&
        world.any_player() != nullptr)
        return capitals(match.content->assets.ships.name(*level.target)) + " LOST";
    return headings.at(index_of(outcome));
}

}  // namespace

Menu debrief_page(const MenuContext& facts) {
    const MatchSession& session = facts.career.session();
    const Match& match = session.match();
    const bool has_won = match.world.progress.outcome == MatchOutcome::Cleared;
    Menu menu{.heading = heading_of(facts), .colour = has_won ? palette::accent : palette::danger};

    LevelRef next = facts.career.level();
    MenuChoices choices;
    if (has_won && facts.career.next_level()) {
        next = facts.career.next_level();
        choices.emplace_back("NEXT LEVEL", SimpleAction::Next);
    } else if (has_won && facts.career.level() == facts.programme.campaign.back().level) {
        next = facts.programme.endless;
        choices.emplace_back("ON TO ENDLESS", menu_action::PlayLevel{next});
    }
    if (facts.career.level() == facts.programme.endless) {
        choices.insert(choices.end(), {{"PLAY AGAIN", SimpleAction::Reroll},
                                       {"SAME SEED", SimpleAction::Restart}});
    } else {
        choices.emplace_back("PLAY AGAIN", SimpleAction::Restart);
    }
    if (const auto mode = facts.career.mode())
        choices.emplace_back("HIGH SCORES",
                             menu_action::OpenScreen{Screen::Scores, index_of(*mode)});
    choices.emplace_back(way_out(facts), SimpleAction::Title);
    add_row(menu, 690, choices);
    if (match.world.players.empty()) return menu;

    add_summary(menu, facts);
    add_tried(menu, session.debrief(), match.content->assets.ploys);
    add_worked(menu, session.debrief(), match.content->assets.ploys);
    add_coming(menu, facts, *next);
    return menu;
}

}  // namespace toroids
