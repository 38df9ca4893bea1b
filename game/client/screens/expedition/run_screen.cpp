// Applies the choices between fights, and moves between the run's menus and its fights.
#include "client/screens/expedition/run_screen.hpp"

#include "client/screens/expedition/hangar_screen.hpp"
#include "client/screens/expedition/missing_mods_screen.hpp"
#include "client/screens/expedition/run_pause_screen.hpp"
#include "client/screens/main_menu/title_screen.hpp"
#include "client/screens/mods/mods_in_use.hpp"
#include "client/screens/play/play_screen.hpp"
#include "client/screens/touch/touch_buttons.hpp"

namespace toroids {
namespace {

void resume_with_mods_in_use(ClientContext& context) try {
    // Another copy of the game may have finished the run while the player was being asked.
    if (context.store.expedition() == nullptr) return;
    context.expedition.resume();
    const RunMarks marks = mod_marks(context.expedition.def().assets);
    if (!std::ranges::includes(context.expedition.saved().marks.mods, marks.mods))
        context.notices.add(
            fmt::format("If you go on, this run is marked with the {}.", describe_mods(marks)));
    show_expedition(context);
    if (auto* fight = dynamic_cast<PlayScreen*>(&context.screens.top())) fight->pause_for_human();
} catch (const ContentError& error) {
    context.notices.add_and_log(error.what());
}

}  // namespace

Menu RunScreen::menu() {
    const ExpeditionTracker& expedition = context_.expedition;
    const ExpeditionDef& def = expedition.def();
    const Run& run = expedition.run();
    RunView view{.def = def,
                 .run = run,
                 .choices = choices_of(def, run),
                 .labels = labels_of(expedition.saved(), is_autopilots_turn()),
                 .apply = [this](const RunChoice& choice) { apply(choice); },
                 .show_build = open_callback<RunPauseScreen>(context_),
                 .leave = [this] { show_title(context_); },
                 .names_keys = !context_.window.touch};
    if (outcome_) return event_outcome_menu(view, *outcome_, [this] { dismiss_outcome(); });
    if (is_autopilots_turn()) view.preferred = autopilots_choice_;
    switch (run.phase) {
        case RunPhase::Map: return map_menu(view, previews_);
        case RunPhase::RunEvent: return event_menu(view);
        case RunPhase::Reward: return reward_menu(view);
        case RunPhase::Depot: return depot_menu(view);
        case RunPhase::Fight:
        case RunPhase::Won:
        case RunPhase::Lost: break;
    }
    const auto to_hangar = [this] {
        show_title(context_);
        open_hangar(context_);
    };
    return run_end_menu(def, expedition.saved(),
                        {{"NEW RUN", to_hangar}, {"TITLE SCREEN", view.leave}});
}

std::string RunScreen::caption_label() const {
    return outcome_ ? "outcome" : run_phase_names.at(index_of(context_.expedition.run().phase));
}

bool RunScreen::is_autopilots_turn() const {
    const ExpeditionTracker& expedition = context_.expedition;
    if (outcome_) return expedition.is_all_autopilot();
    return !expedition.run().is_over() && expedition.is_autopilots_turn();
}

void RunScreen::handle(const UiInput& input) {
    if (input.kind == UiInput::Kind::ToggleAutopilot) {
        context_.expedition.toggle_autopilot(input.seat.value_or(0));
        begin_menu();
    } else if (input.kind == UiInput::Kind::Character && input.character >= '1' &&
               input.character <= '9') {
        choose_numbered_item(static_cast<std::size_t>(input.character - '1'));
    } else {
        MenuScreen::handle(input);
    }
}

// The cards of a reward or a depot, and an event's options, are numbered.
void RunScreen::choose_numbered_item(std::size_t index) {
    const Run& run = context_.expedition.run();
    const bool is_card = run.is_by_turns() && index < run.offer.size();
    if (!is_card && run.phase != RunPhase::RunEvent) return;
    const Menu shown = menu();
    if (index >= shown.items.size()) return;
    const MenuItem& item = shown.items[index];
    if (item.style == MenuItem::MenuItemStyle::Frame && item.is_enabled) choose(item.on_choose);
}

void RunScreen::navigate(const UiInput& input) {
    const Run& run = context_.expedition.run();
    const bool is_by_turns = !outcome_ && run.seats.size() > 1 &&
                             !context_.expedition.saved().has_autopilot_partner &&
                             run.is_by_turns();
    if (!is_by_turns || !input.seat || input.seat == run.active_seat) MenuScreen::navigate(input);
}

MenuScreen::TouchBar RunScreen::touch_bar() {
    const ExpeditionTracker& expedition = context_.expedition;
    if (expedition.run().is_over()) return {};
    TouchBar bar{"PAUSE"};
    if (is_autopilots_turn() && expedition.is_all_autopilot())
        bar.others.push_back(touch_button("AUTOPILOT", UiInput::Kind::ToggleAutopilot, true));
    return bar;
}

void RunScreen::go_back() {
    if (context_.expedition.run().is_over()) {
        show_title(context_);
    } else {
        context_.screens.open<RunPauseScreen>(context_);
    }
}

bool RunScreen::accepts_choice() const {
    constexpr Ticks quiet_time{15};
    return age() - menu_began_at_ >= quiet_time && !is_autopilots_turn();
}

void RunScreen::tick(const PlayerInputs& inputs) {
    // The autopilot's choice is selected for this long before it is made.
    constexpr Ticks watching_time{2 * ticks_per_second};
    MenuScreen::tick(inputs);
    if (!is_autopilots_turn()) return;
    if (!outcome_ && !autopilots_choice_) {
        const ExpeditionTracker& expedition = context_.expedition;
        autopilots_choice_ = context_.runs.programs().choose(expedition.def(), expedition.run(),
                                                             expedition.saved().id);
        if (!autopilots_choice_) return;
        select(menu().initial_selection);
    }
    if (age() - menu_began_at_ < watching_time) return;
    context_.feedback.add_sound(SoundId::MenuPick);
    if (outcome_) {
        dismiss_outcome();
    } else {
        apply(*std::exchange(autopilots_choice_, std::nullopt));
    }
}

void RunScreen::apply(const RunChoice& choice) {
    ExpeditionTracker& expedition = context_.expedition;
    const Run before = expedition.run();
    const Run& run = expedition.run();
    if (const auto effects = expedition.choose(choice))
        outcome_ = {*current_sector(expedition.def(), before).event,
                    std::get<run_choice::EventOption>(choice).index, *effects};
    if (std::holds_alternative<run_choice::TakeUpgrade>(choice))
        context_.feedback.add_sound(SoundId::Upgrade);
    if (run.phase == RunPhase::Fight) {
        show_expedition(context_);
        return;
    }
    const bool is_same_menu = run.phase == before.phase && run.active_seat == before.active_seat;
    if (!is_same_menu || is_autopilots_turn()) {
        begin_menu();
    } else if (!std::holds_alternative<run_choice::Action>(choice)) {
        // After a purchase or a sale, another upgrade has moved under the selection.
        menu_began_at_ = age();
    }
}

void RunScreen::dismiss_outcome() {
    outcome_.reset();
    begin_menu();
}

void RunScreen::begin_menu() {
    autopilots_choice_.reset();
    menu_began_at_ = age();
    select(menu().initial_selection);
}

void RunScreen::on_content_replaced() {
    previews_.clear();
    autopilots_choice_.reset();
    outcome_.reset();
}

void show_expedition(ClientContext& context) try {
    const bool is_fighting = context.expedition.run().phase == RunPhase::Fight;
    if (!is_fighting) {
        start_menu_demo(context);
        context.screens.close_all();
        context.screens.open<RunScreen>(context);
        return;
    }
    context.runs.start_sector();
    context.screens.close_all();
    context.screens.open<PlayScreen>(
        context, LeaveLevelChoice{"SAVE AND LEAVE", [&context] { show_title(context); }});
} catch (const ContentError& error) {
    show_title(context);
    context.notices.add_and_log(error.what());
}

void start_expedition(ClientContext& context, const RunSetup& setup, bool is_daily) try {
    context.expedition.start(setup, is_daily);
    show_expedition(context);
} catch (const ContentError& error) {
    context.notices.add_and_log(error.what());
}

void resume_expedition(ClientContext& context) {
    const std::vector<std::string>& needs = context.store.expedition()->needs;
    if (missing_mods(needs, context.config.endless->assets).empty()) {
        resume_with_mods_in_use(context);
    } else {
        context.screens.open<MissingModsScreen>(context, needs,
                                                [&context] { resume_with_mods_in_use(context); });
    }
}

}  // namespace toroids
