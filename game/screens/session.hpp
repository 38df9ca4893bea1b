// One match being shown: it steps the match, and feeds each tick to the scene and the event log.
#pragma once

#include <iosfwd>
#include <utility>

#include "match/match.hpp"
#include "render/scene.hpp"

namespace toroids {

class Session {
public:
    /// `log` may be null; otherwise it must outlive the session.
    Session(std::shared_ptr<const Content> content, const Setup& setup,
            std::optional<BrainId> pilot, std::ostream* log);

    void tick(const Command& command, ai::Layers overlays, const Quality& quality);
    /// Shows other overlays, or a new pilot, without time passing.
    void refresh(ai::Layers overlays);
    void toggle_autopilot();

    const Match& match() const { return match_; }
    const Frame& frame() const { return frame_; }
    /// Faults in content that have shown since the last call.
    std::vector<std::string> take_warnings() { return std::exchange(warnings_, {}); }
    /// How long ago the match was decided. The world plays on behind the verdict.
    std::optional<Ticks> time_since_end() const;

    Pen draw(Canvas& canvas, const SceneOptions& options) const;

private:
    void publish(ai::Layers overlays, const Quality& quality);

    Report report_;
    Match match_;
    BrainId autopilot_;
    std::ostream* log_;
    std::optional<Ticks> ended_;
    Frame frame_;
    std::vector<std::string> warnings_;
    Scene scene_;
};

}  // namespace toroids
