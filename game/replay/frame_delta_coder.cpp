#include "replay/frame_delta_coder.hpp"

namespace toroids {
namespace {

using RowPrediction = FrameDeltaCoder::RowPrediction;

// Lists keep their order, so a row's reference row comes soon after the previous row's reference.
constexpr std::size_t look_ahead = 8;
// The memory that a row takes in addition to its contents, in words.
constexpr std::size_t row_overhead = 8;

std::uint32_t expected(const RowPrediction& trend, std::size_t i) {
    return i < trend.row.size() ? trend.row[i] + trend.rate[i] : 0;
}

std::uint32_t count_surprises(const RowPrediction& trend, const WordRow& row) {
    std::uint32_t count = 0;
    for (std::size_t i = 0; i < row.size(); ++i) count += row[i] != expected(trend, i) ? 1U : 0U;
    return count;
}

// The rate is zero unless both rows have the same length.
RowPrediction followed(const RowPrediction& before, const WordRow& row) {
    RowPrediction trend{row, WordRow(row.size())};
    if (before.row.size() != row.size()) return trend;
    for (std::size_t i = 0; i < row.size(); ++i) trend.rate[i] = row[i] - before.row[i];
    return trend;
}

// Zigzag encoding maps a small difference of either sign to a small unsigned number.
std::uint32_t folded(std::uint32_t n) { return n << 1U ^ (0U - (n >> 31U)); }
std::uint32_t unfolded(std::uint32_t n) { return n >> 1U ^ (0U - (n & 1U)); }

// Returns the 1-based index in `next` of the row that best predicts `row`, or 0 for no reference.
std::uint32_t best_forebear(std::span<const RowPrediction> next, const WordRow& row) {
    std::uint32_t best = 0;
    std::uint32_t least = count_surprises({}, row);
    for (std::uint32_t i = 0; i < std::min(next.size(), look_ahead) && least > 1; ++i) {
        const std::uint32_t surprises = count_surprises(next[i], row);
        if (surprises >= least) continue;
        best = i + 1;
        least = surprises;
    }
    return best;
}

const RowPrediction& pass(std::span<const RowPrediction>& next, std::uint32_t forebear) {
    static const RowPrediction none;
    if (forebear == 0) return none;
    if (forebear > next.size()) throw ReplayError("a frame builds on what is not there");
    const RowPrediction& found = next[forebear - 1];
    next = next.subspan(forebear);
    return found;
}

void put_list(std::string& bytes, std::span<const WordRow> rows, std::vector<RowPrediction>& last) {
    put_number(bytes, static_cast<std::uint32_t>(rows.size()));
    std::vector<RowPrediction> trends;
    std::span<const RowPrediction> next = last;
    for (const WordRow& row : rows) {
        const std::uint32_t forebear = best_forebear(next, row);
        const RowPrediction& trend = pass(next, forebear);
        put_number(bytes, forebear);
        put_number(bytes, folded(static_cast<std::uint32_t>(row.size() - trend.row.size())));
        // Each mispredicted word is written as its distance from the previous one, and then its
        // error. A 0 ends the list.
        std::size_t at = 0;
        for (std::size_t i = 0; i < row.size(); ++i) {
            if (row[i] == expected(trend, i)) continue;
            put_number(bytes, static_cast<std::uint32_t>(i + 1 - std::exchange(at, i + 1)));
            put_number(bytes, folded(row[i] - expected(trend, i)));
        }
        put_number(bytes, 0);
        trends.push_back(followed(trend, row));
    }
    last = std::move(trends);
}

std::vector<WordRow> take_list(std::string_view& bytes, std::vector<RowPrediction>& last,
                               std::size_t& room) {
    std::vector<WordRow> rows;
    std::vector<RowPrediction> trends;
    std::span<const RowPrediction> next = last;
    for (std::uint32_t left = take_number(bytes); left > 0; --left) {
        const RowPrediction& trend = pass(next, take_number(bytes));
        const auto size =
            static_cast<std::uint32_t>(trend.row.size() + unfolded(take_number(bytes)));
        if (size + row_overhead > room) throw ReplayError("its frames are too large");
        room -= size + row_overhead;
        WordRow& row = rows.emplace_back(size);
        for (std::size_t i = 0; i < size; ++i) row[i] = expected(trend, i);
        std::size_t at = 0;
        while (const std::uint32_t way = take_number(bytes)) {
            at += way;
            if (at > size) throw ReplayError("a frame runs past its own end");
            row[at - 1] += unfolded(take_number(bytes));
        }
        trends.push_back(followed(trend, row));
    }
    last = std::move(trends);
    return rows;
}

}  // namespace

void FrameDeltaCoder::put(std::string& bytes, const EncodedFrame& still) {
    for (std::size_t i = 0; i < still.size(); ++i) put_list(bytes, still.at(i), last_.at(i));
}

EncodedFrame FrameDeltaCoder::take(std::string_view& bytes) {
    EncodedFrame still;

    for (std::size_t i = 0; i < still.size(); ++i)
        still.at(i) = take_list(bytes, last_.at(i), room_);
    return still;
}

}  // namespace toroids
