// The game round a match: a stack of menus over it, and the ways between them. shell.cpp runs and
// shows it, and shell_requests.cpp does what the player asks.
#pragma once

#include <deque>

#include "input/input.hpp"
#include "screens/pages.hpp"
#include "view/heartbeat.hpp"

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
    std::size_t selected() const { return pages_.back().selected; }
    const Session& session() const { return career_.session(); }
    const Settings& settings() const { return programme_.settings; }
    Scheme scheme() const;

    /// For the window's title bar.
    std::string caption() const;

    Soundtrack soundtrack() const;
    std::vector<SoundCue> take_sounds() { return std::exchange(sounds_, {}); }
    std::vector<Rumble> take_rumbles() { return std::exchange(rumbles_, {}); }
    std::vector<std::string> take_warnings() { return std::exchange(warnings_, {}); }

    /// Whether something has hit hard enough, since the last call, to stop time for a moment.
    bool take_hit_stop() { return std::exchange(hit_stop_, false); }

private:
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
    void play(LevelRef level, bool goes_on = false);
    bool is_stopped() const;
    bool offer_upgrades();
    Command command_of(std::size_t seat, const Helm& helm);
    void collect_cues();
    void collect_notices();
    Viewing viewing() const;

    // shell_requests.cpp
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

    Programme programme_;
    Store& store_;
    Career career_;
    std::vector<Page> pages_;  // the last is on top
    Rebinder rebinder_;
    bool is_seed_new_ = false;  // the next digit begins another

    std::array<std::optional<std::uint8_t>, most_seats> picks_;  // for the next tick
    Ticks offered_for_;

    Ticks since_start_;  // of the match
    Ticks legend_time_left_;
    std::deque<std::string> notices_;
    Ticks notice_age_;

    std::optional<LineView> voice_check_;
    Heartbeat heartbeat_;
    std::vector<SoundCue> sounds_;
    std::vector<Rumble> rumbles_;
    std::vector<std::string> warnings_;
    bool hit_stop_ = false;
};

}  // namespace toroids
