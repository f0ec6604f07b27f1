#pragma once

#include <filesystem>
#include <optional>

#include "cli/scene_request.hpp"
#include "raygauge/diff.hpp"
#include "raygauge/views.hpp"

namespace raygauge::cli {

/// `compare --baseline`: an old report says what to measure, and is what the new one is judged against.
class Baseline {
public:
    /// Call it last. The old report's settings go through the command's own options, ahead of any that were typed.
    /// This, and both of the requests, must outlive the command.
    void addOptions(Command& command, SceneRequest& scene, CompareOptions& options);

    [[nodiscard]] bool given() const { return old_.has_value(); }

    /// Once all options are read: fills in what depends on them. Throws InputError for a file that the old run used
    /// and that cannot be found, and for a list of techniques that leaves out one of the old run's.
    void complete(SceneRequest& scene, CompareOptions& options) const;
    /// The old run's views, in this scene. Sets the workload's shot to the first. Throws InputError if the runs could
    /// not be compared.
    [[nodiscard]] std::vector<NamedShot> restoreShots(const SceneRequest& request, const Bench& bench,
                                                      Workload& workload) const;
    /// Prints the verdict, and writes the summary into the folder.
    [[nodiscard]] Exit judge(const Report& report, const std::filesystem::path& folder) const;

private:
    [[nodiscard]] DiffOptions diffOptions() const;

    std::filesystem::path file_;
    std::optional<Report> old_;
    DiffOptions options_;
    bool noTimes_ = false;
};

}  // namespace raygauge::cli
