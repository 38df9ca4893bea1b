// Stored replays depend on this layout, as they do on the layout in frame_encoding.cpp.
#include "replay/replay_assets.hpp"

#include "replay/serializer.hpp"

namespace toroids {

template <class Id, class Definition>
void carry(Serializer& wire, DefinitionTable<Id, Definition>& catalogue) {
    std::vector<std::string> names(catalogue.names().begin(), catalogue.names().end());
    wire(names);
    for (const std::string& name : names) {
        const auto known = catalogue.find(name);
        wire(catalogue[known ? *known : catalogue.put(name, {})]);
    }
}

void carry(Serializer& /*wire*/, SoundDef& /*the game's own of that name is played*/) {}
void carry(Serializer& wire, Icon& icon) { wire(icon.colour, icon.lines); }
void carry(Serializer& wire, UpgradeDef& upgrade) { wire(upgrade.icon); }
void carry(Serializer& wire, ShipPose& pose) { wire(pose.sweep, pose.eye, pose.effect); }
void carry(Serializer& wire, BackdropDef& s) { wire(s.grid, s.haze, s.landmark, s.colour); }

void carry(Serializer& wire, ShipType& type) {
    ShipArt& art = type.art;
    wire(art.colour, art.shot_colour, art.body, art.lines, art.wing, art.eye, art.engines,
         type.hull.shape.radius, type.hull.bubble.radius, type.hull.health, type.hull.boss,
         type.handling.upright, type.weapon.kind, type.abilities.deflector);
}

void carry(Serializer& wire, Assets& assets) {
    wire(assets.ships, assets.player_ship, assets.art.poses, assets.art.pickups,
         assets.art.backdrops, assets.upgrades, assets.sounds);
}

void carry(Serializer& wire, ai::Wall& wall) { wire(wall.line, wall.radius); }
void carry(Serializer& wire, ai::Current& current) { wire(current.bed); }
void carry(Serializer& wire, ai::Gate& gate) { wire(gate.centre, gate.axis, gate.width); }
void carry(Serializer& wire, ai::Cloud& cloud) { wire(cloud.centre, cloud.radius); }
void carry(Serializer& wire, ai::Zone& zone) { wire(zone.centre, zone.radius); }
void carry(Serializer& wire, StationHulk& hulk) { wire(hulk.centre, hulk.outline, hulk.solid); }

struct Set {
    Assets assets;
    LevelMap chart;
    Vec2 size;
    Point origin;
    BackdropId backdrop{};
};

void carry(Serializer& wire, Set& set) {
    LevelMap& chart = set.chart;
    wire(set.assets, set.size, set.origin, set.backdrop, chart.map.terrain.walls,
         chart.map.terrain.currents, chart.current_speeds, chart.gates, chart.hulks, chart.nebulae,
         chart.beacons, chart.sectors, chart.goal);
}

namespace {

void require(bool holds) {
    if (!holds) throw ReplayError("a frame shows what the replay does not describe");
}

template <class Id, class Definition>
void require_in(const DefinitionTable<Id, Definition>& catalogue, Id id) {
    require(index_of(id) < catalogue.all().size());
}

// Bounds a count for which the renderer draws one item per unit.
void require_few(int count) { require(count >= -1000 && count <= 100000); }
void require_item(PickupKind item) { require(index_of(item) < item_names.size()); }

void check_ship(const ShipView& ship, const Assets& assets) {
    require_in(assets.ships, ship.type);
    if (ship.pose) require_in(assets.art.poses, *ship.pose);
    if (ship.gadget) require(index_of(ship.gadget->gadget) < gadget_defs.size());
    std::ranges::for_each(ship.boosts, require_item);
    std::ranges::for_each(std::array{ship.rank, ship.health, ship.deflector}, require_few);
}

void check_pilot(const HudView::PlayerPanel& pilot, const Assets& assets) {
    for (const UpgradeId upgrade : pilot.upgrades) require_in(assets.upgrades, upgrade);
    for (const HudView::BoostGauge& boost : pilot.boosts) require_item(boost.item);
    std::ranges::for_each(
        std::array{pilot.lives, pilot.health, pilot.full_health, pilot.multiplier}, require_few);
    require(pilot.score > INT64_MIN);
}

}  // namespace

void ReplayAssets::check(const Frame& frame) const {
    for (const ShipView& ship : frame.ships) check_ship(ship, assets);
    for (const HudView::PlayerPanel& pilot : frame.hud.pilots) check_pilot(pilot, assets);
    for (const PickupView& pickup : frame.pickups) require_item(pickup.item);
    for (const RockView& rock : frame.rocks) require(rock.size >= 1 && rock.size <= largest_rock);
    for (const VisualEffect& effect : frame.effects) require(std::abs(effect.size) <= 100000);
    for (const SoundCue& cue : frame.sounds) require_in(assets.sounds, cue.sound);
    if (frame.hud.boss) require_few(frame.hud.boss->turrets);
    require(frame.now >= Ticks{});
    if (frame.line)
        require(frame.line->timbre.larynx <= TtsVoice::Awb && frame.line->seconds < 100 &&
                frame.line->began >= Ticks{});
}

std::string pack_props(const Match& match) {
    const World& world = match.world;
    std::string bytes;
    put_row(bytes, Serializer::write(Set{match.content->assets, *world.chart, world.torus.size(),
                                         world.origin, match.content->level.backdrop}));
    return bytes;
}

ReplayAssets unpack_props(std::string_view bytes) {
    std::string packed(bytes);
    Set set;
    Serializer::read(take_row(bytes), set);
    LevelMap& chart = set.chart;
    require(std::min(set.size.x, set.size.y) >= 200 &&
            chart.sectors.size() == chart.beacons.size() &&
            chart.current_speeds.size() == chart.terrain().currents.size());
    require_in(set.assets.art.backdrops, set.backdrop);
    require_in(set.assets.ships, set.assets.player_ship);
    for (const ShipType& type : set.assets.ships.all()) require(!type.art.body.empty());
    // Walls and currents are drawn piece by piece, so their size must be bounded.
    const auto require_small = [](const ai::Wall& wall) {
        // Either end may lie half an arena outside the arena, so allow a little over two diagonals.
        constexpr float longest = 3 * largest_terrain;
        require(length(wall.line.span) <= longest && wall.radius >= 1 &&
                wall.radius <= widest_current / 2);
    };
    std::ranges::for_each(chart.walls(), require_small);
    for (const ai::Current& current : chart.terrain().currents) require_small(current.bed);
    for (const StationHulk& hulk : chart.hulks) require(!hulk.outline.empty());

    chart.map.terrain.torus = Torus(set.size);
    return {std::move(set.assets),
            {.torus = Torus(set.size),
             .origin = set.origin,
             .chart = std::make_shared<const LevelMap>(std::move(chart)),
             .backdrop = set.backdrop},
            std::move(packed)};
}

}  // namespace toroids
