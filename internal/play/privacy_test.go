package play

import (
	"fmt"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/storage"
)

func TestEveryWayToStartAGameAgainstEverySetting(t *testing.T) {
	const bot match.Player = 99
	onTapBoard := func(r Request) Request { r.Input = match.Tap; return r }
	won := func(f *fixture) uint64 { return f.win(alice, f.opened(alice, match.Solo, engine.Beginner)).ID }
	resigned := func(f *fixture, id uint64) uint64 { return f.ok(f.Resign(f.by(alice), id, true)).ID }
	botDuel := func(f *fixture) uint64 {
		return resigned(f, f.ok(f.Challenge(f.by(alice), engine.Mini, Opponent{bot, true})).ID)
	}
	duel := func(f *fixture) uint64 { id, _, _ := f.duel(); return resigned(f, id) }
	coop := func(f *fixture) uint64 { return resigned(f, f.opened(alice, match.Coop, engine.Beginner)) }
	gone := func(*fixture) uint64 { return 404 }
	running := func(f *fixture) uint64 { return f.opened(alice, match.Solo, engine.Beginner) }

	type start func(f *fixture, r Request, earlier uint64) (Turn, error)
	again := func(f *fixture, r Request, id uint64) (Turn, error) { return f.Again(r, id) }
	newGame := func(f *fixture, r Request, id uint64) (Turn, error) { return f.Start(r, Order{After: id}) }
	const solo, shared, secret = "follows the settings", "is always public", "is always private"
	ways := []struct {
		name, kind string
		earlier    func(*fixture) uint64
		start      start
	}{
		{"the command", solo, func(*fixture) uint64 { return 0 }, newGame},
		{"New game under a win", solo, won, newGame},
		{"New game under a duel", solo, duel, newGame},
		{"New game under a duel with the bot", solo, botDuel, newGame},
		{"New game under a co-op game", solo, coop, newGame},
		{"Play again", solo, won, again},
		{"Play again on a game that is gone", solo, gone, again},
		{"Play again on a duel", solo, duel, again},
		{"Play again on a duel with the bot", solo, botDuel, again},
		{"Harder", solo, won, func(f *fixture, r Request, id uint64) (Turn, error) { return f.Harder(r, id) }},
		{"Restart", solo, running, func(f *fixture, r Request, id uint64) (Turn, error) { return f.Restart(r, id, true) }},
		{"Play again in co-op", shared, coop, again},
		{"a rematch", shared, duel, func(f *fixture, r Request, id uint64) (Turn, error) { return f.Rematch(r, id) }},
		{"the daily", secret, gone, func(f *fixture, r Request, _ uint64) (Turn, error) { return f.Daily(f.t.Context(), r, true) }},
		{"a race", secret, (*fixture).race, func(f *fixture, r Request, id uint64) (Turn, error) { return f.PlayRace(r, id) }},
	}
	f := newFixture(t)
	for _, way := range ways {
		for settings := range 8 {
			player, server, tapped := settings&1 != 0, settings&2 != 0, settings&4 != 0
			must(t, f.Forget(f.by(alice)))
			f.pass(24 * time.Hour)
			must(t, errorOf(f.ChangeServer(guild, func(s *storage.Server) { s.PrivateSolo = false })))
			// The earlier game is public, so that only the settings can make the next one private.
			earlier := way.earlier(f)
			must(t, errorOf(f.ChangePreferences(f.by(alice), func(p *storage.Preferences) { p.Private = player })))
			must(t, errorOf(f.ChangeServer(guild, func(s *storage.Server) { s.PrivateSolo = server })))
			r := f.by(alice)
			if tapped {
				r = onTapBoard(r)
			}
			turn := f.ok(way.start(f, r, earlier))
			stored, err := f.store.Game(turn.ID)
			must(t, err)
			private := way.kind == secret || way.kind == solo && (player || server)
			what := fmt.Sprintf("%s, with private player %v, private server %v, tap board %v", way.name, player, server, tapped)
			same(t, what+": shown privately, hidden from others, result line",
				[]bool{f.ShownPrivately(f.by(alice), turn.Snapshot), !turn.VisibleTo(carol), stored.Announced},
				[]bool{private, private, way.kind == solo && server && !player})
		}
	}
}

func TestAPrivateGamePassesThatOnAndTheOptionComesFirst(t *testing.T) {
	f := newFixture(t)
	private := f.ok(f.Start(f.by(alice), Order{Private: new(true)})).ID
	same(t, "the next game", f.ok(f.Again(f.by(alice), private)).Private, true)
	must(t, errorOf(f.ChangePreferences(f.by(alice), func(p *storage.Preferences) { p.Private = true })))
	same(t, "private:false", f.ok(f.Start(f.by(alice), Order{Private: new(false)})).Private, false)
}

func TestAServerThatWantsOnlyRecordsIsToldOfNoOtherResult(t *testing.T) {
	f := newFixture(t)
	must(t, errorOf(f.ChangeServer(guild, func(s *storage.Server) { s.PrivateSolo, s.RecordsOnly = true, true })))
	told := func(p match.Player, slower time.Duration) bool {
		id := f.opened(p, match.Solo, engine.Intermediate)
		f.pass(slower)
		claimed, err := f.ClaimResult(f.win(p, id).ID)
		must(t, err)
		return claimed
	}
	same(t, "a record, a slower win, a new record", []bool{told(alice, time.Minute), told(bob, time.Hour), told(bob, 0)}, []bool{true, false, true})
}

func TestWhatFollowsADMGameInAServerIsPrivate(t *testing.T) {
	const dm = 99
	f := newFixture(t)
	onPage := func(guild, channel uint64) Request {
		r := f.by(alice)
		r.Guild, r.Channel, r.Input = guild, channel, match.Tap
		return r
	}
	for name, follow := range map[string]func(Request, uint64) (Turn, error){
		"Play again": f.Again,
		"Harder":     f.Harder,
		"Restart":    func(r Request, id uint64) (Turn, error) { return f.Restart(r, id, true) },
		"New game":   func(r Request, id uint64) (Turn, error) { return f.Start(r, Order{After: id}) },
	} {
		wonInDM := func() uint64 {
			id := f.ok(f.Start(onPage(0, dm), Order{})).ID
			f.ok(f.act(alice, id, engine.Open, engine.Cell{}))
			return f.win(alice, id).ID
		}
		inServer := f.ok(follow(onPage(guild, channel), wonInDM()))
		same(t, name+" in a server is shown privately", f.ShownPrivately(f.by(alice), inServer.Snapshot), true)
		same(t, name+" in the DM is private", f.ok(follow(onPage(0, dm), wonInDM())).Private, false)
	}
}
