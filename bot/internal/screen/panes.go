package screen

import (
	"slices"
	"strconv"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/words/locale"
	"github.com/minesweeper/minesweeper/render"
	"github.com/minesweeper/minesweeper/storage"
)

// Pane is a set of controls that stands in for the usual ones until the next press.
type Pane string

// The panes.
const (
	MainPane    Pane = ""
	MorePane    Pane = "more"
	AnyCellPane Pane = "any-cell"
	UnflagPane  Pane = "unflag"
	ResignPane  Pane = "resign"
	HintPane    Pane = "hint"
	OddsPane    Pane = "odds"
)

var panePrompts = map[Pane]string{
	MorePane: "pane.more", AnyCellPane: "pane.any-cell", UnflagPane: "pane.unflag", HintPane: "pane.hint", OddsPane: "pane.odds",
}

// Known reports whether the pane exists.
func (p Pane) Known() bool { return p == MainPane || p == ResignPane || panePrompts[p] != "" }

func (s *scene) panePrompt() string {
	switch s.Pane {
	case MainPane:
		return ""
	case ResignPane:
		return s.story.ResignQuestion()
	}
	return s.Words.Say(panePrompts[s.Pane])
}

const backEmoji = "⬅️"

// HasPane reports whether a posted board shows any pane but the main one.
func HasPane(board *discord.Posted) bool {
	controls, _ := board.Controls() // a message that cannot be read has no controls
	return slices.ContainsFunc(controls, func(c discord.Component) bool { return c.Emoji != nil && c.Emoji.Name == backEmoji })
}

func (s *scene) paneControls() components {
	back := s.button(ShowPane, string(MainPane), backEmoji, "button.back")
	switch s.Pane {
	case AnyCellPane:
		return append(s.anyCellMenus(), discord.Row(back))
	case UnflagPane:
		return s.unflagControls(back)
	case ResignPane:
		return answers(styled(discord.Red, s.button(Resign, "", "🏳️", "button.resign-yes")), back)
	case HintPane:
		return answers(styled(discord.Blue, s.button(Hint, Confirmed, "💡", "button.hint-yes")), back)
	case OddsPane:
		return answers(styled(discord.Blue, s.button(Odds, Confirmed, "🎲", "button.odds-yes")), back)
	}
	return s.moreControls(back)
}

func (s *scene) moreControls(back discord.Component) components {
	size, menus := s.View.Size, s.look.Controls == storage.Menus
	buttons := slices.Concat(
		components{s.typeButton()}, when(menus, s.anyCellButton()), when(menus, s.unflagButtons()...),
		when(canZoom(size), s.zoomButton()), s.tapBoardButtons(), s.standingsButtons(),
		when(s.look.Display != storage.Image, s.button(SetDisplay, string(storage.Image), "", "button.to-image")),
		when(s.look.Display == storage.Image && render.FitsEmoji(size), s.button(SetDisplay, string(storage.Emoji), "", "button.to-emoji")),
		when(fitsGrid(size) && !isGrid(s.look) && !s.Offers(play.OwnControls), s.button(SetDisplay, Grid, "", "button.to-grid")),
		when(!menus, s.button(SetControls, string(storage.Menus), "", "button.to-menus")),
		when(menus && !s.Offers(play.OwnControls), s.button(SetControls, string(storage.Buttons), "", "button.to-buttons")),
		components{s.newGameButton()})
	last := slices.Concat(
		components{back}, s.hintButtons(), when(s.Offers(play.Odds) && s.Dealt, s.button(Odds, "", "", "button.odds")),
		components{styled(discord.Red, s.paneButton(ResignPane, "button.resign"))})
	return slices.Concat(s.areaMenus(), rowsOf(wordyRow, buttons), components{discord.Row(last...)})
}

// areaMenus move the window straight to any part of the board.
func (s *scene) areaMenus() components {
	stops := windowStops(s.look, s.View.Size)
	if s.look.Controls != storage.Buttons || len(stops) == 1 {
		return nil
	}
	var rows components
	for _, some := range inMenus(stops) {
		var options []discord.MenuOption
		for _, stop := range some {
			options = append(options, discord.MenuOption{
				Label: stop.String(), Value: stop.Origin.String(),
				Description: s.Words.Fill("menu.covered", locale.Args{"Covered": strconv.Itoa(len(showing(s.View, stop, engine.Covered)))}),
			})
		}
		placeholder := s.Words.Fill("menu.area", locale.Args{"First": options[0].Value, "Last": options[len(options)-1].Value})
		rows = append(rows, discord.Row(discord.Menu(s.path(SetWindow, strconv.Itoa(len(rows)+1)), placeholder, 1, options)))
	}
	return rows
}

// anyCellMenus list every covered cell where four menus hold them, and else ask for a row first.
func (s *scene) anyCellMenus() components {
	const menus = 4
	if cells := showing(s.View, whole(s.View.Size), engine.Covered); len(cells) <= menus*discord.MenuOptions {
		return s.cellMenus(Open, s.Words.Say("menu.open"), cells, 1)
	}
	var rows []discord.MenuOption
	var cells []engine.Cell
	for row := 1; row <= s.View.Rows; row++ {
		covered := showing(s.View, engine.Area{Origin: engine.Cell{Row: row - 1}, Columns: s.View.Columns, Rows: 1}, engine.Covered)
		if row == s.Row {
			cells = covered
		}
		if len(covered) > 0 {
			label := s.Words.Fill("menu.row", locale.Args{"Row": strconv.Itoa(row)})
			rows = append(rows, discord.MenuOption{Label: label, Value: strconv.Itoa(row), Default: row == s.Row})
		}
	}
	return slices.Concat(
		components{discord.Row(discord.Menu(s.path(ShowRow, ""), s.Words.Say("menu.rows"), 1, rows))},
		s.cellMenus(Open, s.Words.Say("menu.open"), cells, 1))
}

// unflagControls page by themselves, since a large board can hold more flags than four menus.
func (s *scene) unflagControls(back discord.Component) components {
	const room = 4 * discord.MenuOptions
	flags, buttons := showing(s.View, whole(s.View.Size), engine.Flagged), components{back}
	buttons = append(buttons, s.pageButtons(ShowFlags, len(flags), room)...)
	return append(s.cellMenus(Unflag, s.pageTitle("menu.unflag", len(flags), room, room), s.page(flags, room), discord.MenuOptions), discord.Row(buttons...))
}
