package screen

import (
	"slices"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/render"
	"github.com/minesweeper/minesweeper/storage"
)

func (s *scene) cellRows() components {
	area, claims := window(s.look, s.view.Size), s.match.Standing().Claims
	buttons := make(components, 0, area.Columns*area.Rows)
	for c := range area.All() {
		buttons = append(buttons, s.cellButton(c, claims).DisabledIf(s.match.Over()))
	}
	return rowsOf(area.Columns, buttons)
}

// cellButton carries its own action, so that a second tap or a stale copy never does the opposite.
func (s *scene) cellButton(c engine.Cell, claims [2][]engine.Cell) discord.Component {
	name, tile := c.String(), s.view.At(c)
	face := func(verb Verb, style discord.Style) discord.Component {
		return discord.Button(s.path(verb, name), style, render.TileEmoji(tile), "")
	}
	switch tile {
	case engine.Covered:
		verb, style := s.coveredAction(c)
		return discord.Button(s.path(verb, name), style, "", name)
	case engine.Flagged:
		return face(Unflag, discord.Grey).DisabledIf(!s.look.Flagging)
	case engine.Exploded:
		return face(Chord, discord.Red)
	}
	button := face(Chord, discord.Grey).DisabledIf(tile == 0 || s.settings.Mode == match.Duel)
	for seat, claimed := range claims {
		if slices.Contains(claimed, c) {
			button.Emoji = discord.NewEmoji(render.ClaimEmoji(seat))
		}
	}
	return button
}

// coveredAction follows the mode, except that a hinted cell does what the hint says.
func (s *scene) coveredAction(c engine.Cell) (Verb, discord.Style) {
	switch {
	case s.Hint != nil && slices.Contains(s.Hint.Safe, c):
		return Open, discord.Green
	case s.look.Flagging, s.Hint != nil && slices.Contains(s.Hint.Mines, c):
		return Flag, discord.Red
	}
	return Dig, discord.Blue
}

// windowControls fit what the cells leave: one row under an image, else two rows of three.
func (s *scene) windowControls() components {
	buttons := components{s.modeButton(), s.sweepButton()}
	if s.settings.Mode == match.Duel {
		buttons = components{s.claimButton()}
	}
	buttons = append(buttons, s.typeButton())
	current := window(s.look, s.view.Size)
	moves := current != whole(s.view.Size)
	if moves {
		next := nextWindow(s.look, s.view)
		buttons = append(buttons, s.button(SetWindow, next.String(), "", "button.next-area").DisabledIf(next == current.Origin))
	}
	if s.look.Display == storage.Image {
		return rowsOf(discord.RowButtons, append(buttons, s.moreButton()))
	}
	if s.match.HasAids() {
		buttons = append(buttons, s.hintButton())
	}
	if !moves {
		buttons = append(buttons, s.newGameButton())
	}
	return rowsOf(3, append(buttons, s.moreButton()))
}

func (s *scene) modeButton() discord.Component {
	if s.look.Flagging {
		return s.button(SetMode, DigMode, "⛏️", "button.to-dig")
	}
	return s.button(SetMode, FlagMode, "🚩", "button.to-flag")
}
