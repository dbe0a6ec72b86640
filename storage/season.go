package storage

import (
	"slices"
	"time"

	"github.com/minesweeper/minesweeper/engine/match"
)

// Champions gives those who lead the season that holds a day, in a server or
// globally. The title is settled once day.SeasonEnd() is Closed. After that it
// passes on only if its holders are struck or forgotten.
func (s *Store) Champions(guild uint64, day match.Day) ([]Entry, error) {
	season := Table{Contest: Seasons, Guild: guild, At: day.Start()}
	for limit := topPlaces; ; limit *= 4 {
		page, err := s.Leaderboard(season, 0, 0, limit)
		leaders := slices.DeleteFunc(page.Entries, func(e Entry) bool { return e.Rank > 1 })
		if len(leaders) < limit {
			return leaders, err
		}
	}
}

// season is the table of points that a day's table feeds. It is never the
// archived one, whose points are final.
func (id tableID) season() tableID {
	season, _ := Table{Contest: Seasons, Guild: id.guild(), At: id.lastDay().Start()}.id() // valid for any guild and day
	return season.with(struckTrait, id.has(struckTrait))
}

// enterDaily puts a cleared daily in a day's table and gives it its points,
// unless it is there already. It returns the new rank, or zero.
func (t *txn) enterDaily(table tableID, offered place, won win) (rank int) {
	p := offered.player()
	if table = t.tableFor(p, table); t.placeOf(table, p) != nil {
		return 0
	}
	if table.contest() == Dailies {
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

// movingBonuses makes a change to a table. If that alters a day's podium, the
// season's bonuses follow. The struck have no podium.
func (t *txn) movingBonuses(table tableID, change func()) {
	if table.contest() != Dailies || table.has(struckTrait) {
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
	season := table.season()
	for p, gain := range gains {
		if gain != 0 && t.placeOf(season, p) != nil {
			t.addPoints(season, p, gain, time.Time{})
		}
	}
}

func (t *txn) podium(table tableID) (players []match.Player) {
	for _, p := range (ranking{t, table}).page(0, match.PodiumSize) {
		players = append(players, p.player())
	}
	return players
}
