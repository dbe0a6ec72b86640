package narrate

import (
	"errors"
	"time"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/engine/solver"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/words/locale"
)

// causeKey pairs an error with the message that words it.
type causeKey struct {
	cause error
	key   string
}

func sayCause(words locale.Words, err error, causes []causeKey) (text string, found bool) {
	for _, known := range causes {
		if errors.Is(err, known.cause) {
			return words.Say(known.key), true
		}
	}
	return "", false
}

var refusalKeys = []causeKey{
	{match.ErrNotYours, "refuse.not-yours"},
	{match.ErrNotRunning, "refuse.over"},
	{match.ErrTooLong, "refuse.too-long"},
	{match.ErrNoAids, "refuse.no-aids"},
	{match.ErrNothingToUndo, "refuse.nothing-to-undo"},
	{match.ErrNoHarder, "refuse.no-harder"},
	{match.ErrNotYourTurn, "refuse.not-your-turn"},
	{match.ErrOneCell, "refuse.one-cell"},
	{match.ErrAnswered, "refuse.answered"},
	{match.ErrOwnChallenge, "refuse.own-challenge"},
	{solver.ErrTooHard, "refuse.too-hard"},
	{engine.ErrOffBoard, "refuse.unknown"},
	{play.ErrInvalid, "refuse.unknown"},
	{play.ErrGone, "refuse.gone"},
	{play.ErrNoGame, "refuse.no-game"},
	{match.ErrNotStarter, "refuse.not-starter"},
	{play.ErrNotYourChallenge, "refuse.not-your-challenge"},
	{play.ErrClaimOnTurn, "refuse.claim-on-turn"},
	{play.ErrOpponentGone, "refuse.opponent-gone"},
	{play.ErrTurnPassed, "refuse.turn-passed"},
	{play.ErrNoOddsYet, "refuse.no-odds-yet"},
	{play.ErrHarderUsed, "refuse.harder-used"},
	{play.ErrNotOver, "refuse.not-over"},
	{play.ErrShared, "daily.already-shared"},
	{play.ErrNothingToTry, "review.nothing-to-try"},
	{play.ErrNoLoss, "refuse.no-loss"},
	{play.ErrKnownMine, "refuse.known-mine"},
	{play.ErrWrongFlag, "refuse.wrong-flag"},
	{play.ErrMeantToFlag, "nothing.flag-mode"},
}

// Refusal words an error from the game service. It reports false, with an
// apology, for a fault that is not the player's. when words a time that is to
// come, as in "in 40 s".
func Refusal(words locale.Words, err error, now time.Time, when func(time.Time) string) (text string, refused bool) {
	if refusal, ok := errors.AsType[*play.Refusal](err); ok {
		switch game := refusal.Game; {
		case errors.Is(err, match.ErrNotYours) && game.Rules.InTurns():
			return words.Say("refuse.not-your-duel"), true
		case errors.Is(err, match.ErrNotRunning):
			return NotRunning(words, game), true
		case errors.Is(err, match.ErrTooSoon):
			return words.Fill("refuse.too-soon", locale.Args{"When": when(game.Claimable)}), true
		case errors.Is(err, match.ErrSittingOut):
			return words.Fill("refuse.sitting-out", locale.Args{"When": when(refusal.Until)}), true
		}
	}
	if text, found := sayCause(words, err, refusalKeys); found {
		return text, true
	}
	switch {
	case errors.Is(err, play.ErrDailyTaken):
		return words.Fill("refuse.daily-taken", locale.Args{"When": when((match.DayOf(now) + 1).Start())}), true
	case errors.Is(err, play.ErrNotSaved):
		return words.Say("fault.not-saved"), false
	case errors.Is(err, play.ErrDamaged):
		return words.Say("fault.damaged"), false
	}
	return words.Say("fault.unexpected"), false
}

// NotRunning says why a game takes no moves.
func NotRunning(words locale.Words, game play.Snapshot) string {
	switch {
	case game.State == match.Invited:
		return words.Say("refuse.not-accepted")
	case game.Rules.InTurns():
		return words.Say("refuse.duel-over")
	case game.State == match.Won:
		return words.Say("refuse.won")
	case game.State == match.Lost:
		return words.Say("refuse.lost")
	case !game.Deadline.IsZero() && game.State != match.Resigned:
		return words.Say("refuse.time-up")
	case game.State == match.Retired:
		return words.Say("refuse.retired")
	}
	return words.Say("refuse.over")
}
