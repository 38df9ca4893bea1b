// Delta coding of frames with linear prediction. A frame takes a few hundred bytes before
// compression.
//
// Each rock, ship and shot becomes a row of integers. A row is written as its differences from a
// prediction: a row of the previous frame, extrapolated at the rate that it was changing. So a
// drifting rock costs almost nothing, and the coder need not know what the numbers mean.
#pragma once

#include "replay/serializer.hpp"
#include "view/frame.hpp"

namespace toroids {

/// A frame's rows: a list for the rocks, one for the ships, and so on.
using EncodedFrame = std::array<std::vector<SerializedWords>, 8>;

/// Omits the overlays, the rumbles and the level's static data. Defined in frame_encoding.cpp.
EncodedFrame encode_frame(const Frame& frame);
/// `frame` must be empty except for the level's static data.
void decode_frame(const EncodedFrame& encoded, Frame& frame);

/// One instance either writes a sequence of encoded frames or reads one, never both.
class FrameDeltaCoder {
public:
    void write(std::string& bytes, const EncodedFrame& encoded);
    EncodedFrame read(std::string_view& bytes);

    struct DeltaCoderPrediction {
        SerializedWords row;
        SerializedWords rate;
    };

private:
    std::array<std::vector<DeltaCoderPrediction>, std::tuple_size_v<EncodedFrame>> previous_;
    std::size_t words_left_ =
        24000000;  // a budget for all reads, since a small file can claim any size
};

}  // namespace toroids
