#include <fmt/core.h>
#include <stb_image_write.h>

#include "io/codecs.hpp"
#include "io/disk.hpp"
#include "tests/io/file_test.hpp"
#include "tests/support/file_size_limit.hpp"

namespace raygauge::test {
namespace {

using glm::vec4;
using testing::Each, testing::ElementsAre, testing::HasSubstr, testing::ThrowsMessage;
using namespace std::string_literals;

class ImageFiles : public FileTest {
protected:
    [[nodiscard]] auto skyLoader(const std::string& name) const {
        return [file = folder / name] { return loadSky(file); };
    }
};

TEST_F(ImageFiles, PfmAndExrHoldRadianceUntouched) {
    Image image(3, 2);
    for (size_t i = 0; i < image.pixels.size(); ++i)
        image.pixels[i] = vec4(1e6F + static_cast<float>(i), 1e-7F, 0.3F, 1);
    for (const char* name : {"a.pfm", "new/a.EXR"}) {
        saveImage(folder / name, image, 3.0F);
        const Image loaded = loadImage(folder / name);
        EXPECT_EQ(loaded.width, 3U);
        EXPECT_EQ(loaded.pixels, image.pixels);
    }
}

TEST_F(ImageFiles, PfmRowsRunFromTheBottomInEitherByteOrder) {
    folder.write("big.pfm", "Pf\n1 2\n1.0\n\x3f\x80\0\0\x40\0\0\0"s);
    folder.write("little.pfm", "Pf\r\n1 2\r\n-1.0\r\n\0\0\x80\x3f\0\0\0\x40"s);
    for (const char* name : {"big.pfm", "little.pfm"}) {
        EXPECT_THAT(loadImage(folder / name).pixels, ElementsAre(vec4(2, 2, 2, 1), vec4(1)));
    }
}

TEST_F(ImageFiles, PngIsToneMappedAndReadAsSrgb) {
    const Image radiance(2, 1, vec4(0.1F, 0.2F, 0.3F, 0));
    saveImage(folder / "a.png", radiance, 1.0F);
    EXPECT_EQ(loadImage8(folder / "a.png").pixels, toneMap(radiance, 1.0F).pixels);
    savePng(folder / "a.png", Image8(1, 1, {128, 0, 0, 255}));
    EXPECT_NEAR(loadImage(folder / "a.png").pixels[0].r, 0.21586, 1e-5);
}

TEST_F(ImageFiles, PngKeepsEveryByteOfAnyShape) {
    for (const auto& [width, height] : {std::pair{1U, 1U}, {1U, 700U}, {700U, 1U}, {301U, 203U}}) {
        Image8 picture(width, height);
        uint32_t noise = 1;
        for (glm::u8vec4& pixel : picture.pixels) pixel = std::bit_cast<glm::u8vec4>(noise *= 2'654'435'761U);
        savePng(folder / "a.png", picture);
        const Image8 loaded = loadImage8(folder / "a.png");
        EXPECT_EQ(loaded.width, width);
        EXPECT_EQ(loaded.pixels, picture.pixels);
    }
}

TEST_F(ImageFiles, AFailedWriteKeepsTheOldFileAndLeavesNoOther) {
    folder.write("a.txt", "old");
    {
        const FileSizeLimit limit(8);
        EXPECT_THROW(saveFile(folder / "a.txt", "more than eight bytes"), OutputError);
    }
    EXPECT_THROW(saveImage(folder / "a.jpg", Image(1, 1), 0.0F), OutputError);

    EXPECT_EQ(readFile(folder / "a.txt"), "old");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

TEST_F(ImageFiles, AFullDiskIsCalledThat) {
    if (!std::filesystem::is_character_file("/dev/full")) GTEST_SKIP() << "needs /dev/full";
    EXPECT_THAT([] { saveFile("/dev/full", "x"); },
                ThrowsMessage<OutputError>(HasSubstr("/dev/full: the disk is full")));
}

TEST_F(ImageFiles, PanoramasAreReadAndMadeSafe) {
    folder.write("sky.HDR", "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n\x80\x40\x20\x82\x80\x40\x20\x82");
    EXPECT_THAT(std::get<PanoramaSky>(loadSky(folder / "sky.HDR")).radiance.pixels, Each(vec4(2, 1, 0.5, 1)));
    saveImage(folder / "sky.exr", Image(2, 1, vec4(-0.01F, INFINITY, NAN, 1)), 0.0F);
    EXPECT_THAT(std::get<PanoramaSky>(loadSky(folder / "sky.exr")).radiance.pixels, Each(vec4(0, 65504, 0, 1)));
}

TEST_F(ImageFiles, BadPanoramasAreRefused) {
    const std::string header = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n";
    saveImage(folder / "whole.exr", Image(64, 32, vec4(1)), 0.0F);
    const std::string exr = readFile(folder / "whole.exr");
    const std::vector<std::array<std::string, 3>> cases{
        {"a.hdr", header + "-Y 10000 +X 20000\n", "past the limit"},
        {"a.hdr", header + "-Y 2 +X 2\n\x80\x40\x20\x82", "cut short"},
        {"a.hdr", header + "-Y 1 +X 8\n\x02\x02\0\x08\x88\x01"s, "cut short"},
        {"a.exr", exr.substr(0, exr.size() - 20), "damaged"},
        {"a.exr", "text", "not an OpenEXR image"},
        {"a.pfm", "PF\n9000 9000\n-1\n", "cut short"},
    };
    for (const auto& [name, bytes, message] : cases) {
        folder.write(name, bytes);
        EXPECT_THAT(skyLoader(name), ThrowsMessage<InputError>(AllOf(HasSubstr(name), HasSubstr(message))));
    }
}

TEST_F(ImageFiles, CubeFacesGoByTheUsualNames) {
    const std::vector<std::array<const char*, 6>> sets{
        {"PosX", "NEGX", "posy", "negy", "posz", "negz"},
        {"px", "nx", "py", "ny", "pz", "nz"},
        {"Day_Right", "Day_Left", "Day_Top", "Day_Bottom", "Day_Front", "Day_Back"},
        {"pos-x", "neg-x", "pos-y", "neg-y", "pos-z", "neg-z"},
    };
    for (const auto& names : sets) {
        for (size_t face = 0; face < 6; ++face) {
            saveImage(folder / fmt::format("{}/{}.PFM", names[0], names[face]),
                      Image(2, 2, vec4(static_cast<float>(face))), 0);
        }
        const auto cube = std::get<CubeSky>(loadSky(folder / names[0]));
        for (size_t face = 0; face < 6; ++face) EXPECT_EQ(cube.faces[face].pixels.at(0).r, face) << names[face];
    }
    savePng(folder / "px/ny.png", Image8(2, 1));
    EXPECT_THAT(skyLoader("px"), ThrowsMessage<InputError>(HasSubstr("both ny.PFM and ny.png")));
    std::filesystem::remove(folder / "px/ny.PFM");
    EXPECT_THAT(skyLoader("px"), ThrowsMessage<InputError>(HasSubstr("ny.png: it is 2x1")));
    std::filesystem::remove(folder / "px/ny.png");
    EXPECT_THAT(skyLoader("px"), ThrowsMessage<InputError>(HasSubstr("no image for the face \"ny\"")));
}

TEST_F(ImageFiles, EachFormatIsReadWholeOrRefused) {
    constexpr int side = 32;
    const Image8 white(side, side, glm::u8vec4(255));
    const auto append = [](void* text, void* data, int size) {
        static_cast<std::string*>(text)->append(static_cast<const char*>(data), static_cast<size_t>(size));
    };
    std::array<std::string, 4> files{encodePng(white)};
    stbi_write_jpg_to_func(append, &files[1], side, side, 4, white.pixels.data(), 100);
    stbi_write_bmp_to_func(append, &files[2], side, side, 4, white.pixels.data());
    stbi_write_tga_to_func(append, &files[3], side, side, 4, white.pixels.data());
    for (const std::string& whole : files) {
        EXPECT_EQ(decodeImage8(whole).pixels, white.pixels);
        EXPECT_THAT([&] { return decodeImage8(whole.substr(0, whole.size() - 10)); },
                    ThrowsMessage<InputError>(HasSubstr("cut short")));
    }
    EXPECT_THAT([] { return decodeImage8(pngHeader(16'384, 16'384)); },
                ThrowsMessage<InputError>(HasSubstr("41 bytes cannot hold 268435456 pixels")));
}

}  // namespace
}  // namespace raygauge::test
