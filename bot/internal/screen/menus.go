package screen

import (
	"slices"
	"strconv"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/internal/locale"
)

// menus are always two to flag and one to open, so that no row ever shifts.
func (s *scene) menus() components {
	cells := frontier(s.view, reach(s.look, s.view.Size))
	toFlag, toOpen := s.page(cells, 2*discord.MenuOptions), s.page(cells, discord.MenuOptions)
	if s.Hint != nil {
		toFlag = s.including(toFlag, s.Hint.Mines, 2*discord.MenuOptions)
		toOpen = s.including(toOpen, hintedOpens(*s.Hint), discord.MenuOptions)
	}
	verb, key := FlagSweep, "menu.flag-sweep"
	if s.Preferences.PlainFlags {
		verb, key = Flag, "menu.flag"
	}
	rows := slices.Concat(s.cellMenus(verb, key, toFlag, 2, discord.MenuOptions), s.cellMenus(Open, "menu.open", toOpen, 1, discord.MenuOptions))

	first := components{s.sweepButton(), s.pageButton(ShowPage, len(cells), discord.MenuOptions), s.typeButton()}
	if !s.match.Dealt() {
		start := centre(s.view.Size).String()
		label := s.Words.Fill("button.start", locale.Args{"Cell": start})
		first[0] = discord.Button(s.path(Open, start), discord.Green, "", label)
	}
	second := components{s.button(ShowPane, string(UnflagPane), "", "button.unflag").DisabledIf(s.view.Flags() == 0), s.anyCellButton()}
	if s.match.HasAids() {
		second = append(second, s.hintButton())
	}
	if canZoom(s.view.Size) {
		first = append(first, s.zoomButton())
	}
	if zoomed(s.look, s.view.Size) {
		first = slices.Insert(first, 2, s.button(SetZoom, otherHalf(s.look, s.view.Size).Origin.String(), "", "button.other-half"))
	}
	return append(rows, discord.Row(first...), discord.Row(append(second, s.moreButton())...))
}

// duelMenus offer every covered cell where they fit, since a duellist often guesses.
func (s *scene) duelMenus() components {
	const menus = 4
	const room = menus * discord.MenuOptions
	cells := showing(s.view, whole(s.view.Size), engine.Covered)
	if near := frontier(s.view, whole(s.view.Size)); len(cells) > room && len(near) > 0 {
		cells = near
	}
	buttons := components{s.typeButton(), s.claimButton(), s.moreButton()}
	if s.view.Cells() > room {
		buttons = slices.Insert(buttons, 0, s.pageButton(ShowPage, len(cells), room), s.anyCellButton())
	}
	needed := min(menus, menusFor(s.view.Cells()))
	return append(s.cellMenus(Open, "menu.pick", s.page(cells, room), needed, 1), discord.Row(buttons...))
}

// page gives the cells after those skipped. The last page is full, where it can be.
func (s *scene) page(cells []engine.Cell, room int) []engine.Cell {
	start := max(0, min(s.Skip, len(cells)-room))
	return cells[start:min(start+room, len(cells))]
}

func (s *scene) pageButton(verb Verb, cells, step int) discord.Component {
	pages := max(1, (cells+step-1)/step)
	current := min(s.Skip/step, pages-1)
	label := s.Words.Fill("button.page", locale.Args{"Page": strconv.Itoa(current + 1), "Pages": strconv.Itoa(pages)})
	return discord.Button(s.path(verb, strconv.Itoa((current+1)%pages*step)), discord.Grey, "", label).DisabledIf(pages == 1)
}

// including makes room in a list for the covered cells that a hint names.
func (s *scene) including(cells, hinted []engine.Cell, room int) []engine.Cell {
	var list []engine.Cell
	for _, c := range slices.Concat(hinted, cells) {
		if len(list) < room && s.view.At(c) == engine.Covered && !slices.Contains(list, c) {
			list = append(list, c)
		}
	}
	slices.SortFunc(list, func(a, b engine.Cell) int { return s.view.Index(a) - s.view.Index(b) })
	return list
}

func menusFor(cells int) int { return (cells + discord.MenuOptions - 1) / discord.MenuOptions }

// cellMenus spreads cells over a fixed number of menus, each labelled with its first and last.
func (s *scene) cellMenus(verb Verb, key string, cells []engine.Cell, menus, picks int) components {
	rows, action := make(components, menus), s.Words.Say(key)
	for i := range rows {
		listed := cells[min(i*discord.MenuOptions, len(cells)):min((i+1)*discord.MenuOptions, len(cells))]
		options := make([]discord.MenuOption, len(listed))
		for j, c := range listed {
			name := c.String()
			options[j] = discord.MenuOption{Label: name, Value: name}
		}
		placeholder := action
		if len(options) > 0 {
			placeholder += " · " + options[0].Label
		}
		if len(options) > 1 {
			placeholder += " … " + options[len(options)-1].Label
		}
		rows[i] = discord.Row(discord.Menu(s.path(verb, strconv.Itoa(i+1)), placeholder, picks, options))
	}
	return rows
}
