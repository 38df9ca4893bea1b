// Runs the match from the players' input.
#include "client/screens/play/play_screen.hpp"

#include "client/screens/expedition/run_screen.hpp"
#include "client/screens/expedition/sector_debrief_screen.hpp"
#include "client/screens/main_menu/title_screen.hpp"
#include "client/screens/play/debrief_screen.hpp"
#include "client/screens/play/pause_screen.hpp"
#include "client/screens/play/upgrade_screen.hpp"
#include "client/screens/playback/lab_screen.hpp"
#include "client/screens/shared/common_input.hpp"
#include "client/screens/shared/match_drawing.hpp"
#include "client/screens/touch/touch_buttons.hpp"

namespace toroids {
namespace {

// The player has this long to see that a wave is over before the upgrade choice opens.
constexpr Ticks offer_delay{55};

}  // namespace

void PlayScreen::begin_level() {
    context_.screens.close_above(*this);
    context_.lab = {};
    context_.picks = {};
    context_.view.spectator = {};
    context_.view.follow = {};
    context_.view.inspected_ship.reset();
    context_.view.start_fade_in();
    refresh_frame(context_);
    offer_age_ = offer_delay;  // An offer at the start of a level opens at once.
}

void PlayScreen::handle(const UiInput& input) {
    using Kind = UiInput::Kind;
    switch (input.kind) {
        case Kind::Pause:
        case Kind::Interrupt: pause(); break;
        case Kind::ToggleAutopilot: toggle_autopilot(input); break;
        case Kind::Overlays: toggle_overlays(context_); break;
        case Kind::Character: press_overlay_key(context_, input.character); break;
        case Kind::Inspect:
        case Kind::Tap: pick_inspected_ship(context_, input); break;
        case Kind::Hover:
        case Kind::Click:
            // A pointer that aims the gun passes over every enemy in turn.
            if (!context_.config.settings.mouse_aim) pick_inspected_ship(context_, input);
            break;
        case Kind::Lab: open_lab(); break;
        default: break;
    }
}

TouchLayout PlayScreen::touch_layout() {
    const bool has_overlays = context_.config.overlays.shown;
    TouchLayout layout = Screen::touch_layout();
    layout.add_bottom_row({touch_button("PAUSE", UiInput::Kind::Pause),
                           touch_button("AI", UiInput::Kind::Overlays, has_overlays)});
    add_flight_controls(layout, session(), has_overlays);
    return layout;
}

void PlayScreen::tick(const PlayerInputs& inputs) {
    if (offer_upgrade()) return;
    advance_match(inputs);
    const MatchSession& played = session();
    if (const TimelineEvent* event = find_breakpoint_hit(context_.lab, played.history())) {
        open_lab();
        stop_at_breakpoint(context_.lab, *event);
        return;
    }
    context_.feedback.add_frame_sounds(played.frame(), played.match().content->assets, speed());
    context_.feedback.add_play_effects(played.frame(), context_.config.settings);
    if (!played.has_finished()) return;
    context_.runs.save_replay();
    if (!context_.runs.is_expedition_fight()) {
        context_.screens.open<DebriefScreen>(context_, *this);
    } else if (context_.expedition.report()) {
        context_.screens.open<SectorDebriefScreen>(context_, *this);
    } else {
        show_expedition(context_);
    }
}

bool PlayScreen::offer_upgrade() {
    const Match& match = session().match();
    std::optional<std::size_t> chooser;
    bool is_on_offer = false;
    for (std::size_t seat = match.pilots.size(); seat-- > 0;) {
        if (match.pilots[seat] || match.world.players[seat].offer.empty() ||
            match.world.player_ship(static_cast<PlayerSeat>(seat)) == nullptr)
            continue;
        is_on_offer = true;
        if (!context_.picks.at(seat)) chooser = seat;
    }
    offer_age_ = is_on_offer ? offer_age_ + Ticks{1} : Ticks{};
    if (!chooser || offer_age_ < offer_delay) return false;
    context_.screens.open<UpgradeScreen>(context_, *this, *chooser);
    return true;
}

void PlayScreen::advance_match(const PlayerInputs& inputs) {
    const Match& match = session().match();
    const PlayerInput& first = inputs[0];
    const ai::Controls& keys = first.command.controls;
    context_.view.spectator.tick(match.world,
                                 limited(first.move_direction + Vec2{keys.turn, -keys.thrust}, 1),
                                 first.command.fire);

    const Space& space = match.world.space;
    const ArenaProjection projection = arena_projection(context_);
    const auto offset_to_pointer = [&](Point from, Vec2 pixel) {
        return pixel - projection.to_pixels(space, from);
    };
    UpgradePicks* picks = session().history().is_live() ? &context_.picks : nullptr;
    context_.runs.tick(commands_from(inputs, match, offset_to_pointer, picks), view_options());
    collect_notices(context_);
}

void PlayScreen::draw(Canvas& canvas, float lag) {
    draw_fade_and_notice(context_, draw_match(context_, canvas, lag, {.has_banner = true}), lag);
}

SoundtrackState PlayScreen::soundtrack() const {
    const Frame& frame = context_.runs.session().frame();
    return {.line = frame.radio_line,
            .intensity = frame.intensity,
            .volumes = context_.config.settings.volumes};
}

void PlayScreen::on_match_restarted() {
    // The person who saved the file needs time to get back to the controls.
    pause_for_human();
}

void PlayScreen::pause_for_human() {
    if (is_on_top() && has_human_pilot(session().match())) pause();
}

void PlayScreen::pause() { context_.screens.open<PauseScreen>(context_, *this); }

void PlayScreen::restart() {
    context_.runs.restart();
    begin_level();
}

void PlayScreen::play_next_level() {
    context_.runs.start_next_level();
    begin_level();
}

void PlayScreen::toggle_autopilot(const UiInput& input) {
    session().toggle_autopilot(input.seat.value_or(0));
    // The next tick asks again, if a person still has an upgrade to choose.
    for (const Screen* screen : context_.screens.top_to_bottom()) {
        if (dynamic_cast<const UpgradeScreen*>(screen) != nullptr) context_.screens.remove(*screen);
    }
}

void PlayScreen::open_lab(bool stays_paused) {
    context_.screens.close_above(*this);
    if (stays_paused) pause();
    context_.screens.open<LabScreen>(context_);
}

void play_level(ClientContext& context, SharedLevelContent level, VariantNames variant) {
    context.runs.start(std::move(level), std::move(variant));
    context.screens.close_all();
    context.screens.open<PlayScreen>(
        context, LeaveLevelChoice{"TITLE SCREEN", [&context] { show_title(context); }});
}

void play_trial(ClientContext& context, const Screen& menu, const std::string& menu_name,
                const SharedLevelContent& trial) {
    const auto go_back = [&context, &menu, overlays = context.config.overlays] {
        start_menu_demo(context);
        context.screens.close_above(menu);
        context.config.overlays = overlays;
        context.notices.clear();
    };
    context.config.overlays = {.shown = true, .chosen = trial->level.overlays};
    context.runs.start_trial(trial);
    context.screens.open<PlayScreen>(context, LeaveLevelChoice{"BACK TO " + menu_name, go_back});
    context.notices.add(trial->level.about);
}

MenuCallback play_callback(ClientContext& context, SharedLevelContent level) {
    return [&context, chosen = std::move(level)] { play_level(context, chosen); };
}

}  // namespace toroids
