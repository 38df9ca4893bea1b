#include "editor/scene_export.hpp"

#include "content/mods/mod_stack.hpp"
#include "content/toml/toml_writer.hpp"
#include "editor/level_edits.hpp"
#include "editor/valid_names.hpp"

namespace toroids::editor {
namespace {

// The scene may have squads that mods added to the level, so their tables become the level's own.
std::string level_text(const GameContent& content) {
    const TomlNode own = parse_toml(content.source.text, content.source.name);
    TomlNode merged = level_with_mods(*content.assets.sources, own).root;
    if (to_inline_toml(merged) == to_inline_toml(own)) return content.source.text;
    put_key(merged, "extended_by_mods", boolean_value(false));
    return to_toml_lines(merged);
}

class SceneExporter {
public:
    explicit SceneExporter(const Match& match)
        : world_(match.world),
          assets_(match.content->assets),
          level_(match.content->level),
          original_(level_text(*match.content)),
          toml_(original_) {}

    std::string text() && {
        // What the stock placed is among the things below, and sides were swapped at the start.
        for (const char* key : {"stock", "swap_sides"}) toml_.remove(toml_path(key));
        if (level_.objective.has_quota() && world_.progress.done > 0)
            toml_.set(toml_path("quota"),
                      number_value(std::max(1, level_.quota - world_.progress.done)));
        update_doors();
        update_breakable_walls();
        if (level_.player) update_player("player", 0);
        if (level_.rival) update_player("rival", 1);
        replace_list("rock", rock_tables());
        replace_list("pickup", pickup_tables());
        replace_list("ship", ship_tables());
        update_squads();
        return toml_.text();
    }

private:
    TomlNode place(Point at) const { return pair_value(world_.level_coordinates(at)); }

    void put_motion(TomlNode& table, Point at, Vec2 velocity) const {
        constexpr float max_speed = 2499;
        put_key(table, "at", place(at));
        if (velocity != Vec2{})
            put_key(table, "velocity", pair_value(limited(velocity, max_speed)));
    }

    void put_pose(TomlNode& table, const RigidBody& body) const {
        put_motion(table, body.at, body.velocity);
        put_key(table, "heading", number_value(wrapped(body.angle).in_degrees()));
    }

    void set_keys(const TomlPath& path, const TomlNode& table) {
        if (!table.peek("velocity")) toml_.remove(path / "velocity");
        for (const TomlNode& entry : table.children) toml_.set(path / entry.key, entry);
    }

    void replace_list(std::string_view key, const std::vector<TomlNode>& tables) {
        toml_.remove(toml_path(key));
        toml_.append(toml_path(key), tables);
    }

    void update_doors() {
        for (std::size_t i = 0; i < world_.doors.size(); ++i) {
            if (world_.doors[i].is_closed == level_.map.doors.all()[i].starts_open)
                toml_.set(toml_path("door") / i / "open",
                          boolean_value(!world_.doors[i].is_closed));
        }
    }

    // Once a panel has been hit, each that stands becomes a wall of its own.
    void update_breakable_walls() {
        if (std::ranges::equal(world_.panels, level_.map.panels, {}, &WallPanelState::health,
                               &WallPanel::health))
            return;
        const TomlPath walls = toml_path("wall");
        std::vector<TomlPath> breakable;
        for (std::size_t i = 0; i < original_.count(walls); ++i) {
            if (original_.find(walls / i / "health") != nullptr) breakable.push_back(walls / i);
        }
        remove_values(toml_, breakable);
        std::vector<TomlNode> standing;
        for (std::size_t i = 0; i < world_.panels.size(); ++i) {
            if (!world_.panels[i].is_standing) continue;
            const auto& [line, radius] = world_.level_map->panels[i].wall;
            const Vec2 middle =
                world_.level_coordinates(world_.space.moved(line.start, line.span / 2));
            TomlNode& wall = standing.emplace_back();
            put_key(wall, "points",
                    list_value(
                        {pair_value(middle - line.span / 2), pair_value(middle + line.span / 2)}));
            put_key(wall, "thickness", number_value(2 * radius));
            put_key(wall, "health", number_value(world_.panels[i].health));
        }
        toml_.append(walls, standing);
    }

    void update_player(std::string_view key, std::size_t seat) {
        const Ship* ship = level_.is_duel() ? world_.player_ship(static_cast<PlayerSeat>(seat))
                                            : world_.any_player();
        TomlNode pose;
        if (ship) put_pose(pose, ship->body);
        set_keys(toml_path(key), pose);
    }

    std::vector<TomlNode> rock_tables() const {
        std::vector<TomlNode> tables;
        for (const Rock& rock : world_.rocks) {
            put_motion(tables.emplace_back(), rock.body.at, rock.body.velocity);
            put_key(tables.back(), "size", number_value(rock.size));
        }
        return tables;
    }

    std::vector<TomlNode> pickup_tables() const {
        std::vector<TomlNode> tables;
        for (const Pickup& pickup : world_.pickups) {
            if (index_of(pickup.item) >= power_up_names().size()) continue;
            put_key(tables.emplace_back(), "type",
                    text_value(pickup_names.at(index_of(pickup.item))));
            put_motion(tables.back(), pickup.mover.at, pickup.mover.velocity);
        }
        return tables;
    }

    std::vector<TomlNode> ship_tables() const {
        std::vector<TomlNode> tables;
        for (const Ship& ship : world_.ships) {
            if (ship.seat || ship.squad || ship.mount || ship.drone_of) continue;
            TomlNode& table = tables.emplace_back();
            put_key(table, "type", text_value(assets_.ships.name(ship.type)));
            put_pose(table, ship.body);
            put_key(table, "team", text_value(level_.teams[index_of(ship.team)]));
            if (ship.brain) put_key(table, "brain", text_value(assets_.brains.name(*ship.brain)));
            if (!ship.route) continue;
            const PatrolRoute& route = world_.level_map->patrol_routes[index_of(*ship.route)];
            std::vector<TomlNode> stops;
            stops.reserve(route.waypoints.size());
            for (const Point stop : route.waypoints) stops.push_back(place(stop));
            put_key(table, "route", list_value(std::move(stops)));
            put_key(table, "loop", boolean_value(route.loops));
        }
        return tables;
    }

    // Returns the keys that place a squad's survivors in formation, or nothing if it has none.
    std::optional<TomlNode> survivors_of(const SquadState& squad) const {
        const auto first = std::ranges::find(world_.ships, std::optional(squad.id), &Ship::squad);
        if (first == world_.ships.end()) return std::nullopt;
        TomlNode ships;
        for (const Ship& member : world_.ships) {
            const std::string& type = assets_.ships.name(member.type);
            if (member.squad == squad.id)
                put_key(ships, type, number_value(as_number(ships.peek(type)).value_or(0) + 1));
        }
        TomlNode keys;
        put_key(keys, "ships", ships);
        put_pose(keys, first->body);
        return keys;
    }

    // A squad that a wave or a step will bring in stays as it is, and its survivors become a copy
    // with a number after its name. Any other squad moves to its survivors.
    void update_squads() {
        const TomlPath squads = toml_path("squad");
        NameAllocator names(NameSet::Squads, toml_.root());
        std::vector<TomlNode> copies;
        std::vector<TomlPath> gone;
        for (std::size_t i = 0; i < original_.count(squads); ++i) {
            const TomlPath path = squads / i;
            const std::vector<TomlPath> uses =
                references_to(NameSet::Squads, toml_.root(), level_.squads.names()[i]);
            bool is_taken = std::ranges::any_of(uses, brings_squad_in);
            if (is_taken && original_.find(path / "at") != nullptr)
                toml_.set(path / "reserve", boolean_value(true));
            for (const SquadState& squad : world_.squads) {
                const auto keys = index_of(squad.def_id) == i ? survivors_of(squad) : std::nullopt;
                if (keys && std::exchange(is_taken, true)) {
                    copies.push_back(copy_of_squad(*original_.find(path), *keys, names));
                } else if (keys) {
                    for (const char* key : {"reserve", "scatter"}) toml_.remove(path / key);
                    set_keys(path, *keys);
                }
            }
            if (!is_taken && uses.empty()) gone.push_back(path);
        }
        toml_.append(squads, copies);
        remove_values(toml_, gone);
    }

    static TomlNode copy_of_squad(TomlNode table, const TomlNode& keys, NameAllocator& names) {
        std::erase_if(table.children, [](const TomlNode& entry) {
            return has_key_in(entry, {"reserve", "scatter", "velocity"});
        });
        put_key(table, "name", text_value(names.allocate(as_text(table.peek("name")))));
        for (const TomlNode& entry : keys.children) put_key(table, entry.key, entry);
        return table;
    }

    static bool brings_squad_in(const TomlPath& use) {
        return std::ranges::any_of(
            std::array{"wave", "tactic", "spawn", "flank"}, [&](const char* key) {
                return std::ranges::count(use.steps, TomlPath::Step(key)) > 0;
            });
    }

    const World& world_;
    const Assets& assets_;
    const LevelDef& level_;
    TomlDocument original_;
    TomlDocument toml_;
};

}  // namespace

std::string export_scene(const Match& match) { return SceneExporter(match).text(); }

}  // namespace toroids::editor
