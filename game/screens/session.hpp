// One match being shown: it steps the match, and feeds each tick to the scene, the debrief and the
// event log.
#pragma once

#include <ostream>

#include "match/debrief.hpp"
#include "render/scene.hpp"
#include "view/comfort.hpp"

namespace toroids {

struct Viewing {
    ai::Layers overlays;
    Quality quality;
    Comfort comfort;
};

class Session {
public:
    /// `log` may be null; otherwise it must outlive the session.
    Session(std::shared_ptr<const Content> content, const Setup& setup, const Pilots& pilots,
            std::ostream* log);

    void tick(std::span<const Command> commands, const Viewing& viewing);

    /// Shows other overlays or colours, or a new pilot, without time passing.
    void refresh(const Viewing& viewing);

    void toggle_autopilot(std::size_t seat);

    const Match& match() const { return match_; }
    const Frame& frame() const { return frame_; }
    const Debrief& debrief() const { return debrief_; }

    /// Whether it began with a person in the second seat.
    bool is_for_two_people() const { return is_for_two_people_; }

    /// Faults in content that have shown since the last call.
    std::vector<std::string> take_warnings() { return std::exchange(warnings_, {}); }

    /// How long ago the match was decided. The world plays on behind the debrief.
    std::optional<Ticks> time_since_end() const;

    Pen draw(Canvas& canvas, const SceneOptions& options) const;

private:
    void publish(const Viewing& viewing);

    Report report_;
    Match match_;
    Pilots autopilots_;
    bool is_for_two_people_;
    std::ostream* log_;
    std::optional<Ticks> ended_;
    Debrief debrief_;
    Frame frame_;
    std::vector<std::string> warnings_;
    Scene scene_;
};

}  // namespace toroids
