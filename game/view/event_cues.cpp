#include "view/event_cues.hpp"

#include <fmt/format.h>

#include "sim/modes/level_progress.hpp"
#include "sim/modes/level_scripts.hpp"
#include "view/compose_frame.hpp"
#include "view/palette.hpp"
#include "view/sound_placement.hpp"

namespace toroids {
namespace {

using Kind = VisualEffect::Kind;

constexpr float largest_explosion = 60;

// Returns the shape's outline, rotated by `angle`. A circle has no corners, so it gets an octagon.
Polyline debris_outline(const CollisionShape& shape, Angle angle) {
    constexpr int arcs = 8;
    Polyline line;
    for (const Vec2 corner : shape.outline) line.push_back(rotated(corner, angle));
    for (int i = 0; shape.outline.empty() && i < arcs; ++i)
        line.push_back(direction(angle + ai::full_turn * (static_cast<float>(i) / arcs)) *
                       shape.radius);
    return line;
}

// Events with no cue here. The director is invisible, an order shows when the squad obeys it, and a
// line shows when it gets the radio channel. progress_cues.cpp handles the others.
using EventsWithoutCue =
    Ignore<event::SquadOrdered, event::ScriptLineSaid, event::PointsScored, event::WaveStarted,
           event::PacingChanged, event::SortieSent, event::SortieScored, event::StalemateBegan,
           event::ShotGrazed, event::PerkUsed, event::MultiplierChanged, event::LifeWon,
           event::UpgradesOffered, event::UpgradeFitted, event::ObjectiveQuotaAdvanced,
           event::LevelEnded, event::SafeZoneClosing>;

class EventCueBuilder : EventsWithoutCue {
public:
    using EventsWithoutCue::operator();

    EventCueBuilder(const Match& match, Frame& frame)
        : match_(match), world_(match.world), content_(*match.content), frame_(frame) {}

    void play(SoundId sound, Point at, float gain = 1) {
        const SoundPanAndGain placement = place_sound(world_, at, frame_.spectator_view);
        frame_.sounds.push_back({sound, placement.pan, gain * placement.gain});
    }

    void play(SoundId sound) { frame_.sounds.push_back({sound}); }

    void operator()(const event::SpawnWarningShown& e) { play(SoundId::Mark, e.at); }

    void operator()(const event::ShipSpawned& e) {
        const ShipType& type = content_.assets.ships[e.ship.type];
        show({Kind::Warp, e.at, {}, colour(e.ship), 2.6f * type.hull.shape.radius});
        play(type.art.arrival.value_or(SoundId::Warp), e.at);
    }

    void operator()(const event::RockSpawned& e) {
        if (!e.fragment)
            show({Kind::Ring,
                  e.at,
                  {},
                  palette::rock(e.size),
                  2 * content_.assets.rules.rocks.radius_of(e.size)});
    }

    void operator()(const event::WindUpStarted& e) {
        play(e.gadget ? SoundId::Gadget : SoundId::WindUp, e.at);
    }

    void operator()(const event::GadgetUsed& e) {
        const GadgetDef& gadget = gadget_def(e.gadget);
        switch (gadget.telegraph) {
            case GadgetTelegraph::Drop: play(SoundId::Mine, e.at); break;
            case GadgetTelegraph::Throw:
            case GadgetTelegraph::Pulse:
            case GadgetTelegraph::Lane:
                show({Kind::Ring, e.target, {}, colour(e.ship), 150});
                play(SoundId::Shove, e.target);
                break;
            case GadgetTelegraph::Beam:
                // The ring goes on the ship that benefits: the user, if the target is a depot.
                show({Kind::Ring,
                      gadget.target == GadgetTargetKind::Depot ? e.at : e.target,
                      {},
                      gadget.beam_colour,
                      70});
                play(SoundId::Mend, e.target);
                break;
        }
    }

    void operator()(const event::WeaponFired& e) {
        const ShipType& type = e.ship.seat ? *world_.players[index_of(*e.ship.seat)].upgraded_type
                                           : content_.assets.ships[e.ship.type];
        show({Kind::Muzzle,
              world_.space.moved(e.at, direction(e.bearing) * (type.hull.shape.radius / 2)),
              direction(e.bearing), shot_colour(match_, e.ship)});
        if (type.weapon.sound) play(*type.weapon.sound, e.at);
    }

    void operator()(const event::ShipHit& e) {
        show({Kind::Sparks, e.damage.at, e.damage.direction * 120, colour(e.ship), 18});
        play(e.ship.seat ? SoundId::PlayerHit : SoundId::Hit, e.damage.at);
        if (!e.ship.seat) return;
        show({Kind::Ring, e.damage.at, {}, palette::danger, 130});
        show({.kind = Kind::ScreenShake, .size = 0.7f});
        rumble(e.ship, 0.8f, 0.25f);
    }

    void operator()(const event::HitDeflected& e) {
        show({Kind::Sparks, e.damage.at, e.damage.direction * -140, palette::shield, 10});
        play(SoundId::Deflect, e.damage.at);
        rumble(e.ship, 0.3f, 0.1f);
    }

    void operator()(const event::ShipDestroyed& e) {
        const RigidBody& body = e.wreck.body;
        const CollisionShape& hull = type_of(e.wreck, content_).hull.shape;
        const bool is_boss = type_of(e.wreck, content_).hull.boss;
        const bool is_player = e.wreck.seat.has_value();
        show({Kind::Explosion, body.at, body.velocity, colour(e.wreck.identity()),
              std::min(hull.radius * (is_player ? 1.8f : 1), largest_explosion),
              debris_outline(hull, body.angle)});
        if (is_boss)
            show(
                {Kind::Cataclysm, body.at, body.velocity, colour(e.wreck.identity()), hull.radius});
        if (is_player || is_boss || (e.damage.source && e.damage.source->seat))
            show({.kind = Kind::ScreenShake, .size = is_player || is_boss ? 1 : 0.55f});
        rumble(e.wreck.identity(), 1, 0.6f);
        if (e.damage.source) rumble(*e.damage.source, is_boss ? 1 : 0.35f, is_boss ? 1 : 0.12f);
        play(is_player || is_boss ? SoundId::PlayerDeath : SoundId::Explosion, body.at);
    }

    void operator()(const event::RockDestroyed& e) {
        const Rock& rock = e.rock;
        show({Kind::Shatter, rock.body.at, rock.body.velocity + e.damage.direction * 30,
              palette::rock(rock.size), rock.shape.radius,
              debris_outline(rock.shape, rock.body.angle)});
        play(rock.size > 2 ? SoundId::RockLarge : SoundId::RockSmall, rock.body.at,
             rock.size == 1 ? 0.7f : 1);
    }

    void operator()(const event::BodiesBumped& e) {
        const float force = std::min(1.0f, e.speed / 250);
        show({Kind::Sparks, e.at, {}, palette::rock(2), 2 + 6 * force});
        play(SoundId::Bump, e.at, force);
    }

    void operator()(const event::PickupCollected& e) {
        const Colour tint = content_.assets.art.pickups.at(index_of(e.item)).colour;
        show({Kind::Ring, e.at, {}, tint, 80});
        // A stolen relay already gets a caption from its score bonus.
        if (e.item != PickupKind::Relay)
            show({.kind = Kind::Caption,
                  .at = e.at,
                  .colour = e.ship.seat ? tint : colour(e.ship),
                  .size = 18,
                  .text = to_upper_case(pickup_names.at(index_of(e.item)))});
        play(e.item == PickupKind::Bomb ? SoundId::Fuse : SoundId::Pickup, e.at);
    }

    void operator()(const event::ShieldRaised& e) { play(SoundId::Shield, e.at); }

    void operator()(const event::HyperspaceJumped& e) {
        show({Kind::Ring, e.from, {}, colour(e.ship), 90});
        show({Kind::Warp, e.to, {}, colour(e.ship), 120});
        play(SoundId::Hyperspace, e.to);
        rumble(e.ship, 0.4f, 0.15f);
    }

    void operator()(const event::BombExploded& e) {
        if (e.smart_owner) {
            // Smart bomb blasts are frequent, so they do not shake the screen.
            show({Kind::Ring, e.at, {}, colour(*e.smart_owner), e.radius});
            show({Kind::Sparks, e.at, {}, colour(*e.smart_owner), e.radius / 7});
            play(SoundId::Blast, e.at, std::min(0.6f, e.radius / 400));
            return;
        }
        const float force = std::min(1.0f, e.radius / content_.assets.rules.pickups.bomb_radius);
        show({Kind::Blast,
              e.at,
              {},
              content_.assets.art.pickups.at(index_of(PickupKind::Bomb)).colour,
              e.radius});
        show({.kind = Kind::ScreenShake, .size = 0.8f * force});
        play(SoundId::Blast, e.at, std::sqrt(force));
    }

    void operator()(const event::ShipLeft& e) {
        show({Kind::Warp,
              e.ship.body.at,
              {},
              colour(e.ship.identity()),
              3 * type_of(e.ship, content_).hull.shape.radius});
        play(SoundId::Hyperspace, e.ship.body.at);
    }

    void operator()(const event::TriggerFired& e) {
        // Show sparks along a tripwire, so that the player sees it trip.
        const ai::TriggerPlace place =
            trigger_place_in_world(content_.level.scripting.triggers[e.trigger], world_);
        const auto* wire = std::get_if<ai::Tripwire>(&place);
        if (!wire) return;
        for (const float share : {0.1f, 0.3f, 0.5f, 0.7f, 0.9f})
            show({Kind::Sparks,
                  world_.space.moved(wire->line.start, wire->line.span * share),
                  {},
                  palette::danger,
                  10});
        play(SoundId::Warning);
    }

    void operator()(const event::DoorMoved& e) {
        const ai::Segment& line = world_.level_map->doors[e.door].wall.line;
        const Point middle = world_.space.moved(line.start, line.span / 2);
        show({Kind::Ring,
              middle,
              {},
              e.is_closed ? palette::danger : palette::exit,
              length(line.span)});
        play(e.is_closed ? SoundId::Shove : SoundId::Gadget, middle);
    }

    void operator()(const event::WallPanelHit& e) {
        show({Kind::Sparks, e.at, {}, palette::breakable_wall, 12});
        if (e.health > 0) return;
        const auto& [line, radius] = world_.level_map->panels[e.panel].wall;
        const Vec2 half = line.span / 2;
        const Vec2 across = right_of(unit(half)) * radius;
        Polyline outline;
        for (const float side : {1.0f, -1.0f}) {
            for (const float share : {-1.0f, -0.33f, 0.33f, 1.0f})
                outline.push_back((half * share + across) * side);
        }
        show({Kind::Shatter,
              world_.space.moved(line.start, half),
              {},
              palette::breakable_wall,
              length(half),
              outline});
        play(SoundId::RockLarge, e.at);
    }

    void operator()(const event::RelayChanged& e) {
        using RelayChangeKind = event::RelayChanged::Kind;
        switch (e.what) {
            case RelayChangeKind::Issued:
            case RelayChangeKind::Faded:
            case RelayChangeKind::Stolen:
            case RelayChangeKind::Recovered:
                break;  // Stolen and Recovered get the usual pickup cues
            case RelayChangeKind::Destroyed:
                show({Kind::Sparks, e.at, {}, palette::relay, 24});
                play(SoundId::RockSmall, e.at);
                break;
            case RelayChangeKind::Handed:
                for (const float share : {0.0f, 0.25f, 0.5f, 0.75f})
                    show({Kind::Sparks,
                          world_.space.interpolate(*e.from, e.at, share),
                          {},
                          palette::relay,
                          3});
                [[fallthrough]];
            case RelayChangeKind::Dropped:
                show({Kind::Ring, e.at, {}, palette::relay, 70});
                play(SoundId::Radio, e.at);
                break;
            case RelayChangeKind::Calling: play(SoundId::Relay, e.at); break;
            case RelayChangeKind::Answered:
                show({Kind::Ring, e.at, {}, palette::relay, 420});
                play(SoundId::Warning);
                break;
        }
    }

    void operator()(const event::TargetCalledOut& e) {
        if (e.target == Target{}) show({Kind::Ring, e.at, {}, palette::ally, 110});
        play(SoundId::CallOut);
    }

private:
    void show(VisualEffect effect) { frame_.effects.push_back(std::move(effect)); }

    void rumble(const ShipIdentity& ship, float strength, float seconds) {
        if (ship.seat) frame_.rumbles.push_back({index_of(*ship.seat), strength, seconds});
    }
    Colour colour(const ShipIdentity& ship) const { return ship_colour(content_, ship); }

    const Match& match_;
    const World& world_;
    const GameContent& content_;
    Frame& frame_;
};

}  // namespace

void add_event_cues(const Match& match, const TickReport& report, Frame& frame) {
    const World& world = match.world;
    EventCueBuilder builder(match, frame);
    for (const Event& event : report.events) std::visit(builder, event);

    // The engine sound is a series of short, overlapping sounds.
    constexpr int puff_ticks = 7;
    for (const Ship& ship : world.ships) {
        if (ship.seat && ship.controls.thrust != 0 && world.now.count % puff_ticks == 0)
            builder.play(SoundId::Thrust, ship.body.at, std::abs(ship.controls.thrust));
    }
}

}  // namespace toroids
