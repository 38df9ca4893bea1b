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
std::vector<NamedFile> read_folder(const fs::path& folder) {
    std::vector<NamedFile> files;
    for (const fs::path& path : toml_files(folder)) {
        NamedFile file{path.stem().string(), read_toml(path)};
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
        assets.brains.put(next->name, read_brain(next->root, assets, vocabulary.ships));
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
                                    read_brain(*brain, assets, vocabulary.ships));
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
    for (NamedFile& file : read_folder(assets.folder / "barks")) {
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
    Assets assets{
        .rules = read_all_rules(read_toml(folder / "rules.toml")),
        .sounds = read_sounds(read_toml(folder / "sounds.toml")),
        .music = std::make_shared<const Music>(read_music(read_toml(folder / "music.toml"))),
        .radio = read_radio(read_toml(folder / "radio.toml"), vocabulary.barks),
        .art = read_art(read_toml(folder / "art.toml")),
        .font = read_font(read_toml(folder / "font.toml")),
        .folder = folder};
    assets.actions = std::make_shared<const Repertoire>(
        read_shared_actions(read_toml(folder / "actions.toml"), assets, vocabulary.ships));
    load_brains(read_folder(folder / "brains"), vocabulary, assets);
    for (const NamedFile& file : read_folder(folder / "playbooks"))
        assets.playbooks.put(file.name, read_playbook(file.root, assets, vocabulary.leaders));
    load_ships(read_folder(folder / "ships"), vocabulary, assets);
    const auto required = [&](const std::string& name) {
        const auto type = assets.ships.find(name);
        if (!type)
            throw ContentError((folder / "ships" / name).string() + ".toml:1:1: the " + name +
                               "'s ship is missing; add this file");
        return *type;
    };
    assets.player_ship = required("player");
    assets.wingman_ship = required("wingman");
    assets.decoy_ship = required("decoy");
    assets.upgrades = read_upgrades(read_toml(folder / "upgrades.toml"));
    assets.ploys = read_ploys(read_toml(folder / "ploys.toml"), assets);
    assets.formations = read_formations(read_toml(folder / "formations.toml"), assets);
    for (const NamedFile& file : read_folder(folder / "rulebooks"))
        assets.rulebooks.put(file.name, read_rulebook(file.root, assets, vocabulary.rulebooks));
    for (const NamedFile& file : read_folder(folder / "squads"))
        assets.doctrines.put(file.name, read_doctrine(file.root, assets, vocabulary.squads));
    load_barks({}, vocabulary, assets);
    return assets;
}

void check_file(const fs::path& file, const Assets& assets, const Vocabulary& vocabulary) {
    const Node root = read_toml(file);
    const auto has = [&](std::string_view key) { return root.peek(key) != nullptr; };
    if (has("drill")) {
        read_doctrine(root, assets, vocabulary.squads);
    } else if (has("formation")) {
        read_formations(root, assets);
    } else if (has("rule")) {
        read_rulebook(root, assets, vocabulary.rulebooks);
    } else if (has("bark")) {
        Assets more = assets;
        more.radio = read_radio(read_toml(assets.folder / "radio.toml"), vocabulary.barks);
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

std::vector<fs::path> toml_files(const fs::path& folder) {
    std::vector<fs::path> files;
    std::error_code missing;
    for (const auto& entry : fs::recursive_directory_iterator(folder, missing)) {
        const bool hidden =
            entry.path().filename().string().starts_with('.');  // editors' scratch files
        if (!hidden && ai::same_name(entry.path().extension().string(), ".toml"))
            files.push_back(entry.path());
    }
    std::ranges::sort(files);
    return files;
}

}  // namespace toroids
