package screen

import (
	"slices"
	"strconv"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/internal/words/locale"
)

// mostCellMenus leaves the picture on a phone's screen, and holds all the cells of a nudge.
const mostCellMenus = 2

// candidatesIn lists the cells that can be tried. It deduces nothing that the answer has not said:
// flags are listed only if one is wrong. The cells that touch no number are all alike, so the first stands for them.
func (s Solved) candidatesIn(area engine.Area) (cells []engine.Cell) {
	needsFarCell := s.IsComplete()
	for c := range area.All() {
		switch tile := s.At(c); {
		case tile == engine.Flagged && len(s.WrongFlags) > 0, tile == engine.Covered && s.TouchesANumber(c):
			cells = append(cells, c)
		case tile == engine.Covered && needsFarCell:
			cells, needsFarCell = append(cells, c), false
		}
	}
	return cells
}

func menuLoads(cells []engine.Cell) [][]engine.Cell {
	return slices.Collect(slices.Chunk(cells, discord.MenuOptions))
}

// tryMenus offers the cells, or if they are too many, one menu that leads to the others.
func (s Solved) tryMenus() components {
	cells := s.candidatesIn(whole(s.Size))
	loads := menuLoads(cells)
	if len(loads) <= mostCellMenus {
		return s.cellMenus(cells)
	}
	var options []discord.MenuOption
	for i, load := range loads[:min(len(loads), discord.MenuOptions)] {
		options = append(options, discord.MenuOption{Label: s.span(load), Value: strconv.Itoa(i)})
	}
	return components{menuRow(Path{Verb: ListCells}, s.Words.Say("solve.try"), options)}
}

func (s Solved) cellMenus(cells []engine.Cell) (rows components) {
	loads := menuLoads(cells)
	for i, load := range loads {
		options := make([]discord.MenuOption, len(load))
		for j, c := range load {
			options[j] = discord.MenuOption{Label: c.String(), Value: c.String()}
			if !s.TouchesANumber(c) {
				options[j].Description = s.Words.Say("solve.far-cell")
			}
		}
		placeholder := s.Words.Say("solve.try")
		if len(loads) > 1 {
			placeholder = phrases(placeholder, s.span(load))
		}
		rows = append(rows, menuRow(Path{Verb: TryCell, Arg: strconv.Itoa(i)}, placeholder, options))
	}
	return rows
}

func (s Solved) span(cells []engine.Cell) string {
	return s.Words.Fill("solve.span", locale.Args{"First": cells[0].String(), "Last": cells[len(cells)-1].String()})
}

// CellList answers a pick of ListCells with those cells, or with the first if it names none. There must be a Proof.
func (s Solved) CellList(pick string) (discord.Message, error) {
	loads := menuLoads(s.candidatesIn(whole(s.Size)))
	i, err := strconv.Atoi(pick)
	if err != nil || i < 0 || i >= len(loads) {
		i = 0
	}
	picture := s.picture()
	picture.Listed = loads[i]
	return s.message(phrases(s.Words.Say("solve.which"), s.span(loads[i])), picture, s.cellMenus(loads[i]))
}
