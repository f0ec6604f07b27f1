#include "opengl/film.hpp"

#include "shaders/opengl/units.h"

namespace raygauge::opengl {

Film::Film(const RenderContext& context)
    : size_(context.settings.width, context.settings.height),
      result_(context.gl.createTexture(GL_TEXTURE_2D, GL_RGBA32F, size_)),
      framebuffer_(createFramebuffer(result_, context.gl.createTexture(GL_TEXTURE_2D, GL_DEPTH_COMPONENT32F, size_))) {
    if (context.settings.samples == 1) return;
    glBindImageTexture(shader::imageLatest, result_, 0, GL_FALSE, 0, GL_READ_ONLY, GL_RGBA32F);
    result_ = context.gl.createTexture(GL_TEXTURE_2D, GL_RGBA32F, size_);
    glBindImageTexture(shader::imageMean, result_, 0, GL_FALSE, 0, GL_READ_WRITE, GL_RGBA32F);
    accumulate_ = context.programs.link("accumulate.comp");
}

void Film::addSample() const {
    const glm::uvec2 tiles = (size_ + shader::tileSide - 1U) / shader::tileSide;
    glUseProgram(accumulate_);
    glDispatchCompute(tiles.x, tiles.y, 1);
    glMemoryBarrier(GL_SHADER_IMAGE_ACCESS_BARRIER_BIT | GL_FRAMEBUFFER_BARRIER_BIT | GL_TEXTURE_UPDATE_BARRIER_BIT);
}

// In bands, because the size of one read is a 32-bit integer.
Image Film::read() const {
    constexpr uint32_t bandRows = 1024;
    Image image(size_.x, size_.y);
    for (uint32_t top = 0; top < size_.y; top += bandRows) {
        const uint32_t rows = std::min(bandRows, size_.y - top);
        glGetTextureSubImage(result_, 0, 0, top, 0, size_.x, rows, 1, GL_RGBA, GL_FLOAT,
                             rows * size_.x * sizeof(glm::vec4), &image.at(0, top));
    }
    return image;
}

}  // namespace raygauge::opengl
