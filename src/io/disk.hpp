#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace raygauge {

/// The whole of a regular file. Throws InputError with the cause; the caller names the file.
[[nodiscard]] std::string readFile(const std::filesystem::path& file);
/// The same for an earlier output that is about to be replaced, and so does not count as an input.
[[nodiscard]] std::string peekFile(const std::filesystem::path& file);

/// None if there is no such folder.
[[nodiscard]] std::vector<std::filesystem::path> entriesOf(const std::filesystem::path& folder);

/// Writes in place, so only to a file that nobody sees yet. saveFile is the safe way.
[[nodiscard]] std::error_code writeAll(const std::filesystem::path& file, std::string_view bytes);
/// Throws OutputError, naming the file and the cause, if there was an error.
void requireWritten(const std::filesystem::path& file, std::error_code error);

/// Lowers ASCII letters only.
[[nodiscard]] std::string lowerCase(std::string_view text);

/// In lower case, with the dot.
[[nodiscard]] std::string extensionOf(const std::filesystem::path& file);

[[nodiscard]] bool isRemote(std::string_view reference);

/// Finds the files that a scene refers to, which was often written on a system that ignores letter case.
class FileFinder {
public:
    /// Follows the reference from the folder, with either kind of slash and in any letter case. Failing that, drops
    /// its leading folders one by one, since they may be those of the author's machine. Throws InputError for a URL.
    [[nodiscard]] std::optional<std::filesystem::path> find(const std::filesystem::path& folder, std::string reference);

private:
    [[nodiscard]] std::optional<std::filesystem::path> entry(const std::filesystem::path& folder,
                                                             const std::filesystem::path& name);

    std::map<std::filesystem::path, std::map<std::string, std::filesystem::path>> listings_;
};

}  // namespace raygauge
