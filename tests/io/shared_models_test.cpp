#include <gtest/gtest.h>

#include <map>

#include "io/disk.hpp"
#include "raygauge/files.hpp"
#include "tests/support/shared_data.hpp"

namespace raygauge {
namespace {

TEST(SharedModels, SponzaHasItsPublishedSize) {
    SKIP_WITHOUT_SHARED_DATA();
    const Scene scene = loadScene(test::sharedData() / "scenes/sponza/sponza-32.gltf");
    EXPECT_EQ(scene.name, "sponza-32");
    EXPECT_EQ(triangleCount(scene), 280'253U);
    EXPECT_EQ(lightCount(scene), 32U);
    ASSERT_EQ(scene.cameras.size(), 3U);
    EXPECT_EQ(scene.cameras[0].name, "nave");
}

TEST(SharedModels, TheCornellSpheresAreMirrorAndGlass) {
    SKIP_WITHOUT_SHARED_DATA();
    std::map<std::string, Material> byName;
    for (const Material& material :
         loadScene(test::sharedData() / "scenes/cornell-box/CornellBox-Sphere.obj").materials)
        byName[material.name] = material;
    EXPECT_EQ(byName["leftSphere"].metallic, 1.0F);
    EXPECT_EQ(byName["leftSphere"].roughness, 0.0F);
    EXPECT_EQ(byName["rightSphere"].transmission, 1.0F);
    EXPECT_TRUE(byName["rightSphere"].volume);
}

TEST(SharedModels, EveryOneLoads) {
    SKIP_WITHOUT_SHARED_DATA();
    size_t loaded = 0;
    for (const char* folder : {"samples", "scenes"}) {
        for (const auto& entry : std::filesystem::recursive_directory_iterator(test::sharedData() / folder)) {
            const std::string extension = extensionOf(entry.path());
            if (extension != ".gltf" && extension != ".glb" && extension != ".obj") continue;
            EXPECT_NO_THROW(loaded += triangleCount(loadScene(entry.path())) > 0 ? 1 : 0);
        }
    }
    EXPECT_GT(loaded, 50U);
}

}  // namespace
}  // namespace raygauge
