#include "client/screens/pages.hpp"
#include "view/palette.hpp"

namespace toroids {
namespace {

// "Arrows", "WASD", or failing those the key that thrusts.
std::string flying_keys(const KeyBindings& bindings, BindingLayout layout) {
    const PerControl<std::string> keys = bindings.labels(layout);
    std::string all;
    for (const Control control : {Control::Thrust, Control::Left, Control::Reverse, Control::Right})
        all += keys.at(index_of(control));
    if (all == "UpLeftDownRight") return "Arrows";
    return all.size() <= 8 ? all : keys.at(index_of(Control::Thrust)) + "...";
}

}  // namespace

Menu page_for(Screen screen, const MenuContext& facts) {
    switch (screen) {
        case Screen::Title: return title_page(facts);
        case Screen::Levels: return levels_page(facts);
        case Screen::OwnLevels: return own_levels_page(facts);
        case Screen::Endless: return endless_page(facts);
        case Screen::Seed: return seed_page(facts);
        case Screen::Scores: return scores_page(facts);
        case Screen::Gallery: return gallery_page(facts);
        case Screen::Options: return options_page(facts);
        case Screen::Keys: return keys_page(facts);
        case Screen::Paused: return pause_page(facts);
        case Screen::Upgrade: return upgrade_page(facts);
        case Screen::Debrief: return debrief_page(facts);
        default: return {};
    }
}

void add_column(Menu& menu, float top, const MenuChoices& choices) {
    constexpr Vec2 size{800, column_pitch};
    for (const auto& [label, action] : choices) {
        menu.items.push_back({MenuItem::ItemStyle::Word,
                              box_at({board_middle - size.x / 2, top}, size), label, action});
        top += size.y;
    }
}

void add_row(Menu& menu, float top, const MenuChoices& choices) {
    constexpr Vec2 size{280, 50};
    constexpr float pitch = size.x + 20;
    float x = board_middle - (pitch * static_cast<float>(choices.size()) - 20) / 2;
    for (const auto& [label, action] : choices) {
        menu.items.push_back({MenuItem::ItemStyle::Button, box_at({x, top}, size), label, action});
        x += pitch;
    }
}

void add_tabs(Menu& menu, std::vector<std::string> names, std::size_t open) {
    menu.items.push_back({.style = MenuItem::ItemStyle::Tabs,
                          .box = box_at({90, 112}, {1100, 50}),
                          .label = names.at(open),
                          .action = menu_action::SimpleAction::Tab,
                          .values = std::move(names),
                          .value = open});
}

MenuItem item_for(const SettingDef& option, const Settings& settings) {
    return {.style = MenuItem::ItemStyle::Setting,
            .label = std::string(option.label),
            .action = menu_action::AdjustSetting{&option},
            .help = std::string(option.help),
            .values = option.values,
            .value = option.get(settings)};
}

void add_controls(Menu& menu, const MenuContext& facts, bool two_people) {
    const KeyBindings& bindings = facts.programme.settings.bindings;
    constexpr float pitch = 154;
    const auto row = [&](float top, const std::vector<std::string>& texts, Colour colour) {
        float x = board_middle - 3.5f * pitch;
        for (const std::string& text : texts) {
            menu.words.push_back({{x, top}, text, {14, colour, TextAlign::Centre}, pitch - 6});
            x += pitch;
        }
    };
    const auto keys_of = [&](BindingLayout layout) {
        const PerControl<std::string> keys = bindings.labels(layout);
        std::vector<std::string> texts{
            layout == BindingLayout::Controller ? "Stick" : flying_keys(bindings, layout)};
        texts.insert(texts.end(), keys.begin() + index_of(Control::Fire), keys.end());
        if (layout == BindingLayout::Controller) {
            texts.insert(texts.end(), {"Back", "Right stick", "Start"});
        } else if (layout != BindingLayout::Second) {
            texts.insert(texts.end(), {"Tab", "F1, F2", "Esc"});
        }
        return texts;
    };
    const BindingLayout first =
        facts.on_controller ? BindingLayout::Controller : BindingLayout::Solo;
    row(720,
        {"fly", "fire", "shield", "jump", "call out", "autopilot",
         first == BindingLayout::Controller && !two_people ? "AI overlays" : "overlays, lab",
         "pause"},
        palette::quiet);
    row(746, keys_of(two_people ? BindingLayout::First : first), palette::accent);
    if (two_people)
        row(772, keys_of(facts.on_controller ? first : BindingLayout::Second),
            palette::second_seat);
}

std::string way_out(const MenuContext& facts) {
    return facts.career.is_exhibit() ? "GALLERY" : "TITLE SCREEN";
}

std::string describe_terms(Difficulty difficulty, const AssistFlags& marks) {
    std::string terms = difficulty_names.at(index_of(difficulty));
    for (const std::string& mark : marks.names()) terms.append(", ").append(mark);
    return terms;
}

}  // namespace toroids
