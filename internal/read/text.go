package read

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/minesweeper/minesweeper/engine"
)

// A grid is pasted text cut into cells, before its symbols are given a meaning.
type grid struct {
	rows      []gridRow
	size      engine.Size // zero unless the text states it
	mines     int         // noCount unless the text gives it
	hasStatus bool        // words follow the heading, as they do in our alt text
}

type gridRow struct {
	line    int // in the text, from 1
	symbols []rune
}

const noCount = -1

// MaxTextBytes is far beyond the largest position, however it is spaced.
const MaxTextBytes = 1 << 20

var errTextTooLong = refuse(ErrFileTooLarge, "over %d bytes, which is too long for a position", MaxTextBytes)

// Text reads a whole board in our notation or another. It does not judge the game: see Position.Check.
func Text(text string) (Position, error) { return parseText(text, noCount) }

// TextWithTotal is Text for a board whose total of mines is known, which can settle a doubtful notation.
func TextWithTotal(text string, mines int) (Position, error) { return parseText(text, max(mines, 0)) }

func parseText(text string, mines int) (Position, error) {
	if len(text) > MaxTextBytes {
		return Position{}, errTextTooLong
	}
	lines, toGrid := plainLines(text), textGrid
	isEmoji := slices.ContainsFunc(lines, isEmojiRow)
	if isEmoji {
		toGrid = emojiGrid
	}
	g, err := toGrid(lines)
	if err != nil {
		return Position{}, err
	}
	if err := g.settleSpec(mines); err != nil {
		return Position{}, err
	}
	if isEmoji {
		return g.position(reading{})
	}
	return g.onlyReading()
}

var (
	colourOrFence = regexp.MustCompile("\x1b\\[[0-9;]*m|(?m:^```[a-z]*$)|```")
	quoteMark     = regexp.MustCompile(`(?m)^>+ `)
)

// plainLines undoes what terminals, chats and keyboards do to text.
func plainLines(text string) []string {
	text = strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Cf, unicode.Variation_Selector) {
			return -1
		}
		return r
	}, norm.NFKC.String(text))
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	return strings.Split(quoteMark.ReplaceAllString(colourOrFence.ReplaceAllString(text, ""), ""), "\n")
}

// heading is ours, "9x9/10 status"; JSMinesweeper's, "9x9x10"; or a size alone.
var heading = regexp.MustCompile(`^(\d{1,4})\s*[xX×]\s*(\d{1,4})(?:\s*[/xX×]\s*(\d{1,4}))?(?:[\s,;]+(.*))?$`)

func textGrid(text []string) (grid, error) {
	lines, err := rowLines(text)
	if err != nil {
		return grid{}, err
	}
	if len(lines) == 0 {
		return grid{}, refuse(ErrNoBoard, "no position: expected a first line such as 9x9/10, then one line a row")
	}
	g, lines, err := readHeading(lines)
	if err == nil {
		lines, err = withoutLabels(lines, g.size)
	}
	for _, line := range lines {
		g.rows = append(g.rows, gridRow{line.number, symbolsOf(line.text)})
	}
	if err == nil && len(g.rows) == 0 && g.size == (engine.Size{}) {
		err = refuse(ErrNoBoard, "no position: the text has no rows")
	}
	return g, err
}

// totalAlone is a heading that gives only the mines: "10", "10 mines" or "Mines: 10".
var totalAlone = regexp.MustCompile(`(?i)^(?:mines\s*[:=]?\s*)?([1-9]\d{0,3})(?:\s*mines?)?$`)

// readHeading gives what the first line states, if it is no row, and the lines that are left.
func readHeading(lines []textLine) (grid, []textLine, error) {
	g, first, rest := grid{mines: noCount}, strings.TrimSpace(lines[0].text), lines[1:]
	if total := totalAlone.FindStringSubmatch(first); total != nil && len(rest) > 0 {
		// Digits that all but fill a row are taken for one, so that a missing cell is reported.
		if first != total[1] || len(first) < widthOf(rest[len(rest)-1])-1 {
			g.mines = number(total[1])
			return g, rest, nil
		}
	}
	found := heading.FindStringSubmatch(first)
	if found == nil {
		return g, lines, nil
	}
	size := engine.Size{Columns: number(found[1]), Rows: number(found[2])}
	// Where x is a covered cell, "1x1" is a row as well as a size.
	if len(rest) > 0 && !strings.ContainsAny(first, "/×") && widthOf(lines[0]) == widthOf(rest[0]) {
		rows, _ := withoutLabels(slices.Clone(rest), size) // with a size there is one reading
		if len(rows) == 0 || size != (engine.Size{Columns: widthOf(rows[0]), Rows: len(rows)}) {
			return g, lines, nil
		}
	}
	g.size, g.hasStatus = size, found[4] != ""
	if found[3] != "" {
		g.mines = number(found[3])
	}
	if size.Cells() == 0 {
		return grid{}, nil, checkSize(size)
	}
	return g, rest, nil
}

// number reads a short run of digits that a pattern has matched.
func number(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}

var cellSeparator = regexp.MustCompile(`[,;|]`)

// symbolsOf drops the spaces and separators between cells. Where a field is
// empty the separators stay, to be refused, since a blank could mean anything.
func symbolsOf(line string) []rune {
	line = strings.Join(strings.Fields(line), "")
	if fields := cellSeparator.Split(strings.Trim(line, "|"), -1); !slices.Contains(fields, "") {
		line = strings.Join(fields, "")
	}
	return []rune(line)
}

// settleSpec checks the rows against the size, and fills in what the text left out.
func (g *grid) settleSpec(mines int) error {
	source := "the first line promises"
	if g.size == (engine.Size{}) {
		g.size, source = engine.Size{Columns: len(g.rows[0].symbols), Rows: len(g.rows)}, "the first row has"
	}
	for i, row := range g.rows {
		if err := row.checkSymbols(i); err != nil {
			return err
		}
		if i == g.size.Rows {
			return refuse(ErrUneven, "line %d: %s %d rows, but more follow", row.line, source, g.size.Rows)
		}
		if len(row.symbols) != g.size.Columns {
			return refuse(ErrUneven, "line %d: row %d has %d cells, but %s %d", row.line, i+1, len(row.symbols), source, g.size.Columns)
		}
	}
	switch {
	case len(g.rows) < g.size.Rows:
		return refuse(ErrUneven, "%s %d rows, but %d follow", source, g.size.Rows, len(g.rows))
	case g.mines == noCount:
		g.mines = mines
	case mines != noCount && mines != g.mines:
		return twoTotals(g.mines, mines)
	}
	if err := checkSize(g.size); err != nil || g.mines == noCount {
		return err
	}
	return engine.Spec{Size: g.size, Mines: g.mines}.Validate()
}
