// The debrief's heading and buttons.
#include "client/screens/play/debrief_screen.hpp"

#include "client/screens/main_menu/scores_screen.hpp"
#include "client/screens/play/debrief_report.hpp"
#include "client/screens/play/duel_report.hpp"
#include "client/screens/runs/campaign_unlocks.hpp"
#include "client/screens/shared/common_input.hpp"
#include "view/palette.hpp"

namespace toroids {
namespace {

std::string outcome_heading(const Match& match, const VictoryText& victory) {
    static constexpr std::array headings{"CLEARED", "GAME OVER", "OUT OF TIME"};
    const World& world = match.world;
    const LevelDef& level = match.content->level;
    const MatchOutcome outcome = *world.progress.outcome;
    if (world.players.empty())
        return world.progress.winner
                   ? to_upper_case(level.teams[index_of(*world.progress.winner)]) + " WINS"
                   : "FINISHED";
    if (!victory.heading.empty()) return victory.heading;
    if (outcome == MatchOutcome::Lost && level.objective.protects_target &&
        world.any_player() != nullptr)
        return to_upper_case(match.content->assets.ships.name(*level.target)) + " LOST";
    return headings.at(index_of(outcome));
}

VictoryText victory_text_for(const ClientContext& context) {
    const Campaign rest = rest_of_mod_campaign(context.config, context.runs.level());
    if (!rest.empty() && !level_after_first(rest)) return {"CAMPAIGN COMPLETE"};
    const auto where = context.runs.position();
    if (!where || where->mode->victory_text == nullptr) return {};
    return where->mode->victory_text(context.config, where->index);
}

}  // namespace

Menu DebriefScreen::menu() {
    const RunTracker& runs = context_.runs;
    const Match& match = session().match();
    const bool has_won = match.world.progress.outcome == MatchOutcome::Cleared;
    const VictoryText victory = has_won ? victory_text_for(context_) : VictoryText{};
    Menu menu{.heading = outcome_heading(match, victory),
              .colour = has_won ? palette::accent : palette::danger};

    SharedLevelContent next = runs.level();
    MenuChoices choices;
    if (has_won && runs.next_level()) {
        next = runs.next_level();
        choices.emplace_back("NEXT LEVEL", [this] { play_.play_next_level(); });
    } else if (victory.follow_up) {
        next = victory.follow_up;
        choices.emplace_back(victory.follow_up_label, play_callback(context_, next));
    }
    add_play_again(choices);
    if (const auto table = runs.score_table())
        choices.emplace_back("HIGH SCORES", open_callback<ScoresScreen>(context_, *table));
    choices.emplace_back(play_.level_exit().label, play_.level_exit().leave);
    add_row(menu, 690, choices);
    if (match.content->level.is_duel()) {
        add_duel_report(menu, match);
    } else if (!match.world.players.empty()) {
        add_debrief_report(menu, context_, *next);
    }
    return menu;
}

void DebriefScreen::add_play_again(MenuChoices& choices) {
    const auto where = context_.runs.position();
    const bool has_chosen_seed = where && where->mode->has_chosen_seed;
    choices.emplace_back("PLAY AGAIN", [this, has_chosen_seed] {
        if (has_chosen_seed) context_.runs.choose_random_seed();
        play_.restart();
    });
    if (has_chosen_seed) choices.emplace_back("SAME SEED", [this] { play_.restart(); });
}

void DebriefScreen::handle(const UiInput& input) {
    if (input.kind == UiInput::Kind::Character) {
        press_overlay_key(context_, input.character);
    } else {
        InterruptingMenuScreen::handle(input);
    }
}

}  // namespace toroids
