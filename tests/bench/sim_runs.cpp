#include "bench/sim_runs.hpp"

#include <malloc.h>

#include <numeric>
#include <thread>

namespace toroids::bench {

std::vector<test::ParsedJson> simulate(const test::ChildCommandLine& options, int seeds) {
    const auto half = [&](std::uint64_t from) {
        test::ChildCommandLine words{test::program_path(), "sim",    "--seed",
                                     std::to_string(from), "--runs", std::to_string(seeds / 2)};
        words.insert(words.end(), options.begin(), options.end());
        return words;
    };
    test::ChildProcess first(half(first_seed));
    test::ChildProcess second(half(first_seed + static_cast<std::uint64_t>(seeds / 2)));
    while (first.is_running() || second.is_running())
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
    if (first.wait() != 0 || second.wait() != 0)
        throw std::runtime_error(first.err() + second.err());
    return test::json_lines(first.out() + second.out());
}

std::vector<std::uint64_t> bench_seeds(std::size_t count) {
    std::vector<std::uint64_t> all(count);
    std::iota(all.begin(), all.end(), first_seed);
    return all;
}

double megabytes_in_use() {
    const struct mallinfo2 heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd) / 1e6;
}

}  // namespace toroids::bench
