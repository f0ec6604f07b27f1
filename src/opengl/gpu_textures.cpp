#include "opengl/gpu_textures.hpp"

#include <utility>

#include "pack/half_texels.hpp"
#include "pack/texture_data.hpp"
#include "shaders/opengl/units.h"

namespace raygauge::opengl {
namespace {

static_assert(shader::unitFirstSlot + shader::slotCount <= shader::unitSkyBackground);

GLint toOpenGl(Wrap wrap) {
    if (wrap == Wrap::Repeat) return GL_REPEAT;
    return wrap == Wrap::Mirror ? GL_MIRRORED_REPEAT : GL_CLAMP_TO_EDGE;
}

GLint toOpenGl(Filter filter, std::optional<Filter> mip) {
    const bool linear = filter == Filter::Linear;
    if (!mip) return linear ? GL_LINEAR : GL_NEAREST;
    if (mip == Filter::Linear) return linear ? GL_LINEAR_MIPMAP_LINEAR : GL_NEAREST_MIPMAP_LINEAR;
    return linear ? GL_LINEAR_MIPMAP_NEAREST : GL_NEAREST_MIPMAP_NEAREST;
}

GLuint createSampler(const Sampler& from, bool anisotropyOffered) {
    GLuint sampler = 0;
    glCreateSamplers(1, &sampler);
    glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, toOpenGl(from.magnify, std::nullopt));
    glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, toOpenGl(from.minify, from.mip));
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, toOpenGl(from.wrapU));
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_T, toOpenGl(from.wrapV));
    if (anisotropyOffered && isAnisotropic(from))
        glSamplerParameterf(sampler, GL_TEXTURE_MAX_ANISOTROPY_EXT, maxAnisotropy);
    return sampler;
}

/// OpenGL 4.2 requires BC7. It lists ETC2 too, but most desktop drivers decompress that as it is uploaded.
bool isNative(TexelFormat format, bool /*srgb*/) {
    return format == TexelFormat::Bc7;
}

GLenum formatOf(const TextureData& data) {
    if (data.format == TexelFormat::Rgba8) return data.srgb ? GL_SRGB8_ALPHA8 : GL_RGBA8;
    return data.srgb ? GL_COMPRESSED_SRGB_ALPHA_BPTC_UNORM : GL_COMPRESSED_RGBA_BPTC_UNORM;
}

GLuint uploadTexture(Context& context, const TextureData& data) {
    const GLuint texture = context.createTexture(GL_TEXTURE_2D, formatOf(data), data.size, data.levels.size());
    for (uint32_t level = 0; level < data.levels.size(); ++level) {
        const glm::uvec2 size = glm::max(data.size >> level, 1U);
        const std::span<const std::byte> bytes = data.levels[level];
        if (data.format == TexelFormat::Rgba8) {
            glTextureSubImage2D(texture, level, 0, 0, size.x, size.y, GL_RGBA, GL_UNSIGNED_BYTE, bytes.data());
        } else {
            glCompressedTextureSubImage2D(texture, level, 0, 0, size.x, size.y, formatOf(data), bytes.size(),
                                          bytes.data());
        }
    }
    if (data.channels != Channels::Rgba) {
        const GLint second = data.channels == Channels::RedAndAlpha ? GL_ALPHA : GL_GREEN;
        const std::array<GLint, 4> swizzle{GL_RED, second, GL_ZERO, GL_ONE};
        glTextureParameteriv(texture, GL_TEXTURE_SWIZZLE_RGBA, swizzle.data());
    }
    return texture;
}

GLuint uploadSkyMap(Context& context, std::span<const CubeSky> levels) {
    const GLuint texture =
        context.createTexture(GL_TEXTURE_CUBE_MAP, GL_RGBA16F, glm::uvec2(levels[0].faces[0].width), levels.size());
    for (uint32_t level = 0; level < levels.size(); ++level) {
        for (uint32_t face = 0; face < levels[level].faces.size(); ++face) {
            const Image& image = levels[level].faces[face];
            glTextureSubImage3D(texture, level, 0, 0, face, image.width, image.height, 1, GL_RGBA, GL_HALF_FLOAT,
                                halfTexels(image).data());
        }
    }
    return texture;
}

}  // namespace

GpuTextures::GpuTextures(Context& context, const PackedScene& packed, bool software) {
    glBindTextureUnit(shader::unitSkyBackground, uploadSkyMap(context, packed.sky.background));
    glBindTextureUnit(shader::unitSkySpecular, uploadSkyMap(context, packed.sky.specular));
    glBindTextureUnit(shader::unitSkyIrradiance, uploadSkyMap(context, {&packed.sky.irradiance, 1}));

    const PackedMaterials& source = packed.materials;
    std::vector<GLuint> chains;
    chains.reserve(source.chains.size());
    for (const TextureData& data : textureData(packed, isNative)) chains.push_back(uploadTexture(context, data));
    // llvmpipe's anisotropic filter ignores explicit gradients, and in 22.3 takes minutes over a frame.
    const bool anisotropyOffered = !software && epoxy_has_gl_extension("GL_EXT_texture_filter_anisotropic");
    std::vector<GLuint> samplers;
    samplers.reserve(source.textures.size());
    for (const PackedTexture& texture : source.textures)
        samplers.push_back(createSampler(texture.sampler, anisotropyOffered));

    materials_.resize(source.materials.size());
    for (size_t material = 0; material < materials_.size(); ++material) {
        for (uint32_t slot = 0; slot < shader::slotCount; ++slot) {
            if ((source.materials[material].flags & (1U << slot)) == 0) continue;
            const uint32_t texture = source.slots[material * shader::slotCount + slot].index;
            materials_[material].textures[slot] = chains[source.textures[texture].chain];
            materials_[material].samplers[slot] = samplers[texture];
        }
    }
}

void GpuTextures::bindMaterial(uint32_t material) {
    if (std::exchange(bound_, material) == material) return;
    glBindTextures(shader::unitFirstSlot, shader::slotCount, materials_[material].textures.data());
    glBindSamplers(shader::unitFirstSlot, shader::slotCount, materials_[material].samplers.data());
}

}  // namespace raygauge::opengl
