// The effects, sounds and banners for level progress: points, waves, upgrades and the outcome.
#include <fmt/format.h>

#include "sim/modes/director.hpp"
#include "sim/modes/level_progress.hpp"
#include "view/event_cues.hpp"
#include "view/palette.hpp"

namespace toroids {
namespace {

using Kind = VisualEffect::Kind;

// Events with no cue here. event_cues.cpp handles the ones that are visible or audible.
using EventsWithoutProgressCue =
    Ignore<event::SpawnWarningShown, event::ShipSpawned, event::RockSpawned, event::WindUpStarted,
           event::WeaponFired, event::ShipHit, event::HitDeflected, event::RockDestroyed,
           event::BodiesBumped, event::PickupCollected, event::ShieldRaised,
           event::HyperspaceJumped, event::BombExploded, event::ShipLeft, event::TriggerFired,
           event::SquadOrdered, event::ScriptLineSaid, event::RelayChanged, event::TargetCalledOut,
           event::GadgetUsed, event::PacingChanged, event::SortieSent, event::SortieScored,
           event::UpgradesOffered>;

class ProgressCueBuilder : EventsWithoutProgressCue {
public:
    using EventsWithoutProgressCue::operator();

    ProgressCueBuilder(const Match& match, Frame& frame)
        : world_(match.world), content_(*match.content), frame_(frame) {}

    void operator()(const event::PointsScored& e) {
        static constexpr std::array bonus_labels{"",
                                                 "INTERRUPTED +",
                                                 "CAUGHT RELOADING +",
                                                 "STOLEN +",
                                                 "WAVE CLEAR +",
                                                 "LEADER DOWN +",
                                                 "PINCER BROKEN +",
                                                 "MINE +",
                                                 "SHATTERED +",
                                                 "RELAY STOLEN +",
                                                 "RELAY DESTROYED +"};
        const bool has_bonus = e.bonus != ScoreBonus::None;
        caption(e.at, has_bonus ? palette::gold : palette::text, has_bonus ? 18.0f : 13.5f,
                fmt::format("{}{}", bonus_labels.at(index_of(e.bonus)), e.points));
        if (has_bonus) play(SoundId::Bonus);
    }

    void operator()(const event::ShipDestroyed& e) {
        if (e.wreck.is_worthless && e.damage.source && e.damage.source->seat &&
            content_.level.is_hostile(e.wreck.team))
            caption(e.wreck.body.at, palette::text, 13.5f, "OVERTIME +0");
    }

    void operator()(const event::ShotGrazed& e) {
        frame_.effects.push_back({Kind::Sparks, e.at, {}, palette::gold, 4});
        play(SoundId::Graze);
    }

    void operator()(const event::MultiplierChanged& e) {
        if (e.to < e.from) return;
        caption(e.at, palette::heat(e.to), 26, fmt::format("x{}", e.to));
        play(SoundId::Multiplier);
    }

    void operator()(const event::LifeWon& e) {
        celebrate(e.at, palette::accent, "EXTRA LIFE");
        play(SoundId::ExtraLife);
    }

    void operator()(const event::UpgradeFitted& e) {
        const UpgradeDef& upgrade = content_.assets.upgrades[e.upgrade];
        // The caption goes below the ship, because the wave bonus is shown above it.
        celebrate(e.at, upgrade.icon.colour, upgrade.title, {0, 120});
        play(SoundId::Upgrade);
    }

    void operator()(const event::ObjectiveQuotaAdvanced& e) {
        if (content_.level.quota == 1) return;
        celebrate(e.at, palette::gold, fmt::format("{} OF {}", e.done, content_.level.quota));
        play(SoundId::Wave);
    }

    void operator()(const event::WaveStarted& e) {
        if (e.number == 1 && world_.now <= Ticks{1}) return;  // the level's banner is showing
        frame_.banner = {wave_title(content_.level, e.number),
                         wave_def(content_.level, e.number).name};
        const auto rank_in = [&](int wave) {
            return rank_in_wave(world_, content_.assets.rules.director, wave);
        };
        if (rank_in(e.number) > rank_in(e.number - 1))
            frame_.banner->detail = fmt::format(
                "They are promoted to rank {}: tougher, quicker and bolder", rank_in(e.number));
        play(SoundId::Wave);
    }

    void operator()(const event::StalemateBegan& /*e*/) { play(SoundId::Warning); }

    void operator()(const event::LevelEnded& e) {
        play(e.outcome == MatchOutcome::Cleared ? SoundId::Victory : SoundId::Defeat);
    }

private:
    void play(SoundId sound) { frame_.sounds.push_back({sound}); }

    void caption(Point at, Colour colour, float size, std::string text) {
        frame_.effects.push_back({.kind = Kind::Caption,
                                  .at = at,
                                  .colour = colour,
                                  .size = size,
                                  .text = std::move(text)});
    }

    void celebrate(Point at, Colour colour, std::string text, Vec2 offset = {}) {
        for (const float radius : {110.0f, 190.0f})
            frame_.effects.push_back({Kind::Ring, at, {}, colour, radius});
        caption(world_.torus.moved(at, offset), colour, 22, std::move(text));
    }

    const World& world_;
    const GameContent& content_;
    Frame& frame_;
};

}  // namespace

void add_progress_cues(const Match& match, const TickReport& report, Frame& frame) {
    const LevelDef& level = match.content->level;
    if (match.world.now == Ticks{}) frame.banner = {level.name, level.hint};
    ProgressCueBuilder builder(match, frame);
    for (const Event& event : report.events) std::visit(builder, event);
}

std::string wave_title(const LevelDef& level, int number) {
    if (number == 0) return {};
    return level.objective.is_won_by_clearing
               ? fmt::format("WAVE {} OF {}", number, level.waves.size())
               : fmt::format("WAVE {}", number);
}

std::string wave_status(const World& world, const GameContent& content) {
    const LevelDef& level = content.level;
    std::string status = wave_title(level, world.progress.waves_started);
    const int enemies = count_enemies(world, content);
    if (level.objective.is_won_by_clearing && !level.objective.must_clear_rocks && enemies > 0)
        status += fmt::format("{}{} SHIP{} LEFT", status.empty() ? "" : "   ", enemies,
                              enemies == 1 ? "" : "S");
    return status;
}

}  // namespace toroids
