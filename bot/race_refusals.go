package bot

import (
	"errors"
	"strconv"
	"time"

	"github.com/minesweeper/minesweeper/bot/internal/screen"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/words/locale"
)

// refuseInRace words a race's own refusals, and gives back any other error.
func (b *Bot) refuseInRace(r *request, cause error) (reply, error) {
	race, err := b.games.Race(r.path.Game)
	if err != nil {
		return reply{}, cause
	}
	var key string
	finishing := r.path.Verb == screen.RaceFinish
	switch is := func(target error) bool { return errors.Is(cause, target) }; {
	case is(match.ErrOwnChallenge):
		key = "challenge.own"
	case is(match.ErrNotRunning) && race.Kind.IsPuzzle():
		key = "challenge.over"
	case is(match.ErrBoardSeen) && race.Kind.IsPuzzle():
		key = "challenge.seen"
	case is(match.ErrNotRunning) && !race.Started:
		key = "race.refuse-closed"
	case is(match.ErrNotRunning) && (r.path.Verb == screen.RacePlay || r.path.Verb == screen.PlayCup):
		key = "race.refuse-no-board"
	case is(match.ErrNotRunning):
		key = "race.refuse-over"
	case is(match.ErrRaceFull):
		key = "race.refuse-full"
	case is(match.ErrBoardSeen):
		key = "race.refuse-seen"
	case is(match.ErrNoRival):
		key = "race.refuse-alone"
	case is(match.ErrRaceStarted) && race.PlaceOf(r.player()) < 0:
		key = "race.refuse-late"
	case is(match.ErrRaceStarted), is(play.ErrAlreadyIn) && race.Started:
		key = "race.refuse-started"
	case is(play.ErrAlreadyIn):
		key = "race.refuse-already-in"
	case is(match.ErrNotYours) && finishing:
		key = "race.refuse-not-finisher"
	case is(match.ErrNotYours):
		key = "race.refuse-not-in"
	case is(match.ErrTooSoon) && finishing, is(play.ErrNotOver):
		key = "race.refuse-not-done"
	case is(match.ErrTooSoon):
		key = "race.refuse-not-starter"
	default:
		return reply{}, cause
	}
	text := r.words.Fill(key, locale.Args{
		"Starter": screen.RacerName(r.words, race, race.Starter), "When": locale.Relative(race.AnyoneStarts),
		"Most": strconv.Itoa(race.Kind.Rules().MostEntrants), "Minutes": strconv.Itoa(int(match.UsualRace / time.Minute)),
	})
	return reply{message: screen.Notice(text), refused: true}, nil
}
