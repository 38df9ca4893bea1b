#include "support/take.hpp"

#include "brains/think.hpp"

namespace toroids::test {

std::shared_ptr<const Content> with_edited_file(const Content& content, const std::string& file,
                                                const std::string& from, const std::string& to) {
    AssetSources sources = *content.assets.sources;
    const auto found = std::ranges::find(sources.files, file, &Source::name);
    if (found == sources.files.end() || found->text.find(from) == std::string::npos)
        throw std::logic_error("no '" + from + "' in " + file);
    found->text.replace(found->text.find(from), from.size(), to);
    return std::make_shared<const Content>(
        read_level(parse_toml(content.source.text, content.source.name),
                   load_assets(std::move(sources), vocabulary())));
}

}  // namespace toroids::test
