#include "packed_voices.hpp"

#include <flite/flite.h>

#include <cstdint>
#include <cstring>
#include <deque>
#include <span>
#include <vector>

extern "C" {
#include <flite/cst_cg.h>

extern const unsigned char packed_voices[];
extern const cst_cg_db cmu_us_slt_cg_db, cmu_us_rms_cg_db, cmu_us_awb_cg_db;

// flite's description of each voice refers to these tables, whose files are not compiled.
// unpack_voices() points it at the unpacked tables instead.
const cst_cart *cmu_us_slt_single_f0_carts[1], *cmu_us_slt_single_mcep_carts[1];
const cst_cart *cmu_us_rms_single_f0_carts[1], *cmu_us_rms_single_mcep_carts[1];
const cst_cart *cmu_us_awb_single_f0_carts[1], *cmu_us_awb_single_mcep_carts[1];
const unsigned short *cmu_us_slt_single_model_vectors[1], *cmu_us_rms_single_model_vectors[1],
    *cmu_us_awb_single_model_vectors[1];
}

namespace toroids {
namespace {

// pack_voices.py has the same list.
enum class NodeKind : std::uint8_t { IsString, IsNumber, LessThan, NumberLeaf, NextVectorLeaf };

class PackReader {
public:
    template <class Value>
    std::deque<Value> read_array() {
        const std::span bytes = read_bytes();
        std::deque<Value> values(bytes.size() / sizeof(Value));
        for (std::size_t i = 0; i < values.size(); ++i)
            std::memcpy(&values[i], &bytes[i * sizeof(Value)], sizeof(Value));
        return values;
    }

    std::deque<const char*> read_strings() {
        const std::span bytes = read_bytes();
        std::deque<const char*> strings;
        for (std::size_t at = 0; at < bytes.size(); at += std::strlen(strings.back()) + 1)
            strings.push_back(reinterpret_cast<const char*>(&bytes[at]));
        return strings;
    }

private:
    std::span<const unsigned char> read_bytes() {
        std::uint32_t size = 0;
        std::memcpy(&size, next_, sizeof size);
        const std::span bytes(next_ + sizeof size, size);
        next_ += sizeof size + size;
        return bytes;
    }

    const unsigned char* next_ = packed_voices;
};

template <class Value>
Value pop_front(std::deque<Value>& values) {
    const Value value = values.front();
    values.pop_front();
    return value;
}

// The nodes of a set of trees, in preorder. Each takes from the other lists what its kind needs.
struct PackedNodes {
    std::deque<NodeKind> kinds;
    std::deque<std::uint8_t> features;
    std::deque<float> numbers;
    std::deque<const char*> strings;
    int next_vector = 0;

    const cst_val* take_value(NodeKind kind) {
        if (kind == NodeKind::NextVectorLeaf) return int_val(next_vector++);
        if (kind == NodeKind::IsString) return string_val(pop_front(strings));
        return float_val(pop_front(numbers));
    }

    void take_subtree(std::vector<cst_cart_node>& tree) {
        const NodeKind kind = pop_front(kinds);
        const cst_val* value = take_value(kind);
        const std::size_t node = tree.size();
        tree.push_back({.op = CST_CART_OP_LEAF, .val = value});
        if (kind == NodeKind::NumberLeaf || kind == NodeKind::NextVectorLeaf) return;
        tree[node].feat = pop_front(features);
        tree[node].op = kind == NodeKind::LessThan ? CST_CART_OP_LESS : CST_CART_OP_IS;
        take_subtree(tree);
        tree[node].no_node = static_cast<unsigned short>(tree.size());
        take_subtree(tree);
    }
};

// One decision tree for each state of each phone.
class UnpackedTrees {
public:
    explicit UnpackedTrees(PackReader& reader) {
        for (const char* name : reader.read_strings()) feature_names_.push_back(name);
        PackedNodes packed{reader.read_array<NodeKind>(), reader.read_array<std::uint8_t>(),
                           reader.read_array<float>(), reader.read_strings()};
        while (!packed.kinds.empty()) {
            packed.take_subtree(nodes_.emplace_back());
            trees_.push_back({nodes_.back().data(), feature_names_.data()});
            table_.push_back(&trees_.back());
        }
    }

    const cst_cart** table() { return table_.data(); }

private:
    std::vector<const char*> feature_names_;
    std::deque<std::vector<cst_cart_node>> nodes_;
    std::deque<cst_cart> trees_;
    std::vector<const cst_cart*> table_;
};

class UnpackedVectors {
public:
    UnpackedVectors(PackReader& reader, int vector_count, int channel_count) {
        const auto width = static_cast<std::size_t>(channel_count);
        values_.resize(static_cast<std::size_t>(vector_count) * width);
        for (std::size_t channel = 0; channel < width; ++channel) {
            const auto levels = reader.read_array<std::uint16_t>();
            std::size_t at = channel;
            for (const std::uint8_t index : reader.read_array<std::uint8_t>()) {
                values_[at] = levels[index];
                at += width;
            }
        }
        for (std::size_t at = 0; at < values_.size(); at += width) table_.push_back(&values_[at]);
    }

    const unsigned short** table() { return table_.data(); }

private:
    std::vector<unsigned short> values_;
    std::vector<const unsigned short*> table_;
};

}  // namespace

void unpack_voices() {
    // flite keeps pointers into these for as long as the program runs.
    static std::deque<UnpackedTrees> trees;
    static std::deque<UnpackedVectors> vectors;
    PackReader reader;
    // This is the order in which cmake/WebSpeech.cmake has them packed.
    for (const cst_cg_db* voice : {&cmu_us_slt_cg_db, &cmu_us_rms_cg_db, &cmu_us_awb_cg_db}) {
        voice->f0_trees[0] = trees.emplace_back(reader).table();
        voice->param_trees[0] = trees.emplace_back(reader).table();
        voice->model_vectors[0] =
            vectors.emplace_back(reader, voice->num_frames[0], voice->num_channels[0]).table();
    }
}

}  // namespace toroids
