package discord

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/internal/standin/discordsim"
)

var (
	unavailable = discordsim.Fault{Status: http.StatusServiceUnavailable}
	answerLost  = discordsim.Fault{Drop: true, Applied: true}
)

func rateLimit(wait time.Duration) discordsim.Fault {
	return discordsim.Fault{Status: http.StatusTooManyRequests, RetryAfter: wait}
}

func TestAResponseGetsThroughOnce(t *testing.T) {
	t.Parallel()
	for name, faults := range map[string][]discordsim.Fault{
		"429":                  {rateLimit(30 * time.Millisecond)},
		"5xx":                  {{Status: http.StatusInternalServerError}, {Status: http.StatusBadGateway}, unavailable},
		"a cut connection":     {{Drop: true}},
		"a lost answer":        {answerLost},
		"5xx after the work":   {{Status: http.StatusBadGateway, Applied: true}},
		"a time-out":           {{Hang: true}},
		"a time-out after all": {{Hang: true, Applied: true}},
	} {
		t.Run(name, func(t *testing.T) {
			r := connectedRig(t)
			if faults[0].Hang {
				r.timing.callbackTry = 150 * time.Millisecond
			}
			r.sim.FailNext(discordsim.Respond, faults...)
			pending, i := r.command(r.alice)
			response := saying("board")
			response.WantID = true
			id, err := r.Answer(t.Context(), i, response)
			r.must(err)
			if want := ID(pending.Wait().Message.ID); id.Message != want {
				t.Errorf("got message %v, want %v", id, want)
			}
			r.wantSeen("board")
		})
	}
}

func TestRetriesBackOffAndEnd(t *testing.T) {
	t.Parallel()
	r := connectedRig(t)
	r.timing.firstRetry = 10 * time.Millisecond
	_, token := r.answered(r.alice)
	r.sim.Intercept(func(discordsim.Request) discordsim.Fault { return unavailable })
	_, err := r.EditOriginal(t.Context(), token, Message{Content: "second"})
	r.wantError(err, "edit the response: HTTP 503")
	if IsGone(err) {
		t.Error("an outage passes for a deleted message")
	}
	times := r.arrivals(discordsim.EditByToken, mostTries)
	for n := 1; n < len(times); n++ {
		if gap, least := times[n].Sub(times[n-1]), r.timing.firstRetry<<(n-1)/2; gap < least {
			t.Errorf("retry %d came after %v, want at least %v", n, gap, least)
		}
	}
}

func TestALongRateLimitFailsAtOnceAndHoldsOnlyItsToken(t *testing.T) {
	t.Parallel()
	r := connectedRig(t)
	_, limited := r.answered(r.alice)
	_, free := r.answered(r.alice)
	r.sim.FailNext(discordsim.EditByToken, rateLimit(time.Hour))
	_, err := r.EditOriginal(t.Context(), limited, Message{Content: "refused"})
	r.wantError(err, "HTTP 429")
	_, err = r.EditOriginal(t.Context(), limited, Message{Content: "never sent"})
	r.wantError(err, "rate limited for another")
	_, err = r.EditOriginal(t.Context(), free, Message{Content: "second"})
	r.must(err)
	r.arrivals(discordsim.EditByToken, 2)
	r.wantSeen("first", "second")
}

func TestAGlobalRateLimitSparesResponses(t *testing.T) {
	t.Parallel()
	r := connectedRig(t)
	r.sim.FailNext(discordsim.PostInChannel, discordsim.Fault{Status: http.StatusTooManyRequests, RetryAfter: time.Hour, Global: true})
	_, err := r.Send(t.Context(), ID(r.alice.Place.ID), Message{Content: "refused"})
	r.wantError(err, "HTTP 429")
	message, _ := r.answered(r.alice)
	r.wantError(r.Delete(t.Context(), ID(r.alice.Place.ID), ID(message.ID)), "rate limited for another")
	r.wantSeen("first")
}

func TestACallEndsWithItsContext(t *testing.T) {
	t.Parallel()
	r := connectedRig(t)
	_, token := r.answered(r.alice)
	r.sim.FailNext(discordsim.EditByToken, discordsim.Fault{Hang: true})
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	_, err := r.EditOriginal(ctx, token, Message{Content: "second"})
	r.wantError(err, "deadline exceeded")
}

func TestALostAnswerNeverDoublesAMessage(t *testing.T) {
	t.Parallel()
	r := connectedRig(t)
	_, token := r.answered(r.alice)

	r.sim.FailNext(discordsim.FollowUp, rateLimit(time.Millisecond), answerLost)
	_, err := r.FollowUp(t.Context(), token, Message{Content: "follow-up"})
	r.wantError(err, "follow up: ")

	r.sim.FailNext(discordsim.PostInChannel, answerLost)
	id, err := r.Send(t.Context(), ID(r.alice.Place.ID), Message{Content: "post"})
	r.must(err)
	if want := ID(r.alice.Last().ID); id != want {
		t.Errorf("got message %v, want %v", id, want)
	}
	r.wantSeen("first", "follow-up", "post")

	r.sim.Tolerate(discordsim.UnknownMessage)
	r.sim.FailNext(discordsim.DeleteInChannel, discordsim.Fault{Status: http.StatusBadGateway, Applied: true})
	r.must(r.Delete(t.Context(), ID(r.alice.Place.ID), id))
	r.wantSeen("first", "follow-up")
}

func TestWhatIsGoneIsNotRetried(t *testing.T) {
	t.Parallel()
	r := connectedRig(t)
	wantGone := func(err error, action string) {
		t.Helper()
		if r.wantError(err, action); !IsGone(err) {
			t.Errorf("%v is not taken as gone", err)
		}
	}
	message, token := r.answered(r.alice)
	r.sim.Delete(message)
	_, err := r.EditOriginal(t.Context(), token, Message{Content: "second"})
	wantGone(err, "edit the response")
	wantGone(r.Delete(t.Context(), ID(r.alice.Place.ID), ID(message.ID)), "delete a message")

	_, token = r.answered(r.alice)
	_, late := r.command(r.alice)
	r.sim.ExpireTokens()
	// This is a 401, which must not pass for a refusal of the bot's own token.
	wantGone(r.DeleteOriginal(t.Context(), token), "delete the response")
	_, err = r.FollowUp(t.Context(), token, Message{Content: "second"})
	wantGone(err, "follow up")
	_, err = r.Answer(t.Context(), late, saying("late"))
	wantGone(err, "respond")

	for _, route := range []discordsim.Route{discordsim.EditByToken, discordsim.DeleteInChannel, discordsim.DeleteByToken, discordsim.FollowUp} {
		r.arrivals(route, 1)
	}
}

// A proxy in front of Discord may answer anything, and quote the request.
func TestStrangeAnswersGiveOneLineWithNoToken(t *testing.T) {
	t.Parallel()
	for want, answer := range map[string]func(w http.ResponseWriter, quote string){
		"HTTP 400 Bad Request, code 1: cannot serve": func(w http.ResponseWriter, quote string) {
			w.WriteHeader(http.StatusBadRequest)
			fmt.Fprintf(w, `{"code":1,"message":"cannot\nserve %s","errors":{"path":%[1]q}}`, quote)
		},
		"HTTP 429": func(w http.ResponseWriter, quote string) {
			w.Header().Set("Retry-After", "3600")
			http.Error(w, "<html>"+quote, http.StatusTooManyRequests)
		},
		"HTTP 307": func(w http.ResponseWriter, _ string) {
			w.Header().Set("Location", "/elsewhere")
			w.WriteHeader(http.StatusTemporaryRedirect)
		},
		"the answer is not Discord's": func(w http.ResponseWriter, quote string) { fmt.Fprintf(w, `{"id":%q}`, quote) },
	} {
		t.Run(want, func(t *testing.T) {
			var requests atomic.Int64
			proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				requests.Add(1)
				if strings.Contains(r.URL.Path, "/webhooks/") && r.Header.Get("Authorization") != "" {
					t.Error("an interaction's route was shown the bot's token")
				}
				answer(w, r.URL.Path+r.Header.Get("Authorization"))
			}))
			defer proxy.Close()
			p := newProbe(t, "bot-secret", proxy.URL)
			p.secrets = append(p.secrets, "interaction-secret")
			_, err := p.EditOriginal(t.Context(), Token{1, "interaction-secret"}, Message{Content: "text"})
			p.wantError(err, want)
			_, err = p.Send(t.Context(), 1, Message{Content: "text"})
			p.wantError(err, want)
			if n := requests.Load(); n != 2 {
				t.Errorf("2 calls made %d requests", n)
			}
		})
	}
}

// discordgo's limiter would keep several hundred bytes for each token. The test
// is not parallel, since it weighs the whole heap.
func TestInteractionsLeaveNothingInMemory(t *testing.T) {
	const warmUp, batch, mostBytesEach = 1000, 200, 100 // the stand-in keeps 1,000 events
	r := newRig(t, discordsim.Options{Light: true, History: 20})
	r.connect()
	heapAfter := func(n int) int64 {
		for range n {
			_, token := r.answered(r.alice)
			r.must(r.DeleteOriginal(t.Context(), token))
			r.secrets = slices.Delete(r.secrets, 1, 2)
		}
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC() // pools take two
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	// A leak shows in every batch, and another test's connection in one.
	var growths []int64
	for before := heapAfter(warmUp); len(growths) < 5; {
		after := heapAfter(batch)
		growths, before = append(growths, (after-before)/batch), after
	}
	if slices.Sort(growths); growths[len(growths)/2] > mostBytesEach {
		t.Errorf("the heap grew by %v bytes an interaction", growths)
	}
}

func TestAResponseThatTakesNearlyTwoSecondsEachWayArrives(t *testing.T) {
	t.Parallel()
	r := newRig(t, discordsim.Options{})
	r.timing = realTiming
	r.connect()
	r.sim.Intercept(func(discordsim.Request) discordsim.Fault {
		return discordsim.Fault{Travel: 1900 * time.Millisecond, Return: 1900 * time.Millisecond}
	})
	_, i := r.command(r.alice)
	receipt, err := r.Answer(t.Context(), i, Response{Callback: NewMessage, Message: Message{Content: "board"}, WantID: true})
	r.must(err)
	if r.wantSeen("board"); receipt.Message != ID(r.alice.Last().ID) {
		t.Errorf("the receipt is %+v", receipt)
	}
}

func TestNoRouteGivesUpASlowTry(t *testing.T) {
	t.Parallel()
	r := connectedRig(t)
	_, token := r.answered(r.alice)
	r.timing.requestTry = 10 * time.Millisecond
	// Only the first try can ever arrive.
	for _, route := range []discordsim.Route{discordsim.EditByToken, discordsim.FollowUp, discordsim.PostInChannel} {
		r.sim.FailNext(route, discordsim.Fault{Travel: 150 * time.Millisecond})
		r.sim.FailNext(route, slices.Repeat([]discordsim.Fault{{Travel: time.Hour}}, mostTries)...)
	}
	_, err := r.EditOriginal(t.Context(), token, Message{Content: "edit"})
	r.must(err)
	_, err = r.FollowUp(t.Context(), token, Message{Content: "follow-up"})
	r.must(err)
	_, err = r.Send(t.Context(), ID(r.alice.Place.ID), Message{Content: "post"})
	r.must(err)
	r.wantSeen("edit", "follow-up", "post")
	r.arrivals(discordsim.FollowUp, 1)
}

func TestARefusalIsSureOnlyIfNoTryCanHaveWorked(t *testing.T) {
	t.Parallel()
	r := connectedRig(t)
	rejection := discordsim.Fault{Reject: discordsim.UploadsRestricted}
	for _, c := range []struct {
		faults []discordsim.Fault
		sure   bool
	}{
		{[]discordsim.Fault{rejection}, true},
		{[]discordsim.Fault{rateLimit(time.Millisecond), rejection}, true},
		{[]discordsim.Fault{{Drop: true}, rejection}, false},
		{slices.Repeat([]discordsim.Fault{unavailable}, mostTries), false},
	} {
		r.sim.FailNext(discordsim.Respond, c.faults...)
		_, i := r.command(r.alice)
		if _, err := r.Answer(t.Context(), i, saying("board")); err == nil || IsSurelyRefused(err) != c.sure {
			t.Errorf("%+v: got %v", c, err)
		}
	}
}
