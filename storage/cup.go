package storage

import (
	"time"

	"github.com/minesweeper/minesweeper/engine/match"
)

// Cup is a server's weekly cup, which goes with its daily post.
type Cup struct {
	On bool
	// Day is the last for which no cup may start any more. Race is the latest cup, or zero.
	Day  match.Day
	Race uint64
	// Unsent holds until that cup's message has been dealt with. Claimed is set while it may be on its way.
	Unsent  bool
	Claimed time.Time
	// Changes counts what has happened since the bot last saw to the cup's message and the champion's role.
	Changes int
}

// ChampionRole passes to each cup's winner.
type ChampionRole struct {
	// Role is zero unless a manager has chosen one.
	Role uint64
	// Refused says that Discord would not let the bot give it, the last time that it tried.
	Refused bool
	Loan    RoleLoan
}

// RoleLoan is a role that the bot has given, and so may take back. It is stored before the role is given.
type RoleLoan struct {
	Holder match.Player
	Role   uint64
	// Forgotten says that the holder's ID is kept only until the role is taken back.
	Forgotten bool
}

func (cup *Cup) fields(c *codec) {
	c.flags(&cup.On, &cup.Unsent)
	c.ints((*int)(&cup.Day), &cup.Changes)
	c.ids(&cup.Race)
	c.timeOrZero(&cup.Claimed)
}

func (r *ChampionRole) fields(c *codec) {
	c.ids(&r.Role, (*uint64)(&r.Loan.Holder), &r.Loan.Role)
	c.flags(&r.Refused, &r.Loan.Forgotten)
}

// StartCup stores a race as its server's cup of a day, unless that day has had one. The error is ErrConflict if its ID is taken.
func (s *Store) StartCup(race Race, day match.Day) error {
	return s.write(func(t *txn) error {
		if t.server(race.Guild).Cup.Day >= day {
			return nil
		}
		if err := t.saveRace(race); err != nil {
			return err
		}
		_, err := t.changeServer(race.Guild, func(server *Server) {
			cup := &server.Cup
			cup.Day, cup.Race, cup.Unsent, cup.Claimed = day, race.ID, true, race.Heat.Started
		})
		return err
	})
}

// noteCupChange makes the job FollowUpCup due, if the server has had a cup.
func (t *txn) noteCupChange(guild uint64) error {
	_, err := t.changeServer(guild, func(server *Server) {
		if server.Cup.Race != 0 {
			server.Cup.Changes++
		}
	})
	return err
}

// reviseCup follows a strike or its lifting, which changes the standings of the server's latest cup.
func (t *txn) reviseCup(guild uint64) error {
	if r, err := t.race(t.server(guild).Cup.Race); err == nil {
		if err := t.saveRace(*r); err != nil {
			return err
		}
	}
	return t.noteCupChange(guild)
}

// recallRole has the bot take back the role of a player who is being forgotten.
func (t *txn) recallRole(guild uint64) error {
	_, err := t.changeServer(guild, func(server *Server) {
		server.Champion.Loan.Forgotten = true
		server.Cup.Changes++
	})
	return err
}
