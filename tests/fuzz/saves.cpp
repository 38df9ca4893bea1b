// Settings, progress and scores. Each input is tried as all three.
#include "fuzz/targets.hpp"
#include "store/store.hpp"
#include "support/game.hpp"
#include "support/process.hpp"

namespace toroids::fuzz {
namespace {

constexpr std::array save_names{"settings.toml", "progress.toml", "scores.toml"};

template <class Data>
bool opens_as(const std::filesystem::path& file, const std::string& input) {
    const auto read = [&](const std::string& text) -> std::optional<Data> {
        test::write_file(file, text);
        Data data;
        if (!SavedFile{file}.read([&](Table& table) { read_fields(table, data); })) return data;
        const std::filesystem::path aside = file.string() + ".bad-1";
        require(test::read_file(aside) == text, "a damaged file is set aside whole");
        std::filesystem::remove(aside);
        return std::nullopt;
    };
    try {
        const std::optional<Data> data = read(input);
        if (!data) return false;
        const std::optional<Data> again = read("format = 1\n" + text_of(*data) + "\n[end]\n");
        require(again && text_of(*again) == text_of(*data), "what was read is saved and read back");
        return true;
    } catch (const SaveError&) {
        require(test::read_file(file) == input, "a newer file is left as it is");
        return false;
    }
}

bool run_save(std::string_view input) {
    static const test::Scratch scratch;
    const std::string text(input);
    const std::array opened{opens_as<Settings>(scratch / save_names[0], text),
                            opens_as<Campaign>(scratch / save_names[1], text),
                            opens_as<Scores>(scratch / save_names[2], text)};
    return std::ranges::count(opened, true) > 0;
}

std::vector<std::string> save_samples() {
    std::vector<std::string> samples;
    samples.reserve(save_names.size());
    for (const char* name : save_names)
        samples.push_back(test::read_file(test::source_dir() / "tests/data/saves/1" / name));
    return samples;
}

}  // namespace

Target saves() { return {"saves", save_samples, run_save, mutate_text}; }

}  // namespace toroids::fuzz
