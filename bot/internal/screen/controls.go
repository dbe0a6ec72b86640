package screen

import (
	"slices"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/locale"
	"github.com/minesweeper/minesweeper/storage"
)

type components = []discord.Component

func (s *scene) controls() components {
	switch {
	case s.match.Over():
		return s.finishedControls()
	case s.pane() != MainPane:
		return s.paneControls()
	case s.look.Controls == storage.Buttons:
		return slices.Concat(s.cellRows(), s.windowControls())
	case s.settings.Mode == match.Duel:
		return s.duelMenus()
	}
	return s.menus()
}

// rowsOf lays buttons out with at most the given number in a row.
func rowsOf(width int, buttons components) components {
	var rows components
	for row := range slices.Chunk(buttons, width) {
		rows = append(rows, discord.Row(row...))
	}
	return rows
}

// The everyday buttons have no emoji, so that a row of four fits a phone unwrapped.

func (s *scene) sweepButton() discord.Component { return s.button(Sweep, "", "", "button.sweep") }

func (s *scene) typeButton() discord.Component { return s.button(Type, "", "", "button.type") }

func (s *scene) hintButton() discord.Component { return s.button(Hint, "", "", "button.hint") }

func (s *scene) claimButton() discord.Component { return s.button(Claim, "", "", "button.claim") }

func (s *scene) newGameButton() discord.Component {
	return s.button(Again, "", "", "button.new-game")
}

func (s *scene) moreButton() discord.Component {
	return s.button(ShowPane, string(MorePane), "", "button.more")
}

func (s *scene) anyCellButton() discord.Component {
	return s.button(ShowPane, string(AnyCellPane), "", "button.any-cell")
}

func (s *scene) zoomButton() discord.Component {
	if zoomed(s.look, s.view.Size) {
		return s.button(SetZoom, ZoomOff, "", "button.zoom-out")
	}
	return s.button(SetZoom, Settle(storage.Look{Zoom: true, Zoomed: s.look.Zoomed}, s.view).Zoomed.String(), "", "button.zoom-in")
}

func (s *scene) finishedControls() components {
	var rows, buttons components
	if isGrid(s.look) {
		rows = s.cellRows()
	}
	switch s.settings.Mode {
	case match.Duel:
		buttons = append(buttons, styled(discord.Blue, s.button(Rematch, "", "🔁", "button.rematch")))
	case match.Daily:
		buttons = append(buttons, styled(discord.Blue, s.button(Share, "", "📣", "button.share")))
	default:
		buttons = append(buttons, styled(discord.Blue, s.button(Again, "", "🔁", "button.again")))
	}
	if _, err := s.match.Harder(); err == nil {
		buttons = append(buttons, styled(discord.Green, s.button(Harder, "", "📈", "button.harder")).DisabledIf(s.Game.Sequel != 0))
	}
	if s.match.State() == match.Lost && s.match.HasAids() {
		buttons = append(buttons, s.button(Undo, "", "↩️", "button.undo"))
	}
	if s.score.Moves > 0 {
		buttons = append(buttons, s.button(Replay, "", "🎞️", "button.replay"))
	}
	return append(rows, discord.Row(buttons...), newGameMenu(s.Words))
}

func newGameMenu(words locale.Words) discord.Component {
	var options []discord.MenuOption
	for _, level := range engine.Levels() {
		options = append(options, discord.MenuOption{
			Label: words.Say(levelKeys[level]), Value: string(level), Description: specText(words, level.Spec()),
		})
	}
	return discord.Row(discord.Menu(Path{Verb: NewGame}.String(), words.Say("menu.new-game"), 1, options))
}

// The fields of the form.
const (
	FlagField = "flag"
	OpenField = "open"
)

// Form asks for a batch of moves.
func Form(words locale.Words, game *storage.Game) discord.Modal {
	const longest = 4000
	form := discord.Modal{CustomID: Path{Verb: Typed, Game: game.ID}.String(), Title: words.Say("form.title")}
	if game.Match.Settings().Mode == match.Duel {
		form.Components = components{discord.TextField(OpenField, words.Say("form.pick"), "", "c4", longest)}
		return form
	}
	form.Components = components{
		discord.TextField(OpenField, words.Say("form.open"), words.Say("form.open-help"), "c4 d5 a1-a3", longest),
		discord.TextField(FlagField, words.Say("form.flag"), words.Say("form.flag-help"), "e6 f7", longest),
	}
	return form
}
