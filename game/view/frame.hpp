// What to draw and play for one tick, as plain data. The SDL side sees the game through this alone.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "content/levels/level_def.hpp"
#include "toroids/ai/debug/sink.hpp"
#include "view/hud_view.hpp"

namespace toroids {

/// Where something is at this tick, and how it moves, so that drawing can interpolate.
struct MotionView {
    Point at;
    Vec2 velocity;
    Angle angle;
    Angle spin;
};

struct RockView {
    MotionView motion;
    Outline outline;  ///< empty for a circle
    float radius = 0;
    int size = 1;
    std::uint32_t id = 0;
    Colour colour;
    bool hurled = false;
};

/// A gadget that is winding up.
struct GadgetView {
    Gadget gadget{};
    float progress = 0;
    Vec2 reach;        ///< to its target; or, for a ram, the ground that it will cover
    float radius = 0;  ///< of that target
    Vec2 throws;       ///< of a shove: the way that the rock will go, of length one
};

struct ShipView {
    MotionView motion;
    std::uint32_t id = 0;
    ShipTypeId type{};
    Colour colour;
    Colour shot_colour;
    std::optional<PoseId> pose;
    ai::Controls controls;
    bool is_player = false;
    bool pennant = false;
    int rank = 0;
    int health = 1;
    // Each from 0, for none of it, to 1.
    float shield = 0;
    float wind_up = 0;
    float reload = 0;
    float flash = 0;
    float fog = 0;
    std::vector<PickupKind> boosts;
    int deflector = 0;          ///< hits that it can still turn aside
    bool armoured = false;      ///< by its turrets
    std::optional<Vec2> laser;  ///< the line of the shot to come
    std::optional<GadgetView> gadget;
    bool relay = false;            ///< it carries its squad's
    std::optional<float> calling;  ///< for reserves: from 0 to 1, when they come
    std::optional<Vec2> covers;    ///< the way to the wounded ship that it is shielding
    bool avenging = false;
    bool wanted = false;  ///< by the level's objective
    bool jammed = false;
    float jammer = 0;  ///< its radius
    bool charged = false;
    std::optional<Angle> aim;  ///< of a gun that swivels
    int number = 0;            ///< of its seat, from 1, if there are two
};

struct ShotView {
    MotionView motion;
    Colour colour;
    bool hostile = false;
    bool piercing = false;
    bool heavy = false;
};

struct PickupView {
    MotionView motion;
    PickupKind item{};
    float radius = 0;
    bool fading = false;
};

struct MineView {
    Point at;
    Colour colour;
    float radius = 0;
    float trigger = 0;
    float armed = 0;  ///< from 0, as it is thrown, to 1
    bool fading = false;
    bool hostile = true;
};

/// A crumb of a player's engine trail, shown while something is about that can smell it.
struct CrumbView {
    Point at;
    float freshness = 0;  ///< from 1 down to 0
};

/// A warning on the field: where something will appear, or what a bomb will reach.
struct MarkView {
    Point at;
    float radius = 0;
    float progress = 0;
    Colour colour;
    bool is_bomb = false;
};

/// Something that happened on this tick, for the cosmetics to make a show of.
struct VisualEffect {
    enum class Kind : std::uint8_t {
        Muzzle,
        Sparks,
        Shatter,
        Explosion,
        Cataclysm,
        Ring,
        Warp,
        Blast,
        Caption,
        Jolt
    };

    Kind kind = Kind::Sparks;
    Point at;
    Vec2 velocity;
    Colour colour;
    float size = 0;
    Polyline debris;  ///< an outline to break apart
    std::string text;
};

struct SoundCue {
    SoundId sound{};
    float pan = 0;  ///< -1 is left
    float gain = 1;
};

/// The line that holds the radio channel.
struct RadioLineView {
    Ticks began;  ///< no two of a match's begin together
    float seconds = 0;
    std::optional<std::uint32_t> ship;  ///< none for the level's own
    std::string call_sign;
    std::string text;
    Colour colour;
    VoiceParams timbre;
    float pan = 0;
};

/// What the player has called out.
struct CallOutView {
    MotionView motion;
    float radius = 0;
    float closed = 0;  ///< from 0 to 1, as the brackets close on it
};

/// For a seat's controller.
struct RumbleCue {
    std::size_t seat = 0;
    float strength = 0;  ///< from 0 to 1
    float seconds = 0;
};

struct Banner {
    std::string title;
    std::string detail;
};

/// The part of a vast arena that is on show (spectator_camera.hpp).
struct SpectatorView {
    Point centre;
    Vec2 size;
    Vec2 velocity;

    /// Whether a ship is large enough to be worth drawing as more than a speck.
    bool shows_detail() const { return size.x < 6500; }
};

/// A ship or a rock, from far off.
struct DistantDot {
    Point at;
    Vec2 facing;  ///< of length one; a rock has none
    float radius = 0;
    Colour colour;
};

struct Frame {
    Torus torus{{1, 1}};
    Point origin;
    std::shared_ptr<const LevelMap> chart;
    BackdropId backdrop{};
    std::vector<ai::Segment> route;          ///< a ward's
    std::vector<ai::Segment> tripwires;      ///< those that are armed
    std::optional<std::string> goal_locked;  ///< what the goal says, until it opens
    Ticks now;
    std::vector<RockView> rocks;
    std::vector<ShipView> ships;
    std::vector<ShotView> shots;
    std::vector<PickupView> pickups;
    std::vector<MarkView> marks;
    std::vector<MineView> mines;
    std::vector<CrumbView> crumbs;
    std::vector<VisualEffect> effects;
    std::vector<SoundCue> sounds;
    std::vector<RumbleCue> rumbles;
    std::optional<Banner> banner;  ///< on the tick that it should appear
    std::optional<RadioLineView> line;
    std::optional<CallOutView> call;
    float intensity = 0;           ///< the director's, from 0 to 1
    std::optional<float> tension;  ///< from 0 to 1 as the wave thins; none between waves
    HudView hud;
    /// With a gaze, the lists above hold only what is near enough to it to show.
    std::optional<SpectatorView> gaze;
    std::vector<DistantDot> specks;  ///< and these are everything
    std::vector<ai::DebugShape> overlay;
    bool shakes = true;
    bool flashes = true;
};

}  // namespace toroids
