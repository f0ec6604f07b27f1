#include "runner/shaders.hpp"

#include "render/embedded_shaders.hpp"

namespace raygauge {
namespace {

wire::NamedShaders adoptedShaders;
std::vector<gpu::Shader> shaderTable;

}  // namespace

// In place of the table that the library's build generates.
std::span<const gpu::Shader> embeddedShaders() {
    return shaderTable;
}

void runner::adoptShaders(wire::NamedShaders shaders) {
    adoptedShaders = std::move(shaders);
    for (const auto& [name, code] : adoptedShaders) shaderTable.push_back({name, code});
}

}  // namespace raygauge
