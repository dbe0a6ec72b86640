package play

import (
	"errors"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/storage"
)

var beginnerTimes = storage.Table{Contest: match.Times, Guild: guild, Level: engine.Beginner, Board: match.NoGuess}

func (f *fixture) winInPrivate(p match.Player, input match.Input) uint64 {
	f.t.Helper()
	id := f.ok(f.Start(f.by(p), Order{Private: new(true)})).ID
	r := f.by(p)
	r.Input = input
	f.ok(f.Move(f.t.Context(), r, id, batchOf(engine.Open, engine.Cell{Column: 2, Row: 2})))
	return f.win(p, id).ID
}

func (f *fixture) tablePage(p match.Player, table storage.Table, number, size int) TablePage {
	f.t.Helper()
	page, err := f.TablePage(f.by(p), table, number, size)
	must(f.t, err)
	return page
}

func TestATablePageStopsAtTheLastAndKnowsTheOtherInput(t *testing.T) {
	f := newFixture(t)
	for p := range match.Player(3) {
		f.winInPrivate(p+1, match.Chat)
	}
	f.winInPrivate(4, match.Tap)
	page := f.tablePage(4, beginnerTimes, 9, 2)
	if page.Number != 1 || len(page.Entries) != 1 || page.Entries[0].Player != 3 || page.Own.Rank != 0 {
		t.Errorf("the page is %+v", page)
	}
	if other := page.OtherInput; other.Total != 1 || other.Own.Rank != 1 {
		t.Errorf("the tap table is %+v", other)
	}
}

func TestOnlyARowOpensAPrivateGameAndUnderTheRowsName(t *testing.T) {
	f := newFixture(t)
	ranked, slower := f.winInPrivate(1, match.Chat), f.winInPrivate(1, match.Chat)
	_, err := f.ChangePreferences(f.by(1), func(p *storage.Preferences) { p.HideName = true })
	must(t, err)
	global := beginnerTimes
	global.Guild = 0
	for table, want := range map[storage.Table]string{beginnerTimes: "Player 1", global: ""} {
		replay, err := f.ReplayRow(f.by(2), table, ranked, 10)
		if must(t, err); replay.Game.Seats[0].Name != want {
			t.Errorf("guild %d names %q, want %q", table.Guild, replay.Game.Seats[0].Name, want)
		}
	}
	if _, err := f.ReplayRow(f.by(2), beginnerTimes, slower, 10); !errors.Is(err, ErrRowChanged) {
		t.Errorf("a game that is on no row gives %v", err)
	}
	must(t, f.Strike(guild, 1))
	if _, err := f.ReplayRow(f.by(2), beginnerTimes, ranked, 10); !errors.Is(err, ErrRowChanged) {
		t.Errorf("a struck row gives %v", err)
	}
}

func TestADailysRowsAndItsSeasonCloseTogether(t *testing.T) {
	f := newFixture(t)
	f.pass(27 * 24 * time.Hour) // to the last day of March
	game := f.win(1, f.ok(f.Daily(t.Context(), f.by(1), true)).ID).ID
	daily := storage.Table{Contest: match.Dailies, Guild: guild, At: f.time()}
	march, april := daily, daily
	march.Contest, april.Contest, april.At = match.Seasons, match.Seasons, f.time().AddDate(0, 0, 1)
	closing := time.Date(2026, time.April, 2, 0, 0, 0, 0, time.UTC)

	f.pass(closing.Sub(f.time()) - time.Minute)
	if others, own := f.tablePage(2, daily, 0, 10), f.tablePage(1, daily, 0, 10); others.Entries[0].Game != 0 || own.Entries[0].Game != game || !own.Closes.Equal(closing) {
		t.Errorf("an open daily is %+v to others, and %+v to its player", others, own)
	}
	if _, err := f.ReplayRow(f.by(2), daily, game, 10); !errors.Is(err, ErrNotOver) {
		t.Errorf("an open daily's replay gives %v", err)
	}
	for _, season := range []storage.Table{march, april} {
		if page := f.tablePage(2, season, 0, 10); len(page.Champions) != 0 || page.Closes.IsZero() {
			t.Errorf("crowned too soon: %+v", page)
		}
	}

	f.pass(closing.Sub(f.time()))
	if page := f.tablePage(2, daily, 0, 10); page.Entries[0].Game != game || !page.Closes.IsZero() {
		t.Errorf("a closed daily is %+v", page)
	}
	_, err := f.ReplayRow(f.by(2), daily, game, 10)
	must(t, err)
	for _, season := range []storage.Table{march, april} {
		if page := f.tablePage(2, season, 0, 10); page.Champions[0].Player != 1 || page.ChampionOf != match.DayOf(march.At) {
			t.Errorf("March's champion is missing from %+v", page)
		}
	}
}

func TestStrikesAreListedInPagesUntilLifted(t *testing.T) {
	f := newFixture(t)
	f.winInPrivate(3, match.Chat)
	for p := range match.Player(3) {
		must(t, f.Strike(guild, p+1))
	}
	list, err := f.Strikes(guild, 5, 2)
	if must(t, err); list.Number != 1 || list.Total != 3 || len(list.Players) != 1 || list.Players[0] != (Listed{Player: 3, Name: "Player 3"}) {
		t.Errorf("the list is %+v", list)
	}
	for _, want := range []bool{true, false} {
		here, errHere := f.isStruck(guild, 3)
		globally, errGlobally := f.isStruck(0, 3)
		lifted, err := f.Lift(guild, 3)
		if must(t, errors.Join(errHere, errGlobally, err)); here != want || lifted != want || globally {
			t.Errorf("struck here %v and globally %v, lifted %v; want %v", here, globally, lifted, want)
		}
	}
}
