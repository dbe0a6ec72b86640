package play

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/storage"
)

// NextCup is when the server's next cup is due. That is in the past while one is owed,
// which a cup is for as long as it would have lasted.
func NextCup(server storage.Server, now time.Time) time.Time {
	hour := time.Duration(server.Schedule.Hour) * time.Hour
	day := max(match.DayOf(now.Add(-hour)), server.Cup.Day+1)
	for day.Start().Weekday() != match.CupDay {
		day++
	}
	return day.Start().Add(hour)
}

func holdsCups(server storage.Server) bool { return server.Schedule.On && server.Cup.On }

// OwesCup reports whether a cup should start now.
func OwesCup(server storage.Server, now time.Time) bool {
	return holdsCups(server) && !now.Before(NextCup(server, now))
}

// ClaimCup starts the server's cup if one is owed, and reports whether its message should be
// sent now, for the first time or again. The caller then calls CupSent or RetryCup.
func (s *Service) ClaimCup(ctx context.Context, guild uint64) (cup Race, owed bool, err error) {
	now := s.Now()
	server, err := s.Server(guild)
	if err == nil && OwesCup(server, now) {
		if err = s.startCup(ctx, server, now); err == nil {
			server, err = s.Server(guild)
		}
	}
	if err != nil || !server.Cup.Unsent || !server.Schedule.On {
		return Race{}, false, err
	}
	cup, err = s.Race(server.Cup.Race)
	switch claimed := server.Cup.Claimed; {
	case err != nil && !errors.Is(err, ErrGone) && !errors.Is(err, ErrDamaged):
		return Race{}, false, err
	case !cup.Running(), cup.Message != 0, !claimed.IsZero() && now.Sub(claimed) >= resendWindow:
		return Race{}, false, s.CupSent(guild, cup.RaceHeading, 0) // the daily post leads to the cup too
	case claimed.IsZero():
		_, err = s.ChangeServer(guild, func(server *storage.Server) { server.Cup.Claimed = cmp.Or(server.Cup.Claimed, now) })
	}
	return cup, err == nil, err
}

// startCup waits for a cup that downtime has drawn out, so that a server never has two.
func (s *Service) startCup(ctx context.Context, server storage.Server, now time.Time) error {
	if err := s.resume(now); err != nil {
		return err
	}
	if last, err := s.RaceHeading(server.Cup.Race); err == nil && !last.Over {
		return nil
	}
	heat, err := match.NewCup(now, func(level engine.Level, board match.Board) (engine.Layout, engine.Cell, error) {
		return s.dealer.preset(ctx, level, board)
	})
	if err != nil {
		return err
	}
	race := storage.Race{Heat: heat, Guild: server.Guild, Channel: server.Schedule.Channel, Locale: server.Schedule.Locale}
	return notSaved(s.locked(server.Guild, func() error {
		race.ID = NewID(now) // afresh at each try, since many cups start at one instant
		return s.store.StartCup(race, match.DayOf(NextCup(server, now)))
	}))
}

// CupSent notes that a cup's message needs no more sending. message is zero if it is not known to have arrived.
func (s *Service) CupSent(guild uint64, cup RaceHeading, message uint64) error {
	if message != 0 {
		if err := s.NoteRaceMessage(Request{At: s.Now()}, cup.ID, message); err != nil {
			return err
		}
	}
	_, err := s.ChangeServer(guild, func(server *storage.Server) { server.Cup.Unsent, server.Cup.Claimed = false, time.Time{} })
	return err
}

// RetryCup makes a cup's message owed again, however long that takes.
func (s *Service) RetryCup(guild uint64) error {
	_, err := s.ChangeServer(guild, func(server *storage.Server) { server.Cup.Claimed = time.Time{} })
	return err
}

// cupIsEnding reports whether the server's cup is so near its end that the daily post should wait, to name the winner.
func (s *Service) cupIsEnding(server storage.Server, now time.Time) bool {
	const longestWait = 15 * time.Minute
	cup, err := s.RaceHeading(server.Cup.Race)
	if err == nil && cup.Running() && now.After(cup.Deadline) {
		s.settleAndTell(cup.ID, now)
		cup, err = s.RaceHeading(cup.ID)
	}
	return err == nil && cup.Running() && cup.Deadline.Sub(now) < longestWait
}

// LatestCup gives the zero Race if the server has had none, or it is no longer kept.
func (s *Service) LatestCup(server storage.Server) (Race, error) {
	cup, err := s.Race(server.Cup.Race)
	if errors.Is(err, ErrGone) || errors.Is(err, ErrDamaged) {
		return Race{}, nil
	}
	return cup, err
}

// Champion says who should hold the server's champion's role, given its latest cup, or gives zero.
// Until a cup has a winner, the role stays where it is, unless its holder is struck or forgotten.
func (s *Service) Champion(server storage.Server, cup Race) (match.Player, error) {
	loan := server.Champion.Loan
	switch winner, won := cup.Winner(); {
	case server.Champion.Role == 0:
		return 0, nil
	case won:
		return winner.Player, nil
	case loan.Holder == 0, loan.Forgotten:
		return 0, nil
	}
	if struck, err := s.isStruck(server.Guild, loan.Holder); struck || err != nil {
		return 0, err
	}
	return loan.Holder, nil
}

// NoteLoan stores to whom the bot gives the champion's role. The zero loan is to nobody.
// refused says that Discord has just stood in the way.
func (s *Service) NoteLoan(guild uint64, loan storage.RoleLoan, refused bool) error {
	_, err := s.ChangeServer(guild, func(server *storage.Server) {
		role := &server.Champion
		if role.Refused = refused; role.Loan.Holder != loan.Holder { // the same holder may have been forgotten meanwhile
			role.Loan = loan
		}
	})
	return err
}

// CupFollowedUp ends the job FollowUpCup, unless more has changed since seen was read.
func (s *Service) CupFollowedUp(seen storage.Server) error {
	_, err := s.ChangeServer(seen.Guild, func(server *storage.Server) {
		if server.Cup.Changes == seen.Cup.Changes {
			server.Cup.Changes = 0
		}
	})
	return err
}
