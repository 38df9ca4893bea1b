#include "view/cues.hpp"

#include <fmt/core.h>

#include "sim/encounters.hpp"
#include "sim/progress.hpp"
#include "view/compose.hpp"
#include "view/earshot.hpp"
#include "view/palette.hpp"

namespace toroids {
namespace {

using Kind = Effect::Kind;

constexpr float largest_explosion = 60;

template <class Corners>
Polyline turned(const Corners& corners, Angle angle) {
    Polyline line;
    for (const Vec2 corner : corners) line.push_back(rotated(corner, angle));
    return line;
}

class Cuer {
public:
    Cuer(const Match& match, Frame& frame)
        : world_(match.world), content_(*match.content), frame_(frame) {}

    void play(SoundId sound, Point at, float gain = 1) {
        const Heard heard = heard_from(world_, at);
        frame_.sounds.push_back({sound, heard.pan, gain * heard.gain});
    }

    void play(SoundId sound) { frame_.sounds.push_back({sound}); }

    void operator()(const event::Marked& e) { play(SoundId::Mark, e.at); }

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

    void operator()(const event::WoundUp& e) {
        play(e.gadget ? SoundId::Gadget : SoundId::WindUp, e.at);
    }

    void operator()(const event::Used& e) {
        switch (e.gadget) {
            case Gadget::Mine:
            case Gadget::Charge: play(SoundId::Mine, e.at); break;
            case Gadget::Shove:
            case Gadget::Launch:
            case Gadget::Ram:
                show({Kind::Ring, e.target, {}, colour(e.ship), 150});
                play(SoundId::Shove, e.target);
                break;
            default:
                show({Kind::Ring,
                      e.gadget == Gadget::Dock ? e.at : e.target,
                      {},
                      palette::gadget(e.gadget),
                      70});
                play(SoundId::Mend, e.target);
        }
    }

    // The director works unseen.
    void operator()(const event::Paced& /*e*/) {}
    void operator()(const event::Sent& /*e*/) {}
    void operator()(const event::Debriefed& /*e*/) {}

    void operator()(const event::Fired& e) {
        const ShipType& type = content_.assets.ships[e.ship.type];
        show({Kind::Muzzle,
              world_.torus.moved(e.at, direction(e.bearing) * (type.hull.shape.radius / 2)),
              direction(e.bearing), type.art.shot_colour});
        if (type.weapon.sound) play(*type.weapon.sound, e.at);
    }

    void operator()(const event::ShipHit& e) {
        show({Kind::Sparks, e.blow.at, e.blow.direction * 120, colour(e.ship), 18});
        play(e.ship.seat ? SoundId::PlayerHit : SoundId::Hit, e.blow.at);
        if (!e.ship.seat) return;
        show({Kind::Ring, e.blow.at, {}, palette::danger, 130});
        show({.kind = Kind::Jolt, .size = 0.7f});
    }

    void operator()(const event::Deflected& e) {
        show({Kind::Sparks, e.blow.at, e.blow.direction * -140, palette::shield, 10});
        play(SoundId::Deflect, e.blow.at);
    }

    void operator()(const event::ShipDestroyed& e) {
        const Body& body = e.wreck.body;
        const Shape& hull = type_of(e.wreck, content_).hull.shape;
        const bool is_player = e.wreck.seat.has_value();
        show({Kind::Explosion, body.at, body.velocity, colour(e.wreck.owner()),
              std::min(hull.radius * (is_player ? 1.8f : 1), largest_explosion),
              turned(hull.outline, body.angle)});
        if (is_player || (e.blow.source && e.blow.source->seat))
            show({.kind = Kind::Jolt, .size = is_player ? 1 : 0.55f});
        play(is_player ? SoundId::PlayerDeath : SoundId::Explosion, body.at);
    }

    void operator()(const event::RockDestroyed& e) {
        const Rock& rock = e.rock;
        show({Kind::Shatter, rock.body.at, rock.body.velocity + e.blow.direction * 30,
              palette::rock(rock.size), rock.shape.radius,
              turned(rock.shape.outline, rock.body.angle)});
        play(rock.size > 2 ? SoundId::RockLarge : SoundId::RockSmall, rock.body.at,
             rock.size == 1 ? 0.7f : 1);
    }

    void operator()(const event::Bumped& e) {
        const float force = std::min(1.0f, e.speed / 250);
        show({Kind::Sparks, e.at, {}, palette::rock(2), 2 + 6 * force});
        play(SoundId::Bump, e.at, force);
    }

    void operator()(const event::Collected& e) {
        std::string name = item_names.at(index_of(e.item));
        for (char& letter : name) letter = static_cast<char>(letter - 'a' + 'A');
        const Colour tint = content_.assets.art.pickups.at(index_of(e.item)).colour;
        show({Kind::Ring, e.at, {}, tint, 80});
        // A stolen relay is named by its bonus.
        if (e.item != Item::Relay)
            show({.kind = Kind::Caption,
                  .at = e.at,
                  .colour = e.ship.seat ? tint : colour(e.ship),
                  .size = 18,
                  .text = name});
        play(e.item == Item::Bomb ? SoundId::Fuse : SoundId::Pickup, e.at);
    }

    void operator()(const event::ShieldRaised& e) { play(SoundId::Shield, e.at); }

    void operator()(const event::Jumped& e) {
        show({Kind::Ring, e.from, {}, colour(e.ship), 90});
        show({Kind::Warp, e.to, {}, colour(e.ship), 120});
        play(SoundId::Hyperspace, e.to);
    }

    void operator()(const event::Exploded& e) {
        const float force = std::min(1.0f, e.radius / content_.assets.rules.pickups.bomb_radius);
        show({Kind::Blast,
              e.at,
              {},
              content_.assets.art.pickups.at(index_of(Item::Bomb)).colour,
              e.radius});
        show({.kind = Kind::Jolt, .size = 0.8f * force});
        play(SoundId::Blast, e.at, std::sqrt(force));
    }

    void operator()(const event::Left& e) {
        show({Kind::Warp,
              e.ship.body.at,
              {},
              colour(e.ship.owner()),
              3 * type_of(e.ship, content_).hull.shape.radius});
        play(SoundId::Hyperspace, e.ship.body.at);
    }

    void operator()(const event::Triggered& e) {
        // A tripwire snaps where it can be seen to.
        const ai::TriggerPlace place =
            place_of(content_.level.encounters.triggers[e.trigger], world_);
        const auto* wire = std::get_if<ai::Tripwire>(&place);
        if (!wire) return;
        for (const float share : {0.1f, 0.3f, 0.5f, 0.7f, 0.9f})
            show({Kind::Sparks,
                  world_.torus.moved(wire->line.start, wire->line.span * share),
                  {},
                  palette::danger,
                  10});
        play(SoundId::Warning);
    }

    void operator()(const event::Told& /*e*/) {}  // the squad's change of state is what shows

    void operator()(const event::Barked& /*e*/) {}  // it shows when it gets the channel

    void operator()(const event::Relayed& e) {
        using What = event::Relayed::What;
        switch (e.what) {
            case What::Issued:
            case What::Faded:
            case What::Stolen:
            case What::Recovered: break;  // the last two show as any pickup does
            case What::Destroyed:
                show({Kind::Sparks, e.at, {}, palette::relay, 24});
                play(SoundId::RockSmall, e.at);
                break;
            case What::Handed:
                for (const float share : {0.0f, 0.25f, 0.5f, 0.75f})
                    show({Kind::Sparks,
                          world_.torus.moved(*e.from,
                                             world_.torus.displacement(*e.from, e.at) * share),
                          {},
                          palette::relay,
                          3});
                [[fallthrough]];
            case What::Dropped:
                show({Kind::Ring, e.at, {}, palette::relay, 70});
                play(SoundId::Radio, e.at);
                break;
            case What::Calling: play(SoundId::Relay, e.at); break;
            case What::Answered:
                show({Kind::Ring, e.at, {}, palette::relay, 420});
                play(SoundId::Warning);
                break;
        }
    }

    void operator()(const event::CalledOut& e) {
        if (e.target == Target{}) show({Kind::Ring, e.at, {}, palette::ally, 110});
        play(SoundId::CallOut);
    }

    void operator()(const event::Scored& e) {
        static constexpr std::array feats{"",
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
        const bool is_feat = e.bonus != Bonus::None;
        show({.kind = Kind::Caption,
              .at = e.at,
              .colour = is_feat ? palette::gold : palette::text,
              .size = is_feat ? 18.0f : 13.5f,
              .text = fmt::format("{}{}", feats.at(index_of(e.bonus)), e.points)});
        if (is_feat) play(SoundId::Bonus);
    }

    void operator()(const event::WaveStarted& e) {
        if (world_.now <= Ticks{1}) return;  // the level's own banner is up
        frame_.banner = {wave_title(content_.level, e.number),
                         wave_numbered(content_.level, e.number).name};
        play(SoundId::Wave);
    }

    void operator()(const event::GrewRestless& /*e*/) { play(SoundId::Warning); }
    void operator()(const event::Ended& e) {
        play(e.outcome == Outcome::Cleared ? SoundId::Victory : SoundId::Defeat);
    }

private:
    void show(Effect effect) { frame_.effects.push_back(std::move(effect)); }
    Colour colour(const Owner& ship) const { return ship_colour(content_, ship.type, ship.team); }

    const World& world_;
    const Content& content_;
    Frame& frame_;
};

}  // namespace

void add_cues(const Match& match, const Report& report, Frame& frame) {
    const World& world = match.world;
    Cuer cuer(match, frame);
    if (world.now == Ticks{}) frame.banner = {match.content->level.name, match.content->level.hint};
    for (const Event& event : report.events) std::visit(cuer, event);

    // The engine's roar is a train of overlapping puffs.
    constexpr int puff_ticks = 7;
    const Ship* player = world.ship_in(Seat{});
    if (player && player->controls.thrust != 0 && world.now.count % puff_ticks == 0) {
        cuer.play(SoundId::Thrust, player->body.at, std::abs(player->controls.thrust));
    }
}

std::string wave_title(const Level& level, int number) {
    if (number == 0) return {};
    return level.objective == Objective::Endless
               ? fmt::format("WAVE {}", number)
               : fmt::format("WAVE {} OF {}", number, level.waves.size());
}

}  // namespace toroids
