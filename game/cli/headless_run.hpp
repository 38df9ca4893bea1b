// Plays one run with no window: a level, or a whole Expedition. It can write an event log, replays
// and a screenshot.
#pragma once

#include "client/render/scene_renderer.hpp"
#include "client/saves/settings.hpp"
#include "history/match_history.hpp"
#include "pilots/outside_pilots.hpp"
#include "replay/input_records.hpp"
#include "view/overlays.hpp"

namespace toroids {

struct HeadlessOutputs {
    std::ostream* log = nullptr;
    /// Gives the stream for the replay of a match that is starting, or null.
    std::function<std::ostream*()> next_replay = [] { return nullptr; };
    WarningCallback warn;  ///< It must be set.
    OverlaySwitches overlays;
    bool keeps_picture = false;
};

class HeadlessRun {
public:
    HeadlessRun(const ChosenPilots& pilots, std::uint64_t seed, HeadlessOutputs outputs);

    /// These two play until there is an outcome, or the run has lasted for `limit`. If a program
    /// fails they throw PilotError, and the replay is complete up to that tick.
    MatchSnapshot play(const std::shared_ptr<const GameContent>& content, const MatchSetup& setup,
                       Ticks limit);
    void play_expedition(const ExpeditionDef& def, const RunSetup& setup, Vec2 shift, Ticks limit);

    const SimResult& result() const { return result_; }
    /// Gives the result to the programs and waits for them to exit. Returns the line that `sim`
    /// prints.
    std::string finish();

    /// Returns the last tick that was played, as a PNG file. It needs `keeps_picture`, and a match.
    std::string screenshot(const Settings& settings) const;

private:
    TickInput run_tick(Match& match, TickReport& report);
    void log(const std::string& lines) const;
    TickTimeStatistics tick_times();

    AutopilotsBySeat autopilots_;
    HeadlessOutputs outputs_;
    OutsidePilots programs_;
    SimResult result_;
    std::vector<float> tick_microseconds_;
    double ai_microseconds_ = 0;

    // The latest match as it is drawn.
    std::optional<Match> last_match_;
    SceneRenderer scene_;
    Frame frame_;
};

}  // namespace toroids
