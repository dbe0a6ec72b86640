package bot

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/bot/internal/screen"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/standin/discordsim"
	"github.com/minesweeper/minesweeper/storage"
)

const (
	// untilSaturday leads from a world's start to its first cup.
	untilSaturday = 3*24*time.Hour + 6*time.Hour
	aWeek         = 7 * 24 * time.Hour
)

func newCupWorld(t *testing.T) postWorld {
	t.Helper()
	w := newPostWorld(t)
	w.shows(w.morgan.click(w.now(w.panel), "Hold a weekly cup"), "The next starts")
	return w
}

func (w postWorld) cups() []message {
	return slices.DeleteFunc(w.morgan.in(w.channel).Messages(), func(m message) bool { return m.Private || !strings.HasPrefix(m.Text(), "🏁") })
}

// nextCup moves the clock on to when a cup is due, and gives its message.
func (w postWorld) nextCup() message {
	w.t.Helper()
	before := w.stored()
	w.nextPost(play.NextCup(before, w.Now()).Sub(w.Now()))
	w.await("the cup is out", func(s storage.Server) bool { return s.Cup.Race != before.Cup.Race && !s.Cup.Unsent })
	cups := w.cups()
	return cups[len(cups)-1]
}

// followedUp gives the bot rounds until it has nothing left to do about the cup.
func (w postWorld) followedUp() {
	w.t.Helper()
	w.await("the cup is followed up", func(s storage.Server) bool {
		if s.Cup.Changes > 0 {
			w.pass(play.JobRound)
			w.Settle()
		}
		return s.Cup.Changes == 0
	})
}

// endCup moves the clock on by a day, and gives that day's post.
func (w postWorld) endCup() message {
	w.t.Helper()
	post := w.nextPost(match.CupLength + time.Minute)
	w.followedUp()
	return post
}

// clearsCup takes a minute more than it is given.
func (p player) clearsCup(cup message, dawdle time.Duration) {
	p.w.t.Helper()
	p = p.in(cup.Place)
	board := p.click(cup, p.words().Say("race.play"))
	p.w.Advance(dawdle)
	p.w.tells(p.finish(board), "🎉")
}

func TestTheCupRunsByItselfAndThePostsTellOfIt(t *testing.T) {
	w := newCupWorld(t)
	alice, bob, carol := w.join("Alice"), w.join("*Bob*"), w.join("Carol").in(w.channel)
	w.shows(w.nextPost(untilSaturday-24*time.Hour), "The weekly cup is on Saturday")
	cup := w.nextCup()
	saturday := w.hasPosted(1)
	w.shows(saturday, "The weekly cup is open until")
	w.shows(cup, "Weekly cup", "Think board", "[Play]")
	w.lacks(cup, "Join", "Finish")

	alice.clearsCup(cup, time.Minute)
	w.tells(carol.click(saturday, "Weekly cup"), "Intermediate", "Think")
	w.shows(w.awaits(cup, "Carol · playing"), "🥇 **2:0")
	w.shows(w.now(saturday), "Warm-up")
	w.restart()
	bob.Locale = "zh-CN"
	bob.in(w.channel).finish(bob.in(w.channel).click(cup, "Play"))
	w.tells(alice.in(w.channel).raw(cup, pathOn(cup, screen.RaceFinish, "")), "finish")

	w.shows(w.endCup(), `🏆 **\*Bob\*** won the weekly cup in 1:0`)
	w.lacks(w.awaits(cup, `**\*Bob\*** wins!`), "Rematch", "playing")
	w.tells(w.join("Dave").in(w.channel).overtaken(saturday, "Weekly cup"), "did not play")
	w.shows(w.nextPost(24*time.Hour), "won the weekly cup")
	w.lacks(w.nextPost(24*time.Hour), "cup")
	if w.nextCup(); len(w.cups()) != 2 {
		t.Errorf("two weeks had the cups %v", w.cups())
	}
}

func TestTheSundayPostWaitsToNameTheWinner(t *testing.T) {
	w := newCupWorld(t)
	w.pass(untilSaturday + 5*time.Minute)
	w.await("the cup is out", func(s storage.Server) bool { return s.Cup.Race != 0 && !s.Cup.Unsent })
	w.join("Alice").clearsCup(w.cups()[0], 0)
	w.pass(noon.Add(untilSaturday + 24*time.Hour).Sub(w.Now()))
	w.lacks(w.hasPosted(1), "2026-03-08")
	if post := w.nextPost(6 * time.Minute); post.Edits > 0 || !strings.Contains(post.Text(), "**Alice** won") {
		t.Errorf("Sunday's post is\n%s", post)
	}
}

func TestACupThatNobodyEnteredLeavesNothing(t *testing.T) {
	w := newCupWorld(t)
	w.nextCup()
	w.lacks(w.endCup(), "cup")
	if left := w.morgan.in(w.channel).Messages(); len(left) != 1 {
		t.Errorf("the channel holds %v", left)
	}
}

func TestACupStartsOnceWhateverHappensToTheBot(t *testing.T) {
	w := newCupWorld(t)
	w.expectsFaults = true
	w.morgan.choose(w.panel, screen.SetPostHour, "23")
	w.life.Stop()
	w.Advance(untilSaturday + 6*time.Hour) // it is down over Saturday's last hour
	w.FailNext(discordsim.PostInChannel, slices.Repeat([]discordsim.Fault{{Status: 502, Applied: true}}, 5)...)
	w.life.Start()
	w.await("the round has failed", func(storage.Server) bool { return strings.Contains(w.log.String(), "send daily posts") })
	w.pass(play.JobRound)
	w.await("the cup is out", func(s storage.Server) bool { return s.Cup.Race != 0 && !s.Cup.Unsent })
	first := w.stored().Cup.Race

	w.Advance(10 * time.Minute) // Discord has forgotten the nonce
	w.restart()
	panel := w.morgan.choose(w.morgan.slash("/setup"), screen.SetPostHour, "22")
	w.morgan.click(w.morgan.click(panel, "Stop holding cups"), "Hold a weekly cup")
	w.pass(time.Hour)
	if w.Settle(); len(w.cups()) != 1 || w.stored().Cup.Race != first {
		t.Fatalf("the cups are %v", w.cups())
	}

	w.join("Alice").clearsCup(w.cups()[0], 0)
	before := w.cups()[0].Text()[:strings.Index(w.cups()[0].Text(), "\n")]
	w.life.Stop()
	w.Advance(48 * time.Hour)
	w.life.Start()
	w.pass(time.Minute)
	w.followedUp()
	w.Until("the cup shows its later end", func() bool { return !strings.Contains(w.cups()[0].Text(), before) })
	w.shows(w.cups()[0], "[Play]")
	w.pass(match.CupLength)
	w.awaits(w.cups()[0], "**Alice** wins!")
}

func TestACupThatWasMissedOrOffIsNotMadeUpFor(t *testing.T) {
	w := newPostWorld(t)
	w.nextPost(untilSaturday)
	w.pass(12 * time.Hour)
	w.morgan.click(w.morgan.slash("/setup"), "Hold a weekly cup")
	w.nextPost(12 * time.Hour)
	w.life.Stop()
	w.Advance(aWeek)
	w.life.Start()
	if w.nextPost(time.Minute); w.stored().Cup.Race != 0 {
		t.Errorf("the cups are %v", w.cups())
	}
}
