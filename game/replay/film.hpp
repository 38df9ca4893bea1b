// Frames as bytes, a few hundred to a frame before they are compressed.
//
// Each rock, ship and shot becomes a row of whole numbers. A row is written as its differences from
// a row of the frame before, carried on at the rate that it was changing. So a rock that drifts
// costs next to nothing, and the coder needs to know nothing of what the numbers mean.
#pragma once

#include "replay/wire.hpp"
#include "view/frame.hpp"

namespace toroids {

/// A frame's rows: a list for the rocks, one for the ships, and so on.
using Still = std::array<std::vector<Row>, 8>;

/// Without its overlays, its rumbles, or what never changes in a level. (still.cpp)
Still still_of(const Frame& frame);
/// Adds to a frame that is empty but for that.
void develop(const Still& still, Frame& frame);

/// Either writes a run of stills or reads one.
class FilmCoder {
public:
    void put(std::string& bytes, const Still& still);
    Still take(std::string_view& bytes);

    struct Trend {
        Row row;
        Row rate;
    };

private:
    std::array<std::vector<Trend>, std::tuple_size_v<Still>> last_;
    std::size_t room_ =
        24000000;  // in words, for all that it reads: a small file can ask for any amount
};

}  // namespace toroids
