#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "raygauge/views.hpp"

// The search for the techniques that give the least error within budgets of time and memory.
namespace raygauge {

inline constexpr size_t maxBudgets = 16;
inline constexpr double maxTuneMinutes = 1440;

struct TuneOptions {
    std::vector<double> budgetsMs{4.0, 8.0, 16.0};  ///< Each for the p95 frame time of the slowest view.
    std::optional<uint64_t> budgetBytes;
    double seconds = 180.0;  ///< For the search and the final rounds together. The references take their own time.
    /// Options that keep a value, as parseFixed gives them. Those that the workload's settings change are fixed too.
    std::vector<Field> fixed;
    std::vector<NamedShot> shots;       ///< Empty takes the workload's.
    std::optional<uint32_t> mostTried;  ///< Ends the search after so many techniques, even if time is left.
};

/// The answer for one budget. Its indices are into the report's results.
struct Tier {
    double budgetMs = 0.0;
    std::optional<size_t> result;  ///< None if nothing fits.
    std::optional<size_t> next;    ///< The best within a millisecond more, or else the fastest that is better at all.
};

/// What the search made of a technique, from a few frames. Only the report's results are measured well.
struct TriedTechnique {
    std::string spelling;
    double frameMs = 0.0;
    double flip = 0.0;
    uint32_t views = 0;  ///< Those that it was seen in. The figures for the rest are estimated.
};

/// An option, and the values that the search could choose among.
struct SearchedOption {
    std::string name;
    std::vector<std::string> values;
};

struct Tuning {
    Comparison comparison;  ///< Of the finalists, fastest first, in rounds that played no part in choosing them.
    std::vector<Tier> tiers;
    std::vector<size_t> front;  ///< The results within the memory budget that no other beats in both time and error.
    std::vector<TriedTechnique> tried;
    std::vector<SearchedOption> searched;
    std::vector<Field> fixed;
    std::vector<std::string> idle;  ///< The options that cannot matter in this scene.
    std::optional<uint64_t> budgetBytes;
    double seconds = 0.0;   ///< That it took, references aside.
    bool confirmed = true;  ///< False if an interruption left only the search's own times.

    [[nodiscard]] const std::vector<Result>& results() const { return comparison.report.results; }
};

/// From OPTION=VALUE, where the option is any override, or `tracer` with pipeline, query or compute. Throws InputError,
/// naming the valid ones, for any other.
[[nodiscard]] Field parseFixed(std::string_view text);

[[nodiscard]] SceneTraits traitsOf(const Scene& scene);

/// Grades against Workload::reference. Throws InputError when the fixed options leave nothing that can be drawn, and
/// UnsupportedError when the device can run none of what they leave. After an interruption it returns the best so far.
[[nodiscard]] Tuning tune(const Bench& bench, const Workload& workload, const TuneOptions& options = {});

/// Which technique for which budget, in a few sentences.
[[nodiscard]] std::string answer(const Tuning& tuning);

}  // namespace raygauge
