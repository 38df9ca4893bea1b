#include "support/take.hpp"

#include "brains/think.hpp"
#include "replay/audit.hpp"

namespace toroids::test {

std::shared_ptr<const Content> with_edited_file(const Content& content, const std::string& file,
                                                const std::string& from, const std::string& to) {
    AssetSources sources = *content.assets.sources;
    const auto found = std::ranges::find(sources.files, file, &Source::name);
    if (found == sources.files.end() || found->text.find(from) == std::string::npos)
        throw std::logic_error("no '" + from + "' in " + file);
    found->text.replace(found->text.find(from), from.size(), to);
    return std::make_shared<const Content>(
        read_level(parse_toml(content.source.text, content.source.name),
                   load_assets(std::move(sources), vocabulary())));
}

Edit random_edit(const Match& match, Random& random) {
    const World& world = match.world;
    const auto any = [&]<class Id>(Id, std::size_t count) {
        return static_cast<Id>(random.below(count));
    };
    const ShipId ship =
        world.ships.empty() ? ShipId{} : world.ships[random.below(world.ships.size())].id;
    const Point at{static_cast<std::uint32_t>(random.next()),
                   static_cast<std::uint32_t>(random.next())};
    constexpr std::array values{0.0f, 1.0f, -3.0f, 400.0f, INFINITY, -1e30f};
    const float value = values.at(random.below(values.size()));
    const std::array<Edit, 14> edits{
        edit::Pilot{Seat{}, random.below(2) == 0 ? match.content->assets.brains.find("novice")
                                                 : std::nullopt},
        edit::Fact{ship, any(ai::FlagKey{}, 70), value},
        edit::Fact{ship, any(ai::NumberKey{}, 34), value},
        edit::State{ship, any(ai::StateId{}, 16)},
        edit::State{ship, std::nullopt},
        edit::Goal{ship, any(ai::GoalKey{}, 8)},
        edit::Direct{random.below(3) == 0 ? std::nullopt : std::optional(ship),
                     any(edit::Direct::Kind{}, 5), at},
        edit::Tell{std::nullopt, any(SquadOrder{}, 6), at},
        edit::Spawn{ShipOrder{any(ShipTypeId{}, 22), any(TeamId{}, 3)}, at},
        edit::Spawn{RockOrder{any(0, 6)}, at},
        edit::Spawn{any(Item{}, 8), at},
        edit::Spawn{any(SquadPlanId{}, 6), at},
        edit::Drag{ship, at},
        edit::Drag{world.rocks.empty() ? RockId{} : world.rocks.front().id, at}};
    return edits.at(random.below(edits.size()));
}

std::string fault_in(const std::string& file) {
    const Replay replay = parse_replay(file, "test");
    Audit audit(replay, Audit::Depth::All);
    audit.finish();
    return audit.fault().value_or("none");
}

}  // namespace toroids::test
