// The files written by --record. The first game goes to the named file, and later games go to
// numbered files beside it.
#pragma once

#include <fmt/format.h>

#include <list>

#include "cli/output_file.hpp"

namespace toroids {

class ReplayOutputFiles {
public:
    ReplayOutputFiles(std::optional<std::filesystem::path> path, bool force)
        : path_(std::move(path)), force_(force) {
        files_.emplace_back(path_, OutputFileKind::Replay, force_);
    }

    /// Returns the stream for the next game, or null if no file was requested or the file cannot be
    /// created; flush_or_throw() then reports the cause. The previous stream stays open, and the
    /// stream before that is closed.
    std::ostream* next() {
        if (!path_ || ++count_ == 1) return files_.back().start();
        try {
            if (files_.size() > 1) {
                files_.front().flush_or_throw();
                files_.pop_front();
            }
            const std::string name =
                fmt::format("{}-{}{}", path_->stem().string(), count_, path_->extension().string());
            return files_.emplace_back(path_->parent_path() / name, OutputFileKind::Replay, force_)
                .start();
        } catch (const std::runtime_error&) {
            failure_ = std::current_exception();
            return nullptr;
        }
    }

    /// Throws unless everything so far has been written.
    void flush_or_throw() {
        if (failure_) std::rethrow_exception(failure_);
        for (OutputFile& file : files_) file.flush_or_throw();
    }

private:
    std::optional<std::filesystem::path> path_;
    bool force_;
    std::list<OutputFile> files_;
    int count_ = 0;
    std::exception_ptr failure_;
};

}  // namespace toroids
