#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace raygauge {

/// Below an output folder: where a run that was cut short goes, sooner than replace a finished one.
inline constexpr std::string_view unfinishedFolder = "unfinished";

/// Notes in an extended attribute that Raygauge wrote the file, as part of a series such as "compare". The note lapses
/// when the file is edited or renamed. A file system that keeps no attributes takes none.
void markOutput(const std::filesystem::path& file, std::string_view series);

/// The files in the folder that bear the mark of the series, or of one below it such as "compare/page".
[[nodiscard]] std::vector<std::filesystem::path> markedOutputs(const std::filesystem::path& folder,
                                                               std::string_view series);

/// The files of one run, which replace those of the series' last run all together or not at all.
class OutputSet {
public:
    OutputSet(std::filesystem::path folder, std::string series);
    OutputSet(const OutputSet&) = delete;
    OutputSet& operator=(const OutputSet&) = delete;
    ~OutputSet();

    /// Nothing appears in the folder yet.
    void add(const std::string& name, std::string_view bytes);
    /// The same for a caller that writes the file itself, to the path that this returns.
    [[nodiscard]] std::filesystem::path add(const std::string& name);
    /// A file of the last run that bears no mark.
    void supersede(const std::filesystem::path& file);

    /// Moves the files in, in the order they were added, and removes the last run's others, unless they are inputs.
    /// Throws OutputError, and then leaves the folder as it was.
    void commit();
    /// The same into the folder's unfinishedFolder.
    void commitUnfinished();

private:
    void commitTo(const std::filesystem::path& folder, std::vector<std::filesystem::path> stale);

    std::filesystem::path folder_;
    std::string series_;
    std::filesystem::path staging_;
    std::vector<std::string> names_;
    std::vector<std::filesystem::path> superseded_;
};

}  // namespace raygauge
