package render

import (
	"strings"

	"github.com/minesweeper/minesweeper/engine"
)

// Chat clients cut a text off at about 200 pieces, counting each emoji, each spoiler
// and each run of text between them. These limits leave some for a caption.
const (
	maxEmojiColumns  = 11 // with the row labels, as many as a phone shows unwrapped
	maxEmojiRows     = 10 // the last number that has an emoji
	maxSpoilerPieces = 180
)

// flagBreaker keeps two regional indicators from fusing into a country's flag.
const flagBreaker = "\u200b"

var keycaps = [...]string{"0️⃣", "1️⃣", "2️⃣", "3️⃣", "4️⃣", "5️⃣", "6️⃣", "7️⃣", "8️⃣", "9️⃣", "🔟"}

// FitsEmoji reports whether every client shows an emoji board of this size whole.
func FitsEmoji(size engine.Size) bool {
	return min(size.Columns, size.Rows) >= engine.MinSide && size.Columns <= maxEmojiColumns && size.Rows <= maxEmojiRows
}

// Emoji draws the whole board as lines of emoji, with coordinates on its edges. It shows
// Window, Claims, WrongFlags and a hint, whose clues stay plain numbers, since the reader needs them.
// It gives "" for a view that is malformed or fails [FitsEmoji].
func Emoji(p Picture) string {
	return emojiBoard(&p, emojiStyle{
		corner: "⏹️ ",
		column: regionalIndicator,
		// The space sets the row's label apart from the board's own numbers.
		row:  func(row int) string { return keycaps[row+1] + " " },
		cell: markedEmoji,
	})
}

// emojiStyle gives the text for each part of an emoji board.
type emojiStyle struct {
	corner      string
	column, row func(int) string
	cell        func(engine.Tile, marks) string
}

func emojiBoard(p *Picture, style emojiStyle) string {
	view := p.View
	if !FitsEmoji(view.Size) || validateView(view) != nil {
		return ""
	}
	var text strings.Builder
	text.WriteString(style.corner)
	for column := range view.Columns {
		text.WriteString(style.column(column))
	}
	marks := p.marks()
	for i, tile := range view.Tiles {
		if i%view.Columns == 0 {
			text.WriteString("\n" + style.row(i/view.Columns))
		}
		text.WriteString(style.cell(tile, marks[i]))
	}
	return text.String()
}

func regionalIndicator(column int) string {
	letter := string('🇦' + rune(column))
	if column == 0 {
		return letter
	}
	return flagBreaker + letter
}

func markedEmoji(tile engine.Tile, m marks) string {
	switch {
	case m.has(markFirstSeat):
		return ClaimEmoji(0)
	case m.has(markSecondSeat):
		return ClaimEmoji(1)
	case m.has(markWrongFlag):
		return TileEmoji(engine.WrongFlag)
	case tile == engine.Flagged && m.has(markSafe):
		return "❎"
	case tile == engine.Covered && m.has(markSafe):
		return "✅"
	case tile == engine.Covered && m.has(markMine):
		return "⛔"
	case tile == engine.Covered && m.has(markClue):
		return "❓"
	case tile == engine.Covered && m.has(markWindow):
		return "🟨"
	case tile == 0 && m.has(markWindow):
		return "🟫"
	}
	return TileEmoji(tile)
}

// TileEmoji gives the one emoji that stands for t.
func TileEmoji(t engine.Tile) string {
	switch {
	case t == 0:
		return "⬛"
	case t.IsOpen():
		return keycaps[t]
	case t == engine.Flagged:
		return "🚩"
	case t == engine.Mine:
		return "💣"
	case t == engine.Exploded:
		return "💥"
	case t == engine.WrongFlag:
		return "❌"
	}
	return "⬜"
}

// ClaimEmoji gives the one emoji for a mine claimed by seat 0 or 1 of a duel.
// It has the shape and colour that images give that seat.
func ClaimEmoji(seat int) string {
	if seat == 0 {
		return "🔴"
	}
	return "🔷"
}

// FitsSpoiler reports whether every client shows a spoiler board of this size whole.
func FitsSpoiler(size engine.Size) bool {
	return min(size.Columns, size.Rows) >= engine.MinSide &&
		size.Columns <= maxEmojiColumns+1 && size.Rows <= engine.MaxRows &&
		2*size.Cells()+size.Rows <= maxSpoilerPieces
}

// Spoiler draws layout with each cell in ||spoiler|| tags, except those open in opened,
// which is a view of the same board or zero. It gives "" if the size fails [FitsSpoiler].
func Spoiler(layout engine.Layout, opened engine.View) string {
	size := layout.Spec().Size
	if !FitsSpoiler(size) {
		return ""
	}
	hasOpening := opened.Size == size && len(opened.Tiles) == size.Cells()
	var text strings.Builder
	for i := range size.Cells() {
		if i > 0 && i%size.Columns == 0 {
			text.WriteByte('\n')
		}
		tile := layout.At(size.CellAt(i))
		face := TileEmoji(tile)
		if tile == 0 {
			face = keycaps[0] // a dark square would pass for an unopened spoiler
		}
		if !hasOpening || !opened.Tiles[i].IsOpen() {
			face = "||" + face + "||"
		}
		text.WriteString(face)
	}
	return text.String()
}
