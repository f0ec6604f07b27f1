#pragma once

#include <functional>
#include <optional>
#include <string_view>

namespace raygauge::obj {

inline constexpr size_t longestQuote = 40;  ///< Of a bad word, in a message.

[[nodiscard]] std::string_view trimmed(std::string_view text);

/// Accepts a leading +, and also "nan" and "inf".
[[nodiscard]] std::optional<double> parseNumber(std::string_view word);

/// The words of a statement, taken from the left.
class Words {
public:
    explicit Words(std::string_view text) : rest_(trimmed(text)) {}

    /// Whether only a comment is left, or nothing.
    [[nodiscard]] bool done() const { return rest_.empty() || rest_.front() == '#'; }
    /// For names, which may hold spaces and #.
    [[nodiscard]] std::string_view rest() const { return rest_; }
    /// The same, up to a # that stands alone: "Brick #2.png" is a file, "brick.png # worn" has a comment.
    [[nodiscard]] std::string_view fileName() const;
    /// Windows programs print NaN as -1.#IND and infinity as 1.#INF, which would read as a number and a comment.
    [[nodiscard]] bool holdsWindowsNan() const { return rest_.find("1.#") != std::string_view::npos; }
    [[nodiscard]] std::string_view peek() const { return Words(*this).next(); }

    std::string_view next();
    /// Throws InputError unless the next word is a finite number.
    double number();
    /// Takes the next word only if it is a finite number.
    std::optional<double> numberIfAny();

private:
    std::string_view rest_;
};

using StatementHandler = std::function<void(std::string_view keyword, Words& arguments, size_t line)>;

/// Walks an OBJ or MTL file, joining continued lines. Puts the line's number in front of the handler's InputErrors.
void forEachStatement(std::string_view text, const StatementHandler& handle);

}  // namespace raygauge::obj
