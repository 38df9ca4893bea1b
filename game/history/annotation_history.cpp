#include "history/annotation_history.hpp"

namespace toroids {
namespace {

std::size_t count_shapes(const AnnotationsBySeat& annotations) {
    std::size_t count = 0;
    for (const auto& annotation : annotations) count += annotation ? annotation->shapes.size() : 0;
    return count;
}

}  // namespace

void AnnotationHistory::record(Ticks tick, const AnnotationsBySeat& annotations) {
    if (annotations == at(tick)) return;
    changes_.emplace(tick, annotations);
    shape_count_ += count_shapes(annotations);
    for (auto old = changes_.lower_bound(shapes_kept_from_); shape_count_ > max_shapes; ++old) {
        shape_count_ -= count_shapes(old->second);
        shapes_kept_from_ = old->first + Ticks{1};
        for (auto& annotation : old->second) {
            if (annotation)
                annotation = std::make_shared<const PilotAnnotation>(
                    PilotAnnotation{annotation->ship, annotation->label});
        }
    }
}

AnnotationsBySeat AnnotationHistory::at(Ticks tick) const {
    const auto next = changes_.upper_bound(tick);
    return next == changes_.begin() ? AnnotationsBySeat{} : std::prev(next)->second;
}

void AnnotationHistory::erase_from(Ticks tick) {
    for (auto late = changes_.lower_bound(tick); late != changes_.end();
         late = changes_.erase(late))
        shape_count_ -= count_shapes(late->second);
    shapes_kept_from_ = std::min(shapes_kept_from_, tick);
}

}  // namespace toroids
