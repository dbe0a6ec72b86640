package render

import (
	"fmt"
	"strconv"
	"unicode/utf8"

	"github.com/minesweeper/minesweeper/engine"
)

// Icon is one emoji: our own, with its Name and ID, or a Unicode one, which is its Name alone.
type Icon struct{ Name, ID string }

// String gives the icon as it is written in a message.
func (i Icon) String() string {
	if i.ID == "" {
		return i.Name
	}
	return "<:" + i.Name + ":" + i.ID + ">"
}

// EmojiSet draws with our own emoji. The zero EmojiSet draws with Unicode's.
// A set never changes, and never mixes the two.
type EmojiSet struct {
	icons map[string]Icon // by code; all of them, or nil
}

// NewEmojiSet takes the ID of each uploaded emoji by its name, and passes over names
// that are not ours. If any of [Artworks] is absent, it gives the zero set.
func NewEmojiSet(ids map[string]string) EmojiSet {
	if len(ids) < len(emojiDesigns) {
		return EmojiSet{}
	}
	icons := make(map[string]Icon, len(emojiDesigns))
	for i, art := range artworks() {
		if ids[art.Name] == "" {
			return EmojiSet{}
		}
		icons[emojiDesigns[i].code] = Icon{art.Name, ids[art.Name]}
	}
	return EmojiSet{icons}
}

// Board draws the whole board as [Emoji] does, in our own emoji if they take at most maxLength
// characters. Otherwise it is all in Unicode, which takes under 500 and is never cut.
func (s EmojiSet) Board(p Picture, maxLength int) string {
	if s.icons != nil {
		text := emojiBoard(&p, emojiStyle{
			corner: s.icons[codeCorner].String(),
			column: func(column int) string { return s.icons[columnCode(column)].String() },
			row:    func(row int) string { return s.icons[rowCode(row)].String() },
			cell:   func(tile engine.Tile, m marks) string { return s.icon(tile, m).String() },
		})
		if utf8.RuneCountInString(text) <= maxLength {
			return text
		}
	}
	// As inline code the row labels share one width, and look unlike the board's numbers.
	label := func(text string) string { return fmt.Sprintf("`%*s` ", len(strconv.Itoa(p.View.Rows)), text) }
	return emojiBoard(&p, emojiStyle{
		corner: label("#"),
		column: regionalIndicator,
		row:    func(row int) string { return label(strconv.Itoa(row + 1)) },
		cell:   fallbackEmoji,
	})
}

// Cell gives the icon for one cell of p, with its marks, as for a button.
// It gives a covered cell's if c is off the board or the view is malformed.
func (s EmojiSet) Cell(p Picture, c engine.Cell) Icon {
	if validateView(p.View) != nil || !p.View.Contains(c) {
		return s.Tile(engine.Covered)
	}
	return s.icon(p.View.At(c), p.marks()[p.View.Index(c)])
}

// Tile gives the icon for an unmarked tile.
func (s EmojiSet) Tile(t engine.Tile) Icon { return s.icon(t, 0) }

// Claim gives the icon for a mine claimed by seat 0 or 1 of a duel.
func (s EmojiSet) Claim(seat int) Icon {
	if s.icons == nil {
		return Icon{Name: ClaimEmoji(seat)}
	}
	return s.icons[claimCode(seat)]
}

func (s EmojiSet) icon(tile engine.Tile, m marks) Icon {
	if s.icons == nil {
		return Icon{Name: fallbackEmoji(tile, m)}
	}
	return s.icons[emojiCode(tile, m)]
}

// fallbackEmoji avoids the bomb, which is black and vanishes on a dark background.
func fallbackEmoji(tile engine.Tile, m marks) string {
	switch {
	case tile != engine.Mine || m.has(markFirstSeat|markSecondSeat):
		return markedEmoji(tile, m)
	case m.has(markMine):
		return markedEmoji(engine.Covered, markMine)
	}
	return "🧨"
}

func emojiCode(tile engine.Tile, m marks) string {
	switch {
	case m.has(markFirstSeat):
		return claimCode(0)
	case m.has(markSecondSeat):
		return claimCode(1)
	case tile.IsOpen() && tile > 0 && m.has(markClue):
		return clueCode(tile)
	case tile.IsOpen():
		return numberCode(tile)
	case tile == engine.WrongFlag, tile == engine.Flagged && m.has(markWrongFlag|markSafe):
		return codeWrongFlag
	case tile == engine.Flagged:
		return codeFlag
	case tile == engine.Exploded:
		return codeExploded
	case m.has(markMine):
		return codeProvedMine
	case tile == engine.Mine:
		return codeMine
	case m.has(markSafe):
		return codeSafe
	case m.has(markClue):
		return codeGuess
	case m.has(markWindow):
		return codeWindow
	}
	return codeCovered
}
