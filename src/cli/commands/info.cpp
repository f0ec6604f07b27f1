#include "cli/console.hpp"
#include "cli/scene_request.hpp"
#include "cli/values.hpp"
#include "raygauge/files.hpp"
#include "report/scene_info.hpp"

namespace raygauge::cli {
namespace {

struct InfoRequest {
    SceneRequest scene;
    bool json = false;
};

Exit run(const InfoRequest& request) {
    const SceneRequest& wanted = request.scene;
    std::vector<std::string> ignored;
    const auto noteIgnored = [&](std::string_view name) { ignored.emplace_back(name); };
    const Scene scene = isBuiltin(wanted.source)
                            ? makeScene(wanted)
                            : loadScene(wanted.source, {wanted.gltfScene, printWarning, noteIgnored});
    const SceneInfo info{scene, std::move(ignored), automaticViews(scene)};
    printResult(request.json ? toJson(info) : toText(info));
    return Exit::Done;
}

}  // namespace

Command infoCommand() {
    const auto request = std::make_shared<InfoRequest>();
    return {"info",
            "Describe a scene and its automatic views, without a GPU",
            {{"SCENE", "", "A .gltf, .glb or .obj file, builtin:hall, builtin:arena or builtin:mirror",
              setText(request->scene.source), true},
             {"scene", "NAME|INDEX", "One of a glTF file's scenes", setText(request->scene.gltfScene)},
             switchOption("json", "Print JSON", request->json)},
            [request] { return run(*request); }};
}

}  // namespace raygauge::cli
