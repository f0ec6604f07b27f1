#include "opengl/frame_timer.hpp"

#include <utility>

#include "pack/pass_times.hpp"

namespace raygauge::opengl {

void FrameTimer::begin() {
    passes_.clear();
    stamp();
}

void FrameTimer::endPass(std::string_view name) {
    passes_.push_back(name);
    stamp();
}

void FrameTimer::stamp() {
    if (queries_.size() == passes_.size()) glCreateQueries(GL_TIMESTAMP, 1, &queries_.emplace_back());
    glQueryCounter(queries_[passes_.size()], GL_TIMESTAMP);
}

void FrameTimer::end() {
    fence_ = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    glFlush();
}

void FrameTimer::finish(FrameResult& result) {
    const GLenum status =
        glClientWaitSync(fence_, GL_SYNC_FLUSH_COMMANDS_BIT, std::chrono::nanoseconds(std::chrono::days(1)).count());
    glDeleteSync(std::exchange(fence_, nullptr));
    if (status == GL_WAIT_FAILED || status == GL_TIMEOUT_EXPIRED) throw DeviceError("the GPU was lost under OpenGL");

    std::vector<GLuint64> nanoseconds(passes_.size() + 1);
    for (size_t i = 0; i < nanoseconds.size(); ++i)
        glGetQueryObjectui64v(queries_[i], GL_QUERY_RESULT, &nanoseconds[i]);
    for (size_t i = 0; i < passes_.size(); ++i) {
        addPassTime(result, passes_[i], 1e-6 * static_cast<double>(nanoseconds[i + 1] - nanoseconds[i]));
    }
}

}  // namespace raygauge::opengl
