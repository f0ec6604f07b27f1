#include "io/disk.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <fstream>

#include "base/require.hpp"
#include "io/inputs.hpp"
#include "raygauge/files.hpp"
#include "raygauge/limits.hpp"

namespace raygauge {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view fileScheme = "file://";

std::error_code lastError() {
    return {errno, std::generic_category()};
}

std::error_code replaceWhole(const fs::path& file, std::string_view bytes) {
    static std::atomic<unsigned> serial = 0;
    std::error_code error;
    const fs::path target = fs::weakly_canonical(fs::absolute(file), error);  // a link keeps pointing at the result
    if (!error) fs::create_directories(target.parent_path(), error);
    if (error) return error;

    const fs::path partial = target.parent_path() / fmt::format(".raygauge-{}-{}.part", ::getpid(), serial++);
    error = writeAll(partial, bytes);
    if (!error) fs::rename(partial, target, error);
    if (std::error_code ignored; error) fs::remove(partial, ignored);
    return error;
}

}  // namespace

std::string readFile(const fs::path& file) {
    noteInput(file);
    return peekFile(file);
}

std::string peekFile(const fs::path& file) {
    std::error_code error;
    const fs::file_status status = fs::status(file, error);
    require(status.type() != fs::file_type::not_found, "there is no such file");
    require(!error, "it cannot be read: {}", error.message());
    require(fs::is_regular_file(status), "it is {}, not a file", fs::is_directory(status) ? "a folder" : "a stream");
    const uintmax_t size = fs::file_size(file);
    requireAtMost(size, limits::fileBytes, "bytes");

    std::string bytes(size, '\0');
    std::ifstream stream(file, std::ios::binary);
    if (!stream.read(bytes.data(), static_cast<std::streamsize>(size))) {
        refuse("it cannot be read: {}", lastError().message());
    }
    return bytes;
}

std::vector<fs::path> entriesOf(const fs::path& folder) {
    std::error_code ignored;
    return {fs::directory_iterator(folder.empty() ? "." : folder, ignored), {}};
}

std::error_code writeAll(const fs::path& file, std::string_view bytes) {
    const int descriptor = ::open(file.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (descriptor < 0) return lastError();
    std::error_code error;
    while (!bytes.empty() && !error) {
        const ssize_t written = ::write(descriptor, bytes.data(), bytes.size());
        if (written >= 0) {
            bytes.remove_prefix(static_cast<size_t>(written));
        } else if (errno != EINTR) {
            error = lastError();
        }
    }
    if (::close(descriptor) != 0 && !error) error = lastError();
    return error;
}

void requireWritten(const fs::path& file, std::error_code error) {
    if (!error) return;
    const bool full = error == std::errc::no_space_on_device || error.value() == EDQUOT;
    throw OutputError(fmt::format("cannot write {}: {}", file.string(), full ? "the disk is full" : error.message()));
}

void saveFile(const fs::path& file, std::string_view bytes) {
    requireNotInput(file);
    std::error_code ignored;
    const bool stream = fs::is_other(fs::status(file, ignored));  // renaming onto /dev/null would replace the device
    requireWritten(file, stream ? writeAll(file, bytes) : replaceWhole(file, bytes));
}

std::string lowerCase(std::string_view text) {
    std::string lowered(text);
    for (char& letter : lowered) {
        if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
    }
    return lowered;
}

std::string extensionOf(const fs::path& file) {
    return lowerCase(file.extension().string());
}

bool isRemote(std::string_view reference) {
    const size_t schemeLength = reference.find("://");  // one letter is a Windows drive
    const bool hasScheme = schemeLength != std::string_view::npos && schemeLength > 1;
    return reference.starts_with("//") || (hasScheme && !reference.starts_with(fileScheme));
}

std::optional<fs::path> FileFinder::find(const fs::path& folder, std::string reference) {
    constexpr size_t longestPath = 4096;
    if (reference.size() > longestPath) return std::nullopt;
    require(!isRemote(reference),
            "{} is remote, and Raygauge fetches nothing; save it beside the scene and refer to it by name", reference);
    if (reference.starts_with(fileScheme)) reference.erase(0, fileScheme.size());
    std::ranges::replace(reference, '\\', '/');
    const fs::path path = fs::path(reference).lexically_normal();
    for (auto first = path.begin(); first != path.end(); ++first) {
        std::optional<fs::path> found = folder.empty() ? "." : folder;
        for (auto part = first; found && part != path.end(); ++part) found = entry(*found, *part);
        if (std::error_code ignored; found && fs::is_regular_file(*found, ignored)) return found;
    }
    return std::nullopt;
}

std::optional<fs::path> FileFinder::entry(const fs::path& folder, const fs::path& name) {
    std::error_code error;
    if (fs::exists(folder / name, error)) return folder / name;
    const auto [listing, isNew] = listings_.try_emplace(folder);
    if (isNew) {
        for (const fs::path& sibling : fs::directory_iterator(folder, error)) {
            fs::path& chosen = listing->second[lowerCase(sibling.filename().string())];
            chosen = std::max(chosen, sibling);  // the same one whatever the order of the listing
        }
    }
    const auto match = listing->second.find(lowerCase(name.string()));
    return match == listing->second.end() ? std::nullopt : std::optional(match->second);
}

}  // namespace raygauge
