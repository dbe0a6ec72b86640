package web

import (
	"strings"
	"time"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/locale"
	"github.com/minesweeper/minesweeper/internal/narrate"
)

// board draws the session's game.
func (s *session) board() *board {
	game, now := &s.game, s.games.Now()
	_, rows, _ := strings.Cut(game.View.Text(""), "\n")
	b := &board{
		Game: game.ID, Level: game.Settings.Level, Columns: game.View.Columns, Rows: game.View.Rows,
		Tiles: strings.ReplaceAll(rows, "\n", ""), MinesLeft: game.MinesLeft(), State: s.state(),
		Clock: game.Elapsed.Milliseconds(), Caption: s.caption(), Lines: s.lines(), Actions: s.actions(now),
		Safe: indexes(game.View, game.KnownSafe), Mines: indexes(game.View, game.KnownMines),
		SafeStart: !game.Dealt && !game.Rules.Turns,
	}
	if b.Ticking = game.State == match.Running && !game.Began.IsZero(); b.Ticking {
		b.Clock = max(now.Sub(game.Began), game.Elapsed).Milliseconds()
		if !game.Deadline.IsZero() {
			b.Deadline = game.Deadline.Sub(game.Began).Milliseconds()
		}
	}
	if game.Settings.SpareLives > 0 {
		b.Lives = new(game.Lives)
	}
	if game.Rules.Shared && game.LastSeat != s.seat() {
		b.Last = indexes(game.View, narrate.LastCells(*game))
	}
	if game.Rules.Turns {
		b.Duel, b.Barred = &duel{Turn: game.Standing.Turn}, game.Standing.Turn != s.seat()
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
	case game.Rules.Turns && game.Standing.Winner == s.seat(), !game.Rules.Turns && game.State == match.Won:
		return "won"
	}
	return "lost"
}

// actions lists the commands worth offering. The game service still judges each one.
func (s *session) actions(now time.Time) (actions []string) {
	offer := func(action string, offered bool) {
		if offered {
			actions = append(actions, action)
		}
	}
	game := &s.game
	if end := game.Ending; end != nil {
		offer("why", end.Verdict != nil && !end.Verdict.TooHard)
		offer("undo", end.CanUndo)
		offer("harder", end.CanHarder && (!end.HarderUsed || end.Followed))
		offer("again", game.Rules.Repeatable)
		offer("rematch", game.Rules.Turns && game.State != match.Cancelled)
		return actions
	}
	offer("hint", game.Rules.Aids)
	offer("odds", game.Rules.Aids)
	offer("accept", game.State == match.Invited && s.seat() != 0)
	offer("claim", s.mayClaim(now))
	offer("resign", !game.Rules.OpenSeats || s.seat() == 0 || game.Seats[0].Player == 0)
	return actions
}

func (s *session) mayClaim(now time.Time) bool {
	game := &s.game
	return game.Rules.Turns && game.State == match.Running && game.Standing.Turn != s.seat() && now.Sub(game.Touched) >= match.Patience
}

// indexes is never nil, which the page would get as null.
func indexes(view engine.View, cells []engine.Cell) []int {
	list := make([]int, len(cells))
	for i, cell := range cells {
		list[i] = view.Index(cell)
	}
	return list
}
