// Benchmarks of Rete and the bark index against naive matching, and of the radio's rate of barks.
#pragma once

namespace toroids::bench {

/// Prints Markdown tables, and returns whether the targets were met. Throws std::runtime_error if
/// an optimised matcher and its naive equivalent ever disagree.
bool bench_rules();

/// Prints Markdown tables of the radio traffic in ten minutes of `endless`, and of how often jokes
/// are told. Returns whether the targets were met.
bool bench_radio();

}  // namespace toroids::bench
