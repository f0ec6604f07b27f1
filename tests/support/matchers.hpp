#pragma once

#include <gtest/gtest.h>

#include <glm/geometric.hpp>
#include <glm/vec3.hpp>

namespace raygauge::test {

/// For EXPECT_TRUE: the two points or colours are at most this far apart.
inline testing::AssertionResult near(const glm::dvec3& actual, const glm::dvec3& expected, double tolerance = 1e-5) {
    if (glm::distance(actual, expected) <= tolerance) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "(" << actual.x << ", " << actual.y << ", " << actual.z << ") is not within "
                                       << tolerance << " of (" << expected.x << ", " << expected.y << ", " << expected.z
                                       << ")";
}

}  // namespace raygauge::test
