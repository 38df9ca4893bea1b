#include "picture.hpp"

#include <array>
#include <cstddef>
#include <iomanip>
#include <span>
#include <sstream>
#include <string_view>
#include <utility>
#include <vector>

#include "svg.hpp"

namespace stealth {
namespace {

constexpr float marker_radius = 11;
constexpr float legend_line_height = 27;

// From the bottom up, each with its class in the style sheet.
constexpr auto drawing_order = std::to_array<std::pair<ai::Layer, std::string_view>>({
    {layers::pond, "pond"},
    {ai::Layer::Senses, "senses"},
    {layers::walls, "walls"},
    {layers::door, "door"},
    {ai::Layer::Navigation, "routes"},
    {layers::trails, "trails"},
    {layers::places, "places"},
    {layers::events, "events"},
});

constexpr std::string_view style_sheet = R"(<style>
svg { font: 14px sans-serif; color: #39414f }
path { fill: none; stroke: currentColor; stroke-linecap: round; stroke-linejoin: round }
text { fill: currentColor }
.subject-1 { color: #c8372d } .subject-2 { color: #1f66b8 } .subject-3 { color: #1d8055 }
.label { text-anchor: middle }
.dashes { stroke-dasharray: 2 5 }
.tile { stroke: none; shape-rendering: crispEdges }
.pond path { fill: #c9e2f2 }
.walls path { fill: currentColor }
.door path { fill: #dfb36b }
.senses { clip-path: url(#map) }
.senses .cone { fill: currentColor; fill-opacity: 0.12; stroke-opacity: 0.3 }
.senses .label, .senses .dashes, .senses .cross, .senses .normal, .routes .cross { display: none }
.senses .line { stroke-dasharray: 1 4; stroke-width: 1.5 }
.routes path { stroke-opacity: 0.55 }
.trails path { stroke-width: 2.5 }
.places text { font-style: italic }
.events path { fill: currentColor; stroke: white; stroke-width: 1.5 }
.events text { fill: white; font-size: 11px; font-weight: bold }
.key { fill: #6b7280; font-size: 13px }
</style>
)";

void draw_level(const Level& level, ai::DebugSink debug) {
    for (const auto& [symbol, layer] :
         {std::pair('~', layers::pond), {'#', layers::walls}, {'D', layers::door}}) {
        for (const ai::Point at : level.places(symbol))
            debug.tile(layer, ai::Tone::Normal, at, {cell_size, cell_size});
    }
    for (const auto& [symbol, name] : {std::pair('K', "key"), {'$', "loot"}})
        debug.label(layers::places, ai::Tone::Normal, level.place(symbol), cell_size, name);
}

void draw_marker(ai::DebugSink debug, const Event& event, ai::Point at, std::size_t number) {
    debug = debug.about(event.subject);
    debug.circle(layers::events, ai::Tone::Strong, at, marker_radius);
    debug.label(layers::events, ai::Tone::Strong, at, 0, std::to_string(number));
}

void write_layers(std::ostream& out, const ai::Space& space,
                  std::span<const ai::DebugShape> shapes) {
    for (const auto& [layer, name] : drawing_order) {
        out << "<g class='" << name << "'>\n";
        for (const ai::DebugShape& shape : shapes) {
            if (shape.layer == layer) write_shape(out, space, shape);
        }
        out << "</g>\n";
    }
}

}  // namespace

std::string picture_of(const World& world) {
    const ai::Space& space = world.level.space();
    const std::span<const Event> events = world.recorder.events();
    const std::size_t legend_rows = (events.size() + 1) / 2;
    const auto legend_place = [&](std::size_t column, std::size_t row) {
        return ai::Vec2{cell_size + 0.58f * space.size().x * static_cast<float>(column),
                        space.size().y + legend_line_height * static_cast<float>(row + 1)};
    };

    std::ostringstream out;
    const ai::Vec2 page{space.size().x, legend_place(0, legend_rows + 1).y};
    out << "<svg xmlns='http://www.w3.org/2000/svg' width='" << page.x << "' height='" << page.y
        << "' viewBox='0 0 " << page.x << ' ' << page.y << "'>\n"
        << style_sheet << "<rect width='100%' height='100%' fill='#fbfaf6'/>\n"
        << "<clipPath id='map'><rect width='100%' height='" << space.size().y << "'/></clipPath>\n"
        << std::fixed << std::setprecision(1);

    std::vector shapes(world.recorder.shapes().begin(), world.recorder.shapes().end());
    const ai::DebugSink debug(shapes, ai::Layers::all());
    draw_level(world.level, debug);
    for (std::size_t i = 0; i < events.size(); ++i) {
        const ai::Vec2 entry = legend_place(i / legend_rows, i % legend_rows);
        draw_marker(debug, events[i], events[i].at, i + 1);
        draw_marker(debug, events[i], space.point(entry), i + 1);
        write_text(out, entry + ai::Vec2{2 * marker_radius, 0}, "legend", events[i].text);
    }
    write_layers(out, space, shapes);
    write_text(out, legend_place(0, legend_rows) + ai::Vec2{-marker_radius, 4}, "key",
               "Thick lines are trails. Routes (thin arrows) and view cones are as they were at "
               "each event. The pond costs more to cross.");
    out << "</svg>\n";
    return out.str();
}

}  // namespace stealth
