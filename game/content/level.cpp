#include "content/level.hpp"

#include <fmt/core.h>

#include "content/level_reader.hpp"

namespace toroids {
namespace {

constexpr std::size_t max_placed = 5000;  // of each kind
constexpr std::size_t max_waves = 200;
constexpr std::size_t max_groups = 32;
constexpr std::size_t max_teams = 16;
constexpr std::size_t max_squads = 500;
constexpr std::size_t max_stops = 100;

std::optional<ItineraryId> read_route(Table& table, Chart& chart) {
    const Node* route = table.find("route");
    if (!route) return std::nullopt;
    Itinerary& itinerary = chart.itineraries.emplace_back();
    for (const Node& stop : route->list(max_stops))
        itinerary.stops.push_back(chart.torus().point(read_place(stop, chart)));
    if (itinerary.stops.empty())
        route->fail("this route has no stops; add a place or a beacon's name");
    table.read("loop", itinerary.loops);
    return static_cast<ItineraryId>(chart.itineraries.size() - 1);
}

ShipTypeId enemy_type(const Node& name, const Assets& assets) {
    const ShipTypeId type = assets.ships.resolve(name, "ship type");
    if (type == assets.player_ship)
        name.fail("only the player flies this ship; place it with [player]");
    return type;
}

class LevelReader {
public:
    explicit LevelReader(Content& content) : assets_(content.assets), level_(content.level) {}

    void read(Table& file) {
        static const std::array<std::string, 4> objectives{"clear", "survive", "endless", "reach"};
        file.read("name", level_.name, 120);
        file.read("hint", level_.hint, 100);
        file.read("size", level_.size, {200, 100000});
        objective_ = file.find("objective");
        if (objective_)
            level_.objective = static_cast<Objective>(objective_->choice("objective", objectives));
        if (const Node* limit = file.find("time_limit"))
            level_.time_limit = to_ticks(limit->number({0.01f, 86400}));
        file.section("rules", [&](Table& rules) { read_overrides(rules); });
        level_.chart = read_chart(file, level_.size);
        file.section("player", [&](Table& player) { read_player(player); });
        each_order(file, max_placed, [&](Table& table, const Order& order) {
            const auto* ship = std::get_if<ShipOrder>(&order);
            level_.placed.push_back({order, read_placement(table, ship != nullptr)});
            if (ship ? level_.is_hostile(ship->team) : std::holds_alternative<RockOrder>(order))
                must_be_cleared();
        });
        file.each("squad", max_squads, [&](Table& squad) { read_squad(squad); });
        file.each("wave", max_waves, [&](Table& wave) { read_wave(wave); });
        file.section("repeat", [&](Table& repeat) {
            if (level_.objective != Objective::Endless)
                repeat.node().fail("only an endless level repeats; set objective = \"endless\"");
            repeat.read("waves", level_.repeat.waves,
                        {1, std::max(1.0f, static_cast<float>(level_.waves.size()))});
            repeat.read("growth", level_.repeat.growth, {0, 10});
        });
        read_encounters(file, assets_, level_, landmarks_);
    }

    /// The player's start comes first.
    std::span<const Landmark> landmarks() const { return landmarks_; }

    // After read(), so that a misspelt key is reported as that and not by its consequences.
    void check() const {
        if (level_.objective == Objective::Endless && level_.waves.empty()) {
            objective_->fail("an endless level needs something to repeat; add a [[wave]]");
        }
        if (level_.objective == Objective::Reach && !(level_.chart.goal && level_.player))
            objective_->fail("this objective needs a [player] and a [goal]; add what is missing");
        if (empty_wave_)
            empty_wave_->fail(
                "this wave brings nothing to fight; give it a 'rock', a 'ship' or a 'squad'");
    }

private:
    void read_overrides(Table& table) {
        read_rules(table, assets_.rules);
        const auto each_brain = [&](std::string_view key, auto read) {
            table.section(key, [&](Table& brains) {
                for (const std::string& name : assets_.brains.names())
                    brains.section(name, [&](Table& t) {
                        read(t, assets_.brains[*assets_.brains.find(name)]);
                    });
            });
        };
        each_brain("senses", [](Table& t, Brain& brain) { read_senses(t, brain.senses); });
        each_brain("flocking", [](Table& t, Brain& brain) { read_flocking(t, brain.flocking); });
        table.section("ships", [&](Table& ships) {
            for (const std::string& name : assets_.ships.names()) {
                ships.section(name, [&](Table& ship) {
                    override_ship_type(ship, assets_, assets_.ships[*assets_.ships.find(name)]);
                });
            }
        });
    }

    void read_player(Table& table) {
        PlayerStart player{.where = read_placement(table, true),
                           .team = read_team(table, level_, "blue")};
        table.read("lives", player.lives, {1, 99});
        level_.player = player;
    }

    void read_squad(Table& table) {
        const std::string name = read_new_name(table, level_.squads.names());
        const Node* named = table.find("doctrine");
        const auto doctrine = named ? assets_.doctrines.resolve(*named, "doctrine")
                                    : assets_.doctrines.find("patrol");
        if (!doctrine) table.get("doctrine");
        SquadPlan plan{.doctrine = *doctrine,
                       .drill = assets_.doctrines[*doctrine].drill,
                       .ships = read_roster(table.get("ships")),
                       .team = read_team(table, level_, "red"),
                       .route = read_route(table, level_.chart)};
        read_drill(table, assets_, plan.drill);
        table.read("scatter", plan.scatter, {0, 2000});
        if (const Node* fallback = table.find("fallback"))
            plan.fallback = read_place(*fallback, level_.chart);
        bool in_reserve = true;
        if (table.find("at")) {
            plan.where = read_placement(table, true);
            if (level_.is_hostile(plan.team)) must_be_cleared();
            in_reserve = false;
            table.read("reserve", in_reserve);
        }
        const SquadPlanId id = level_.squads.put(name, plan);
        if (!in_reserve) level_.placed.push_back({id, *plan.where});
    }

    // { raider = 5, stalker = 2 }.
    std::vector<ShipTypeId> read_roster(const Node& node) const {
        std::vector<ShipTypeId> ships;
        for (const Node& entry : node.entries()) {
            const Node name{
                .kind = Node::Kind::Text, .place = entry.key_place, .characters = entry.key};
            const ShipTypeId type = enemy_type(name, assets_);
            require_squad_ship(name, assets_);
            ships.insert(ships.end(), static_cast<std::size_t>(entry.whole({1, max_squad_size})),
                         type);
        }
        if (ships.empty() || ships.size() > max_squad_size)
            node.fail(
                fmt::format("a squad has 1 to {} ships, as in {{ raider = 5 }}", max_squad_size));
        return ships;
    }

    void read_wave(Table& table) {
        Wave wave;
        table.read("name", wave.name, 120);
        table.read("when_left", wave.when_left, {0, 10000});
        const auto add = [&](Table& entry, const Order& order) {
            Wave::Group group{.what = order};
            entry.read("count", group.count, {1, 200});
            entry.read("delay", group.delay, {0, 600});
            wave.groups.push_back(group);
        };
        each_order(table, max_groups, add);
        table.each("squad", max_groups, [&](Table& entry) {
            add(entry, level_.squads.resolve(entry.get("name"), "squad"));
        });
        const auto is_pickup = [](const Wave::Group& group) {
            return std::holds_alternative<Item>(group.what);
        };
        if (std::ranges::all_of(wave.groups, is_pickup)) empty_wave_ = &table.node();
        level_.waves.push_back(wave);
    }

    // A level and a wave list rocks, ships and pickups in the same way.
    void each_order(Table& owner, std::size_t most,
                    const std::function<void(Table&, const Order&)>& use) {
        owner.each("rock", most, [&](Table& table) {
            RockOrder rock;
            table.read("size", rock.size, {1, largest_rock});
            use(table, rock);
        });
        owner.each("ship", most, [&](Table& table) {
            use(table, read_ship_order(table, table.get("type"), assets_, level_));
        });
        owner.each("pickup", most, [&](Table& table) {
            use(table, static_cast<Item>(table.get("type").choice("pickup", item_names)));
        });
    }

    Placement read_placement(Table& table, bool has_heading) {
        const Node& at = table.get("at");
        Placement where{.at = read_place(at, level_.chart)};
        landmarks_.push_back({&at, level_.chart.torus().point(where.at)});
        table.read("velocity", where.velocity, {-2500, 2500});
        if (has_heading) table.read("heading", where.heading, {-720, 720});
        return where;
    }

    // What was last placed is one of the things that the objective is about.
    void must_be_cleared() {
        landmarks_.back().must_be_reached =
            level_.objective == Objective::Clear || level_.objective == Objective::Endless;
    }

    Assets& assets_;
    Level& level_;
    const Node* objective_ = nullptr;
    const Node* empty_wave_ = nullptr;
    std::vector<Landmark> landmarks_;
};

}  // namespace

TeamId read_team(Table& table, Level& level, std::string fallback) {
    std::string name = std::move(fallback);
    table.read("team", name, 40);
    if (const auto index = ai::find_name(level.teams, name)) return static_cast<TeamId>(*index);
    if (name.empty()) table.get("team").fail("'team' is empty; write a name such as \"red\"");
    if (level.teams.size() == max_teams)
        table.node().fail(fmt::format("too many teams; the limit is {}", max_teams));
    level.teams.push_back(ai::fold_case(name));
    return static_cast<TeamId>(level.teams.size() - 1);
}

ShipOrder read_ship_order(Table& table, const Node& name, const Assets& assets, Level& level) {
    return {enemy_type(name, assets), read_team(table, level, "red"),
            read_route(table, level.chart)};
}

void require_squad_ship(const Node& name, const Assets& assets) {
    const ShipType& type = assets.ships[assets.ships.resolve(name, "ship type")];
    if (!type.handling.motor.can_strafe())
        name.fail(fmt::format(
            "a {} has no side thrusters to hold a slot with; bring it in on its own", name.text()));
    if (!assets.brains[type.brain].keeps_station)
        name.fail(
            fmt::format("a {}'s brain never keeps station; bring it in on its own, or give that "
                        "brain a state with action = \"keep_station\"",
                        name.text()));
}

std::string read_new_name(Table& table, std::span<const std::string> taken) {
    const Node& node = table.get("name");
    std::string name;
    table.read("name", name, 40);
    if (name.empty() || ai::find_name(taken, name))
        node.fail(
            fmt::format("each {} needs a name of its own; rename this one", table.node().key));
    return name;
}

Content read_level(const Node& root, const Assets& assets) {
    Content content{assets, {.name = std::filesystem::path(*root.place.file).stem().string()}};
    LevelReader reader(content);
    Table::open_file(root, [&](Table& file) { reader.read(file); });
    reader.check();
    check_reachability(content, reader.landmarks());
    // Every key has a default, and surviving needs an end.
    constexpr float default_survival = 60;
    if (content.level.objective == Objective::Survive && !content.level.time_limit)
        content.level.time_limit = to_ticks(default_survival);
    return content;
}

}  // namespace toroids
