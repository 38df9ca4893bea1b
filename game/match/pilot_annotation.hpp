// What an outside program says of its own thinking: a label for its state, and debug shapes. They
// are shown in place of a mind's overlay, and have no effect on the game.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "sim/step.hpp"
#include "toroids/ai/debug/sink.hpp"

namespace toroids {

struct AnnotationShape {
    /// Replays store the index, so add new kinds at the end.
    enum class Kind : std::uint8_t { Line, Dashes, Arrow, Circle, Cross, Text };

    Kind kind = Kind::Line;
    ai::Tone tone = ai::Tone::Normal;
    std::optional<Point> at;  ///< If empty, the shape is at the pilot's ship, and moves with it.
    Vec2 span;  ///< For a line, the displacement to its end. For other shapes, x is the radius.
    std::string text;

    friend bool operator==(const AnnotationShape&, const AnnotationShape&) = default;
};

inline const std::array<std::string, 6> annotation_shape_names{"line",   "dashes", "arrow",
                                                               "circle", "cross",  "text"};
inline const std::array<std::string, 4> tone_names{"normal", "faint", "strong", "alarm"};

struct PilotAnnotation {
    ShipId ship{};      ///< The pilot's ship, or 0 if it had none.
    std::string label;  ///< The first line names the pilot's state. Any others are detail.
    std::vector<AnnotationShape> shapes;

    std::string state() const { return label.substr(0, label.find('\n')); }
    friend bool operator==(const PilotAnnotation&, const PilotAnnotation&) = default;
};

/// An entry is null if that seat has no annotation.
using AnnotationsBySeat = std::array<std::shared_ptr<const PilotAnnotation>, max_seats>;

/// Draws on the layer `states`. `ship_at` is where the pilot's ship now is, if it exists.
void draw_annotation(const PilotAnnotation& annotation, const Space& space,
                     std::optional<Point> ship_at, ai::DebugSink debug);

}  // namespace toroids
