#pragma once

#include <string>
#include <string_view>
#include <vector>

// What the mutation test and the fuzzer share for the stream between the desk and a runner.
namespace raygauge::test {

/// The first byte of an input says what the rest is.
enum class StreamInput : char { ToRunner, ToDesk, Scene, Framed };

/// Valid inputs, with every kind of message among them.
[[nodiscard]] std::vector<std::string> streamSeeds();

/// Reads the input, or returns false if it is refused. Any exception is a fault, as is a value that is read and then
/// not written back as the same bytes.
[[nodiscard]] bool tryStream(std::string_view input);

}  // namespace raygauge::test
