package bot

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/bot/internal/screen"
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
	for _, verb := range []screen.Verb{screen.StopPosts, screen.StartPosts, screen.RetryPost} {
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
