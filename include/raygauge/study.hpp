#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "raygauge/measure.hpp"
#include "raygauge/names.hpp"
#include "raygauge/plot.hpp"

namespace raygauge {

enum class StudyKind : uint8_t { Triangles, Tracers, AnyHit, Lights, Falloff, CubeMap, Reflections };

template <>
inline constexpr std::array<std::string_view, 7> wordsOf<StudyKind>{"triangles", "tracers", "anyhit",     "lights",
                                                                    "falloff",   "cubemap", "reflections"};

enum class Verdict : uint8_t { Agrees, Disagrees, PartlyAgrees, CannotTell };

template <>
inline constexpr std::array<std::string_view, 4> wordsOf<Verdict>{"agrees", "disagrees", "partly agrees",
                                                                  "cannot tell on this device"};

struct StudyOptions {
    Schedule schedule;
    bool quick = false;              ///< Fewer and lighter trials.
    std::optional<Backend> backend;  ///< Where a study needs one tracer. None picks query, pipeline, then compute.
    /// If set, the cubemap study takes a scene from this for each published size, in place of the workload's.
    std::function<Scene(uint32_t orbitingTriangles)> mirrorScene;
};

/// A published statement, held against this device.
struct Finding {
    std::string published;
    std::string measured;
    Verdict verdict = Verdict::CannotTell;
};

struct StudyRow {
    std::vector<Field> factors;  ///< The same names in every row.
    Measurement measurement;
};

struct Study {
    StudyKind kind = StudyKind::Triangles;
    std::string title;
    std::string source;
    Run run;
    std::vector<Finding> findings;
    std::vector<std::string> remarks;  ///< What else the data shows.
    std::vector<StudyRow> rows;
    std::vector<Skipped> skipped;
    std::vector<Plot> plots;

    [[nodiscard]] Verdict verdict() const;
};

/// Reruns a published experiment, varying the workload.
[[nodiscard]] Study runStudy(const Bench& bench, StudyKind kind, const Workload& workload, const StudyOptions& options);

}  // namespace raygauge
