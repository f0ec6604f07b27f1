#pragma once

#include <filesystem>
#include <optional>

#include "wire/messages.hpp"

namespace raygauge::runner {

/// The folder that keeps the pieces of scenes between runs, each named by its content, beside the copies of the runner.
/// What was used least lately goes first.
class Store {
public:
    Store(std::filesystem::path folder, uint64_t limitBytes, Warn warn);

    /// None if it is missing or damaged.
    [[nodiscard]] std::optional<std::string> load(const wire::PieceName& name) const;
    /// Makes room for so many bytes, or as many of them as the limit allows.
    void makeRoom(uint64_t bytes);
    /// Only if room was made. A disk that is full costs a warning, and the next run the time to send it again.
    void save(const wire::PieceName& name, std::string_view bytes);

private:
    [[nodiscard]] std::filesystem::path fileOf(const wire::PieceName& name) const;

    std::filesystem::path folder_;
    uint64_t limitBytes_;
    Warn warn_;
    uint64_t roomBytes_ = 0;
    bool failed_ = false;
};

}  // namespace raygauge::runner
