#include "dot_writer.hpp"

#include <algorithm>

#include "toroids/ai/core/text.hpp"

namespace toroids::ai {
namespace {

// Graphviz expands backslash escapes such as \N, and entities such as &lt;, inside a quoted string.
std::string dot_quoted(std::string_view text) {
    std::string quoted = "\"";
    for (std::size_t begin = 0; begin <= text.size();) {
        const std::size_t end = std::min(text.find('\n', begin), text.size());
        if (begin > 0) quoted += "\\n";
        for (const char c : printable(text.substr(begin, end - begin))) {
            if (c == '"' || c == '\\') quoted += '\\';
            quoted += c;
            if (c == '&') quoted += "amp;";
        }
        begin = end + 1;
    }
    return quoted + '"';
}

std::string dot_node_name(std::size_t id) { return 'n' + std::to_string(id); }

}  // namespace

DotWriter::DotWriter(DotAttributes graph_attributes) : text_("digraph {\n") {
    const std::string font = "fontname=\"Helvetica\"";
    statement("graph", font, graph_attributes);
    statement("node", font, {{"shape", "box"}, {"style", "filled"}, {"fillcolor", "white"}});
    statement("edge", font, {{"fontsize", "11"}});
}

void DotWriter::node(std::size_t id, std::string_view label, DotAttributes attributes) {
    statement(dot_node_name(id), "label=" + dot_quoted(label), attributes);
}

void DotWriter::edge(std::size_t from, std::size_t to, DotAttributes attributes) {
    statement(dot_node_name(from) + " -> " + dot_node_name(to), {}, attributes);
}

void DotWriter::begin_cluster(std::size_t id, std::string_view label, DotAttributes attributes) {
    text_ += indent_ + "subgraph " + cluster_name(id) + " {\n";
    indent_ += "  ";
    statement("graph", "label=" + dot_quoted(label), attributes);
}

void DotWriter::end_cluster() {
    indent_.resize(indent_.size() - 2);
    text_ += indent_ + "}\n";
}

std::string DotWriter::cluster_name(std::size_t id) { return "cluster_" + std::to_string(id); }

std::string DotWriter::finish() const { return text_ + "}\n"; }

void DotWriter::statement(const std::string& subject, std::string attributes, DotAttributes more) {
    for (const auto& [name, value] : more) {
        if (value.empty()) continue;
        if (!attributes.empty()) attributes += ", ";
        attributes.append(name).append("=").append(dot_quoted(value));
    }
    text_ += indent_ + subject + (attributes.empty() ? ";\n" : " [" + attributes + "];\n");
}

}  // namespace toroids::ai
