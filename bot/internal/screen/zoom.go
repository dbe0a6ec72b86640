package screen

import (
	"math"
	"slices"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/internal/words/narrate"
	"github.com/minesweeper/minesweeper/storage"
)

// zoomColumns is the most that a phone shows readably.
const zoomColumns = 17

func canZoom(size engine.Size) bool { return size.Columns > zoomColumns }

func (s *scene) zoomed() bool { return s.look.Zoom && canZoom(s.View.Size) }

// frame gives the part of the board to draw, which is zero for all of it, and the cells that the controls act on.
func (s *scene) frame() (zoom, reach engine.Area) {
	size := s.View.Size
	if reach = whole(size); s.look.Controls == storage.Buttons {
		reach = window(s.look, size)
	}
	switch {
	case !s.zoomed():
	case s.Over():
		if loss := s.Ending.Loss; loss != nil {
			zoom = zoomAt(loss.Exploded.Column-zoomColumns/2, size)
		}
	case s.look.Controls == storage.Buttons:
		zoom = zoomAt(reach.Origin.Column-(zoomColumns-reach.Columns)/2, size)
	case s.Rules.Judged(), s.Lead != engine.Area{} && s.Lead.Centre() == s.look.Zoomed:
		zoom = zoomAt(s.look.Zoomed.Column-zoomColumns/2, size)
	default:
		zoom = s.zoomOnWork()
	}
	if zoom != (engine.Area{}) {
		zoom = framing(zoom, s.mustShow(reach), size)
	}
	if zoom != (engine.Area{}) && !s.Over() && s.look.Controls != storage.Buttons {
		reach = judgeable(zoom, size)
	}
	return zoom, reach
}

// mustShow lists what the message speaks of: the cells that it names, a hint's surroundings and the window of buttons.
func (s *scene) mustShow(window engine.Area) []engine.Cell {
	if s.Over() {
		return narrate.Named(s.View.Size, markdown(s.story.Ending()), s.news)
	}
	cells := narrate.Named(s.View.Size, s.news)
	lostALife := s.LifeLost != nil && (!s.Panel || len(s.Played) > 0) // only a panel can be moved away
	if lostALife {
		cells = append(cells, *s.LifeLost)
	}
	if lostALife || s.Undone != nil {
		cells = append(cells, s.WrongFlags()...)
	}
	if s.Hint != nil {
		cells = slices.AppendSeq(cells, narrate.HintArea(s.View.Size, *s.Hint).All())
	}
	if s.look.Controls == storage.Buttons {
		cells = slices.AppendSeq(cells, window.All())
	}
	return cells
}

// shows reports whether the picture holds every cell that a text names.
func (s *scene) shows(text string) bool {
	return s.zoom == (engine.Area{}) || framing(s.zoom, narrate.Named(s.View.Size, text), s.View.Size) == s.zoom
}

// framing moves a zoom just far enough to hold the cells, or zooms out if it cannot.
func framing(zoom engine.Area, cells []engine.Cell, size engine.Size) engine.Area {
	first, last := size.Columns, 0
	for _, c := range cells {
		first, last = min(first, c.Column), max(last, c.Column)
	}
	if last-first >= zoomColumns {
		return engine.Area{}
	}
	return zoomAt(max(last+1-zoomColumns, min(zoom.Origin.Column, first)), size)
}

// zoomAt gives the zoom that starts at a column, or as near to it as the board allows.
func zoomAt(column int, size engine.Size) engine.Area {
	return engine.Area{Origin: engine.Cell{Column: max(0, min(column, size.Columns-zoomColumns))}, Columns: zoomColumns, Rows: size.Rows}
}

// judgeable leaves out a zoom's cut edges, whose cells have neighbours that it hides.
func judgeable(zoom engine.Area, size engine.Size) engine.Area {
	if zoom.Origin.Column+zoom.Columns < size.Columns {
		zoom.Columns--
	}
	if zoom.Origin.Column > 0 {
		zoom.Origin.Column++
		zoom.Columns--
	}
	return zoom
}

// zoomOnWork picks the zoom with the most to do in it, among those that hold
// the cell where the player last acted. Cells that the last turn brought into
// play count most. It deduces nothing, so it gives nothing away.
func (s *scene) zoomOnWork() engine.Area {
	const freshWeight, freshWithin = 8, 2
	size, focus := s.View.Size, s.look.Zoomed
	if !s.Dealt {
		return zoomAt(focus.Column-zoomColumns/2, size)
	}
	work := make([]int, size.Columns)
	for _, c := range playable(s.View, whole(size)) {
		work[c.Column]++
		if slices.ContainsFunc(s.LastMoves, func(m engine.Move) bool { return distance(m.Cell, c) <= freshWithin }) {
			work[c.Column] += freshWeight
		}
	}
	// Only a turn that opened cells can have finished the work there, and then the view moves on to more.
	moveOn := slices.ContainsFunc(s.LastMoves, func(m engine.Move) bool { return m.Cell == focus }) &&
		slices.ContainsFunc(s.LastMoves, func(m engine.Move) bool { return m.Action == engine.Open || m.Action == engine.Chord })
	best, bestScore := zoomAt(focus.Column-zoomColumns/2, size), 0
	for column := range size.Columns - zoomColumns + 1 {
		zoom := zoomAt(column, size)
		reach, score := judgeable(zoom, size), 0
		for c := reach.Origin.Column; c < reach.Origin.Column+reach.Columns; c++ {
			// Of zooms that hold the same work, the one that centres it wins.
			const full = 1000
			offCentre := c - (column + zoomColumns/2)
			score += work[c] * (full - offCentre*offCentre)
		}
		if reach.Contains(focus) && (score > 0 || !moveOn) {
			score += math.MaxInt32 / 2
		}
		if score > bestScore {
			best, bestScore = zoom, score
		}
	}
	return best
}

func distance(a, b engine.Cell) int {
	return max(a.Column-b.Column, b.Column-a.Column, a.Row-b.Row, b.Row-a.Row)
}

// panButtons move a zoom to a side where it hides a covered cell. Both always show, so that each keeps its place.
func (s *scene) panButtons() components {
	if !s.zoomed() {
		return nil
	}
	end := s.reach.Origin.Column + s.reach.Columns
	left := engine.Area{Columns: s.reach.Origin.Column, Rows: s.View.Rows}
	right := engine.Area{Origin: engine.Cell{Column: end}, Columns: s.View.Columns - end, Rows: s.View.Rows}
	covered := func(c engine.Cell) bool { return s.View.At(c) == engine.Covered }
	// From one side, the view need move only a step if there is work within it, and so can stop in the middle.
	const step = 5
	hasWork := func(from int) bool {
		return len(playable(s.View, engine.Area{Origin: engine.Cell{Column: from}, Columns: step, Rows: s.View.Rows})) > 0
	}
	leftFocus, rightFocus := 0, s.View.Columns-1
	if right.Columns == 0 && left.Columns > step && hasWork(left.Columns-step) {
		leftFocus = left.Columns - step
	} else if left.Columns == 0 && right.Columns > step && hasWork(end) {
		rightFocus = end + step - 1
	}
	return components{
		s.button(SetZoom, engine.Cell{Column: leftFocus}.String(), "", "button.left").DisabledIf(!anyCell(left, covered)),
		s.button(SetZoom, engine.Cell{Column: rightFocus}.String(), "", "button.right").DisabledIf(!anyCell(right, covered)),
	}
}

func (s *scene) zoomButton() discord.Component {
	if s.zoomed() {
		return s.button(SetZoom, ZoomOff, "", "button.zoom-out")
	}
	return s.button(SetZoom, ZoomOn, "", "button.zoom-in")
}
