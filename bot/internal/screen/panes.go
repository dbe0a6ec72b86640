package screen

import (
	"slices"
	"strconv"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/locale"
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
	MorePane: "pane.more", AnyCellPane: "pane.any-cell", UnflagPane: "pane.unflag",
	ResignPane: "pane.resign", HintPane: "pane.hint", OddsPane: "pane.odds",
}

// Known reports whether the pane exists.
func (p Pane) Known() bool { return p == MainPane || panePrompts[p] != "" }

func (s *scene) pane() Pane {
	if s.match.Over() {
		return MainPane
	}
	return s.Pane
}

func (s *scene) paneControls() components {
	back := s.button(ShowPane, string(MainPane), "⬅️", "button.back")
	switch s.Pane {
	case AnyCellPane:
		return append(s.anyCellMenus(), discord.Row(back))
	case UnflagPane:
		return s.unflagControls(back)
	case ResignPane:
		return components{discord.Row(back, styled(discord.Red, s.button(Resign, "", "🏳️", "button.resign-yes")))}
	case HintPane:
		return components{discord.Row(back, styled(discord.Blue, s.button(Hint, Confirmed, "💡", "button.hint-yes")))}
	case OddsPane:
		return components{discord.Row(back, styled(discord.Blue, s.button(Odds, Confirmed, "🎲", "button.odds-yes")))}
	}
	return s.moreControls(back)
}

func (s *scene) moreControls(back discord.Component) components {
	var buttons components
	if s.match.HasAids() {
		buttons = append(buttons, s.hintButton(), s.button(Odds, "", "", "button.odds").DisabledIf(!s.match.Dealt()))
	}
	if canZoom(s.view.Size) {
		buttons = append(buttons, s.zoomButton())
	}
	if s.look.Display != storage.Image {
		buttons = append(buttons, s.button(SetDisplay, string(storage.Image), "", "button.to-image"))
	} else if render.FitsEmoji(s.view.Size) {
		buttons = append(buttons, s.button(SetDisplay, string(storage.Emoji), "", "button.to-emoji"))
	}
	if s.look.Controls == storage.Buttons {
		buttons = append(buttons, s.button(SetControls, string(storage.Menus), "", "button.to-menus"))
	} else if s.settings.Mode != match.Coop {
		buttons = append(buttons, s.button(SetControls, string(storage.Buttons), "", "button.to-buttons"))
	}
	last := discord.Row(back, s.newGameButton(), styled(discord.Red, s.button(ShowPane, string(ResignPane), "", "button.resign")))
	return slices.Concat(s.areaMenus(), rowsOf(discord.RowButtons, buttons), components{last})
}

// areaMenus move the window straight to any part of the board.
func (s *scene) areaMenus() components {
	stops := windowStops(s.look, s.view.Size)
	if s.look.Controls != storage.Buttons || len(stops) == 1 {
		return nil
	}
	var rows components
	for some := range slices.Chunk(stops, discord.MenuOptions) {
		var options []discord.MenuOption
		for _, stop := range some {
			options = append(options, discord.MenuOption{
				Label: stop.String(), Value: stop.Origin.String(),
				Description: s.Words.Fill("menu.covered", locale.Args{"Covered": strconv.Itoa(len(showing(s.view, stop, engine.Covered)))}),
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
	if cells := showing(s.view, whole(s.view.Size), engine.Covered); len(cells) <= menus*discord.MenuOptions {
		return s.cellMenus(Open, "menu.open", cells, menusFor(len(cells)), 1)
	}
	var rows []discord.MenuOption
	var cells []engine.Cell
	for row := 1; row <= s.view.Rows; row++ {
		covered := showing(s.view, engine.Area{Origin: engine.Cell{Row: row - 1}, Columns: s.view.Columns, Rows: 1}, engine.Covered)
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
		s.cellMenus(Open, "menu.open", cells, menusFor(s.view.Columns), 1))
}

// unflagControls page by themselves, since a large board can hold more flags than four menus.
func (s *scene) unflagControls(back discord.Component) components {
	const room = 4 * discord.MenuOptions
	flags, buttons := showing(s.view, whole(s.view.Size), engine.Flagged), components{back}
	if len(flags) > room {
		buttons = append(buttons, s.pageButton(ShowFlags, len(flags), room))
	}
	flags = s.page(flags, room)
	menus := max(1, menusFor(len(flags)))
	return append(s.cellMenus(Unflag, "menu.unflag", flags, menus, discord.MenuOptions), discord.Row(buttons...))
}
