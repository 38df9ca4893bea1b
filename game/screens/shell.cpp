#include "screens/shell.hpp"

#include <fmt/core.h>

#include "render/hud.hpp"
#include "view/palette.hpp"

namespace toroids {
namespace {

using Kind = Request::Kind;

// Time to watch the last explosion, and to let go of the fire button.
constexpr Ticks verdict_delay{100};
// The legend explains itself for this long after an overlay key, and then gets out of the way.
constexpr Ticks legend_time{6 * ticks_a_second};
// The title's demo skips its empty opening.
constexpr int demo_head_start = 8 * ticks_a_second;
constexpr float title_intensity = 0.2f;

}  // namespace

Shell::Shell(Programme programme) : programme_(std::move(programme)) {
    if (programme_.first) {
        play(programme_.first);
    } else {
        show_title();
    }
}

void Shell::show(Screen screen) {
    screen_ = screen;
    selected_ = 0;
    under_sound_menu_.reset();
    voice_check_.reset();
}

void Shell::show_title() {
    const Assets& assets = programme_.endless->assets;
    session_.emplace(programme_.endless, Setup{.seed = programme_.setup.seed + ++demos_},
                     assets.ships[assets.player_ship].brain, nullptr);
    for (int i = 0; i < demo_head_start; ++i) session_->tick({}, {}, {});
    show(Screen::Title);
}

void Shell::play(LevelRef level) {
    session_.emplace(std::move(level), programme_.setup, programme_.pilot, programme_.log);
    if (!programme_.fixed_seed) ++programme_.setup.seed;
    show(Screen::Playing);
}

LevelRef Shell::next_level() const {
    const auto& campaign = programme_.campaign;
    const auto current = std::ranges::find(campaign, session_->match().content);
    return current != campaign.end() && current + 1 != campaign.end() ? *(current + 1) : nullptr;
}

Menu Shell::verdict() const {
    const Match& match = session_->match();
    const World& world = match.world;
    const Outcome outcome = *world.progress.outcome;
    static constexpr std::array headings{"CLEARED", "GAME OVER", "OUT OF TIME"};
    Menu menu{headings.at(index_of(outcome)),
              outcome == Outcome::Cleared ? palette::accent : palette::danger};
    if (world.players.empty()) {
        menu.heading = "FINISHED";
        if (world.progress.winner)
            menu.lines = {match.content->level.teams[index_of(*world.progress.winner)] + " wins"};
    } else {
        const Player& player = world.players.front();
        const int seconds = (world.now - *session_->time_since_end()).count / ticks_a_second;
        const int wave = world.progress.waves_started;
        menu.lines = {"Score " + spaced(player.score),
                      fmt::format("{}Time {}:{:02}     Rocks {}     Accuracy {}%",
                                  wave > 0 ? fmt::format("Wave {}     ", wave) : "", seconds / 60,
                                  seconds % 60, player.rocks_destroyed,
                                  100 * player.hits / std::max(1, player.shots))};
    }
    if (outcome == Outcome::Cleared && next_level()) {
        menu.items.push_back({Choice::NextLevel, "NEXT LEVEL"});
    } else if (outcome == Outcome::Cleared && !programme_.campaign.empty() &&
               match.content == programme_.campaign.back()) {
        menu.items.push_back({Choice::Endless, "ON TO ENDLESS"});
    }
    menu.items.insert(
        menu.items.end(),
        {{Choice::Restart, "PLAY AGAIN"}, {Choice::Title, "TITLE SCREEN"}, {Choice::Quit, "QUIT"}});
    return menu;
}

Menu Shell::menu() const {
    static constexpr std::array difficulties{"DIFFICULTY: EASY", "DIFFICULTY: NORMAL",
                                             "DIFFICULTY: HARD"};
    if (under_sound_menu_) return sound_menu(programme_.preferences);
    switch (screen_) {
        case Screen::Title:
            return {.heading = "TOROIDS",
                    .items = {{Choice::Campaign, "CAMPAIGN"},
                              {Choice::Endless, "ENDLESS"},
                              {Choice::Difficulty,
                               difficulties.at(index_of(programme_.setup.difficulty))},
                              {Choice::Sound, "SOUND"},
                              {Choice::Quit, "QUIT"}}};
        case Screen::Paused:
            return {"PAUSED",
                    palette::text,
                    {},
                    {{Choice::Resume, "RESUME"},
                     {Choice::Restart, "RESTART"},
                     {Choice::Sound, "SOUND"},
                     {Choice::Title, "TITLE SCREEN"},
                     {Choice::Quit, "QUIT"}}};
        case Screen::Verdict: return verdict();
        default: return {};
    }
}

void Shell::choose(Choice choice) {
    Difficulty& difficulty = programme_.setup.difficulty;
    switch (choice) {
        case Choice::Campaign: play(programme_.campaign.front()); break;
        case Choice::Endless: play(programme_.endless); break;
        case Choice::Difficulty:
            difficulty =
                static_cast<Difficulty>((index_of(difficulty) + 1) % difficulty_names.size());
            break;
        case Choice::Sound: under_sound_menu_ = std::exchange(selected_, 0); break;
        case Choice::Effects:
        case Choice::Voice:
        case Choice::Music:
        case Choice::Captions: set_sound(choice, 1, true); break;
        case Choice::Back: leave_sound_menu(); break;
        case Choice::Resume: show(Screen::Playing); break;
        case Choice::Restart: play(session_->match().content); break;
        case Choice::NextLevel: play(next_level()); break;
        case Choice::Title: show_title(); break;
        case Choice::Quit: show(Screen::Closed); break;
    }
}

void Shell::set_sound(Choice choice, int step, bool wraps) {
    adjust(programme_.preferences, choice, step, wraps);
    if (choice != Choice::Voice) return;
    // Each has a time of its own, before any match's, so that it is heard as a new line.
    voice_check_ = {.began = (voice_check_ ? voice_check_->began : Ticks{}) - Ticks{1},
                    .seconds = 1.5f,
                    .text = "Radio check.",
                    .timbre = session_->match().content->assets.radio.control};
}

void Shell::leave_sound_menu() {
    selected_ = *std::exchange(under_sound_menu_, std::nullopt);
    voice_check_.reset();
}

void Shell::go_back() {
    if (under_sound_menu_) {
        leave_sound_menu();
    } else if (screen_ == Screen::Playing || screen_ == Screen::Paused) {
        show(screen_ == Screen::Playing ? Screen::Paused : Screen::Playing);
    } else if (screen_ == Screen::Verdict) {
        show_title();
    } else if (screen_ == Screen::Title) {
        selected_ = menu().items.size() - 1;  // on to QUIT, without taking it
    }
}

void Shell::handle(Request request) {
    const std::vector<MenuItem> items = menu().items;
    switch (request.kind) {
        case Kind::Up:
        case Kind::Down:
            if (items.empty()) break;
            selected_ =
                (selected_ + (request.kind == Kind::Up ? items.size() - 1 : 1)) % items.size();
            sounds_.push_back({SoundId::MenuMove});
            break;
        case Kind::Confirm:
            if (items.empty()) break;
            sounds_.push_back({SoundId::MenuPick});
            choose(items[selected_].choice);
            break;
        case Kind::Left:
        case Kind::Right:
            // In play these are only the turn keys, and there is no need for a new frame.
            if (!under_sound_menu_ || items[selected_].choice == Choice::Back) return;
            set_sound(items[selected_].choice, request.kind == Kind::Left ? -1 : 1, false);
            sounds_.push_back({SoundId::MenuPick});
            break;
        case Kind::Pause: go_back(); break;
        case Kind::Interrupt:
            if (screen_ == Screen::Playing) show(Screen::Paused);
            break;
        case Kind::Autopilot:
            if (screen_ == Screen::Playing || screen_ == Screen::Paused)
                session_->toggle_autopilot();
            break;
        case Kind::Overlays:
            programme_.overlays.shown = !programme_.overlays.shown;
            legend_time_left_ = legend_time;
            break;
        case Kind::OverlayKey:
            programme_.overlays.press(request.key);
            legend_time_left_ = legend_time;
            break;
        case Kind::Quit: show(Screen::Closed); break;
        case Kind::FullScreen: break;
    }
    session_->refresh(programme_.overlays.active());
}

void Shell::tick(const Command& command, const Quality& quality) {
    legend_time_left_ = std::max(Ticks{}, legend_time_left_ - Ticks{1});
    if (screen_ == Screen::Paused || screen_ == Screen::Closed) return;
    session_->tick(screen_ == Screen::Playing ? command : Command{}, programme_.overlays.active(),
                   quality);
    const bool is_over = session_->time_since_end() >= verdict_delay;
    if (screen_ == Screen::Title && is_over && !under_sound_menu_) {
        const std::size_t selected = selected_;
        show_title();
        selected_ = selected;
    }
    if (screen_ != Screen::Playing) return;

    const Frame& frame = session_->frame();
    sounds_.insert(sounds_.end(), frame.sounds.begin(), frame.sounds.end());
    if (auto beat = heartbeat_.tick(frame.tension)) {
        // It keeps a time of its own, so it gives way to the music.
        if (programme_.preferences.volumes.music > 0) beat->gain = 0.4f * (1 - frame.intensity);
        sounds_.push_back(*beat);
    }
    hit_stop_ =
        hit_stop_ || std::ranges::count(frame.effects, Effect::Kind::Jolt, &Effect::kind) > 0;
    if (is_over) show(Screen::Verdict);
}

Soundtrack Shell::soundtrack() const {
    const Frame& frame = session_->frame();
    Soundtrack track{.volumes = programme_.preferences.volumes};
    if (under_sound_menu_) {
        track.intensity = title_intensity;
        track.line = voice_check_;
    } else if (screen_ == Screen::Title) {
        track.intensity = title_intensity;
    } else if (screen_ == Screen::Paused) {
        track.held = true;
        track.line = frame.line;
    } else {
        track.intensity = frame.intensity;
        if (screen_ == Screen::Playing) track.line = frame.line;
    }
    return track;
}

void Shell::draw(Canvas& canvas, float lag, const Quality& quality, bool controller) const {
    const OverlaySwitches& overlays = programme_.overlays;
    const bool playing = screen_ == Screen::Playing;
    // Overlays are for reading, so under them a menu shrinks to one line.
    const bool studying = !playing && overlays.shown;
    const Legend legend{overlays.chosen, legend_time_left_ > Ticks{}};
    const float dimmed = screen_ == Screen::Title ? 0.5f : 0.3f;
    const Pen page = session_->draw(
        canvas, {.lag = screen_ == Screen::Paused ? 0 : lag,
                 .brightness = playing || studying ? 1 : dimmed,
                 .hud = screen_ != Screen::Title,
                 .banner = playing,
                 .captions = programme_.preferences.captions && (playing || studying),
                 .legend = overlays.shown ? std::optional(legend) : std::nullopt,
                 .quality = quality});
    if (playing || screen_ == Screen::Closed) return;  // neither has a menu
    if (studying) {
        draw_menu_strip(page, menu(), selected_);
    } else if (screen_ == Screen::Title && !under_sound_menu_) {
        draw_title(page, menu(), selected_, to_seconds(session_->frame().now) - lag);
    } else {
        draw_menu(page, menu(), selected_);
    }
    if (!overlays.shown && (screen_ == Screen::Title || screen_ == Screen::Paused))
        draw_controls(page, controller);
}

std::string Shell::caption() const {
    if (screen_ == Screen::Title) return "Toroids";
    const std::string caption = "Toroids - " + session_->match().content->level.name;
    return screen_ == Screen::Paused ? caption + " (paused)" : caption;
}

}  // namespace toroids
