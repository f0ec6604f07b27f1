#pragma once

#include "raygauge/reference.hpp"

namespace raygauge {

/// Where sampling stops if it has not converged, and no number was asked for.
inline constexpr uint32_t defaultMostSamples = 4096;

/// All that decides a soft picture, beside its scene and its device.
struct SoftRequest {
    Technique technique;
    Settings settings;
    double time = 0.0;
    View view;
    float exposure = 0.0F;  ///< That its noise is measured at.
    std::optional<uint32_t> samples;
    std::optional<Effect> only;
};

/// Samples until the picture has converged, or has the samples that were asked for. Fills in its image and its info.
[[nodiscard]] ReferencePicture sampleSoftReference(const Bench& bench, const PreparedScene& scene,
                                                   const SoftRequest& request);

/// "the soft reference", or "the soft reference of shadows alone".
[[nodiscard]] std::string softReferenceName(std::optional<Effect> only);

}  // namespace raygauge
