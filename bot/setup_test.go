package bot

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/bot/internal/screen"
	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/engine/solver"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/standin/discordsim"
	"github.com/minesweeper/minesweeper/storage"
)

func (w *world) manager() player {
	p := w.join("Morgan")
	p.ManageServer = true
	return p
}

func controlID(verb screen.Verb) string { return screen.Path{Verb: verb}.String() }

func (p player) choose(panel message, verb screen.Verb, picks ...string) message {
	p.w.t.Helper()
	return p.pick(p.w.now(panel), controlID(verb), picks...)
}

// turnOnPost has the daily posted in a channel at an hour, and gives the panel.
func (p player) turnOnPost(channel *discordsim.Place, hour int) message {
	p.w.t.Helper()
	panel := p.choose(p.slash("/setup"), screen.SetPostChannel, channel.ID.String())
	return p.click(p.choose(panel, screen.SetPostHour, fmt.Sprint(hour)), controlID(screen.StartPosts))
}

// offerSetupControls leaves a server with a daily post.
func (w *world) offerSetupControls(note func(player, message) message) {
	morgan, channel := w.manager(), w.NewChannel(w.server)
	panel := note(morgan, morgan.choose(morgan.slash("/setup"), screen.SetPostChannel, channel.ID.String()))
	note(morgan, morgan.click(panel, controlID(screen.StartPosts)))
	post := note(morgan.in(channel), morgan.in(channel).Last())

	w.Settle()
	giveUp := func(server *storage.Server) { server.Post.Message, server.Post.Rejected = 0, true }
	if _, err := w.store.Load().ChangeServer(uint64(w.server.GuildID), giveUp); err != nil {
		w.t.Fatal(err)
	}
	note(morgan, morgan.slash("/setup"))
	morgan.in(channel).click(post, "Refresh") // which tells the bot of the post again
	w.offerCupControls(note)
}

// offerCupControls leaves a server with a cup. It stores that itself, since the clock must not move on to a Saturday.
func (w *world) offerCupControls(note func(player, message) message) {
	morgan := w.manager().in(w.NewServer())
	note(morgan, morgan.finish(morgan.opened("level:mini"))) // the offer of a daily post
	note(morgan, morgan.click(morgan.turnOnPost(morgan.Place, 0), controlID(screen.StartCups)))
	heat, err := match.NewCup(w.Now(), func(level engine.Level, _ match.Board) (engine.Layout, engine.Cell, error) {
		layout, err := solver.Deal(w.t.Context(), rand.New(rand.NewPCG(1, 1)), level.Spec(), engine.Cell{}, 0)
		return layout, engine.Cell{}, err
	})
	cup := storage.Race{ID: play.NewID(w.Now()), Heat: heat, Guild: uint64(morgan.Place.GuildID), Channel: uint64(morgan.Place.ID)}
	if err := errors.Join(err, w.store.Load().StartCup(cup, match.DayOf(w.Now()))); err != nil {
		w.t.Fatal(err)
	}
	post := -1
	w.Until("the post is out", func() bool { post = slices.IndexFunc(morgan.Messages(), isDailyPost); return post >= 0 })
	note(morgan, morgan.click(morgan.Messages()[post], "Refresh"))
}

func TestSetupCountsTwoWeeksOfPlay(t *testing.T) {
	w := newWorld(t)
	morgan, alice, bob := w.manager(), w.join("Alice"), w.join("Bob")
	alice.winsAGame()
	alice.solve(alice.slash("/puzzle"))
	bob.slash("/open " + w.mines(bob.opened(""))[0])
	bob.inDM().winsAGame()
	w.tells(morgan.slash("/setup"), "**This week:** 2 players, 3 games", "Last week: 0 players, 0 games")
	w.Advance(5 * 24 * time.Hour)
	bob.forget()
	alice.winsAGame()
	w.tells(morgan.slash("/setup"), "**This week:** 1 player, 1 game\n", "Last week: 2 players, 3 games")
}

func TestAManagerIsOfferedThePostOnceAfterAResult(t *testing.T) {
	w := newWorld(t)
	morgan, served := w.manager(), w.NewServer()
	morgan.in(served).turnOnPost(served, 18)
	for _, p := range []player{w.join("Alice"), morgan.inDM(), morgan.in(w.NewServerWithoutBot()), morgan.in(served)} {
		w.shows(p.finish(p.opened("")), "Cleared in")
	}
	offer := morgan.finish(morgan.opened(""))
	w.tells(offer, "**daily post**")
	w.tells(morgan.click(offer, "Set it up"), "Daily post", "2 games")
	w.restart()
	w.shows(morgan.finish(morgan.opened("")), "Cleared in")
}

func TestSetupIsForManagersAtEveryPress(t *testing.T) {
	w := newWorld(t)
	morgan := w.manager()
	panel := morgan.turnOnPost(w.server, 18)
	w.tells(panel, "**On**", fmt.Sprintf("<t:%d:t> your time", noon.Add(6*time.Hour).Unix()))
	if seen := w.join("Bob").Messages(); len(seen) != 0 {
		t.Errorf("the trial left %v", seen)
	}
	before, _ := w.store.Load().Server(uint64(w.server.GuildID))
	morgan.ManageServer = false
	for _, verb := range []screen.Verb{screen.StopPosts, screen.StartPosts, screen.RetryPost, screen.StartCups, screen.SetChampionRole, screen.ShowSetup} {
		w.tells(morgan.raw(panel, controlID(verb)), "Manage Server")
	}
	w.tells(morgan.choose(panel, screen.SetPostHour, "3"), "Manage Server")
	w.tells(morgan.choose(panel, screen.SetSoloPlace, screen.SoloInPrivate), "Manage Server")
	w.tells(morgan.choose(panel, screen.SetPostChannel, w.NewChannel(w.server).ID.String()), "Manage Server")
	if after, _ := w.store.Load().Server(before.Guild); after != before {
		t.Errorf("%+v became %+v", before, after)
	}
}

func TestSetupSaysWhereItCannotWork(t *testing.T) {
	w := newWorld(t)
	morgan := w.manager()
	w.tells(morgan.inDM().slash("/setup"), "is for servers")
	w.tells(morgan.in(w.NewServerWithoutBot()).slash("/setup"), "not a member", "Add the bot")
}

func TestPickingAChannelNamesWhatIsMissing(t *testing.T) {
	w := newWorld(t)
	morgan, channel := w.manager(), w.NewChannel(w.server)
	thread, locked := w.NewThread(channel), w.NewThread(w.NewChannel(w.server))
	w.SetThread(locked, discordsim.Locked)
	panel := morgan.turnOnPost(w.NewChannel(w.server), 18)
	before, _ := w.store.Load().Server(uint64(w.server.GuildID))
	for _, c := range []struct {
		pick, deniedIn *discordsim.Place
		denied         discordsim.Permissions
		want           string
	}{
		{channel, channel, discordsim.ViewChannel, "**View Channel**"},
		{channel, channel, discordsim.SendMessages, "Give it **Send Messages** there"},
		{thread, channel, discordsim.SendInThreads, "Give it **Send Messages in Threads** there"},
		{w.server, w.server, discordsim.SendMessages, "Give it **Send Messages** there"},
		{locked, locked, 0, "is locked"},
	} {
		w.Deny(c.deniedIn, c.denied)
		w.tells(morgan.choose(panel, screen.SetPostChannel, c.pick.ID.String()), "not saved", c.want)
	}
	if after, _ := w.store.Load().Server(before.Guild); after != before {
		t.Errorf("%+v became %+v", before, after)
	}
	w.Deny(channel, 0)
	w.tells(morgan.choose(panel, screen.SetPostChannel, thread.ID.String()), "can post there", "<#"+thread.ID.String()+">")
}

func TestThePanelWarnsOfARoleThatCannotBePinged(t *testing.T) {
	w := newWorld(t)
	morgan := w.manager()
	w.NewRole(w.server, "Guarded", false)
	w.NewRole(w.server, "Open", true)
	panel := morgan.turnOnPost(w.server, 18)
	w.lacks(morgan.choose(panel, screen.SetPostRole, "Guarded"), "Mention All Roles")
	w.Deny(w.server, discordsim.MentionEveryone)
	warned := morgan.slash("/setup")
	if w.shows(warned, "will not be pinged"); !strings.Contains(linkOn(warned), "permissions=274878073856") {
		t.Errorf("the link %q does not ask for the permission", linkOn(warned))
	}
	w.lacks(morgan.choose(panel, screen.SetPostRole, "Open"), "Mention All Roles")
	morgan.choose(panel, screen.SetPostRole)
	if server, _ := w.store.Load().Server(uint64(w.server.GuildID)); server.Schedule.Role != 0 {
		t.Error("the role was not cleared")
	}
}

func TestSetupOffersTheBotToAServerThatHasOnlyItsCommands(t *testing.T) {
	w := newWorld(t)
	here := w.NewServerWithCommandsAlone()
	morgan := w.manager().in(here)
	for _, channel := range []*discordsim.Place{here, w.NewChannel(here)} {
		panel := morgan.choose(morgan.slash("/setup"), screen.SetPostChannel, channel.ID.String())
		if w.shows(panel, "member list"); !strings.Contains(linkOn(panel), "scope=applications.commands+bot") {
			t.Errorf("the panel has no install link:\n%s", panel)
		}
	}
}
