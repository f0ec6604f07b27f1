#pragma once

#include <algorithm>
#include <cmath>
#include <glm/gtc/type_ptr.hpp>
#include <span>

#include "base/require.hpp"
#include "raygauge/limits.hpp"
#include "raygauge/scene.hpp"

namespace raygauge {

/// Finite, and within limits::magnitude.
inline bool isSane(double number) {
    return std::abs(number) <= limits::magnitude;
}

template <typename Glm>
    requires requires { typename Glm::value_type; }
bool isSane(const Glm& value) {
    const std::span numbers(glm::value_ptr(value), sizeof(Glm) / sizeof(typename Glm::value_type));
    return std::all_of(numbers.begin(), numbers.end(), [](double number) { return isSane(number); });
}

template <typename Value>
void requireSane(const Value& value, std::string_view what) {
    require(isSane(value), "{} is not finite, or is beyond {:g}", what, limits::magnitude);
}

template <typename Value>
void requireAllSane(const std::vector<Value>& values, std::string_view what) {
    for (size_t i = 0; i < values.size(); ++i) {
        if (!isSane(values[i])) requireSane(values[i], fmt::format("{} {}", what, i));
    }
}

inline void requireAffine(const glm::dmat4& matrix) {
    requireSane(matrix, "the matrix");
    require(glm::distance(glm::transpose(matrix)[3], glm::dvec4(0, 0, 0, 1)) < 1e-3,
            "the matrix's last row is not 0, 0, 0, 1");
}

inline void requireIndex(size_t index, size_t count, std::string_view what) {
    require(index < count, "{} {} is out of range: there are {}", what, index, count);
}

/// Calls check(element, index) on each element, and names the one that fails.
template <typename Item, typename Check>
void checkEach(const std::vector<Item>& items, std::string_view list, const Check& check) {
    for (size_t i = 0; i < items.size(); ++i) {
        Element place{list, i};
        if constexpr (requires { items[i].name; }) place.name = items[i].name;
        within(place, [&] { check(items[i], i); });
    }
}

// The parts of validate(const Scene&). Each throws InputError.
void validate(const Light& light);
void validate(const Softness& softness);
void validate(const Camera& camera);
void validate(const Sky& sky);
void validateMaterialsAndImages(const Scene& scene);

}  // namespace raygauge
