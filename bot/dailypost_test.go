package bot

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/bot/internal/screen"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/standin/discordsim"
	"github.com/minesweeper/minesweeper/storage"
)

// postWorld has its daily posted at 18:00, six hours from its start.
type postWorld struct {
	*world
	morgan  player
	channel *discordsim.Place
	panel   message
}

func newPostWorld(t *testing.T) postWorld {
	t.Helper()
	w := postWorld{world: newWorld(t)}
	w.morgan, w.channel = w.manager(), w.NewChannel(w.server)
	w.panel = w.morgan.turnOnPost(w.channel, 18)
	return w
}

// pass moves the clock on, and sends an event so that the bot notices.
func (w postWorld) pass(d time.Duration) {
	if d > 10*time.Minute { // a token could run out under an edit
		w.skipAhead(d)
	} else {
		w.Advance(d)
	}
	w.morgan.inDM().slash("/settings")
}

func (w postWorld) posts() []message {
	return slices.DeleteFunc(w.morgan.in(w.channel).Messages(), func(m message) bool { return !isDailyPost(m) })
}

func isDailyPost(m message) bool { return m.Asker.ID == 0 && m.Offers(controlID(screen.PlayDaily)) }

func (w postWorld) stored() storage.Server {
	server, err := w.store.Load().Server(uint64(w.server.GuildID))
	if err != nil {
		w.t.Fatal(err)
	}
	return server
}

func (w postWorld) await(what string, done func(storage.Server) bool) {
	w.t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !done(w.stored()); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			w.t.Fatalf("waited in vain until %s: %+v", what, w.stored())
		}
	}
}

// hasPosted waits until the bot has saved the last of so many posts, and no more come.
func (w postWorld) hasPosted(count int) (last message) {
	w.t.Helper()
	w.await(fmt.Sprint(count, " posts are made"), func(s storage.Server) bool {
		posts := w.posts()
		return count == 0 || len(posts) >= count && s.Post.Message == uint64(posts[len(posts)-1].ID) && s.Ignored.ID == 0
	})
	w.Settle()
	posts := w.posts()
	if len(posts) != count {
		w.t.Fatalf("there are %d posts, want %d", len(posts), count)
	}
	if count > 0 {
		last = posts[count-1]
	}
	return last
}

// nextPost moves the clock on, and gives that day's post once the bot has nothing left to do for it.
func (w postWorld) nextPost(after time.Duration) message {
	w.t.Helper()
	w.pass(after)
	w.await("the day's post is out", func(s storage.Server) bool {
		return s.Post.Day == match.DayOf(w.Now()) && s.Post.Message != 0 && s.Ignored.ID == 0 && !s.Cup.Unsent
	})
	posts := w.posts()
	return posts[len(posts)-1]
}

// strike makes or lifts one.
func (w postWorld) strike(p player, struck bool) {
	w.t.Helper()
	change := w.store.Load().Lift
	if struck {
		change = w.store.Load().Strike
	}
	if err := change(uint64(w.server.GuildID), match.Player(p.ID)); err != nil {
		w.t.Fatal(err)
	}
}

// dieBeforeSaving leaves the file as kill -9 does between sending a post and saving its message.
func (w postWorld) dieBeforeSaving() {
	w.t.Helper()
	w.life.Stop()
	store, err := storage.Open(w.path, storage.Options{})
	if err != nil {
		w.t.Fatal(err)
	}
	defer store.Close()
	if _, err := store.ChangeServer(uint64(w.server.GuildID), func(s *storage.Server) { s.Post.Message, s.Post.Digest, s.PostDue = 0, 0, s.Post.Claimed }); err != nil {
		w.t.Fatal(err)
	}
}

func TestTheDailyIsPostedOnceADay(t *testing.T) {
	w := newPostWorld(t)
	role := w.NewRole(w.server, "Sweepers", true)
	w.morgan.choose(w.panel, screen.SetPostRole, "Sweepers")
	w.pass(5 * time.Hour)
	w.hasPosted(0)
	w.pass(time.Hour)
	if post := w.hasPosted(1); !slices.Equal(post.PingedRoles, []discordsim.ID{role.ID}) {
		t.Errorf("the post pinged %v:\n%s", post.PingedRoles, post)
	}

	w.Advance(10 * time.Minute) // Discord has forgotten the nonce
	w.life.Restart()
	panel := w.morgan.choose(w.morgan.slash("/setup"), screen.SetPostHour, "20")
	w.morgan.click(w.morgan.click(panel, "Turn off"), "Turn on")
	w.pass(3 * time.Hour)
	w.hasPosted(1)

	w.life.Stop()
	w.Advance(49 * time.Hour) // it misses one day, and the hour of the next
	w.life.Start()
	w.await("the next post is out", func(s storage.Server) bool { return s.Post.Day == match.DayOf(w.Now()) && s.Post.Message != 0 })
	w.shows(w.hasPosted(1), "Daily puzzle 2026-03-06") // nobody had pressed the first
}

func TestACrashAfterSendingMakesNoTwin(t *testing.T) {
	w := newPostWorld(t)
	w.pass(6 * time.Hour)
	w.hasPosted(1)
	w.dieBeforeSaving()
	w.Advance(time.Minute)
	w.life.Start()
	post := w.hasPosted(1) // which also shows that the message's ID was found again

	w.dieBeforeSaving()
	w.Advance(time.Hour)
	w.expectsFaults = true
	w.life.Start()
	w.shows(w.morgan.slash("/setup"), "was interrupted", "Post now")
	w.await("the doubt is logged", func(storage.Server) bool {
		return strings.Contains(w.log.String(), "stopped while sending a daily post")
	})
	w.morgan.in(w.channel).click(post, "Refresh")
	w.hasPosted(1)
	w.lacks(w.morgan.slash("/setup"), "Post now")

	w.dieBeforeSaving()
	w.Delete(post) // as if it had never arrived
	w.life.Start()
	w.morgan.click(w.morgan.slash("/setup"), "Post now")
	w.hasPosted(1)
}

func TestAPostOutlastsAnOutageAndALostAnswer(t *testing.T) {
	w := newPostWorld(t)
	w.expectsFaults = true
	w.FailNext(discordsim.PostInChannel, discordsim.Fault{Status: 429})
	w.FailNext(discordsim.PostInChannel, slices.Repeat([]discordsim.Fault{{Status: 502, Applied: true}}, 4)...)
	w.pass(6 * time.Hour)
	w.await("the round has failed", func(storage.Server) bool { return strings.Contains(w.log.String(), "send daily posts") })
	alice, arrived := w.join("Alice").in(w.channel), w.posts()[0]
	alice.solve(alice.click(arrived, "Daily puzzle")) // before the bot knows that this is its post
	w.pass(play.JobRound)
	w.hasPosted(1)

	w.pass(play.JobRound)
	if edited := w.awaits(arrived, "Today **Alice** solved it."); edited.Buttons()[0].CustomID != arrived.Buttons()[0].CustomID {
		t.Errorf("the warm-up of\n%s\nbecame\n%s", arrived, edited)
	}
	w.nextPost(24 * time.Hour)
	w.hasPosted(2)
}

func TestABlockedPostGoesOutWithoutNames(t *testing.T) {
	w := newPostWorld(t)
	w.expectsFaults = true
	blocked := discordsim.Fault{Reject: discordsim.BlockedByAutoMod}
	w.FailNext(discordsim.PostInChannel, blocked, blocked, blocked)
	w.pass(6 * time.Hour)
	w.await("the post is rejected", func(s storage.Server) bool { return s.Post.Rejected })
	panel := w.morgan.slash("/setup")
	w.shows(panel, "**On**", "blocked today's post")
	w.morgan.click(panel, "Post now")
	w.shows(w.hasPosted(1), "Daily puzzle 2026-03-04", "Warm-up", "Daily board")
}

func TestALostChannelSwitchesThePostOff(t *testing.T) {
	t.Parallel()
	for want, lose := range map[string]func(postWorld){
		"has been deleted":          func(w postWorld) { w.DeleteChannel(w.channel) },
		"**View Channel**":          func(w postWorld) { w.Deny(w.channel, discordsim.ViewChannel) },
		"Give it **Send Messages**": func(w postWorld) { w.Deny(w.channel, discordsim.SendMessages) },
	} {
		t.Run(want, func(t *testing.T) {
			w := newPostWorld(t)
			lose(w)
			w.pass(6 * time.Hour)
			w.await("the post is off", func(s storage.Server) bool { return !s.Schedule.On })
			w.shows(w.morgan.slash("/setup"), "was switched off", want)
			w.channel = w.NewChannel(w.server)
			w.morgan.turnOnPost(w.channel, 18)
			w.hasPosted(1)
		})
	}
}

func TestThePostFollowsTheStandings(t *testing.T) {
	w := newPostWorld(t)
	w.pass(6 * time.Hour)
	post := w.hasPosted(1)
	w.shows(post, "worth 10 points")
	w.lacks(post, "Today", "Yesterday", "month", "streak", "cup")
	comesToShow := func(text string, wanted bool) {
		t.Helper()
		w.pass(play.JobRound)
		w.Until(text, func() bool { return strings.Contains(w.now(post).Text(), text) == wanted })
	}
	alice, bob := w.join("Alice").in(w.channel), w.join("*Bob*").inDM()
	board := alice.click(post, "Daily board")
	w.tells(board, "Daily board 2026-03-04")
	w.shows(alice.finish(board), "**+10 points** for the month", "+5 more if this place holds")
	comesToShow("Today on the daily board: **Alice** in 1:0", true)

	bob.finish(bob.slash("/daily"))
	bob.in(w.channel).click(post, "Daily board")
	alice.solve(alice.click(post, "Daily puzzle"))
	comesToShow("**Alice**\u00a025 · **\\*Bob\\***\u00a013", true)
	w.shows(w.now(post), "Today **Alice** solved it.")

	bob.forget()
	comesToShow("Bob", false)
	w.Settle()
	edits := w.now(post).Edits
	w.pass(play.JobRound)
	if w.Settle(); w.now(post).Edits != edits {
		t.Error("a post was edited with nothing new")
	}

	w.pass(24 * time.Hour)
	w.shows(w.hasPosted(2), "Yesterday **Alice** solved it.", "Yesterday on the daily board: **Alice**")
	w.lacks(w.hasPosted(2), "Today", "streak")
	first := w.nextPost(27 * 24 * time.Hour)
	w.lacks(first, "👑") // the daily of 31 March can still rank
	w.shows(first, "**Alice** leads last month, with 25 points", "named tomorrow")
	refreshed := alice.click(post, "Refresh")
	w.shows(refreshed, "That day **Alice** solved it.")
	w.lacks(refreshed, "Today")
	if refreshed.Buttons()[0].CustomID != post.Buttons()[0].CustomID {
		t.Errorf("the warm-up of\n%s\nbecame\n%s", post, refreshed)
	}
	w.shows(w.nextPost(24*time.Hour), "Daily puzzle 2026-04-02", "👑 Last month's champion is **Alice**, with 25 points")
}

func TestThePostTellsOfYesterdayAndTheStreak(t *testing.T) {
	w := newPostWorld(t)
	ana, omar := w.join("Ana").in(w.channel), w.join("عمر الخطاب بن نفيل العدوي").in(w.channel)
	post := w.nextPost(6 * time.Hour)
	for range 3 {
		ana.solve(ana.click(post, "Daily puzzle"))
		puzzle := omar.click(post, "Daily puzzle")
		omar.solve(omar.click(puzzle, w.unproved(puzzle)))
		post = w.nextPost(24 * time.Hour)
	}
	w.shows(post, "Yesterday 2 solved it, **Ana** first. This server has kept up its 3-day streak.", "**Ana**\u00a030 · **\u2068عمر", "…\u2069**\u00a030")

	w.strike(ana, true)
	w.shows(omar.click(post, "Refresh"), "Yesterday **\u2068عمر", "3-day streak")
	w.strike(ana, false)
	w.shows(omar.click(post, "Refresh"), "Yesterday 2 solved it, **Ana** first.")
	w.lacks(w.nextPost(24*time.Hour), "Yesterday", "streak")
}

func TestAPostThatNobodyPressedIsDeletedWhenTheNextGoesOut(t *testing.T) {
	w := newPostWorld(t)
	alice, post := w.join("Alice").in(w.channel), w.nextPost(6*time.Hour)
	kept := 0
	for _, button := range []string{"", "Daily board", "", "Daily puzzle", "", "Refresh"} {
		if button != "" {
			alice.click(post, button)
			kept++
		}
		w.restart()
		next := w.nextPost(24 * time.Hour)
		if _, stays := w.Current(post); stays != (button != "") {
			t.Errorf("after a press on %q, the post stays: %v", button, stays)
		}
		post = next
	}
	w.Delete(post) // as a moderator might
	w.nextPost(24 * time.Hour)
	w.hasPosted(kept + 1)
}

func TestAnEarlierReleasesPostStaysPlainTextAndIsNeverDeleted(t *testing.T) {
	w := newPostWorld(t)
	client, err := discord.NewClient(w.Token(), w.APIURL(), nil)
	if err != nil {
		t.Fatal(err)
	}
	id, err := client.Send(t.Context(), discord.ID(w.channel.ID), discord.Message{Content: "Daily board 2026-03-04", Components: []discord.Component{discord.Row(
		discord.Button("/daily/0/", discord.Green, "", "Daily board"), discord.Button("/refresh-post/0/2026-03-04", discord.Grey, "", "Refresh"))}})
	_, notSaved := w.store.Load().ChangeServer(uint64(w.server.GuildID), func(s *storage.Server) {
		s.Post = storage.DailyPost{Day: match.DayOf(noon), Claimed: noon, Channel: uint64(w.channel.ID), Message: uint64(id)}
	})
	if err := errors.Join(err, notSaved); err != nil {
		t.Fatal(err)
	}
	old, alice := w.hasPosted(1), w.join("Alice")
	alice.solve(alice.slash("/puzzle daily:true"))
	w.pass(play.JobRound)
	w.lacks(w.awaits(old, "Today **Alice** solved it."), "Warm-up")
	w.nextPost(30 * time.Hour)
	if refreshed := alice.in(w.channel).click(w.now(old), "Refresh"); refreshed.ID != old.ID || refreshed.V2 {
		t.Errorf("the old post became\n%s", refreshed)
	}
}

func TestAnEditedPostStillMentionsItsRole(t *testing.T) {
	w := newPostWorld(t)
	role := w.NewRole(w.server, "Sweepers", true)
	w.morgan.choose(w.panel, screen.SetPostRole, "Sweepers")
	w.pass(6 * time.Hour)
	for edit, do := range map[string]func(){
		"by Refresh": func() { w.morgan.in(w.hasPosted(1).Place).click(w.hasPosted(1), "Refresh") },
		"by the bot": func() {
			stale := func(s *storage.Server) { s.Post.Digest = 0 }
			if _, err := w.store.Load().ChangeServer(uint64(w.server.GuildID), stale); err != nil {
				t.Fatal(err)
			}
			w.pass(time.Minute)
		},
	} {
		if do(); !slices.Equal(w.hasPosted(1).MentionedRoles, []discordsim.ID{role.ID}) {
			t.Errorf("edited %s, the post mentions %v", edit, w.hasPosted(1).MentionedRoles)
		}
	}
}
