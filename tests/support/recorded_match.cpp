#include "support/recorded_match.hpp"

#include "brains/think.hpp"
#include "replay/replay_verifier.hpp"

namespace toroids::test {

std::shared_ptr<const GameContent> with_edited_file(const GameContent& content,
                                                    const std::string& file,
                                                    const std::string& from,
                                                    const std::string& to) {
    AssetSources sources = *content.assets.sources;
    const auto found = std::ranges::find(sources.files, file, &ContentSourceFile::name);
    if (found == sources.files.end() || found->text.find(from) == std::string::npos)
        throw std::logic_error("no '" + from + "' in " + file);
    found->text.replace(found->text.find(from), from.size(), to);
    return std::make_shared<const GameContent>(
        read_level(parse_toml(content.source.text, content.source.name),
                   load_assets(std::move(sources), vocabulary())));
}

MatchEdit random_edit(const Match& match, Random& random) {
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
    const std::array<MatchEdit, 14> edits{
        edit::SetPilot{PlayerSeat{}, random.below(2) == 0
                                         ? match.content->assets.brains.find("novice")
                                         : std::nullopt},
        edit::PinFact{ship, any(ai::FlagKey{}, 70), value},
        edit::PinFact{ship, any(ai::NumberKey{}, 34), value},
        edit::ForceState{ship, any(ai::StateId{}, 16)},
        edit::ForceState{ship, std::nullopt},
        edit::ForceGoal{ship, any(ai::GoalKey{}, 8)},
        edit::CommandShip{random.below(3) == 0 ? std::nullopt : std::optional(ship),
                          any(edit::CommandShip::Kind{}, 5), at},
        edit::CommandSquad{std::nullopt, any(SquadOrder{}, 6), at},
        edit::SpawnAt{ShipSpawn{any(ShipTypeId{}, 22), any(TeamId{}, 3)}, at},
        edit::SpawnAt{RockSpawn{any(0, 6)}, at},
        edit::SpawnAt{any(PickupKind{}, 8), at},
        edit::SpawnAt{any(SquadDefId{}, 6), at},
        edit::MoveThing{ship, at},
        edit::MoveThing{world.rocks.empty() ? RockId{} : world.rocks.front().id, at}};
    return edits.at(random.below(edits.size()));
}

std::string replay_verify_error(const std::string& file) {
    const Replay replay = parse_replay(file, "test");
    ReplayVerifier verifier(replay, ReplayVerifier::ReplayVerifyDepth::All);
    verifier.finish();
    return verifier.mismatch().value_or("none");
}

}  // namespace toroids::test
