#include "io/obj/statements.hpp"

#include <algorithm>
#include <charconv>

#include "scene/validate.hpp"

namespace raygauge::obj {
namespace {

bool isBlank(char letter) {
    return static_cast<uint8_t>(letter) <= ' ';
}

/// Lines end in LF, CR LF or CR.
std::string_view takeLine(std::string_view& text) {
    const auto* end = std::ranges::find_if(text, [](char letter) { return letter == '\n' || letter == '\r'; });
    const std::string_view line(text.begin(), end);
    text.remove_prefix(line.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<size_t>(text.size(), 1));
    return trimmed(line);
}

/// The backslash must stand alone or follow a number: a Windows folder, as in "map_Kd C:\maps\", ends in one too.
bool isContinued(std::string_view line) {
    if (!line.ends_with('\\')) return false;
    const std::string_view lastWord = line.substr(line.find_last_of(" \t") + 1);
    return lastWord.find_first_not_of("0123456789+-.eE/") == lastWord.size() - 1;
}

}  // namespace

std::string_view trimmed(std::string_view text) {
    while (!text.empty() && isBlank(text.front())) text.remove_prefix(1);
    while (!text.empty() && isBlank(text.back())) text.remove_suffix(1);
    return text;
}

std::optional<double> parseNumber(std::string_view word) {
    if (word.starts_with('+')) word.remove_prefix(1);
    double number = 0.0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
    return error == std::errc() && end == word.data() + word.size() ? std::optional(number) : std::nullopt;
}

std::string_view Words::fileName() const {
    for (Words words(*this); !words.rest_.empty();) {
        const std::string_view word(words.rest_.begin(), std::ranges::find_if(words.rest_, isBlank));
        if (word == "#") return trimmed({rest_.begin(), word.begin()});
        words = Words(words.rest_.substr(word.size()));
    }
    return rest_;
}

std::string_view Words::next() {
    const std::string_view word(rest_.begin(), std::ranges::find_if(rest_, isBlank));
    rest_ = trimmed(rest_.substr(word.size()));
    if (word.find('#') != std::string_view::npos) rest_ = {};
    return word.substr(0, word.find('#'));
}

double Words::number() {
    require(!done(), "a number is missing");
    const std::string_view word = next();
    const std::optional<double> number = parseNumber(word);
    if (number && isSane(*number)) return *number;
    const std::string_view quote = word.substr(0, longestQuote);
    require(!number, "{} is not finite, or is beyond {:g}", quote, limits::magnitude);
    refuse("\"{}\" is not a number{}", quote,
           word.find(',') != std::string_view::npos ? "; decimals take a point" : "");
}

std::optional<double> Words::numberIfAny() {
    const std::optional<double> number = parseNumber(peek());
    if (!number || !isSane(*number)) return std::nullopt;
    next();
    return number;
}

void forEachStatement(std::string_view text, const StatementHandler& handle) {
    constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";
    if (text.starts_with(byteOrderMark)) text.remove_prefix(byteOrderMark.size());
    require(trimmed(text).find('\0') == std::string_view::npos,
            "it is not ASCII or UTF-8 text; if it is UTF-16, save it as UTF-8");

    std::string joined;
    for (size_t line = 1; !text.empty(); ++line) {
        std::string_view statement = takeLine(text);
        if (statement.empty() || statement.front() == '#') continue;
        if (isContinued(statement)) {
            for (joined = statement; isContinued(joined); ++line) {
                joined.back() = ' ';
                joined += takeLine(text);
            }
            statement = joined;
        }
        Words words(statement);
        const std::string_view keyword = words.next();
        within([&] { return fmt::format("line {}", line); }, [&] { handle(keyword, words, line); });
    }
}

}  // namespace raygauge::obj
