// Lays out an event's story and options, and then what came of the one that was chosen.
#include "client/screens/expedition/run_menus.hpp"
#include "client/screens/expedition/run_status.hpp"
#include "expedition/descriptions.hpp"
#include "view/palette.hpp"

namespace toroids {
namespace {

constexpr ai::Box event_options_area{{150, 330}, {1130, 770}};

Menu event_story(const RunView& view, const RunEventDef& event) {
    const Colour colour = sector_colour(SectorKind::RunEvent);
    Menu menu;
    add_status_bar(menu, view.def, view.run, view.labels);
    menu.pictures.emplace_back([&def = view.def, colour](const Painter& painter, float time) {
        constexpr Vec2 at{250, 196};
        painter.light(at, 170, colour * 0.3f);
        draw_sector_badge(painter, def, {.kind = SectorKind::RunEvent}, at, 56);
        for (int i = 0; i < 3; ++i) {
            const float phase = 0.2f * time + static_cast<float>(i) / 3;
            const float age = phase - std::floor(phase);
            painter.circle(at, 66 + 44 * age, {colour * (0.6f * (1 - age)), 1.8f});
        }
    });
    menu.blocks.push_back(
        {{{400, 130}, {event_options_area.high.x, 310}},
         {{to_upper_case(event.title), {30, colour}}, {event.text, {18, palette::text}, 8}}});
    return menu;
}

std::vector<MenuTextBlock::Paragraph> describe_option(const RunView& view,
                                                      const EventOptionDef& option, bool is_open) {
    const TextStyle good{15, is_open ? palette::gold : palette::dim_text};
    std::vector<MenuTextBlock::Paragraph> lines{
        {option.label, {19, is_open ? palette::white : palette::dim_text}}};
    std::string effects = effects_text(option.effects);
    const auto at_stake = upgrade_at_stake(view.def, view.run.seats.front());
    if (option.effects.loses_upgrade && at_stake && view.run.seats.size() == 1)
        effects += fmt::format(" (you lose {})", view.def.assets.upgrades[*at_stake].title);
    if (option.chance >= 1) {
        lines.push_back({effects, good});
        return lines;
    }
    const long percent = std::lround(100 * option.chance);
    lines.push_back({fmt::format("{}%: {}", percent, effects), good});
    lines.push_back({fmt::format("{}%: {}", 100 - percent, effects_text(option.failure)),
                     {15, is_open ? rgb(0xff8a80) : palette::dim_text}});
    return lines;
}

}  // namespace

Menu event_menu(const RunView& view) {
    const RunEventDef& event = view.def.events[*current_sector(view.def, view.run).event];
    Menu menu = event_story(view, event);
    const Vec2 size = event_options_area.high - event_options_area.low;
    const float pitch = std::min(130.0f, size.y / static_cast<float>(event.options.size()));
    for (std::size_t i = 0; i < event.options.size(); ++i) {
        const run_choice::EventOption choice{i};
        const ai::Box box =
            grid_cell(box_at(event_options_area.low, {size.x, pitch - 12}), {0, 12}, 1, i);
        menu.items.push_back({.style = MenuItem::MenuItemStyle::Frame,
                              .box = box,
                              .label = event.options[i].label,
                              .colour = sector_colour(SectorKind::RunEvent)});
        view.bind_last_item(menu, choice);
        menu.texts.push_back(
            {box.low + Vec2{22, 22}, std::to_string(i + 1), {15, palette::dim_text}});
        menu.blocks.push_back({{box.low + Vec2{60, 19}, box.high - Vec2{20, 10}},
                               describe_option(view, event.options[i], view.is_open(choice))});
        if (!view.is_open(choice))
            menu.texts.push_back({{box.high.x - 20, box.low.y + 22},
                                  "YOU CANNOT AFFORD THIS",
                                  {13.5f, palette::danger, TextAlign::Right}});
    }
    return menu;
}

Menu event_outcome_menu(const RunView& view, const EventOutcome& outcome, MenuCallback go_on) {
    const RunEventDef& event = view.def.events[outcome.event];
    const EventOptionDef& option = event.options[outcome.option];
    const bool has_failed = describe_effects(outcome.effects) != describe_effects(option.effects);
    const Colour colour = has_failed ? palette::danger : palette::gold;
    const char* const verdict = has_failed ? "It goes wrong." : "It pays off.";
    Menu menu = event_story(view, event);
    const ai::Box box{event_options_area.low, {event_options_area.high.x, 560}};
    add_panel(menu, box, colour);
    menu.blocks.push_back(
        {inset(box, {30, 44}),
         {{option.label, {19, palette::text, TextAlign::Centre}},
          {option.chance < 1 ? verdict : "", {24, palette::white, TextAlign::Centre}, 12},
          {effects_text(outcome.effects), {22, colour, TextAlign::Centre}, 12}}});
    add_row(menu, 600, {{"CONTINUE", std::move(go_on)}});
    return menu;
}

}  // namespace toroids
