package delivery

import (
	"net/http"
	"sync"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/internal/standin/discordsim"
)

func TestAnOlderAnswerSentAfterANewerOneChangesNothing(t *testing.T) {
	w := newWorld(t)
	m := w.post(w.alice, board(1))
	// The later press reached the game first.
	first, second := w.press(w.alice, m), w.press(w.bob, m)
	w.send(first, board(3))
	w.send(second, board(2))
	w.sees(w.alice, "board 3")

	first, second = w.press(w.alice, m), w.press(w.bob, m)
	pane := board(3)
	pane.Message.Content = "pane"
	w.send(second, pane)
	w.send(first, board(3))
	w.sees(w.alice, "pane")

	first, second = w.command(w.alice), w.command(w.bob)
	w.send(first, board(5))
	w.send(second, board(4))
	w.sees(w.alice, "board 5")
}

func TestAnOlderAnswerThatDiscordAppliesLastIsCorrected(t *testing.T) {
	w := newWorld(t)
	m := w.post(w.alice, board(1))
	older, newer := w.press(w.alice, m), w.press(w.bob, m)
	arrived := make(chan struct{})
	delay := 300 * time.Millisecond
	w.Intercept(func(discordsim.Request) (fault discordsim.Fault) {
		if fault.Delay, delay = delay, 0; fault.Delay > 0 {
			close(arrived)
		}
		return fault
	})
	var slow sync.WaitGroup
	slow.Go(func() { w.send(older, board(2)) })
	<-arrived
	w.send(newer, board(3))
	slow.Wait()
	w.sees(w.alice, "board 3")
}

func TestTheOutcomeSaysWhetherAnyoneCouldHaveSeenTheMessage(t *testing.T) {
	w := newWorld(t)
	w.Tolerate(discordsim.Unanswered)
	lost, forbidden := discordsim.Fault{Status: http.StatusBadGateway}, discordsim.Fault{Status: http.StatusForbidden}
	for _, c := range []struct {
		faults []discordsim.Fault
		want   Outcome
	}{
		{[]discordsim.Fault{lost}, Delivered},
		{[]discordsim.Fault{forbidden}, Refused},
		{[]discordsim.Fault{lost, forbidden}, Uncertain},
	} {
		w.FailNext(discordsim.Respond, c.faults...)
		if got, err := w.command(w.alice).Send(t.Context(), board(1)); got != c.want || (err == nil) != (got == Delivered) {
			t.Errorf("after %+v the outcome is %d (%v), want %d", c.faults, got, err, c.want)
		}
	}
}

func TestDoingNothingAnswersThePress(t *testing.T) {
	w := newWorld(t)
	pending := w.alice.Start(discordsim.Click(w.post(w.alice, board(1)), "Press"))
	if err := w.courier.Answer(<-w.received).DoNothing(t.Context()); err != nil {
		t.Fatal(err)
	}
	if got := pending.Reply(); got.Callback != discordsim.DeferredUpdate || got.Requests != 1 {
		t.Errorf("the answer is %+v", got)
	}
	w.sees(w.alice, "board 1")
}

func TestAPanelReplacesOnlyItsViewersPanel(t *testing.T) {
	w := newWorld(t)
	shared := w.post(w.alice, board(1))
	own := w.post(w.alice, private(board(1)))
	w.send(w.press(w.bob, shared), panel(1))
	w.send(w.press(w.alice, shared), panel(2))
	w.send(w.press(w.alice, own), panel(3))
	w.sees(w.alice, "board 1", "board 1", "panel 3")
	w.send(w.press(w.alice, w.alice.Last()), panel(4))
	w.post(w.alice, private(board(5)))
	w.sees(w.alice, "board 1", "panel 4", "board 5")
	w.sees(w.bob, "board 1", "panel 1")
}

func TestRemoveElsewhereLeavesOneChannel(t *testing.T) {
	w := newWorld(t)
	forgotten, dm := w.alice.In(w.NewChannel(w.alice.Place)), w.alice.InDM()
	w.post(forgotten, board(1))
	w.restart()
	w.post(w.alice, board(1))
	w.post(w.alice, private(board(1)))
	w.post(dm, board(2))
	w.courier.RemoveElsewhere(t.Context(), game, channelOf(dm))
	w.sees(w.alice)
	w.sees(forgotten)
	w.sees(dm, "board 2")
}
