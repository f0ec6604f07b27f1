#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "measure/studies/experiment.hpp"
#include "measure/words.hpp"

namespace raygauge {
namespace {

struct PublishedRatio {
    uint32_t triangles;
    double vulkanOverOpenGl;
};

constexpr std::array<PublishedRatio, 3> publishedRatios{{{24, 1.17}, {2225, 1.37}, {480'700, 0.86}}};

std::string pathName(Backend api, CubeMapMode mode) {
    return fmt::format("{} {}", name(api), word(mode));
}

void addLevel(Experiment& experiment, int64_t triangles, Workload workload) {
    workload.settings.updates = Updates::All;  // as published, and a still scene would draw no cube map at all
    if (!workload.settings.culling) workload.settings.culling = Culling::Cpu;  // as OpenGL must
    for (const CubeMapMode mode : {CubeMapMode::Classic, CubeMapMode::Tuned}) {
        workload.settings.cubeMapMode = mode;
        for (const Backend api : {Backend::Vulkan, Backend::OpenGl}) {
            experiment.add(pathName(api, mode), triangles, {Method::CubeMap, api}, workload);
        }
    }
}

std::vector<int64_t> addCubeMapTrials(Experiment& experiment) {
    if (!experiment.options().mirrorScene) {
        const auto triangles = static_cast<int64_t>(experiment.study.run.scene.triangles);
        addLevel(experiment, triangles, experiment.workload());
        return {triangles};
    }
    std::vector<int64_t> levels;
    for (const PublishedRatio& published : publishedRatios) {
        levels.push_back(published.triangles);
        addLevel(experiment, levels.back(),
                 experiment.withScene(experiment.options().mirrorScene(published.triangles)));
    }
    return levels;
}

/// Of frame times, since the two APIs differ most in what they cost the CPU.
std::optional<Ratio> frameRatio(const Experiment& experiment, const std::string& numerator,
                                const std::string& denominator, int64_t triangles) {
    const Measurement* above = experiment.at(numerator, triangles);
    const Measurement* below = experiment.at(denominator, triangles);
    if (above == nullptr || below == nullptr) return std::nullopt;
    return ratio(above->frameMs, below->frameMs);
}

Finding whichIsFaster(const Experiment& experiment, int64_t triangles) {
    const PublishedRatio nearest = std::ranges::min(publishedRatios, {}, [&](const PublishedRatio& each) {
        return std::abs(std::log(static_cast<double>(triangles) / each.triangles));
    });
    const bool vulkanWon = nearest.vulkanOverOpenGl < 1;
    const std::string published =
        fmt::format("At {} triangles classic Vulkan is {} than classic OpenGL ({:.2f} times its frame time).",
                    nearest.triangles, vulkanWon ? "faster" : "slower", nearest.vulkanOverOpenGl);
    const std::optional<Ratio> found = frameRatio(experiment, "vulkan classic", "opengl classic", triangles);
    if (!found) return experiment.unmeasured(published);
    return {published,
            fmt::format("At {} triangles it takes {:.2f} times OpenGL's frame time.", triangles, found->value),
            (vulkanWon ? mostlyBelow : mostlyAbove)({&*found, 1}, 1)};
}

Finding fewerSpikes(const Experiment& experiment, std::span<const int64_t> levels) {
    const char* published = "Vulkan has fewer spikes (taken as frames over 1.5 times the median).";
    std::array<double, 2> spikes{};
    size_t frames = 0;
    for (const int64_t triangles : levels) {
        const std::array both{experiment.at("vulkan classic", triangles), experiment.at("opengl classic", triangles)};
        if (both[0] == nullptr || both[1] == nullptr) continue;
        frames += both[0]->frameMs.samples.size();
        for (size_t api = 0; api < both.size(); ++api) {
            const Timing& times = both.at(api)->frameMs;
            for (const double ms : times.samples) spikes.at(api) += ms > 1.5 * times.median ? 1 : 0;
        }
    }
    if (frames == 0) return experiment.unmeasured(published);
    const auto [vulkan, openGl] = spikes;
    Finding finding{published, fmt::format("In {} classic frames each, Vulkan had {:.0f} and OpenGL {:.0f}.", frames,
                                           vulkan, openGl)};
    // Two Poisson counts differ when they are over two standard deviations apart.
    if (std::abs(vulkan - openGl) > 2 * std::sqrt(vulkan + openGl)) {
        finding.verdict = vulkan < openGl ? Verdict::Agrees : Verdict::Disagrees;
    }
    return finding;
}

void addRemarks(Experiment& experiment, int64_t triangles) {
    for (const char* other : {"opengl tuned", "vulkan classic"}) {
        if (const std::optional<Ratio> found = frameRatio(experiment, "vulkan tuned", other, triangles)) {
            experiment.study.remarks.push_back(
                fmt::format("At {} triangles, vulkan tuned takes {:.2f} times the frame time of {}{}.", triangles,
                            found->value, other, found->low <= 1 && found->high >= 1 ? ", which is a tie" : ""));
        }
    }
}

std::optional<std::string> whyNoVerdict(const Study& study) {
    for (const auto& row : study.rows) {
        const RendererInfo& renderer = row.measurement.renderer;
        if (!ranOn(study.run.device, renderer)) return "The two APIs ran on different devices.";
        if (renderer.cubeMaps == 0) return "The scene has no mirror or glass, so no cube map was drawn.";
    }
    return std::nullopt;
}

}  // namespace

void studyCubeMap(Experiment& experiment) {
    Study& study = experiment.study;
    study.title = "Dynamic cube maps in Vulkan and OpenGL";
    study.source = "A 2022 student project at dogukannn.github.io. It does not name its GPU.";
    experiment.nameFactors("path", "triangles");
    const std::vector<int64_t> levels = addCubeMapTrials(experiment);
    experiment.run();

    study.remarks.emplace_back("Every map is redrawn in every frame, whatever --updates says.");
    for (const int64_t triangles : levels) {
        study.findings.push_back(whichIsFaster(experiment, triangles));
        addRemarks(experiment, triangles);
    }
    study.findings.push_back(fewerSpikes(experiment, levels));
    if (const std::optional<std::string> reason = whyNoVerdict(study)) {
        study.remarks.push_back(*reason);
        for (Finding& finding : study.findings) finding.verdict = Verdict::CannotTell;
    }

    experiment.plot({"time", "Median frame time", {"Triangles", true}, {"Frame time, ms", true}},
                    [](double level, const Measurement& each) {
                        return PlotPoint{.x = level, .y = each.frameMs.median, .yRange = each.frameMs.confidence};
                    });
    const bool hasP99 = std::ranges::all_of(study.rows, [](auto& row) { return row.measurement.frameMs.resolves(99); });
    experiment.plot({"spikes",
                     "Spikes",
                     {"Triangles", true},
                     {hasP99 ? "p99 frame time over the median" : "Slowest frame over the median"}},
                    [&](double level, const Measurement& each) {
                        return PlotPoint{level, (hasP99 ? each.frameMs.p99 : each.frameMs.max) / each.frameMs.median};
                    });
}

}  // namespace raygauge
