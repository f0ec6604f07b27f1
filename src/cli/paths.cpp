#include "cli/paths.hpp"

#include <fmt/core.h>
#include <strings.h>
#include <unistd.h>

#include <algorithm>

#include "cli/values.hpp"
#include "io/inputs.hpp"
#include "io/output_set.hpp"
#include "raygauge/error.hpp"
#include "report/formats.hpp"

namespace raygauge::cli {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuse(const fs::path& output, std::string_view cause) {
    throw OutputError(fmt::format("cannot write {}: {}", output.string(), cause));
}

/// The nearest folder above that exists must be one in which this user may create things.
void requireCreatable(const fs::path& output, fs::path folder) {
    std::error_code error;
    while (!fs::exists(folder, error) && folder.has_relative_path()) folder = folder.parent_path();
    if (!fs::is_directory(folder, error)) refuse(output, folder.string() + " is not a folder");
    if (access(folder.c_str(), W_OK) != 0) refuse(output, std::generic_category().message(errno));
}

}  // namespace

bool endsInOneOf(const fs::path& file, std::span<const std::string_view> extensions) {
    return std::ranges::any_of(extensions, [&](std::string_view extension) {
        return strcasecmp(file.extension().c_str(), std::string(extension).c_str()) == 0;
    });
}

void requireWritableFolder(const fs::path& folder) {
    requireCreatable(folder, fs::absolute(folder));
}

void requireWritableFile(const fs::path& file, std::span<const std::string_view> extensions) {
    if (!endsInOneOf(file, extensions)) refuse(file, "the name must end in " + joined(extensions, " or "));
    if (std::error_code error; fs::is_directory(file, error)) refuse(file, "it is a folder");
    requireCreatable(file, fs::absolute(file).parent_path());
}

void requireReplaceable(const fs::path& folder, std::span<const std::string> names) {
    for (const std::string& name : names) {
        if (std::error_code error; fs::is_directory(folder / name, error)) refuse(folder / name, "it is a folder");
        requireNotInput(folder / name);
    }
}

fs::path folderForUnfinished(const fs::path& folder, const std::string& jsonName) {
    return holdsFinishedRun(folder / jsonName) ? folder / unfinishedFolder : folder;
}

fs::path reportFile(const fs::path& fileOrFolder) {
    std::error_code error;
    return fs::is_directory(fileOrFolder, error) ? fileOrFolder / "report.json" : fileOrFolder;
}

}  // namespace raygauge::cli
