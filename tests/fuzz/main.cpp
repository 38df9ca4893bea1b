// The libFuzzer entry points. TOROIDS_FUZZ names the target. The last argument is the corpus
// folder, and the target's samples are written to it. `./run fuzz` sets both.
#include <cstdlib>
#include <iostream>

#include "fuzz/fuzz_targets.hpp"
#include "support/process.hpp"

using namespace toroids;

namespace {

fuzz::FuzzTarget chosen_target() {
    const char* name = std::getenv("TOROIDS_FUZZ");
    for (const fuzz::FuzzTarget& target : fuzz::targets()) {
        if (name != nullptr && target.name == name) return target;
    }
    std::cerr << "fuzz: name a target: conditions, content, saves or replays\n";
    std::exit(2);
}

const fuzz::FuzzTarget& target() {
    static const fuzz::FuzzTarget chosen = chosen_target();
    return chosen;
}

const std::vector<std::string>& samples() {
    static const std::vector<std::string> all = target().samples();
    return all;
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming, readability-non-const-parameter): libFuzzer's names
extern "C" {

std::size_t LLVMFuzzerMutate(char* data, std::size_t size, std::size_t max_size);

int LLVMFuzzerInitialize(int* count, char*** arguments) {
    const std::filesystem::path corpus = (*arguments)[*count - 1];
    for (std::size_t i = 0; i < samples().size() && std::filesystem::is_directory(corpus); ++i)
        test::write_file(corpus / ("sample-" + std::to_string(i)), samples()[i]);
    return 0;
}

std::size_t LLVMFuzzerCustomMutator(char* data, std::size_t size, std::size_t max_size,
                                    unsigned seed) {
    ai::Random random{seed};
    if (random.chance(0.3f)) return LLVMFuzzerMutate(data, size, max_size);
    return target()
        .mutate({data, size}, samples()[random.below(samples().size())], random)
        .copy(data, max_size);
}

int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    target().run({data, size});
    return 0;
}
}
// NOLINTEND(readability-identifier-naming, readability-non-const-parameter)
