package read

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/minesweeper/minesweeper/engine"
)

// rowLines gives the lines that are not blank, with one row to a line
// even where the text is a JSON list, a Markdown table or has / between rows.
func rowLines(text []string) ([]textLine, error) {
	var lines []textLine
	for i, line := range text {
		if strings.TrimSpace(line) != "" && !tableRule.MatchString(line) {
			lines = append(lines, textLine{i + 1, line})
		}
	}
	var rows []textLine
	for i, line := range lines {
		switch {
		case strings.HasPrefix(strings.TrimSpace(line.text), "["):
			listed, err := jsonRows(strings.Join(text[line.number-1:], "\n"), line.number)
			return append(rows, listed...), err
		case i == 0 && len(lines) > 1 && heading.MatchString(strings.TrimSpace(line.text)):
			rows = append(rows, line)
		default:
			rows = append(rows, slashedRows(line)...)
		}
	}
	return rows, nil
}

var (
	// tableRule is the line under a Markdown table's first row. In "|-|-|" the dashes are cells.
	tableRule = regexp.MustCompile(`^\s*\|?(?:\s*(?::-+:?|-+:|--+)\s*\|)+\s*(?::-+:?|-+:|--+)\s*\|?\s*$`)
	// leadingSpec is a heading on the same line as the rows.
	leadingSpec = regexp.MustCompile(`^\s*(\d{1,2}[xX×]\d{1,2}[/xX×]\d{1,3})(?:[/\s]+(.*))?$`)
)

func slashedRows(line textLine) []textLine {
	var rows []textLine
	for part := range strings.SplitSeq(line.text, "/") {
		if strings.TrimSpace(part) != "" {
			rows = append(rows, textLine{line.number, part})
		}
	}
	isUneven := slices.ContainsFunc(rows, func(row textLine) bool { return widthOf(row) != widthOf(rows[0]) })
	if found := leadingSpec.FindStringSubmatch(line.text); found != nil && isUneven {
		return append([]textLine{{line.number, found[1]}}, slashedRows(textLine{line.number, found[2]})...)
	}
	return rows
}

// jsonRows reads a list of rows, each a list of numbers and strings.
func jsonRows(text string, line int) ([]textLine, error) {
	var list [][]json.RawMessage
	if err := json.Unmarshal([]byte(text), &list); err != nil {
		return nil, refuse(ErrNoBoard, "line %d: expected a JSON list of rows, each a list of cells: %v", line, err)
	}
	rows := make([]textLine, len(list))
	for row, cells := range list {
		rows[row].number = line
		var symbols strings.Builder
		for column, cell := range cells {
			symbol := strings.Trim(string(cell), `"`)
			if at := (engine.Cell{Column: column, Row: row}); utf8.RuneCountInString(symbol) != 1 || !strings.Contains(cellSymbols, symbol) {
				return nil, refuse(&CellError{at}, "%v is %.40s, but a cell is one of %q", at, cell, cellSymbols)
			}
			symbols.WriteString(symbol)
		}
		rows[row].text = symbols.String()
	}
	return rows, nil
}
