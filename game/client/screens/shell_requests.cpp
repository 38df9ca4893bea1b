#include "client/screens/game_client.hpp"
#include "client/screens/menu_painter.hpp"

namespace toroids {
namespace {

using Kind = UiInput::Kind;
using menu_action::SimpleAction;

// The legend explains itself for this long after an overlay key, and then gets out of the way.
constexpr Ticks legend_time{6 * ticks_a_second};
// A menu that comes up by itself takes no choice until the trigger has been left alone for this
// long: on a controller or a mouse, it is the button that chooses.
constexpr Ticks reflex_time{24};

std::size_t stepped(std::size_t value, int step, std::size_t count, bool wraps) {
    const int size = static_cast<int>(count);
    const int wanted = static_cast<int>(value) + step;
    return static_cast<std::size_t>(wraps ? (wanted + size) % size
                                          : std::clamp(wanted, 0, size - 1));
}

}  // namespace

void GameClient::handle(const UiInput& request) {
    // In play these are only the keys that fly, and there is no need for a new frame.
    constexpr std::array idle{Kind::Up,   Kind::Down,  Kind::Left,  Kind::Right, Kind::Confirm,
                              Kind::Back, Kind::Erase, Kind::Hover, Kind::Click};
    const bool has_menu = screen() != Screen::Playing && screen() != Screen::Lab;
    if (screen() == Screen::Closed || (!has_menu && std::ranges::count(idle, request.kind) > 0))
        return;

    if (request.kind == Kind::Lab) {
        toggle_lab();
    } else if (request.kind == Kind::FullScreen) {
        adjust(option_named("full_screen"), 1, true);
    } else if (request.kind == Kind::Quit) {
        perform(SimpleAction::Quit, 0);
    } else if (screen() == Screen::Lab) {
        press_in_lab(request);
    } else if (screen() == Screen::Replay) {
        press_in_replay(request);
    } else {
        press_in_game(request);
    }
    live_session().refresh(viewing());
    collect_notices();
}

void GameClient::press_in_game(const UiInput& request) {
    switch (request.kind) {
        case Kind::Key:
        case Kind::Button:
            if (rebinder_.slot())
                change_settings([&](Settings& s) { rebinder_.press(request, s.bindings); });
            break;
        case Kind::Pause: go_back(); break;
        case Kind::Interrupt:
            rebinder_.cancel();
            if (screen() == Screen::Playing) open(Screen::Paused);
            break;
        case Kind::Autopilot:
            if (screen() != Screen::Playing && screen() != Screen::Paused &&
                screen() != Screen::Upgrade)
                break;
            career_.session().toggle_autopilot(request.seat.value_or(0));
            // Whoever still has a choice to make is asked again.
            std::erase_if(pages_, [](const Page& page) { return page.screen == Screen::Upgrade; });
            break;
        case Kind::Overlays:
            programme_.overlays.shown = !programme_.overlays.shown;
            legend_time_left_ = legend_time;
            break;
        case Kind::Character: type(request.character); break;
        default: navigate(request);
    }
}

bool GameClient::is_too_soon() const {
    return (screen() == Screen::Upgrade || screen() == Screen::Debrief) &&
           pages_.back().age - pages_.back().last_reflex < reflex_time;
}

void GameClient::navigate(const UiInput& request) {
    if (screen() == Screen::Upgrade && request.seat && request.seat != pages_.back().tab) return;
    if (is_too_soon() &&
        (request.kind == Kind::Click || (request.kind == Kind::Confirm && request.seat)))
        pages_.back().last_reflex = pages_.back().age;

    const Menu shown = menu();
    const MenuItem& item = shown.items.at(selected());
    const auto move = [&](Vec2 way) {
        rebinder_.cancel();
        if (way.x != 0 && item.has_values()) {
            perform(item.action, static_cast<int>(way.x), false);
            return;
        }
        pages_.back().selected = neighbour(shown, selected(), way);
        sounds_.push_back({SoundId::MenuMove});
    };
    switch (request.kind) {
        case Kind::Up: move({0, -1}); break;
        case Kind::Down: move({0, 1}); break;
        case Kind::Left: move({-1, 0}); break;
        case Kind::Right: move({1, 0}); break;
        case Kind::Confirm: perform(item.action, 1, true); break;
        case Kind::Erase: erase(item); break;
        case Kind::Back:
            // It is also the shield, so it does not touch what comes up in the middle of a fight.
            if (screen() != Screen::Upgrade && screen() != Screen::Debrief) go_back();
            break;
        default: use_pointer(request, shown);
    }
}

void GameClient::use_pointer(const UiInput& request, const Menu& shown) {
    if (rebinder_.slot()) {
        if (request.kind == Kind::Click) rebinder_.cancel();
        return;
    }
    const Vec2 at =
        board_of(Viewport::page(surround.pixels, settings().text_factor())).to_units(request.pixel);
    const auto index = item_at(shown, at);
    if (!index ||
        (programme_.overlays.shown && (screen() == Screen::Paused || screen() == Screen::Title)))
        return;
    if (std::exchange(pages_.back().selected, *index) != *index)
        sounds_.push_back({SoundId::MenuMove});
    const MenuItem& item = shown.items[*index];
    if (request.kind != Kind::Click) return;
    const bool is_word = item.style == MenuItem::ItemStyle::Word;
    perform(item.action, is_word ? 1 : steps_for_click(item, at), is_word);
}

void GameClient::type(char character) {
    const bool is_digit = character >= '0' && character <= '9';
    if (screen() == Screen::Seed) {
        if (is_digit) perform(menu_action::TypeSeedDigit{character}, 1, false);
    } else if (screen() == Screen::Upgrade) {
        const auto place = static_cast<std::uint8_t>(character - '1');
        if (is_digit && place < menu().items.size())
            perform(menu_action::PickUpgrade{place}, 1, false);
    } else if (pages_.size() <= 1 || screen() == Screen::Paused) {
        programme_.overlays.press(character);
        legend_time_left_ = legend_time;
    }
}

void GameClient::erase(const MenuItem& item) {
    if (screen() == Screen::Seed) perform(menu_action::TypeSeedDigit{}, 1, false);
    if (const auto* rebind = std::get_if<menu_action::RebindKey>(&item.action))
        change_settings([&](Settings& s) { rebinder_.clear(rebind->slot, s.bindings); });
}

void GameClient::perform(const MenuAction& action, int step, bool wraps) {
    if (is_too_soon()) return;
    sounds_.push_back({SoundId::MenuPick});
    const auto pick = [&](menu_action::PickUpgrade chosen) {
        picks_.at(pages_.back().tab) = chosen.choice;
        pages_.pop_back();
    };
    const auto key = [&](menu_action::TypeSeedDigit pressed) {
        constexpr std::uint64_t longest = 99999999999;  // before its last digit
        std::uint64_t& seed = career_.endless_seed;
        if (std::exchange(is_seed_new_, false) && pressed.digit) seed = 0;
        if (!pressed.digit) seed /= 10;
        if (pressed.digit && seed <= longest)
            seed = 10 * seed + static_cast<std::uint64_t>(*pressed.digit - '0');
    };
    const auto play = [&](const menu_action::PlayLevel& chosen) {
        career_.start(chosen.level);
        enter_level();
    };
    const auto exhibit = [&](const menu_action::ShowTrial& chosen) {
        before_exhibit_ = {pages_, programme_.overlays};
        programme_.overlays = {.shown = true, .chosen = chosen.level->level.overlays};
        career_.exhibit(chosen.level);
        enter_level();
        notify(chosen.level->level.about);
    };
    std::visit(
        Overloaded{
            [&](SimpleAction simple) { perform(simple, step); },
            [&](menu_action::OpenScreen page) { open(page.screen, page.tab); }, play, exhibit,
            [&](const menu_action::WatchReplays& chosen) { watch(chosen.replays); },
            [&](menu_action::AdjustSetting setting) { adjust(*setting.option, step, wraps); },
            [&](menu_action::RebindKey rebind) { rebinder_.begin(rebind.slot); }, pick, key},
        action);
}

void GameClient::perform(SimpleAction simple, int step) {
    switch (simple) {
        case SimpleAction::Back: go_back(); break;
        case SimpleAction::Reroll: career_.endless_seed = career_.fresh_seed(); [[fallthrough]];
        case SimpleAction::Restart:
            career_.restart();
            enter_level();
            break;
        case SimpleAction::Next:
            career_.start(career_.next_level(), true);
            enter_level();
            break;
        case SimpleAction::Title: show_title(); break;
        case SimpleAction::NewSeed: career_.endless_seed = career_.fresh_seed(); break;
        case SimpleAction::Tab:
            pages_.back().tab =
                stepped(pages_.back().tab, step, menu().items.front().values.size(), true);
            break;
        case SimpleAction::ResetKeys:
            change_settings([&](Settings& s) {
                s.bindings.reset(static_cast<BindingLayout>(pages_.back().tab));
            });
            break;
        case SimpleAction::Reread:
            load_own_levels(pages_.back().tab);
            while (pages_.back().tab > 0 &&
                   pages_.back().tab * levels_on_a_page >= programme_.own.entries.size())
                pages_.pop_back();
            pages_.back().selected = std::min(pages_.back().selected, menu().items.size() - 1);
            break;
        case SimpleAction::Quit:
            career_.leave();
            pages_ = {{Screen::Closed}};
            break;
    }
}

void GameClient::adjust(const SettingDef& option, int step, bool wraps) {
    // Two values have no ends to stop at.
    change_settings([&](Settings& s) {
        option.set(s, stepped(option.get(s), step, option.values.size(),
                              wraps || option.values.size() == 2));
    });
    if (option.key != "voice") return;
    // Each has a time of its own, before any match's, so that it is heard as a new line.
    voice_check_ = {.began = (voice_check_ ? voice_check_->began : Ticks{}) - Ticks{1},
                    .seconds = 1.5f,
                    .text = "Radio check.",
                    .timbre = session().match().content->assets.radio.control};
}

void GameClient::go_back() {
    rebinder_.cancel();
    voice_check_.reset();
    switch (screen()) {
        case Screen::Playing:
        case Screen::Upgrade: open(Screen::Paused); break;
        case Screen::Debrief: show_title(); break;
        case Screen::Title: pages_.back().selected = menu().items.size() - 1; break;  // on to QUIT
        case Screen::Closed: break;
        default: pages_.pop_back();
    }
}

void GameClient::change_settings(const std::function<void(Settings&)>& change) {
    const Settings before = programme_.settings;
    change(programme_.settings);
    if (text_of(before) != text_of(programme_.settings))
        store_.change_settings(before, programme_.settings);
}

}  // namespace toroids
