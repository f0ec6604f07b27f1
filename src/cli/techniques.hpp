#pragma once

#include <span>
#include <string>
#include <vector>

#include "cli/scene_request.hpp"

// The options that name techniques. The request holds a config file's names, and must outlive the option.
namespace raygauge::cli {

/// `--technique`. What `technique` holds now is the default.
[[nodiscard]] Option techniqueOption(Candidate& technique, const SceneRequest& request);
[[nodiscard]] Option techniquesOption(std::vector<Candidate>& techniques, const SceneRequest& request);

/// For the end of the help: the overrides that are no flags, with their descriptions from `column` on.
[[nodiscard]] std::string overrideHelp(size_t column);

[[nodiscard]] std::vector<Candidate> allPresets();

/// Before any work: throws InputError for settings that are out of range together, and warns of each flag that reaches
/// none of the techniques and each override that does not reach its own.
void checkTechniques(const SceneRequest& request, std::span<const Candidate> techniques);

/// Whether the flag has its effect on the request's reference, whatever the techniques are.
[[nodiscard]] bool raisesReference(const OptionRow& flag, const SceneRequest& request);

}  // namespace raygauge::cli
