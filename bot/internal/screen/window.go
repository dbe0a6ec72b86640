package screen

import (
	"slices"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/render"
	"github.com/minesweeper/minesweeper/storage"
)

func (s *scene) cellRows() components {
	picture := s.picture()
	picture.Window = engine.Area{}
	buttons := make(components, 0, s.reach.Columns*s.reach.Rows)
	for c := range s.reach.All() {
		buttons = append(buttons, s.cellButton(c, picture))
	}
	return rowsOf(s.reach.Columns, buttons)
}

// cellButton carries its own action, so that a second tap or a stale copy never
// does the opposite. Clients dim a disabled button, so one that must be read stays enabled.
func (s *scene) cellButton(c engine.Cell, picture render.Picture) discord.Component {
	name, tile := c.String(), s.View.At(c)
	face := func(verb Verb, style discord.Style) discord.Component {
		return iconButton(s.path(verb, name), style, s.Art.Cell(picture, c))
	}
	switch {
	case tile == engine.Covered && s.Miss != nil && c == s.Miss.Move.Cell && slices.Contains(picture.Mines, c):
		return iconButton(s.path(Open, name), discord.Red, s.Art.Tile(engine.Mine))
	case tile == engine.Covered:
		verb, style := s.coveredAction(c, picture)
		return discord.Button(s.path(verb, name), style, "", name).DisabledIf(s.Over())
	case slices.Contains(picture.WrongFlags, c):
		return face(Unflag, discord.Red)
	case tile == engine.Flagged && s.Rules.Judged():
		return face(Open, discord.Grey) // which does nothing, and says so
	case tile == engine.Flagged:
		return face(Unflag, discord.Grey).DisabledIf(!s.look.Flagging && !s.Over())
	case tile == engine.Exploded:
		return face(Chord, discord.Red)
	case slices.Contains(picture.Clues, c) && s.Rules.Judged():
		return iconButton(s.path(Chord, name), discord.Green, s.Art.Tile(tile))
	case slices.Contains(picture.Clues, c) && s.Art.Cell(picture, c) == s.Art.Tile(tile):
		return face(Chord, discord.Green) // Unicode has no marked numbers
	}
	return face(Chord, discord.Grey).DisabledIf(tile == 0)
}

// coveredAction follows the mode, except that a hinted cell does what the hint says until it is played.
func (s *scene) coveredAction(c engine.Cell, picture render.Picture) (Verb, discord.Style) {
	switch {
	case slices.Contains(picture.Safe, c):
		return Open, discord.Green
	case !s.Offers(play.Flag) && slices.Contains(picture.Mines, c):
		return Open, discord.Red
	case s.look.Flagging, slices.Contains(picture.Mines, c):
		return Flag, discord.Red
	}
	return Dig, discord.Blue
}

// windowControls fit what the cells leave: one row under an image, else two rows of three.
func (s *scene) windowControls() components {
	buttons := slices.Concat(when(s.Offers(play.Flag), s.modeButton(), s.sweepButton()), s.claimButtons())
	moves := s.reach != whole(s.View.Size)
	if next := nextWindow(s.look, s.View); moves && next != s.reach.Origin {
		button := s.button(SetWindow, next.String(), "", "button.next-area")
		// The window moves only when asked, so the button lights up once it is time to.
		if !anyCell(s.reach, func(c engine.Cell) bool { return s.View.At(c) == engine.Covered || s.View.CanChord(c) }) {
			button.Style = discord.Green
		}
		buttons = append(buttons, button)
	}
	if s.look.Display == storage.Image {
		return rowsOf(discord.RowButtons, s.endingInMore(discord.RowButtons, buttons, s.invitations(), components{s.typeButton()}))
	}
	rest := slices.Concat(s.hintButtons(), components{s.typeButton()}, when(!moves && !s.Rules.Shared(), s.newGameButton()))
	return rowsOf(wordyRow, s.endingInMore(2*wordyRow, buttons, s.invitations(), rest))
}

func (s *scene) modeButton() discord.Component {
	if s.look.Flagging {
		return s.button(SetMode, DigMode, "⛏️", "button.to-dig")
	}
	return s.button(SetMode, FlagMode, "🚩", "button.to-flag")
}

// iconButton is a button whose face is one of our emoji, or one of Unicode's.
func iconButton(customID string, style discord.Style, icon render.Icon) discord.Component {
	return discord.Button(customID, style, icon.String(), "")
}
