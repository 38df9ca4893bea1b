// How much the rule system and the bark book save, beside the plain ways to get the same answers.
#pragma once

namespace toroids::bench {

/// Prints a Markdown table, and returns whether the targets were met. Throws std::runtime_error if
/// the clever way and the plain way ever disagree.
bool bench_rules();

/// Likewise, for what is heard in ten minutes of `endless`.
bool bench_radio();

}  // namespace toroids::bench
