package screen

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/solver"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/words/locale"
)

// phoneRow is how many everyday buttons fit a phone's width, and wordyRow how many with longer labels.
const phoneRow, wordyRow = 4, 3

// moveMenus has one or two to flag and one to open. Neither offers the opposite of what a hint has proved.
func (s *scene) moveMenus(cells []engine.Cell) components {
	safe, mines := s.hintedSafe(), s.hintedMines()
	suggested := safe
	if s.Hint != nil && s.Hint.Reason == solver.NoSafeMove {
		suggested = []engine.Cell{s.Hint.Guess.Cell}
	}
	flagRoom := 2 * discord.MenuOptions
	if s.news != "" && (s.Panel || !s.Rules.Shared()) { // others may be ticking a shared board's
		flagRoom = discord.MenuOptions // the words need the second menu's place on a phone
	}
	toFlag := s.including(without(s.page(cells, flagRoom), safe), mines, flagRoom)
	toOpen := s.including(without(s.page(cells, discord.MenuOptions), mines), suggested, discord.MenuOptions)
	verb, key := FlagSweep, "menu.flag-sweep"
	if s.Preferences.PlainFlags || len(s.WrongFlags()) > 0 {
		verb, key = Flag, "menu.flag"
	}
	return slices.Concat(
		s.cellMenus(verb, s.pageTitle(key, len(cells), flagRoom, discord.MenuOptions), toFlag, discord.MenuOptions),
		s.cellMenus(Open, s.pageTitle("menu.open", len(cells), discord.MenuOptions, discord.MenuOptions), toOpen, discord.MenuOptions))
}

// leadFirst puts the lead's cells on the first page, and then those around it.
func (s *scene) leadFirst(cells []engine.Cell) []engine.Cell {
	if s.Lead == (engine.Area{}) {
		return cells
	}
	// The count of mines can prove a cell that touches no number, so near the end every cell is listed.
	if covered := showing(s.View, s.reach, engine.Covered); s.View.Count(engine.Covered) <= 2*discord.MenuOptions {
		cells = covered
	}
	slices.SortStableFunc(nearestFirst(cells, s.Lead.Centre()), s.byLead)
	return cells
}

func (s *scene) byLead(a, b engine.Cell) int {
	switch inA, inB := s.Lead.Contains(a), s.Lead.Contains(b); {
	case inA == inB:
		return 0
	case inA:
		return -1
	}
	return 1
}

func (s *scene) menus() components {
	if !s.Dealt {
		return s.startControls()
	}
	cells := s.leadFirst(playable(s.View, s.reach))
	rows := s.moveMenus(cells)

	// Those that come and go are last, so that none of these takes another's place under the finger.
	first := slices.Concat(components{s.sweepButton()}, s.panButtons(), s.pageButtons(ShowPage, len(cells), discord.MenuOptions))
	rest := slices.Concat(components{s.typeButton(), s.anyCellButton()}, when(canZoom(s.View.Size), s.zoomButton()), s.unflagButtons())
	spare := min(len(rest), max(0, phoneRow-len(first)))
	room := phoneRow
	if s.HasTapBoard && s.Offers(play.OwnControls) {
		room = wordyRow
	}
	return append(rows, discord.Row(append(first, rest[:spare]...)...), discord.Row(s.endingInMore(room, s.invitations(), s.hintButtons(), rest[spare:])...))
}

// startControls come before the first open, when the menus would have nothing to list.
func (s *scene) startControls() components {
	cell := centre(s.View.Size)
	if s.Hint != nil {
		cell = s.Hint.Guess.Cell
	}
	start := discord.Button(s.path(Open, cell.String()), discord.Green, "", s.Words.Fill("button.start", locale.Args{"Cell": cell.String()}))
	return components{discord.Row(start, s.anyCellButton(), s.typeButton()), discord.Row(s.endingInMore(phoneRow, s.invitations())...)}
}

// duelMenus offer every covered cell where they fit, since a duellist often guesses.
func (s *scene) duelMenus() components {
	const room = 3 * discord.MenuOptions
	cells := showing(s.View, whole(s.View.Size), engine.Covered)
	all := len(cells) <= room+discord.MenuOptions
	if near := frontier(s.View, whole(s.View.Size)); !all && len(near) > 0 {
		cells = near
	}
	if all {
		buttons := s.endingInMore(phoneRow, s.invitations(), components{s.typeButton()}, s.claimButtons())
		return append(s.cellMenus(Open, s.Words.Say("menu.pick"), cells, 1), discord.Row(buttons...))
	}
	return append(s.cellMenus(Open, s.pageTitle("menu.pick", len(cells), room, room), s.page(cells, room), 1),
		discord.Row(append(s.pageButtons(ShowPage, len(cells), room), s.anyCellButton(), s.typeButton())...),
		discord.Row(s.endingInMore(phoneRow, s.invitations(), s.claimButtons())...))
}

// page gives the cells after those skipped. The last page is full, where it can be.
func (s *scene) page(cells []engine.Cell, room int) []engine.Cell {
	start := max(0, min(s.Skip, len(cells)-room))
	return cells[start:min(start+room, len(cells))]
}

// pages gives the page that is shown, from 1, and how many there are when each moves on by step cells.
func (s *scene) pages(cells, step int) (current, pages int) {
	pages = max(1, (cells+step-1)/step)
	return min(s.Skip/step+1, pages), pages
}

// pageTitle says so where a menu's cells are only some of those on offer.
func (s *scene) pageTitle(key string, cells, room, step int) string {
	if cells <= room {
		return s.Words.Say(key)
	}
	current, pages := s.pages(cells, step)
	return s.Words.Fill("menu.page", locale.Args{"Menu": s.Words.Say(key), "Page": strconv.Itoa(current), "Pages": strconv.Itoa(pages)})
}

func (s *scene) pageButtons(verb Verb, cells, step int) components {
	current, pages := s.pages(cells, step)
	label := s.Words.Fill("button.page", locale.Args{"Page": strconv.Itoa(current), "Pages": strconv.Itoa(pages)})
	return when(pages > 1, discord.Button(s.path(verb, strconv.Itoa(current%pages*step)), discord.Grey, "", label))
}

// including makes room in a list for the covered cells that a hint names. The lead's cells come
// first, and otherwise it is in reading order, so that the order gives nothing away.
func (s *scene) including(cells, hinted []engine.Cell, room int) []engine.Cell {
	var list []engine.Cell
	for _, c := range slices.Concat(hinted, cells) {
		if len(list) < room && s.View.At(c) == engine.Covered && !slices.Contains(list, c) {
			list = append(list, c)
		}
	}
	slices.SortFunc(list, func(a, b engine.Cell) int { return cmp.Or(s.byLead(a, b), s.View.Index(a)-s.View.Index(b)) })
	return list
}

// cellMenus spreads cells over as many menus as they need, each labelled with its first and last.
func (s *scene) cellMenus(verb Verb, title string, cells []engine.Cell, picks int) (rows components) {
	s.listed = append(s.listed, cells...)
	for _, listed := range inMenus(cells) {
		options := make([]discord.MenuOption, len(listed))
		for i, c := range listed {
			name := c.String()
			options[i] = discord.MenuOption{Label: name, Value: name}
			if s.Lead.Contains(c) {
				options[i].Emoji = discord.NewEmoji("🔎")
			}
		}
		placeholder := title + " · " + options[0].Label
		if s.byLead(listed[0], listed[len(listed)-1]) != 0 {
			placeholder = title + " · 🔎 " + options[0].Label + " …" // out of reading order, its two ends make no range
		} else if len(options) > 1 {
			placeholder += " … " + options[len(options)-1].Label
		}
		rows = append(rows, discord.Row(discord.Menu(s.path(verb, strconv.Itoa(len(rows)+1)), placeholder, picks, options)))
	}
	return rows
}

// fewestListed is the least that a further menu holds, so that none is left with a stray item.
const fewestListed = 5

// inMenus splits a list among the fewest menus that hold it. The first stay as full as they can,
// because picks from two menus cost two trips.
func inMenus[T any](list []T) (menus [][]T) {
	for len(list) > discord.MenuOptions {
		take := min(discord.MenuOptions, len(list)-fewestListed)
		menus, list = append(menus, list[:take]), list[take:]
	}
	if len(list) > 0 {
		menus = append(menus, list)
	}
	return menus
}
