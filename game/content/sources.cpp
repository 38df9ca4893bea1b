#include "content/sources.hpp"

#include <algorithm>

#include "toroids/ai/core/names.hpp"

namespace toroids {

namespace fs = std::filesystem;

Node AssetSources::parse(const std::string& name) const {
    const std::string path = (folder / name).string();
    const auto found = std::ranges::find(files, name, &Source::name);
    if (found == files.end()) throw ContentError(path + ":1:1: the file is missing; restore it");
    return parse_toml(found->text, path);
}

std::vector<std::string> AssetSources::differences(const AssetSources& other) const {
    std::vector<std::string> names;
    for (const Source& file : files) {
        if (std::ranges::count(other.files, file) == 0) names.push_back(file.name);
    }
    for (const Source& file : other.files) {
        if (std::ranges::count(files, file.name, &Source::name) == 0) names.push_back(file.name);
    }
    return names;
}

std::vector<fs::path> asset_files(const fs::path& folder) {
    std::vector<fs::path> files;
    for (const char* name : {"rules", "sounds", "music", "radio", "art", "font", "actions",
                             "upgrades", "ploys", "formations"})
        files.push_back((folder / name).replace_extension(".toml"));
    for (const char* kind : {"brains", "playbooks", "ships", "rulebooks", "squads", "barks"})
        std::ranges::copy(toml_files(folder / kind), std::back_inserter(files));
    return files;
}

AssetSources read_sources(const fs::path& folder) {
    AssetSources sources{folder};
    for (const fs::path& file : asset_files(folder))
        sources.files.push_back(
            {file.lexically_relative(folder).generic_string(), read_text(file)});
    return sources;
}

std::vector<fs::path> toml_files(const fs::path& folder) {
    std::vector<fs::path> files;
    std::error_code gone;  // an editor may be moving things about
    for (fs::recursive_directory_iterator entry(folder, gone); entry != fs::end(entry);
         entry.increment(gone)) {
        const fs::path& path = entry->path();
        const bool hidden = path.filename().string().starts_with('.');  // editors' scratch files
        if (hidden) entry.disable_recursion_pending();
        if (!hidden && ai::same_name(path.extension().string(), ".toml") &&
            !entry->is_directory(gone))
            files.push_back(path);
    }
    std::ranges::sort(files);
    return files;
}

}  // namespace toroids
