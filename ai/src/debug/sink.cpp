#include "toroids/ai/debug/sink.hpp"

namespace toroids::ai {

DebugShape& DebugSink::add(DebugShape::Kind kind, Layer layer, Tone tone, Point at,
                           Vec2 span) const {
    return shapes_->emplace_back(DebugShape{kind, layer, tone, at, span, {}, {}, subject_});
}

}  // namespace toroids::ai
