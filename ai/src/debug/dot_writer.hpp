// Writes a directed graph in Graphviz's DOT language. Nodes are numbered, and every attribute value
// is quoted and escaped, so a user's name is always shown as text and is never read as DOT.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>

namespace toroids::ai {

/// One `name="value"` pair. An attribute with an empty value is left out.
struct DotAttribute {
    std::string_view name;
    std::string_view value;
};
using DotAttributes = std::initializer_list<DotAttribute>;

/// The fill colours of whatever is active now, and of whatever is finished or unavailable.
inline constexpr std::string_view dot_active_colour = "#ffe08a";
inline constexpr std::string_view dot_inactive_colour = "#e0e0e0";

class DotWriter {
public:
    /// Nodes are white boxes unless their own attributes say otherwise.
    explicit DotWriter(DotAttributes graph_attributes = {});

    /// A line break in a label starts a new line of it.
    void node(std::size_t id, std::string_view label, DotAttributes attributes = {});
    void edge(std::size_t from, std::size_t to, DotAttributes attributes = {});

    /// Draws a box around the nodes that are added before the matching end_cluster().
    void begin_cluster(std::size_t id, std::string_view label, DotAttributes attributes = {});
    void end_cluster();
    /// The value of an edge's `lhead` or `ltail` that makes it end at a cluster's border.
    static std::string cluster_name(std::size_t id);

    /// Returns the whole graph. Every cluster must have been ended.
    std::string finish() const;

private:
    void statement(const std::string& subject, std::string attributes, DotAttributes more);

    std::string text_;
    std::string indent_ = "  ";
};

}  // namespace toroids::ai
