#include "base/cache_file.hpp"

#include <cerrno>
#include <fstream>
#include <random>

namespace raygauge {

std::string readCacheFile(const std::filesystem::path& file) {
    std::error_code error;
    const uintmax_t size = std::filesystem::file_size(file, error);
    if (error) return {};
    std::string bytes(size, '\0');
    std::ifstream stream(file, std::ios::binary);
    return stream.read(bytes.data(), static_cast<std::streamsize>(size)) ? bytes : std::string();
}

std::error_code writeCacheFile(const std::filesystem::path& file, std::string_view bytes) {
    std::error_code error;
    std::filesystem::create_directories(file.parent_path(), error);
    if (error) return error;

    std::filesystem::path partial = file;
    partial += "." + std::to_string(std::random_device()()) + ".part";
    std::ofstream stream(partial, std::ios::binary);
    stream.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
    stream.close();
    if (stream) {
        std::filesystem::rename(partial, file, error);
    } else {
        error = {errno, std::generic_category()};
    }
    if (std::error_code ignored; error) std::filesystem::remove(partial, ignored);
    return error;
}

}  // namespace raygauge
