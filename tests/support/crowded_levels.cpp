#include "support/crowded_levels.hpp"

#include <fmt/format.h>

#include <functional>

namespace toroids::test {
namespace {

std::string toml_array(const std::string& key, int count,
                       const std::function<std::string(int)>& entry) {
    std::string text = key + " = [\n";
    for (int i = 0; i < count; ++i) text += entry(i) + ",\n";
    return text + "]\n";
}

std::string piled_on_one_spot(const std::string& key, const std::string& fields) {
    return toml_array(key, 5000, [&](int /*i*/) { return "{ at = [400, 400], " + fields + " }"; });
}

std::string renewing_stock(const std::string& key, const std::string& fields, int count = 10000) {
    return fmt::format("stock.renews = true\nstock.{} = [{{ count = {}, {} }}]\n", key, count,
                       fields);
}

std::string two_teams(const std::string& fields) {
    return fmt::format(
        "stock.renews = true\n"
        "stock.ship = [{{ count = 4000, {0} }}, {{ count = 4000, team = 'green', {0} }}]\n",
        fields);
}

// Returns the TOML for rows of short walls that leave the middle of the arena clear.
std::string short_walls(int count) {
    return toml_array("wall", count, [&](int i) {
        const int x = 20 + i * 76 % 1900;
        const int y = 30 + i / 25 * 20000 / count + (i / 25 * 20000 / count > 400 ? 220 : 0);
        return fmt::format("{{ points = [[{}, {}], [{}, {}]], thickness = 8 }}", x, y, x + 30, y);
    });
}

std::string trigger_flood(const std::string& step) {
    std::string steps;
    for (int i = 0; i < 100; ++i) steps += "{ " + step + " }, ";
    return toml_array("trigger", 200, [&](int i) {
        return fmt::format("{{ name = 't{}', every = 0, do = [{}] }}", i, steps);
    });
}

}  // namespace

std::vector<CrowdedLevel> crowded_levels() {
    const std::string tiny_rocks =
        "rules.rocks.size = { 1.radius = 8, 2.radius = 8, 3.radius = 8, 4.radius = 8 }\n";
    const std::string fast_rocks = "rules.rocks.speed = 2000\nrules.rocks.top_speed = 2000\n";
    const std::string stalemate_rules =
        "rules.pacing.patience = 1\nrules.pacing.pull = 2000\nwave = [{ rock = [{ size = 1 }] }]\n";
    const auto extreme_weapon = [](const std::string& ship) {
        return "rules.ships." + ship +
               ".weapon = { interval = 0.01, rest = 0, wind_up = 0, magazine = 0, life = 10, "
               "barrels = 6, fan = 12, pierces = 100, bounces = 10, homing = 720, blast = 400 }\n";
    };
    const std::string room =
        "wall = [{ points = [[200, 200], [500, 200], [500, 500], [200, 500], [200, 200]] }]\n";
    const std::string squad =
        "squad = [{ name = 's', ships = { leader = 1, raider = 59 }, at = [300, 300] }]\n";
    std::vector<CrowdedLevel> levels{
        {"rocks", renewing_stock("rock", "size = 3")},
        {"pebbles", renewing_stock("rock", "size = 1")},
        {"fast pebbles", renewing_stock("rock", "size = 1") + tiny_rocks + fast_rocks},
        {"fast rocks among walls",
         renewing_stock("rock", "size = 2") + fast_rocks + short_walls(50)},
        {"fragments", renewing_stock("rock", "size = 4") + tiny_rocks + extreme_weapon("player") +
                          "rules.rocks.fragments = 4\nrules.rocks.split = 'momentum'\n"},
        {"fragments that grow", renewing_stock("rock", "size = 2") + "rules.rocks.fragments = 4\n" +
                                    "rules.rocks.size = { 1.radius = 300, 2.radius = 8 }\n"},
        {"rocks drawn to the player", renewing_stock("rock", "size = 1") + stalemate_rules},
        {"ghosts drawn to the player",
         renewing_stock("rock", "size = 3") + stalemate_rules + "rules.rocks.collide = false\n"},
        {"a pile of rocks", piled_on_one_spot("rock", "size = 4")},
        {"a lattice of rocks", toml_array("rock", 5000,
                                          [](int i) {
                                              return fmt::format("{{ at = [{}, {}], size = 2 }}",
                                                                 i % 25 * 20, i / 25 % 54 * 20);
                                          })},
        {"a pile of everything", piled_on_one_spot("rock", "size = 1") +
                                     piled_on_one_spot("ship", "type = 'raider'") +
                                     piled_on_one_spot("pickup", "type = 'bomb'") +
                                     renewing_stock("ship", "type = 'drone'")},
        {"raiders", two_teams("type = 'raider'")},
        {"hunters", two_teams("type = 'hunter'")},
        {"hunters among pebbles", "stock.rock = [{ size = 1, count = 3000 }]\n" +
                                      renewing_stock("ship", "type = 'hunter'", 3000) +
                                      "rules.senses.reflexes = { period = 0.01, sight = 5000, "
                                      "survey = 5000 }\n"},
        {"drones", renewing_stock("ship", "type = 'drone'") + stalemate_rules},
        {"sappers", two_teams("type = 'sapper'")},
        {"giants", two_teams("type = 'dreadnought'")},
        {"carriers", two_teams("type = 'matriarch'")},
        {"aces", two_teams("type = 'raider', brain = 'ace'")},
        {"aces among pebbles", two_teams("type = 'raider', brain = 'ace'") +
                                   "stock.rock = [{ size = 1, count = 2000 }]\n"},
        {"small piles of rocks", toml_array("rock", 5000,
                                            [](int i) {
                                                return fmt::format("{{ at = [{}, {}], size = 1 }}",
                                                                   i / 6 % 10 * 60,
                                                                   i / 60 % 18 * 60);
                                            })},
        {"huge rocks", renewing_stock("rock", "size = 4") + "rules.rocks.size.4.radius = 300\n"},
        {"shots",
         two_teams("type = 'raider'") + extreme_weapon("raider") + extreme_weapon("player")},
        {"fast shots",
         two_teams("type = 'raider'") +
             "rules.ships.raider.weapon = { speed = 20000, life = 10, fan = 12, "
             "rest = 0, magazine = 0, pierces = 100 }\n"
             "rules.ships.player.weapon = { speed = 20000, life = 10, pierces = 100 }\n"},
        {"bombs", two_teams("type = 'bomber'") +
                      "stock.rock = [{ size = 4, count = 2000 }]\n"
                      "rules.ships.bomber.weapon = { interval = 0.01, rest = 0, wind_up = 0, "
                      "magazine = 0, radius = 2000 }\nrules.ships.bomber.hull.health = 10000\n"},
        {"pilots among pebbles", two_teams("type = 'raider', brain = 'fsm'") +
                                     "stock.rock = [{ size = 1, count = 2000 }]\n"},
        {"a hopeless chase",
         "wall = [{ points = [[800, 380], [1120, 380], [1120, 700], [800, 700], [800, 380]] }]\n"
         "rules.senses.raider.hearing = 5000\nrules.senses.raider.sees_through_cover = true\n" +
             toml_array("ship", 1000,
                        [](int i) {
                            return fmt::format("{{ type = 'raider', at = [{}, {}] }}", i % 12 * 60,
                                               i / 12 % 18 * 60);
                        })},
        {"a pile of walls",
         two_teams("type = 'drone'") + "stock.rock = [{ size = 2, count = 2000 }]\n" +
             toml_array("wall", 500,
                        [](int i) {
                            return fmt::format("{{ points = [[0, {0}], [1920, {0}]] }}",
                                               i % 2 * 900 + i / 25);
                        })},
        {"fast ships among walls",
         two_teams("type = 'drone'") + short_walls(25) +
             "rules.ships.drone = { hull.health = 10000, handling = { top_speed = 2000, thrust = "
             "10000 }, weapon.speed = 3800 }\n"},
        {"hunters among a few walls", two_teams("type = 'hunter'") + short_walls(25)},
        {"hunters among many walls", two_teams("type = 'hunter'") + short_walls(500)},
        {"shots among walls",
         two_teams("type = 'raider'") + extreme_weapon("raider") + short_walls(100)},
        {"a sealed room", room + trigger_flood("ship = 'raider', count = 200, at = [350, 350]")},
        {"spawning squads", squad + trigger_flood("spawn = 's', count = 200")},
        {"orders", squad + trigger_flood("order = 'regroup', squad = 's', delay = 600")},
        {"barks", trigger_flood("bark = 'Again.'")},
        {"squads",
         toml_array("squad", 500,
                    [](int i) {
                        return fmt::format(
                            "{{ name = 's{}', ships = {{ raider = 60 }}, at = [300, 300], "
                            "team = '{}' }}",
                            i, i % 2 == 0 ? "red" : "green");
                    })},
    };
    for (CrowdedLevel& level : levels) {
        const bool has_stalemate_rules = level.toml.find("patience") != std::string::npos;
        level.toml += fmt::format(
            "objective = '{}'\nplayer = {{ at = [960, 540], lives = 99 }}\n"
            "rules.ships.player.hull.health = 10000\n",
            has_stalemate_rules ? "endless" : "survive");
    }
    return levels;
}

}  // namespace toroids::test
