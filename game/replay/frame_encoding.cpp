// The layout of a frame in a replay. Stored replays depend on it: a field that is added here needs
// a new format, and the old one must still be read.
#include "replay/frame_delta_coder.hpp"

namespace toroids {
namespace {

constexpr float fine = 128;
constexpr float coarse = 4;

// Rounds a position to a 65,536th of the arena, which is cheaper for an object that steers. A
// drifting object keeps its exact position, which changes by the same amount on every tick.
void carry_roughly(Serializer& wire, Point& at) {
    std::uint32_t x = at.x >> 16U;
    std::uint32_t y = at.y >> 16U;
    wire(x, y);
    at = {x << 16U, y << 16U};
}

// The velocities are used only to interpolate between ticks, so they can be coarse.
void carry_motion(Serializer& wire, MotionView& motion, bool steers) {
    if (steers) {
        carry_roughly(wire, motion.at);
    } else {
        wire(motion.at);
    }
    wire.rounded(0.25f, motion.velocity);
    wire(motion.angle);
    wire.rounded(coarse, motion.spin);
}

}  // namespace

// A structured binding must name every field, so one cannot be added to a frame and forgotten here.
#define FIELDS(Type, ...)                       \
    void carry(Serializer& wire, Type& whole) { \
        auto& [__VA_ARGS__] = whole;            \
        wire(__VA_ARGS__);                      \
    }

void carry(Serializer& wire, MotionView& motion) { carry_motion(wire, motion, false); }
FIELDS(RockView, motion, outline, radius, size, id, colour, hurled)
FIELDS(GadgetView, gadget, progress, reach, radius, throws)
FIELDS(ShotView, motion, colour, hostile, piercing, heavy)
FIELDS(PickupView, motion, item, radius, fading)
FIELDS(MineView, at, colour, radius, trigger, armed, fading, hostile)
FIELDS(MarkView, at, radius, progress, colour, is_bomb)
FIELDS(SoundCue, sound, pan, gain)
FIELDS(VoiceParams, larynx, pitch, pace, grit, ring)
FIELDS(RadioLineView, began, seconds, ship, call_sign, text, colour, timbre, pan)
FIELDS(CallOutView, motion, radius, closed)
FIELDS(Banner, title, detail)
FIELDS(HudView::BoostGauge, item, left)
FIELDS(HudView::PlayerPanel, colour, score, multiplier, heat, lives, health, full_health, shield,
       shield_exhausted, hyperspace, boosted, upgrades, autopilot)
FIELDS(HudView::BossBar, name, colour, health, turrets)
FIELDS(HudView, level, status, sector, prompt, seconds_left, pilots, boss, restless)
#undef FIELDS

void carry(Serializer& wire, CrumbView& crumb) {
    auto& [at, freshness] = crumb;
    carry_roughly(wire, at);
    wire.rounded(16, freshness);
}

void carry(Serializer& wire, VisualEffect& effect) {
    auto& [kind, at, velocity, colour, size, debris, text] = effect;
    carry_roughly(wire, at);
    wire(kind, colour, size, text);
    wire.rounded(1, velocity, debris);
}

void carry(Serializer& wire, ShipView& ship) {
    auto& [motion, id, type, colour, shot_colour, pose, controls, is_player, pennant, rank, health,
           shield, wind_up, reload, flash, fog, boosted, deflector, armoured, laser, gadget, relay,
           calling, covers, avenging, wanted, jammed, jammer, charged, aim, number] = ship;
    carry_motion(wire, motion, true);
    wire.rounded(coarse, controls.thrust, controls.strafe, controls.turn);
    wire.rounded(32, shield, wind_up, reload, flash, fog);
    wire(id, type, colour, shot_colour, is_player, pennant, rank, health, deflector, armoured,
         relay, avenging, wanted, jammed, jammer, charged, number, pose, boosted, calling, aim,
         gadget);
    wire.rounded(1, laser, covers);
}

namespace {

// The rest of a frame, besides its entity lists, in sections that change at different times.
enum class Part : std::uint8_t { Hud, Line, Rest, Cues };
constexpr std::array parts{Part::Hud, Part::Line, Part::Rest, Part::Cues};

}  // namespace

struct FramePart {
    Frame& frame;
    Part part;
};

void carry(Serializer& wire, FramePart& view) {
    auto& [torus, origin, chart, backdrop, route, tripwires, goal_locked, now, rocks, ships, shots,
           pickups, marks, mines, crumbs, effects, sounds, rumbles, banner, line, call, intensity,
           tension, hud, gaze, specks, overlay, shakes, flashes] = view.frame;
    switch (view.part) {
        case Part::Hud: wire(hud); break;
        case Part::Line: wire(line); break;
        case Part::Rest: wire(now, intensity, tension, goal_locked, tripwires, route, call); break;
        case Part::Cues: wire(effects, sounds, banner); break;
    }
}

namespace {

// Calls `visit` with each of a frame's entity lists and the rows that encode it.
template <class SomeFrame, class SomeStill, class Visit>
void each_list(SomeFrame& frame, SomeStill& still, Visit visit) {
    visit(frame.rocks, still[0]);
    visit(frame.ships, still[1]);
    visit(frame.shots, still[2]);
    visit(frame.pickups, still[3]);
    visit(frame.marks, still[4]);
    visit(frame.mines, still[5]);
    visit(frame.crumbs, still[6]);
}

}  // namespace

EncodedFrame still_of(const Frame& frame) {
    EncodedFrame still;
    each_list(frame, still, [](const auto& things, std::vector<WordRow>& rows) {
        for (const auto& thing : things) rows.push_back(Serializer::write(thing, fine));
    });
    Frame rounded = frame;
    for (const Part part : parts)
        still.back().push_back(Serializer::write(FramePart{rounded, part}, fine));
    return still;
}

void develop(const EncodedFrame& still, Frame& frame) {
    each_list(frame, still, [](auto& things, const std::vector<WordRow>& rows) {
        for (const WordRow& row : rows) Serializer::read(row, things.emplace_back(), fine);
    });
    if (still.back().size() != parts.size()) throw ReplayError("a frame lacks a part");
    for (const Part part : parts) {
        FramePart view{frame, part};
        Serializer::read(still.back()[index_of(part)], view, fine);
    }
}

}  // namespace toroids
