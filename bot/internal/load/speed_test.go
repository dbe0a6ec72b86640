//go:build unix

package load

import (
	"bytes"
	"flag"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/internal/standin/discordsim"
	"github.com/minesweeper/minesweeper/internal/standin/discordsim/simtest"
	"github.com/minesweeper/minesweeper/internal/testing/testkit"
	"github.com/minesweeper/minesweeper/render"
)

var profileFlag = flag.String("profile", "", "run package bot in place of the real binary, and write its CPU profiles to files that begin with this `path`")

// rounds is how often the bot and its references take turns, so that a busy spell on the machine falls on all alike.
const rounds = 10

// BenchmarkButtons plays Mini games, a press a move. The target is half the rate of a fixed answer.
// The fixed board costs the connection and the stand-in what a move does; the fixed line is the least that they can carry.
func BenchmarkButtons(b *testing.B) {
	forEachCrowd(b, func(b *testing.B, players int) {
		bot := newRig(b, "bot", botUnderTest(b), players, buttonGame)
		board := newRig(b, "fixed board", newProgram(b, fixedBoard), players, fixedAnswer)
		line := newRig(b, "fixed line", newProgram(b, fixedLine), players, fixedAnswer)
		for b.Loop() {
			for range rounds {
				bot.play(400)
				board.play(400)
				line.play(400)
			}
		}
		ours, sameSize, least := bot.finish(), board.finish(), line.finish()
		report(b, ours, sameSize, least)
		b.ReportMetric(ours.rate/sameSize.rate, "x-fixed-board-rate")
		b.ReportMetric(ours.rate/least.rate, "x-fixed-line-rate")
	})
}

// BenchmarkExpert plays Expert games as images with menus. The target is a twelfth
// of the CPU that image/png takes merely to encode the same boards as RGBA.
func BenchmarkExpert(b *testing.B) {
	forEachCrowd(b, func(b *testing.B, players int) {
		bot := newRig(b, "bot", botUnderTest(b), players, expertGame)
		var seen []engine.View
		bot.players[0].shown = func(_ uint64, view engine.View, _ bool) { seen = append(seen, view) }
		var encoding time.Duration
		var encodes int
		for b.Loop() {
			for range rounds {
				bot.play(max(300, 8*players))
				const samples = 4
				for i := range samples {
					encoding += plainEncodeCPU(b, seen[i*len(seen)/samples])
					encodes++
				}
				seen = seen[len(seen)-1:]
			}
		}
		ours, plain := bot.finish(), encoding/time.Duration(encodes)
		report(b, ours)
		b.ReportMetric(milliseconds(plain), "image/png-cpu-ms")
		b.ReportMetric(plain.Seconds()/ours.cpu.Seconds(), "x-less-cpu-than-image/png")
	})
}

// BenchmarkJournal compares a move's CPU with what it takes with backups off, and so with no journal. The target is 1.1.
func BenchmarkJournal(b *testing.B) {
	for name, game := range map[string]string{"buttons": buttonGame, "expert": expertGame} {
		b.Run(name, func(b *testing.B) {
			forEachCrowd(b, func(b *testing.B, players int) {
				off := newProgram(b, realBinary)
				off.env = []string{"MINESWEEPER_BACKUP_DIR=off"}
				with, without := newRig(b, "journal", newProgram(b, realBinary), players, game), newRig(b, "backups off", off, players, game)
				for b.Loop() {
					for range rounds {
						with.play(max(300, 8*players))
						without.play(max(300, 8*players))
					}
				}
				ours, plain := with.finish(), without.finish()
				report(b, ours, plain)
				b.ReportMetric(ours.cpu.Seconds()/plain.cpu.Seconds(), "x-cpu-with-backups-off")
			})
		})
	}
}

// BenchmarkSlowDisk plays Mini games on a disk that takes 5 ms for each of a commit's two syncs.
func BenchmarkSlowDisk(b *testing.B) {
	forEachCrowd(b, func(b *testing.B, players int) {
		bot := newRig(b, "bot", newProgram(b, slowDiskBot), players, buttonGame)
		for b.Loop() {
			bot.play(max(200, 60*players))
		}
		report(b, bot.finish())
	})
}

func forEachCrowd(b *testing.B, run func(b *testing.B, players int)) {
	for _, players := range []int{1, 100} {
		b.Run(fmt.Sprint("players=", players), func(b *testing.B) { run(b, players) })
	}
}

func botUnderTest(b *testing.B) program {
	if *profileFlag == "" {
		return newProgram(b, realBinary)
	}
	p := newProgram(b, plainBot)
	var err error
	if p.profile, err = filepath.Abs(*profileFlag + strings.ReplaceAll(strings.TrimPrefix(b.Name(), "Benchmark"), "/", "-") + ".pprof"); err != nil {
		b.Fatal(err)
	}
	return p
}

// rig is one program, with a Discord and players of its own.
type rig struct {
	b       *testing.B
	name    string
	child   *process
	players []*player
	// elapsed and ownCPU count only the time spent in play.
	elapsed, ownCPU time.Duration
}

func newRig(b *testing.B, name string, p program, players int, commands ...string) *rig {
	d := simtest.New(b, discordsim.Options{Light: true})
	r := &rig{b: b, name: name, players: newPlayers(d.Sim, players, commands...)}
	r.child = p.start(b, d)
	return r
}

func (r *rig) play(turns int) {
	began, cpu := time.Now(), testkit.CPUTime(r.b)
	if err := playTogether(r.child.life, r.players, turns); err != nil {
		r.b.Fatalf("%s: %v", r.name, err)
	}
	r.elapsed += time.Since(began)
	r.ownCPU += testkit.CPUTime(r.b) - cpu
}

// figures count only moves, and charge them with all else: starting the process, starting games and dealing.
type figures struct {
	name     string
	rate     float64
	p50, p99 time.Duration
	// cpu is the program's for one move, and standInCPU that of the stand-in and the players.
	cpu, standInCPU time.Duration
	peakBytes       int64
}

func (r *rig) finish() figures {
	var took []time.Duration
	for _, p := range r.players {
		took = append(took, p.took...)
	}
	slices.Sort(took)
	cpu, peak := r.child.stop()
	moves := len(took)
	return figures{
		name: r.name, rate: float64(moves) / r.elapsed.Seconds(), p50: took[moves/2], p99: took[moves*99/100],
		cpu: cpu / time.Duration(moves), standInCPU: r.ownCPU / time.Duration(moves), peakBytes: peak,
	}
}

// report gives the bot's figures as metrics, and logs them beside the references'.
func report(b *testing.B, bot figures, references ...figures) {
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(bot.rate, "moves/s")
	b.ReportMetric(milliseconds(bot.cpu), "cpu-ms/move")
	b.ReportMetric(milliseconds(bot.p50), "p50-ms")
	b.ReportMetric(milliseconds(bot.p99), "p99-ms")
	b.ReportMetric(megabytes(bot.peakBytes), "peak-MB")

	table := fmt.Sprintf("\n%-12s%9s%9s%9s%9s%9s%s", "", "moves/s", "CPU ms", "p50 ms", "p99 ms", "peak MB", "  CPU ms of the stand-in and players")
	for _, f := range slices.Insert(references, 0, bot) {
		table += fmt.Sprintf("\n%-12s%9.0f%9.3f%9.2f%9.2f%9.0f%9.3f",
			f.name, f.rate, milliseconds(f.cpu), milliseconds(f.p50), milliseconds(f.p99), megabytes(f.peakBytes), milliseconds(f.standInCPU))
	}
	b.Log(table)
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }

func megabytes(bytes int64) float64 { return float64(bytes) / 1e6 }

// plainEncodeCPU times image/png on the picture that the bot draws for a view.
func plainEncodeCPU(b *testing.B, view engine.View) time.Duration {
	file, err := render.PNG(render.Picture{View: view})
	if err != nil {
		b.Fatal(err)
	}
	paletted, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		b.Fatal(err)
	}
	rgba := image.NewRGBA(paletted.Bounds())
	draw.Draw(rgba, rgba.Rect, paletted, image.Point{}, draw.Src)
	// Collecting the stand-in's garbage must not count against the reference.
	runtime.GC()
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	before := testkit.CPUTime(b)
	if err := png.Encode(new(bytes.Buffer), rgba); err != nil {
		b.Fatal(err)
	}
	return testkit.CPUTime(b) - before
}
