//go:build unix

package solvercli

import (
	"context"
	"fmt"
	"io"
	"os/exec"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/solver"
	"github.com/minesweeper/minesweeper/internal/support/cli"
	"github.com/minesweeper/minesweeper/internal/testing/reference"
	"github.com/minesweeper/minesweeper/internal/testing/testkit"
)

func milliseconds(d time.Duration, count int) float64 { return 1000 * d.Seconds() / float64(count) }

// peerDealTime adds up the CPU time that sgt-mines reports for each board,
// which leaves out its start-up. It skips the benchmark where there is no peer.
func peerDealTime(b *testing.B, board string, count int) time.Duration {
	path, err := exec.LookPath("sgt-mines")
	if err != nil {
		path, err = exec.LookPath("/usr/games/sgt-mines")
	}
	if err != nil {
		b.Skip("sgt-mines is missing; Debian's sgt-puzzles has it")
	}
	out, err := exec.CommandContext(b.Context(), path, "--generate", strconv.Itoa(count), "--time-generation", board).Output()
	must(b, err)
	var total time.Duration
	for line := range strings.Lines(string(out)) {
		_, seconds, _ := strings.Cut(strings.TrimSpace(line), ": ")
		spent, err := time.ParseDuration(seconds + "s")
		must(b, err)
		total, count = total+spent, count-1
	}
	if count != 0 {
		b.Fatalf("sgt-mines is %d boards short", count)
	}
	return total
}

// BenchmarkDeal runs generate, and then sgt-mines on the same size. The
// targets for times-faster are 15 on Expert and 1 on the others.
func BenchmarkDeal(b *testing.B) {
	const batch = 500
	for _, board := range []struct{ peerName, flags string }{
		{"30x16n99", "--level expert"},
		{"30x16n130", "--columns 30 --rows 16 --mines 130"},
		{"30x24n180", "--columns 30 --rows 24 --mines 180"},
	} {
		var ours float64
		b.Run(board.peerName+"/generate", func(b *testing.B) {
			start := testkit.CPUTime(b)
			for seed := 0; b.Loop(); seed++ {
				args := strings.Fields(fmt.Sprintf("%s --json --count %d --seed %d", board.flags, batch, seed))
				must(b, Generate(b.Context(), args, cli.Streams{Out: io.Discard}))
			}
			ours = milliseconds(testkit.CPUTime(b)-start, batch*b.N)
			b.ReportMetric(ours, "cpu-ms/board")
		})
		b.Run(board.peerName+"/sgt-mines", func(b *testing.B) {
			var total time.Duration
			for b.Loop() {
				total += peerDealTime(b, board.peerName, batch)
			}
			theirs := milliseconds(total, batch*b.N)
			b.ReportMetric(theirs, "cpu-ms/board")
			if ours > 0 {
				b.ReportMetric(theirs/ours, "times-faster")
			}
		})
	}
}

// BenchmarkExpertOdds analyzes the reference Expert positions. The target is under 0.3 ms.
func BenchmarkExpertOdds(b *testing.B) {
	type referencePosition struct {
		Width, Height, Mines int
		Rows                 []string
	}
	var views []engine.View
	for line := range strings.Lines(string(reference.File(b, "positions.jsonl"))) {
		p := decode[referencePosition](b, line)
		view, err := engine.ParsePosition(fmt.Sprintf("%dx%d/%d\n%s", p.Width, p.Height, p.Mines, strings.Join(p.Rows, "\n")))
		must(b, err)
		if view.Spec == engine.Expert.Spec() {
			views = append(views, view)
		}
	}
	start := testkit.CPUTime(b)
	for b.Loop() {
		for _, view := range views {
			_, err := solver.Analyze(view)
			must(b, err)
		}
	}
	b.ReportMetric(milliseconds(testkit.CPUTime(b)-start, len(views)*b.N), "cpu-ms/position")
}

// BenchmarkExpertPlay runs autoplay. The targets are 53.5% won and 200 games a second.
func BenchmarkExpertPlay(b *testing.B) {
	const games, seed = 50_000, 900_001 // never tune on this seed
	var report seriesReport
	start := testkit.CPUTime(b)
	for b.Loop() {
		out, err := run(b.Context(), "", fmt.Sprintf("autoplay --level expert --games %d --seed %d --json", games, seed))
		must(b, err)
		report = decode[seriesReport](b, out)
	}
	b.ReportMetric(100*report.WinRate, "%won")
	b.ReportMetric(100*(report.Interval[1]-report.Interval[0])/2, "±%")
	b.ReportMetric(report.GamesPerSecond, "games/s")
	b.ReportMetric(float64(games*b.N)/(testkit.CPUTime(b)-start).Seconds(), "games/cpu-s")
}

// BenchmarkThought deals hard Expert boards and puzzles. x-sgt-mines compares each with an ordinary
// Expert board from sgt-mines. Its targets are at most 1.5 for a hard board and 3 for a puzzle.
func BenchmarkThought(b *testing.B) {
	const batch = 200
	theirs := milliseconds(peerDealTime(b, "30x16n99", 5*batch), 5*batch)
	measure := func(name string, run func(context.Context, []string, cli.Streams) error, flags string) {
		b.Run(name, func(b *testing.B) {
			start := testkit.CPUTime(b)
			for seed := 0; b.Loop(); seed++ {
				must(b, run(b.Context(), strings.Fields(fmt.Sprintf("%s --count %d --seed %d", flags, batch, seed)), cli.Streams{Out: io.Discard}))
			}
			ours := milliseconds(testkit.CPUTime(b)-start, batch*b.N)
			b.ReportMetric(ours, "cpu-ms")
			b.ReportMetric(ours/theirs, "x-sgt-mines")
		})
	}
	measure("hard", Generate, "--level expert --board hard")
	for _, rating := range []int{800, 950, 1100, 1250, 1350, 1500, 1650, 1800, 1900, 2050, 2200, 2350, 2400} {
		measure(fmt.Sprint("puzzle/", rating), Puzzle, fmt.Sprint("--rating ", rating))
	}
}
