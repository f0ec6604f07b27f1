#pragma once

#include <optional>
#include <string>
#include <vector>

#include "raygauge/bench.hpp"
#include "raygauge/image.hpp"

namespace raygauge {

struct ReferencePicture {
    Image image;
    ReferenceInfo info;
    std::vector<Field> settings;         ///< The rendering options that drew it.
    std::optional<std::string> warning;  ///< That the samples ran out before it converged.
};

/// The picture that Workload::reference asks for, of the workload's shot. A soft one comes from the bench's cache if it
/// is there; with `only`, that effect alone is soft. After an interruption it has the samples that were finished.
[[nodiscard]] ReferencePicture referencePicture(const Bench& bench, const Workload& workload,
                                                std::optional<Effect> only = {});

}  // namespace raygauge
