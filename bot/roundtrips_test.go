package bot

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/minesweeper/minesweeper/internal/standin/discordsim"
)

var waysToPlay = []struct {
	name, options string
	step          func(*faultless)
}{
	{"menus", "controls:menus", (*faultless).byMenus},
	{"buttons", "controls:buttons", (*faultless).byButtons},
	{"form", "controls:menus", (*faultless).byForm},
}

func newFaultless(w *world) *faultless {
	return &faultless{player: w.join("Alice"), random: rand.New(rand.NewPCG(1, 2))}
}

func TestEachKindOfControlCanWinAlone(t *testing.T) {
	t.Parallel()
	for _, way := range waysToPlay {
		t.Run(way.name, func(t *testing.T) {
			f := newFaultless(newWorld(t))
			f.play("level:beginner "+way.options, way.step)
			f.play("columns:20 rows:9 mines:32 board:classic "+way.options, way.step)
			f.play("level:intermediate board:think "+way.options, way.step)
		})
	}
}

// BenchmarkRoundTrips reports the medians over b.N seeded games, with Expert zoomed.
//
//	go test -run '^$' -bench RoundTrips -benchtime 201x ./bot
func BenchmarkRoundTrips(b *testing.B) {
	for _, way := range waysToPlay {
		for _, board := range []string{"classic", "no-guess", "think"} {
			for _, level := range []string{"beginner", "intermediate", "expert"} {
				b.Run(way.name+"/"+board+"/"+level, func(b *testing.B) {
					f := newFaultless(prepareWorld(b, discordsim.Options{Light: true, StillAt: noon}).start())
					var trips, taps []int
					for b.Loop() {
						f.play("level:"+level+" board:"+board+" "+way.options, way.step)
						trips, taps = append(trips, f.trips), append(taps, f.taps)
					}
					b.ReportMetric(median(trips), "trips")
					b.ReportMetric(median(taps), "taps")
					b.ReportMetric(0, "ns/op")
				})
			}
		}
	}
}

func median(values []int) float64 {
	slices.Sort(values)
	return float64(values[(len(values)-1)/2]+values[len(values)/2]) / 2
}
