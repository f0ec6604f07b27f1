#include "raygauge/prepared_scene.hpp"

#include <future>

#include "prepare/stages.hpp"
#include "scene/lighting.hpp"
#include "scene/tangents.hpp"

namespace raygauge {

std::shared_ptr<PackedScene> packScene(Scene scene) {
    validate(scene);
    settleAutomaticSky(scene);
    generateMissingTangents(scene);

    auto packed = std::make_shared<PackedScene>();
    packed->scene = std::move(scene);
    packed->scene.shared = std::shared_ptr<const Scene>(packed, &packed->scene);
    const Scene& source = packed->scene;
    auto materials = std::async(std::launch::async, [&] { return packMaterials(source); });
    auto sky = std::async(std::launch::async, [&] { return buildSkyMaps(source.sky); });
    auto exposure = std::async(std::launch::async, [&] { return automaticExposure(source); });
    packed->geometry = packGeometry(Pose(source));
    packed->levelsOfDetail = std::async(std::launch::deferred, buildLevelsOfDetail, std::cref(*packed));
    packed->buildBvh = buildSceneBvh;
    packed->exposure = exposure.get();
    packed->materials = materials.get();
    packed->sky = sky.get();
    return packed;
}

PreparedScene::PreparedScene(Scene scene) : packed_(packScene(std::move(scene))) {}

}  // namespace raygauge
