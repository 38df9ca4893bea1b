#include <iostream>
#include <set>

#include "app/commands.hpp"
#include "brains/think.hpp"

namespace toroids {
namespace {

namespace fs = std::filesystem;

bool heads_assets(const fs::path& file) {
    std::error_code unreadable;
    return file.filename() == "rules.toml" &&
           fs::is_directory(file.parent_path() / "ships", unreadable);
}

// Prints each fault, and goes on.
class Checker {
public:
    explicit Checker(const Library& library) : library_(library), levels_(library.levels()) {
        for (const LevelFile& level : levels_) level_files_.insert(real_path(level.file));
    }

    void check_levels() {
        for (const LevelFile& level : levels_) check_one(level.file);
    }

    // A level or a group of them, by name; a file; or a folder.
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
        if (has_fault_) return ExitStatus::Failed;
        std::cerr << "no faults in the assets or in " << count_
                  << (count_ == 1 ? " file\n" : " files\n");
        return ExitStatus::Done;
    }

private:
    void reporting(const std::function<void()>& work) {
        try {
            work();
        } catch (const ContentError& error) {
            std::cerr << error.what() << '\n';
            has_fault_ = true;
        }
    }

    // "trials" or "mine". Returns whether there is such a group.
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
        // A whole set of assets refers to itself, and not to the set that is in use.
        std::set<fs::path> in_sets;
        for (const fs::path& file : files) {
            if (!heads_assets(file)) continue;
            const std::vector<fs::path> set = asset_files(file.parent_path());
            in_sets.insert(set.begin(), set.end());
            reporting([&] { load_assets(file.parent_path(), vocabulary()); });
        }
        count_ += in_sets.size();
        for (const fs::path& file : files) {
            if (!in_sets.contains(file)) check_one(file);
        }
    }

    void check_one(const fs::path& file) {
        ++count_;
        reporting([&] {
            // What lies among the levels will be played as one, whatever it looks like.
            if (level_files_.contains(real_path(file))) {
                read_level(read_toml(file), library_.assets());
            } else {
                check_file(read_toml(file), library_.assets(), vocabulary());
            }
        });
    }

    const Library& library_;
    std::vector<LevelFile> levels_;
    std::set<fs::path> level_files_;
    std::size_t count_ = 0;
    bool has_fault_ = false;
};

}  // namespace

ExitStatus check(const Options& options) {
    const Library library(options.assets);  // which checks every asset
    Checker checker(library);
    if (options.files.empty()) checker.check_levels();
    for (const std::string& name : options.files) checker.check_named(name);
    return checker.finish();
}

}  // namespace toroids
