#include "cli/tournament_folder.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <fstream>
#include <system_error>
#include <utility>

#include "tournament/results_page.hpp"

namespace toroids {
namespace {

constexpr const char* tournament_page_name = "index.html";
// This empty file marks a folder of replays as a tournament's own.
constexpr const char* tournament_marker_name = ".toroids-tournament";

void make_output_folder(const std::filesystem::path& folder) {
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    if (error) throw std::system_error(error, "cannot make the folder '" + folder.string() + "'");
}

}  // namespace

TournamentFolder::TournamentFolder(std::filesystem::path path, bool force)
    : path_(std::move(path)), force_(force) {
    make_output_folder(path_);
}

void TournamentFolder::prepare_for_games(bool has_replays) const {
    OutputFile page(path_ / tournament_page_name, OutputFileKind::TournamentPage, force_);
    if (has_replays) prepare_replays();
    *page.start() << std::string(tournament::page_signature) +
                         "<title>Toroids</title>\n<p>This tournament has not finished.</p>\n";
    page.flush_or_throw();
}

void TournamentFolder::prepare_replays() const {
    const std::filesystem::path folder = path_ / tournament::replay_folder_name;
    const std::filesystem::path marker = folder / tournament_marker_name;
    make_output_folder(folder);
    // Another shard makes the marker before any replay, so these tests must be in this order.
    if (!force_ && !std::filesystem::is_empty(folder) && !std::filesystem::exists(marker))
        throw std::runtime_error(
            fmt::format("'{}' has files that no tournament wrote, so it is not used; name another "
                        "folder, or add --force",
                        folder.string()));
    if (!std::ofstream(marker, std::ios::app))
        throw std::system_error(errno, std::generic_category(), "cannot write " + folder.string());
}

std::filesystem::path TournamentFolder::replay_file(std::size_t game, std::size_t fight) const {
    return path_ / tournament::replay_path(game, fight);
}

std::size_t TournamentFolder::forget_missing_replays(tournament::GameRecords& records) const {
    std::size_t missing = 0;
    for (auto& [game, record] : records) {
        for (std::size_t fight = 0; fight < record.replay_bytes.size(); ++fight) {
            std::error_code error;
            const std::uintmax_t bytes =
                std::filesystem::file_size(replay_file(game, fight), error);
            if (!error && bytes == record.replay_bytes[fight]) continue;
            record.replay_bytes[fight] = 0;
            ++missing;
        }
    }
    return missing;
}

std::filesystem::path TournamentFolder::write_page(const std::string& html) const {
    OutputFile page(path_ / tournament_page_name, OutputFileKind::TournamentPage, force_);
    *page.start() << html;
    page.flush_or_throw();
    return path_ / tournament_page_name;
}

}  // namespace toroids
