package screen

import (
	"slices"
	"strconv"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/internal/locale"
	"github.com/minesweeper/minesweeper/internal/narrate"
	"github.com/minesweeper/minesweeper/storage"
)

type components = []discord.Component

func (s *scene) controls() components {
	switch {
	case s.Over():
		return s.finishedControls()
	case s.Pane != MainPane:
		return s.paneControls()
	case s.look.Controls == storage.Buttons:
		return slices.Concat(s.cellRows(), s.windowControls())
	case s.Rules.Turns:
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

// when gives the buttons only if they can do something.
func when(useful bool, buttons ...discord.Component) components {
	if !useful {
		return nil
	}
	return buttons
}

// The everyday buttons have no emoji, so that a row of four fits a phone unwrapped.

// sweepButton gives way while a flag is known to be wrong, since a sweep over it would lose.
func (s *scene) sweepButton() discord.Component {
	if wrong := s.WrongFlags(); len(wrong) > 0 {
		label := s.Words.Fill("button.remove-wrong", locale.Args{"Cells": wrong[0].String()})
		if len(wrong) > 1 {
			label = s.Words.Fill("button.remove-all-wrong", locale.Args{"Flags": strconv.Itoa(len(wrong))})
		}
		return discord.Button(s.path(UnflagWrong, ""), discord.Red, "", label)
	}
	return s.button(Sweep, "", "", "button.sweep")
}

func (s *scene) typeButton() discord.Component { return s.button(Type, "", "", "button.type") }

func (s *scene) claimButtons() components {
	return when(!s.Standing.AgainstBot, s.button(Claim, "", "", "button.claim"))
}

func (s *scene) newGameButton() discord.Component { return s.button(Again, "", "", "button.new-game") }

func (s *scene) paneButton(pane Pane, key string) discord.Component {
	return s.button(ShowPane, string(pane), "", key)
}

func (s *scene) moreButton() discord.Component { return s.paneButton(MorePane, "button.more") }

func (s *scene) anyCellButton() discord.Component {
	return s.paneButton(AnyCellPane, "button.any-cell")
}

func (s *scene) hintButtons() components {
	return when(s.Rules.Aids, s.button(Hint, "", "", "button.hint"))
}

func (s *scene) unflagButtons() components {
	return when(s.View.Flags() > 0, s.paneButton(UnflagPane, "button.unflag"))
}

func (s *scene) tapBoardButtons() components {
	return when(s.HasTapBoard, styled(discord.Blue, s.button(TapBoard, "", "", "button.tap-board")))
}

// invitations lead elsewhere: to the tap board, the lessons, or a player's own controls as the game stands now.
func (s *scene) invitations() components {
	return slices.Concat(
		s.tapBoardButtons(),
		when(s.ForNewcomer, learnButton(s.Words)),
		when(s.Rules.OpenSeats && !s.Panel, s.paneButton(MainPane, "button.my-controls")),
		when(s.Rules.OpenSeats && s.Panel, s.paneButton(MainPane, "button.refresh")))
}

func learnButton(words locale.Words) discord.Component {
	return discord.Button(Path{Verb: Learn}.String(), discord.Grey, "", words.Say("button.learn"))
}

// endingInMore keeps the first buttons that leave room for More…, whose pane has the rest.
func (s *scene) endingInMore(room int, buttons ...components) components {
	all := slices.Concat(buttons...)
	return append(all[:min(room-1, len(all))], s.moreButton())
}

func (s *scene) finishedControls() components {
	var rows components
	if isGrid(s.look) {
		rows = s.cellRows()
	}
	e := s.Ending
	buttons := slices.Concat(
		s.standingsButtons(),
		when(s.Rules.Repeatable, styled(discord.Blue, s.button(Again, "", "", "button.again"))),
		when(s.Rules.Turns, styled(discord.Blue, s.button(Rematch, "", "🔁", "button.rematch"))),
		when(s.Rules.OnceADay, styled(discord.Blue, s.button(Share, "", "📣", "button.share"))),
		when(e.CanHarder, styled(discord.Green, s.button(Harder, "", "📈", "button.harder")).DisabledIf(e.HarderUsed)),
		when(e.Verdict != nil, s.button(Why, "", "", "button.why")),
		when(e.CanUndo, s.button(Undo, "", "", "button.undo")),
		when(e.CanReplay, s.button(Replay, "", "", "button.replay")),
		when(s.ForNewcomer && e.Loss != nil, learnButton(s.Words)))
	return slices.Concat(rows, rowsOf(discord.RowButtons, buttons), components{newGameMenu(s.Words)})
}

func newGameMenu(words locale.Words) discord.Component {
	var options []discord.MenuOption
	for _, level := range engine.Levels() {
		options = append(options, discord.MenuOption{
			Label: narrate.Level(words, level), Value: string(level), Description: narrate.Spec(words, level.Spec()),
		})
	}
	return discord.Row(discord.Menu(Path{Verb: NewGame}.String(), words.Say("menu.new-game"), 1, options))
}
