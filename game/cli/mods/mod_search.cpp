#include "cli/mods/mod_search.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/mods/mod_names.hpp"
#include "content/mods/mod_folder.hpp"

namespace toroids {
namespace {

namespace fs = std::filesystem;

// Returns what is in a folder, without what is hidden, sorted in any letter case.
std::vector<fs::path> visible_entries(const fs::path& folder) {
    constexpr std::size_t max_entries = 2000;
    std::vector<fs::path> paths;
    std::error_code ignored;
    for (fs::directory_iterator entry(folder, ignored);
         entry != fs::end(entry) && paths.size() < max_entries; entry.increment(ignored)) {
        const std::string name = entry->path().filename().string();
        if (!name.starts_with('.') && name != "__MACOSX") paths.push_back(entry->path());
    }
    std::ranges::sort(paths, {}, [](const fs::path& path) {
        return std::pair(ai::fold_case(path.string()), path);
    });
    return paths;
}

// An archive is often unpacked into a folder of its own, which puts its mods one folder too deep.
std::vector<fs::path> mod_folders_at(const fs::path& folder) {
    std::vector<fs::path> inner;
    if (!is_mod_folder(folder))
        std::ranges::copy_if(visible_entries(folder), std::back_inserter(inner), is_mod_folder);
    return inner.empty() ? std::vector{folder} : inner;
}

bool is_archive(const fs::path& path) {
    static const std::array<std::string, 7> extensions{".zip", ".gz", ".tgz", ".xz",
                                                       ".tar", ".7z", ".rar"};
    std::error_code ignored;
    return ai::find_name(extensions, path.extension().string()) && !fs::is_directory(path, ignored);
}

KnownMod read_known_mod(const fs::path& path, ModOrigin origin) {
    const std::string id = ai::printable(folder_name(path));
    KnownMod mod{.def = {.id = id, .name = id, .folder = path},
                 .origin = origin,
                 .is_on = origin != ModOrigin::Shipped && !is_archive(path)};
    try {
        if (is_archive(path))
            SourceLocation::start_of(path.string())
                .fail("the game does not open archives; unpack this one, and then delete it");
        mod.def = read_mod_def(id, path);
    } catch (const ContentError& error) {
        mod.error = error.what();
    }
    return mod;
}

std::string mod_file_error(const KnownMod& mod, const std::string& message) {
    return SourceLocation::start_of((mod.def.folder / mod_file_name).string())
        .format_message(message);
}

// Of two folders with one id, the game uses the one for which this is greater.
auto newness_of(const KnownMod& mod) {
    std::error_code ignored;
    return std::tuple(mod.error.empty(), natural_sort_key(mod.def.version),
                      fs::last_write_time(mod.def.folder / mod_file_name, ignored));
}

class ModFinder {
public:
    // A mod's levels must not have the names of the shipped levels, or of the user's.
    explicit ModFinder(const fs::path& root) {
        for (const fs::path& group : visible_entries(root / "levels")) {
            if (!group.has_extension()) reserved_ids_.push_back(group.filename().string());
        }
    }

    void add_installed(const fs::path& folder, ModOrigin origin) {
        std::vector<KnownMod> found;
        for (const fs::path& path : installed_mod_paths(folder)) {
            if (find_mod_in_folder(found, path) != nullptr) continue;
            if (const KnownMod* same = find_mod_in_folder(mods_, path)) take(*same);
            KnownMod& mod = found.emplace_back(read_known_mod(path, origin));
            if (path == folder)
                mod.error = mod_file_error(mod,
                                           "a mod was unpacked straight into the folder of mods; "
                                           "move its files into a folder of their own in there");
        }
        std::ranges::stable_sort(found, std::greater(), newness_of);
        std::map<std::string, fs::path> newest;
        for (KnownMod& mod : found) {
            const auto [used, is_newest] =
                newest.try_emplace(ai::fold_case(mod.def.id), mod.def.folder);
            if (!is_newest && mod.error.empty()) {
                mod.error = mod_file_error(
                    mod, fmt::format("{} is a newer copy of the mod '{}', and is used instead; "
                                     "delete one folder, or give one another 'id'",
                                     used->second.string(), mod.def.id));
                mod.def.name = ai::printable(folder_name(mod.def.folder)) + " (older copy)";
            }
            add(std::move(mod));
        }
    }

    void apply_list(std::span<const ModSwitch> saved) {
        const auto entry_of = [&](const KnownMod& mod) {
            return std::ranges::find_if(
                saved, [&](const ModSwitch& entry) { return ai::same_name(entry.id, mod.def.id); });
        };
        std::ranges::sort(mods_, {}, [&](const KnownMod& mod) {
            return std::pair(entry_of(mod), ai::fold_case(mod.def.id));
        });
        for (KnownMod& mod : mods_) {
            if (entry_of(mod) != saved.end()) mod.is_on = entry_of(mod)->is_on;
        }
    }

    void add_named(const fs::path& named) {
        std::error_code ignored;
        fs::path path = named.lexically_normal();
        if (path.filename() == mod_file_name)
            path = path.has_parent_path() ? path.parent_path() : ".";
        if (!path.has_filename()) path = path.parent_path();
        const KnownMod* installed = find_known_mod(mods_, named.string());
        if (installed != nullptr && !is_mod_folder(path)) {
            put_on_top(*installed);
        } else if (fs::is_directory(path, ignored)) {
            for (const fs::path& folder : mod_folders_at(path)) add_named_folder(folder);
        } else {
            SourceLocation::start_of(named.string())
                .fail(
                    fs::exists(path, ignored)
                        ? "a mod is a folder; unpack this if it is an archive, and name the folder"
                        : "there is no such folder, and no such mod; 'toroids mods' lists them");
        }
    }

    void keep_only_named() {
        std::erase_if(mods_,
                      [](const KnownMod& mod) { return mod.origin != ModOrigin::CommandLine; });
    }

    // Returns the mods, with each that is on moved, if need be, to just after those that it needs.
    std::vector<KnownMod> in_stack_order() const {
        std::vector<const KnownMod*> waiting;
        std::vector<KnownMod> ordered;
        const auto is_ready = [&](const KnownMod* mod) {
            return !mod->is_on || std::ranges::all_of(mod->def.needs, [&](const std::string& name) {
                const KnownMod* needed = find_known_mod(mods_, name);
                return needed == nullptr || needed == mod || !needed->is_on ||
                       std::ranges::count(waiting, needed) == 0;
            });
        };
        for (const KnownMod& mod : mods_) waiting.push_back(&mod);
        while (!waiting.empty()) {
            auto next = std::ranges::find_if(waiting, is_ready);
            if (next == waiting.end()) next = waiting.begin();  // Loading reports the circle.
            ordered.push_back(**next);
            waiting.erase(next);
        }
        return ordered;
    }

private:
    KnownMod take(const KnownMod& mod) {
        KnownMod taken = mod;
        mods_.erase(mods_.begin() + (&mod - mods_.data()));
        return taken;
    }

    void put_on_top(const KnownMod& known) {
        KnownMod mod = take(known);
        mod.origin = ModOrigin::CommandLine;
        mod.is_on = true;
        mods_.push_back(std::move(mod));
    }

    void add_named_folder(const fs::path& folder) {
        const KnownMod* known = find_mod_in_folder(mods_, folder);
        if (known != nullptr && known->error.empty()) {
            put_on_top(*known);
        } else {
            // It may be the older of two copies, which can be used when it is named.
            add(read_known_mod(known != nullptr ? take(*known).def.folder : folder,
                               ModOrigin::CommandLine));
        }
    }

    // A mod takes the place of one with its id from an earlier origin, so that an author can try a
    // new version of a mod that is installed. Any other id that is taken gets a number.
    std::string claim_id(const std::string& name, ModOrigin origin) {
        std::erase_if(mods_, [&](const KnownMod& mod) {
            return mod.origin != origin && ai::same_name(mod.def.id, name);
        });
        const auto is_taken = [&](const std::string& id) {
            return ai::find_name(reserved_ids_, id) ||
                   std::ranges::any_of(
                       mods_, [&](const KnownMod& mod) { return ai::same_name(mod.def.id, id); });
        };
        std::string id = name;
        for (int number = 2; is_taken(id); ++number) id = fmt::format("{}-{}", name, number);
        return id;
    }

    void add(KnownMod mod) {
        mod.def.id = claim_id(mod.def.id, mod.origin);
        mods_.push_back(std::move(mod));
    }

    std::vector<std::string> reserved_ids_{"mine"};
    std::vector<KnownMod> mods_;
};

}  // namespace

std::vector<fs::path> installed_mod_paths(const fs::path& folder) {
    std::vector<fs::path> paths;
    std::error_code ignored;
    // If a mod was unpacked straight into the folder, its own subfolders are not mods.
    const bool has_loose_mod = is_mod_folder(folder);
    if (has_loose_mod) paths.push_back(folder);
    for (const fs::path& path : visible_entries(folder)) {
        if (has_loose_mod && !is_archive(path) && !is_mod_folder(mod_folders_at(path).front()))
            continue;
        if (fs::is_directory(path, ignored) || is_archive(path))
            std::ranges::copy(mod_folders_at(path), std::back_inserter(paths));
    }
    return paths;
}

std::vector<KnownMod> find_mods(const fs::path& root, const fs::path& mods_folder,
                                std::span<const ModSwitch> saved, const ModOptions& options) {
    if (!options.uses_installed && options.named.empty()) return {};
    ModFinder finder(root);
    finder.add_installed(root / "mods", ModOrigin::Shipped);
    finder.add_installed(mods_folder, ModOrigin::DataFolder);
    finder.apply_list(saved);
    for (const fs::path& named : options.named) finder.add_named(named);
    if (!options.uses_installed) finder.keep_only_named();
    return finder.in_stack_order();
}

const KnownMod* find_known_mod(std::span<const KnownMod> mods, std::string_view id_or_name) {
    const auto closeness = [&](const KnownMod& mod) {
        const bool matches = mod.def.is_called(id_or_name);
        return std::tuple(matches, mod.is_on, ai::same_name(mod.def.id, id_or_name));
    };
    const auto best = std::ranges::max_element(mods, {}, closeness);
    return best != mods.end() && best->def.is_called(id_or_name) ? &*best : nullptr;
}

const KnownMod* find_mod_in_folder(std::span<const KnownMod> mods, const fs::path& folder) {
    std::error_code ignored;
    const auto found = std::ranges::find_if(
        mods, [&](const KnownMod& mod) { return fs::equivalent(mod.def.folder, folder, ignored); });
    return found == mods.end() ? nullptr : &*found;
}

std::string folder_name(const fs::path& folder) {
    std::error_code ignored;
    const fs::path full = fs::absolute(folder, ignored).lexically_normal();
    return (full.has_filename() ? full : full.parent_path()).filename().string();
}

}  // namespace toroids
