#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "raygauge/bench.hpp"

namespace raygauge {

/// A value for sorting and for CSV, and how it reads on a page.
struct Cell {
    Value value;
    std::string shown = std::holds_alternative<std::monostate>(value) ? "-" : text(value);
};

/// Fill it row by row. A heading that is new adds a column, and cells that a row leaves out stay empty.
class Table {
public:
    /// Starts a row. Only the page shows a highlight.
    void addRow(bool highlighted = false);
    void add(std::string_view heading, Cell cell);

    [[nodiscard]] std::string toText() const;
    [[nodiscard]] std::string toCsv() const;
    [[nodiscard]] std::string toHtml() const;
    [[nodiscard]] std::string toMarkdown() const;

private:
    struct Row {
        std::vector<Cell> cells;
        bool highlighted = false;
    };

    [[nodiscard]] bool holdsText(size_t column) const;

    std::vector<std::string> headings_;
    std::vector<Row> rows_;
};

[[nodiscard]] Cell msCell(double ms);
[[nodiscard]] Cell fixedCell(std::optional<double> value, int decimals);
[[nodiscard]] Cell countCell(uint64_t count);
/// As a percentage. Empty if there was nothing before.
[[nodiscard]] Cell changeCell(double before, double after);

/// For a terminal: a blank line, then each of the lines after `lead`. Nothing if there are none.
[[nodiscard]] std::string paragraph(std::span<const std::string> lines, std::string_view lead = {});

/// A technique's name as HTML that breaks between its overrides when it is too long.
[[nodiscard]] std::string wrappable(std::string_view text);

/// Makes any text safe in HTML or SVG, inside an element or a quoted attribute.
[[nodiscard]] std::string escaped(std::string_view text);

/// The same for Markdown, inside a line or a table's cell.
[[nodiscard]] std::string markdownText(std::string_view text);

}  // namespace raygauge
