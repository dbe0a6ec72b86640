package engine

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

// tileSymbols is indexed by Tile.
const tileSymbols = "012345678.F*X!"

// Text gives the view as position text: a line with the spec and the status,
// if any, then one line a row.
func (v View) Text(status string) string {
	var b strings.Builder
	b.Grow(len(v.Tiles) + v.Rows + len(status) + len("30x24/719 "))
	b.WriteString(v.String())
	if status = strings.Join(strings.Fields(status), " "); status != "" {
		b.WriteString(" " + status)
	}
	for i, tile := range v.Tiles {
		if i%v.Columns == 0 {
			b.WriteByte('\n')
		}
		b.WriteByte(tileSymbols[tile])
	}
	return b.String()
}

var positionHeading = regexp.MustCompile(`^\s*(\d{1,4})\s*[xX×]\s*(\d{1,4})\s*/\s*(\d{1,4})(\s|$)`)

// pastedMarkup is a terminal's colour code, or a chat message's code fence.
var pastedMarkup = regexp.MustCompile("\x1b\\[[0-9;]*m|(?m:^```[a-z]*$)|```")

// ParsePosition reads position text. It tolerates any line ending, a byte
// order mark, blank lines, spaces between cells, lower case, colour codes and
// code fences. An error names the line.
func ParsePosition(text string) (View, error) {
	var v View
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	text = pastedMarkup.ReplaceAllString(text, "")
	for i, line := range strings.Split(strings.Map(plainRune, text), "\n") {
		var err error
		switch {
		case strings.TrimSpace(line) == "":
		case v.Columns == 0:
			v.Spec, err = parseHeading(line)
		default:
			err = v.appendRow(line)
		}
		if err != nil {
			return View{}, fmt.Errorf("line %d: %w", i+1, err)
		}
	}
	if v.Columns == 0 {
		return View{}, errors.New("no position: expected a first line such as 9x9/10, then one line a row")
	}
	if len(v.Tiles) < v.Cells() {
		return View{}, fmt.Errorf("the first line promises %d rows, but %d follow", v.Rows, len(v.Tiles)/v.Columns)
	}
	return v, nil
}

func parseHeading(line string) (Spec, error) {
	found := positionHeading.FindStringSubmatch(line)
	if found == nil {
		return Spec{}, fmt.Errorf("expected COLUMNSxROWS/MINES, such as 9x9/10, but found %.30q", line)
	}
	var numbers [3]int
	for i := range numbers {
		numbers[i], _ = strconv.Atoi(found[i+1]) // the pattern admits only short runs of digits
	}
	spec := Spec{Size{numbers[0], numbers[1]}, numbers[2]}
	return spec, spec.Validate()
}

func (v *View) appendRow(line string) error {
	row := len(v.Tiles) / v.Columns
	if row == v.Rows {
		return fmt.Errorf("the first line promises %d rows, but more follow", v.Rows)
	}
	// Word processors and phones turn three dots into an ellipsis.
	symbols := []rune(strings.ReplaceAll(strings.Join(strings.Fields(line), ""), "…", "..."))
	for column, symbol := range symbols {
		tile := strings.IndexRune(tileSymbols, unicode.ToUpper(symbol))
		if tile < 0 {
			return fmt.Errorf("%v is %q, but a cell is one of %q", Cell{column, row}, symbol, tileSymbols)
		}
		v.Tiles = append(v.Tiles, Tile(tile))
	}
	if len(symbols) != v.Columns {
		return fmt.Errorf("row %d has %d cells, but the first line promises %d", row+1, len(symbols), v.Columns)
	}
	return nil
}
