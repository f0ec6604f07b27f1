#pragma once

#include <string_view>
#include <vector>

#include "opengl/context.hpp"
#include "raygauge/renderer.hpp"

namespace raygauge::opengl {

/// One frame's timestamp queries, and the fence after them.
class FrameTimer {
public:
    void begin();
    /// Times the work since the previous call, or since begin(). The name must be a literal.
    void endPass(std::string_view name);
    /// Sends the frame on its way.
    void end();
    /// Waits for it, and adds its passes to the result.
    void finish(FrameResult& result);

private:
    void stamp();

    std::vector<GLuint> queries_;
    std::vector<std::string_view> passes_;
    GLsync fence_ = nullptr;
};

}  // namespace raygauge::opengl
