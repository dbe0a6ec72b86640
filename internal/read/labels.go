package read

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/minesweeper/minesweeper/engine"
)

// A textLine is a line of pasted text that is not blank.
type textLine struct {
	number int // from 1
	text   string
}

// mostInACorner is the highest number that a corner cell can show. A run of numbers that ends higher must be labels.
const mostInACorner = 3

var errLabelsOrCells = refuse(ErrAmbiguous, "the text has two readings: the numbers along its edge could be labels or cells. Start it with the size and mines, as in 9x9/10")

// withoutLabels takes off the column labels and the row numbers, if there are any. size is zero unless the text states it.
func withoutLabels(lines []textLine, size engine.Size) ([]textLine, error) {
	lines = slices.DeleteFunc(lines, func(line textLine) bool { return ruler.MatchString(line.text) })
	if len(lines) < engine.MinSide {
		return lines, nil
	}
	if rows, _, numbered := withoutRowNumbers(lines[1:]); numbered && len(rows) >= engine.MinSide {
		if _, labelled := columnLabels(lines[0].text, widthOf(rows[0])); labelled {
			return rows, nil
		}
	}
	if rows, last, numbered := withoutRowNumbers(lines); numbered {
		return labelsOrCells(lines, rows, last, size)
	}
	if last, labelled := columnLabels(lines[0].text, widthOf(lines[1])); labelled && len(lines) > engine.MinSide {
		return labelsOrCells(lines, lines[1:], last, size)
	}
	return lines, nil
}

// labelsOrCells chooses between the lines with and without a run of numbers along one edge.
func labelsOrCells(with, without []textLine, last int, size engine.Size) ([]textLine, error) {
	switch {
	case last > mostInACorner, size == engine.Size{Columns: widthOf(without[0]), Rows: len(without)}:
		return without, nil
	case size == engine.Size{}:
		return nil, errLabelsOrCells
	}
	return with, nil
}

func widthOf(line textLine) int { return len(symbolsOf(line.text)) }

var (
	ruler       = regexp.MustCompile(`^[\s|-]*\+[\s|+-]*$`)
	numberedRow = regexp.MustCompile(`^[\s|]*(\d{1,2})(?:\s*[|:,;)]|\s)\s*([^\s,;].*)$`)
)

// withoutRowNumbers reports whether the lines are numbered from 0 or 1, and gives the last number.
func withoutRowNumbers(lines []textLine) (rows []textLine, last int, numbered bool) {
	for i, line := range lines {
		found := numberedRow.FindStringSubmatch(line.text)
		if found == nil {
			return nil, 0, false
		}
		label := number(found[1])
		if i == 0 && label > 1 || i > 0 && label != last+1 {
			return nil, 0, false
		}
		rows, last = append(rows, textLine{line.number, found[2]}), label
	}
	return rows, last, true
}

// columnLabels reports whether a line counts that many columns, in letters or
// from 0 or 1, and gives the last number. Past 9, a label may be its last digit alone.
func columnLabels(line string, columns int) (last int, labelled bool) {
	line = strings.ToUpper(cellSeparator.ReplaceAllString(strings.Join(strings.Fields(line), ""), ""))
	const letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	if len(line) == columns && strings.HasPrefix(letters, line) {
		return len(letters), true
	}
	for first := range 2 {
		var whole, units strings.Builder
		for label := first; label < first+columns; label++ {
			whole.WriteString(strconv.Itoa(label))
			units.WriteString(strconv.Itoa(label % 10))
		}
		if line == whole.String() || line == units.String() {
			return first + columns - 1, true
		}
	}
	return 0, false
}
