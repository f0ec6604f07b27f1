#pragma once

#include "raygauge/views.hpp"

namespace raygauge {

/// One technique's results, in the order of the shots, as the one result that compareViews describes.
[[nodiscard]] Result mergeViews(std::vector<Result> views, std::span<const NamedShot> shots);

/// Adds a further view's reference to the run's, which then tells of the fewest samples and the most noise.
void mergeReference(std::optional<ReferenceInfo>& merged, const ReferenceInfo& view);

[[nodiscard]] ReportedView describeView(std::string name, const View& view);
[[nodiscard]] ReportedView describeView(const NamedShot& view, const Scene& scene);

/// The node's name, else its camera's, else its index among the cameras. `--camera` takes each of them.
[[nodiscard]] std::string cameraName(const Scene& scene, uint32_t node);

/// The first view's pictures keep their names. Those of the third begin with "view~3-", as no technique's do.
[[nodiscard]] std::string pictureNameInView(const std::string& name, size_t view);

}  // namespace raygauge
