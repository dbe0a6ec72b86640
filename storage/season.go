package storage

import (
	"bytes"
	"slices"
	"time"

	"github.com/minesweeper/minesweeper/engine/match"
)

// Champions gives those who lead the season that holds a day, in a server or
// globally. The title is settled once day.SeasonEnd() is Closed. After that it
// passes on only if its holders are struck or forgotten.
func (s *Store) Champions(guild uint64, day match.Day) ([]Entry, error) {
	season := Table{Contest: match.Seasons, Guild: guild, At: day.Start()}
	for limit := topPlaces; ; limit *= 4 {
		page, err := s.Leaderboard(season, 0, 0, limit)
		leaders := slices.DeleteFunc(page.Entries, func(e Entry) bool { return e.Rank > 1 })
		if len(leaders) < limit {
			return leaders, err
		}
	}
}

// DailyStreak counts the days in a row, up to most, on which someone in a server finished a daily
// board or puzzle. The run may end on the given day or on the one before.
func (s *Store) DailyStreak(guild uint64, day match.Day, most int) (int, error) {
	return read(s, func(t *txn) (days int, err error) {
		played := func(day match.Day) bool {
			return slices.ContainsFunc([]Table{{Contest: match.DailyPuzzles}, {Contest: match.Dailies}, {Contest: match.Dailies, Input: match.Tap}}, func(table Table) bool {
				table.Guild, table.At = guild, day.Start()
				return t.first(ranksBucket, key(t.locate(table.mustID()))) != nil
			})
		}
		last := day
		if !played(last) {
			last--
		}
		for days < most && played(last-match.Day(days)) {
			days++
		}
		return days, nil
	})
}

// season is the table of points that a day's table feeds. It is never the
// archived one.
func (id tableID) season() tableID {
	season := Table{Contest: match.Seasons, Guild: id.guild(), At: id.lastDay().Start()}.mustID()
	return season.with(struckTrait, id.has(struckTrait))
}

// enterDaily puts a cleared daily in a day's table and gives it its points,
// unless it is there already. It returns the new rank, or zero.
func (t *txn) enterDaily(table tableID, offered place, won win) (rank int) {
	p := offered.player()
	if table = t.tableFor(p, table); t.placeOf(table, p) != nil {
		return 0
	}
	if table.rules().EarnsPoints {
		t.addPoints(table.season(), p, match.ClearPoints, offered.time())
	}
	t.movingBonuses(table, func() { rank = t.setPlace(table, nil, offered, won) })
	return table.shownRank(rank)
}

// addPoints keeps the time of the player's latest clear, by which those who share a place are listed.
func (t *txn) addPoints(season tableID, p match.Player, points int, cleared time.Time) {
	total, held := int64(points), t.placeOf(season, p)
	if held != nil {
		if total += season.value(held); held.time().After(cleared) {
			cleared = held.time()
		}
	}
	t.setPlace(season, held, season.place(total, cleared, p), win{})
}

// isFinal reports whether the season in which a table lies has been archived.
func (t *txn) isFinal(table tableID) bool {
	return table.lastDay() != match.Forever && t.locate(table.season().with(struckTrait, false)).has(archivedTrait)
}

// bonusesAreSettled reports whether a day's season is final, and no lifting of a strike can move the day's bonuses any more.
func (t *txn) bonusesAreSettled(table tableID) bool {
	struck := (ranking{t, table.with(struckTrait, true)}).page(0, topPlaces)
	return t.isFinal(table) && !slices.ContainsFunc(struck, func(p place) bool { return !t.keepsBonus(table, p) })
}

// keepsBonus reports whether the player of a struck entry was struck only after the day's season was final.
func (t *txn) keepsBonus(day tableID, p place) bool {
	return t.finalBeforeStrike(day.guild(), p.player()) >= day.lastDay()
}

// movingBonuses makes a change to a table. If that alters a day's podium, the
// season's bonuses follow. The struck have no podium of their own.
func (t *txn) movingBonuses(table tableID, change func()) {
	if !table.rules().EarnsBonus || table.has(struckTrait) {
		change()
		return
	}
	gains := map[match.Player]int{}
	for i, p := range t.podium(table) {
		gains[p] -= match.RankBonus(i + 1)
	}
	change()
	for i, p := range t.podium(table) {
		gains[p] += match.RankBonus(i + 1)
	}
	for p, gain := range gains {
		if season := t.seasonHolding(p, table.season()); gain != 0 && season != nil {
			t.addPoints(season, p, gain, time.Time{})
		}
	}
}

// seasonHolding gives whichever twin of a season has the player's points, or nil.
func (t *txn) seasonHolding(p match.Player, season tableID) tableID {
	struck := season.with(struckTrait, true)
	for _, twin := range []tableID{season, season.archive(), struck, struck.archive()} {
		if t.placeOf(twin, p) != nil {
			return twin
		}
	}
	return nil
}

// podium lists those who hold a day's bonuses. Someone who was struck after the season was final keeps their place on it.
func (t *txn) podium(table tableID) (players []match.Player) {
	places := (ranking{t, table}).page(0, match.PodiumSize)
	if table.has(archivedTrait) {
		for _, p := range (ranking{t, table.with(struckTrait, true)}).page(0, topPlaces) {
			if t.keepsBonus(table, p) {
				places = append(places, p)
			}
		}
		slices.SortFunc(places, func(a, b place) int { return bytes.Compare(a, b) })
	}
	for _, p := range places[:min(len(places), match.PodiumSize)] {
		players = append(players, p.player())
	}
	return players
}
