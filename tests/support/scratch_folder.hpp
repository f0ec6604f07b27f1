#pragma once

#include <cstdlib>
#include <filesystem>
#include <string>
#include <system_error>

#include "raygauge/files.hpp"

namespace raygauge::test {

/// An empty folder that is removed with all that is put in it.
class ScratchFolder {
public:
    ScratchFolder() {
        std::string pattern = (std::filesystem::temp_directory_path() / "raygauge-XXXXXX").string();
        if (::mkdtemp(pattern.data()) == nullptr) throw std::system_error(errno, std::generic_category());
        path_ = pattern;
    }
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(path_, ignored);
    }

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    std::filesystem::path operator/(const std::filesystem::path& name) const { return path_ / name; }

    void write(const std::filesystem::path& name, std::string_view bytes) const { saveFile(path_ / name, bytes); }

private:
    std::filesystem::path path_;
};

}  // namespace raygauge::test
