package delivery

import (
	"net/http"
	"sync/atomic"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/internal/standin/discordsim"
)

func TestFollowEditsEveryCopyThatItCanReach(t *testing.T) {
	w := newWorld(t)
	away := w.alice.In(w.NewServerWithoutBot())
	shared := w.post(w.alice, board(1))
	w.post(away, board(1))
	asFollowUp := w.press(w.bob, shared)
	if err := asFollowUp.DoNothing(t.Context()); err != nil {
		t.Fatal(err)
	}
	w.send(asFollowUp, panel(1))

	w.follow(2, Copy{})
	w.sees(w.bob, "board 2", "panel 2")
	w.sees(away, "board 2")

	w.Advance(16 * time.Minute)
	w.send(w.command(w.alice.InDM()), Reply{Message: withControls("this tells the bot the time")})
	w.follow(3, Copy{})
	w.sees(w.bob, "board 3", "panel 2")
	w.sees(away, "board 2")

	w.restart()
	w.follow(4, Copy{Channel: channelOf(w.alice)})
	w.sees(w.alice, "board 4")
}

func TestFollowFallsBackWhenATokenDiesEarly(t *testing.T) {
	w := newWorld(t)
	w.post(w.alice, board(1))
	w.ExpireTokens()
	w.follow(2, Copy{})
	w.sees(w.alice, "board 2")
}

func TestFollowSparesCopiesThatAreCurrentOrGone(t *testing.T) {
	w := newWorld(t)
	m := w.post(w.alice, board(3))
	w.follow(0, Copy{}) // drawn before the board was
	w.sees(w.alice, "board 3")
	var requests atomic.Int64
	w.Intercept(func(discordsim.Request) discordsim.Fault {
		requests.Add(1)
		return discordsim.Fault{}
	})
	w.follow(3, Copy{})
	w.Delete(m)
	w.follow(4, Copy{})
	w.follow(5, Copy{Channel: channelOf(w.alice)})
	if got := requests.Load(); got != 1 {
		t.Errorf("%d requests, want only the one that finds the message gone", got)
	}
}

func TestFollowCoalescesAndEndsOnTheNewest(t *testing.T) {
	w := newWorld(t)
	w.post(w.alice, board(1))
	var revision, edits atomic.Uint64
	w.Intercept(func(discordsim.Request) discordsim.Fault {
		edits.Add(1)
		return discordsim.Fault{}
	})
	for revision.Store(1); revision.Load() < 50; {
		revision.Add(1)
		f := following(&revision)
		f.Every = time.Hour
		w.courier.Follow(f)
		w.Until("the first change shows", func() bool { return w.alice.Last().Text() == "board 2" })
	}
	w.Settle()
	w.sees(w.alice, "board 2")
	w.courier.Close()
	if w.sees(w.alice, "board 50"); edits.Load() != 2 {
		t.Errorf("%d edits, want 2", edits.Load())
	}
}

func TestALaterFollowShortensThePause(t *testing.T) {
	w := newWorld(t)
	w.post(w.alice, board(1))
	var revision atomic.Uint64
	revision.Store(1)
	for _, step := range []struct {
		every time.Duration
		shows string
	}{{time.Hour, "board 2"}, {time.Millisecond, "board 3"}} {
		revision.Add(1)
		f := following(&revision)
		f.Every = step.every
		w.courier.Follow(f)
		w.Until("the change shows", func() bool { return w.alice.Last().Text() == step.shows })
	}
}

func TestFollowTriesAgainAfterAFailedRound(t *testing.T) {
	w := newWorld(t)
	w.post(w.alice, board(1))
	faults := []discordsim.Fault{{Status: http.StatusConflict}}
	w.Intercept(func(discordsim.Request) (fault discordsim.Fault) {
		if len(faults) > 0 {
			fault, faults = faults[0], nil
		}
		return fault
	})
	w.follow(2, Copy{})
	w.sees(w.alice, "board 2")
}

func TestFollowStartsNothingForCopiesThatAreCurrent(t *testing.T) {
	w := newWorld(t)
	w.post(w.alice, board(3))
	w.courier.Follow(Follow{Game: game, Revision: 3, Every: time.Hour})
	w.courier.mu.Lock()
	defer w.courier.mu.Unlock()
	if len(w.courier.following) > 0 {
		t.Error("a follower is running")
	}
}

func TestACopyPostedAfterALaterChangeStaysAndCatchesUp(t *testing.T) {
	w := newWorld(t)
	var current atomic.Uint64
	current.Store(2)
	f := following(&current)
	w.post(w.alice, board(0))
	w.courier.Follow(f)
	w.courier.followers.Wait()
	answer := w.post(w.alice, board(1))
	w.sees(w.alice, "board 1")
	f.Revision = 1
	w.courier.Follow(f)
	w.courier.followers.Wait()
	if w.sees(w.alice, "board 2"); w.alice.Last().ID != answer.ID {
		t.Error("the earlier copy outlasted the answer")
	}
}

func TestAFollowersEditThatLandsAfterANewerAnswerIsCorrected(t *testing.T) {
	w := newWorld(t)
	m := w.post(w.alice, board(1))
	editing := make(chan struct{})
	delay := 300 * time.Millisecond
	w.Intercept(func(discordsim.Request) (fault discordsim.Fault) {
		if fault.Delay, delay = delay, 0; fault.Delay > 0 {
			close(editing)
		}
		return fault
	})
	var current atomic.Uint64
	current.Store(2)
	press := w.press(w.alice, m)
	w.courier.Follow(following(&current))
	<-editing
	w.send(press, board(3))
	w.courier.followers.Wait()
	w.sees(w.alice, "board 3")
}

func TestARemovalWaitsForAnEditUnderWay(t *testing.T) {
	for name, remove := range map[string]func(*world, discordsim.Message){
		"posted anew": func(w *world, _ discordsim.Message) { w.post(w.alice, board(3)) },
		"swapped": func(w *world, m discordsim.Message) {
			reply := board(3)
			reply.Message = discord.Message{V2: true, Components: []discord.Component{discord.Text("board 3")}}
			w.send(w.press(w.alice, m), reply)
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			m := w.post(w.alice, board(1))
			editing := make(chan struct{})
			w.Intercept(func(r discordsim.Request) discordsim.Fault {
				if r.Route != discordsim.EditByToken {
					return discordsim.Fault{}
				}
				close(editing)
				return discordsim.Fault{Delay: 100 * time.Millisecond}
			})
			var current atomic.Uint64
			current.Store(2)
			w.courier.Follow(following(&current))
			<-editing
			remove(w, m)
			w.courier.followers.Wait()
			w.Settle()
			w.sees(w.alice, "board 3")
			for _, r := range w.Requests() {
				if r.Status == http.StatusNotFound {
					t.Errorf("%s met a deleted message", r.Route)
				}
			}
		})
	}
}
