// Plays a replay, and opens the lab on it.
#include "client/screens/playback/replay_screen.hpp"

#include "client/screens/playback/lab_screen.hpp"
#include "client/screens/playback/playback_soundtrack.hpp"
#include "client/screens/shared/match_drawing.hpp"
#include "client/screens/touch/touch_buttons.hpp"

namespace toroids {

ReplayScreen::ReplayScreen(ClientContext& context, const std::shared_ptr<const Replay>& replay,
                           std::vector<std::filesystem::path> later_parts)
    : Screen(context),
      player_(replay, Screen::view_options()),
      later_parts_(std::move(later_parts)) {
    if (replay->is_truncated) context.notices.add(replay->truncation_notice());
}

void ReplayScreen::close_on_error(const std::function<void()>& work) {
    try {
        work();
    } catch (const ReplayError& error) {
        context_.notices.add(error.what());
        close();
    }
}

void ReplayScreen::seek(Ticks tick) {
    close_on_error([&] { player_.seek(tick, view_options()); });
}

void ReplayScreen::handle(const UiInput& input) {
    using Kind = UiInput::Kind;
    switch (input.kind) {
        case Kind::Pause:
        case Kind::Back: close(); break;
        case Kind::Lab: wants_lab_ = true; break;
        case Kind::Overlays:
            if (!player_.toggle_annotations(view_options()))
                context_.notices.add("In a replay, the overlays are in the lab: F2.");
            break;
        default:
            close_on_error([&] { player_.handle(input, ui_viewport(context_), view_options()); });
    }
}

TouchLayout ReplayScreen::touch_layout() {
    using Kind = UiInput::Kind;
    const Viewport ui = ui_viewport(context_);
    TouchLayout layout = Screen::touch_layout();
    layout.text_area.high.y = ui.to_pixels(ui.units - Vec2{0, ReplayPlayer::strip_height}).y;
    layout.add_bottom_row({touch_button("BACK", Kind::Back), touch_button("-5 s", Kind::Left),
                           touch_button("PAUSE", Kind::Confirm, !player_.is_moving()),
                           touch_button("+5 s", Kind::Right), touch_button("SLOWER", Kind::Down),
                           touch_button("FASTER", Kind::Up),
                           touch_button("LAB", Kind::Lab, wants_lab_)});
    return layout;
}

void ReplayScreen::tick(const PlayerInputs& /*inputs*/) {
    if (verify_for_lab()) return;
    if (player_.is_at_end() && !player_.is_paused && !wants_lab_ && !later_parts_.empty()) {
        play_next_part();
        return;
    }
    close_on_error([&] {
        if (player_.tick(view_options()))
            context_.feedback.add_frame_sounds(player_.frame(), player_.assets(), speed());
    });
}

bool ReplayScreen::verify_for_lab() {
    // This many ticks verify a level in a few seconds, and are too few to drop a frame.
    constexpr float ticks_verified = 24;
    player_.verify(static_cast<int>((wants_lab_ ? 8.0f : 1.0f) * ticks_verified / speed()));
    const ReplayVerifier& verifier = player_.verifier();
    const bool is_lab_due = verifier.is_finished() && std::exchange(wants_lab_, false);
    if (verifier.mismatch() && (is_lab_due || !has_reported_mismatch_)) {
        has_reported_mismatch_ = true;
        context_.notices.add("This replay plays as it was filmed, but the lab cannot open in it: " +
                             *verifier.mismatch() + ".");
        return false;
    }
    if (!is_lab_due) return false;
    context_.lab = {};
    context_.screens.open<LabScreen>(context_, *this);
    return true;
}

void ReplayScreen::play_next_part() {
    close();
    if (ReplayScreen* next = watch_replays(context_, later_parts_))
        next->player_.speed = player_.speed;
}

void ReplayScreen::draw(Canvas& canvas, float lag) {
    SceneOptions options = scene_options(context_, player_.is_moving() ? lag : 0);
    options.centre = camera_centre(context_, player_.frame(), options.lag);
    const Painter ui = player_.draw(canvas, options);
    draw_screen_notice(context_, ui, ReplayPlayer::strip_height);
}

SoundtrackState ReplayScreen::soundtrack() const {
    return playback_soundtrack(player_.frame(), speed(), !player_.is_moving(),
                               context_.config.settings.volumes);
}

ReplayScreen* watch_replays(ClientContext& context,
                            const std::vector<std::filesystem::path>& files) try {
    return &context.screens.open<ReplayScreen>(
        context, std::make_shared<const Replay>(read_replay(files.front())),
        std::vector(files.begin() + 1, files.end()));
} catch (const ReplayError& error) {
    context.notices.add(error.what());
    return nullptr;
}

}  // namespace toroids
