// Everything to draw and play for one tick, as plain data. Rendering and audio see the game only
// through this.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "content/levels/level_def.hpp"
#include "content/overlay_layers.hpp"
#include "view/hud_view.hpp"

namespace toroids {

/// An entity's position and motion on this tick, so that drawing can interpolate.
struct MotionView {
    Point at;
    Vec2 velocity;
    Angle angle;
    Angle spin;
};

struct RockView {
    MotionView motion;
    PolygonOutline outline;  ///< Empty for a circle.
    float radius = 0;
    int size = 1;
    std::uint32_t id = 0;
    Colour colour;
    bool shoved = false;
};

/// A gadget that is winding up.
struct GadgetView {
    Gadget gadget{};
    float progress = 0;
    Vec2 reach;            ///< The offset to the target or, for a ram, the path that it will cover.
    float radius = 0;      ///< The target's radius.
    Vec2 throw_direction;  ///< For a shove, the unit direction in which the rock will go.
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
    bool leads_squad = false;
    int rank = 0;
    int health = 1;
    // The next five values range from 0 (inactive) to 1.
    float shield = 0;
    float wind_up = 0;
    float reload = 0;
    float flash = 0;
    float fog = 0;
    std::vector<PickupKind> boosts;
    int deflector = 0;          ///< The number of hits that the deflector can still absorb.
    bool armoured = false;      ///< Whether the ship is protected by its turrets.
    std::optional<Vec2> laser;  ///< The laser sight: the path of the next shot.
    std::optional<GadgetView> gadget;
    bool relay = false;                        ///< Whether the ship carries its squad's relay.
    std::optional<float> relay_call_progress;  ///< From 0 to 1, at which the reserves come.
    /// The offset to the damaged ally that the ship is shielding.
    std::optional<Vec2> cover_offset;
    bool avenging = false;
    bool is_objective_target = false;
    bool jammed = false;
    float jammer_radius = 0;
    bool charged = false;
    std::optional<Angle> aim;  ///< The angle of a swivelling gun.
    int player_number = 0;     ///< Counted from 1. It is 0 unless there are two players.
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
    float trigger_radius = 0;
    float armed = 0;  ///< Arming progress, from 0 (just thrown) to 1.
    bool fading = false;
    bool hostile = true;
};

/// A breadcrumb of a player's engine trail. Shown only while some ship can track by scent.
struct BreadcrumbView {
    Point at;
    float freshness = 0;  ///< Falls from 1 to 0 with age.
};

/// A warning marker in the arena: a pending spawn, or a bomb's blast radius.
struct WarningMarkView {
    Point at;
    float radius = 0;
    float progress = 0;
    Colour colour;
    bool is_bomb = false;
};

/// A duel's safe zone. Every frame of a level that forces a result has one.
struct SafeZoneView {
    Point centre;
    float radius = 0;
    float final_radius = 0;
    bool is_announced = false;  ///< The zone is closing, has closed or is about to close.
};

/// A cosmetic effect that starts on this tick.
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
        ScreenShake
    };

    Kind kind = Kind::Sparks;
    Point at;
    Vec2 velocity;
    Colour colour;
    float size = 0;
    Polyline debris;  ///< An outline to break into fragments.
    std::string text;
};

struct SoundCue {
    SoundId sound{};
    float pan = 0;  ///< From -1 (left) to 1 (right).
    float gain = 1;
};

/// The line that is being spoken on the radio channel.
struct RadioLineView {
    Ticks began;  ///< Unique within a match, so it identifies the line.
    float seconds = 0;
    std::optional<std::uint32_t> ship;  ///< The speaker. Empty for a line from the level.
    std::string call_sign;
    std::string text;
    Colour colour;
    VoiceParams voice_params;
    float pan = 0;
};

/// The marker on the target that a player has called out.
struct CallOutView {
    MotionView motion;
    float radius = 0;
    float closing_progress = 0;  ///< From 0 to 1, as the brackets close on the target.
};

/// A rumble for one seat's controller.
struct RumbleCue {
    std::size_t seat = 0;
    float strength = 0;  ///< From 0 to 1.
    float seconds = 0;
};

struct Banner {
    std::string title;
    std::string detail;
};

/// Returns the nearest point to `centre` from which a view of `size` shows nothing beyond an edge.
inline Point view_centre_inside(const Space& space, Point centre, Vec2 size) {
    return {space.clamped(centre, size.x / 2).x, space.clamped(centre, size.y / 2).y};
}

/// The visible part of a very large arena (see spectator_camera.hpp).
struct SpectatorViewport {
    Point centre;
    Vec2 size;
    Vec2 velocity;

    /// Whether ships are large enough on screen to be drawn as more than dots.
    bool shows_detail() const { return size.x < 6500; }
};

/// A ship or a rock, drawn as a dot when the view is zoomed out.
struct ZoomedOutDot {
    Point at;
    Vec2 facing;  ///< A unit vector, or zero for a rock.
    float radius = 0;
    Colour colour;
};

struct Frame {
    Space space{{1, 1}, Wrap::Both};
    Point origin;
    std::shared_ptr<const LevelMap> level_map;
    BackdropId backdrop{};
    /// For each of the map's doors, how far it is closed, from 0 to 1.
    std::vector<float> doors_closed;
    std::vector<int> panel_health;                ///< For each of the map's panels.
    std::vector<ai::Segment> escort_route;        ///< The escorted ship's remaining route.
    std::vector<ai::Segment> tripwires;           ///< Armed tripwires only.
    std::optional<std::string> goal_locked_text;  ///< The goal's label, until the goal opens.
    Ticks now;
    std::vector<RockView> rocks;
    std::vector<ShipView> ships;
    std::vector<ShotView> shots;
    std::vector<PickupView> pickups;
    std::vector<WarningMarkView> marks;
    std::vector<MineView> mines;
    std::vector<BreadcrumbView> crumbs;
    std::vector<VisualEffect> effects;
    std::vector<SoundCue> sounds;
    std::vector<RumbleCue> rumbles;
    std::optional<Banner> banner;  ///< Set only on the tick when the banner should appear.
    std::optional<RadioLineView> radio_line;
    std::optional<CallOutView> call_out;
    std::optional<SafeZoneView> safe_zone;
    float intensity = 0;  ///< The director's intensity, from 0 to 1.
    /// Rises from 0 to 1 as the wave's threats are destroyed. Empty between waves.
    std::optional<float> tension;
    HudView hud;
    /// If set, the entity lists above hold only what is near enough to this view to be visible.
    std::optional<SpectatorViewport> spectator_view;
    std::vector<ZoomedOutDot> distant_dots;  ///< Every ship and rock, if there is a spectator view.
    std::vector<ai::DebugShape> overlay;
    bool shakes = true;
    bool flashes = true;
};

}  // namespace toroids
