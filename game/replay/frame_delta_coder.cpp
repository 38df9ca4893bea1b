#include "replay/frame_delta_coder.hpp"

namespace toroids {
namespace {

using DeltaCoderPrediction = FrameDeltaCoder::DeltaCoderPrediction;

// Lists keep their order, so a row's reference row comes soon after the previous row's reference.
constexpr std::size_t reference_search_window = 8;
// The memory that a row takes in addition to its contents, in words.
constexpr std::size_t row_overhead = 8;

std::uint32_t predicted_word(const DeltaCoderPrediction& prediction, std::size_t i) {
    return i < prediction.row.size() ? prediction.row[i] + prediction.rate[i] : 0;
}

std::uint32_t count_mispredictions(const DeltaCoderPrediction& prediction,
                                   const SerializedWords& row) {
    std::uint32_t count = 0;
    for (std::size_t i = 0; i < row.size(); ++i)
        count += row[i] != predicted_word(prediction, i) ? 1U : 0U;
    return count;
}

// The rate is zero unless both rows have the same length.
DeltaCoderPrediction next_prediction(const DeltaCoderPrediction& before,
                                     const SerializedWords& row) {
    DeltaCoderPrediction prediction{row, SerializedWords(row.size())};
    if (before.row.size() != row.size()) return prediction;
    for (std::size_t i = 0; i < row.size(); ++i) prediction.rate[i] = row[i] - before.row[i];
    return prediction;
}

// Zigzag encoding maps a small difference of either sign to a small unsigned number.
std::uint32_t zigzag_encode(std::uint32_t n) { return n << 1U ^ (0U - (n >> 31U)); }
std::uint32_t zigzag_decode(std::uint32_t n) { return n >> 1U ^ (0U - (n & 1U)); }

// Returns the 1-based index in `next` of the row that best predicts `row`, or 0 for no reference.
std::uint32_t best_reference_row(std::span<const DeltaCoderPrediction> next,
                                 const SerializedWords& row) {
    std::uint32_t best = 0;
    std::uint32_t fewest = count_mispredictions({}, row);
    for (std::uint32_t i = 0; i < std::min(next.size(), reference_search_window) && fewest > 1;
         ++i) {
        const std::uint32_t mispredictions = count_mispredictions(next[i], row);
        if (mispredictions >= fewest) continue;
        best = i + 1;
        fewest = mispredictions;
    }
    return best;
}

const DeltaCoderPrediction& advance_to_reference(std::span<const DeltaCoderPrediction>& next,
                                                 std::uint32_t reference) {
    static const DeltaCoderPrediction none;
    if (reference == 0) return none;
    if (reference > next.size()) throw ReplayError("a frame builds on what is not there");
    const DeltaCoderPrediction& found = next[reference - 1];
    next = next.subspan(reference);
    return found;
}

void write_list(std::string& bytes, std::span<const SerializedWords> rows,
                std::vector<DeltaCoderPrediction>& last) {
    write_varint(bytes, static_cast<std::uint32_t>(rows.size()));
    std::vector<DeltaCoderPrediction> predictions;
    std::span<const DeltaCoderPrediction> next = last;
    for (const SerializedWords& row : rows) {
        const std::uint32_t reference = best_reference_row(next, row);
        const DeltaCoderPrediction& prediction = advance_to_reference(next, reference);
        write_varint(bytes, reference);
        write_varint(bytes,
                     zigzag_encode(static_cast<std::uint32_t>(row.size() - prediction.row.size())));
        // Each mispredicted word is written as its distance from the previous one, and then its
        // error. A 0 ends the list.
        std::size_t at = 0;
        for (std::size_t i = 0; i < row.size(); ++i) {
            if (row[i] == predicted_word(prediction, i)) continue;
            write_varint(bytes, static_cast<std::uint32_t>(i + 1 - std::exchange(at, i + 1)));
            write_varint(bytes, zigzag_encode(row[i] - predicted_word(prediction, i)));
        }
        write_varint(bytes, 0);
        predictions.push_back(next_prediction(prediction, row));
    }
    last = std::move(predictions);
}

std::vector<SerializedWords> read_list(std::string_view& bytes,
                                       std::vector<DeltaCoderPrediction>& last,
                                       std::size_t& words_left) {
    std::vector<SerializedWords> rows;
    std::vector<DeltaCoderPrediction> predictions;
    std::span<const DeltaCoderPrediction> next = last;
    for (std::uint32_t left = read_varint(bytes); left > 0; --left) {
        const DeltaCoderPrediction& prediction = advance_to_reference(next, read_varint(bytes));
        const auto size =
            static_cast<std::uint32_t>(prediction.row.size() + zigzag_decode(read_varint(bytes)));
        if (size + row_overhead > words_left) throw ReplayError("its frames are too large");
        words_left -= size + row_overhead;
        SerializedWords& row = rows.emplace_back(size);
        for (std::size_t i = 0; i < size; ++i) row[i] = predicted_word(prediction, i);
        std::size_t at = 0;
        while (const std::uint32_t gap = read_varint(bytes)) {
            at += gap;
            if (at > size) throw ReplayError("a frame runs past its own end");
            row[at - 1] += zigzag_decode(read_varint(bytes));
        }
        predictions.push_back(next_prediction(prediction, row));
    }
    last = std::move(predictions);
    return rows;
}

}  // namespace

void FrameDeltaCoder::write(std::string& bytes, const EncodedFrame& encoded) {
    for (std::size_t i = 0; i < encoded.size(); ++i)
        write_list(bytes, encoded.at(i), previous_.at(i));
}

EncodedFrame FrameDeltaCoder::read(std::string_view& bytes) {
    EncodedFrame encoded;

    for (std::size_t i = 0; i < encoded.size(); ++i)
        encoded.at(i) = read_list(bytes, previous_.at(i), words_left_);
    return encoded;
}

}  // namespace toroids
