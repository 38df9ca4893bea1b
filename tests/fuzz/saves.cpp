// The fuzz target for the save files. Each input is tried as every kind of them.
#include "client/saves/save_store.hpp"
#include "fuzz/fuzz_targets.hpp"
#include "support/process.hpp"
#include "support/test_match.hpp"

namespace toroids::fuzz {
namespace {

constexpr std::array save_names{"settings.toml", "progress.toml", "scores.toml", "career.toml",
                                "run.toml"};

// Reads `input` as a save of type Data. Returns whether it was read with no value dropped.
template <class Data>
bool opens_as(const std::filesystem::path& file, const std::string& input) {
    const auto read = [&](const std::string& text, Data& data) {
        test::write_file(file, text);
        return SavedFile{file}.read([&](TableReader& table) { read_fields(table, data); }).empty();
    };
    try {
        Data data;
        const bool is_complete = read(input, data);
        require(test::read_file(file) == input, "reading changes nothing");
        Data again;
        require(read("format = 1\n" + to_toml_text(data) + "\n[end]\n", again) &&
                    to_toml_text(again) == to_toml_text(data),
                "what was kept is saved and read back whole");
        return is_complete;
    } catch (const SaveError&) {
        require(test::read_file(file) == input, "a newer file is left as it is");
        return false;
    }
}

bool run_save(std::string_view input) {
    static const test::TempFolder scratch;
    const std::string text(input);
    const std::array opened{opens_as<Settings>(scratch / save_names[0], text),
                            opens_as<CampaignProgress>(scratch / save_names[1], text),
                            opens_as<HighScores>(scratch / save_names[2], text),
                            opens_as<Career>(scratch / save_names[3], text),
                            opens_as<SavedRun>(scratch / save_names[4], text)};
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

FuzzTarget saves() { return {"saves", save_samples, run_save, mutate_text}; }

}  // namespace toroids::fuzz
