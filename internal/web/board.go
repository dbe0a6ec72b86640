package web

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/locale"
	"github.com/minesweeper/minesweeper/internal/narrate"
)

const longestName = 32

func (s *session) narrator() narrate.Narrator {
	// The page reads the same escapes as Discord does.
	return narrate.Narrator{Words: s.words, Game: s.game, Quote: func(name string) string { return locale.Plain(name, longestName) }}
}

// board draws the session's game.
func (s *session) board() *board {
	game, now := &s.game, s.games.Now()
	_, rows, _ := strings.Cut(game.View.Text(""), "\n")
	b := &board{
		Game: game.ID, Level: game.Settings.Level, Columns: game.View.Columns, Rows: game.View.Rows,
		Tiles: strings.ReplaceAll(rows, "\n", ""), MinesLeft: game.MinesLeft(), State: s.state(),
		Clock: game.Elapsed.Milliseconds(), Caption: s.caption(), Lines: s.lines(), Actions: s.actions(now),
		Safe: indexes(game.View, game.KnownSafe), Mines: indexes(game.View, game.KnownMines),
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

func (s *session) caption() string {
	game, w, n := &s.game, s.words, s.narrator()
	switch running := game.State == match.Running; {
	case running && game.Rules.Turns:
		turn := w.Say("web.your-turn")
		if game.Standing.Turn != s.seat() {
			turn = w.Fill("web.their-turn", locale.Args{"Name": n.Name(game.Standing.Turn)})
		}
		return narrate.Phrases(turn, w.Fill("duel.target", s.target()))
	case running && game.Rules.Shared && len(game.LastMoves) > 0 && game.LastSeat != s.seat():
		return w.Fill("coop.last", locale.Args{"Name": n.Name(game.LastSeat), "Move": n.LastMove()})
	case game.Aid != "" && game.Rules.Ranked:
		return narrate.Phrases("**"+n.Title()+"**", n.Variety(), w.Say("web.assisted"))
	}
	return narrate.Phrases("**"+n.Title()+"**", n.Variety())
}

func (s *session) target() locale.Args {
	return locale.Args{"Target": strconv.Itoa(s.game.View.Mines/2 + 1)}
}

// lines says what the board alone does not.
func (s *session) lines() (lines []string) {
	game, w, n := &s.game, s.words, s.narrator()
	add := func(story []narrate.Line) {
		for _, line := range story {
			lines = append(lines, line.Text)
		}
	}
	switch {
	case game.Over():
		add(n.Ending())
		if game.Rules.Turns && game.Ending.HarderUsed { // a duel's sequel is its rematch
			lines = append(lines, w.Say("web.rematch-asked"))
		}
	case game.State == match.Invited:
		lines = []string{w.Fill("duel.challenge", locale.Args{"Challenger": n.Name(0), "Opponent": n.Name(1)}), w.Fill("duel.rules", s.target())}
		if game.Seats[1].Player == 0 {
			lines[0] = w.Fill("duel.open-challenge", locale.Args{"Challenger": n.Name(0)})
		}
	case game.Rules.Turns:
		if game.View.Count(engine.Covered) == game.View.Cells() {
			lines = []string{w.Fill("duel.rules", s.target())}
		}
	case game.Began.IsZero() && game.ForNewcomer:
		lines = []string{w.Say("board.newcomer"), w.Say("board.first-move")}
	default:
		lines = []string{n.LifeLost(), n.WrongFlags()}
		if game.MinesLeft() == 0 {
			add(n.Assisted())
		}
	}
	return slices.DeleteFunc(lines, func(line string) bool { return line == "" })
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
		offer("harder", end.CanHarder && !end.HarderUsed)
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
