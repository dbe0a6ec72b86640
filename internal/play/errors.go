package play

import (
	"errors"
	"fmt"
	"time"

	"github.com/minesweeper/minesweeper/storage"
)

// The service's own refusals. Those of package match pass through it too.
var (
	// ErrGone is a game that was never stored, or is no longer.
	ErrGone = storage.ErrNotFound
	// ErrDamaged is a game whose record cannot be read.
	ErrDamaged = storage.ErrDamaged
	// ErrDailyTaken is a second attempt at the daily by a player who had their data erased.
	ErrDailyTaken = storage.ErrDailyTaken
	// ErrNotSaved is a failure of the store, after which nothing has changed.
	ErrNotSaved = errors.New("not saved")
	// ErrRepeated is a second delivery of a request.
	ErrRepeated = errors.New("the request was already handled")
	// ErrInvalid is a request that no control of ours would send.
	ErrInvalid = errors.New("no such request")
	// ErrNoGame is a typed move by a player who has no game in the channel.
	ErrNoGame = errors.New("no game here")
	// ErrConfirm asks for the same request again, confirmed, since it has a price.
	ErrConfirm = errors.New("the player must confirm")
	// ErrNotYourChallenge is an answer to a challenge between others.
	ErrNotYourChallenge = errors.New("not this player's challenge")
	// ErrClaimOnTurn is a claim of the win by the player who is to move.
	ErrClaimOnTurn = errors.New("the claimant is to move")
	// ErrOpponentGone is a rematch against someone who has had their data erased.
	ErrOpponentGone = errors.New("the opponent has been forgotten")
	// ErrTurnPassed is a tap in a duel that was made before the opponent's latest move.
	ErrTurnPassed = errors.New("the tap was meant for an earlier turn")
	// ErrNoOddsYet is a request for the odds before the deal.
	ErrNoOddsYet = errors.New("no odds before the first open")
	// ErrHarderUsed is a second step up from one win.
	ErrHarderUsed = errors.New("this win's attempt at Harder is taken")
	// ErrNotOver is a replay or a result of a game that others may not see yet.
	ErrNotOver = errors.New("the game is not over")
	// ErrShared is a result that its player has already shared in the channel.
	ErrShared = errors.New("the result was already shared here")
	// ErrGraduated is a request for the next lesson by someone who has finished them all.
	ErrGraduated = errors.New("every lesson is finished")
	// ErrNothingToTry is a moment of a review that makes no puzzle.
	ErrNothingToTry = errors.New("no cell is provably safe there")
	// ErrNoLoss is a request to explain a game that has no loss to explain.
	ErrNoLoss = errors.New("no loss to explain")
	// ErrMeantToFlag is a Dig from a copy of the board that had not caught up.
	ErrMeantToFlag = errors.New("the tap was meant to flag")
	// ErrKnownMine is a move that would open a mine that an undo or a hint has marked.
	ErrKnownMine = errors.New("the move would open a cell that is marked as a mine")
	// ErrWrongFlag is a chord over a flag that the player has been told is wrong.
	ErrWrongFlag = errors.New("a flag is known to be wrong")
)

// Refusal is an act that a game did not allow, with the game as it stands. Show
// Game only to someone whom it admits, or who can already see it.
type Refusal struct {
	Cause error
	Game  Snapshot
	// Until is when a player who is sitting out may move again.
	Until time.Time
}

func (r *Refusal) Error() string { return r.Cause.Error() }

func (r *Refusal) Unwrap() error { return r.Cause }

func notSaved(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%w: %w", ErrNotSaved, err)
}
