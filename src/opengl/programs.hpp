#pragma once

#include <map>
#include <optional>
#include <string>

#include "opengl/context.hpp"
#include "pack/frame_data.hpp"

namespace raygauge::opengl {

/// Builds programs from the embedded shaders, with the constants that Vulkan would specialize them by.
class Programs {
public:
    explicit Programs(const ShaderConstants& constants);

    /// `first` is a vertex or a compute shader. Asking twice gives the same program.
    [[nodiscard]] GLuint link(const std::string& first, const std::optional<std::string>& fragment = {});
    [[nodiscard]] uint32_t features() const { return features_; }

private:
    [[nodiscard]] GLuint compile(std::string_view name) const;

    uint32_t features_;
    std::string constants_;
    std::map<std::string, GLuint> linked_;
};

}  // namespace raygauge::opengl
