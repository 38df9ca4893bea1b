#include "replay/script.hpp"

#include <bit>

#include "brains/think.hpp"
#include "replay/wire.hpp"

namespace toroids {

void carry(Wire& wire, Source& source) { wire(source.name, source.text); }

// It is loaded as it is read. Nothing of where its files were is kept.
void carry(Wire& wire, std::shared_ptr<const Content>& content) {
    AssetSources sources{"assets"};
    Source level;
    if (content) {
        sources.files = content->assets.sources->files;
        level = {std::filesystem::path(content->source.name).filename().string(),
                 content->source.text};
    }
    wire(sources.files, level);
    if (!content)
        content = std::make_shared<const Content>(read_level(
            parse_toml(level.text, level.name), load_assets(std::move(sources), vocabulary())));
}

void carry(Wire& wire, Opening& opening) {
    Setup& setup = opening.setup;
    wire(setup.seed, setup.difficulty, setup.shift, setup.seats, opening.pilots, opening.content);
}

void carry(Wire& wire, RockOrder& order) { wire(order.size); }
void carry(Wire& wire, ShipOrder& order) { wire(order.type, order.team, order.route, order.brain); }
void carry(Wire& wire, edit::Pilot& e) { wire(e.seat, e.brain); }
// As bits, since a fact may be infinite.
void carry(Wire& wire, edit::Fact& e) {
    auto bits = e.value ? std::optional(std::bit_cast<std::uint32_t>(*e.value)) : std::nullopt;
    wire(e.ship, e.key, bits);
    if (bits) e.value = std::bit_cast<float>(*bits);
}
void carry(Wire& wire, edit::State& e) { wire(e.ship, e.state); }
void carry(Wire& wire, edit::Goal& e) { wire(e.ship, e.goal); }
void carry(Wire& wire, edit::Direct& e) { wire(e.ship, e.kind, e.to); }
void carry(Wire& wire, edit::Tell& e) { wire(e.squad, e.order, e.to); }
void carry(Wire& wire, edit::Spawn& e) { wire(e.what, e.at); }
void carry(Wire& wire, edit::Drag& e) { wire(e.thing, e.to); }
void carry(Wire& wire, edit::Reload& e) { wire(e.content); }

void carry(Wire& wire, Stick& stick) {
    auto& [controls, aim, free_aim, fire, call_out, ability, pick] = stick;
    wire(controls.thrust, controls.strafe, controls.turn, aim, free_aim, fire, call_out, ability,
         pick);
}

void carry(Wire& wire, Cue& cue) { wire(cue.turn.edits, cue.turn.sticks, cue.hash); }

void put_opening(std::string& bytes, const Opening& opening) {
    put_row(bytes, Wire::write(opening));
}
void put_cue(std::string& bytes, const Cue& cue) { put_row(bytes, Wire::write(cue)); }

Opening take_opening(std::string_view& bytes) {
    Opening opening;
    Wire::read(take_row(bytes), opening, 0, farthest_shift);
    const Setup& setup = opening.setup;
    const auto is_unknown = [&](std::optional<BrainId> pilot) {
        return pilot && index_of(*pilot) >= opening.content->assets.brains.all().size();
    };
    if (setup.seats < 1 || setup.seats > most_seats ||
        index_of(setup.difficulty) >= difficulty_names.size() ||
        std::ranges::any_of(opening.pilots, is_unknown))
        throw ReplayError("its seats or its difficulty are not this game's");
    return opening;
}

Cue take_cue(std::string_view& bytes) {
    Cue cue;
    Wire::read(take_row(bytes), cue);
    return cue;
}

}  // namespace toroids
