package play

import (
	"errors"
	"fmt"

	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/storage"
)

// LongestStreak is as far back as a server's streak is counted. The tables that tell it are kept a little longer.
const LongestStreak = 366

// Bulletin is what a server's daily post tells.
type Bulletin struct {
	Day              match.Day
	Today, Yesterday DayTables
	// Streak counts the days in a row on which someone in the server has finished a daily.
	Streak int
	Month  storage.Page
	// Champions are last month's leaders, in this month's first week.
	Champions []storage.Entry
	// Unsettled holds while last month's final daily can still change who that is. Past holds once Day is over.
	Unsettled, Past bool
	// Cup is zero unless it is news on Day. CupTomorrow holds on the eve of one.
	Cup         Race
	CupTomorrow bool
}

// DayTables has the leader of each of a day's tables. On the daily board, the two inputs rank apart.
type DayTables struct{ Puzzle, Chat, Tap storage.Page }

// Bulletin gives a server's standings around a day, as they are now.
func (s *Service) Bulletin(server storage.Server, day match.Day) (Bulletin, error) {
	const championsWeek = 7
	var failure error
	note := func(err error) { failure = errors.Join(failure, err) }
	top := func(contest match.Contest, day match.Day, input match.Input, places int) storage.Page {
		page, err := s.store.Leaderboard(storage.Table{Contest: contest, Guild: server.Guild, At: day.Start(), Input: input}, 0, 0, places)
		note(err)
		return page
	}
	leaders := func(day match.Day) DayTables {
		return DayTables{top(match.DailyPuzzles, day, match.Chat, 1), top(match.Dailies, day, match.Chat, 1), top(match.Dailies, day, match.Tap, 1)}
	}
	now, lastSeason := s.Now(), previousSeasonEnd(day)
	b := Bulletin{
		Day: day, Today: leaders(day), Yesterday: leaders(day - 1), Month: top(match.Seasons, day, match.Chat, match.PodiumSize),
		Unsettled: !lastSeason.Closed(now), Past: day < match.DayOf(now),
		CupTomorrow: holdsCups(server) && match.DayOf(NextCup(server, now)) == day+1,
	}
	var err error
	b.Streak, err = s.store.DailyStreak(server.Guild, day, LongestStreak)
	note(err)
	if day-lastSeason <= championsWeek {
		b.Champions, err = s.store.Champions(server.Guild, lastSeason)
		note(err)
	}
	if cup, err := s.RaceHeading(server.Cup.Race); err == nil && server.Cup.Day <= day && day <= match.DayOf(cup.Deadline)+1 {
		b.Cup, err = s.RaceLeaders(cup.ID)
		note(err)
	}
	if failure != nil {
		return Bulletin{}, fmt.Errorf("load the standings of server %d: %w", server.Guild, failure)
	}
	return b, nil
}
