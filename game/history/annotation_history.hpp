// The programs' annotations on every tick of a match. Only changes are stored, and the oldest
// shapes are dropped when there are too many. Labels are always kept, since the timeline is made
// from them.
#pragma once

#include <map>

#include "match/pilot_annotation.hpp"

namespace toroids {

class AnnotationHistory {
public:
    /// About 64 MB.
    static constexpr std::size_t max_shapes = 1000000;

    /// `tick` must be later than every tick that is stored.
    void record(Ticks tick, const AnnotationsBySeat& annotations);
    AnnotationsBySeat at(Ticks tick) const;
    void erase_from(Ticks tick);

private:
    std::map<Ticks, AnnotationsBySeat> changes_;
    std::size_t shape_count_ = 0;
    Ticks shapes_kept_from_;
};

}  // namespace toroids
