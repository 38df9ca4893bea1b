// The messages that open and close a game, and the descriptions of a ship's type and the terrain.
#include "pilots/message_json.hpp"
#include "pilots/pilot_messages.hpp"

namespace toroids {
namespace records {
namespace {

constexpr int protocol_version = 1;

Json wall_json(const World& world, const ai::Wall& wall, const char* width_key) {
    return with(segment_json(world, wall.line), width_key, rounded(2 * wall.radius));
}

Json empty_terrain() {
    return {{"walls", Json::array()},
            {"gates", Json::array()},
            {"currents", Json::array()},
            {"nebulae", Json::array()}};
}

Json hello_json(std::uint64_t seed, PlayerSeat seat, const std::string& level_name, Vec2 size,
                Wrap wrap) {
    return {{"type", "hello"},
            {"protocol", protocol_version},
            {"seed", seed},
            {"seat", index_of(seat) + 1},
            {"level", level_name},
            {"size", vector_json(size)},
            {"wrap", wrap_names.at(index_of(wrap))},
            {"ticks_per_second", ticks_per_second}};
}

}  // namespace

void add_ship_type(Json& message, const ShipType& type) {
    const HandlingDef& handling = type.handling;
    const WeaponDef& weapon = type.weapon;
    const AbilityDefs& abilities = type.abilities;
    message["hull"] = {{"radius", rounded(type.hull.shape.radius)},
                       {"health", type.hull.health},
                       {"grace", seconds_json(type.hull.grace)}};
    message["handling"] = {{"thrust", rounded(handling.motor.forward)},
                           {"reverse", rounded(handling.motor.reverse)},
                           {"strafe", rounded(handling.motor.sideways)},
                           {"turn", rounded(handling.motor.turn_rate.in_degrees())},
                           {"turn_radius", rounded(handling.motor.turn_radius)},
                           {"top_speed", rounded(handling.top_speed)},
                           {"drag", rounded(handling.drag * 100) / 100},
                           {"friction", rounded(handling.friction)},
                           {"on_rails", handling.on_rails}};
    message["weapon"] = {{"kind", weapon_kind_names.at(index_of(weapon.kind))},
                         {"interval", seconds_json(weapon.interval)},
                         {"speed", rounded(weapon.speed)},
                         {"life", seconds_json(weapon.life)},
                         {"range", rounded(weapon.range())},
                         {"radius", rounded(weapon.radius)},
                         {"damage", weapon.damage},
                         {"inherit", rounded(weapon.inherit)},
                         {"wraps", weapon.wraps},
                         {"swivel", rounded(weapon.swivel.in_degrees())},
                         {"wind_up", seconds_json(weapon.wind_up)},
                         {"burst", weapon.burst},
                         {"rest", seconds_json(weapon.rest)},
                         {"magazine", weapon.magazine},
                         {"reload", seconds_json(weapon.reload)},
                         {"barrels", weapon.barrels},
                         {"fan", weapon.fan},
                         {"fan_angle", rounded(weapon.fan_angle.in_degrees())},
                         {"rear_guns", weapon.rear_guns},
                         {"side_guns", weapon.side_guns},
                         {"pierces", weapon.pierces},
                         {"bounces", weapon.bounces},
                         {"homing", rounded(weapon.homing.in_degrees())},
                         {"blast", rounded(weapon.blast)}};
    message["abilities"] = {{"shield", rounded(abilities.shield)},
                            {"shield_recharge", rounded(abilities.shield_recharge)},
                            {"shield_hit_cost", rounded(abilities.shield_hit_cost)},
                            {"hyperspace", seconds_json(abilities.hyperspace)},
                            {"deflector", abilities.deflector}};
}

Json terrain_json(const World& world) {
    const LevelMap& map = *world.level_map;
    Json terrain = empty_terrain();
    const auto add_wall = [&](const ai::Wall& wall, const char* kind) {
        terrain["walls"].push_back(with(wall_json(world, wall, "thickness"), "kind", kind));
    };
    for (const ai::Wall& wall : map.fixed_walls) add_wall(wall, "fixed");
    for (std::size_t i = 0; i < world.doors.size(); ++i) {
        if (world.doors[i].is_closed) add_wall(map.doors.all()[i].wall, "door");
    }
    for (std::size_t i = 0; i < world.panels.size(); ++i) {
        if (world.panels[i].is_standing) add_wall(map.panels[i].wall, "breakable");
    }
    for (const ai::Gate& gate : map.gates)
        terrain["gates"].push_back(
            {{"at", position(world, gate.centre)}, {"width", rounded(gate.width)}});
    for (std::size_t i = 0; i < map.current_speeds.size(); ++i)
        terrain["currents"].push_back(with(wall_json(world, map.terrain().currents[i].bed, "width"),
                                           "speed", rounded(map.current_speeds[i])));
    for (const ai::Cloud& cloud : map.nebulae)
        terrain["nebulae"].push_back(
            {{"at", position(world, cloud.centre)}, {"radius", rounded(cloud.radius)}});
    return terrain;
}

Json upgrade_json(const Assets& assets, UpgradeId upgrade) {
    const UpgradeDef& def = assets.upgrades[upgrade];
    return {{"name", assets.upgrades.name(upgrade)},
            {"kind", "upgrade"},
            {"family", family_names.at(index_of(def.family))},
            {"text", def.text}};
}

}  // namespace records

std::string hello_line(const Match& match, PlayerSeat seat, std::uint64_t seed) {
    const World& world = match.world;
    records::Json hello = records::hello_json(seed, seat, match.content->level.name,
                                              world.space.size(), world.space.wrap());
    records::add_ship_type(hello, *world.players[index_of(seat)].upgraded_type);
    hello["terrain"] = records::terrain_json(world);
    return records::to_json_line(hello);
}

std::string hello_line(const ExpeditionDef& def, const Run& run, PlayerSeat seat) {
    records::Json hello =
        records::hello_json(run.setup.seed, seat, "Expedition", LevelDef{}.size, Wrap::Both);
    records::add_ship_type(hello, ship_of(def, run, index_of(seat)));
    hello["terrain"] = records::empty_terrain();
    return records::to_json_line(hello);
}

std::string end_line(const std::string& result_line) {
    records::Json end{{"type", "end"}};
    end.update(records::Json::parse(result_line));
    return records::to_json_line(end);
}

}  // namespace toroids
