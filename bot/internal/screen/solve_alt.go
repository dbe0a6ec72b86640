package screen

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/solver"
	"github.com/minesweeper/minesweeper/internal/read"
)

// altTextOf is all that is kept of a position: its notation, then any cut sides and whether it was turned.
// Posted messages outlive releases, so this form is kept for good. The largest takes under 800 characters.
func altTextOf(p read.Position) string {
	text := p.Notation()
	if p.Cut != 0 {
		text += "\ncut:" + strings.Join(p.Cut.Names(), ",")
	}
	if p.Turned {
		text += "\nturned"
	}
	return text
}

// positionAlt takes any white space for a line break, since Discord does not promise to keep those.
var positionAlt = regexp.MustCompile(`^(\d+x\d+)(?:/(\d+))?((?:\s+[0-8.F*]+)+)(?:\s+cut:([a-z,]+))?(\s+turned)?\s*$`)

// PositionOn gives the position that one of Solved's messages shows.
func PositionOn(message discord.Posted) (p read.Position, found bool) {
	if len(message.Attachments) == 0 {
		return p, false
	}
	parts := positionAlt.FindStringSubmatch(message.Attachments[0].AltText)
	if parts == nil {
		return p, false
	}
	size, total, rows, cut, turned := parts[1], parts[2], strings.Fields(parts[3]), strings.Split(parts[4], ","), parts[5]
	view, err := engine.ParsePosition(fmt.Sprintf("%s/1\n%s", size, strings.Join(rows, "\n"))) // it insists on a total
	if err != nil {
		return p, false
	}
	p.View, p.Turned = view, turned != ""
	p.Mines, _ = strconv.Atoi(total) // with none it is zero
	for _, side := range []solver.Sides{solver.Top, solver.Right, solver.Bottom, solver.Left} {
		if slices.Contains(cut, side.Names()[0]) {
			p.Cut |= side
		}
	}
	return p, p.Validate() == nil
}
