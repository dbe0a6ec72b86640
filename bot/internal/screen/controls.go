package screen

import (
	"slices"
	"strconv"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/words/locale"
	"github.com/minesweeper/minesweeper/internal/words/narrate"
	"github.com/minesweeper/minesweeper/storage"
)

type components = []discord.Component

func (s *scene) boardControls() components {
	switch {
	case s.Over():
		return s.finishedControls()
	case s.Pane != MainPane:
		return s.paneControls()
	case s.look.Controls == storage.Buttons:
		return slices.Concat(s.cellRows(), s.windowControls())
	case !s.Offers(play.Flag):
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
	return when(s.Offers(play.Claim), s.button(Claim, "", "", "button.claim"))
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
	return when(s.Offers(play.Hint), s.button(Hint, "", "", "button.hint"))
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
		when(s.Offers(play.OwnControls) && !s.Panel, s.paneButton(MainPane, "button.my-controls")),
		when(s.Offers(play.OwnControls) && s.Panel, s.paneButton(MainPane, "button.refresh")))
}

func learnButton(words locale.Words) discord.Component {
	return discord.Button(Path{Verb: Learn}.String(), discord.Grey, "", words.Say("button.learn"))
}

// endingInMore keeps the first buttons that leave room for More…, whose pane has the rest.
// Hint can ask a question, so it goes to the end as well.
func (s *scene) endingInMore(room int, buttons ...components) components {
	all, hint := slices.Concat(buttons...), s.path(Hint, "")
	kept := all[:min(room-1, len(all))]
	if i := slices.IndexFunc(kept, func(b discord.Component) bool { return b.CustomID == hint }); i >= 0 {
		kept = append(slices.Delete(kept, i, i+1), s.hintButtons()...)
	}
	return append(kept, s.moreButton())
}

func (s *scene) finishedControls() components {
	var rows components
	if isGrid(s.look) {
		rows = s.cellRows()
	}
	e := s.Ending
	buttons := slices.Concat(
		s.standingsButtons(),
		when(s.Offers(play.Again), styled(discord.Blue, s.button(Again, "", "", "button.again"))),
		when(s.Offers(play.Rematch), styled(discord.Blue, s.button(Rematch, "", "🔁", "button.rematch"))),
		when(s.Offers(play.Share), styled(discord.Blue, s.button(Share, "", "📣", "button.share"))),
		when(s.Offers(play.Harder) || e.HarderUsed, styled(discord.Green, s.button(Harder, "", "📈", "button.harder")).DisabledIf(e.HarderUsed)),
		when(s.Offers(play.Why), s.button(Why, "", "", "button.why")),
		when(s.Offers(play.Undo), s.button(Undo, "", "", "button.undo")),
		s.reviewButtons(),
		when(s.ForNewcomer && e.Loss != nil, learnButton(s.Words)),
		when(s.State == match.Won && !s.Rules.InTurns(), puzzleButton(s.Words, discord.Grey, "puzzle.title")),
		when(s.Offers(play.Watch), s.button(Replay, "", "", "button.replay")))
	width := wordyRow
	if isGrid(s.look) { // a message has no room for a second row
		width, buttons = discord.RowButtons, buttons[:min(len(buttons), discord.RowButtons)]
	}
	return slices.Concat(rows, rowsOf(width, buttons), components{newGameMenu(s.Words)})
}

func newGameMenu(words locale.Words) discord.Component {
	var options []discord.MenuOption
	for _, level := range engine.Levels() {
		options = append(options, discord.MenuOption{
			Label: narrate.Level(words, level), Value: string(level), Description: narrate.Spec(words, level.Spec()),
		})
	}
	options = append(options,
		discord.MenuOption{Label: words.Say("kind.think"), Value: string(match.Think), Description: words.Say("think.about")},
		discord.MenuOption{Label: words.Say("puzzle.title"), Value: string(match.Puzzle), Description: words.Say("puzzle.about")},
		discord.MenuOption{Label: words.Say("puzzle.daily"), Value: string(match.DailyPuzzle), Description: words.Say("puzzle.daily-about")})
	return discord.Row(discord.Menu(Path{Verb: NewGame}.String(), words.Say("menu.new-game"), 1, options))
}

func (s *scene) reviewButtons() components {
	return when(s.Offers(play.Study), s.button(Review, "", "", "review.name"))
}
