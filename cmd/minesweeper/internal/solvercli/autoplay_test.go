package solvercli

import (
	"fmt"
	"math"
	"runtime"
	"strings"
	"testing"

	"github.com/minesweeper/minesweeper/engine"
)

type printedSeries struct {
	Games, Wins int
	Seed        uint64
	Interval    [2]float64 `json:"confidence_interval"`
}

func TestAutoplayWinsAboutHalfOfExpert(t *testing.T) {
	got := decode[printedSeries](t, output(t, "", "autoplay --level expert --games 200 --seed 1 --json"))
	if rate := float64(got.Wins) / 200; got.Games != 200 || rate < 0.42 || rate > 0.66 || got.Interval[0] >= rate || got.Interval[1] <= rate {
		t.Errorf("got %+v", got)
	}
}

func TestAutoplayRepeatsFromItsSeedOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	first := decode[printedSeries](t, output(t, "", "autoplay --level mini --games 500 --json"))
	runtime.GOMAXPROCS(4)
	text := output(t, "", fmt.Sprint("autoplay --level mini --games 500 --seed ", first.Seed))
	if !strings.Contains(text, fmt.Sprintf("\nWins: %d (", first.Wins)) || !strings.Contains(text, "\nGames: 500 ") {
		t.Errorf("%+v, and then\n%s", first, text)
	}
}

func TestProgressIsShownAndWiped(t *testing.T) {
	var terminal strings.Builder
	s := series{level: engine.Mini, games: 3}
	must(t, s.play(t.Context(), &terminal))
	if got := terminal.String(); !strings.Contains(got, " of 3 games") || !strings.HasSuffix(got, "\r\x1b[K") {
		t.Errorf("got %q", got)
	}
}

func TestWilsonInterval(t *testing.T) {
	for score, want := range map[[2]int][2]float64{
		{50, 100}: {0.4038, 0.5962},
		{0, 10}:   {0, 0.2775},
		{1, 1}:    {0.2065, 1},
	} {
		if got := wilsonInterval(score[0], score[1]); math.Abs(got[0]-want[0])+math.Abs(got[1]-want[1]) > 1e-4 {
			t.Errorf("%d of %d: got %v; want %v", score[0], score[1], got, want)
		}
	}
}
