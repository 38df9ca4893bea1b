#include "client/screens/game_client.hpp"

namespace toroids {
namespace {

// Time to watch the last explosion, and to let go of the fire button.
constexpr Ticks debrief_delay{130};
// And to see that the wave is over, before the cards come up.
constexpr Ticks offer_delay{55};
constexpr Ticks notice_time{7 * ticks_a_second};
constexpr float fastest_heard = 2;
constexpr float menu_intensity = 0.2f;

}  // namespace

GameClient::GameClient(GameConfig programme, SaveStore& store)
    : programme_(std::move(programme)),
      store_(store),
      career_(programme_, store),
      known_sounds_(programme_.endless->assets.sounds) {
    if (programme_.first) {
        career_.start(programme_.first);
        enter_level();
    } else {
        show_title();
    }
    if (programme_.replay) watch(programme_.replay);
    since_start_ = to_ticks(curtain_seconds);  // a new window is transition enough
    collect_notices();
}

void GameClient::open(Screen screen, std::size_t tab) {
    if (screen == Screen::Gallery && programme_.gallery.empty()) load_gallery();
    if (screen == Screen::OwnLevels) load_own_levels(tab);
    pages_.push_back({screen, tab});
    pages_.back().selected = menu().first;
    is_seed_new_ = true;
}

void GameClient::load_gallery() try {
    if (programme_.load_gallery) programme_.gallery = programme_.load_gallery();
} catch (const ContentError& error) {
    report_fault(error.what());
}

// With one more than that page holds, to know whether another follows it.
void GameClient::load_own_levels(std::size_t page) {
    if (programme_.load_own)
        programme_.own = programme_.load_own((page + 1) * levels_on_a_page + 1);
}

void GameClient::show_title() {
    career_.start_demo();
    pages_.clear();
    open(Screen::Title);
    if (const auto before = std::exchange(before_exhibit_, std::nullopt)) {
        std::tie(pages_, programme_.overlays) = *before;
        notices_.clear();
    }
    study_ = {};
    since_start_ = {};
}

void GameClient::enter_level() {
    pages_.clear();
    study_ = {};
    spectator_ = {};
    career_.session().refresh(viewing());
    picks_ = {};
    offered_for_ = offer_delay;
    since_start_ = {};
}

Menu GameClient::menu() const {
    return page_for(screen(), {programme_, career_, rebinder_,
                               pages_.empty() ? 0 : pages_.back().tab, surround.on_controller});
}

ControlScheme GameClient::scheme() const {
    const Settings& chosen = settings();
    return {chosen.bindings,  session().is_for_two_people(), chosen.mouse_aim, chosen.twin_stick,
            chosen.auto_fire, rebinder_.slot().has_value()};
}

ViewOptions GameClient::viewing() const {
    ViewOptions viewing{programme_.overlays.active(), surround.quality, settings().comfort};
    const World& world = session().match().world;
    viewing.gaze = spectator_.gaze(world);
    if (screen() != Screen::Lab) return viewing;
    if (viewing.gaze)
        viewing.gaze = {study_.lens.centre, study_.lens.viewport(world.torus.size()).units};
    const bool is_choosy = study_.scope == LabState::OverlayScope::Selection;
    const bool shows =
        is_choosy ? study_.selected.has_value() : study_.scope == LabState::OverlayScope::All;
    viewing.overlays = shows ? study_.layers : ai::Layers{};
    if (shows && is_choosy) viewing.only = ship_for(session().match(), *study_.selected);
    return viewing;
}

float GameClient::speed() const {
    if (screen() == Screen::Playing) return settings().speed_factor();
    if (is_stopped()) return 1;
    if (screen() == Screen::Lab) return study_.speed;
    return screen() == Screen::Replay ? projector().speed : 1;
}

std::string GameClient::notice() const {
    if (!fault_.empty()) return fault_ + " (The last good version is still in use.)";
    if (!notices_.empty()) return notices_.front();
    return screen() == Screen::Lab ? lab_notice() : "";
}

void GameClient::notify(const std::string& notice) {
    if (std::ranges::count(notices_, notice) == 0) notices_.push_back(notice);
}

// The world plays on behind the title and the debrief.
bool GameClient::is_stopped() const {
    if (screen() == Screen::Lab) return study_.is_paused;
    if (screen() == Screen::Replay) return !projector().is_moving();
    return !pages_.empty() && pages_.front().screen != Screen::Title &&
           pages_.front().screen != Screen::Debrief;
}

// Returns whether a person is now choosing.
bool GameClient::offer_upgrades() {
    const Match& match = session().match();
    std::optional<std::size_t> chooser;
    bool is_on_offer = false;
    for (std::size_t seat = match.pilots.size(); seat-- > 0;) {
        if (match.pilots[seat] || match.world.players[seat].offer.empty() ||
            match.world.ship_in(static_cast<PlayerSeat>(seat)) == nullptr)
            continue;
        is_on_offer = true;
        if (!picks_.at(seat)) chooser = seat;
    }
    offered_for_ = is_on_offer ? offered_for_ + Ticks{1} : Ticks{};
    if (!chooser || offered_for_ < offer_delay) return false;
    open(Screen::Upgrade, *chooser);
    return true;
}

Command GameClient::command_of(std::size_t seat, const PlayerInput& helm) {
    const Match& match = session().match();
    const Ship* ship = match.world.ship_in(static_cast<PlayerSeat>(seat));
    if (ship == nullptr || (screen() != Screen::Playing && screen() != Screen::Lab)) return {};
    const Torus& torus = match.world.torus;
    std::optional<Vec2> to_pointer;
    if (helm.pointer && screen() == Screen::Lab) {
        to_pointer = *helm.pointer - study_.lens.to_pixels(torus, ship->body.at);
    } else if (helm.pointer) {
        to_pointer = Viewport::fit(torus.size(), surround.pixels).to_units(*helm.pointer) -
                     torus.coordinates(ship->body.at);
    }
    Command command = command_for(helm, *ship, type_of(*ship, *match.content), to_pointer);
    if (!is_reviewing() && session().history().is_live())
        command.pick = std::exchange(picks_.at(seat), std::nullopt);
    return command;
}

void GameClient::collect_cues(const Frame& frame, const Assets& assets) {
    if (speed() > fastest_heard) return;
    for (SoundCue cue : frame.sounds) {
        const auto known = known_sounds_.find(assets.sounds.name(cue.sound));
        if (!known) continue;
        cue.sound = *known;
        sounds_.push_back(cue);
    }
    if (screen() != Screen::Playing) return;
    if (settings().rumble)
        rumbles_.insert(rumbles_.end(), frame.rumbles.begin(), frame.rumbles.end());
    if (auto beat = heartbeat_.tick(frame.tension)) {
        // It keeps a time of its own, so it gives way to the music.
        if (settings().volumes.music > 0) beat->gain = 0.4f * (1 - frame.intensity);
        sounds_.push_back(*beat);
    }
    hit_stop_ = hit_stop_ || std::ranges::count(frame.effects, VisualEffect::Kind::Jolt,
                                                &VisualEffect::kind) > 0;
}

// The window names the first, and standard error has them all. Each is shown once.
void GameClient::show_warnings(const Warnings& warnings) {
    Warnings fresh;
    for (const std::string& warning : warnings) {
        if (shown_warnings_.insert(warning).second) fresh.push_back(warning);
    }
    if (fresh.empty()) return;
    notify(fresh.front() + (fresh.size() > 1 ? " ('toroids check' lists the others.)" : ""));
    warnings_.insert(warnings_.end(), fresh.begin(), fresh.end());
}

void GameClient::collect_notices() {
    const GameContent& content = *career_.session().latest_content();
    show_warnings(content.assets.warnings);
    show_warnings(content.warnings);
    for (std::string& warning : live_session().take_warnings())
        warnings_.push_back(std::move(warning));
    for (const std::string& notice : store_.take_notices()) {
        warnings_.push_back("toroids: " + notice);
        notices_.push_back(notice);
    }
}

void GameClient::tick(const PlayerInputs& helms) {
    legend_time_left_ = std::max(Ticks{}, legend_time_left_ - Ticks{1});
    since_start_ += Ticks{1};
    if (!pages_.empty()) pages_.back().age += Ticks{1};
    if (!notices_.empty()) notice_age_ += Ticks{1};
    if (notice_age_ >= notice_time) {
        notices_.pop_front();
        notice_age_ = {};
    }
    if (screen() == Screen::Lab) {
        run_lab(helms);
    } else if (screen() == Screen::Replay) {
        run_replay();
    } else if (!is_stopped() && !(pages_.empty() && offer_upgrades())) {
        run_game(helms);
    }
}

void GameClient::run_game(const PlayerInputs& helms) {
    const PlayerInput helm = screen() == Screen::Playing ? helms[0] : PlayerInput{};
    const ai::Controls& keys = helm.command.controls;
    spectator_.tick(session().match().world,
                    limited(helm.course + Vec2{keys.turn, -keys.thrust}, 1), helm.command.fire);
    run_tick(helms);
    if (screen() == Screen::Lab) return;  // by a breakpoint
    const bool is_over = session().time_since_end() >= debrief_delay;
    if (is_over && career_.is_demo()) career_.start_demo();
    if (!pages_.empty()) return;
    collect_cues(session().frame(), session().match().content->assets);
    if (!is_over) return;
    career_.keep_replay();
    open(Screen::Debrief);
}

void GameClient::run_tick(const PlayerInputs& helms) {
    std::array<Command, most_seats> commands;
    for (std::size_t seat = 0; seat < commands.size(); ++seat)
        commands.at(seat) = command_of(seat, helms.at(seat));
    if (is_reviewing()) {
        screening_->review->tick(commands, viewing());
    } else {
        career_.tick(commands, viewing());
    }
    collect_notices();
    if (screen() == Screen::Playing || screen() == Screen::Lab) watch_breakpoints();
}

SoundtrackState GameClient::soundtrack() const {
    const Frame& frame = screen() == Screen::Replay ? projector().frame() : session().frame();
    SoundtrackState track{.intensity = menu_intensity, .volumes = settings().volumes};
    if (screen() == Screen::Options) {
        track.line = voice_check_;
    } else if (screen() == Screen::Lab || screen() == Screen::Replay) {
        // Speech cannot keep to another pace.
        if (speed() == 1) track.line = frame.line;
        track.held = is_stopped();
        track.intensity = is_stopped() ? std::nullopt : std::optional(frame.intensity);
    } else if (screen() == Screen::Playing || is_stopped()) {
        track.line = frame.line;
        track.held = is_stopped();
        track.intensity =
            screen() == Screen::Paused ? std::nullopt : std::optional(frame.intensity);
    }
    return track;
}

}  // namespace toroids
