#include "report/table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/printable.hpp"
#include "measure/words.hpp"

namespace raygauge {
namespace {

/// Beyond this, a technique's spelling would push its figures off a terminal's edge.
constexpr size_t widestFirstColumn = 32;

std::string csvText(std::string_view text) {
    // A spreadsheet would run these as a formula. The apostrophe is its mark for "this is text".
    const size_t first = text.find_first_not_of(' ');
    const bool formula = first != std::string_view::npos && text.find_first_of("=+-@\t\r") == first;
    std::string field = formula ? "'" : "";
    for (const char letter : text) field.append(letter == '"' ? 2 : 1, letter);
    return field.find_first_of(",;\"\t\r\n") != std::string::npos ? '"' + field + '"' : field;
}

std::string csvField(const Value& value) {
    if (std::holds_alternative<std::monostate>(value)) return {};
    return std::holds_alternative<std::string>(value) ? csvText(text(value)) : text(value);
}

size_t codePoints(std::string_view utf8) {
    return static_cast<size_t>(std::ranges::count_if(utf8, [](unsigned char byte) { return (byte & 0xC0U) != 0x80; }));
}

}  // namespace

void Table::addRow(bool highlighted) {
    rows_.push_back({std::vector<Cell>(headings_.size()), highlighted});
}

void Table::add(std::string_view heading, Cell cell) {
    const auto column = static_cast<size_t>(std::ranges::find(headings_, heading) - headings_.begin());
    if (column == headings_.size()) {
        headings_.emplace_back(heading);
        for (Row& row : rows_) row.cells.emplace_back();
    }
    rows_.back().cells[column] = std::move(cell);
}

bool Table::holdsText(size_t column) const {
    return std::ranges::any_of(rows_,
                               [&](auto& row) { return std::holds_alternative<std::string>(row.cells[column].value); });
}

std::string Table::toText() const {
    std::vector<std::string> lines(rows_.size() + 1);
    std::vector<std::string> titles(lines.size());  // first cells that are so long as to get a line of their own
    for (size_t column = 0; column < headings_.size(); ++column) {
        std::vector<std::string> entries{printable(headings_[column])};
        for (const Row& row : rows_) {
            std::string entry = printable(row.cells[column].shown);
            if (column == 0 && codePoints(entry) > widestFirstColumn)
                titles[entries.size()] = std::exchange(entry, "") + '\n';
            entries.push_back(std::move(entry));
        }
        const size_t width = codePoints(std::ranges::max(entries, {}, codePoints));
        const bool left = holdsText(column);
        for (size_t line = 0; line < lines.size(); ++line) {
            const std::string gap(width - codePoints(entries[line]), ' ');
            lines[line] += fmt::format("{}{}{}  ", left ? "" : gap, entries[line], left ? gap : "");
        }
    }
    std::string result;
    for (size_t line = 0; line < lines.size(); ++line) {
        result += titles[line] + lines[line].substr(0, lines[line].find_last_not_of(' ') + 1) + '\n';
    }
    return result;
}

std::string Table::toCsv() const {
    std::string csv;
    const auto addLine = [&](const auto& field) {
        for (size_t column = 0; column < headings_.size(); ++column) csv += (column > 0 ? "," : "") + field(column);
        csv += '\n';
    };
    addLine([&](size_t column) { return csvText(headings_[column]); });
    for (const Row& row : rows_) addLine([&](size_t column) { return csvField(row.cells[column].value); });
    return csv;
}

std::string Table::toHtml() const {
    std::vector<std::string_view> classes;
    std::string html = "<div class='scroll'><table class='sortable'>\n<thead><tr>";
    for (size_t column = 0; column < headings_.size(); ++column) {
        classes.emplace_back(holdsText(column) ? " class='text'" : "");
        html += fmt::format("<th{}><button>{}</button></th>", classes.back(), escaped(headings_[column]));
    }
    html += "</tr></thead><tbody>\n";
    for (const Row& row : rows_) {
        html += row.highlighted ? "<tr class='best'>" : "<tr>";
        for (size_t column = 0; column < headings_.size(); ++column) {
            const Cell& cell = row.cells[column];
            html += fmt::format("<td{} data-value='{}'>{}</td>", classes[column], escaped(text(cell.value)),
                                column == 0 ? wrappable(cell.shown) : escaped(cell.shown));
        }
        html += "</tr>\n";
    }
    return html + "</tbody></table></div>\n";
}

std::string Table::toMarkdown() const {
    std::string markdown;
    const auto addLine = [&](const auto& field) {
        for (size_t column = 0; column < headings_.size(); ++column) markdown += "| " + field(column) + " ";
        markdown += "|\n";
    };
    addLine([&](size_t column) { return markdownText(headings_[column]); });
    addLine([&](size_t column) { return std::string(holdsText(column) ? "---" : "--:"); });
    for (const Row& row : rows_) addLine([&](size_t column) { return markdownText(row.cells[column].shown); });
    return markdown;
}

Cell msCell(double ms) {
    return {ms, formatMs(ms)};
}

Cell fixedCell(std::optional<double> value, int decimals) {
    return value ? Cell{*value, fmt::format("{:.{}f}", *value, decimals)} : Cell{};
}

Cell countCell(uint64_t count) {
    return {static_cast<int64_t>(count)};
}

Cell changeCell(double before, double after) {
    if (before == 0) return {};
    return {after / before - 1, fmt::format("{:+.1f}%", 100 * (after / before - 1))};
}

std::string paragraph(std::span<const std::string> lines, std::string_view lead) {
    std::string result = lines.empty() ? "" : "\n";
    for (const std::string& line : lines) result += fmt::format("{}{}\n", lead, printable(line));
    return result;
}

std::string markdownText(std::string_view text) {
    std::string result;
    for (const char letter : printable(text)) {
        if (std::string_view("\\`*_[]<>|&~$#!").find(letter) != std::string_view::npos) result += '\\';
        result += letter;
        if (letter == '@') result += "&#8203;";  // or a pull request would notify whoever has that name
    }
    return result;
}

std::string wrappable(std::string_view text) {
    std::string html;
    for (size_t start = 0; start < text.size();) {
        const size_t end = std::min(text.find('+', start + 1), text.size());
        html += fmt::format("<span class='{}'>{}</span>", start == 0 ? "part" : "part override",
                            escaped(text.substr(start, end - start)));
        start = end;
    }
    return html;
}

std::string escaped(std::string_view text) {
    std::string result;
    for (const char letter : text) {
        switch (letter) {
            case '&': result += "&amp;"; break;
            case '<': result += "&lt;"; break;
            case '>': result += "&gt;"; break;
            case '"': result += "&quot;"; break;
            case '\'': result += "&#39;"; break;
            default: result += letter;
        }
    }
    return result;
}

}  // namespace raygauge
