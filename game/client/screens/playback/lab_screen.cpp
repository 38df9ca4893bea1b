// Runs the match in the lab, and carries out the lab's commands.
#include "client/screens/playback/lab_screen.hpp"

#include <fmt/format.h>

#include "client/screens/editor/editor_screen.hpp"
#include "client/screens/main_menu/title_screen.hpp"
#include "client/screens/playback/playback_soundtrack.hpp"
#include "client/screens/playback/replay_screen.hpp"
#include "client/screens/shared/match_drawing.hpp"
#include "client/screens/touch/touch_buttons.hpp"
#include "editor/scene_export.hpp"
#include "platform/capabilities.hpp"
#include "platform/shell.hpp"

namespace toroids {
namespace {

// Returns the message for the player. Throws SaveError, or ContentError if the scene is not a valid
// level.
std::string save_scene(const Match& match, const std::filesystem::path& file) {
    std::error_code ignored;  // replace_file() reports any problem with the path.
    if (std::filesystem::exists(file, ignored))
        throw SaveError(file.string() + " is there already. Choose another name.");
    const std::string text = editor::export_scene(match);
    read_level(parse_toml(text, file.string()), match.content->assets);
    std::filesystem::create_directories(file.parent_path(), ignored);
    replace_file(file, text);
    if (!platform::has_shared_files()) return "Saved. It is among your levels.";
    return fmt::format("Saved. To play it, with the same assets: toroids play {}",
                       platform::shell_word(file));
}

}  // namespace

LabScreen::LabScreen(ClientContext& context, ReplayScreen& replay)
    : Screen(context),
      replay_(&replay),
      replay_session_(std::in_place, replay.player().verifier().history()) {
    replay_session_->seek(replay.player().now());
}

void LabScreen::on_open() {
    LabState& lab = context_.lab;
    if (!replay_) context_.runs.mark_lab_used();
    const World& world = session().match().world;
    if (const auto view = context_.view.spectator.view(world)) {
        lab.zoom_view.wanted_centre = view->centre;
        lab.zoom_view.zoom =
            std::clamp(world.space.size().x / view->size.x, 1.0f, PanZoomView::max_zoom);
    }
    lab.is_paused = true;
    lab.message = {};
    for (const Ship& ship : world.ships) {
        if (!lab.selected && is_flown_by_program(session().match(), ship))
            lab.selected = track_of(ship.id);
    }
    if (context_.config.overlays.shown) {
        lab.scope = LabState::OverlayScope::All;
        lab.layers = context_.config.overlays.chosen;
    }
}

// Looking at the past changes nothing: a live game continues from its latest tick.
void LabScreen::leave() {
    close();
    if (replay_) {
        replay_->seek(session().history().now());
    } else if (context_.runs.is_demo()) {
        show_title(context_);
    } else {
        session().seek(session().history().end());
    }
}

void LabScreen::handle(const UiInput& input) {
    using Kind = UiInput::Kind;
    LabState& lab = context_.lab;
    switch (input.kind) {
        case Kind::Lab: leave(); break;
        case Kind::Pause: lab.is_paused = !lab.is_paused; break;
        case Kind::Interrupt:
            if (has_human_pilot(session().match())) lab.is_paused = true;
            break;
        case Kind::ToggleAutopilot: session().toggle_autopilot(input.seat.value_or(0)); break;
        case Kind::Overlays:
            lab.scope = static_cast<LabState::OverlayScope>((index_of(lab.scope) + 1) % 3);
            break;
        case Kind::Character: {
            OverlaySwitches switches{.shown = true, .chosen = lab.layers};
            switches.press(input.character);
            lab.layers = switches.chosen;
            break;
        }
        default: break;
    }
}

// The panels take touches as clicks, but their own Close is too small for a finger.
TouchLayout LabScreen::touch_layout() {
    TouchLayout layout = Screen::touch_layout();
    layout.add_in_corner(touch_button("CLOSE", UiInput::Kind::Lab), context_.lab.zoom_view.area);
    return layout;
}

void LabScreen::tick(const PlayerInputs& inputs) {
    LabState& lab = context_.lab;
    if (lab.is_paused) {
        refresh_frame(context_);
        return;
    }
    const MatchSession& shown = session();
    const bool was_live = shown.history().is_live();
    advance_match(inputs);
    context_.feedback.add_frame_sounds(shown.frame(), shown.match().content->assets, speed());
    if (shown.time_since_end() == Ticks{}) lab.is_paused = true;
    if (!was_live && shown.history().is_live() && has_human_pilot(shown.match())) {
        lab.is_paused = true;
        lab.message = {"This is the present. Play again, and the controls are yours."};
    }
}

void LabScreen::advance_match(const PlayerInputs& inputs) {
    const Match& match = session().match();
    const auto offset_to_pointer = [&](Point from, Vec2 pixel) {
        return pixel - context_.lab.zoom_view.to_pixels(match.world.space, from);
    };
    UpgradePicks* picks =
        replay_ == nullptr && session().history().is_live() ? &context_.picks : nullptr;
    const SeatCommands commands = commands_from(inputs, match, offset_to_pointer, picks);
    if (replay_) {
        replay_session_->tick(commands, view_options());
    } else {
        context_.runs.tick(commands, view_options());
    }
    collect_notices(context_);
    if (const TimelineEvent* event = find_breakpoint_hit(context_.lab, session().history()))
        stop_at_breakpoint(context_.lab, *event);
}

void LabScreen::execute(const LabCommand& command) {
    if (!is_on_top()) return;
    LabState& lab = context_.lab;
    lab.message = {};
    try {
        std::visit(Overloaded{[&](const MatchEdit& edit) { apply_edit(edit); },
                              [&](lab_command::UndoEdits) { session().undo(); },
                              [&](lab_command::SeekTo target) { seek(target.to); },
                              [&](lab_command::StepOneTick) {
                                  lab.is_paused = true;
                                  advance_match({});
                              },
                              [&](lab_command::ResumeFromHere how) { resume(how.takes_controls); },
                              [&](const lab_command::SaveSceneAsLevel& target) {
                                  lab.message = {save_scene(session().match(), target.file)};
                              },
                              [&](lab_command::OpenEditor how) {
                                  edit_level_of(context_, session().match(), how.takes_scene);
                              },
                              [&](lab_command::RestartLevel) {
                                  seek({});
                                  resume(false);
                              },
                              [&](lab_command::CloseLab) { leave(); }},
                   command);
    } catch (const std::runtime_error& error) {
        lab.message = {error.what(), true};
    }
    refresh_frame(context_);
}

void LabScreen::seek(Ticks tick) {
    context_.lab.is_paused = true;
    session().seek(tick);
    if (session().history().now() > std::max(tick, Ticks{}))
        context_.lab.message = {"A battle this large keeps only its start and its latest moments."};
}

void LabScreen::resume(bool takes_controls) {
    session().resume_from_here();
    const auto& pilots = session().match().pilots;
    if (takes_controls && !pilots.empty() && pilots[0]) session().toggle_autopilot(0);
    context_.lab.is_paused = false;
}

void LabScreen::apply_edit(const MatchEdit& edit) {
    if (session().time_since_end()) throw EditError("To edit, go back to before the end.");
    context_.lab.message = {session().edit(edit)};
}

// The lab's panels take the place of the HUD, and show any notice. Its inspector has each ship's
// long text, so the side panel holds only what is about the whole match.
void LabScreen::draw(Canvas& canvas, float lag) {
    SceneOptions options = scene_options(context_, context_.lab.is_paused ? 0 : lag);
    options.hud = options.banner = false;
    options.zoom_view = context_.lab.zoom_view;
    options.side_panel = match_notes_panel(session().frame());
    session().draw(canvas, options);
}

std::optional<std::string> LabScreen::caption_level() const {
    return replay_ ? replay_->caption_level() : Screen::caption_level();
}

SoundtrackState LabScreen::soundtrack() const {
    return playback_soundtrack(shown_session().frame(), speed(), context_.lab.is_paused,
                               context_.config.settings.volumes);
}

std::string LabScreen::notice() const {
    static constexpr std::array end_conditions{"it was cleared", "it was lost", "time ran out"};
    if (const auto queued = context_.notices.current()) return *queued;
    const Match& match = shown_session().match();
    if (const auto winner = match.world.progress.winner; winner && match.world.duel)
        return fmt::format("The duel is over: {} won.",
                           match.content->level.teams[index_of(*winner)]);
    if (const auto outcome = match.world.progress.outcome)
        return fmt::format("The level is over: {}.", end_conditions.at(index_of(*outcome)));
    if (!shown_session().history().is_live()) return "";
    if (replay_ != nullptr)
        return std::ranges::any_of(match.pilots, is_program)
                   ? "A replay starts no program, so its ship drifts from here. Tab takes it over."
                   : "";
    for (std::size_t seat = 0; seat < match.pilots.size(); ++seat) {
        if (!match.pilots[seat] && !match.world.players[seat].offer.empty())
            return "An upgrade is on offer. Close the lab to choose it.";
    }
    return "";
}

MatchSession& LabScreen::session() { return replay_ ? *replay_session_ : context_.runs.session(); }

const MatchSession& LabScreen::shown_session() const {
    return replay_ ? *replay_session_ : context_.runs.session();
}

ViewOptions LabScreen::view_options() {
    const LabState& lab = context_.lab;
    const Match& match = session().match();
    ViewOptions view = Screen::view_options();
    if (view.spectator_view)
        view.spectator_view = {lab.zoom_view.centre(match.world.space),
                               lab.zoom_view.viewport(match.world.space.size()).units};
    const bool shows_selection = lab.scope == LabState::OverlayScope::Selection && lab.selected;
    view.overlays =
        shows_selection || lab.scope == LabState::OverlayScope::All ? lab.layers : ai::Layers{};
    if (shows_selection) view.only_ship = ship_for_track(match, *lab.selected);
    return view;
}

void LabScreen::on_reloaded(const std::string& message) {
    context_.lab.message = {
        replay_ ? "The file is sound, but a replay keeps the content that it was made with."
                : message};
}

const TimelineEvent* find_breakpoint_hit(const LabState& lab, const MatchHistory& history) {
    for (const TimelineEvent& event : history.latest_events()) {
        if (std::ranges::any_of(lab.breakpoints, [&](const Breakpoint& breakpoint) {
                return breakpoint.is_hit_by(event);
            }))
            return &event;
    }
    return nullptr;
}

void stop_at_breakpoint(LabState& lab, const TimelineEvent& event) {
    lab.is_paused = true;
    lab.selected = event.track;
    lab.message = {"Breakpoint: " + event.text()};
}

}  // namespace toroids
