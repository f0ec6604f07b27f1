#include "remote/launch.hpp"

#include <algorithm>

#include "base/cache_file.hpp"
#include "base/require.hpp"
#include "base/text.hpp"
#include "remote/runners.hpp"
#include "wire/codec.hpp"
#include "wire/messages.hpp"

namespace raygauge::remote {
namespace {

constexpr std::string_view platformWord = "raygauge-platform";
constexpr std::string_view sendWord = "raygauge-send";

/// Reads up to a line that starts with one of these words. A login script may print anything before it.
std::string skipBanner(wire::Link& link, const Options& options, std::initializer_list<std::string_view> words) {
    constexpr size_t longestBanner = size_t{64} << 10U;
    const auto end = std::chrono::steady_clock::now() + std::chrono::duration<double>(options.timeoutSeconds);
    std::string first;
    for (size_t skipped = 0;;) {
        std::string line = link.readLine();
        if (std::ranges::any_of(words, [&](std::string_view word) { return line.starts_with(word); })) {
            if (!first.empty()) options.warn(fmt::format("passed over what the login printed: \"{}\"", first));
            return line;
        }
        if (first.empty()) first = line.substr(0, 80);
        skipped += line.size() + 1;
        if (skipped > longestBanner || std::chrono::steady_clock::now() > end)
            throw DeviceError(fmt::format("it keeps printing, and starts no runner: \"{}\"", first));
    }
}

std::string askPlatform(wire::Link& link, const Options& options) {
    const std::string line = skipBanner(link, options, {platformWord});
    const std::vector<std::string_view> words = split(line, " ");
    wire::expect(words.size() == 3, "its shell does not say what machine it is");
    return platformOf(words[1], words[2]);
}

}  // namespace

std::string launchScript(const Target& target) {
    // The copy gets its name only once it is whole. The shell outlives the runner, so that a crash shows in the status.
    std::string script = fmt::format(R"sh(
folder="${{RAYGAUGE_RUNNER_DIR:-{0}}}";
echo; echo {1} $(test -e /system/bin/app_process && echo Android || uname -s) $(uname -m);
read name size || exit;
runner="$folder/store/$name";
if test ! -x "$runner" || test $(wc -c < "$runner") -ne $size; then
mkdir -p "$folder/store" || exit;
echo {2};
head -c $size > "$runner.$$" && test $(wc -c < "$runner.$$") -eq $size && chmod 700 "$runner.$$" &&
mv "$runner.$$" "$runner" || {{ rm -f "$runner.$$"; exit 1; }};
fi;
touch "$runner"; "$runner" "$folder"; exit $?)sh",
                                     target.defaultFolder(), platformWord, sendWord);
    std::ranges::replace(script, '\n', ' ');
    return script;
}

void launch(wire::Link& link, const Options& options) {
    const std::string platform = askPlatform(link, options);
    const std::filesystem::path file = options.runner.empty() ? findRunner(platform) : options.runner;
    const std::string program = readCacheFile(file);
    require(!program.empty(), "the runner {} is empty, or cannot be read", file.string());
    link.write(
        fmt::format("runner-{:016x}{} {}\n", wire::contentHash(program), programSuffix(platform), program.size()));

    std::string line = skipBanner(link, options, {sendWord, wire::greetingWord});
    if (line == sendWord) {
        options.progress(fmt::format("Sending the runner for {}: {:.1f} MiB", platform, program.size() / 0x1p20));
        link.write(program);
        line = skipBanner(link, options, {wire::greetingWord});
    }
    if (line != wire::greeting()) {
        throw DeviceError(fmt::format(R"({} is of another version: it is "{}", and this program needs "{}". {})",
                                      file.string(), line, wire::greeting(), howToBuild(platform)));
    }
}

}  // namespace raygauge::remote
