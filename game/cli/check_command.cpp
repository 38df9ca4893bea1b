// `toroids check`: validates content files and prints every error and warning.
#include <iostream>
#include <set>

#include "brains/think.hpp"
#include "cli/commands.hpp"
#include "cli/output_file.hpp"
#include "cli/stray_files.hpp"
#include "toroids/ai/core/names.hpp"

namespace toroids {
namespace {

namespace fs = std::filesystem;

// Returns the assets folder that `file` would belong to, if its name or its parent folder's name is
// that of an asset.
std::optional<fs::path> assets_folder_of(const fs::path& file) {
    fs::path folder = file.parent_path();
    if (file.filename() == "rules.toml") return folder;
    const auto is_its_name = [&](const std::string& kind) {
        return ai::looks_like(folder.filename().string(), kind);
    };
    if (std::ranges::any_of(definition_folders(), is_its_name)) return folder.parent_path();
    return std::nullopt;
}

// Prints each error once, and carries on checking.
class Checker {
public:
    explicit Checker(const ContentLoader& library) : library_(library), levels_(library.levels()) {
        for (const LevelFile& level : levels_) level_files_.insert(real_path(level.file));
        for (const fs::path& file : asset_files(library.assets().sources->folder))
            asset_files_.insert(real_path(file));
        report(library.assets().warnings);
    }

    // Checks every level, and looks for stray files in every folder that the game reads.
    void check_all() {
        report(strays_in_assets(library_.assets().sources->folder, StrayLevels::Named));
        report(strays_in_user_data(library_.own_folder().parent_path()));
        for (const LevelFile& level : levels_) check_one(level.file);
    }

    // `name` is the name of a level or of a group of levels, or the path of a file or a folder.
    void check_named(const std::string& name) {
        std::error_code unreadable;
        const bool is_level = std::ranges::count(levels_, name, &LevelFile::name) > 0;
        if (!is_level && fs::is_directory(name, unreadable)) {
            reporting([&] { check_folder(name); });
        } else if (is_level || !check_group(name)) {
            reporting([&] { check_one(library_.find(name)); });
        }
    }

    ExitStatus finish() const {
        if (!reported_.empty()) return ExitStatus::Failed;
        std::cerr << "no faults in the assets or in " << count_
                  << (count_ == 1 ? " file\n" : " files\n");
        return ExitStatus::Done;
    }

private:
    void report(const Warnings& faults) {
        for (const std::string& fault : faults) {
            if (reported_.insert(fault).second) print_warnings({fault});
        }
    }

    void reporting(const std::function<void()>& work) {
        try {
            work();
        } catch (const ContentError& error) {
            report({error.what()});
        }
    }

    // Checks a group of levels such as "trials" or "mine". Returns whether the group exists.
    bool check_group(const std::string& name) {
        const std::size_t before = count_;
        for (const LevelFile& level : levels_) {
            if (level.name.starts_with(name.ends_with('/') ? name : name + '/'))
                check_one(level.file);
        }
        return count_ > before;
    }

    void check_folder(const fs::path& folder) {
        const std::vector<fs::path> files = toml_files(folder);
        if (files.empty())
            throw ContentError(folder.string() + ":1:1: this folder has no .toml files");
        // An assets folder is checked as a whole, against itself and the shipped assets, and not
        // against the assets in use.
        std::set<fs::path> sets;
        for (const fs::path& file : files) {
            const auto set = assets_folder_of(file);
            if (set && !set->lexically_relative(folder).string().starts_with(".."))
                sets.insert(*set);
        }
        std::set<fs::path> in_sets;
        for (const fs::path& set : sets) {
            for (const fs::path& file : asset_files(set)) {
                if (std::ranges::binary_search(files, file)) in_sets.insert(file);
            }
            reporting([&] { report(library_.load_assets_in(set).warnings); });
        }
        count_ += in_sets.size();
        for (const fs::path& file : files) {
            if (!in_sets.contains(file)) check_one(file);
        }
    }

    void check_one(const fs::path& file) {
        ++count_;
        // The loader has already checked every asset file.
        if (asset_files_.contains(real_path(file))) return;
        reporting([&] {
            // A file in a levels folder is played as a level, whatever it contains.
            if (level_files_.contains(real_path(file))) {
                report(read_level(read_toml(file), library_.assets()).warnings);
            } else {
                report(check_file(read_toml(file), library_.assets(), vocabulary()));
            }
        });
    }

    const ContentLoader& library_;
    std::vector<LevelFile> levels_;
    std::set<fs::path> level_files_;
    std::set<fs::path> asset_files_;
    std::size_t count_ = 0;
    std::set<std::string> reported_;
};

}  // namespace

ExitStatus check(const CliOptions& options) {
    const ContentLoader library(options.assets);  // Loading checks every asset.
    Checker checker(library);
    if (options.files.empty()) checker.check_all();
    for (const std::string& name : options.files) checker.check_named(name);
    return checker.finish();
}

}  // namespace toroids
