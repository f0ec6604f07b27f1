#include <cstring>

#include "io/ktx2/image.hpp"
#include "pack/texture_data.hpp"
#include "raygauge/prepared_scene.hpp"
#include "tests/io/file_test.hpp"
#include "tests/ktx2_files/ktx2_files.hpp"
#include "tests/support/matchers.hpp"

namespace raygauge::test {
namespace {

using testing::AllOf, testing::ElementsAre, testing::HasSubstr, testing::IsEmpty;

// Where the header keeps its fields.
constexpr size_t vkFormatAt = 12;
constexpr size_t widthAt = 20;
constexpr size_t faceCountAt = 36;
constexpr size_t levelCountAt = 40;
constexpr size_t supercompressionAt = 44;
constexpr size_t descriptorOffsetAt = 48;
constexpr size_t firstLevelOffsetAt = 80;

uint32_t wordAt(std::string_view bytes, size_t offset) {
    uint32_t word = 0;
    std::memcpy(&word, &bytes.at(offset), sizeof word);
    return word;
}

template <typename Number>
std::string patched(std::string bytes, size_t offset, Number value) {
    return bytes.replace(offset, sizeof value, bytesOf(std::vector{value}));
}

std::string withDescriptorByte(const std::string& bytes, size_t offset, uint8_t value) {
    return patched(bytes, wordAt(bytes, descriptorOffsetAt) + offset, value);
}

class Ktx2 : public FileTest {
protected:
    void SetUp() override {
        if (!RAYGAUGE_KTX2) GTEST_SKIP() << "this build lacks the transcoder";
    }

    static GltfFile fileWith(std::string_view image, const char* slot = "emissiveTexture") {
        GltfFile file;
        file.json["materials"][0][slot]["index"] = addKtx2Texture(file, image);
        file.primitive()["material"] = 0;
        return file;
    }

    Scene open(const GltfFile& file) { return load("a.glb", file.glb()); }

    /// The format, and the bytes of each level, of the scene's one texture on a device with these block formats.
    static std::pair<TexelFormat, std::vector<size_t>> uploaded(Scene scene, const std::vector<TexelFormat>& formats) {
        scene.sky = UniformSky{};
        const PreparedScene prepared(std::move(scene));
        const std::vector<TextureData> textures = textureData(
            *prepared.packed(), [&](TexelFormat format, bool) { return std::ranges::count(formats, format) > 0; });
        std::vector<size_t> sizes;
        sizes.reserve(textures.at(0).levels.size());
        for (const auto& level : textures[0].levels) sizes.push_back(level.size());
        return {textures[0].format, sizes};
    }
};

TEST_F(Ktx2, BothCodecsGiveTheirTexelsToTheCpu) {
    constexpr double codingError = 8;
    for (const char* name : {"quarters-etc1s", "quarters-uastc-zstd"}) {
        const Image8 image = open(fileWith(ktx2File(name))).images.at(0);
        ASSERT_EQ(image.pixels.size(), 256 * 256);
        EXPECT_TRUE(near(image.at(0, 0), {255, 0, 0}, codingError)) << name;
        EXPECT_TRUE(near(image.at(255, 0), {0, 255, 0}, codingError)) << name;
        EXPECT_TRUE(near(image.at(255, 255), {128, 128, 128}, codingError)) << name;
        EXPECT_EQ(image.at(0, 255).a, 255);
    }
    for (const char* name : {"cut-out-etc1s", "cut-out-uastc"}) {
        const Image8 image = open(fileWith(ktx2File(name))).images.at(0);
        ASSERT_EQ(glm::uvec2(image.width, image.height), glm::uvec2(18, 10));
        EXPECT_NEAR(image.at(7, 9).a, 255, codingError) << name;
        EXPECT_NEAR(image.at(17, 9).a, 0, codingError) << name;
    }
    EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(Ktx2, TwoChannelsBecomeRedAndGreenHoweverTheyAreLabelled) {
    const auto texelOf = [&](const std::string& bytes, const char* slot) {
        return open(fileWith(bytes, slot)).images.at(0).at(0, 0);
    };
    const std::string etc1s = ktx2File("normal-rrrg-etc1s");
    const std::string uastc = ktx2File("normal-rrrg-uastc");
    constexpr size_t firstChannel = 31;
    constexpr size_t secondChannel = 47;
    EXPECT_TRUE(near(texelOf(etc1s, "normalTexture"), {204, 128, 0}, 4));
    EXPECT_EQ(texelOf(uastc, "normalTexture"), glm::u8vec4(204, 128, 0, 255));
    EXPECT_EQ(texelOf(uastc, "occlusionTexture"), glm::u8vec4(204, 204, 204, 128));
    EXPECT_TRUE(near(texelOf(withDescriptorByte(etc1s, secondChannel, 4), "occlusionTexture"), {204, 128, 0}, 4));
    EXPECT_EQ(texelOf(withDescriptorByte(uastc, firstChannel, 5), "occlusionTexture"), glm::u8vec4(204, 128, 0, 255));
    EXPECT_EQ(texelOf(withDescriptorByte(uastc, firstChannel, 6), "occlusionTexture"), glm::u8vec4(204, 204, 0, 255));
}

TEST_F(Ktx2, EachDeviceGetsTheBestFormatThatItHas) {
    using enum TexelFormat;
    const std::vector all{Astc, Bc7, Etc2Rgb, Etc2Rgba};
    const Scene uastc = open(fileWith(ktx2File("cut-out-uastc")));
    const std::vector<size_t> blocks{16 * 5 * 3, 16 * 3 * 2, 16, 16, 16};  // 18x10, 9x5, 4x2, 2x1 and 1x1
    EXPECT_EQ(uploaded(uastc, all), std::pair(Astc, blocks));
    EXPECT_EQ(uploaded(uastc, {Bc7, Etc2Rgba}), std::pair(Bc7, blocks));
    EXPECT_EQ(uploaded(uastc, {Etc2Rgb, Etc2Rgba}), std::pair(Etc2Rgba, blocks));
    EXPECT_EQ(uploaded(uastc, {}), std::pair(Rgba8, std::vector<size_t>{4 * 18 * 10, 4 * 9 * 5, 32, 8, 4}));
    const Scene etc1s = open(fileWith(ktx2File("cut-out-etc1s")));
    EXPECT_EQ(uploaded(etc1s, all), std::pair(Etc2Rgba, blocks));
    EXPECT_EQ(uploaded(etc1s, {Astc}), std::pair(Astc, blocks));
    const auto [format, sizes] = uploaded(open(fileWith(ktx2File("quarters-etc1s"))), all);
    EXPECT_EQ(format, Etc2Rgb);
    EXPECT_EQ(sizes.at(0), 256 * 256 / 2);
}

TEST_F(Ktx2, MissingMipsAndChangedPixelsEndTheCompression) {
    using enum TexelFormat;
    GltfFile file = fileWith(ktx2File("quarters-uastc-zstd-no-mips"));
    const auto [format, sizes] = uploaded(open(file), {Bc7});
    EXPECT_EQ(format, Rgba8);
    EXPECT_EQ(sizes.size(), 9);
    EXPECT_THAT(std::exchange(warnings, {}), ElementsAre(HasSubstr("without mips")));

    Scene scene = open(file.set("/samplers/0/minFilter", "9729").set("/textures/0/sampler", "0"));
    EXPECT_EQ(uploaded(scene, {Bc7}), std::pair(Bc7, std::vector<size_t>{256 * 256}));
    EXPECT_THAT(warnings, IsEmpty());
    scene.images[0].at(9, 9).g = 77;
    EXPECT_EQ(uploaded(scene, {Bc7}).first, Rgba8);
}

TEST_F(Ktx2, IsPreferredToItsFallbackUnlessItIsMissing) {
    GltfFile file = fileWith(ktx2File("cut-out-uastc"));
    file.addTexture(Image8(1, 1));
    EXPECT_EQ(open(file.set("/textures/0/source", "1")).images.at(0).width, 18);
    EXPECT_EQ(open(file.set("/images/0", R"({"uri": "gone.ktx2"})")).images.at(0).width, 1);
    EXPECT_THAT(warnings, ElementsAre(AllOf(HasSubstr("gone.ktx2"), HasSubstr("fallback"))));
}

TEST_F(Ktx2, BadFilesAreRefusedWithTheirCause) {
    const std::string etc1s = ktx2File("quarters-etc1s");
    const std::string zstd = ktx2File("quarters-uastc-zstd");
    const std::vector<std::pair<std::string, std::string>> cases{
        {etc1s.substr(0, 40), "the header takes 80 bytes"},
        {etc1s.substr(0, etc1s.size() - 1), "cut short: mip level 0"},
        {patched(etc1s, vkFormatAt, 43U), "VkFormat 43"},
        {patched(etc1s, faceCountAt, 6U), "cube map"},
        {patched(etc1s, widthAt, 0U), "size is 0x256"},
        {patched(etc1s, widthAt, 1U << 30), "past the limit of 16384"},
        {patched(etc1s, levelCountAt, 10U), "cannot have 10 mip levels"},
        {patched(etc1s, firstLevelOffsetAt, ~uint64_t{0}), "mip level 0"},
        {withDescriptorByte(zstd, 12, 167), "colour model 167"},
        {patched(zstd, supercompressionAt, 3U), "supercompression scheme 3"},
        {patched(zstd, widthAt, 16384U), "16384x256 texels take"},
        {patched(zstd, wordAt(zstd, firstLevelOffsetAt + 3 * 24), 0U), "mip level 3 cannot be decoded"},
    };
    for (const auto& [bytes, cause] : cases) {
        EXPECT_THAT(refusal("a.glb", fileWith(bytes).glb()), AllOf(HasSubstr("images[0]"), HasSubstr(cause)));
    }
}

TEST_F(Ktx2, AFileWithAnyByteChangedIsRefusedOrConvertsToEveryFormat) {
    for (const char* name : {"cut-out-etc1s", "cut-out-uastc"}) {
        const std::string good = ktx2File(name);
        size_t refused = 0;
        for (size_t at = 0; at < 2 * good.size(); ++at) {
            std::string bytes = good;
            bytes[at / 2] = static_cast<char>(bytes[at / 2] ^ (at % 2 == 0 ? 0x01 : 0xC4));
            ktx2::DecodedImage image;
            try {
                image = ktx2::decodeImage(bytes, false);
            } catch (const InputError&) {
                ++refused;
                continue;
            }
            for (const TexelFormat format : image.compressed->blockFormats()) {
                EXPECT_NO_THROW((void)image.compressed->transcode(format)) << name << ", byte " << at / 2;
            }
        }
        EXPECT_GT(refused, 200) << name;
    }
}

}  // namespace
}  // namespace raygauge::test
