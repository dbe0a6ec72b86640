package play

import (
	"errors"
	"fmt"
	"time"

	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/storage"
)

// ErrRowChanged is a request to replay a game that no longer stands on its table.
var ErrRowChanged = errors.New("the game is not on this table")

// Leaderboard gives up to limit entries of a table, after skipping offset, with the asker's own.
func (s *Service) Leaderboard(table storage.Table, asker match.Player, offset, limit int) (storage.Page, error) {
	page, err := s.store.Leaderboard(table, asker, offset, limit)
	if err != nil {
		return storage.Page{}, fmt.Errorf("read a leaderboard: %w", err)
	}
	return page, nil
}

// TablePage is a page of a leaderboard, with what is shown around it.
type TablePage struct {
	// An entry's Game is zero unless the asker may replay it.
	storage.Page
	// Number counts pages from zero.
	Number int
	// OtherInput is the same table for the other input, without its entries. It
	// is zero where the inputs rank together.
	OtherInput storage.Page
	// Closes is when a day's or a season's table becomes final, or zero if it is
	// already. Until then, nobody may replay another player's daily.
	Closes time.Time
	// Champions are those of the season that holds ChampionOf: this table's if it
	// is final, or else the one before.
	Champions  []storage.Entry
	ChampionOf match.Day
}

// TablePage gives a page of a table, or its last page if it has fewer. A table
// can shrink under an old button, as when a new week starts.
func (s *Service) TablePage(r Request, table storage.Table, number, size int) (page TablePage, err error) {
	for page.Number = number; ; {
		if page.Page, err = s.Leaderboard(table, r.Player, page.Number*size, size); err != nil {
			return TablePage{}, err
		}
		last := max(0, page.Total-1) / size
		if page.Number <= last {
			break
		}
		page.Number = last
	}
	rules := table.Contest.Rules()
	secretReplays := rules.Replays && rules.Keeps == match.Only // others have yet to play that board
	if secretReplays || rules.Crowns {
		page.Closes = closes(rules.Span.End(match.DayOf(table.At)), r.At)
	}
	for i, entry := range page.Entries {
		if !page.Closes.IsZero() && entry.Player != r.Player {
			page.Entries[i].Game = 0
		}
	}
	if rules.Crowns {
		err = s.addChampion(&page, table, r.At)
	}
	if rules.ByInput && err == nil {
		table.Input = OtherInput(table.Input)
		page.OtherInput, err = s.Leaderboard(table, r.Player, 0, 0)
	}
	return page, err
}

// OtherInput swaps chat and the tap board.
func OtherInput(input match.Input) match.Input {
	if input == match.Tap {
		return match.Chat
	}
	return match.Tap
}

// closes gives the moment at which a day becomes Closed, or zero if it is.
func closes(day match.Day, now time.Time) time.Time {
	if day.Closed(now) {
		return time.Time{}
	}
	first := day
	for !day.Closed(first.Start()) {
		first++
	}
	return first.Start()
}

func (s *Service) addChampion(page *TablePage, season storage.Table, now time.Time) (err error) {
	day := match.DayOf(season.At)
	if page.ChampionOf = day.SeasonEnd(); !page.ChampionOf.Closed(now) {
		page.ChampionOf = previousSeasonEnd(day)
	}
	if page.ChampionOf.Closed(now) {
		page.Champions, err = s.store.Champions(season.Guild, page.ChampionOf)
	}
	return err
}

func previousSeasonEnd(day match.Day) match.Day { return match.Month.Back(day, 0) - 1 }

// ReplayRow is Replay for a game that stands on a table. Ranking makes a game
// open to anyone's inspection, even if it was played in private. The player has
// the name that the table shows, which may be none.
func (s *Service) ReplayRow(r Request, table storage.Table, id uint64, mostFrames int) (Replay, error) {
	game, err := s.load(id)
	if err != nil {
		return Replay{}, err
	}
	row, err := s.Leaderboard(table, game.Match.Players()[0], 0, 0)
	switch {
	case err != nil:
		return Replay{}, err
	case row.Own.Game != id:
		return Replay{}, ErrRowChanged
	case !game.Match.MayReplay(r.Player, r.At):
		return Replay{}, ErrNotOver
	}
	snap, err := s.snapshot(game)
	if err != nil {
		return Replay{}, err
	}
	snap.Seats[0].Name = row.Own.Name
	return Replay{snap, game.Match.Replay(mostFrames)}, nil
}

// Rating gives a player's Elo in a server, or zero before their first rated duel there.
func (s *Service) Rating(guild uint64, p match.Player) (int, error) {
	rating, err := s.store.Value(storage.Table{Contest: match.Duels, Guild: guild}, p)
	if err != nil && !errors.Is(err, storage.ErrNotFound) {
		return 0, fmt.Errorf("load a rating: %w", err)
	}
	return int(rating), nil
}
