#include "replay/annotation_records.hpp"

#include <algorithm>

#include "replay/serializer.hpp"

namespace toroids {
namespace {

// Lengths are stored in quarters of a unit.
constexpr float annotation_resolution = 4;

using StoredAnnotations = std::array<std::optional<PilotAnnotation>, max_seats>;

}  // namespace

void serialize(Serializer& serializer, AnnotationShape& shape) {
    serializer(shape.kind, shape.tone, shape.at, shape.span, shape.text);
    if (index_of(shape.kind) >= annotation_shape_names.size() ||
        index_of(shape.tone) >= tone_names.size())
        throw ReplayError("a pilot's shape is of an unknown kind");
}

void serialize(Serializer& serializer, PilotAnnotation& annotation) {
    serializer(annotation.ship, annotation.label, annotation.shapes);
}

void write_annotation_change(std::string& bytes, int tick_index,
                             const AnnotationsBySeat& annotations) {
    StoredAnnotations stored;
    for (std::size_t seat = 0; seat < stored.size(); ++seat) {
        if (annotations.at(seat)) stored.at(seat) = *annotations.at(seat);
    }
    write_varint(bytes, static_cast<std::uint32_t>(tick_index));
    write_row(bytes, Serializer::write(std::move(stored), annotation_resolution));
}

std::vector<AnnotationsBySeat> read_annotations(std::string_view bytes, int count) {
    std::vector<AnnotationsBySeat> all;
    AnnotationsBySeat current;
    const auto size = static_cast<std::size_t>(count);
    while (!bytes.empty()) {
        // After a rewind, a segment holds more ticks than are played.
        all.resize(std::min<std::size_t>(read_varint(bytes), size), current);
        StoredAnnotations stored;
        Serializer::read(read_row(bytes), stored, annotation_resolution);
        std::ranges::transform(stored, current.begin(), [](const auto& annotation) {
            return annotation ? std::make_shared<const PilotAnnotation>(*annotation) : nullptr;
        });
    }
    all.resize(size, current);
    return all;
}

}  // namespace toroids
