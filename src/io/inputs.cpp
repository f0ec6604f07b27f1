#include "io/inputs.hpp"

#include <fmt/core.h>
#include <sys/stat.h>

#include <atomic>
#include <map>
#include <mutex>
#include <optional>

#include "raygauge/error.hpp"

namespace raygauge {
namespace {

namespace fs = std::filesystem;

using FileId = std::pair<dev_t, ino_t>;

std::atomic<bool> protecting = false;
std::mutex inputsMutex;
std::map<FileId, fs::path> inputs;

std::optional<FileId> idOf(const fs::path& file) {
    struct stat status{};
    if (::stat(file.c_str(), &status) != 0) return std::nullopt;
    return FileId{status.st_dev, status.st_ino};
}

/// The name by which the file was read.
std::optional<fs::path> findInput(const fs::path& file) {
    const std::optional<FileId> id = protecting ? idOf(file) : std::nullopt;
    const std::scoped_lock lock(inputsMutex);
    const auto found = id ? inputs.find(*id) : inputs.end();
    // An input that was deleted since may have passed its number on to another file.
    if (found == inputs.end() || idOf(found->second) != id) return std::nullopt;
    return found->second;
}

}  // namespace

void protectInputs() {
    protecting = true;
}

void noteInput(const fs::path& file) {
    const std::optional<FileId> id = protecting ? idOf(file) : std::nullopt;
    const std::scoped_lock lock(inputsMutex);
    if (id) inputs.insert_or_assign(*id, file);
}

bool isInput(const fs::path& file) {
    return findInput(file).has_value();
}

void requireNotInput(const fs::path& output) {
    if (const std::optional<fs::path> input = findInput(output)) {
        throw OutputError(
            fmt::format("cannot write {}: it is the input {}", output.string(), input->lexically_normal().string()));
    }
}

}  // namespace raygauge
