#include "replay/input_records.hpp"

#include <bit>

#include "brains/think.hpp"
#include "content/mods/mod_sources.hpp"
#include "replay/serializer.hpp"

namespace toroids {

void serialize(Serializer& serializer, ContentSourceFile& source) {
    serializer(source.name, source.text);
}

// Reading also loads the content. The directories that its files came from are not stored.
void serialize(Serializer& serializer, std::shared_ptr<const GameContent>& content) {
    AssetSources sources{"assets"};
    ContentSourceFile level;
    if (content) {
        sources.files = content->assets.sources->files;
        level = {std::filesystem::path(content->source.name).filename().string(),
                 content->source.text};
    }
    serializer(sources.files, level);
    if (content) return;
    restore_mods(sources);
    content = std::make_shared<const GameContent>(read_level(
        parse_toml(level.text, level.name), load_assets(std::move(sources), vocabulary())));
}

// One word says what flies the seat, and a brain's id follows it.
void serialize(Serializer& serializer, std::optional<Autopilot>& pilot) {
    enum class Kind : std::uint8_t { Person, Brain, Program };
    Kind kind = pilot ? Kind::Brain : Kind::Person;
    if (is_program(pilot)) kind = Kind::Program;
    serializer(kind);
    if (kind == Kind::Program) pilot = ProgramPilot{};
    if (kind != Kind::Brain) return;
    BrainId brain = brain_of(pilot).value_or(BrainId{});
    serializer(brain);
    pilot = brain;
}

void serialize(Serializer& serializer, ReplayHeader& header) {
    MatchSetup& setup = header.setup;
    serializer(setup.seed, setup.difficulty, setup.shift);
    serializer.wide(setup.seats);
    serializer(header.pilots, header.content);
}

void serialize(Serializer& serializer, RockSpawn& spawn) { serializer(spawn.size); }
void serialize(Serializer& serializer, ShipSpawn& spawn) {
    serializer(spawn.type, spawn.team, spawn.route, spawn.brain);
}
void serialize(Serializer& serializer, edit::SetPilot& e) { serializer(e.seat, e.pilot); }
// The value is stored as raw bits, since a fact may be infinite.
void serialize(Serializer& serializer, edit::PinFact& e) {
    auto bits = e.value ? std::optional(std::bit_cast<std::uint32_t>(*e.value)) : std::nullopt;
    serializer(e.ship, e.key, bits);
    if (bits) e.value = std::bit_cast<float>(*bits);
}
void serialize(Serializer& serializer, edit::ForceState& e) { serializer(e.ship, e.state); }
void serialize(Serializer& serializer, edit::ForceGoal& e) { serializer(e.ship, e.goal); }
void serialize(Serializer& serializer, edit::CommandShip& e) { serializer(e.ship, e.kind, e.to); }
void serialize(Serializer& serializer, edit::CommandSquad& e) {
    serializer(e.squad, e.order, e.to);
}
void serialize(Serializer& serializer, edit::SpawnAt& e) { serializer(e.def, e.at); }
void serialize(Serializer& serializer, edit::MoveThing& e) { serializer(e.target, e.to); }
void serialize(Serializer& serializer, edit::ReloadContent& e) { serializer(e.content); }

void serialize(Serializer& serializer, RecordedCommand& recorded) {
    auto& [controls, aim, free_aim, fire, call_out, ability, pick] = recorded;
    serializer(controls.thrust, controls.strafe, controls.turn, aim, free_aim, fire, call_out,
               ability, pick);
}

void serialize(Serializer& serializer, ReplayTickRecord& record) {
    serializer(record.input.edits, record.input.commands, record.hash);
}

void write_header(std::string& bytes, const ReplayHeader& header) {
    write_row(bytes, Serializer::write(header));
}
void write_tick_record(std::string& bytes, const ReplayTickRecord& record) {
    write_row(bytes, Serializer::write(record));
}

ReplayHeader read_header(std::string_view& bytes) {
    ReplayHeader header;
    Serializer::read(read_row(bytes), header, 0, max_origin_shift);
    const MatchSetup& setup = header.setup;
    const auto is_unknown = [&](std::optional<Autopilot> pilot) {
        const std::optional<BrainId> brain = brain_of(pilot);
        return brain && index_of(*brain) >= header.content->assets.brains.all().size();
    };
    if (setup.seats < 1 || setup.seats > max_seats ||
        index_of(setup.difficulty) >= difficulty_names.size() ||
        std::ranges::any_of(header.pilots, is_unknown))
        throw ReplayError("its seats or its difficulty are not this game's");
    return header;
}

ReplayTickRecord read_tick_record(std::string_view& bytes) {
    ReplayTickRecord record;
    Serializer::read(read_row(bytes), record);
    return record;
}

}  // namespace toroids
