// The game round a match: a stack of menus over it, and the ways between them. game_client.cpp runs
// it, and the other shell_*.cpp files draw it, do what the player asks, and run the lab and
// replays.
#pragma once

#include <deque>

#include "client/input/input_devices.hpp"
#include "client/screens/lab_state.hpp"
#include "client/screens/pages.hpp"
#include "client/screens/replay_player.hpp"
#include "view/heartbeat_sound.hpp"
#include "view/spectator_camera.hpp"

namespace toroids {

/// What a Shell needs to know of the window that it is in.
struct WindowInfo {
    Vec2 pixels = usual_page;
    bool on_controller = false;
    RenderQuality quality;
};

class GameClient {
public:
    /// `store` must outlive it.
    GameClient(GameConfig programme, SaveStore& store);
    ~GameClient() = default;
    GameClient(const GameClient&) = delete;
    GameClient(GameClient&&) = delete;
    GameClient& operator=(const GameClient&) = delete;
    GameClient& operator=(GameClient&&) = delete;

    WindowInfo surround;

    void handle(const UiInput& request);
    void tick(const PlayerInputs& helms);

    /// `lag` is how far behind the latest tick to draw, in seconds.
    void draw(Canvas& canvas, float lag) const;

    Screen screen() const { return pages_.empty() ? Screen::Playing : pages_.back().screen; }
    Menu menu() const;
    /// A reload, or another copy of the game, may have made the menu shorter.
    std::size_t selected() const {
        return std::min(pages_.back().selected, menu().items.size() - 1);
    }
    /// The one that is on show, which may be a replay's in the lab.
    const MatchSession& session() const {
        return is_reviewing() ? *screening_->review : career_.session();
    }
    const LevelRef& level() const { return career_.level(); }
    const SaveStore& store() const { return store_; }
    /// While a replay is on.
    const ReplayPlayer& projector() const { return screening_->projector; }
    /// How fast its ticks are to come, from 1 for real time.
    float speed() const;
    /// What it has to say, along the foot of the window; or nothing.
    std::string notice() const;
    const Settings& settings() const { return programme_.settings; }
    ControlScheme scheme() const;

    /// For the window's title bar.
    std::string caption() const;

    SoundtrackState soundtrack() const;
    LabState& study() { return study_; }
    /// While the lab is open. What comes of it is in the study's message.
    void grant(const LabCommand& wanted);
    /// Takes the levels of `fresh`, whose `first` is level() as it now is.
    void restock(GameConfig fresh);
    /// It shows until the next restock().
    void report_fault(const std::string& error);

    std::vector<SoundCue> take_sounds() { return std::exchange(sounds_, {}); }
    std::vector<RumbleCue> take_rumbles() { return std::exchange(rumbles_, {}); }
    std::vector<std::string> take_warnings() { return std::exchange(warnings_, {}); }

    /// Whether something has hit hard enough, since the last call, to stop time for a moment.
    bool take_hit_stop() { return std::exchange(hit_stop_, false); }

private:
    static constexpr float curtain_seconds = 0.45f;

    struct Page {
        Screen screen{};
        std::size_t tab = 0;
        std::size_t selected = 0;
        Ticks age;
        Ticks last_reflex;  // its age, when the trigger was last pulled too soon
    };

    // game_client.cpp
    void open(Screen screen, std::size_t tab = 0);
    void show_title();
    void enter_level();
    void load_gallery();
    void load_own_levels(std::size_t page);
    bool is_reviewing() const { return screening_ && screening_->review; }
    MatchSession& live_session() {
        return is_reviewing() ? *screening_->review : career_.session();
    }
    void run_game(const PlayerInputs& helms);
    void run_tick(const PlayerInputs& helms);
    void notify(const std::string& notice);

    bool is_stopped() const;
    bool offer_upgrades();
    Command command_of(std::size_t seat, const PlayerInput& helm);
    void collect_cues(const Frame& frame, const Assets& assets);
    void show_warnings(const Warnings& warnings);
    void collect_notices();
    ViewOptions viewing() const;

    // shell_drawing.cpp
    SceneOptions scene_options(float lag) const;
    Painter draw_game(Canvas& canvas, float lag) const;

    // shell_requests.cpp
    void press_in_game(const UiInput& request);
    bool is_too_soon() const;
    void navigate(const UiInput& request);
    void use_pointer(const UiInput& request, const Menu& shown);
    void type(char character);
    void erase(const MenuItem& item);
    void perform(const MenuAction& action, int step, bool wraps);
    void perform(menu_action::SimpleAction simple, int step);
    void adjust(const SettingDef& option, int step, bool wraps);
    void go_back();
    void change_settings(const std::function<void(Settings&)>& change);

    // shell_lab.cpp
    void toggle_lab();
    void open_lab();
    void close_lab();
    void run_lab(const PlayerInputs& helms);
    void watch_breakpoints();
    void restart_for_reload();
    std::string lab_notice() const;
    void press_in_lab(const UiInput& request);

    // shell_replays.cpp
    void project(const std::function<void()>& work);
    void watch(std::shared_ptr<const Replay> replay,
               std::vector<std::filesystem::path> coming = {});
    void watch(std::vector<std::filesystem::path> files);
    void leave_replay();
    void run_replay();
    void press_in_replay(const UiInput& request);

    GameConfig programme_;
    SaveStore& store_;
    RunTracker career_;
    std::vector<Page> pages_;  // the last is on top
    KeyRebinder rebinder_;
    // The menus and overlays to go back to, from a level of the gallery.
    std::optional<std::pair<std::vector<Page>, OverlaySwitches>> before_exhibit_;
    bool is_seed_new_ = false;  // the next digit begins another

    std::array<std::optional<std::uint8_t>, most_seats> picks_;  // for the next tick
    Ticks offered_for_;

    Ticks since_start_;  // of the match
    Ticks legend_time_left_;
    std::string fault_;
    std::deque<std::string> notices_;
    Ticks notice_age_;

    SpectatorCamera spectator_;
    LabState study_;
    std::optional<ReplayPlayback> screening_;

    SoundDefs known_sounds_;  // those that the speaker has, which no reload or replay changes
    std::optional<RadioLineView> voice_check_;
    HeartbeatSound heartbeat_;
    std::vector<SoundCue> sounds_;
    std::vector<RumbleCue> rumbles_;
    std::vector<std::string> warnings_;
    std::set<std::string> shown_warnings_;
    bool hit_stop_ = false;
};

}  // namespace toroids
