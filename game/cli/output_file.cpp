#include "cli/output_file.hpp"

#include <fmt/format.h>

#include <array>
#include <iostream>
#include <utility>

#include "content/units.hpp"
#include "platform/environment.hpp"
#include "replay/replay_chunks.hpp"
#include "tournament/results_page.hpp"

namespace toroids {
namespace {

namespace fs = std::filesystem;

bool is_of_kind(const fs::path& file, OutputFileKind kind) {
    std::string start(200, '\0');
    std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start));
    switch (kind) {
        case OutputFileKind::EventLog:
            start.resize(std::min(start.size(), start.find('\n')));
            return start.starts_with('{') && start.find("\"tick\":") != std::string::npos &&
                   start.find("\"type\":") != std::string::npos;
        case OutputFileKind::Replay: return start.starts_with(replay_signature_prefix);
        case OutputFileKind::Screenshot: return start.starts_with("\x89PNG\r\n");
        case OutputFileKind::TournamentPage: return start.starts_with(tournament::page_signature);
    }
    return false;
}

}  // namespace

OutputFile::OutputFile(std::optional<fs::path> path, OutputFileKind kind, bool force)
    : path_(std::move(path)), stream_(path_ ? platform::standard_stream_at(*path_) : nullptr) {
    static constexpr std::array kind_names{"an event log", "a replay", "a PNG picture",
                                           "a tournament's page"};
    // A standard stream is not reopened: if it is redirected to a file, reopening would overwrite
    // what has been written to it.
    if (!path_ || stream_ != nullptr) return;
    std::error_code ignored;  // Opening the file reports any problem.
    const fs::file_status status = fs::status(*path_, ignored);
    if (!force && fs::is_regular_file(status) && !fs::is_empty(*path_, ignored) &&
        !is_of_kind(*path_, kind))
        throw std::runtime_error(
            fmt::format("'{}' is not {}, so it is not replaced; name another file, or add --force",
                        path_->string(), kind_names.at(index_of(kind))));
    is_new_ = status.type() == fs::file_type::not_found;
    file_.open(*path_, std::ios::binary | std::ios::app);
    stream_ = &file_;
    flush_or_throw();
}

OutputFile::~OutputFile() {
    file_.close();  // Windows cannot remove a file that is open.
    std::error_code ignored;
    if (is_new_ && !has_started_) fs::remove(fs::canonical(*path_, ignored), ignored);
}

std::ostream* OutputFile::start() {
    std::error_code error;
    if (!std::exchange(has_started_, true) && file_.is_open() && fs::is_regular_file(*path_, error))
        fs::resize_file(*path_, 0, error);
    if (error) file_.setstate(std::ios::badbit);
    return stream_;
}

void OutputFile::flush_or_throw() {
    if (stream_ != nullptr && !stream_->flush())
        throw std::system_error(errno, std::generic_category(), "cannot write " + path_->string());
}

void print_result(const std::string& line) {
    if (!(std::cout << line << std::flush))
        throw std::runtime_error("cannot write the results to standard output");
}

void print_warnings(const ContentWarnings& warnings) {
    for (const std::string& warning : warnings) std::cerr << ai::printable(warning) << '\n';
}

}  // namespace toroids
