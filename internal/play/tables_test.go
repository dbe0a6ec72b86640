package play

import (
	"errors"
	"math/rand/v2"
	"path/filepath"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/storage"
)

// club is one server whose players fill its tables.
type club struct {
	*Service
	t   *testing.T
	now time.Time
}

const clubGuild = 7

var clubTimes = storage.Table{Contest: storage.Times, Guild: clubGuild, Level: engine.Beginner, Board: match.NoGuess}

func newClub(t *testing.T) *club {
	t.Parallel()
	store, err := storage.Open(filepath.Join(t.TempDir(), "test.db"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = store.Close() })
	random := func() *rand.Rand { return rand.New(rand.NewPCG(1, 0)) }
	return &club{New(store, Config{Random: random, Patience: time.Minute}), t, time.Date(2026, time.March, 31, 12, 0, 0, 0, time.UTC)}
}

func (c *club) ask(p match.Player) Request {
	c.now = c.now.Add(time.Second)
	return Request{Player: p, Name: string(rune('A' + p - 1)), ID: NewID(c.now), At: c.now, Guild: clubGuild, Channel: 8}
}

func (c *club) check(err error) {
	c.t.Helper()
	if err != nil {
		c.t.Fatal(err)
	}
}

// clear opens every safe cell of a dealt game, a minute later.
func (c *club) clear(p match.Player, id uint64, input match.Input) uint64 {
	c.t.Helper()
	game, err := c.store.Game(id)
	c.check(err)
	layout, err := engine.NewLayout(game.Match.View().Size, game.Match.Record().Mines)
	c.check(err)
	var batch Batch
	for i, view := 0, game.Match.View(); i < view.Cells(); i++ {
		if cell := view.CellAt(i); !layout.IsMine(cell) {
			batch.Moves = append(batch.Moves, engine.Move{Action: engine.Open, Cell: cell})
		}
	}
	c.now = c.now.Add(time.Minute)
	r := c.ask(p)
	r.Input = input
	_, err = c.Move(c.t.Context(), r, id, batch)
	c.check(err)
	return id
}

func (c *club) winInPrivate(p match.Player, input match.Input) uint64 {
	c.t.Helper()
	turn, err := c.Start(c.ask(p), Order{Private: true})
	c.check(err)
	_, err = c.Move(c.t.Context(), c.ask(p), turn.ID, Batch{Moves: []engine.Move{{Action: engine.Open, Cell: engine.Cell{Column: 2, Row: 2}}}})
	c.check(err)
	return c.clear(p, turn.ID, input)
}

func (c *club) winDaily(p match.Player) uint64 {
	c.t.Helper()
	turn, err := c.Daily(c.t.Context(), c.ask(p), true)
	c.check(err)
	return c.clear(p, turn.ID, match.Chat)
}

func (c *club) page(p match.Player, table storage.Table, number, size int) TablePage {
	c.t.Helper()
	page, err := c.TablePage(c.ask(p), table, number, size)
	c.check(err)
	return page
}

func TestATablePageStopsAtTheLastAndKnowsTheOtherInput(t *testing.T) {
	c := newClub(t)
	for p := range match.Player(3) {
		c.winInPrivate(p+1, match.Chat)
	}
	c.winInPrivate(4, match.Tap)
	page := c.page(4, clubTimes, 9, 2)
	if page.Number != 1 || len(page.Entries) != 1 || page.Entries[0].Player != 3 || page.Own.Rank != 0 {
		t.Errorf("the page is %+v", page)
	}
	if other := page.OtherInput; other.Total != 1 || other.Own.Rank != 1 {
		t.Errorf("the tap table is %+v", other)
	}
}

func TestOnlyARowOpensAPrivateGameAndUnderTheRowsName(t *testing.T) {
	c := newClub(t)
	ranked, slower := c.winInPrivate(1, match.Chat), c.winInPrivate(1, match.Chat)
	_, err := c.ChangePreferences(c.ask(1), func(p *storage.Preferences) { p.HideName = true })
	c.check(err)
	global := clubTimes
	global.Guild = 0
	for table, want := range map[storage.Table]string{clubTimes: "A", global: ""} {
		replay, err := c.ReplayRow(c.ask(2), table, ranked, 10)
		if c.check(err); replay.Game.Seats[0].Name != want {
			t.Errorf("guild %d names %q, want %q", table.Guild, replay.Game.Seats[0].Name, want)
		}
	}
	if _, err := c.ReplayRow(c.ask(2), clubTimes, slower, 10); !errors.Is(err, ErrRowChanged) {
		t.Errorf("a game that is on no row gives %v", err)
	}
	c.check(c.Strike(clubGuild, 1))
	if _, err := c.ReplayRow(c.ask(2), clubTimes, ranked, 10); !errors.Is(err, ErrRowChanged) {
		t.Errorf("a struck row gives %v", err)
	}
}

func TestADailysRowsAndItsSeasonCloseTogether(t *testing.T) {
	c := newClub(t)
	game := c.winDaily(1)
	daily := storage.Table{Contest: storage.Dailies, Guild: clubGuild, At: c.now}
	march, april := daily, daily
	march.Contest, april.Contest, april.At = storage.Seasons, storage.Seasons, c.now.AddDate(0, 0, 1)
	closing := time.Date(2026, time.April, 2, 0, 0, 0, 0, time.UTC)

	c.now = closing.Add(-time.Minute)
	if others, own := c.page(2, daily, 0, 10), c.page(1, daily, 0, 10); others.Entries[0].Game != 0 || own.Entries[0].Game != game || !own.Closes.Equal(closing) {
		t.Errorf("an open daily is %+v to others, and %+v to its player", others, own)
	}
	if _, err := c.ReplayRow(c.ask(2), daily, game, 10); !errors.Is(err, ErrNotOver) {
		t.Errorf("an open daily's replay gives %v", err)
	}
	for _, season := range []storage.Table{march, april} {
		if page := c.page(2, season, 0, 10); page.Champion.Rank != 0 || page.Closes.IsZero() {
			t.Errorf("crowned too soon: %+v", page)
		}
	}

	c.now = closing
	if page := c.page(2, daily, 0, 10); page.Entries[0].Game != game || !page.Closes.IsZero() {
		t.Errorf("a closed daily is %+v", page)
	}
	_, err := c.ReplayRow(c.ask(2), daily, game, 10)
	c.check(err)
	for _, season := range []storage.Table{march, april} {
		if page := c.page(2, season, 0, 10); page.Champion.Player != 1 || page.ChampionOf != match.DayOf(march.At) {
			t.Errorf("March's champion is missing from %+v", page)
		}
	}
}

func TestStrikesAreListedInPagesUntilLifted(t *testing.T) {
	c := newClub(t)
	c.winInPrivate(3, match.Chat)
	for p := range match.Player(3) {
		c.check(c.Strike(clubGuild, p+1))
	}
	list, err := c.Strikes(clubGuild, 5, 2)
	if c.check(err); list.Number != 1 || list.Total != 3 || len(list.Players) != 1 || list.Players[0] != (Listed{Player: 3, Name: "C"}) {
		t.Errorf("the list is %+v", list)
	}
	for _, want := range []bool{true, false} {
		here, errHere := c.IsStruck(clubGuild, 3)
		globally, errGlobally := c.IsStruck(0, 3)
		lifted, err := c.Lift(clubGuild, 3)
		if c.check(errors.Join(errHere, errGlobally, err)); here != want || lifted != want || globally {
			t.Errorf("struck here %v and globally %v, lifted %v; want %v", here, globally, lifted, want)
		}
	}
}
