// The effects, sounds and banners for level progress: points, waves, upgrades, a boss's
// entrance and the outcome.
#include <fmt/format.h>

#include "sim/modes/director.hpp"
#include "sim/modes/level_progress.hpp"
#include "sim/spawning/spawn_queue.hpp"
#include "view/event_cues.hpp"
#include "view/palette.hpp"

namespace toroids {
namespace {

using Kind = VisualEffect::Kind;

// Events with no cue here. event_cues.cpp handles the ones that are visible or audible.
using EventsWithoutProgressCue =
    Ignore<event::SpawnWarningShown, event::RockSpawned, event::WindUpStarted, event::WeaponFired,
           event::ShipHit, event::HitDeflected, event::RockDestroyed, event::BodiesBumped,
           event::PickupCollected, event::ShieldRaised, event::HyperspaceJumped,
           event::BombExploded, event::ShipLeft, event::TriggerFired, event::DoorMoved,
           event::WallPanelHit, event::SquadOrdered, event::ScriptLineSaid, event::RelayChanged,
           event::TargetCalledOut, event::GadgetUsed, event::PacingChanged, event::SortieSent,
           event::SortieScored, event::UpgradesOffered, event::PerkUsed>;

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

    void operator()(const event::ShipSpawned& e) {
        const ShipType& type = content_.assets.ships[e.ship.type];
        // The level's own banner is showing for a ship that the level places.
        if (!type.entrance || world_.now == Ticks{}) return;
        frame_.banner = {type.entrance->title, type.entrance->detail};
        for (const float radii : {3.0f, 5.0f, 8.0f})
            frame_.effects.push_back(
                {Kind::Ring, e.at, {}, type.art.colour, radii * type.hull.shape.radius});
        frame_.effects.push_back({Kind::Sparks, e.at, {}, type.art.colour, 60});
        frame_.effects.push_back({.kind = Kind::ScreenShake, .size = 1});
        for (std::size_t seat = 0; seat < world_.players.size(); ++seat)
            frame_.rumbles.push_back({seat, 1, 0.8f});
    }

    void operator()(const event::ShipDestroyed& e) {
        if (const auto& entrance = type_of(e.wreck, content_).entrance;
            entrance && !entrance->epitaph.empty())
            frame_.banner = {entrance->epitaph};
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

    void operator()(const event::SafeZoneClosing& /*e*/) {
        frame_.banner = {"THE ZONE IS CLOSING",
                         "Stay inside the ring. No shield helps outside it."};
        play(SoundId::Warning);
    }

    void operator()(const event::LevelEnded& e) {
        // A duel is a defeat only for a person who has lost to a bot.
        const bool is_even_duel = content_.level.is_duel() && frame_.hud.players[0].autopilot ==
                                                                  frame_.hud.players[1].autopilot;
        play(e.outcome == MatchOutcome::Cleared || is_even_duel ? SoundId::Victory
                                                                : SoundId::Defeat);
    }

    // While a boss's marker shows, light falls into it in pulses, and the tremor grows.
    void add_entrance_build_up(const PendingSpawn& spawn) {
        constexpr int pulse_ticks = 12;
        const EntranceDef* entrance = spawn.mark ? entrance_of(spawn, content_) : nullptr;
        if (!entrance) return;
        const Ticks left = spawn.due - world_.now;
        if (left == entrance->mark && entrance->sound) play(*entrance->sound);
        if (left.count % pulse_ticks != 0) return;
        const ShipType& type =
            content_.assets.ships[std::get<ShipSpawn>(std::get<SpawnDef>(spawn.what)).type];
        const float progress = std::max(0.0f, 1 - to_seconds(left) / to_seconds(entrance->mark));
        const float radius = type.hull.shape.radius;
        frame_.effects.push_back(
            {Kind::Warp, *spawn.mark, {}, type.art.colour, radius * (0.5f + 1.2f * progress)});
        frame_.effects.push_back(
            {Kind::Ring, *spawn.mark, {}, type.art.shot_colour, radius * (1.5f + progress)});
        frame_.effects.push_back({.kind = Kind::ScreenShake, .size = 0.25f + 0.35f * progress});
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
        caption(world_.space.moved(at, offset), colour, 22, std::move(text));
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
    for (const PendingSpawn& spawn : match.world.pending_spawns)
        builder.add_entrance_build_up(spawn);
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
        status += fmt::format("{}{} {} LEFT", status.empty() ? "" : "   ", enemies,
                              enemies == 1 ? "ENEMY" : "ENEMIES");
    return status;
}

}  // namespace toroids
