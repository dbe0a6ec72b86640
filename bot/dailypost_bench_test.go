package bot

import (
	"flag"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/standin/discordsim"
	"github.com/minesweeper/minesweeper/storage"
)

var postingServers = flag.Int("servers", 10_000, "how many servers BenchmarkDailyPosts posts in")

// BenchmarkDailyPosts has every server send its post and start its cup on one hour, with Discord's rate limits on, while
// players make five moves a second. It compares their waits with those before and after the
// posts. Half move by DM, whose answers share the posts' global limit. Each
// also has an unpressed post to delete. It takes a quarter of an hour.
//
//	go test ./bot -run '^$' -bench DailyPosts -benchtime 1x
func BenchmarkDailyPosts(b *testing.B) {
	const quiet, mostWait = 30 * time.Second, 10 * time.Minute
	saturday := noon.AddDate(0, 0, 3)
	w := prepareWorld(b, discordsim.Options{StillAt: saturday.Add(-time.Minute), Light: true, RateLimits: true, History: 1 << 17})
	channels := w.schedulePosts(*postingServers, saturday)
	w.ForgetEarlierMessages()
	w.start()
	movers := w.seatMovers()
	w.Settle()

	var calm, busy waits
	forAWhile := func() func() bool {
		end := time.Now().Add(quiet)
		return func() bool { return time.Now().After(end) }
	}
	movers.moveUntil(&calm, forAWhile())
	w.Settle()
	w.Advance(time.Minute)
	began, posted := time.Now(), 0
	movers.moveUntil(&busy, func() bool {
		for posted < len(channels) && len(w.Messages(w.Bot(), channels[posted])) > 1 {
			posted++
		}
		return posted == len(channels)
	})
	took := time.Since(began)
	movers.moveUntil(&busy, func() bool {
		left, err := w.store.Load().Jobs(storage.DeletePost, saturday)
		return err == nil && len(left) == 0
	})
	b.ReportMetric(time.Since(began).Seconds(), "s-to-delete")
	movers.moveUntil(&calm, forAWhile())
	if took > mostWait {
		b.Errorf("the messages took %v", took)
	}

	for _, channel := range channels {
		if posts := len(w.Messages(w.Bot(), channel)); posts != 2 {
			b.Fatalf("a server has %d messages", posts)
		}
	}
	const globalLimit = 50
	peak, limited := globalUse(w.Requests())
	if limited > 0 || peak > globalLimit {
		b.Errorf("%d calls met a 429, and the busiest second had %d", limited, peak)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(limited), "429s")
	b.ReportMetric(float64(peak)/globalLimit, "peak/limit")
	b.ReportMetric(took.Seconds(), "s-to-post")
	for kind, name := range []string{"command", "dm"} {
		for _, percent := range []int{50, 95} {
			during, otherwise := percentileOf(busy[kind], percent), percentileOf(calm[kind], percent)
			b.ReportMetric(float64(during)/float64(otherwise), fmt.Sprintf("%s-p%d-ratio", name, percent))
			b.Logf("%s, percentile %d: %v during the posts, %v otherwise", name, percent, during, otherwise)
		}
	}
}

func (w *world) schedulePosts(servers int, at time.Time) (channels []*discordsim.Place) {
	store, err := storage.Open(w.path, storage.Options{})
	if err != nil {
		w.t.Fatal(err)
	}
	defer store.Close()
	var saving sync.WaitGroup
	defer saving.Wait()
	for range servers {
		channel := w.NewServer()
		channels = append(channels, channel)
		saving.Go(func() {
			plan := storage.PostSchedule{On: true, Channel: uint64(channel.ID), Hour: at.Hour()}
			ignored := storage.DailyPost{Day: match.DayOf(at) - 2, Channel: plan.Channel, Message: 1, Unpressed: true} // too old to be refreshed
			if _, err := store.ChangeServer(uint64(channel.GuildID), func(s *storage.Server) { s.Schedule, s.Post, s.Cup.On = plan, ignored, true }); err != nil {
				w.t.Error(err)
			}
		})
	}
	return channels
}

// waits holds how long moves took to be answered: by command, and by DM.
type waits [2][]time.Duration

func percentileOf(times []time.Duration, percent int) time.Duration {
	return slices.Sorted(slices.Values(times))[len(times)*percent/100]
}

// movers take turns, by command and by DM in turn. They leave the clock alone, since moving it refills the rate limits.
type movers struct {
	players []player
	moves   int
}

const moveEvery = 200 * time.Millisecond

func (w *world) seatMovers() *movers {
	m := &movers{}
	for i := range 20 {
		p := w.join(fmt.Sprint("Player", i))
		if i%2 == 1 {
			p = p.inDM()
		}
		p.Slash("/minesweeper")
		m.players = append(m.players, p)
	}
	return m
}

func (m *movers) moveUntil(taken *waits, done func() bool) {
	for ; !done(); m.moves++ {
		time.Sleep(moveEvery)
		kind := m.moves % 2
		move := []discordsim.Action{discordsim.Slash("/flag a1"), discordsim.Say("flag a1")}[kind]
		p := m.players[m.moves%len(m.players)]
		answer := p.Do(move)
		if gameOf(answer.Message) == 0 {
			p.w.t.Fatalf("a move was answered with\n%s", answer.Message)
		}
		taken[kind] = append(taken[kind], answer.Took)
	}
}

// globalUse gives the most calls with the bot's token in any one second, and how many calls met a 429.
func globalUse(requests []discordsim.Request) (peak, limited int) {
	var window []time.Time
	for _, r := range requests {
		if r.Status == http.StatusTooManyRequests {
			limited++
		}
		if !strings.Contains(string(r.Route), "_token}") {
			window = append(slices.DeleteFunc(window, func(at time.Time) bool { return r.At.Sub(at) >= time.Second }), r.At)
			peak = max(peak, len(window))
		}
	}
	return peak, limited
}
