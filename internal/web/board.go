package web

import (
	"strings"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/words/locale"
	"github.com/minesweeper/minesweeper/internal/words/narrate"
)

// board draws the session's game.
func (s *session) board() *board {
	game, now := &s.game, s.games.Now()
	status := s.narrator().Status(now)
	b := &board{
		Game: game.ID, Level: game.Settings.Level, Columns: game.View.Columns, Rows: game.View.Rows,
		Tiles: tileText(game.View), MinesLeft: game.MinesLeft(), State: s.state(),
		Clock: game.Elapsed.Milliseconds(), Caption: s.caption(status), Lines: s.lines(status), Actions: game.Actions(s.pass.Player, now),
		Safe: indexes(game.View, game.KnownSafe), Mines: indexes(game.View, game.KnownMines),
		SafeStart: !game.Dealt && game.Rules.ToOrder, Steps: game.Steps, Racing: game.Rules.Raced,
		Fresh: indexes(game.View, narrate.FreshCells(*game)),
	}
	b.Frame = frameOf(game.View, b.Lines)
	if game.Lead != (engine.Area{}) {
		const margin = 2
		b.Lead = widened(game.View, game.Lead, margin)
	}
	b.Ticking = game.State == match.Running && !game.Began.IsZero()
	if b.Ticking {
		b.Clock = max(now.Sub(game.Began), game.Elapsed).Milliseconds()
		if !game.Deadline.IsZero() {
			b.Deadline = game.Deadline.Sub(game.Began).Milliseconds()
		}
	}
	if game.Settings.SpareLives > 0 {
		b.Lives = new(game.Lives)
	}
	if game.Rules.Shared() && game.LastSeat != s.seat() {
		b.Last = indexes(game.View, narrate.LastCells(*game))
	}
	if game.Rules.InTurns() {
		b.Duel, b.Barred = &duel{Turn: game.Standing.Turn, Own: s.seat()}, game.Standing.Turn != s.seat()
		plain := s.narrator()
		plain.Quote = func(name string) string { return locale.Line(name, longestName) }
		for seat, claims := range game.Standing.Claims {
			b.Duel.Names[seat], b.Duel.Claims[seat] = plain.Name(seat), indexes(game.View, claims)
		}
	}
	return b
}

func (s *session) seat() int { return s.game.SeatOf(s.pass.Player) }

// state is how the game stands for this player.
func (s *session) state() string {
	switch game := &s.game; {
	case game.State == match.Running:
		return "running"
	case game.State == match.Invited, game.State == match.Cancelled:
		return "waiting"
	case game.WonBy(s.pass.Player):
		return "won"
	}
	return "lost"
}

// indexes is never nil, which the page would get as null.
func indexes(view engine.View, cells []engine.Cell) []int {
	list := make([]int, len(cells))
	for i, cell := range cells {
		list[i] = view.Index(cell)
	}
	return list
}

func tileText(view engine.View) string {
	_, rows, _ := strings.Cut(view.Text(""), "\n")
	return strings.ReplaceAll(rows, "\n", "")
}
