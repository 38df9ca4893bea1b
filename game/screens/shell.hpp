// The game around a match: title, play, pause and the verdict, and the ways between them.
#pragma once

#include <utility>

#include "input/input.hpp"
#include "screens/menu.hpp"
#include "screens/preferences.hpp"
#include "screens/session.hpp"
#include "view/heartbeat.hpp"
#include "view/overlays.hpp"

namespace toroids {

using LevelRef = std::shared_ptr<const Content>;

struct Programme {
    std::vector<LevelRef> campaign;
    LevelRef endless;
    LevelRef first;  ///< to go straight into, or null for the title screen
    Setup setup;
    bool fixed_seed = false;  ///< otherwise each new game takes the next seed
    std::optional<BrainId> pilot;
    OverlaySwitches overlays;
    Preferences preferences;
    std::ostream* log = nullptr;
};

class Shell {
public:
    enum class Screen : std::uint8_t { Title, Playing, Paused, Verdict, Closed };

    explicit Shell(Programme programme);

    void handle(Request request);
    void tick(const Command& command, const Quality& quality);
    /// `lag` is how far behind the latest tick to draw, in seconds.
    void draw(Canvas& canvas, float lag, const Quality& quality, bool controller) const;

    Screen screen() const { return screen_; }
    const Session& session() const { return *session_; }
    /// For the window's title bar.
    std::string caption() const;

    std::vector<SoundCue> take_sounds() { return std::exchange(sounds_, {}); }
    Soundtrack soundtrack() const;
    std::vector<std::string> take_warnings() { return session_->take_warnings(); }
    /// Whether something has hit hard enough, since the last call, to stop time for a moment.
    bool take_hit_stop() { return std::exchange(hit_stop_, false); }

private:
    void show(Screen screen);
    void show_title();
    void play(LevelRef level);
    void choose(Choice choice);
    void set_sound(Choice choice, int step, bool wraps);
    void leave_sound_menu();
    void go_back();
    Menu menu() const;
    Menu verdict() const;
    LevelRef next_level() const;

    Programme programme_;
    Screen screen_ = Screen::Title;
    std::optional<Session> session_;
    std::size_t selected_ = 0;
    // The sound menu opens over the title or the pause: this is the item to go back to.
    std::optional<std::size_t> under_sound_menu_;
    std::optional<LineView> voice_check_;
    std::uint64_t demos_ = 0;
    Ticks legend_time_left_;
    Heartbeat heartbeat_;
    std::vector<SoundCue> sounds_;
    bool hit_stop_ = false;
};

}  // namespace toroids
