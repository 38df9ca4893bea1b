#include "content/assets.hpp"

#include <algorithm>

#include "content/level.hpp"
#include "content/table.hpp"

namespace toroids {
namespace {

namespace fs = std::filesystem;

Rules read_all_rules(const Node& root) {
    Rules rules;
    Table::open_file(root, [&](Table& file) {
        file.require_everything();
        read_rules(file, rules);
    });
    return rules;
}

struct NamedFile {
    std::string name;
    Node root;
};

// One definition to a file, named after it.
std::vector<NamedFile> read_folder(const AssetSources& sources, const std::string& folder) {
    constexpr std::size_t most_files = 1000;
    std::vector<NamedFile> files;
    for (const Source& source : sources.files) {
        if (!source.name.starts_with(folder + "/")) continue;
        if (files.size() == most_files)
            throw ContentError((sources.folder / source.name).string() + ":1:1: '" + folder +
                               "' has more than the limit of 1,000 files; remove some");
        NamedFile file{fs::path(source.name).stem().string(), sources.parse(source.name)};
        for (const NamedFile& other : files) {
            if (ai::same_name(other.name, file.name)) {
                file.root.fail("'" + file.name + "' is also defined by " + *other.root.place.file +
                               "; rename one");
            }
        }
        files.push_back(std::move(file));
    }
    return files;
}

// `root` is in `file`. Until now the brain has the edition of the one that it extends.
Brain load_brain(const Node& root, const Node& file, const Assets& assets, const Words& words) {
    Brain brain = read_brain(root, assets, words);
    std::string makings = std::to_string(brain.edition) + file.characters;
    for (const Source& source : assets.sources->files) {
        if (source.name == "actions.toml" && brain.decider_as<Repertoire>() != nullptr)
            makings += source.text;
    }
    brain.edition = std::hash<std::string>{}(makings);
    return brain;
}

// Each brain after the one it extends.
void load_brains(std::vector<NamedFile> waiting, const Vocabulary& vocabulary, Assets& assets) {
    while (!waiting.empty()) {
        const auto next = std::ranges::find_if(waiting, [&](const NamedFile& file) {
            const Node* parent = parent_brain(file.root);
            return !parent || std::ranges::none_of(waiting, [&](const NamedFile& other) {
                return ai::same_name(other.name, parent->text());
            });
        });
        if (next == waiting.end())
            parent_brain(waiting.front().root)
                ->fail("brains extend each other in a circle; break it");
        assets.brains.put(next->name, load_brain(next->root, next->root, assets, vocabulary.ships));
        waiting.erase(next);
    }
}

// A ship's file may hold its brain, and may name any other ship as a turret or to launch.
void load_ships(const std::vector<NamedFile>& files, const Vocabulary& vocabulary, Assets& assets) {
    for (const NamedFile& file : files) assets.ships.put(file.name, {});
    for (const NamedFile& file : files) {
        std::optional<BrainId> own;
        if (const Node* brain = file.root.peek("brain"); brain && brain->kind == Node::Kind::Table)
            own = assets.brains.put(file.name + ".brain",
                                    load_brain(*brain, file.root, assets, vocabulary.ships));
        assets.ships.put(file.name, read_ship_type(file.root, assets, own));
    }
    for (const NamedFile& file : files) {
        for (const Mounting& turret : assets.ships[*assets.ships.find(file.name)].turrets) {
            if (!assets.ships[turret.type].turrets.empty())
                file.root.peek("turret")->fail(
                    "a turret cannot have turrets of its own; mount another type");
        }
    }
}

// Barks answer and shadow each other across files, so they are read together. `extra` takes the
// place of the file of its name.
void load_barks(const std::optional<NamedFile>& extra, const Vocabulary& vocabulary,
                Assets& assets) {
    std::vector<Node> files;
    for (NamedFile& file : read_folder(*assets.sources, "barks")) {
        if (!extra || !ai::same_name(file.name, extra->name)) files.push_back(std::move(file.root));
    }
    if (extra) files.push_back(extra->root);
    read_barks(files, vocabulary.barks, assets);
}

}  // namespace

std::vector<std::string> Assets::pilot_names() const {
    std::vector<std::string> names;
    for (const std::string& name : brains.names()) {
        if (brains[*brains.find(name)].pilot) names.push_back(name);
    }
    return names;
}

Assets load_assets(const fs::path& folder, const Vocabulary& vocabulary) {
    return load_assets(read_sources(folder), vocabulary);
}

Assets load_assets(AssetSources sources, const Vocabulary& vocabulary) {
    const auto files = std::make_shared<const AssetSources>(std::move(sources));
    Assets assets{.rules = read_all_rules(files->parse("rules.toml")),
                  .sounds = read_sounds(files->parse("sounds.toml")),
                  .music = std::make_shared<const Music>(read_music(files->parse("music.toml"))),
                  .radio = read_radio(files->parse("radio.toml"), vocabulary.barks),
                  .art = read_art(files->parse("art.toml")),
                  .font = read_font(files->parse("font.toml")),
                  .sources = files};
    assets.actions = std::make_shared<const Repertoire>(
        read_shared_actions(files->parse("actions.toml"), assets, vocabulary.ships));
    load_brains(read_folder(*files, "brains"), vocabulary, assets);
    for (const NamedFile& file : read_folder(*files, "playbooks"))
        assets.playbooks.put(file.name, read_playbook(file.root, assets, vocabulary.leaders));
    load_ships(read_folder(*files, "ships"), vocabulary, assets);
    const auto required = [&](const std::string& name) {
        const auto type = assets.ships.find(name);
        if (!type)
            throw ContentError((files->folder / "ships" / name).string() + ".toml:1:1: the " +
                               name + "'s ship is missing; add this file");
        return *type;
    };
    assets.player_ship = required("player");
    assets.wingman_ship = required("wingman");
    assets.decoy_ship = required("decoy");
    assets.upgrades = read_upgrades(files->parse("upgrades.toml"));
    assets.ploys = read_ploys(files->parse("ploys.toml"), assets);
    assets.formations = read_formations(files->parse("formations.toml"), assets);
    for (const NamedFile& file : read_folder(*files, "rulebooks"))
        assets.rulebooks.put(file.name, read_rulebook(file.root, assets, vocabulary.rulebooks));
    for (const NamedFile& file : read_folder(*files, "squads"))
        assets.doctrines.put(file.name, read_doctrine(file.root, assets, vocabulary.squads));
    load_barks({}, vocabulary, assets);
    return assets;
}

void check_file(const Node& root, const Assets& assets, const Vocabulary& vocabulary) {
    const fs::path file = *root.place.file;
    const auto has = [&](std::string_view key) { return root.peek(key) != nullptr; };
    if (has("drill")) {
        read_doctrine(root, assets, vocabulary.squads);
    } else if (has("formation")) {
        read_formations(root, assets);
    } else if (has("rule")) {
        read_rulebook(root, assets, vocabulary.rulebooks);
    } else if (has("bark")) {
        Assets more = assets;
        more.radio = read_radio(assets.sources->parse("radio.toml"), vocabulary.barks);
        load_barks(NamedFile{file.stem().string(), root}, vocabulary, more);
    } else if (has("upgrade")) {
        read_upgrades(root);
    } else if (has("ploy")) {
        read_ploys(root, assets);
    } else if (has("channel")) {
        read_radio(root, vocabulary.barks);
    } else if (has("tempo")) {
        read_music(root);
    } else if (has("task")) {
        read_playbook(root, assets, vocabulary.leaders);
    } else if (has("state") || has("extends") || has("senses") || has("planner")) {
        read_brain(root, assets, vocabulary.ships);
    } else if (has("hull") || has("handling")) {
        Assets more = assets;
        load_ships({{file.stem().string(), root}}, vocabulary, more);
    } else if (has("action")) {
        read_domain(root, assets, vocabulary.ships);
    } else if (has("impacts") && has("pacing")) {
        read_all_rules(root);
    } else if (has("sound")) {
        read_sounds(root);
    } else if (has("pose")) {
        read_art(root);
    } else if (has("glyphs")) {
        read_font(root);
    } else {
        read_level(root, assets);
    }
}

}  // namespace toroids
