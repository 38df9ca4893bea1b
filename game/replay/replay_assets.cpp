// Stored replays depend on this layout, as they do on the layout in frame_encoding.cpp.
#include "replay/replay_assets.hpp"

#include "replay/serializer.hpp"

namespace toroids {

template <class Id, class Definition>
void serialize(Serializer& serializer, DefinitionTable<Id, Definition>& table) {
    std::vector<std::string> names(table.names().begin(), table.names().end());
    serializer(names);
    for (const std::string& name : names) {
        const auto known = table.find(name);
        serializer(table[known ? *known : table.put(name, {})]);
    }
}

void serialize(Serializer& /*wire*/, SoundDef& /*the game's own of that name is played*/) {}
void serialize(Serializer& serializer, Icon& icon) { serializer(icon.colour, icon.lines); }
void serialize(Serializer& serializer, UpgradeDef& upgrade) { serializer(upgrade.icon); }
void serialize(Serializer& serializer, ShipStateAppearance& pose) {
    serializer(pose.sweep, pose.eye, pose.effect);
}
void serialize(Serializer& serializer, BackdropDef& s) {
    serializer(s.grid, s.haze, s.landmark, s.colour);
}

void serialize(Serializer& serializer, ShipType& type) {
    ShipArt& art = type.art;
    serializer(art.colour, art.shot_colour, art.body, art.lines, art.wing, art.eye, art.engines,
               type.hull.shape.radius, type.hull.shield_shape.radius, type.hull.health,
               type.hull.boss, type.handling.upright, type.weapon.kind, type.abilities.deflector);
}

void serialize(Serializer& serializer, Assets& assets) {
    serializer(assets.ships, assets.player_ship, assets.art.poses, assets.art.pickups,
               assets.art.backdrops, assets.upgrades, assets.sounds);
}

void serialize(Serializer& serializer, ai::Wall& wall) { serializer(wall.line, wall.radius); }
void serialize(Serializer& serializer, ai::Current& current) { serializer(current.bed); }
void serialize(Serializer& serializer, ai::Gate& gate) {
    serializer(gate.centre, gate.axis, gate.width);
}
void serialize(Serializer& serializer, ai::Cloud& cloud) { serializer(cloud.centre, cloud.radius); }
void serialize(Serializer& serializer, ai::Zone& zone) { serializer(zone.centre, zone.radius); }
void serialize(Serializer& serializer, StationHulk& hulk) {
    serializer(hulk.centre, hulk.outline, hulk.solid);
}

void serialize(Serializer& serializer, Door& door) { serializer(door.wall); }
void serialize(Serializer& serializer, WallPanel& panel) { serializer(panel.wall, panel.health); }

struct StaticLevelScene {
    Assets assets;
    LevelMap level_map;
    Vec2 size;
    Point origin;
    BackdropId backdrop{};
};

// A second row, which only a replay of format 2 has.
struct EdgesAndBarriers {
    Wrap wrap = Wrap::Both;
    DefinitionTable<DoorId, Door> doors;
    std::vector<WallPanel> panels;
};

void serialize(Serializer& serializer, EdgesAndBarriers& row) {
    serializer(row.wrap, row.doors, row.panels);
}

void serialize(Serializer& serializer, StaticLevelScene& scene) {
    LevelMap& map = scene.level_map;
    serializer(scene.assets, scene.size, scene.origin, scene.backdrop, map.fixed_walls,
               map.nav_map.terrain.currents, map.current_speeds, map.gates, map.hulks, map.nebulae,
               map.beacons, map.sector_names, map.goal);
}

namespace {

void require(bool holds) {
    if (!holds) throw ReplayError("a frame shows what the replay does not describe");
}

template <class Id, class Definition>
void require_in(const DefinitionTable<Id, Definition>& table, Id id) {
    require(index_of(id) < table.all().size());
}

// Bounds a count for which the renderer draws one item per unit.
void require_small_count(int count) { require(count >= -1000 && count <= 100000); }
void require_pickup_kind(PickupKind item) { require(index_of(item) < pickup_names.size()); }

void check_ship(const ShipView& ship, const Assets& assets) {
    require_in(assets.ships, ship.type);
    if (ship.pose) require_in(assets.art.poses, *ship.pose);
    if (ship.gadget) require(index_of(ship.gadget->gadget) < gadget_defs.size());
    std::ranges::for_each(ship.boosts, require_pickup_kind);
    std::ranges::for_each(std::array{ship.rank, ship.health, ship.deflector}, require_small_count);
}

void check_player_panel(const HudView::PlayerPanel& pilot, const Assets& assets) {
    for (const UpgradeId upgrade : pilot.upgrades) require_in(assets.upgrades, upgrade);
    for (const HudView::BoostGauge& boost : pilot.boosts) require_pickup_kind(boost.item);
    std::ranges::for_each(
        std::array{pilot.lives, pilot.health, pilot.full_health, pilot.multiplier},
        require_small_count);
    require(pilot.score > INT64_MIN);
}

}  // namespace

void ReplayAssets::check(const Frame& frame) const {
    for (const ShipView& ship : frame.ships) check_ship(ship, assets);
    for (const HudView::PlayerPanel& pilot : frame.hud.players) check_player_panel(pilot, assets);
    for (const PickupView& pickup : frame.pickups) require_pickup_kind(pickup.item);
    for (const RockView& rock : frame.rocks) require(rock.size >= 1 && rock.size <= max_rock_size);
    for (const VisualEffect& effect : frame.effects) require(std::abs(effect.size) <= 100000);
    for (const SoundCue& cue : frame.sounds) require_in(assets.sounds, cue.sound);
    if (frame.hud.boss) require_small_count(frame.hud.boss->turrets);
    require(frame.now >= Ticks{});
    require(frame.doors_closed.size() == frame.level_map->doors.all().size() &&
            frame.panel_health.size() == frame.level_map->panels.size());
    for (const float closed : frame.doors_closed) require(closed >= 0 && closed <= 1);
    if (frame.radio_line)
        require(frame.radio_line->voice_params.voice <= TtsVoice::Awb &&
                frame.radio_line->seconds < 100 && frame.radio_line->began >= Ticks{});
}

ReplayFormat replay_format_for(const LevelMap& map) {
    return map.space().has_edges() || map.has_barriers() ? ReplayFormat::EdgesAndBarriers
                                                         : ReplayFormat::First;
}

std::string pack_replay_assets(const Match& match) {
    const World& world = match.world;
    std::string bytes;
    StaticLevelScene scene{match.content->assets, *world.level_map, world.space.size(),
                           world.origin, match.content->level.backdrop};
    if (!world.players.empty()) scene.assets.player_ship = world.players.front().hull;
    write_row(bytes, Serializer::write(std::move(scene)));
    const LevelMap& map = *world.level_map;
    if (replay_format_for(map) == ReplayFormat::EdgesAndBarriers)
        write_row(bytes,
                  Serializer::write(EdgesAndBarriers{world.space.wrap(), map.doors, map.panels}));
    return bytes;
}

ReplayAssets unpack_replay_assets(std::string_view bytes) {
    std::string packed(bytes);
    StaticLevelScene scene;
    Serializer::read(read_row(bytes), scene);
    EdgesAndBarriers second_row;
    if (!bytes.empty()) Serializer::read(read_row(bytes), second_row);
    require(second_row.wrap <= Wrap::None);
    LevelMap& map = scene.level_map;
    require(std::min(scene.size.x, scene.size.y) >= 200 &&
            map.sector_names.size() == map.beacons.size() &&
            map.current_speeds.size() == map.terrain().currents.size());
    require_in(scene.assets.art.backdrops, scene.backdrop);
    require_in(scene.assets.ships, scene.assets.player_ship);
    for (const ShipType& type : scene.assets.ships.all()) require(!type.art.body.empty());
    // Walls and currents are drawn piece by piece, so their size must be bounded.
    const auto require_small = [](const ai::Wall& wall) {
        // Either end may lie half an arena outside the arena, so allow a little over two diagonals.
        constexpr float max_length = 3 * max_terrain_size;
        require(length(wall.line.span) <= max_length && wall.radius >= 1 &&
                wall.radius <= max_current_width / 2);
    };
    std::ranges::for_each(map.fixed_walls, require_small);
    map.doors = std::move(second_row.doors);
    for (const Door& door : map.doors.all()) require_small(door.wall);
    map.panels = std::move(second_row.panels);
    for (const WallPanel& panel : map.panels) {
        require_small(panel.wall);
        require(panel.health > 0);
    }
    for (const ai::Current& current : map.terrain().currents) require_small(current.bed);
    for (const StationHulk& hulk : map.hulks) require(!hulk.outline.empty());

    const Space space(scene.size, second_row.wrap);
    map.nav_map.terrain.space = space;
    return {std::move(scene.assets),
            {.space = space,
             .origin = scene.origin,
             .level_map = std::make_shared<const LevelMap>(std::move(map)),
             .backdrop = scene.backdrop},
            std::move(packed)};
}

}  // namespace toroids
