#include "measure/reference.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <mutex>

#include "base/require.hpp"
#include "measure/reference_cache.hpp"
#include "measure/words.hpp"

namespace raygauge {
namespace {

ReferencePicture sharpPicture(const Bench& bench, const Workload& workload) {
    bench.progress("Rendering the reference");
    const Settings settings = referenceSettings(workload.settings, workload.reference.kind);
    const Pose pose(workload.scene.scene(), workload.shot.time);
    const auto renderer = bench.createRenderer(referenceTechnique, workload.scene, settings);
    return {renderer->render(pose, workload.shot.viewIn(pose)),
            {.samples = settings.samples, .technique = referenceTechnique},
            settingsInEffect(referenceTechnique, settings, renderer->info())};
}

ReferencePicture cachedOrSampled(const Bench& bench, const PreparedScene& scene, const SoftRequest& request) {
    if (bench.cacheFolder.empty()) return sampleSoftReference(bench, scene, request);
    const ReferenceCache cache(bench.cacheFolder);
    const uint64_t key = ReferenceCache::keyOf(bench, scene.scene(), request);
    if (std::optional<ReferencePicture> cached = cache.load(key)) {
        bench.progress(fmt::format("Took {} from the cache", softReferenceName(request.only)));
        cached->info.technique = request.technique;
        return *std::move(cached);
    }
    ReferencePicture picture = sampleSoftReference(bench, scene, request);
    if (!bench.interrupted()) cache.save(key, picture);
    return picture;
}

ReferencePicture softPicture(const Bench& bench, const Workload& workload, std::optional<Effect> only) {
    const ReferenceOptions& options = workload.reference;
    require(!options.samples || (*options.samples >= 2 && *options.samples <= maxReferenceSamples),
            "the reference's samples must be from 2 to {}", maxReferenceSamples);
    const SoftRequest request{.technique = {Method::Full, options.tracer.value_or(softTracer(bench))},
                              .settings = referenceSettings(workload.settings, workload.reference.kind),
                              .time = workload.shot.time,
                              .view = workload.shot.viewIn(Pose(workload.scene.scene(), workload.shot.time)),
                              .exposure = exposureOf(workload),
                              .samples = options.samples,
                              .only = only};
    ReferencePicture picture = cachedOrSampled(bench, workload.scene, request);
    picture.settings = settingsInEffect(request.technique, request.settings);
    if (picture.info.noiseFlip >= convergedNoiseFlip && !bench.interrupted()) {
        picture.warning = fmt::format(
            "{} has not converged: after {} samples its noise is {:.4f}, and not under {}; raise --reference-samples",
            softReferenceName(only), picture.info.samples, picture.info.noiseFlip, convergedNoiseFlip);
    }
    return picture;
}

ReferencePicture ownPicture(const Bench& bench, const Workload& workload, std::optional<Effect> only) {
    const bool soft = workload.reference.kind == ReferenceKind::Soft;
    return soft ? softPicture(bench, workload, only) : sharpPicture(bench, workload);
}

ReferencePicture pictureOn(Bench other, const Bench& timed, const Workload& workload, std::optional<Effect> only) {
    other.progress = timed.progress;
    other.interrupted = timed.interrupted;
    // Targets that run side by side want the same picture, and all but the first then find it in the cache.
    static std::mutex oneAtATime;
    const std::scoped_lock lock(oneAtATime);
    ReferencePicture picture = ownPicture(other, workload, only);
    picture.info.device = other.device.name;
    return picture;
}

ReferencePicture fallbackPicture(const Bench& bench, const Workload& workload, std::optional<Effect> only,
                                 const DeviceError& failure) {
    ReferencePicture picture;
    try {
        picture = pictureOn(bench.openFallback(), bench, workload, only);
    } catch (const DeviceError& error) {
        throw DeviceError(fmt::format("{}; and on this machine: {}", failure.what(), error.what()));
    }
    picture.warning = fmt::format("The reference was drawn on this machine, since the target failed to: {}{}",
                                  failure.what(), picture.warning ? "; " + *picture.warning : "");
    return picture;
}

}  // namespace

Settings exact(Settings settings) {
    return referenceSettings(settings);
}

Settings referenceSettings(Settings settings, ReferenceKind kind) {
    // The soft one reflects the scene at any roughness already.
    if (kind == ReferenceKind::Soft) settings.mirrorRoughness = Settings().mirrorRoughness;
    return referenceSettings(settings);
}

// Scattered rays are what a GPU's tracing hardware is best at. A software driver has none.
Backend softTracer(const Bench& bench) {
    const bool hardware = !bench.device.software && !bench.whyUnsupported({Method::Full, Backend::Query});
    return hardware ? Backend::Query : Backend::Compute;
}

float exposureOf(const Workload& workload) {
    return workload.exposure.value_or(workload.scene.exposure());
}

ReferencePicture referencePicture(const Bench& bench, const Workload& workload, std::optional<Effect> only) {
    const bool elsewhere = workload.reference.kind == ReferenceKind::Soft && bench.referenceBench;
    try {
        return elsewhere ? pictureOn(*bench.referenceBench, bench, workload, only) : ownPicture(bench, workload, only);
    } catch (const DeviceError& error) {
        if (elsewhere || !bench.openFallback || bench.interrupted()) throw;
        return fallbackPicture(bench, workload, only, error);
    }
}

Reference drawReference(const Bench& bench, const Workload& workload, Run& run) {
    ReferencePicture picture = referencePicture(bench, workload);
    run.reference = picture.info;
    if (picture.warning) warnOnce(bench, run, *picture.warning);
    ImageGrader grader(picture.image, exposureOf(workload));
    return {std::move(picture), std::move(grader)};
}

ImageGrader renderReference(const Bench& bench, const Workload& workload) {
    Run unreported;
    return drawReference(bench, workload, unreported).grader;
}

bool isReference(const Reference& reference, Technique preset, std::span<const Field> settings) {
    const Settings own = settingsFromFields(overrideOptions(), settings);
    Settings exact = settingsFromFields(overrideOptions(), reference.settings);
    exact.lightBufferMemoryMiB = own.lightBufferMemoryMiB;  // they leave the picture as it is
    return reference.info.kind == ReferenceKind::Sharp && reference.info.device.empty() &&
           preset.backend == referenceTechnique.backend &&
           std::ranges::all_of(overrideOptions(), [&](const OptionRow& option) {
               return !option.affects(preset, own) || option.get(own) == option.get(exact) ||
                      option.get(own) == Value();
           });
}

std::vector<std::string> overridesAboveReference(const Candidate& candidate, const Workload& workload) {
    std::vector<std::string> warnings;
    for (const auto& [name, value] : candidate.overrides) {
        const OptionRow& option = overrideOption(name);
        const Value exact = option.get(referenceSettings(workload.settings, workload.reference.kind));
        if (!option.raisesReference || value <= exact || !candidate.isReachedBy(option, workload.settings)) continue;
        Settings raised = workload.settings;
        option.set(raised, value);
        if (option.get(referenceSettings(raised, workload.reference.kind)) == exact) continue;
        warnings.push_back(
            fmt::format("{0} has {1} {2}, but the reference only {3}, so what it gains counts as error; --{1} {2} "
                        "raises the reference",
                        candidate.name, name, option.format(value), option.format(exact)));
    }
    return warnings;
}

std::vector<Field> settingsInEffect(Technique preset, const Settings& requested, const RendererInfo& used) {
    return settingsInEffect(preset, used.settings.value_or(requested));
}

}  // namespace raygauge
