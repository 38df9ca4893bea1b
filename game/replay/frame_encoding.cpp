// The layout of a frame in a replay. Stored replays depend on it: a field that is added here needs
// a new format, and the old one must still be read.
#include "replay/frame_delta_coder.hpp"

namespace toroids {
namespace {

constexpr float fine_resolution = 128;
constexpr float coarse_resolution = 4;

// A drifting object keeps its exact position, which changes by the same amount on every tick. The
// velocities are used only to interpolate between ticks, so they can be coarse.
void serialize_motion(Serializer& serializer, MotionView& motion, bool steers) {
    if (steers) {
        serializer.coarse(motion.at);
    } else {
        serializer(motion.at);
    }
    serializer.quantised(0.25f, motion.velocity);
    serializer(motion.angle);
    serializer.quantised(coarse_resolution, motion.spin);
}

}  // namespace

// A structured binding must name every field, so one cannot be added to a frame and forgotten here.
#define FIELDS(Type, ...)                                 \
    void serialize(Serializer& serializer, Type& whole) { \
        auto& [__VA_ARGS__] = whole;                      \
        serializer(__VA_ARGS__);                          \
    }

void serialize(Serializer& serializer, MotionView& motion) {
    serialize_motion(serializer, motion, false);
}
FIELDS(RockView, motion, outline, radius, size, id, colour, hurled)
FIELDS(GadgetView, gadget, progress, reach, radius, throws)
FIELDS(ShotView, motion, colour, hostile, piercing, heavy)
FIELDS(PickupView, motion, item, radius, fading)
FIELDS(MineView, at, colour, radius, trigger, armed, fading, hostile)
FIELDS(WarningMarkView, at, radius, progress, colour, is_bomb)
FIELDS(SoundCue, sound, pan, gain)
FIELDS(VoiceParams, voice, pitch, pace, grit, ring)
FIELDS(RadioLineView, began, seconds, ship, call_sign, text, colour, voice, pan)
FIELDS(CallOutView, motion, radius, closed)
FIELDS(Banner, title, detail)
FIELDS(SafeZoneView, centre, radius, final_radius, is_announced)
FIELDS(HudView::BoostGauge, item, left)
void serialize(Serializer& serializer, HudView::PlayerPanel& panel) {
    auto& [colour, score, multiplier, heat, lives, health, full_health, shield, shield_exhausted,
           hyperspace, boosted, upgrades, autopilot, hull] = panel;
    serializer(colour, score, multiplier, heat, lives, health, full_health, shield,
               shield_exhausted, hyperspace, boosted, upgrades, autopilot);
}
FIELDS(HudView::BossBar, name, colour, health, turrets)
FIELDS(HudView, level, status, sector, prompt, seconds_left, pilots, boss, is_stalemate)
#undef FIELDS

void serialize(Serializer& serializer, BreadcrumbView& crumb) {
    auto& [at, freshness] = crumb;
    serializer.coarse(at);
    serializer.quantised(16, freshness);
}

void serialize(Serializer& serializer, VisualEffect& effect) {
    auto& [kind, at, velocity, colour, size, debris, text] = effect;
    serializer.coarse(at);
    serializer(kind, colour, size, text);
    serializer.quantised(1, velocity, debris);
}

void serialize(Serializer& serializer, ShipView& ship) {
    auto& [motion, id, type, colour, shot_colour, pose, controls, is_player, leads_squad, rank,
           health, shield, wind_up, reload, flash, fog, boosted, deflector, armoured, laser, gadget,
           relay, calling, covers, avenging, wanted, jammed, jammer, charged, aim, number] = ship;
    serialize_motion(serializer, motion, true);
    serializer.quantised(coarse_resolution, controls.thrust, controls.strafe, controls.turn);
    serializer.quantised(32, shield, wind_up, reload, flash, fog);
    serializer(id, type, colour, shot_colour, is_player, leads_squad, rank, health, deflector,
               armoured, relay, avenging, wanted, jammed, jammer, charged, number, pose, boosted,
               calling, aim, gadget);
    serializer.quantised(1, laser, covers);
}

namespace {

// The rest of a frame, besides its entity lists, in sections that change at different times.
enum class FrameSection : std::uint8_t { Hud, Line, Misc, Cues, Barriers, SafeZone };

using FrameSections = BoundedVector<FrameSection, index_of(FrameSection::SafeZone) + 1>;

// Only a level that has doors or breakable walls has their section, which is new in format 2. Only
// a level that forces a result has the safe zone's, which is new in format 3.
FrameSections sections_of(const Frame& frame) {
    FrameSections sections;
    for (std::size_t i = 0; i < index_of(FrameSection::Barriers); ++i)
        sections.push_back(static_cast<FrameSection>(i));
    if (frame.level_map && frame.level_map->has_barriers())
        sections.push_back(FrameSection::Barriers);
    if (frame.safe_zone) sections.push_back(FrameSection::SafeZone);
    return sections;
}

}  // namespace

template <class Entity>
struct EntityInSpace {
    const Space& space;
    Entity& entity;
};

template <class Entity>
void serialize(Serializer& serializer, EntityInSpace<Entity>& placed) {
    serializer.set_space(placed.space);
    serializer(placed.entity);
}

struct FrameSectionAccess {
    Frame& frame;
    FrameSection section;
};

void serialize(Serializer& serializer, FrameSectionAccess& view) {
    auto& [space, origin, map, backdrop, doors, panels, route, tripwires, goal_locked, now, rocks,
           ships, shots, pickups, marks, mines, crumbs, effects, sounds, rumbles, banner, line,
           call, safe_zone, intensity, tension, hud, spectator_view, specks, overlay, shakes,
           flashes] = view.frame;
    serializer.set_space(space);
    switch (view.section) {
        case FrameSection::Hud: serializer(hud); break;
        case FrameSection::Line: serializer(line); break;
        case FrameSection::Misc:
            serializer(now, intensity, tension, goal_locked, tripwires, route, call);
            break;
        case FrameSection::Cues: serializer(effects, sounds, banner); break;
        case FrameSection::Barriers: serializer(doors, panels); break;
        case FrameSection::SafeZone: serializer(*safe_zone); break;
    }
}

namespace {

// Calls `visit` with each of a frame's entity lists and the rows that encode it.
template <class SomeEncodedFrame, class Visit>
void for_each_list(Frame& frame, SomeEncodedFrame& encoded, Visit visit) {
    visit(frame.rocks, encoded[0]);
    visit(frame.ships, encoded[1]);
    visit(frame.shots, encoded[2]);
    visit(frame.pickups, encoded[3]);
    visit(frame.marks, encoded[4]);
    visit(frame.mines, encoded[5]);
    visit(frame.crumbs, encoded[6]);
}

}  // namespace

EncodedFrame encode_frame(const Frame& frame) {
    EncodedFrame encoded;
    Frame rounded = frame;
    for_each_list(
        rounded, encoded,
        [&]<class Entity>(std::vector<Entity>& entities, std::vector<SerializedWords>& rows) {
            for (Entity& entity : entities)
                rows.push_back(
                    Serializer::write(EntityInSpace<Entity>{frame.space, entity}, fine_resolution));
        });
    for (const FrameSection section : sections_of(frame))
        encoded.back().push_back(
            Serializer::write(FrameSectionAccess{rounded, section}, fine_resolution));
    return encoded;
}

void decode_frame(const EncodedFrame& encoded, Frame& frame) {
    for_each_list(
        frame, encoded,
        [&]<class Entity>(std::vector<Entity>& entities, const std::vector<SerializedWords>& rows) {
            for (const SerializedWords& row : rows) {
                EntityInSpace<Entity> placed{frame.space, entities.emplace_back()};
                Serializer::read(row, placed, fine_resolution);
            }
        });
    frame.safe_zone.reset();
    if (encoded.back().size() > sections_of(frame).size()) frame.safe_zone.emplace();
    const FrameSections sections = sections_of(frame);
    if (encoded.back().size() != sections.size()) throw ReplayError("a frame lacks a part");
    for (std::size_t i = 0; i < sections.size(); ++i) {
        FrameSectionAccess view{frame, sections[i]};
        Serializer::read(encoded.back()[i], view, fine_resolution);
    }
}

}  // namespace toroids
