// The part of a replay's segment that holds the programs' annotations. It is a list of changes,
// each with its tick's index in the segment, so it is empty if no program flew.
#pragma once

#include "match/pilot_annotation.hpp"

namespace toroids {

void write_annotation_change(std::string& bytes, int tick_index,
                             const AnnotationsBySeat& annotations);

/// Returns the annotations of each of the segment's `count` ticks. Throws ReplayError.
std::vector<AnnotationsBySeat> read_annotations(std::string_view bytes, int count);

}  // namespace toroids
