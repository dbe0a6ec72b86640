package play

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/support/recent"
	"github.com/minesweeper/minesweeper/storage"
)

// Daily resumes the player's attempt at today's board, shows how it ended, or
// starts it. Starting gives ErrConfirm, with yesterday's attempt, while that one
// is running and can still rank.
func (s *Service) Daily(ctx context.Context, r Request, confirmed bool) (Turn, error) {
	return s.attemptToday(r, match.Daily, confirmed, func(day match.Day) (match.Preset, error) { return s.dealer.daily(ctx, day) })
}

// DailyPuzzle is Daily for today's puzzle. It asks nothing.
func (s *Service) DailyPuzzle(ctx context.Context, r Request) (Turn, error) {
	return s.attemptToday(r, match.DailyPuzzle, true, func(day match.Day) (match.Preset, error) { return s.dealer.puzzle(ctx, day.PuzzleGrade(), "") })
}

func (s *Service) attemptToday(r Request, mode match.Mode, confirmed bool, deal func(match.Day) (match.Preset, error)) (Turn, error) {
	today := match.DayOf(r.At)
	defer s.playerLocks.lock(uint64(r.Player))()
	attempts, err := s.store.DailyAttempts(mode, r.Player, today)
	switch {
	case err != nil:
		return Turn{}, fmt.Errorf("find a daily attempt: %w", err)
	case attempts.Erased:
		return Turn{}, ErrDailyTaken
	case attempts.Today != 0:
		if err := s.countHere(r, attempts.Today); err != nil {
			return Turn{}, err
		}
		return s.ShowAnew(r, attempts.Today)
	}
	if older, err := s.Game(attempts.Older); err == nil && !older.Day.Closed(r.At) && !confirmed {
		return Turn{}, &Refusal{Cause: ErrConfirm, Game: older}
	}
	board, err := s.dailyBoard(mode, today, deal)
	if err != nil {
		return Turn{}, fmt.Errorf("deal the daily: %w", err)
	}
	m, err := board.AttemptDaily(mode, r.Player, r.At)
	if err != nil {
		return Turn{}, err
	}
	return s.beginMatch(r, m, Order{})
}

// dailyBoard is dealt in secret by the day's first player, so no date or source code predicts it.
func (s *Service) dailyBoard(mode match.Mode, day match.Day, deal func(match.Day) (match.Preset, error)) (match.Preset, error) {
	board, err := s.store.Daily(mode, day)
	if !errors.Is(err, storage.ErrNotFound) {
		return board, err
	}
	board, err = deal(day)
	if err != nil {
		return board, err
	}
	return s.store.PutDaily(mode, day, board)
}

// Share gives the player's finished daily, for a message that tells a channel how it went.
// It then counts in that server too. After once in a channel, the error is ErrShared.
func (s *Service) Share(r Request, id uint64) (Snapshot, error) {
	snap, err := s.Game(id)
	switch {
	case err != nil:
		return Snapshot{}, err
	case !snap.Over() || !snap.Dealt:
		return Snapshot{}, ErrNotOver
	case !snap.Offers(Share):
		return Snapshot{}, ErrInvalid
	case !snap.Admits(r.Player):
		return Snapshot{}, match.ErrNotYours
	}
	if err := s.countHere(r, id); err != nil {
		return Snapshot{}, err
	}
	return snap, s.noteShared(r, id)
}

func (s *Service) noteShared(r Request, id uint64) error {
	_, err := s.note(id, func(game *storage.Game) (bool, error) {
		const mostChannels = 100
		if slices.Contains(game.SharedIn, r.Channel) {
			return false, ErrShared
		}
		game.SharedIn = recent.Append(game.SharedIn, r.Channel, mostChannels)
		return true, nil
	})
	return err
}

// NotShared reports that the channel did not get what Share or PostChallenge gave, so that the player may share it again.
func (s *Service) NotShared(r Request, id uint64) error {
	_, err := s.note(id, func(game *storage.Game) (bool, error) {
		game.SharedIn = slices.DeleteFunc(game.SharedIn, func(channel uint64) bool { return channel == r.Channel })
		return true, nil
	})
	return err
}

// countHere enters a daily attempt in the tables of the request's server.
func (s *Service) countHere(r Request, id uint64) error {
	if r.Guild == 0 {
		return nil
	}
	_, err := s.store.EnterDaily(id, r.Guild, r.At)
	return notSaved(err)
}
