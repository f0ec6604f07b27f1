#pragma once

#include <filesystem>

// Keeps a program from writing over what it has read. Every file is read through readFile and written through saveFile
// or an OutputSet, so this covers textures, buffers and whatever a later format brings, with no help from its reader.
namespace raygauge {

/// Holds from now on, for the whole process. So it is a program's to call: a library's client may mean to overwrite.
void protectInputs();

void noteInput(const std::filesystem::path& file);

/// By any name, be it a symbolic link or a hard one.
[[nodiscard]] bool isInput(const std::filesystem::path& file);

/// Throws OutputError.
void requireNotInput(const std::filesystem::path& output);

}  // namespace raygauge
