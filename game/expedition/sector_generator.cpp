#include "expedition/sector_generator.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "content/toml/toml_writer.hpp"
#include "expedition/commander.hpp"
#include "expedition/descriptions.hpp"
#include "expedition/sector_forces.hpp"
#include "expedition/shuffle.hpp"

namespace toroids {
namespace {

std::string loadout_tables(const ExpeditionDef& def, const Run& run) {
    std::string text;
    for (std::size_t seat = 0; seat < run.seats.size(); ++seat) {
        const SeatBuild& build = run.seats[seat];
        std::vector<std::string> names;
        for (const UpgradeId upgrade : upgrades_of(def, build))
            names.push_back(toml_string(def.assets.upgrades.name(upgrade)));
        text += fmt::format(
            "\n[[loadout]]\nship = {}\nupgrades = [{}]\nlives = {}\ndamage = {}\nformation = "
            "\"{}\"\n",
            toml_string(def.assets.ships.name(hull_of(def, run, seat).ship)),
            fmt::join(names, ", "), build.lives, build.damage,
            drone_formation_names.at(index_of(build.formation)));
    }
    return text;
}

// Builds the level in parts, because TOML wants a file's top-level keys before its tables.
class SectorWriter {
public:
    SectorWriter(const ExpeditionDef& def, const Run& run, const SectorPlan& sector)
        : def_(def),
          run_(run),
          sector_(sector),
          region_(def.regions[sector.region]),
          random_(Random{sector.seed}.fork()),
          countermeasures_(active_countermeasures(def, run.commander)),
          forces_(def, sector, countermeasures_, random_.fork()) {
        std::vector<std::string> beacon_names = shuffled(region_.places, random_);
        // The sector's own name goes last, so that a beacon has it only if there is no other.
        std::ranges::stable_partition(beacon_names,
                                      [&](const std::string& name) { return name != sector.name; });
        arena_ = instantiate(def.arenas[sector.arena], beacon_names, random_.fork());
    }

    std::string write() {
        collect_rules();
        const std::string hint = write_objective();
        if (sector_.region == 0 && sector_.progress == 0) add_lesson();
        const HazardDef& hazard = def_.hazards[sector_.hazard];
        if (hazard.trigger)
            tables_ += "\n[[trigger]]\nname = \"hazard\"\n" + to_toml_lines(*hazard.trigger);
        const bool has_depot = sector_.boss ? def_.bosses[*sector_.boss].has_depot
                                            : def_.garrisons[sector_.garrison].has_depot;
        if (has_depot && sector_.objective != SectorObjective::Raid &&
            sector_.objective != SectorObjective::Escort)
            place_ship("depot", post(2));
        return fmt::format(
            "format = 1\nname = {}\nhint = {}\nact = {}\nbackdrop = {}\nclear_rocks = "
            "false\nenemy_rank = {}\ntime_limit = {}\n{}{}{}{}{}{}",
            toml_string(sector_.name), toml_string(hint), toml_string(region_.title),
            toml_string(def_.assets.art.backdrops.name(region_.backdrop)), enemy_rank(),
            to_seconds(time_limit()), keys_, arena_.toml, to_toml_lines(rules_, "rules."),
            loadout_tables(def_, run_), forces_.squad_tables(), tables_);
    }

private:
    // The posts after the player's own are counted from 1, the exit first.
    std::string post(std::size_t number) const {
        return place_text(arena_.posts[1 + (number - 1) % (arena_.posts.size() - 1)]);
    }

    int enemy_rank() const {
        const auto rank = static_cast<int>(std::llround(
            std::lerp(region_.enemy_rank.low, region_.enemy_rank.high, sector_.progress)));
        return std::min(rank + (run_.alert_fights > 0 ? 1 : 0), max_ship_rank);
    }

    // A fixture has no rank, so this gives it the health that a rank would.
    int health_at_rank(int health) const { return health + health * enemy_rank() / 2; }

    Ticks time_limit() const {
        if (sector_.objective == SectorObjective::Survive) return def_.sectors.survival_time;
        return sector_.boss ? def_.sectors.boss_time_limit : def_.sectors.time_limit;
    }

    // Later overrides win, so nothing can undo what the commander has promised.
    void collect_rules() {
        merge_into(rules_, def_.sectors.rules);
        merge_into(rules_, region_.rules);
        for (const DifficultyRankDef& rank :
             std::span(def_.ranks).first(static_cast<std::size_t>(run_.setup.rank)))
            merge_into(rules_, rank.rules);
        merge_into(rules_, def_.hazards[sector_.hazard].rules);
        for (const CountermeasureId id : countermeasures_)
            merge_into(rules_, def_.countermeasures[id].rules);
    }

    void set_health(const std::string& ship, int health) {
        constexpr int max_health = 10000;
        merge_into(rules_, parse_toml(fmt::format("ships.{}.hull.health = {}", toml_key(ship),
                                                  std::clamp(health, 1, max_health)),
                                      "sector.toml"));
    }

    void place_ship(const std::string& type, const std::string& at) {
        tables_ += fmt::format("\n[[ship]]\ntype = {}\nat = {}\n", toml_string(type), at);
    }

    void add_trigger(const std::string& name, const std::string& keys,
                     const std::vector<std::string>& steps) {
        tables_ += fmt::format("\n[[trigger]]\nname = \"{}\"\n{}\ndo = [\n  {},\n]\n", name, keys,
                               fmt::join(steps, ",\n  "));
    }

    // A player who has unlocked nothing yet is also told how to fly.
    void add_lesson() {
        std::vector<std::string> prompts;
        if (run_.setup.locks.size() == def_.unlocks.all().size())
            prompts.push_back(def_.sectors.first_prompt);
        for (std::size_t seat = 0; seat < run_.seats.size(); ++seat)
            prompts.push_back(hull_of(def_, run_, seat).prompt);
        prompts.erase(std::unique(prompts.begin(), prompts.end()), prompts.end());
        std::vector<std::string> steps;
        steps.reserve(prompts.size() + 1);
        for (const std::string& prompt : prompts)
            steps.push_back(fmt::format("{{ prompt = {}, wait = 8 }}", toml_string(prompt)));
        steps.emplace_back(R"({ prompt = "" })");
        add_trigger("lesson", "after = 2", steps);
    }

    // Every wave tops up the rocks and brings a power-up. Every third brings a repair.
    void add_wave(const std::string& spawn_keys, int when_left = 1, const std::string& name = "") {
        constexpr std::array boosts{"spread", "rapid", "pierce", "shield", "bomb"};
        const char* pickup = ++waves_ % 3 == 0 ? "repair" : boosts.at(random_.below(boosts.size()));
        tables_ += fmt::format(
            "\n[[wave]]\nname = {}\nwhen_left = {}\nrock = [{{ size = 3, count = {} }}]\n{}pickup "
            "= [{{ type = \"{}\", delay = 6 }}]\n",
            toml_string(name), when_left, def_.hazards[sector_.hazard].rocks, spawn_keys, pickup);
    }

    // The waves grow from about four fifths of the budget to six fifths.
    void add_waves(int count, float share = 1, std::optional<UnitId> every_other = {}) {
        for (int i = 0; i < count; ++i) {
            const float growth = std::lerp(
                0.8f, 1.2f, static_cast<float>(i) / static_cast<float>(std::max(1, count - 1)));
            add_wave(forces_.spawn_keys(
                forces_.draw_wave(share * growth, i % 2 == 1 ? every_other : std::nullopt)));
        }
    }

    // Returns the level's hint.
    std::string write_objective() {
        switch (sector_.objective) {
            case SectorObjective::Clear: break;
            case SectorObjective::Survive: return write_survival();
            case SectorObjective::Raid: return write_raid();
            case SectorObjective::Relay: return write_relay_hunt();
            case SectorObjective::Reach: return write_breakthrough();
            case SectorObjective::Escort: return write_escort();
            case SectorObjective::Boss: return write_boss();
        }
        if (sector_.kind == SectorKind::Elite) return write_elite();
        add_waves(region_.waves);
        return describe_objective(def_, sector_) + ". " + def_.arenas[sector_.arena].text;
    }

    std::string write_elite() {
        add_waves(region_.waves - 1);
        add_wave(forces_.spawn_keys(std::array{region_.elite}), 0, "The elite squad");
        return "An elite squad waits behind this garrison. Its ships are tougher and quicker.";
    }

    // After the first wave, a director sends the garrison's units, and favours those that hurt.
    std::string write_survival() {
        keys_ += "objective = \"survive\"\n";
        add_waves(1);
        merge_into(rules_, parse_toml(fmt::format("director.pressure = {:.1f}",
                                                  0.6f * forces_.wave_budget()),
                                      "sector.toml"));
        for (const UnitId unit : forces_.roster())
            tables_ += fmt::format("\n[[tactic]]\nname = {}\nweight = {}\n{}",
                                   toml_string(def_.units.name(unit)), def_.units[unit].cost,
                                   forces_.spawn_keys(std::array{unit}));
        add_trigger("cover", "when = \"rocks < 6\"\nevery = 8", {"{ rock = 3, count = 2 }"});
        add_trigger("supplies", "after = 40",
                    {"{ pickup = \"rapid\" }", "{ wait = 15 }", "{ pickup = \"repair\" }"});
        return "Hold out until the clock stops. Whatever hurts you, they will send more of.";
    }

    // Each depot is brought up when the one before it falls, with a guard.
    std::string write_raid() {
        keys_ += fmt::format(
            "objective = \"raid\"\ntarget = \"depot\"\nquota = {}\nrepeat = {{ waves = 2, growth = "
            "0 }}\n",
            def_.sectors.depots);
        set_health("depot", health_at_rank(def_.sectors.depot_health));
        place_ship("depot", post(1));
        for (int done = 1; done < def_.sectors.depots; ++done)
            add_trigger(fmt::format("depot {}", done + 1),
                        fmt::format("when = \"done >= {0} and wave > {0}\"", done),
                        {"{ bark = \"Bring up the reserve stores, and guard them this time.\" }",
                         fmt::format("{{ ship = \"depot\", at = {} }}",
                                     post(static_cast<std::size_t>(done) + 1))});
        add_waves(region_.waves);
        return "Destroy the depots. When one falls, beat its guard and they will bring up the "
               "next.";
    }

    std::string write_relay_hunt() {
        keys_ +=
            fmt::format("objective = \"relay\"\nquota = {}\nrepeat = {{ waves = 1, growth = 0 }}\n",
                        def_.sectors.relays);
        add_waves(4, 1, region_.relay_squad);
        return "Destroy the ship with the aerial before it calls, and take or shoot what it drops.";
    }

    // The exit opens when the garrison is beaten. A tripwire on the way to it, or a zone round it
    // for a player who goes the other way, then shuts it and springs an ambush from ahead and
    // behind.
    std::string write_breakthrough() {
        const Vec2 exit = arena_.posts[1];
        const float x = (arena_.posts[0].x + exit.x) / 2;
        const int waves = region_.waves - 1;
        keys_ += fmt::format(
            "objective = \"reach\"\ngoal = {{ at = {}, radius = 120, when = \"open\", locked = "
            "\"GUARDED\" }}\n",
            place_text(exit));
        add_waves(waves);
        const std::string until_sprung = "\narmed = false\nwhen = \"not sprung\"";
        add_trigger("quiet", fmt::format("when = \"wave >= {} and enemies == 0\"", waves),
                    {R"({ bark = "Open the exit. Let it think that the way is clear." })",
                     R"({ arm = "tripwire" })", R"({ arm = "doorstep" })", R"({ arm = "lure" })"});
        add_trigger("lure", "after = 0.5" + until_sprung, {R"({ set = "open" })"});
        add_trigger("tripwire",
                    fmt::format("line = [{}, {}]{}", place_text({x, 0}),
                                place_text({x, arena_size.y}), until_sprung),
                    {R"({ arm = "ambush" })"});
        add_trigger("doorstep",
                    fmt::format("zone = {}\nradius = 300{}", place_text(exit), until_sprung),
                    {R"({ arm = "ambush" })"});
        const std::string ahead = toml_string(forces_.use_squad(region_.ambush_squad, "_ahead"));
        const std::string behind = toml_string(forces_.use_squad(region_.ambush_squad, "_behind"));
        add_trigger("ambush", "armed = false",
                    {R"({ set = "sprung" })", R"({ unset = "open" })",
                     fmt::format("{{ flank = [{}, {}], distance = 440 }}", ahead, behind),
                     R"({ bark = "Now. One squad ahead, and one behind." })",
                     R"({ wait = 4, until = "enemies < 2" })", R"({ set = "open" })"});
        return "Beat the guard and make for the exit. If it seems too quiet, it is.";
    }

    // The freighter tours the posts, and ends at the farthest.
    std::string write_escort() {
        const Space space(arena_size, Wrap::Both);
        const auto& posts = arena_.posts;
        std::vector<std::string> route;
        Vec2 from = posts.back();
        for (float flown = 0;
             flown < def_.sectors.escort_distance && route.size() < max_arena_posts;) {
            const Vec2 to = posts[2 + route.size() % (posts.size() - 2)];
            flown += space.distance(space.point(std::exchange(from, to)), space.point(to));
            route.push_back(place_text(to));
        }
        keys_ += fmt::format(
            "objective = \"escort\"\ntarget = \"freighter\"\nrepeat = {{ waves = 2, growth = 0 "
            "}}\ngoal = {{ at = {}, radius = 110, when = \"time > 30\", locked = \"EXIT\" }}\n",
            post(1));
        tables_ += fmt::format(
            "\n[[ship]]\ntype = \"freighter\"\nteam = \"blue\"\nat = {}\nroute = [{}, {}]\nloop = "
            "false\n",
            place_text(posts.back()), fmt::join(route, ", "), post(1));
        set_health("freighter", def_.sectors.freighter_health +
                                    def_.sectors.freighter_health * enemy_rank() / 6);
        add_waves(region_.waves, 0.8f);
        return "See the freighter to the exit. She stops if you leave her.";
    }

    std::string write_boss() {
        const BossDef& boss = def_.bosses[*sector_.boss];
        const std::string& ship = def_.assets.ships.name(boss.ship);
        keys_ += fmt::format("objective = \"raid\"\ntarget = {}\n", toml_string(ship));
        set_health(ship,
                   static_cast<int>(boss.health *
                                    static_cast<float>(def_.assets.ships[boss.ship].hull.health)));
        add_waves(2);
        add_wave(fmt::format("ship = [{{ type = {}, delay = 1 }}]\n", toml_string(ship)), 0);
        add_trigger("cover", "when = \"rocks < 6 and enemies > 0\"\nevery = 8",
                    {"{ rock = 3, count = 2 }"});
        add_trigger("relief", "when = \"target_health < 0.5\"",
                    {"{ pickup = \"repair\" }",
                     fmt::format("{{ spawn = {} }}",
                                 toml_string(forces_.use_squad(region_.ambush_squad)))});
        return "Its guard comes first. " + boss.hint;
    }

    const ExpeditionDef& def_;
    const Run& run_;
    const SectorPlan& sector_;
    const RegionDef& region_;
    Random random_;
    std::vector<CountermeasureId> countermeasures_;
    SectorForces forces_;
    ArenaInstance arena_;
    TomlNode rules_;
    std::string keys_;
    std::string tables_;
    int waves_ = 0;
};

}  // namespace

std::string generate_sector(const ExpeditionDef& def, const Run& run, const SectorPlan& sector) {
    return SectorWriter(def, run, sector).write();
}

}  // namespace toroids
