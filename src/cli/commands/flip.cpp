#include "raygauge/flip.hpp"

#include <fmt/core.h>

#include "cli/console.hpp"
#include "cli/paths.hpp"
#include "cli/values.hpp"
#include "io/inputs.hpp"
#include "raygauge/files.hpp"

namespace raygauge::cli {
namespace {

struct FlipRequest {
    std::filesystem::path reference;
    std::filesystem::path test;
    std::filesystem::path output;
    double pixelsPerDegree = defaultPixelsPerDegree;
};

Exit run(const FlipRequest& request) {
    if (!request.output.empty()) requireWritableFile(request.output, std::to_array<std::string_view>({".png"}));
    const Image8 reference = loadImage8(request.reference);
    const Image8 test = loadImage8(request.test);
    requireNotInput(request.output);
    if (test.width != reference.width || test.height != reference.height) {
        throw InputError(fmt::format("{} is {}x{}, but {} is {}x{}", request.test.string(), test.width, test.height,
                                     request.reference.string(), reference.width, reference.height));
    }
    const ErrorMap errors = FlipReference(reference, static_cast<float>(request.pixelsPerDegree)).errorOf(test);
    catchInterrupts();
    if (!request.output.empty()) savePng(request.output, heatMap(errors));
    printResult(fmt::format("Mean FLIP: {:.6f}\n", mean(errors)));
    return Exit::Done;
}

}  // namespace

Command flipCommand() {
    const auto request = std::make_shared<FlipRequest>();
    return {
        "flip",
        "Print how different two pictures look, from 0 to 1",
        {required(fileOption("REFERENCE", "", "An sRGB picture", request->reference)),
         required(fileOption("TEST", "", "Another of the same size", request->test)),
         fileOption("output", "MAP.png", "Also write a heat map", request->output),
         {"ppd", "N", "Pixels per degree of the viewer's sight (67)", setNumber(request->pixelsPerDegree, 20, 1000)}},
        [request] { return run(*request); }};
}

}  // namespace raygauge::cli
