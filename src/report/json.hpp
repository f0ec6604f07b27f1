#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "raygauge/compare.hpp"

// What the writers of JSON files share.
namespace raygauge {

using Json = nlohmann::ordered_json;

[[nodiscard]] std::string dump(const Json& json);
[[nodiscard]] Json vectorJson(const glm::dvec3& vector);
[[nodiscard]] Json fieldsJson(const std::vector<Field>& fields);
[[nodiscard]] Json reportJson(const Report& report);

}  // namespace raygauge
