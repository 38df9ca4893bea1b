// Lays out a region's sectors and lanes from left to right, with the details of the selected one.
#include "client/screens/expedition/briefing_panel.hpp"
#include "client/screens/expedition/run_menus.hpp"
#include "client/screens/expedition/run_status.hpp"
#include "expedition/descriptions.hpp"
#include "view/palette.hpp"

namespace toroids {
namespace {

constexpr ai::Box map_area{{12, 74}, {892, 492}};
// The region's text is above this part of the map, and the legend is below it.
constexpr ai::Box map_nodes_area{{12, 108}, {892, 462}};
constexpr ai::Box sector_details_area{{900, 74}, {1268, 734}};

enum class SectorAccess : std::uint8_t { Closed, Ahead, Open, Visited };

struct MapNode {
    SectorPlan sector;
    Vec2 at;
    float radius = 0;
    SectorAccess access = SectorAccess::Closed;
};

// Indexed as the RegionMap is.
using MapNodes = std::vector<std::vector<MapNode>>;

// Marks the route so far, the sectors that are open now, and those to which they lead.
void mark_access(MapNodes& nodes, const RunView& view) {
    const std::vector<std::size_t>& route = view.run.route;
    for (std::size_t column = 0; column < route.size(); ++column)
        nodes[column][route[column]].access = SectorAccess::Visited;
    for (const RunChoice& choice : view.choices)
        nodes[route.size()][std::get<run_choice::GoTo>(choice).row].access = SectorAccess::Open;
    for (std::size_t column = route.size(); column + 1 < nodes.size(); ++column) {
        for (const MapNode& node : nodes[column]) {
            if (node.access == SectorAccess::Closed) continue;
            for (const std::size_t row : node.sector.next_rows)
                nodes[column + 1][row].access = SectorAccess::Ahead;
        }
    }
}

MapNodes place_map_nodes(const RunView& view) {
    const RegionMap map = map_of(view.def, view.run);
    const Vec2 size = map_nodes_area.high - map_nodes_area.low;
    const float pitch = (size.x - 116) / static_cast<float>(map.size() - 1);
    MapNodes nodes(map.size());
    for (std::size_t column = 0; column < map.size(); ++column) {
        const auto rows = static_cast<float>(map[column].size());
        const float row_pitch = std::min(122.0f, size.y / rows);
        for (const SectorPlan& sector : map[column]) {
            // A little scatter keeps the map from looking like a table.
            const float scatter = sector.boss ? 0 : Random{sector.seed}.between(-3, 3);
            const float row = static_cast<float>(nodes[column].size()) - (rows - 1) / 2;
            nodes[column].push_back(
                {sector,
                 map_nodes_area.low + Vec2{54 + pitch * static_cast<float>(column),
                                           size.y / 2 - 10 + row_pitch * row + scatter},
                 sector.boss ? 46.0f : std::min(23.0f, 0.25f * std::min(pitch, row_pitch))});
        }
    }
    mark_access(nodes, view);
    return nodes;
}

void draw_lane(const Painter& painter, const MapNode& from, const MapNode& to, Colour colour,
               float time) {
    const Vec2 course = unit(to.at - from.at);
    const Vec2 start = from.at + course * (from.radius + 7);
    const Vec2 end = to.at - course * (to.radius + 7);
    const bool is_from_route = from.access == SectorAccess::Visited;
    if (is_from_route && to.access == SectorAccess::Visited) {
        painter.path({start, end}, {palette::gold, 3.4f, 1});
    } else if (is_from_route && to.access == SectorAccess::Open) {
        painter.path({start, end}, {palette::white * 0.6f, 2.2f, 0.4f});
        painter.circle(lerp(start, end, 0.8f * time - std::floor(0.8f * time)), 2,
                       {palette::white, 3.5f, 2});
    } else {
        const bool is_ahead = !is_from_route && from.access != SectorAccess::Closed;
        painter.path({start, end}, {colour * (is_ahead ? 0.5f : 0.14f), 1.7f});
    }
}

// Returns the word for the best part of a reward, and its colour.
std::pair<std::string, Colour> reward_tag(const SectorPlan& sector) {
    constexpr std::array family_colours{rgb(0xffe08a), palette::shield, rgb(0xff9ce8),
                                        palette::mind};
    const RunEffects& reward = sector.reward;
    if (sector.kind != SectorKind::Battle && sector.kind != SectorKind::Elite)
        return {to_upper_case(sector_kind_names.at(index_of(sector.kind))),
                sector_colour(sector.kind)};
    if (reward.offer && reward.offer->is_rare) return {"RARE", palette::flame};
    if (reward.offer && reward.offer->family) {
        const std::size_t family = index_of(*reward.offer->family);
        return {to_upper_case(family_names.at(family)), family_colours.at(family)};
    }
    if (reward.offer) return {"ANY", palette::text};
    if (reward.lives > 0) return {"SHIP", palette::ally};
    return {fmt::format("+{}", reward.credits), palette::gold};
}

void draw_map_node(const Painter& painter, const ExpeditionDef& def, const MapNode& node,
                   float time) {
    constexpr std::array opacities{0.26f, 0.74f, 1.0f, 0.7f};
    const Painter faded = painter.faded(opacities.at(index_of(node.access)));
    draw_sector_badge(faded, def, node.sector, node.at, node.radius);
    if (node.access == SectorAccess::Visited) {
        painter.circle(node.at, node.radius + 7, {palette::gold, 2.4f, 0.8f});
        return;
    }
    if (node.access == SectorAccess::Open) {
        const float pulse = 0.5f + 0.5f * std::sin(4 * time);
        painter.light(node.at, 3 * node.radius, sector_colour(node.sector.kind) * 0.5f);
        painter.circle(node.at, node.radius + 6 + 2 * pulse,
                       {palette::white * (0.35f + 0.4f * pulse), 1.8f, 0.6f});
    }
    const auto [tag, colour] = reward_tag(node.sector);
    const float gap = node.access == SectorAccess::Open ? 13 : 8;
    painter.text(node.at + Vec2{0, node.radius + gap}, tag,
                 {13, colour, TextAlign::Centre, node.access == SectorAccess::Closed ? 0.3f : 1});
}

void draw_region_map(const Painter& painter, const ExpeditionDef& def, const MapNodes& nodes,
                     Colour colour, float time) {
    constexpr int stars = 70;
    Random random{nodes.back().front().sector.seed};
    const ai::Box sky = inset(map_area, {14, 14});
    for (int i = 0; i < stars; ++i) {
        const Vec2 at{random.between(sky.low.x, sky.high.x), random.between(sky.low.y, sky.high.y)};
        painter.box(at, {2, 2}, mix(colour, palette::white, 0.5f), random.between(0.08f, 0.35f));
    }
    for (std::size_t column = 0; column < nodes.size(); ++column) {
        for (const MapNode& node : nodes[column]) {
            for (const std::size_t row : node.sector.next_rows)
                draw_lane(painter, node, nodes[column + 1][row], colour, time);
            draw_map_node(painter, def, node, time);
        }
    }
}

void add_map_legend(Menu& menu) {
    Vec2 at{map_area.low.x + 28, map_area.high.y - 15};
    for (std::size_t i = 0; i < sector_kind_names.size(); ++i, at.x += 104) {
        menu.pictures.emplace_back(
            [kind = static_cast<SectorKind>(i), at](const Painter& painter, float /*time*/) {
                draw_sector_frame(painter, kind, at, 7);
            });
        menu.texts.push_back(
            {at + Vec2{15, -6}, sector_kind_names.at(i), {12.5f, palette::dim_text}});
    }
    menu.texts.push_back({{map_area.high.x - 20, at.y - 6},
                          "A fight's word is its reward",
                          {12.5f, palette::dim_text, TextAlign::Right}});
}

void draw_selection_brackets(const Painter& painter, const MapNode& node) {
    // The brackets go round the badge and the word under it.
    const Vec2 reach{std::max(43.0f, node.radius + 8), node.radius + 22};
    for (const Vec2 side : {Vec2{-1, -1}, Vec2{1, -1}, Vec2{1, 1}, Vec2{-1, 1}}) {
        const Vec2 corner = node.at + Vec2{side.x * reach.x, side.y * reach.y + 11};
        painter.path({corner - Vec2{10 * side.x, 0}, corner, corner - Vec2{0, 12 * side.y}},
                     {palette::accent, 3, 1.4f});
    }
}

std::vector<MenuTextBlock::Paragraph> describe_sector(const ExpeditionDef& def,
                                                      const SectorPlan& sector) {
    const TextStyle body{14, palette::text};
    if (sector.kind == SectorKind::Depot)
        return {{"There is no fight here.", {15, palette::white}},
                {"Buy and sell upgrades, mend your hull, and buy ships and rerolls.", body, 8}};
    if (sector.kind == SectorKind::RunEvent)
        return {{"There is no fight here.", {15, palette::white}},
                {"Something is waiting, and you will have a choice to make.", body, 8}};
    std::vector<MenuTextBlock::Paragraph> lines{
        {describe_objective(def, sector), {16, palette::white}}};
    if (sector.boss) lines.push_back({def.bosses[*sector.boss].hint, body});
    const auto add = [&](const std::string& name, const auto& part, Colour colour) {
        lines.push_back({name + ": " + part.title, {14, colour}, 10});
        lines.push_back({part.text, {13.5f, palette::dim_text}});
    };
    add("Garrison", def.garrisons[sector.garrison], rgb(0xff8a80));
    add("Terrain", def.arenas[sector.arena], palette::shield);
    add("Hazard", def.hazards[sector.hazard], palette::mind);
    if (!describe_effects(sector.reward).empty())
        lines.push_back({"Reward: " + effects_text(sector.reward), {14, palette::gold}, 10});
    return lines;
}

// `level` is null if the sector has no terrain to show.
void add_sector_details(Menu& menu, const ExpeditionDef& def, const MapNode& node,
                        const SharedLevelContent& level) {
    constexpr std::array access_names{"OUT OF REACH", "AHEAD", "OPEN", "VISITED"};
    const SectorPlan& sector = node.sector;
    const Colour colour = sector_colour(sector.kind);
    const ai::Box inner = inset(sector_details_area, {16, 16});
    const float width = inner.high.x - inner.low.x;
    const ai::Box picture = box_at(inner.low + Vec2{0, 58}, {width, width * 9 / 16});
    add_panel(menu, sector_details_area, colour);
    menu.texts.push_back(
        {inner.low, to_upper_case(sector_kind_names.at(index_of(sector.kind))), {13, colour}});
    menu.texts.push_back(
        {{inner.high.x, inner.low.y},
         access_names.at(index_of(node.access)),
         {13, node.access == SectorAccess::Open ? palette::accent : palette::dim_text,
          TextAlign::Right}});
    menu.texts.push_back({inner.low + Vec2{0, 24}, sector.name, {20, palette::white}, width});
    menu.pictures.emplace_back([&def, node, level, picture](const Painter& painter,
                                                            float /*time*/) {
        draw_selection_brackets(painter, node);
        if (level) {
            draw_terrain_thumbnail(painter, level->level, picture);
        } else {
            draw_sector_badge(painter, def, node.sector, lerp(picture.low, picture.high, 0.5f), 60);
        }
    });
    menu.blocks.push_back(
        {{{inner.low.x, picture.high.y + 16}, inner.high}, describe_sector(def, sector)});
}

}  // namespace

Menu map_menu(const RunView& view, SectorPreviews& previews) {
    const ExpeditionDef& def = view.def;
    const Run& run = view.run;
    const MapNodes nodes = place_map_nodes(view);
    const Colour colour = region_colour(def, run);
    Menu menu{.has_columns = true};
    add_status_bar(menu, def, run, view.labels);
    add_panel(menu, map_area, colour);
    menu.texts.push_back(
        {map_area.low + Vec2{20, 11}, def.regions[run.region].text, {12.5f, colour}, 844});
    add_map_legend(menu);
    menu.pictures.emplace_back([&def, nodes, colour](const Painter& painter, float time) {
        draw_region_map(painter, def, nodes, colour, time);
    });
    add_briefing_panel(menu, def, run,
                       {{map_area.low.x, map_area.high.y + 8}, {map_area.high.x, 792}});
    const auto details_of = [&](std::size_t column, std::size_t row) {
        return [&def, &run, &previews, node = nodes[column][row], column, row](Menu& shown) {
            add_sector_details(
                shown, def, node,
                is_fight(node.sector.kind) ? previews.level_of(def, run, column, row) : nullptr);
        };
    };
    const RunChoice first = view.preferred.value_or(view.choices.front());
    for (std::size_t column = 0; column < nodes.size(); ++column) {
        for (std::size_t row = 0; row < nodes[column].size(); ++row) {
            const MapNode& node = nodes[column][row];
            menu.items.push_back({.style = MenuItem::MenuItemStyle::Area,
                                  .box = ai::Box::around(node.at, node.at, 1.4f * node.radius),
                                  .label = node.sector.name,
                                  .add_details = details_of(column, row),
                                  .is_enabled = false});
            if (node.access != SectorAccess::Open) continue;
            view.bind_last_item(menu, run_choice::GoTo{row});
            if (first == RunChoice{run_choice::GoTo{row}})
                menu.initial_selection = menu.items.size() - 1;
        }
    }
    const auto add_button = [&](const ai::Box& box, const char* label, const MenuCallback& callback,
                                const char* help) {
        menu.items.push_back({.style = MenuItem::MenuItemStyle::Button,
                              .box = box,
                              .label = label,
                              .on_choose = callback,
                              .add_details = [help](Menu& shown) {
                                  add_panel(shown, sector_details_area, palette::accent);
                                  shown.blocks.push_back(
                                      {inset(sector_details_area, {20, 280}),
                                       {{help, {16, palette::text, TextAlign::Centre}}}});
                              }});
    };
    add_button({{900, 742}, {1014, 792}}, "BUILD", view.show_build,
               "Read about each upgrade that you hold.");
    add_button({{1020, 742}, {1268, 792}}, "SAVE AND LEAVE", view.leave,
               "The run is saved. You can continue it from the title screen.");
    return menu;
}

}  // namespace toroids
