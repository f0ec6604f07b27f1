#pragma once

#include <string>
#include <string_view>

namespace raygauge {

/// Text that a terminal shows and does not obey. Control characters, and those that reorder a line, become \u001b and
/// the like, which inside a JSON string still means the same. The characters in `kept` stay as they are.
[[nodiscard]] std::string printable(std::string_view text, std::string_view kept = {});

}  // namespace raygauge
