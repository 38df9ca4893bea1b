#include "content/assets.hpp"

#include <algorithm>

#include "content/brains/state_inheritance.hpp"
#include "content/levels/level_def.hpp"
#include "content/mods/bark_files.hpp"
#include "content/mods/mod_sources.hpp"
#include "content/mods/mod_stack.hpp"
#include "content/toml/table_reader.hpp"

namespace toroids {
namespace {

namespace fs = std::filesystem;

GameRules read_all_rules(const TomlNode& root) {
    GameRules rules;
    TableReader::open_file(root, [&](TableReader& file) {
        file.require_all_keys();
        read_rules(file, rules);
    });
    return rules;
}

struct NamedTomlFile {
    std::string name;
    TomlNode root;
};

// Parses the files of a set of assets, and gathers the warnings that reading them gives.
class AssetParser {
public:
    explicit AssetParser(const AssetSources& sources) : sources_(sources) {}

    const AssetSources& sources() const { return sources_; }

    TomlNode parse(const std::string& name) {
        StackedFile file = parse_with_mods(sources_, name);
        parsed_.insert(parsed_.end(), file.parts.begin(), file.parts.end());
        return std::move(file.root);
    }

    void collect_warnings_of(const TomlNode& root) { parsed_.push_back(root.location.file); }

    ContentWarnings warnings() const {
        ContentWarnings all;
        for (const auto& file : parsed_) std::ranges::copy(file->warnings, std::back_inserter(all));
        return all;
    }

private:
    const AssetSources& sources_;
    std::vector<std::shared_ptr<const ParsedTomlFile>> parsed_;
};

// A file in a subfolder holds one definition, which is named after the file.
void add_definition_file(std::vector<NamedTomlFile>& files, const std::string& name,
                         TomlNode root) {
    constexpr std::size_t max_folder_files = 1000;
    if (files.size() == max_folder_files)
        root.fail("'" + name.substr(0, name.find('/')) +
                  "' has more than the limit of 1,000 files; remove some");
    NamedTomlFile file{fs::path(name).stem().string(), std::move(root)};
    for (const NamedTomlFile& other : files) {
        if (ai::same_name(other.name, file.name)) {
            file.root.fail("'" + file.name + "' is also defined by " +
                           other.root.location.file->name + "; rename one");
        }
    }
    files.push_back(std::move(file));
}

std::vector<NamedTomlFile> read_folder(AssetParser& parser, const std::string& folder) {
    std::vector<NamedTomlFile> files;
    for (const std::string& name : definition_names(parser.sources(), folder))
        add_definition_file(files, name, parser.parse(name));
    return files;
}

// `root` is the brain's table, and `file` is the root of the file that holds it. read_brain()
// copies the parent's source_hash, so the new hash covers the parent's files too.
BrainDef load_brain(const TomlNode& root, const TomlNode& file, const Assets& assets,
                    const BrainVocabulary& vocabulary) {
    BrainDef brain = read_brain(root, assets, vocabulary);
    std::string source_text = std::to_string(brain.source_hash) + file.string_value;
    for (const ContentSourceFile& source : assets.sources->files) {
        if (split_source_name(source.name).asset == "actions.toml" &&
            brain.decision_maker_as<GoapDef>() != nullptr)
            source_text += source.text;
    }
    brain.source_hash = std::hash<std::string>{}(source_text);
    return brain;
}

// Sorts the files so that each comes after the one that it extends. `kind` is for the error
// message.
std::vector<NamedTomlFile> in_inheritance_order(std::vector<NamedTomlFile> pending,
                                                const std::string& kind) {
    std::vector<NamedTomlFile> ordered;
    const auto pending_parent = [&](const NamedTomlFile& file) {
        const TomlNode* parent = file.root.peek("extends");
        return parent == nullptr ? pending.end()
                                 : std::ranges::find_if(pending, [&](const NamedTomlFile& other) {
                                       return ai::same_name(other.name, parent->text());
                                   });
    };
    while (!pending.empty()) {
        const auto next = std::ranges::find(pending, pending.end(), pending_parent);
        if (next == pending.end()) {
            // The first file may only lead into the circle. This many steps end inside it.
            auto in_circle = pending.begin();
            for (std::size_t i = 0; i < pending.size(); ++i) in_circle = pending_parent(*in_circle);
            in_circle->root.peek("extends")->fail(kind +
                                                  " extend each other in a circle; break it");
        }
        ordered.push_back(std::move(*next));
        pending.erase(next);
    }
    return ordered;
}

// A doctrine that extends another needs no `[drill]`. If a brain has the parent's name too, the
// file's folder decides.
bool is_doctrine_file(const TomlNode& root, const Assets& assets) {
    if (root.peek("drill") != nullptr) return true;
    const TomlNode* parent = root.peek("extends");
    if (parent == nullptr) return false;
    const bool names_brain = assets.brains.find(parent->text()).has_value();
    if (names_brain != assets.doctrines.find(parent->text()).has_value()) return !names_brain;
    return fs::path(root.location.file->name).parent_path().filename() == "squads";
}

// The sources of pilots' brains are named "pilots/N/FILE". Each brain is named after its whole file
// name, so that a pilot in "hunter.toml" replaces no enemy's brain.
constexpr std::string_view pilots_folder = "pilots/";

BrainId load_pilot(AssetParser& parser, const std::string& source_name,
                   const ContentVocabulary& vocabulary, Assets& assets) {
    const TomlNode root = parser.parse(source_name);
    BrainDef brain = load_brain(root, root, assets, vocabulary.ships);
    // A pilot that extends another nearly always means to add to it.
    if (brain.parent && root.peek("merge_states") == nullptr)
        warn_of_lost_states(root, *brain.state_tables, *assets.brains[*brain.parent].state_tables);
    brain.pilot = false;  // Its name is not one for --pilot to offer.
    const std::string file_name = fs::path(source_name).filename().string();
    std::string name = file_name;
    for (int copy = 2; assets.brains.find(name); ++copy)
        name = file_name + " (" + std::to_string(copy) + ")";
    return assets.brains.put(name, std::move(brain));
}

// A ship's file may define its brain inline. It may also name any other ship type as a turret or as
// a ship to launch, so all the names are registered first.
void load_ships(const std::vector<NamedTomlFile>& files, const ContentVocabulary& vocabulary,
                Assets& assets) {
    for (const NamedTomlFile& file : files) assets.ships.put(file.name, {});
    for (const NamedTomlFile& file : files) {
        std::optional<BrainId> own;
        if (const TomlNode* brain = file.root.peek("brain");
            brain && brain->kind == TomlNode::Kind::Table)
            own = assets.brains.put(file.name + ".brain",
                                    load_brain(*brain, file.root, assets, vocabulary.ships));
        assets.ships.put(file.name, read_ship_type(file.root, assets, own));
    }
    for (const NamedTomlFile& file : files) {
        for (const TurretMountDef& turret : assets.ships[*assets.ships.find(file.name)].turrets) {
            if (!assets.ships[turret.type].turrets.empty())
                file.root.peek("turret")->fail(
                    "a turret cannot have turrets of its own; mount another type");
        }
    }
}

// Barks answer and shadow each other across files, so they are read together. `extra` replaces the
// file with the same name.
void load_barks(AssetParser& parser, const std::optional<NamedTomlFile>& extra,
                const ContentVocabulary& vocabulary, Assets& assets) {
    std::vector<NamedTomlFile> from_assets;
    std::vector<TomlNode> from_mods;
    for (const std::string& name : definition_names(parser.sources(), "barks")) {
        StackedBarkFiles stacked = parse_bark_files(parser.sources(), name);
        if (stacked.from_assets)
            add_definition_file(from_assets, name, std::move(*stacked.from_assets));
        std::ranges::move(stacked.from_mods, std::back_inserter(from_mods));
    }
    std::vector<TomlNode> files;
    for (NamedTomlFile& file : from_assets) {
        if (!extra || !ai::same_name(file.name, extra->name)) files.push_back(std::move(file.root));
    }
    if (extra) files.push_back(extra->root);
    std::ranges::move(from_mods, std::back_inserter(files));
    for (const TomlNode& file : files) parser.collect_warnings_of(file);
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

Assets load_assets(const fs::path& folder, const ContentVocabulary& vocabulary) {
    return load_assets(read_sources(folder), vocabulary);
}

// A user's full copy of the assets may have moved or removed something that a shipped file refers
// to. Such a folder must still load, so the fallback is to load it without inherited definitions.
Assets load_assets(const fs::path& folder, const fs::path& shipped,
                   const ContentVocabulary& vocabulary) {
    const AssetSources sources = read_sources(folder, shipped);
    try {
        return load_assets(sources, vocabulary);
    } catch (const ContentError& error) {
        try {
            Assets assets = load_assets(sources.without_inherited_definitions(), vocabulary);
            assets.warnings.push_back(
                SourceLocation::start_of(folder.string())
                    .format_message(
                        std::string("warning: the shipped files that this folder lacks are "
                                    "left out, because they do not fit it: ") +
                        error.what()));
            return assets;
        } catch (const ContentError&) {
            throw ContentError(error.what());
        }
    }
}

Assets load_assets(AssetSources sources, const ContentVocabulary& vocabulary) {
    const auto files = std::make_shared<const AssetSources>(std::move(sources));
    AssetParser parser(*files);
    Assets assets{.rules = read_all_rules(parser.parse("rules.toml")),
                  .sounds = read_sounds(parser.parse("sounds.toml")),
                  .music = std::make_shared<const MusicDef>(read_music(parser.parse("music.toml"))),
                  .radio = read_radio(parser.parse("radio.toml"), vocabulary.barks),
                  .art = read_art(parser.parse("art.toml")),
                  .font = read_font(parser.parse("font.toml")),
                  .sources = files};
    assets.actions = std::make_shared<const GoapDef>(
        read_shared_actions(parser.parse("actions.toml"), assets, vocabulary.ships));
    for (const NamedTomlFile& file : in_inheritance_order(read_folder(parser, "brains"), "brains"))
        assets.brains.put(file.name, load_brain(file.root, file.root, assets, vocabulary.ships));
    for (const NamedTomlFile& file : read_folder(parser, "playbooks"))
        assets.playbooks.put(file.name, read_playbook(file.root, assets, vocabulary.leaders));
    load_ships(read_folder(parser, "ships"), vocabulary, assets);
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
    assets.drone_ship = assets.ships.find("player_drone");
    assets.ships[assets.player_ship].hull.playable = true;
    assets.upgrades = read_upgrades(parser.parse("upgrades.toml"), assets.sounds);
    assets.ploys = read_ploys(parser.parse("ploys.toml"), assets);
    assets.formations = read_formations(parser.parse("formations.toml"), assets);
    for (const NamedTomlFile& file : read_folder(parser, "rulebooks"))
        assets.rulebooks.put(file.name, read_rulebook(file.root, assets, vocabulary.rulebooks));
    for (const NamedTomlFile& file :
         in_inheritance_order(read_folder(parser, "squads"), "doctrines"))
        assets.doctrines.put(file.name, read_doctrine(file.root, assets, vocabulary.squads));
    load_barks(parser, {}, vocabulary, assets);
    for (const ContentSourceFile& source : files->files) {
        if (source.name.starts_with(pilots_folder))
            load_pilot(parser, source.name, vocabulary, assets);
    }
    assets.warnings = parser.warnings();
    return assets;
}

BrainId add_pilot_file(Assets& assets, const fs::path& file, const std::string& text,
                       const ContentVocabulary& vocabulary) {
    const auto sources = std::make_shared<AssetSources>(*assets.sources);
    const std::string name = std::string(pilots_folder) +
                             std::to_string(sources->pilot_paths.size() + 1) + '/' +
                             file.filename().string();
    sources->files.push_back({name, text});
    sources->pilot_paths[name] = file;
    AssetParser parser(*sources);
    const BrainId brain = load_pilot(parser, name, vocabulary, assets);
    assets.sources = sources;
    std::ranges::copy(parser.warnings(), std::back_inserter(assets.warnings));
    return brain;
}

ContentWarnings check_file(const TomlNode& root, const Assets& assets,
                           const ContentVocabulary& vocabulary) {
    const fs::path file = root.location.file->name;
    const auto has = [&](std::string_view key) { return root.peek(key) != nullptr; };
    if (is_doctrine_file(root, assets)) {
        read_doctrine(root, assets, vocabulary.squads);
    } else if (has("formation")) {
        read_formations(root, assets);
    } else if (has("rule")) {
        read_rulebook(root, assets, vocabulary.rulebooks);
    } else if (has("bark")) {
        Assets scratch_assets = assets;
        scratch_assets.radio = read_radio(assets.sources->parse("radio.toml"), vocabulary.barks);
        AssetParser parser(*assets.sources);
        load_barks(parser, NamedTomlFile{file.stem().string(), root}, vocabulary, scratch_assets);
    } else if (has("upgrade")) {
        read_upgrades(root, assets.sounds);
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
        Assets scratch_assets = assets;
        load_ships({{file.stem().string(), root}}, vocabulary, scratch_assets);
    } else if (has("action")) {
        read_domain(root, assets, vocabulary.ships);
    } else if (file.filename() == "rules.toml" || (has("impacts") && has("pacing"))) {
        GameRules rules = assets.rules;
        TableReader::open_file(root, [&](TableReader& table) { read_rules(table, rules); });
    } else if (has("sound")) {
        read_sounds(root);
    } else if (has("pose")) {
        read_art(root);
    } else if (has("glyphs")) {
        read_font(root);
    } else {
        read_level(root, assets);
    }
    return root.location.file->warnings;
}

}  // namespace toroids
