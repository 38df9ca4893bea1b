#include "cli/content_loader.hpp"

#include "brains/think.hpp"
#include "cli/cli_options.hpp"
#include "cli/mods/mod_list_file.hpp"
#include "cli/mods/mod_loader.hpp"
#include "cli/mods/mod_names.hpp"
#include "cli/mods/mod_search.hpp"
#include "cli/stray_files.hpp"
#include "content/mods/mod_folder.hpp"
#include "content/mods/mod_sources.hpp"
#include "platform/shell.hpp"

namespace toroids {
namespace {

namespace fs = std::filesystem;

std::vector<LevelFile> levels_in(const fs::path& folder, const std::string& prefix) {
    std::multimap<std::string, LevelFile> sorted;
    for (const fs::path& file : toml_files(folder)) {
        const std::string name =
            prefix + file.lexically_relative(folder).replace_extension().generic_string();
        sorted.emplace(natural_sort_key(name), LevelFile{name, file});
    }
    std::vector<LevelFile> levels;
    levels.reserve(sorted.size());
    for (auto& [key, level] : sorted) levels.push_back(std::move(level));
    return levels;
}

template <class Id, class Definition>
Id find_named(const DefinitionTable<Id, Definition>& table, const std::string& what,
              const std::string& name) {
    if (const auto id = table.find(name)) return *id;
    throw UsageError("--" + what + ": " + ai::unknown_name(what, name, table.names()));
}

constexpr const char* user_level_prefix = "mine/";

// A mod whose mod.toml breaks loses its id, so mods are told apart by their folders.
std::set<fs::path> folders_of_mods_on(std::span<const KnownMod> mods) {
    std::set<fs::path> folders;
    for (const KnownMod& mod : mods) {
        if (mod.is_on) folders.insert(mod.def.folder);
    }
    return folders;
}

// Says why a mod is not in use, and what to do about it.
std::string why_not_in_use(const KnownMod& mod) {
    return "the mod '" + mod.def.id + "' is " +
           (mod.is_on ? "skipped: " + mod.error
                      : "off; add --mod " + platform::shell_word(mod.def.id));
}

}  // namespace

// This is the installed data folder, or else the nearest folder above the executable that holds the
// assets and levels.
fs::path find_data_root() {
    const fs::path base = platform::executable_folder();
    std::error_code ignored;
    const auto holds_data = [&](const fs::path& folder) {
        return fs::exists(folder / "assets/rules.toml", ignored) &&
               fs::exists(folder / "levels", ignored);
    };
    fs::path installed = (base / TOROIDS_DATA_FROM_BIN).lexically_normal();
    if (holds_data(installed)) return installed;
    for (fs::path folder = base; folder.has_relative_path(); folder = folder.parent_path()) {
        if (holds_data(folder)) return folder;
    }
    throw std::runtime_error("the game's assets and levels are neither in " + installed.string() +
                             " nor in a folder above the program; install it again");
}

fs::path real_path(const fs::path& path) {
    std::error_code unresolved;
    const fs::path real = fs::canonical(path, unresolved);
    return unresolved ? path : real;
}

ContentLoader::ContentLoader(const std::optional<fs::path>& assets, fs::path user_data,
                             ModOptions mods)
    : root_(find_data_root()),
      user_data_folder_(std::move(user_data)),
      mod_options_(std::move(mods)),
      assets_(load_assets_and_mods(assets.value_or(root_ / "assets"))) {}

ContentLoader ContentLoader::for_command(const CliOptions& options, fs::path user_data) {
    return ContentLoader(options.assets, std::move(user_data), options.mods);
}

void ContentLoader::save_mod_list(std::span<const ModSwitch> list) const {
    write_mod_list(user_data_folder_ / mod_list_file_name, list);
}

Assets ContentLoader::load_unmodded(const fs::path& folder) const {
    const fs::path shipped = root_ / "assets";
    return real_path(folder) == real_path(shipped) ? load_assets(folder, vocabulary())
                                                   : load_assets(folder, shipped, vocabulary());
}

Assets ContentLoader::load_assets_in(const fs::path& folder) const {
    Assets assets = load_unmodded(folder);
    std::ranges::move(strays_in_assets(folder, MisplacedLevelPolicy::Allowed),
                      std::back_inserter(assets.warnings));
    return assets;
}

Assets ContentLoader::load_assets_and_mods(const fs::path& folder) {
    const SavedModList list = mod_options_.uses_installed
                                  ? read_mod_list(user_data_folder_ / mod_list_file_name)
                                  : SavedModList();
    mods_ = find_mods(root_, mods_folder(), list.entries, mod_options_);
    const auto load_mods = [&] {
        const fs::path shipped = root_ / "assets";
        return load_with_mods(
            {real_path(folder) == real_path(shipped) ? read_sources(folder)
                                                     : read_sources(folder, shipped),
             [&] { return load_unmodded(folder); }, toml_files(root_ / "levels")},
            mods_);
    };
    Assets assets =
        std::ranges::any_of(mods_, &KnownMod::is_in_use) ? load_mods() : load_unmodded(folder);
    // A stray file is often why a mod is broken, so those are reported first.
    ContentWarnings all;
    for (const KnownMod& mod : mods_) {
        if (mod.is_on && mod.def.folder != mods_folder())
            std::ranges::move(strays_in_mod(mod.def, *assets.sources), std::back_inserter(all));
    }
    for (const ContentWarnings& warnings :
         {assets.warnings, skipped_mod_warnings(mods_), list.faults,
          strays_in_assets(folder, MisplacedLevelPolicy::Allowed)})
        all.insert(all.end(), warnings.begin(), warnings.end());
    assets.warnings = std::move(all);
    return assets;
}

ContentLoader ContentLoader::reread() const {
    ContentLoader fresh(assets_.sources->folder, user_data_folder_, mod_options_);
    // A mod that breaks while it is being edited is not dropped from the running game.
    if (folders_of_mods_on(mods_) == folders_of_mods_on(fresh.mods_)) {
        for (const KnownMod& mod : fresh.mods_) {
            const KnownMod* before = find_mod_in_folder(mods_, mod.def.folder);
            if (!mod.error.empty() && before != nullptr && before->is_in_use())
                throw ContentError(mod.error);
        }
    }
    for (const auto& [file, brain] : pilot_files_) fresh.load_pilot(file);
    return fresh;
}

std::vector<LevelFile> ContentLoader::shipped_levels() const {
    return levels_in(root_ / "levels", "");
}

std::vector<LevelFile> ContentLoader::user_levels() const {
    return levels_in(user_levels_folder(), user_level_prefix);
}

std::vector<LevelFile> ContentLoader::mod_levels(const std::string& id) const {
    const ModDef* mod = mod_with_id(*assets_.sources, id);
    return mod ? levels_in(mod->folder / "levels", mod->id + '/') : std::vector<LevelFile>();
}

std::vector<LevelFile> ContentLoader::levels() const {
    std::vector<LevelFile> all = shipped_levels();
    for (const ModDef& mod : assets_.sources->mods)
        std::ranges::move(mod_levels(mod.id), std::back_inserter(all));
    std::ranges::move(user_levels(), std::back_inserter(all));
    return all;
}

std::vector<fs::path> ContentLoader::files() const {
    std::vector<fs::path> all = asset_files(assets_.sources->folder);
    for (const std::string& name : assets_.sources->inherited)
        all.push_back(assets_.sources->path_of(name));
    for (const auto& [file, brain] : pilot_files_) all.push_back(file);
    std::ranges::copy(toml_files(root_ / "levels"), std::back_inserter(all));
    if (mod_options_.uses_installed) {
        all.push_back(user_data_folder_ / mod_list_file_name);
        for (const fs::path& folder : installed_mod_paths(mods_folder()))
            all.push_back(folder / mod_file_name);
    }
    for (const KnownMod& mod : mods_) {
        if (!mod.is_on) continue;
        try {
            std::ranges::copy(list_mod_files(mod.def.folder), std::back_inserter(all));
        } catch (const ContentError&) {
            all.push_back(mod.def.folder);  // The reload that this causes will report the error.
        }
    }
    return all;
}

fs::path ContentLoader::find(const std::string& level) const {
    std::error_code ignored;
    const auto is_file = [&](const fs::path& path) {
        return fs::exists(path, ignored) && !fs::is_directory(path, ignored);
    };
    if (is_file(level)) return level;
    const std::vector<LevelFile> all = levels();
    // The user's folder may hold two names that differ only in letter case.
    if (const auto same = std::ranges::find(all, level, &LevelFile::name); same != all.end())
        return same->file;
    std::vector<std::string> names(all.size());
    std::ranges::transform(all, names.begin(), &LevelFile::name);
    if (const auto index = ai::find_name(names, level)) return all[*index].file;
    if (is_file(level + ".toml")) return level + ".toml";
    if (const KnownMod* mod = find_known_mod(mods_, level.substr(0, level.find('/')));
        mod != nullptr && !mod->is_in_use())
        throw ContentError(level + ":1:1: no such file, and " + why_not_in_use(*mod));
    if (ai::find_name(names, user_level_prefix + level))
        throw ContentError(level + ":1:1: no such file; did you mean '" + user_level_prefix +
                           level + "'?");
    throw ContentError(level + ":1:1: no such file, and " +
                       ai::unknown_name("level", level, names));
}

const std::string& ContentLoader::text_of(const fs::path& file) {
    const auto known = file_texts_->find(file);
    return known != file_texts_->end() ? known->second
                                       : file_texts_->emplace(file, read_text(file)).first->second;
}

// Returns what to add to the error of a level, if its own mod or one that it needs is not in use.
std::string ContentLoader::missing_mod_advice(const fs::path& file, const TomlNode& level) const {
    if (const auto folder = enclosing_mod_folder(file)) {
        const KnownMod* own = find_mod_in_folder(mods_, *folder);
        if (own == nullptr)
            return " (this level is part of a mod; add --mod " + platform::shell_word(*folder) +
                   ')';
        if (!own->is_in_use()) return " (" + why_not_in_use(*own) + ')';
    }
    const TomlNode* needs = level.peek("needs");
    for (const TomlNode& name : needs ? needs->children : std::span<const TomlNode>()) {
        const KnownMod* mod = find_known_mod(mods_, name.string_value);
        if (mod != nullptr && !mod->is_in_use()) return " (" + why_not_in_use(*mod) + ')';
    }
    return "";
}

std::shared_ptr<const GameContent> ContentLoader::load(const fs::path& file) {
    auto& content = level_cache_[real_path(file)];
    if (content) return content;
    const TomlNode root = parse_toml(text_of(file), file.string());
    try {
        content = std::make_shared<const GameContent>(read_level(root, assets_));
    } catch (const ContentError& error) {
        throw ContentError(error.what() + missing_mod_advice(file, root));
    }
    return content;
}

std::shared_ptr<const ExpeditionDef> ContentLoader::expedition() {
    if (!expedition_) expedition_ = read_expedition(assets_);
    return expedition_;
}

RunSetup ContentLoader::run_setup(const CliOptions& options, std::uint64_t seed,
                                  const Settings& settings) {
    const ExpeditionDef& def = *expedition();
    const std::size_t seats = settings.players == CoopMode::Solo ? 1 : 2;
    if (options.daily) return daily_setup(def, platform::local_date(), seats);
    if (std::cmp_greater(options.rank.value_or(1), def.ranks.size()))
        throw UsageError("--rank: the highest rank is " + std::to_string(def.ranks.size()));
    const HullId hull = options.hull ? find_named(def.hulls, "hull", *options.hull) : HullId{};
    return {seed, options.rank.value_or(1), settings.difficulty,
            std::vector(seats, def.hulls.name(hull))};
}

LevelVariant ContentLoader::level_variant(const CliOptions& options, std::uint64_t seed) {
    LevelVariant variant{.seed = seed};
    if (options.hull) variant.hulls = {find_named(expedition()->hulls, "hull", *options.hull)};
    if (options.arena) variant.arena = find_named(expedition()->arenas, "arena", *options.arena);
    return variant;
}

std::shared_ptr<const GameContent> ContentLoader::load_with_variant(const fs::path& file,
                                                                    const CliOptions& options,
                                                                    std::uint64_t seed) {
    auto level = load(file);
    if (!options.hull && !options.arena) return level;
    return make_level_variant(*expedition(), level, level_variant(options, seed));
}

BrainId ContentLoader::load_pilot(const fs::path& file) {
    for (const auto& [loaded, brain] : pilot_files_) {
        if (loaded == file) return brain;
    }
    const BrainId brain = add_pilot_file(assets_, file, text_of(file), vocabulary());
    pilot_files_.emplace_back(file, brain);
    level_cache_.clear();
    expedition_.reset();
    return brain;
}

}  // namespace toroids
