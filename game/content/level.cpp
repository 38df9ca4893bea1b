#include "content/level.hpp"

#include <fmt/core.h>

#include "content/table.hpp"

namespace toroids {
namespace {

constexpr std::size_t max_placed = 5000;  // of each kind
constexpr std::size_t max_waves = 200;
constexpr std::size_t max_groups = 32;
constexpr std::size_t max_teams = 16;

class LevelReader {
public:
    explicit LevelReader(Content& content) : assets_(content.assets), level_(content.level) {}

    void read(Table& file) {
        static const std::array<std::string, 3> objectives{"clear", "survive", "endless"};
        file.read("name", level_.name, 120);
        file.read("hint", level_.hint, 100);
        file.read("size", level_.size, {200, 100000});
        objective_ = file.find("objective");
        if (objective_)
            level_.objective = static_cast<Objective>(objective_->choice("objective", objectives));
        if (const Node* limit = file.find("time_limit"))
            level_.time_limit = to_ticks(limit->number({0.01f, 86400}));
        file.section("rules", [&](Table& rules) { read_overrides(rules); });
        file.section("player", [&](Table& player) { read_player(player); });
        each_order(file, max_placed, [&](Table& table, const Order& order) {
            level_.placed.push_back(
                {order, read_placement(table, std::holds_alternative<ShipOrder>(order))});
        });
        file.each("wave", max_waves, [&](Table& wave) { read_wave(wave); });
        file.section("repeat", [&](Table& repeat) {
            if (level_.objective != Objective::Endless)
                repeat.node().fail("only an endless level repeats; set objective = \"endless\"");
            repeat.read("waves", level_.repeat.waves,
                        {1, std::max(1.0f, static_cast<float>(level_.waves.size()))});
            repeat.read("growth", level_.repeat.growth, {0, 10});
        });
    }

    // After read(), so that a misspelt key is reported as that and not by its consequences.
    void check() const {
        if (level_.objective == Objective::Endless && level_.waves.empty()) {
            objective_->fail("an endless level needs something to repeat; add a [[wave]]");
        }
        if (empty_wave_)
            empty_wave_->fail("this wave brings nothing to fight; give it a 'rock' or a 'ship'");
    }

private:
    void read_overrides(Table& table) {
        read_rules(table, assets_.rules);
        table.section("senses", [&](Table& brains) {
            for (const std::string& name : assets_.brains.names()) {
                brains.section(name, [&](Table& senses) {
                    read_senses(senses, assets_.brains[*assets_.brains.find(name)].senses);
                });
            }
        });
        table.section("ships", [&](Table& ships) {
            for (const std::string& name : assets_.ships.names()) {
                ships.section(name, [&](Table& ship) {
                    override_ship_type(ship, assets_, assets_.ships[*assets_.ships.find(name)]);
                });
            }
        });
    }

    void read_player(Table& table) {
        PlayerStart player{.where = read_placement(table, true), .team = read_team(table, "blue")};
        table.read("lives", player.lives, {1, 99});
        level_.player = player;
    }

    void read_wave(Table& table) {
        Wave wave;
        table.read("name", wave.name, 120);
        table.read("when_left", wave.when_left, {0, 10000});
        each_order(table, max_groups, [&](Table& entry, const Order& order) {
            Wave::Group group{.what = order};
            entry.read("count", group.count, {1, 200});
            entry.read("delay", group.delay, {0, 600});
            wave.groups.push_back(group);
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
            const ShipTypeId type = assets_.ships.resolve(table.get("type"), "ship type");
            if (type == assets_.player_ship)
                table.get("type").fail("only the player flies this ship; place it with [player]");
            use(table, ShipOrder{type, read_team(table, "red")});
        });
        owner.each("pickup", most, [&](Table& table) {
            use(table, static_cast<Item>(table.get("type").choice("pickup", item_names)));
        });
    }

    Placement read_placement(Table& table, bool has_heading) const {
        const Node& at = table.get("at");
        Placement where{.at = at.pair({-1e6f, 1e6f})};
        // A little outside is a natural way to say "across the seam"; far outside is a slip.
        const Vec2 from_centre = where.at - level_.size / 2;
        if (std::abs(from_centre.x) > level_.size.x || std::abs(from_centre.y) > level_.size.y) {
            at.fail(fmt::format(
                "'at' is far outside the arena; write x from 0 to {} and y from 0 to {}",
                level_.size.x, level_.size.y));
        }
        table.read("velocity", where.velocity, {-2500, 2500});
        if (has_heading) table.read("heading", where.heading, {-720, 720});
        return where;
    }

    TeamId read_team(Table& table, std::string name) {
        table.read("team", name, 40);
        if (const auto index = ai::find_name(level_.teams, name))
            return static_cast<TeamId>(*index);
        if (name.empty()) table.get("team").fail("'team' is empty; write a name such as \"red\"");
        if (level_.teams.size() == max_teams)
            table.node().fail(fmt::format("too many teams; the limit is {}", max_teams));
        level_.teams.push_back(ai::fold_case(name));
        return static_cast<TeamId>(level_.teams.size() - 1);
    }

    Assets& assets_;
    Level& level_;
    const Node* objective_ = nullptr;
    const Node* empty_wave_ = nullptr;
};

}  // namespace

Content read_level(const Node& root, const Assets& assets) {
    Content content{assets, {.name = std::filesystem::path(*root.place.file).stem().string()}};
    LevelReader reader(content);
    Table::open_file(root, [&](Table& file) { reader.read(file); });
    reader.check();
    // Every key has a default, and surviving needs an end.
    constexpr float default_survival = 60;
    if (content.level.objective == Objective::Survive && !content.level.time_limit)
        content.level.time_limit = to_ticks(default_survival);
    return content;
}

}  // namespace toroids
