#include <iostream>

#include "app/commands.hpp"
#include "brains/think.hpp"

namespace toroids {
namespace {

namespace fs = std::filesystem;

// Prints each fault, and goes on.
class Checker {
public:
    explicit Checker(const Library& library) : library_(library) {
        for (const LevelFile& level : library.levels()) levels_.push_back(level.file);
    }

    void check_levels() {
        for (const fs::path& file : levels_) check_one(file);
    }

    // A file, a folder, or the name of a level.
    void check_named(const std::string& name) {
        std::error_code unreadable;
        reporting([&] {
            const auto files = fs::is_directory(name, unreadable)
                                   ? toml_files(name)
                                   : std::vector{library_.find(name)};
            if (files.empty()) throw ContentError(name + ":1:1: this folder has no .toml files");
            for (const fs::path& file : files) check_one(file);
        });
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

    void check_one(const fs::path& file) {
        ++count_;
        reporting([&] {
            // What lies among the levels will be played as one, whatever it looks like.
            if (std::ranges::count(levels_, file) > 0) {
                read_level(read_toml(file), library_.assets());
            } else {
                check_file(read_toml(file), library_.assets(), vocabulary());
            }
        });
    }

    const Library& library_;
    std::vector<fs::path> levels_;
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
