#include "cli/mods/mod_loader.hpp"

#include <fmt/format.h>

#include "brains/think.hpp"
#include "cli/mods/mod_search.hpp"
#include "content/file_in_folder.hpp"
#include "content/mods/merge_advice.hpp"
#include "content/mods/mod_folder.hpp"
#include "content/mods/mod_sources.hpp"
#include "content/mods/mod_stack.hpp"
#include "expedition/sample_sectors.hpp"
#include "platform/shell.hpp"

namespace toroids {
namespace {

constexpr std::size_t max_mods_in_use = 200;

// A hazard's trigger and an arena's terrain are not read until they are part of a sector.
void load_expedition_of(const Assets& assets) {
    const auto def = read_expedition(assets);
    const bool adds_to_sectors =
        std::ranges::any_of(assets.sources->files, [](const ContentSourceFile& file) {
            const auto [mod, asset] = split_source_name(file.name);
            return !mod.empty() &&
                   (asset == "expedition/hazards.toml" || asset == "expedition/arenas.toml");
        });
    if (adds_to_sectors) load_sample_sectors(*def);
}

class ModLoader {
public:
    ModLoader(const ModBase& base, std::span<KnownMod> mods) : base_(base), mods_(mods) {}

    Assets load() {
        const std::vector<std::size_t> candidates = read_candidates();
        if (!candidates.empty() && try_adding(candidates).empty()) return finish();
        // The base may itself be at fault, or may have left out shipped files that do not fit it.
        base_sources_ = base_assets().sources.get();
        if (!candidates.empty()) add_or_split(candidates);
        // A mod may use a later one without saying that it needs it, so such a mod is tried again.
        const std::size_t accepted_count = accepted_.size();
        for (const std::size_t index : candidates) {
            const bool has_more_to_use = accepted_.upper_bound(index) != accepted_.end() ||
                                         accepted_.size() > accepted_count;
            if (has_more_to_use && !accepted_.contains(index)) add_or_split(std::array{index});
        }
        return finish();
    }

private:
    std::vector<std::size_t> read_candidates() {
        std::vector<std::size_t> candidates;
        for (std::size_t i = 0; i < mods_.size(); ++i) {
            if (!mods_[i].is_in_use()) continue;
            try {
                if (candidates.size() == max_mods_in_use)
                    start_of(mods_[i]).fail(
                        "more than the limit of 200 mods are on; turn some off");
                files_[i] = read_mod_files(mods_[i].def.folder, base_.sources);
                require_needs(i, {candidates.begin(), candidates.end()});
                candidates.push_back(i);
            } catch (const ContentError& error) {
                mods_[i].error = error.what();
            }
        }
        return candidates;
    }

    static SourceLocation start_of(const KnownMod& mod) {
        return SourceLocation::start_of((mod.def.folder / mod_file_name).string());
    }

    // Returns why `needed` is not in the stack below a mod that needs it.
    static std::string why_missing(const KnownMod* needed) {
        if (needed == nullptr) return "is not installed; install it, or name its folder with --mod";
        if (!needed->is_on)
            return "is off; turn it on under Mods on the title screen, or add --mod " +
                   platform::shell_word(needed->def.id);
        return needed->error.empty() ? "needs this one in turn; break the circle"
                                     : "is skipped; mend that mod first";
    }

    void require_needs(std::size_t index, const std::set<std::size_t>& stack) const {
        const ModDef& mod = mods_[index].def;
        for (std::size_t i = 0; i < mod.needs.size(); ++i) {
            const KnownMod* needed = find_known_mod(mods_, mod.needs[i]);
            if (needed != nullptr) {
                const auto position = static_cast<std::size_t>(needed - mods_.data());
                if (position == index || stack.contains(position)) continue;
            }
            const TomlNode root = read_toml(mod.folder / mod_file_name);
            const TomlNode* needs = root.peek("needs");
            (needs != nullptr ? *needs : root)
                .fail(fmt::format("this mod needs the mod '{}', which {}", mod.needs[i],
                                  why_missing(needed)));
        }
    }

    const Assets& base_assets() {
        if (!base_assets_) base_assets_ = base_.load();
        return *base_assets_;
    }

    // What fails to load without any mod is not a mod's fault.
    void require_unbroken(const Assets& assets, const std::function<void(const Assets&)>& load) {
        try {
            load(assets);
        } catch (const ContentError& error) {
            try {
                load(base_assets());
            } catch (const ContentError&) {
                return;
            }
            throw ContentError(error.what());
        }
    }

    // Accepts the mods if they load with those accepted so far. Otherwise, returns the error.
    std::string try_adding(std::span<const std::size_t> added) try {
        std::set<std::size_t> stack = accepted_;
        stack.insert(added.begin(), added.end());
        AssetSources sources = *base_sources_;
        for (const std::size_t index : stack) {
            require_needs(index, stack);
            add_mod(sources, mods_[index].def, files_.at(index));
        }
        Assets assets = load_assets(std::move(sources), vocabulary());
        ModStackReport report = report_on_mods(*assets.sources);
        require_unbroken(assets, load_expedition_of);
        for (const std::filesystem::path& level : base_.levels) {
            if (report.may_break_levels || level.filename() == endless_file_name)
                require_unbroken(assets,
                                 [&](const Assets& with) { read_level(read_toml(level), with); });
        }
        accepted_ = std::move(stack);
        assets_ = std::move(assets);
        conflicts_ = std::move(report.conflicts);
        return "";
    } catch (const ContentError& error) {
        return error.what();
    }

    void add_or_split(std::span<const std::size_t> added) {
        const std::string error = try_adding(added);
        if (!error.empty() && added.size() > 1) {
            add_or_split(added.first(added.size() / 2));
            add_or_split(added.subspan(added.size() / 2));
            return;
        }
        for (const std::size_t index : added)
            mods_[index].error = error.empty() ? error : blame(index, error);
    }

    // Whether the error is in a file of the mod, and would go if that file replaced the assets'.
    bool is_mended_by_replacing(std::size_t index, const std::string& error) const {
        const ModDef& mod = mods_[index].def;
        std::vector<ContentSourceFile> files = files_.at(index);
        const auto file = std::ranges::find_if(files, [&](const ContentSourceFile& each) {
            return error.starts_with(ai::printable(file_in_folder(mod.folder, each.name).string()) +
                                     ':');
        });
        if (file == files.end() || file->name.starts_with("barks/") ||
            std::ranges::count(base_sources_->files, file->name, &ContentSourceFile::name) == 0)
            return false;
        constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
        const std::size_t start =
            file->text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0;
        file->text.insert(start, "replace = true\n");
        AssetSources sources = *base_sources_;
        for (const std::size_t other : accepted_)
            add_mod(sources, mods_[other].def, files_.at(other));
        add_mod(sources, mod, files);
        try {
            read_expedition(load_assets(std::move(sources), vocabulary()));
            return true;
        } catch (const ContentError& next) {
            // Another of the mod's files may have an error of its own.
            const std::string_view message = next.what();
            return message.starts_with(ai::printable((mod.folder / "").string())) &&
                   !message.starts_with(
                       ai::printable(file_in_folder(mod.folder, file->name).string()));
        }
    }

    // An error that is not in one of the mod's files is reported at its mod.toml.
    std::string blame(std::size_t index, const std::string& error) const {
        const KnownMod& mod = mods_[index];
        std::string advised =
            error + merge_advice(error, mod.def, files_.at(index), *base_sources_);
        if (is_mended_by_replacing(index, error))
            advised +=
                " (the file is merged into the game's; to use it alone, begin it with "
                "'replace = true')";
        if (error.starts_with(ai::printable((mod.def.folder / "").string()))) return advised;
        return start_of(mod).format_message("this mod breaks " + advised);
    }

    Assets finish() {
        for (const ModConflict& conflict : conflicts_) {
            for (KnownMod& mod : mods_) {
                if (mod.def.id == conflict.winner || mod.def.id == conflict.loser)
                    mod.conflicts.push_back(conflict);
            }
        }
        if (!assets_) return base_assets();
        for (const std::string& warning :
             base_assets_ ? base_assets_->warnings : ContentWarnings()) {
            if (std::ranges::count(assets_->warnings, warning) == 0)
                assets_->warnings.push_back(warning);
        }
        return std::move(*assets_);
    }

    const ModBase& base_;
    std::span<KnownMod> mods_;
    const AssetSources* base_sources_ = &base_.sources;
    std::optional<Assets> base_assets_;
    std::map<std::size_t, std::vector<ContentSourceFile>> files_;  // By index in mods_.
    std::set<std::size_t> accepted_;
    std::optional<Assets> assets_;  // With the accepted mods, if there are any.
    std::vector<ModConflict> conflicts_;
};

}  // namespace

Assets load_with_mods(const ModBase& base, std::span<KnownMod> mods) {
    return ModLoader(base, mods).load();
}

ContentWarnings skipped_mod_warnings(std::span<const KnownMod> mods) {
    ContentWarnings warnings;
    for (const KnownMod& mod : mods) {
        if (mod.is_on && !mod.error.empty())
            warnings.push_back(fmt::format("{} (the mod '{}' is skipped)", mod.error, mod.def.id));
    }
    return warnings;
}

}  // namespace toroids
