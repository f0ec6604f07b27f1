#include "timing/sysfs.hpp"

#include <algorithm>
#include <fstream>

namespace raygauge::sysfs {

namespace fs = std::filesystem;

std::vector<fs::path> entries(const fs::path& folder, std::string_view prefix) {
    std::vector<fs::path> found;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
        if (entry->path().filename().string().starts_with(prefix)) found.push_back(entry->path());
    }
    std::ranges::sort(found);
    return found;
}

std::string firstLine(const fs::path& file, const std::string& fallback) {
    std::ifstream stream(file);
    std::string line;
    return std::getline(stream, line) && !line.empty() ? line : fallback;
}

std::optional<double> number(const fs::path& file, double scale) {
    std::ifstream stream(file);
    double value = 0.0;
    return stream >> value ? std::optional(value * scale) : std::nullopt;
}

}  // namespace raygauge::sysfs
