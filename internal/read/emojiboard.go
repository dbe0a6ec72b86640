package read

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/minesweeper/minesweeper/engine"
)

// Beside the symbols of position text, an emoji can stand for one of these.
const (
	columnLabel = 'c' // or the corner before the labels
	rowLabel    = 'r'
	plainSquare = 's' // covered on our boards, and empty on a spoiler board
)

// emojiSymbols gives each emoji's symbol: by the emoji, by the name that
// Discord copies, and by the first two characters of our own emoji's names.
var emojiSymbols = func() map[string]rune {
	symbols := map[string]rune{}
	for symbol, names := range map[rune]string{
		'0':         "⬛ black_large_square 🟫 brown_square",
		plainSquare: "⬜ white_large_square 🟦 blue_square",
		'.':         "🟨 yellow_square ✅ white_check_mark ⛔ no_entry ❓ question tc tw hs hm hg",
		'F':         "🚩 triangular_flag_on_post ❎ negative_squared_cross_mark tf",
		'*':         "💣 bomb 🧨 firecracker 🔴 red_circle 🔷 large_blue_diamond tm d0 d1",
		'X':         "💥 boom collision tx",
		'!':         "❌ x tn",
		columnLabel: "⏹ stop_button `#` lc",
		rowLabel:    "9\u20e3 nine 🔟 keycap_ten",
	} {
		for name := range strings.FieldsSeq(names) {
			symbols[name] = symbol
		}
	}
	for i, word := range strings.Fields("zero one two three four five six seven eight") {
		digit := '0' + rune(i)
		for _, name := range []string{word, string(digit) + "\u20e3", "n" + string(digit), "k" + string(digit)} {
			symbols[name] = digit
		}
	}
	for i := range rune(26) {
		letter := string('a' + i)
		symbols[string('🇦'+i)], symbols["regional_indicator_"+letter], symbols["c"+letter] = columnLabel, columnLabel, columnLabel
	}
	for i := range rune(10) {
		symbols["r"+string('0'+i)] = rowLabel
	}
	return symbols
}()

var (
	// emojiPiece is a spoiler, a named emoji, a label in inline code, a keycap, or any other character.
	emojiPiece = regexp.MustCompile(`\|\|.+?\|\||<a?:\w+:\d+>|:\w+:|` + "` *(?:#|\\d+)`|\\d\u20e3|" + `\S`)
	namedEmoji = regexp.MustCompile(`^(?:<a?)?:(\w+):`)
	// caption is how our messages state a board: "9×9, 10 mines" or "9×9，10 颗雷".
	caption = regexp.MustCompile(`\b(\d{1,2})×(\d{1,2}), ?(\d{1,3}) ?(?:mine|颗雷)`)
)

// An emojiCell is one piece of a line. Its symbol is 0 if it is no board's emoji.
type emojiCell struct {
	text      string
	symbol    rune
	isSpoiler bool
}

func emojiCells(line string) []emojiCell {
	var cells []emojiCell
	for _, piece := range emojiPiece.FindAllString(line, -1) {
		cell := emojiCell{text: piece, isSpoiler: strings.HasPrefix(piece, "||")}
		name := strings.ReplaceAll(strings.Trim(piece, "|"), " ", "")
		if found := namedEmoji.FindStringSubmatch(name); found != nil {
			const ourNameLength, codeLength = 4, 2
			if name = found[1]; emojiSymbols[name] == 0 && len(name) == ourNameLength {
				name = name[:codeLength] // the rest changes with the art
			}
		} else if name == "x" {
			name = "" // the emoji is :x:, and the bare letter is a cell of plain text
		}
		digits := strings.Trim(name, "`")
		switch cell.symbol = emojiSymbols[name]; {
		case cell.symbol != 0, digits == "", strings.Trim(digits, "0123456789") != "":
		case cell.isSpoiler:
			cell.symbol = '.'
		case digits != name:
			cell.symbol = rowLabel
		}
		cells = append(cells, cell)
	}
	return cells
}

// isEmojiRow reports whether a line is mostly emoji, or has two cells side by
// side. So a stray word or emoji in a row is an error, and cannot hide the row.
func isEmojiRow(line string) bool {
	cells, emoji, hasCell := emojiCells(line), 0, false
	for i, cell := range cells {
		if i > 0 && cell.symbol != 0 && cells[i-1].symbol != 0 && (cell.symbol != '*' || cell.isSpoiler) { // bombs may adorn a title
			return true
		}
		first, _ := utf8.DecodeRuneInString(cell.text)
		if cell.symbol != 0 || cell.isSpoiler || namedEmoji.MatchString(cell.text) || unicode.Is(unicode.So, first) {
			emoji++
		}
		hasCell = hasCell || cell.symbol != 0 || cell.isSpoiler
	}
	return hasCell && emoji >= engine.MinSide && 2*emoji > len(cells)
}

// emojiGrid reads the board out of a copied message, and passes over its words.
func emojiGrid(lines []string) (grid, error) {
	g, hasColumnLabels, hasEnded := grid{mines: noCount}, false, false
	hasSpoilers := slices.ContainsFunc(lines, func(line string) bool { return isEmojiRow(line) && strings.Contains(line, "||") })
	bombs := 0
	for i, line := range lines {
		if !isEmojiRow(line) {
			hasEnded = hasEnded || len(g.rows) > 0 && strings.TrimSpace(line) != ""
			continue
		}
		cells := emojiCells(line)
		isLabels := cells[len(cells)-1].symbol == columnLabel
		switch {
		case hasEnded, isLabels && len(g.rows) > 0:
			return grid{}, refuse(ErrAmbiguous, "line %d: a second board starts here", i+1)
		case isLabels:
			hasColumnLabels = true
			continue
		case hasColumnLabels, cells[0].symbol == rowLabel, labelledByKeycap.MatchString(line):
			cells = cells[1:]
		}
		row := gridRow{line: i + 1}
		for column, cell := range cells {
			if cell.symbol == 0 || cell.symbol == rowLabel || cell.symbol == columnLabel {
				at := engine.Cell{Column: column, Row: len(g.rows)}
				return grid{}, refuse(&CellError{at}, "line %d: %v is %.40q, which is no cell's emoji", i+1, at, cell.text)
			}
			if cell.symbol == '*' || cell.symbol == 'X' {
				bombs++
			}
			row.symbols = append(row.symbols, cell.shown(hasSpoilers))
		}
		g.rows = append(g.rows, row)
	}
	if len(g.rows) == 0 {
		return grid{}, refuse(ErrNoBoard, "no position: no row follows the column labels")
	}
	if hasSpoilers {
		g.mines = bombs
	}
	return g, g.readCaption(strings.Join(lines, "\n"))
}

// labelledByKeycap is a row whose first emoji alone is set apart by a space.
var labelledByKeycap = regexp.MustCompile(`^\s*(?:\d` + "\u20e3" + `|:\w+:) (?::\w+:|\d` + "\u20e3" + `|[^\s\x00-\x7f]){2,}\s*$`)

// shown gives what a player sees of the cell.
func (c emojiCell) shown(onSpoilerBoard bool) rune {
	switch {
	case c.isSpoiler, c.symbol == plainSquare && !onSpoilerBoard:
		return '.'
	case c.symbol == plainSquare:
		return '0'
	}
	return c.symbol
}

// readCaption takes the count from the message's words, or else from a heading above the board.
func (g *grid) readCaption(text string) error {
	found := caption.FindStringSubmatch(text)
	if found == nil {
		first, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
		if found = heading.FindStringSubmatch(strings.TrimSpace(first)); found == nil || found[3] == "" {
			return nil
		}
	}
	stated := engine.Spec{Size: engine.Size{Columns: number(found[1]), Rows: number(found[2])}, Mines: number(found[3])}
	switch size := (engine.Size{Columns: len(g.rows[0].symbols), Rows: len(g.rows)}); {
	case size != stated.Size:
		return refuse(ErrUneven, "the text says %dx%d, but its emoji make %dx%d", stated.Columns, stated.Rows, size.Columns, size.Rows)
	case g.mines != noCount && g.mines != stated.Mines:
		return refuse(ErrTwoTotals, "the text says %d mines, but its spoilers hide %d", stated.Mines, g.mines)
	}
	g.mines = stated.Mines
	return nil
}
