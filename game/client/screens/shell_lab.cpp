// The shell's part in the lab, and in reloading content.
#include <fmt/format.h>

#include "client/screens/game_client.hpp"
#include "match/level_export.hpp"

namespace toroids {
namespace {

bool has_a_person(const Match& match) {
    return !std::ranges::all_of(match.pilots, [](auto pilot) { return pilot.has_value(); });
}

bool has_same_sources(const LevelRef& a, const LevelRef& b) {
    return a->source == b->source && a->assets.sources->differences(*b->assets.sources).empty();
}

// Whether the assets and the levels that have high scores are the same in both.
bool keeps_score_alike(const GameConfig& a, const GameConfig& b) {
    return has_same_sources(a.endless, b.endless) &&
           std::ranges::equal(a.campaign, b.campaign, has_same_sources,
                              &GameConfig::CampaignLevel::level, &GameConfig::CampaignLevel::level);
}

std::string save_scene(const Match& match, const std::filesystem::path& file) {
    std::error_code unknown;  // replace_file() will say
    if (std::filesystem::exists(file, unknown))
        throw SaveError(file.string() + " is there already. Choose another name.");
    const std::string text = scene_file(match, file.string());
    std::filesystem::create_directories(file.parent_path(), unknown);
    replace_file(file, text);
    return fmt::format("Saved. To play it, with the same assets: toroids play '{}'", file.string());
}

}  // namespace

void GameClient::toggle_lab() {
    switch (screen()) {
        case Screen::Lab: close_lab(); break;
        case Screen::Replay: screening_->wants_lab = true; break;
        case Screen::Playing:
        case Screen::Title:
        case Screen::Paused:
        case Screen::Upgrade:
        case Screen::Debrief: open_lab(); break;
        default: break;
    }
}

void GameClient::open_lab() {
    if (!is_reviewing()) {
        const bool was_paused = screen() == Screen::Paused;
        pages_.clear();
        if (was_paused) open(Screen::Paused);
        career_.mark_lab();
    }
    const World& world = session().match().world;
    if (const auto gaze = spectator_.gaze(world)) {
        study_.lens.centre = gaze->centre;
        study_.lens.zoom = std::clamp(world.torus.size().x / gaze->size.x, 1.0f, ZoomView::closest);
    }
    open(Screen::Lab);
    study_.is_paused = true;
    study_.message = {};
    if (programme_.overlays.shown) {
        study_.scope = LabState::OverlayScope::All;
        study_.layers = programme_.overlays.chosen;
    }
}

// Looking back changes nothing: the game goes on from where it was.
void GameClient::close_lab() {
    pages_.pop_back();
    if (is_reviewing()) {
        const Ticks reached = session().history().now();
        screening_->review.reset();
        project([&] { screening_->projector.seek(reached, viewing()); });
    } else if (career_.is_demo()) {
        show_title();
    } else {
        career_.session().seek(session().history().end());
    }
}

void GameClient::run_lab(const PlayerInputs& helms) {
    if (study_.is_paused) {
        live_session().refresh(viewing());
        return;
    }
    const bool was_live = session().history().is_live();
    run_tick(helms);
    collect_cues(session().frame(), session().match().content->assets);
    if (session().time_since_end() == Ticks{}) study_.is_paused = true;
    if (!was_live && session().history().is_live() && has_a_person(session().match())) {
        study_.is_paused = true;
        study_.message = {"This is the present. Play again, and the controls are yours."};
    }
}

std::string GameClient::lab_notice() const {
    static constexpr std::array endings{"it was cleared", "it was lost", "time ran out"};
    const Match& match = session().match();
    if (const auto outcome = match.world.progress.outcome)
        return fmt::format("The level is over: {}.", endings.at(index_of(*outcome)));
    for (std::size_t seat = 0; seat < match.pilots.size(); ++seat) {
        if (!is_reviewing() && session().history().is_live() && !match.pilots[seat] &&
            !match.world.players[seat].offer.empty())
            return "An upgrade is on offer. Close the lab to choose it.";
    }
    return "";
}

void GameClient::watch_breakpoints() {
    for (const TimelineEvent& happening : session().history().latest()) {
        if (std::ranges::none_of(study_.breakpoints, [&](const Breakpoint& breakpoint) {
                return breakpoint.is_hit_by(happening);
            }))
            continue;
        if (screen() != Screen::Lab) open_lab();
        study_.is_paused = true;
        study_.selected = happening.track;
        study_.message = {"Breakpoint: " + happening.text()};
        return;
    }
}

void GameClient::grant(const LabCommand& wanted) {
    if (screen() != Screen::Lab) return;
    const auto say = [&](std::string text) { study_.message = {std::move(text)}; };
    const auto seek = [&](lab_command::SeekTo where) {
        study_.is_paused = true;
        live_session().seek(where.to);
        if (session().history().now() > std::max(where.to, Ticks{}))
            say("A battle this large keeps only its start and its latest moments.");
    };
    const auto step = [&](lab_command::StepOneTick) {
        study_.is_paused = true;
        run_tick({});
    };
    const auto go_on = [&](lab_command::ResumeFromHere how) {
        live_session().go_on_from_here();
        const auto& pilots = session().match().pilots;
        if (how.takes_controls && !pilots.empty() && pilots[0]) live_session().toggle_autopilot(0);
        study_.is_paused = false;
    };
    const auto change = [&](const MatchEdit& edit) {
        if (session().time_since_end()) throw EditError("To edit, go back to before the end.");
        say(live_session().edit(edit));
    };
    study_.message = {};
    try {
        std::visit(Overloaded{change, [&](lab_command::UndoEdits) { live_session().undo(); }, seek,
                              step, go_on,
                              [&](const lab_command::SaveScene& to) {
                                  say(save_scene(session().match(), to.file));
                              },
                              [&](lab_command::RestartLevel) {
                                  seek({});
                                  go_on({});
                              },
                              [&](lab_command::CloseLab) { close_lab(); }},
                   wanted);
    } catch (const std::runtime_error& error) {
        study_.message = {error.what(), true};
    }
    live_session().refresh(viewing());
}

void GameClient::press_in_lab(const UiInput& request) {
    using Kind = UiInput::Kind;
    if (request.kind == Kind::Pause) study_.is_paused = !study_.is_paused;
    if (request.kind == Kind::Interrupt && has_a_person(session().match())) study_.is_paused = true;
    if (request.kind == Kind::Autopilot) live_session().toggle_autopilot(request.seat.value_or(0));
    if (request.kind == Kind::Overlays)
        study_.scope = static_cast<LabState::OverlayScope>((index_of(study_.scope) + 1) % 3);
    if (request.kind == Kind::Character) {
        OverlaySwitches switches{.shown = true, .chosen = study_.layers};
        switches.press(request.character);
        study_.layers = switches.chosen;
    }
}

void GameClient::restart_for_reload() {
    career_.start_afresh();
    picks_ = {};
    // What these showed has not happened now.
    const auto stale = std::ranges::find_if(pages_, [](const Page& page) {
        return page.screen == Screen::Upgrade || page.screen == Screen::Debrief;
    });
    if (stale != pages_.end()) {
        pages_.erase(stale, pages_.end());
        rebinder_.cancel();
        screening_.reset();
    }
    // Whoever saved the file has yet to come back to the keys.
    if (pages_.empty() && has_a_person(session().match())) open(Screen::Paused);
}

void GameClient::restock(GameConfig fresh) {
    const LevelRef level = fresh.first;
    const LevelRef before = career_.session().latest_content();
    if (!keeps_score_alike(programme_, fresh)) programme_.is_edited = true;
    programme_.campaign = std::move(fresh.campaign);
    programme_.endless = std::move(fresh.endless);
    programme_.load_gallery = std::move(fresh.load_gallery);
    programme_.load_own = std::move(fresh.load_own);
    programme_.pilot = fresh.pilot;
    programme_.partner = fresh.partner;
    fault_.clear();
    if (!programme_.gallery.empty()) load_gallery();

    career_.follow(level);
    study_.message = {};
    if (has_same_sources(level, before)) return;
    std::string news = "Reloaded. That change needs the level to start again.";
    if (can_reload(*before, *level)) {
        news = career_.session().reload(level);
    } else {
        restart_for_reload();
    }
    career_.mark_lab();
    live_session().refresh(viewing());
    if (is_reviewing()) {
        study_.message = {
            "The file is sound, but a replay keeps the content that it was made with."};
    } else if (screen() == Screen::Lab) {
        study_.message = {news};
    } else if (!screening_) {
        notices_ = {news};
        notice_age_ = {};
    }
    shown_warnings_.clear();
    collect_notices();
}

void GameClient::report_fault(const std::string& error) {
    fault_ = error;
    warnings_.push_back(error);
}

}  // namespace toroids
