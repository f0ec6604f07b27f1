#include "raygauge/prepared_scene.hpp"

#include <future>

#include "prepare/stages.hpp"
#include "scene/lighting.hpp"
#include "scene/tangents.hpp"

namespace raygauge {

PreparedScene::PreparedScene(Scene scene) {
    validate(scene);
    settleAutomaticSky(scene);
    generateMissingTangents(scene);

    const auto packed = std::make_shared<PackedScene>();
    packed->scene = std::move(scene);
    packed->scene.shared = std::shared_ptr<const Scene>(packed, &packed->scene);
    const Scene& source = packed->scene;
    auto materials = std::async(std::launch::async, [&] { return packMaterials(source); });
    auto sky = std::async(std::launch::async, [&] { return buildSkyMaps(source.sky); });
    packed->geometry = packGeometry(Pose(source));
    packed->levelsOfDetail = std::async(std::launch::deferred, buildLevelsOfDetail, std::cref(*packed));
    packed->buildBvh = buildSceneBvh;
    packed->exposure = automaticExposure(source);
    packed->materials = materials.get();
    packed->sky = sky.get();
    packed_ = packed;
}

}  // namespace raygauge
