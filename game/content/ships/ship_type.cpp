#include "content/ships/ship_type.hpp"

#include "content/assets.hpp"
#include "content/toml/table_reader.hpp"

namespace toroids {
namespace {

constexpr FloatRange up_to_ten_minutes{0, 600};

CollisionShape read_outline(const TomlNode& node) {
    PolygonOutline outline;
    for (const TomlNode& corner : node.list(PolygonOutline::capacity()))
        outline.push_back(corner.pair({-300, 300}));
    if (const auto error = outline_error(outline)) node.fail(*error);
    return polygon_shape(outline);
}

void read_hull(TableReader& table, HullDef& hull) {
    constexpr float shield_gap = 8;
    const TomlNode* outline = table.find("outline");
    if (outline) hull.shape = read_outline(*outline);
    if (const TomlNode* radius = table.find("radius")) {
        if (outline) radius->key_location.fail("a hull has an 'outline' or a 'radius'; keep one");
        hull.shape = circle_shape(radius->number({4, 300}));
    }
    hull.shield_shape = circle_shape(hull.shape.radius + shield_gap);
    table.read("health", hull.health, {1, 10000});
    table.read("mass", hull.mass, {1, 1e6f});
    table.read("grace", hull.grace, up_to_ten_minutes);
    table.read("score", hull.score, {0, 100000});
    table.read("drop_chance", hull.drop_chance, fraction);
    table.read("scoop", hull.scoop);
    table.read("fixture", hull.fixture);
    table.read("depot", hull.depot);
    table.read("boss", hull.boss);
    table.read("wingman", hull.wingman);
    table.read("lure", hull.lure);
    table.read("playable", hull.playable);
}

void read_handling(TableReader& table, HandlingDef& handling) {
    table.read("thrust", handling.motor.forward, {1, 10000});
    table.read("reverse", handling.motor.reverse, {0, 10000});
    table.read("strafe", handling.motor.sideways, {0, 10000});
    table.read("turn", handling.motor.turn_rate, {1, 3600});
    table.read("top_speed", handling.top_speed, {1, 2000});
    table.read("sprint", handling.sprint, {1, 3});
    table.read("drag", handling.drag, {0, 20});
    table.read("friction", handling.friction, {0, 10000});
    table.read("on_rails", handling.on_rails);
    table.read("turn_radius", handling.motor.turn_radius, {0, 5000});
    table.read("upright", handling.upright);
    table.read("ploughs", handling.ploughs);
}

void read_weapon(TableReader& table, const Assets& assets, WeaponDef& weapon) {
    table.read("kind", weapon.kind, weapon_kind_names);
    table.read("interval", weapon.interval, {0.01f, 600});
    table.read("speed", weapon.speed, {1, 20000});
    table.read("life", weapon.life, {0.01f, 10});
    table.read("damage", weapon.damage, {1, 10000});
    table.read("radius", weapon.radius,
               {0.5f, weapon.kind == WeaponDef::Kind::Bomb ? 2000.0f : 50.0f});
    table.read("kick", weapon.kick, {0, 1000});
    table.read("toss", weapon.toss, {0, 2000});
    table.read("inherit", weapon.inherit, fraction);
    table.read("wraps", weapon.wraps);
    table.read("traverse", weapon.traverse, {0, 180});
    table.read("swivel", weapon.swivel, {0, 180});
    table.read("barrels", weapon.barrels, {1, 6});
    table.read("fan", weapon.fan, {0, 12});
    table.read("fan_angle", weapon.fan_angle, {0, 180});
    table.read("rear_guns", weapon.rear_guns, {0, 4});
    table.read("side_guns", weapon.side_guns, {0, 4});
    table.read("pierces", weapon.pierces, {0, 100});
    table.read("bounces", weapon.bounces, {0, 10});
    table.read("homing", weapon.homing, {0, 720});
    table.read("blast", weapon.blast, {0, 400});
    table.read("wind_up", weapon.wind_up, up_to_ten_minutes);
    table.read("steady", weapon.steady);
    table.read("laser", weapon.laser);
    table.read("burst", weapon.burst, {1, 100});
    table.read("rest", weapon.rest, up_to_ten_minutes);
    table.read("magazine", weapon.magazine, {0, 10000});
    table.read("reload", weapon.reload, up_to_ten_minutes);
    if (const TomlNode* sound = table.find("sound"))
        weapon.sound = assets.sounds.resolve(*sound, "sound");
}

void read_abilities(TableReader& table, const Assets& assets, AbilityDefs& abilities) {
    table.read("shield", abilities.shield, up_to_ten_minutes);
    table.read("shield_recharge", abilities.shield_recharge, {0.1f, 600});
    table.read("shield_hit_cost", abilities.shield_hit_cost, fraction);
    table.read("hyperspace", abilities.hyperspace, up_to_ten_minutes);
    table.read("deflector", abilities.deflector, {0, 12});
    table.read("deflector_recharge", abilities.deflector_recharge, {0.1f, 600});
    table.read("energy_recharge", abilities.energy_recharge, {0.1f, 3600});
    if (const TomlNode* type = table.find("launches")) {
        abilities.launches = assets.ships.resolve(*type, "ship type");
        if (abilities.launches == assets.ships.find("player"))
            type->fail("only the player flies this ship; launch another");
    }
    if (const TomlNode* list = table.find("gadgets")) {
        abilities.gadgets = {};
        for (const TomlNode& name : list->list(gadget_defs.size()))
            abilities.gadgets.at(name.choice("gadget", names_of(gadget_defs))) = true;
        if (abilities.gadgets.at(index_of(Gadget::Launch)) && !abilities.launches)
            table.get("launches");
    }
}

ShipArt read_ship_art(TableReader& table, const Assets& assets) {
    ShipArt art{.colour = table.get("colour").colour()};
    art.shot_colour = art.colour;
    table.read("shot_colour", art.shot_colour);
    if (const TomlNode* body = table.find("body")) art.body = body->polyline();
    if (const TomlNode* wing = table.find("wing")) art.wing = wing->polyline();
    if (const TomlNode* lines = table.find("lines")) {
        for (const TomlNode& line : lines->list(32)) art.lines.push_back(line.polyline());
    }
    table.read("eye", art.eye, {-300, 300});
    if (const TomlNode* engines = table.find("engines")) {
        for (const TomlNode& engine : engines->list(8))
            art.engines.push_back(engine.pair({-300, 300}));
    }
    if (const TomlNode* sound = table.find("arrival"))
        art.arrival = assets.sounds.resolve(*sound, "sound");
    return art;
}

void read_entrance(TableReader& table, const Assets& assets, EntranceDef& entrance) {
    table.get("title");
    table.read("title", entrance.title, 40);
    table.read("detail", entrance.detail, 100);
    table.read("epitaph", entrance.epitaph, 40);
    table.read("mark", entrance.mark, {1, 10});
    if (const TomlNode* sound = table.find("sound"))
        entrance.sound = assets.sounds.resolve(*sound, "sound");
}

void read_perks(TableReader& table, PerkStats& perks) {
    for (const PerkDef& perk : perk_defs)
        std::visit([&](auto stat) { table.read(perk.name, perks.*stat, perk.range); }, perk.stat);
}

void read_ship_sections(TableReader& table, const Assets& assets, ShipType& type) {
    table.section("hull", [&](TableReader& t) { read_hull(t, type.hull); });
    table.section("handling", [&](TableReader& t) { read_handling(t, type.handling); });
    table.section("weapon", [&](TableReader& t) { read_weapon(t, assets, type.weapon); });
    table.section("abilities", [&](TableReader& t) { read_abilities(t, assets, type.abilities); });
    table.section("perks", [&](TableReader& t) { read_perks(t, type.perks); });
}

}  // namespace

void override_ship_type(TableReader& table, const Assets& assets, ShipType& type) {
    if (const TomlNode* brain = table.find("brain"))
        type.brain = assets.brains.resolve(*brain, "brain");
    read_ship_sections(table, assets, type);
}

ShipType read_ship_type(const TomlNode& root, const Assets& assets,
                        std::optional<BrainId> inline_brain) {
    constexpr std::size_t max_turrets = 12;
    ShipType type;
    std::string name = std::filesystem::path(root.location.file->name).stem().string();
    if (!name.empty() && name[0] >= 'a' && name[0] <= 'z')
        name[0] = static_cast<char>(name[0] - 'a' + 'A');
    type.persona.call_signs = {name};
    TableReader::open_file(root, [&](TableReader& file) {
        read_ship_sections(file, assets, type);
        file.section("radio", [&](TableReader& radio) { read_persona(radio, type.persona); });
        file.section("entrance", [&](TableReader& entrance) {
            read_entrance(entrance, assets, type.entrance.emplace());
        });
        if (const TomlNode* playbook_name = file.find("playbook"))
            type.playbook = assets.playbooks.resolve(*playbook_name, "playbook");
        file.for_each_table("turret", max_turrets, [&](TableReader& turret) {
            type.turrets.push_back({assets.ships.resolve(turret.get("type"), "ship type"),
                                    turret.get("at").pair({-300, 300})});
        });
        TableReader::open(file.get("art"),
                          [&](TableReader& art) { type.art = read_ship_art(art, assets); });
        const TomlNode& brain = file.get("brain");
        type.brain = inline_brain ? *inline_brain : assets.brains.resolve(brain, "brain");
        const PolygonOutline& outline = type.hull.shape.outline;
        if (type.hull.shape.radius == 0)
            file.get("hull").fail("the hull has no 'outline'; add one");
        if (type.art.body.empty()) type.art.body.assign(outline.begin(), outline.end());
        if (type.art.body.empty())
            file.get("art").fail("a round hull has no outline to draw; give the art a 'body'");
    });
    return type;
}

}  // namespace toroids
