// Frames as bytes, a few hundred to a frame before they are compressed.
//
// Each rock, ship and shot becomes a row of whole numbers. A row is written as its differences from
// a row of the frame before, carried on at the rate that it was changing. So a rock that drifts
// costs next to nothing, and the coder needs to know nothing of what the numbers mean.
#pragma once

#include "replay/serializer.hpp"
#include "view/frame.hpp"

namespace toroids {

/// A frame's rows: a list for the rocks, one for the ships, and so on.
using EncodedFrame = std::array<std::vector<WordRow>, 8>;

/// Without its overlays, its rumbles, or what never changes in a level. (frame_encoding.cpp)
EncodedFrame still_of(const Frame& frame);
/// Adds to a frame that is empty but for that.
void develop(const EncodedFrame& still, Frame& frame);

/// Either writes a run of stills or reads one.
class FrameDeltaCoder {
public:
    void put(std::string& bytes, const EncodedFrame& still);
    EncodedFrame take(std::string_view& bytes);

    struct RowPrediction {
        WordRow row;
        WordRow rate;
    };

private:
    std::array<std::vector<RowPrediction>, std::tuple_size_v<EncodedFrame>> last_;
    std::size_t room_ =
        24000000;  // in words, for all that it reads: a small file can ask for any amount
};

}  // namespace toroids
