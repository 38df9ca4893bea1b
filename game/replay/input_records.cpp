#include "replay/input_records.hpp"

#include <bit>

#include "brains/think.hpp"
#include "replay/serializer.hpp"

namespace toroids {

void carry(Serializer& wire, SourceFile& source) { wire(source.name, source.text); }

// Reading also loads the content. The directories that its files came from are not stored.
void carry(Serializer& wire, std::shared_ptr<const GameContent>& content) {
    AssetSources sources{"assets"};
    SourceFile level;
    if (content) {
        sources.files = content->assets.sources->files;
        level = {std::filesystem::path(content->source.name).filename().string(),
                 content->source.text};
    }
    wire(sources.files, level);
    if (!content)
        content = std::make_shared<const GameContent>(read_level(
            parse_toml(level.text, level.name), load_assets(std::move(sources), vocabulary())));
}

void carry(Serializer& wire, ReplayHeader& opening) {
    MatchSetup& setup = opening.setup;
    wire(setup.seed, setup.difficulty, setup.shift, setup.seats, opening.pilots, opening.content);
}

void carry(Serializer& wire, RockSpawn& order) { wire(order.size); }
void carry(Serializer& wire, ShipSpawn& order) {
    wire(order.type, order.team, order.route, order.brain);
}
void carry(Serializer& wire, edit::SetPilot& e) { wire(e.seat, e.brain); }
// The value is stored as raw bits, since a fact may be infinite.
void carry(Serializer& wire, edit::PinFact& e) {
    auto bits = e.value ? std::optional(std::bit_cast<std::uint32_t>(*e.value)) : std::nullopt;
    wire(e.ship, e.key, bits);
    if (bits) e.value = std::bit_cast<float>(*bits);
}
void carry(Serializer& wire, edit::ForceState& e) { wire(e.ship, e.state); }
void carry(Serializer& wire, edit::ForceGoal& e) { wire(e.ship, e.goal); }
void carry(Serializer& wire, edit::CommandShip& e) { wire(e.ship, e.kind, e.to); }
void carry(Serializer& wire, edit::CommandSquad& e) { wire(e.squad, e.order, e.to); }
void carry(Serializer& wire, edit::SpawnAt& e) { wire(e.what, e.at); }
void carry(Serializer& wire, edit::MoveThing& e) { wire(e.thing, e.to); }
void carry(Serializer& wire, edit::ReloadContent& e) { wire(e.content); }

void carry(Serializer& wire, RecordedCommand& stick) {
    auto& [controls, aim, free_aim, fire, call_out, ability, pick] = stick;
    wire(controls.thrust, controls.strafe, controls.turn, aim, free_aim, fire, call_out, ability,
         pick);
}

void carry(Serializer& wire, TickRecord& cue) { wire(cue.turn.edits, cue.turn.sticks, cue.hash); }

void put_opening(std::string& bytes, const ReplayHeader& opening) {
    put_row(bytes, Serializer::write(opening));
}
void put_cue(std::string& bytes, const TickRecord& cue) { put_row(bytes, Serializer::write(cue)); }

ReplayHeader take_opening(std::string_view& bytes) {
    ReplayHeader opening;
    Serializer::read(take_row(bytes), opening, 0, farthest_shift);
    const MatchSetup& setup = opening.setup;
    const auto is_unknown = [&](std::optional<BrainId> pilot) {
        return pilot && index_of(*pilot) >= opening.content->assets.brains.all().size();
    };
    if (setup.seats < 1 || setup.seats > most_seats ||
        index_of(setup.difficulty) >= difficulty_names.size() ||
        std::ranges::any_of(opening.pilots, is_unknown))
        throw ReplayError("its seats or its difficulty are not this game's");
    return opening;
}

TickRecord take_cue(std::string_view& bytes) {
    TickRecord cue;
    Serializer::read(take_row(bytes), cue);
    return cue;
}

}  // namespace toroids
