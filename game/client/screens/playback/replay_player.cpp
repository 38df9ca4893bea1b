// Steps and seeks through a replay's frames, and draws the progress bar.
#include "client/screens/playback/replay_player.hpp"

#include <fmt/format.h>

#include "client/screens/lab_state.hpp"
#include "view/palette.hpp"

namespace toroids {
namespace {

constexpr Ticks seek_step{5 * ticks_per_second};

ai::Box progress_bar_box(const Viewport& ui) {
    const float top = ui.units.y - ReplayPlayer::strip_height + 12;
    return {{30, top}, {ui.units.x - 30, top + 9}};
}

}  // namespace

ReplayPlayer::ReplayPlayer(std::shared_ptr<const Replay> replay, const ViewOptions& view)
    : replay_(std::move(replay)), verifier_(*replay_, ReplayVerifier::ReplayVerifyDepth::Hashes) {
    load_frame(view);
    scene_.tick(frame_, assets(), view.quality);
}

void ReplayPlayer::load_frame(const ViewOptions& view) {
    if (const ReplaySegment& segment = replay_->segment_at(now_); &segment != segment_) {
        frames_ = segment.frames();
        annotations_ = segment.annotations();
        segment_ = &segment;
    }
    frame_ = frames_.at(static_cast<std::size_t>((now_ - segment_->first).count));
    if (shows_annotations_) add_annotations();
    apply_accessibility(frame_, assets(), view.accessibility);
}

void ReplayPlayer::add_annotations() {
    const ai::DebugSink debug(frame_.overlay, {layers::states});
    for (const auto& annotation :
         annotations_.at(static_cast<std::size_t>((now_ - segment_->first).count))) {
        if (!annotation) continue;
        const auto ship =
            std::ranges::find(frame_.ships, index_of(annotation->ship), &ShipView::id);
        draw_annotation(*annotation, frame_.space,
                        ship != frame_.ships.end() ? std::optional(ship->motion.at) : std::nullopt,
                        debug);
    }
}

bool ReplayPlayer::toggle_annotations(const ViewOptions& view) {
    shows_annotations_ = !shows_annotations_;
    load_frame(view);
    return replay_->has_annotations();
}

bool ReplayPlayer::tick(const ViewOptions& view) {
    if (!is_moving()) return false;
    now_ += Ticks{1};
    load_frame(view);
    scene_.tick(frame_, assets(), view.quality);
    return true;
}

void ReplayPlayer::seek(Ticks tick, const ViewOptions& view) {
    now_ = std::clamp(tick, Ticks{}, replay_->end());
    load_frame(view);
    scene_.jump_to(frame_, assets());
}

void ReplayPlayer::handle(const UiInput& input, const Viewport& ui, const ViewOptions& view) {
    using Kind = UiInput::Kind;
    const auto seek_to_fraction = [&](float along_bar) {
        seek(to_ticks(along_bar * to_seconds(replay_->end())), view);
    };
    const auto play_or_pause = [&] {
        is_paused = is_moving();
        if (is_at_end()) seek({}, view);
    };
    const ai::Box bar = progress_bar_box(ui);
    const Vec2 at = ui.to_units(input.pixel);
    switch (input.kind) {
        case Kind::Left: seek(now_ - seek_step, view); break;
        case Kind::Right: seek(now_ + seek_step, view); break;
        case Kind::Up: speed = speed_after(speed, 1); break;
        case Kind::Down: speed = speed_after(speed, -1); break;
        case Kind::Confirm: play_or_pause(); break;
        case Kind::Character:
            if (input.character >= '0' && input.character <= '9')
                seek_to_fraction(static_cast<float>(input.character - '0') / 10);
            break;
        case Kind::Click:
        case Kind::Tap:
            if (at.y < ui.units.y - strip_height) {
                play_or_pause();
            } else {
                seek_to_fraction((at.x - bar.low.x) / (bar.high.x - bar.low.x));
            }
            break;
        default: break;
    }
}

void ReplayPlayer::verify(int ticks) {
    for (; ticks > 0 && !verifier_.is_finished(); --ticks) verifier_.step();
}

std::string ReplayPlayer::lab_hint(bool on_touch) const {
    if (verifier_.mismatch()) return "No lab: the game has changed";
    if (verifier_.is_finished()) return on_touch ? "" : "F2 lab";
    return fmt::format("{} ({}% checked)", on_touch ? "Lab" : "F2 lab",
                       100LL * verifier_.reached().count / (replay_->end().count + 1));
}

void ReplayPlayer::draw_bar(const Painter& ui, bool on_touch) const {
    const Painter painter = ui.on_layer(DrawLayer::Topmost);
    const ai::Box bar = progress_bar_box(ui.viewport);
    const Vec2 size = bar.high - bar.low;
    const float played = to_seconds(now_) / std::max(to_seconds(replay_->end()), tick_seconds);
    painter.box({0, ui.size().y - strip_height}, {ui.size().x, strip_height}, palette::panel,
                0.85f);
    painter.box(bar.low, size, palette::dim_text, 0.3f);
    painter.box(bar.low, {size.x * played, size.y}, palette::accent, 0.9f);

    const float top = bar.high.y + 15;
    const std::string speed_text = is_paused ? "paused" : fmt::format("{:g}x", speed);
    painter.text({bar.low.x, top},
                 fmt::format("{} / {}  {}", clock_time(now_), clock_time(replay_->end()),
                             is_at_end() ? "end" : speed_text),
                 {15, palette::white});
    painter.text({bar.high.x, top},
                 (on_touch ? "Tap the bar to seek   "
                           : "Arrows seek and speed   Enter pause   Esc leave   ") +
                     lab_hint(on_touch),
                 {13.5f, palette::dim_text, TextAlign::Right});
}

Painter ReplayPlayer::draw(Canvas& canvas, const SceneOptions& options) const {
    const Painter ui = scene_.draw(canvas, frame_, assets(), options);
    draw_bar(ui, options.touch.has_value());
    return ui;
}

}  // namespace toroids
