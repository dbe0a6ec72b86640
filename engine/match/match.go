package match

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/minesweeper/minesweeper/engine"
)

// MaxSteps bounds a match's length. The largest board needs under 1,500.
const MaxSteps = 10_000

// The refusals. After any of them the match is as it was.
var (
	// ErrNotYours is an act by someone who has no right to it.
	ErrNotYours = errors.New("not this player's match")
	// ErrNotStarter is a resignation by someone who only helps in a match.
	ErrNotStarter = errors.New("only the starter may resign")
	// ErrNotRunning is an act on a match that has ended or has not started.
	ErrNotRunning = errors.New("the match is not running")
	// ErrTooLong is a turn that could take a match past MaxSteps.
	ErrTooLong = errors.New("the match has too many moves")
	// ErrNoAids is a hint, the odds or an undo in a mode that has none.
	ErrNoAids = errors.New("this mode has no aids")
	// ErrNothingToUndo is an undo in a match that no mine has ended.
	ErrNothingToUndo = errors.New("no fatal move to undo")
	// ErrNoHarder is a step up from anything but a won board with room to grow.
	ErrNoHarder = errors.New("no harder board follows this match")
	// ErrNotYourTurn is a duel move by the waiting player, or a claim by the other.
	ErrNotYourTurn = errors.New("not this player's turn")
	// ErrOneCell is a duel move that is not the opening of one covered cell.
	ErrOneCell = errors.New("a duel move opens one covered cell")
	// ErrNoFlags is a flag in a puzzle that has none.
	ErrNoFlags = errors.New("this mode has no flags")
	// ErrAnswered is an answer to a challenge that no longer stands.
	ErrAnswered = errors.New("the challenge was already answered")
	// ErrOwnChallenge is a player challenging or accepting themselves.
	ErrOwnChallenge = errors.New("a duel needs two players")
	// ErrSittingOut is a move by a player who has just cost the others a life.
	ErrSittingOut = errors.New("the player is sitting out")
	// ErrTooSoon is a claim before the opponent's silence has lasted Patience.
	ErrTooSoon = errors.New("the opponent still has time")
)

// Match is a game with its players and its clock. It is not safe for concurrent use.
type Match struct {
	record  Record
	variant variant
	game    *engine.Game
	layout  engine.Layout
	claims  [2][]engine.Cell
	turn    int
	// forgiven holds the index of each step that cost a spare life.
	forgiven []int
	results  []Result
	// botDue is set from an open until the bot has played what that made obvious.
	botDue       bool
	obviousMoves ObviousMoves
	// missed is the move that the latest Play turned down as unproved.
	missed *engine.Move
}

// New starts a solo or co-op match on a board that is yet to be dealt.
func New(s Settings, starter Player, at time.Time) (*Match, error) {
	if !s.Mode.Rules().ToOrder {
		return nil, fmt.Errorf("mode %q is not started by New", s.Mode)
	}
	return Restore(Record{Settings: s, Players: []Player{starter}, Created: at, Touched: at})
}

func (m *Match) lay(layout engine.Layout) error {
	if err := m.game.Lay(layout); err != nil {
		return err
	}
	m.layout, m.record.Mines = layout, layout.Mines()
	return nil
}

// Record gives the match as data. The caller must not change its slices.
func (m *Match) Record() Record { return m.record }

// Settings gives what was chosen before the match.
func (m *Match) Settings() Settings { return m.record.Settings }

// Rules says what the match's mode allows.
func (m *Match) Rules() Rules { return m.variant.rules() }

// Players gives the seats, the starter's first.
func (m *Match) Players() []Player { return slices.Clone(m.record.Players) }

// Kind is the kind of board that was dealt, or before that the one asked for.
func (m *Match) Kind() Board {
	return cmp.Or(m.record.Substitute, m.record.Board)
}

// Aid is the first thing that made the match assisted, if anything has.
func (m *Match) Aid() Aid { return m.record.Aid }

// Dealt reports whether the mines are laid.
func (m *Match) Dealt() bool { return !m.layout.IsZero() }

// Day is the day whose board the match is an attempt at. It is zero unless the mode is Daily.
func (m *Match) Day() Day {
	if !m.Rules().Daily() {
		return 0
	}
	return DayOf(m.record.Created)
}

// Touched is when the match last changed.
func (m *Match) Touched() time.Time { return m.record.Touched }

// State says where the match stands.
func (m *Match) State() State {
	switch {
	case m.record.Halt != "":
		return m.record.Halt
	case m.game.Status() == engine.Lost:
		return Lost
	case m.game.Status() == engine.Won, m.variant.decided(m):
		return Won
	}
	return Running
}

// Over reports whether the match has ended.
func (m *Match) Over() bool { return m.State() != Running && m.State() != Invited }

// View is what the players may see. It shows the mines once the match is over,
// unless others have yet to play the same board.
func (m *Match) View() engine.View {
	if m.Over() && m.variant.showsMines(m) {
		return m.game.Disclose()
	}
	return m.variant.view(m)
}

// Admits reports whether the player has a place in the match.
func (m *Match) Admits(p Player) bool { return m.Rules().Admits(m.record.Players, p) }

// Admits reports whether a player has a place in a match with these rules and seats.
func (r Rules) Admits(seated []Player, p Player) bool {
	return p != 0 && (r.Movers == Anyone || slices.Contains(seated, p))
}

// MayReplay reports whether the player may watch the match again at that time.
func (m *Match) MayReplay(p Player, at time.Time) bool {
	return m.Over() && m.Dealt() && m.variant.mayReplay(m, p, at)
}

// touch moves the match's time on, never back.
func (m *Match) touch(at time.Time) {
	if at.After(m.record.Touched) {
		m.record.Touched = at
	}
}
