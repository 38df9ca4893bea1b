// The game round a match: a stack of menus over it, and the ways between them. shell.cpp runs it,
// and the other shell_*.cpp files draw it, do what the player asks, and run the lab and replays.
#pragma once

#include <deque>

#include "input/input.hpp"
#include "screens/pages.hpp"
#include "screens/projector.hpp"
#include "screens/study.hpp"
#include "view/heartbeat.hpp"
#include "view/spectator.hpp"

namespace toroids {

/// What a Shell needs to know of the window that it is in.
struct Surround {
    Vec2 pixels = usual_page;
    bool on_controller = false;
    Quality quality;
};

class Shell {
public:
    /// `store` must outlive it.
    Shell(Programme programme, Store& store);
    ~Shell() = default;
    Shell(const Shell&) = delete;
    Shell(Shell&&) = delete;
    Shell& operator=(const Shell&) = delete;
    Shell& operator=(Shell&&) = delete;

    Surround surround;

    void handle(const Request& request);
    void tick(const Helms& helms);

    /// `lag` is how far behind the latest tick to draw, in seconds.
    void draw(Canvas& canvas, float lag) const;

    Screen screen() const { return pages_.empty() ? Screen::Playing : pages_.back().screen; }
    Menu menu() const;
    /// A reload, or another copy of the game, may have made the menu shorter.
    std::size_t selected() const {
        return std::min(pages_.back().selected, menu().items.size() - 1);
    }
    /// The one that is on show, which may be a replay's in the lab.
    const Session& session() const {
        return is_reviewing() ? *screening_->review : career_.session();
    }
    const LevelRef& level() const { return career_.level(); }
    const Store& store() const { return store_; }
    /// While a replay is on.
    const Projector& projector() const { return screening_->projector; }
    /// How fast its ticks are to come, from 1 for real time.
    float speed() const;
    /// What it has to say, along the foot of the window; or nothing.
    std::string notice() const;
    const Settings& settings() const { return programme_.settings; }
    Scheme scheme() const;

    /// For the window's title bar.
    std::string caption() const;

    Soundtrack soundtrack() const;
    Study& study() { return study_; }
    /// While the lab is open. What comes of it is in the study's message.
    void grant(const Wish& wanted);
    /// Takes the levels of `fresh`, whose `first` is level() as it now is.
    void restock(Programme fresh);
    /// It shows until the next restock().
    void report_fault(const std::string& error);

    std::vector<SoundCue> take_sounds() { return std::exchange(sounds_, {}); }
    std::vector<Rumble> take_rumbles() { return std::exchange(rumbles_, {}); }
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

    // shell.cpp
    void open(Screen screen, std::size_t tab = 0);
    void show_title();
    void enter_level();
    void load_gallery();
    void load_own_levels(std::size_t page);
    bool is_reviewing() const { return screening_ && screening_->review; }
    Session& live_session() { return is_reviewing() ? *screening_->review : career_.session(); }
    void run_game(const Helms& helms);
    void run_tick(const Helms& helms);
    void notify(const std::string& notice);

    bool is_stopped() const;
    bool offer_upgrades();
    Command command_of(std::size_t seat, const Helm& helm);
    void collect_cues(const Frame& frame, const Assets& assets);
    void show_warnings(const Warnings& warnings);
    void collect_notices();
    Viewing viewing() const;

    // shell_drawing.cpp
    SceneOptions scene_options(float lag) const;
    Pen draw_game(Canvas& canvas, float lag) const;

    // shell_requests.cpp
    void press_in_game(const Request& request);
    bool is_too_soon() const;
    void navigate(const Request& request);
    void use_pointer(const Request& request, const Menu& shown);
    void type(char character);
    void erase(const MenuItem& item);
    void perform(const MenuAction& action, int step, bool wraps);
    void perform(menu_action::Simple simple, int step);
    void adjust(const Option& option, int step, bool wraps);
    void go_back();
    void change_settings(const std::function<void(Settings&)>& change);

    // shell_lab.cpp
    void toggle_lab();
    void open_lab();
    void close_lab();
    void run_lab(const Helms& helms);
    void watch_breakpoints();
    void restart_for_reload();
    std::string lab_notice() const;
    void press_in_lab(const Request& request);

    // shell_replays.cpp
    void project(const std::function<void()>& work);
    void watch(std::shared_ptr<const Replay> replay,
               std::vector<std::filesystem::path> coming = {});
    void watch(std::vector<std::filesystem::path> files);
    void leave_replay();
    void run_replay();
    void press_in_replay(const Request& request);

    Programme programme_;
    Store& store_;
    Career career_;
    std::vector<Page> pages_;  // the last is on top
    Rebinder rebinder_;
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

    Spectator spectator_;
    Study study_;
    std::optional<Screening> screening_;

    Sounds known_sounds_;  // those that the speaker has, which no reload or replay changes
    std::optional<LineView> voice_check_;
    Heartbeat heartbeat_;
    std::vector<SoundCue> sounds_;
    std::vector<Rumble> rumbles_;
    std::vector<std::string> warnings_;
    std::set<std::string> shown_warnings_;
    bool hit_stop_ = false;
};

}  // namespace toroids
