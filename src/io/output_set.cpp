#include "io/output_set.hpp"

#include <fmt/core.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <ranges>

#include "io/disk.hpp"
#include "io/inputs.hpp"

namespace raygauge {
namespace {

namespace fs = std::filesystem;

constexpr const char* markAttribute = "user.raygauge.output";

/// Changes when the file is edited or renamed.
std::string fingerprint(const fs::path& file) {
    struct stat status{};
    if (::lstat(file.c_str(), &status) != 0) return {};
    return fmt::format("{} {} {}.{}", file.filename().string(), status.st_size, status.st_mtim.tv_sec,
                       status.st_mtim.tv_nsec);
}

bool bearsMark(const fs::path& file, std::string_view series) {
    std::array<char, 1024> mark{};
    const ssize_t length = ::lgetxattr(file.c_str(), markAttribute, mark.data(), mark.size());
    return length > 0 && std::string_view(mark.data(), static_cast<size_t>(length))
                             .starts_with(fmt::format("{} {}/", fingerprint(file), series));
}

/// Renames that are undone, last first, unless they are kept.
class Moves {
public:
    Moves() = default;
    Moves(const Moves&) = delete;
    Moves& operator=(const Moves&) = delete;
    ~Moves() {
        std::error_code ignored;
        for (const auto& [from, to] : std::views::reverse(done_)) fs::rename(to, from, ignored);
    }

    [[nodiscard]] std::error_code move(const fs::path& from, const fs::path& to) {
        std::error_code error;
        fs::rename(from, to, error);
        if (!error) done_.emplace_back(from, to);
        return error;
    }

    void keep() { done_.clear(); }

private:
    std::vector<std::pair<fs::path, fs::path>> done_;
};

}  // namespace

void markOutput(const fs::path& file, std::string_view series) {
    const std::string mark = fmt::format("{} {}/", fingerprint(file), series);
    std::ignore = ::lsetxattr(file.c_str(), markAttribute, mark.data(), mark.size(), 0);
}

std::vector<fs::path> markedOutputs(const fs::path& folder, std::string_view series) {
    std::vector<fs::path> files = entriesOf(folder);
    std::erase_if(files, [&](const fs::path& file) { return !bearsMark(file, series); });
    return files;
}

OutputSet::OutputSet(fs::path folder, std::string series) : folder_(std::move(folder)), series_(std::move(series)) {
    static std::atomic<unsigned> serial = 0;
    staging_ = folder_ / fmt::format(".raygauge-{}-{}.parts", ::getpid(), serial++);
    std::error_code error;
    fs::create_directories(staging_ / "new", error);
    if (!error) fs::create_directory(staging_ / "old", error);
    requireWritten(folder_, error);
}

OutputSet::~OutputSet() {
    std::error_code ignored;
    fs::remove_all(staging_, ignored);
}

void OutputSet::add(const std::string& name, std::string_view bytes) {
    requireWritten(folder_ / name, writeAll(add(name), bytes));
}

fs::path OutputSet::add(const std::string& name) {
    return staging_ / "new" / names_.emplace_back(name);
}

void OutputSet::supersede(const fs::path& file) {
    superseded_.push_back(file);
}

void OutputSet::commit() {
    const fs::path unfinished = folder_ / unfinishedFolder;
    std::vector<fs::path> stale = markedOutputs(unfinished, series_);
    const bool hadUnfinished = !stale.empty();
    stale.insert(stale.end(), superseded_.begin(), superseded_.end());
    commitTo(folder_, std::move(stale));
    if (hadUnfinished) ::rmdir(unfinished.c_str());  // only if it is empty now
}

void OutputSet::commitUnfinished() {
    const fs::path unfinished = folder_ / unfinishedFolder;
    std::error_code error;
    fs::create_directory(unfinished, error);
    requireWritten(unfinished, error);
    commitTo(unfinished, {});
}

void OutputSet::commitTo(const fs::path& folder, std::vector<fs::path> stale) {
    std::ranges::move(markedOutputs(folder, series_), std::back_inserter(stale));
    std::erase_if(stale, isInput);
    for (const std::string& name : names_) {
        requireNotInput(folder / name);
        std::error_code error;
        if (fs::is_directory(folder / name, error))
            requireWritten(folder / name, std::make_error_code(std::errc::is_a_directory));
        markOutput(staging_ / "new" / name, series_);
        stale.push_back(folder / name);
    }

    // The old files go first, so that the folder holds no mix of two runs even for a moment.
    Moves moves;
    for (size_t index = 0; index < stale.size(); ++index) {
        const std::error_code error = moves.move(stale[index], staging_ / "old" / std::to_string(index));
        if (error != std::errc::no_such_file_or_directory) requireWritten(stale[index], error);
    }
    for (const std::string& name : names_)
        requireWritten(folder / name, moves.move(staging_ / "new" / name, folder / name));
    moves.keep();
}

}  // namespace raygauge
