// `toroids check`: validates content files and prints every error and warning.
#include <iostream>
#include <set>

#include "brains/think.hpp"
#include "cli/commands.hpp"
#include "cli/mods/mod_search.hpp"
#include "cli/output_file.hpp"
#include "cli/stray_files.hpp"
#include "content/mods/mod_folder.hpp"
#include "expedition/sample_sectors.hpp"
#include "expedition/unused_units.hpp"
#include "toroids/ai/core/names.hpp"

namespace toroids {
namespace {

namespace fs = std::filesystem;

// Returns the assets folder that `file` would belong to, if its name or its parent folder's name is
// that of an asset.
std::optional<fs::path> assets_folder_of(const fs::path& file) {
    fs::path folder = file.parent_path();
    if (file.filename() == "rules.toml") return folder;
    const auto matches_folder = [&](const std::string& kind) {
        return ai::looks_like(folder.filename().string(), kind);
    };
    if (std::ranges::any_of(definition_folders(), matches_folder)) return folder.parent_path();
    return std::nullopt;
}

// Returns the options with a --mod for each mod that the named paths are in, or hold.
CliOptions with_mods_of_named_paths(CliOptions options) {
    std::vector<fs::path> folders;
    for (const std::string& name : options.files) {
        if (const auto folder = enclosing_mod_folder(name)) {
            folders.push_back(*folder);
            continue;
        }
        for (const fs::path& file : toml_files(name)) {
            if (file.filename() == mod_file_name) folders.push_back(file.parent_path());
        }
    }
    // A mod that --mod names keeps its place.
    for (const fs::path& folder : folders) {
        if (std::ranges::count(options.mods.named, real_path(folder), real_path) == 0)
            options.mods.named.push_back(folder);
    }
    return options;
}

// Prints each error once, and carries on checking.
class ContentChecker {
public:
    explicit ContentChecker(const ContentLoader& loader)
        : loader_(loader), levels_(loader.levels()) {
        for (const LevelFile& level : levels_) level_files_.insert(real_path(level.file));
        for (const fs::path& file : asset_files(loader.assets().sources->folder))
            asset_files_.insert(real_path(file));
        report(loader.assets().warnings);
        for (const KnownMod& mod : loader.mods()) {
            for (const ModConflict& conflict : mod.conflicts) {
                if (conflict.winner == mod.def.id) print_warnings({conflict.message});
            }
        }
    }

    // Checks every level, and looks for stray files in every folder that the game reads.
    void check_all() {
        report(strays_in_assets(loader_.assets().sources->folder, MisplacedLevelPolicy::Reported));
        report(strays_in_user_data(loader_.user_levels_folder().parent_path()));
        for (const LevelFile& level : levels_) check_path(level.file);
        check_expedition(loader_.assets());
    }

    // `name` is the name of a level, a group of levels or a mod, or the path of a file or a folder.
    void check_named(const std::string& name) {
        std::error_code ignored;
        const bool is_level = std::ranges::count(levels_, name, &LevelFile::name) > 0;
        if (name == "expedition" && !fs::exists(name, ignored)) {
            check_expedition(loader_.assets());
        } else if (const KnownMod* mod = is_level ? nullptr : mod_named(name)) {
            check_mod(*mod);
        } else if (!is_level && fs::is_directory(name, ignored)) {
            run_and_report_errors([&] { check_folder(name); });
        } else if (is_level || !check_group(name)) {
            run_and_report_errors([&] { check_path(loader_.find(name)); });
        }
    }

    ExitStatus finish() const {
        if (!reported_.empty()) return ExitStatus::Failed;
        std::cerr << "no faults in the assets or in " << files_checked_
                  << (files_checked_ == 1 ? " file\n" : " files\n");
        return ExitStatus::Done;
    }

private:
    void report(const ContentWarnings& errors) {
        for (const std::string& error : errors) {
            if (reported_.insert(error).second) print_warnings({error});
        }
    }

    void run_and_report_errors(const std::function<void()>& work) {
        try {
            work();
        } catch (const ContentError& error) {
            report({error.what()});
        }
    }

    void check_expedition(const Assets& assets) {
        run_and_report_errors([&] {
            const auto def = read_expedition(assets);
            report(check_sample_sectors(*def));
            report(unused_unit_warnings(*def));
        });
    }

    // Returns the mod that is on, and has this folder or this id.
    const KnownMod* mod_named(const std::string& name) const {
        std::error_code ignored;
        const KnownMod* mod = fs::exists(name, ignored) ? find_mod_in_folder(loader_.mods(), name)
                                                        : find_known_mod(loader_.mods(), name);
        return mod != nullptr && mod->is_on ? mod : nullptr;
    }

    // The loader has checked the mod's assets, and has reported it if it is broken. What is left is
    // its levels, and what it does to the shipped levels and to the Expedition's sectors.
    void check_mod(const KnownMod& mod) {
        if (!mod.is_in_use()) return;
        for (const LevelFile& level : loader_.shipped_levels()) check_level(level.file);
        for (const LevelFile& level : loader_.mod_levels(mod.def.id)) check_level(level.file);
        files_checked_ += toml_files(mod.def.folder).size();
        check_expedition(loader_.assets());
    }

    // A file in a levels folder is played as a level, whatever it contains.
    void check_level(const fs::path& file) {
        run_and_report_errors(
            [&] { report(read_level(read_toml(file), loader_.assets()).warnings); });
    }

    static std::string source_name_of(const fs::path& file) {
        return (file.parent_path().filename() / file.filename()).generic_string();
    }

    bool is_expedition_file(const fs::path& file) const {
        return file.parent_path().filename() == "expedition" &&
               std::ranges::count(loader_.assets().sources->files, source_name_of(file),
                                  &ContentSourceFile::name) > 0;
    }

    // A file of the Expedition is checked in place of the one with its name.
    void check_expedition_file(const fs::path& file) {
        AssetSources sources = *loader_.assets().sources;
        const std::string name = source_name_of(file);
        std::ranges::find(sources.files, name, &ContentSourceFile::name)->text = read_text(file);
        sources.folder = file.parent_path().parent_path();
        sources.inherited.erase(name);
        Assets assets = loader_.assets();
        assets.sources = std::make_shared<const AssetSources>(std::move(sources));
        check_expedition(assets);
    }

    // Checks a group of levels such as "trials" or "mine". Returns whether the group exists.
    bool check_group(const std::string& name) {
        const std::size_t before = files_checked_;
        for (const LevelFile& level : levels_) {
            if (level.name.starts_with(name.ends_with('/') ? name : name + '/'))
                check_path(level.file);
        }
        return files_checked_ > before;
    }

    void check_folder(const fs::path& folder) {
        std::vector<fs::path> files = toml_files(folder);
        if (files.empty())
            throw ContentError(folder.string() + ":1:1: this folder has no .toml files");
        std::erase_if(files, [&](const fs::path& file) { return check_if_in_mod(file); });
        // An assets folder is checked as a whole, against itself and the shipped assets, and not
        // against the assets in use.
        std::set<fs::path> asset_folders;
        for (const fs::path& file : files) {
            const auto asset_folder = assets_folder_of(file);
            if (asset_folder &&
                !asset_folder->lexically_relative(folder).string().starts_with(".."))
                asset_folders.insert(*asset_folder);
        }
        std::set<fs::path> checked_as_assets;
        for (const fs::path& asset_folder : asset_folders) {
            for (const fs::path& file : asset_files(asset_folder)) {
                if (std::ranges::binary_search(files, file)) checked_as_assets.insert(file);
            }
            run_and_report_errors([&] {
                const Assets assets = loader_.load_assets_in(asset_folder);
                report(assets.warnings);
                check_expedition(assets);
            });
        }
        files_checked_ += checked_as_assets.size();
        for (const fs::path& file : files) {
            if (!checked_as_assets.contains(file)) check_path(file);
        }
    }

    // Returns whether the file is part of a mod. Such a file may be no more than a few changes, so
    // it is never checked alone.
    bool check_if_in_mod(const fs::path& file) {
        if (!enclosing_mod_folder(file)) return false;
        ++files_checked_;
        if (level_files_.contains(real_path(file))) {
            check_level(file);
        } else if (file.parent_path().filename() == "expedition" &&
                   !std::exchange(has_checked_mods_sectors_, true)) {
            check_expedition(loader_.assets());
        }
        return true;
    }

    void check_path(const fs::path& file) {
        if (check_if_in_mod(file)) return;
        ++files_checked_;
        if (level_files_.contains(real_path(file))) {
            check_level(file);
        } else if (is_expedition_file(file)) {
            run_and_report_errors([&] { check_expedition_file(file); });
        } else if (!asset_files_.contains(real_path(file))) {  // The loader has checked those.
            run_and_report_errors(
                [&] { report(check_file(read_toml(file), loader_.assets(), vocabulary())); });
        }
    }

    const ContentLoader& loader_;
    std::vector<LevelFile> levels_;
    std::set<fs::path> level_files_;
    std::set<fs::path> asset_files_;
    std::size_t files_checked_ = 0;
    bool has_checked_mods_sectors_ = false;
    std::set<std::string> reported_;
};

}  // namespace

ExitStatus run_check_command(const CliOptions& options) {
    const ContentLoader loader = ContentLoader::for_command(
        with_mods_of_named_paths(options));  // Loading checks every asset.
    ContentChecker checker(loader);
    if (options.files.empty()) checker.check_all();
    for (const std::string& name : options.files) checker.check_named(name);
    return checker.finish();
}

}  // namespace toroids
