// Debug drawing that is independent of any renderer: the AI appends plain shapes to a list.
//
// A DebugSink is a small handle, passed by value. A default-constructed sink has no layers enabled,
// and every call on it costs one branch. Guard expensive work, such as building a label, with
// wants(). A shape is an anchor point plus displacements, so it is unambiguous across the seam.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "toroids/ai/space/space.hpp"

namespace toroids::ai {

/// A group of shapes that is shown or hidden together. These are the layers that the library draws
/// on. A program makes its own with custom_layer().
enum class Layer : std::uint8_t { Steering, Aim, Senses, Navigation, Planning, Neighbours };

inline constexpr unsigned max_custom_layers = 48;

/// Returns a program's own layer. Throws std::invalid_argument, or fails to compile in a constant
/// expression, unless `number` is less than `max_custom_layers`.
constexpr Layer custom_layer(unsigned number) {
    if (number >= max_custom_layers) throw std::invalid_argument("too many custom debug layers");
    return static_cast<Layer>(64 - max_custom_layers + number);
}

/// A set of layers.
class Layers {
public:
    static constexpr Layers all() {
        Layers every;
        every.bits_ = ~std::uint64_t{0};
        return every;
    }
    constexpr Layers() = default;
    constexpr Layers(std::initializer_list<Layer> members) {
        for (const Layer layer : members) set(layer, true);
    }

    constexpr bool has(Layer layer) const { return (bits_ & bit(layer)) != 0; }
    constexpr bool any() const { return bits_ != 0; }
    constexpr void set(Layer layer, bool on) {
        bits_ = on ? bits_ | bit(layer) : bits_ & ~bit(layer);
    }

private:
    static constexpr std::uint64_t bit(Layer layer) {
        return std::uint64_t{1} << static_cast<unsigned>(layer);
    }

    std::uint64_t bits_ = 0;
};

/// A shape's emphasis. The renderer picks the colours.
enum class Tone : std::uint8_t { Normal, Faint, Strong, Alarm };

struct DebugShape {
    enum class Kind : std::uint8_t { Line, Dashes, Arrow, Circle, Cone, Arc, Cross, Tile, Label };

    Kind kind = Kind::Line;
    Layer layer{};
    Tone tone = Tone::Normal;
    Point at;
    /// For a line, the displacement to its end. For a cone or an arc, the axis. For a tile, the
    /// size. For other shapes, x is the radius.
    Vec2 span;
    Angle half_angle;  ///< Used by cones and arcs.
    std::string text;  ///< A label's text. Lines after the first are detail.
    /// The caller's id for the agent that the shape explains, or 0. See DebugSink::about().
    std::uint32_t subject = 0;
};

class DebugSink {
public:
    DebugSink() = default;
    /// `shapes` must outlive the sink and its copies.
    DebugSink(std::vector<DebugShape>& shapes, Layers layers) : shapes_(&shapes), layers_(layers) {}

    /// Returns a sink that marks each of its shapes as explaining the agent `subject`.
    DebugSink about(std::uint32_t subject) const {
        DebugSink sink = *this;
        sink.subject_ = subject;
        return sink;
    }

    bool wants(Layer layer) const { return layers_.has(layer); }

    void line(Layer layer, Tone tone, Point from, Vec2 span) const {
        if (wants(layer)) add(DebugShape::Kind::Line, layer, tone, from, span);
    }
    void dashes(Layer layer, Tone tone, Point from, Vec2 span) const {
        if (wants(layer)) add(DebugShape::Kind::Dashes, layer, tone, from, span);
    }
    void arrow(Layer layer, Tone tone, Point from, Vec2 span) const {
        if (wants(layer)) add(DebugShape::Kind::Arrow, layer, tone, from, span);
    }
    void circle(Layer layer, Tone tone, Point centre, float radius) const {
        if (wants(layer)) add(DebugShape::Kind::Circle, layer, tone, centre, {radius, 0});
    }
    void cross(Layer layer, Tone tone, Point centre, float radius) const {
        if (wants(layer)) add(DebugShape::Kind::Cross, layer, tone, centre, {radius, 0});
    }
    void cone(Layer layer, Tone tone, Point apex, Vec2 axis, Angle half_angle) const {
        if (wants(layer))
            add(DebugShape::Kind::Cone, layer, tone, apex, axis).half_angle = half_angle;
    }
    void arc(Layer layer, Tone tone, Point centre, Vec2 axis, Angle half_angle) const {
        if (wants(layer))
            add(DebugShape::Kind::Arc, layer, tone, centre, axis).half_angle = half_angle;
    }
    void tile(Layer layer, Tone tone, Point centre, Vec2 size) const {
        if (wants(layer)) add(DebugShape::Kind::Tile, layer, tone, centre, size);
    }
    /// Labels the object within `radius` of `at`. The renderer keeps the text outside that circle.
    void label(Layer layer, Tone tone, Point at, float radius, std::string_view text) const {
        if (wants(layer)) add(DebugShape::Kind::Label, layer, tone, at, {radius, 0}).text = text;
    }

private:
    DebugShape& add(DebugShape::Kind kind, Layer layer, Tone tone, Point at, Vec2 span) const;

    std::vector<DebugShape>* shapes_ = nullptr;
    Layers layers_;
    std::uint32_t subject_ = 0;
};

}  // namespace toroids::ai
