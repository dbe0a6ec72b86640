//go:build linux

package load

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"golang.org/x/sync/errgroup"

	"github.com/minesweeper/minesweeper/internal/standin/discordsim"
	"github.com/minesweeper/minesweeper/internal/standin/discordsim/simtest"
	"github.com/minesweeper/minesweeper/internal/testing/browsertest"
)

// BenchmarkTaps measures the tap board. Run it with -benchtime 1x.
func BenchmarkTaps(b *testing.B) {
	b.Run("cpu", benchmarkTapCPU)
	b.Run("crowd", benchmarkTapCrowd)
	b.Run("lag", benchmarkTapLag)
}

// cpu is what the process has used so far, in all its threads.
func (p *process) cpu() (used time.Duration) {
	p.t.Helper()
	threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", p.cmd.Process.Pid)) // the pattern is well formed
	for _, thread := range threads {
		var one time.Duration
		text, err := os.ReadFile(thread)
		if _, scanning := fmt.Sscan(string(text), &one); scanning != nil {
			p.t.Fatalf("read a thread's CPU time: %v %v", err, scanning)
		}
		used += one
	}
	return used
}

// ownMemory leaves out the pages of the program and of the database file.
func (p *process) ownMemory() int64 { return p.statusBytes("RssAnon:") }

// tapRig is the real binary with its tap board on, and players who have their links.
type tapRig struct {
	b       *testing.B
	child   *process
	tappers []*tapper
}

func newTapRig(b *testing.B, players int) *tapRig {
	d, address := simtest.New(b, discordsim.Options{Light: true}), freeAddress(b)
	r := &tapRig{b: b, child: botUnderTest(b).withTapBoard(address, address).start(b, d)}
	for i := range players {
		r.tappers = append(r.tappers, newTapper(i, tapLink(b, d, fmt.Sprint("Player ", i+1))))
	}
	b.Cleanup(func() {
		for _, p := range r.tappers {
			if p.conn != nil {
				p.conn.Close()
			}
		}
	})
	d.Settle()
	return r
}

// each has so many players act at a time.
func (r *tapRig) each(atOnce int, act func(*tapper) error) {
	r.b.Helper()
	var group errgroup.Group
	group.SetLimit(atOnce)
	for _, p := range r.tappers {
		group.Go(func() error { return act(p) })
	}
	if err := group.Wait(); err != nil {
		r.b.Fatal(err)
	}
}

// tapCPU is the program's CPU for one tap, over a few from each player.
func (r *tapRig) tapCPU(atOnce int) time.Duration {
	const tapsEach = 15
	var taps atomic.Int64
	before := r.child.cpu()
	r.each(atOnce, func(p *tapper) (err error) {
		for i := 0; i < tapsEach && p.playing() && err == nil; i++ {
			_, err = p.tap()
			taps.Add(1)
		}
		return err
	})
	return (r.child.cpu() - before) / time.Duration(taps.Load())
}

// moveCPU is the program's CPU for one move in chat, over so many turns.
func (r *rig) moveCPU(turns int) time.Duration {
	moves := func() (count int) {
		for _, p := range r.players {
			count += len(p.took)
		}
		return count
	}
	before, movesBefore := r.child.cpu(), moves()
	r.play(turns)
	return (r.child.cpu() - before) / time.Duration(moves()-movesBefore)
}

// warmPictures gives players of Expert in chat, with the bot's caches of tiles filled.
func warmPictures(b *testing.B, players int) *rig {
	r := newRig(b, "pictures", newProgram(b, realBinary), players, expertGame)
	r.play(max(200, 2*players))
	return r
}

// benchmarkTapCPU compares a tap with an Expert move that is answered with a PNG. The target is a
// fifth. Its games are started on the page, so no message follows them; the crowd's figure has that cost.
func benchmarkTapCPU(b *testing.B) {
	const players, coveredWhenLate = 100, 100
	taps := newTapRig(b, players)
	pictures := map[int]*rig{1: warmPictures(b, 1), players: warmPictures(b, players)}
	taps.each(1, (*tapper).signIn)
	table := fmt.Sprintf("\n%-6s%16s%12s%14s%8s", "", "players at once", "tap, CPU ms", "PNG move, ms", "ratio")
	measure := func(stage string) {
		for _, atOnce := range []int{1, players} {
			tap, move := taps.tapCPU(atOnce), pictures[atOnce].moveCPU(800)
			table += fmt.Sprintf("\n%-6s%16d%12.3f%14.3f%8.2f", stage, atOnce, milliseconds(tap), milliseconds(move), tap.Seconds()/move.Seconds())
			b.ReportMetric(tap.Seconds()/move.Seconds(), fmt.Sprintf("x-png-move-%s-%d", stage, atOnce))
		}
	}
	playWhile := func(wanted func(*tapper) bool) {
		taps.each(players, func(p *tapper) (err error) {
			for p.playing() && wanted(p) && err == nil {
				_, err = p.tap()
				time.Sleep(15 * time.Millisecond) // keeps a whole game within the limit on taps
			}
			return err
		})
	}
	for b.Loop() {
		taps.each(1, func(p *tapper) error { p.plan = nil; return p.exchange(tapMessage{Do: "start", Level: "expert"}) })
		playWhile(func(p *tapper) bool { return p.covered() == len(p.board.Tiles) })
		measure("early")
		playWhile(func(p *tapper) bool { return p.covered() > coveredWhenLate })
		measure("late")
	}
	taps.child.stop()
	b.ReportMetric(0, "ns/op")
	b.Log(table)
}

// paced has every player act three times a second, and gives the waits in order. One
// counts from when it was due, so that a slow answer cannot hide those behind it.
func (r *tapRig) paced(act func(*tapper) (time.Duration, error)) []time.Duration {
	const every, times = time.Second / 3, 30
	waits := make([][]time.Duration, len(r.tappers))
	began := time.Now()
	r.each(len(r.tappers), func(p *tapper) error {
		due := began.Add(time.Duration(rand.New(rand.NewPCG(1, uint64(p.number))).Int64N(int64(every))))
		for range times {
			behind := max(0, time.Since(due))
			time.Sleep(time.Until(due))
			took, err := act(p)
			if err != nil {
				return err
			}
			waits[p.number], due = append(waits[p.number], behind+took), due.Add(every)
		}
		return nil
	})
	return slices.Sorted(slices.Values(slices.Concat(waits...)))
}

// benchmarkTapCrowd has 500 players tap: first games that they started on the page, and
// then games that they began in chat, whose messages follow along. Memory is the growth
// of the whole process, so it counts garbage, and in the second case the chat's work too.
func benchmarkTapCrowd(b *testing.B) {
	const players = 500
	taps, pictures := newTapRig(b, players), warmPictures(b, 100)
	memory := taps.child.ownMemory()

	address := freeAddress(b)
	echo := &tapRig{b: b, child: newProgram(b, echoSockets).withTapBoard(address, address).start(b, simtest.New(b, discordsim.Options{Light: true}))}
	for i := range players {
		echo.tappers = append(echo.tappers, &tapper{number: i, address: address})
	}
	echoMemory := echo.child.ownMemory()
	echo.each(10, (*tapper).dial)

	table := fmt.Sprintf("\n%-10s%9s%9s%9s%15s%12s", "", "p50 ms", "p99 ms", "CPU ms", "of a PNG move", "kB a board")
	measure := func(name string, r *tapRig, memory int64, act func(*tapper) (time.Duration, error)) {
		before := r.child.cpu()
		waits := r.paced(act)
		p50, p99, cpu := milliseconds(waits[len(waits)/2]), milliseconds(waits[len(waits)*99/100]), (r.child.cpu()-before)/time.Duration(len(waits))
		grown := float64(r.child.ownMemory()-memory) / 1000 / players
		table += fmt.Sprintf("\n%-10s%9.2f%9.2f%9.3f%15.2f%12.0f", name, p50, p99, milliseconds(cpu), cpu.Seconds()/pictures.moveCPU(800).Seconds(), grown)
		b.ReportMetric(p50, name+"-p50-ms")
		b.ReportMetric(p99, name+"-p99-ms")
	}
	// begin ends with the first open, which deals.
	begin := func(level string) {
		taps.each(2, func(p *tapper) error {
			if p.plan = nil; p.conn != nil {
				p.conn.Close()
			}
			err := p.signIn()
			if level != "" && err == nil {
				err = p.exchange(tapMessage{Do: "start", Level: level})
			}
			if err == nil {
				_, err = p.tap()
			}
			return err
		})
	}
	for b.Loop() {
		measure("echo", echo, echoMemory, func(p *tapper) (time.Duration, error) {
			began := time.Now()
			err := p.exchange(p.numbered("open", 1))
			return time.Since(began), err
		})
		begin("expert")
		measure("page", taps, memory, (*tapper).tap)
		begin("")
		measure("followed", taps, memory, (*tapper).tap)
	}
	taps.child.stop()
	b.ReportMetric(0, "ns/op")
	b.Log(table)
}

// lagRun makes TAPS, each a cell and a mouse button, at five taps a second, and gives the milliseconds
// from the last tap to the last answer.
const lagRun = `(async () => {
	const grid = document.getElementById("grid"), cells = [...document.querySelectorAll(".cell")];
	const answered = async () => { while (grid.dataset.waiting !== "0") await new Promise((done) => setTimeout(done, 1)); };
	let last;
	for (const [cell, buttons] of TAPS) {
		await new Promise((done) => setTimeout(done, last ? last + 200 - performance.now() : 0));
		const box = cells[cell].getBoundingClientRect(), at = { bubbles: true, clientX: box.x + 5, clientY: box.y + 5 };
		last = performance.now();
		cells[cell].dispatchEvent(new MouseEvent("mousedown", { ...at, buttons }));
		cells[cell].dispatchEvent(new MouseEvent("mouseup", at));
		if (grid.dataset.waiting === "0") throw new Error("a tap did nothing");
	}
	await answered();
	return performance.now() - last;
})()`

// benchmarkTapLag plays the real page in Chromium, with 150 ms added to each round trip. The target is 300 ms.
func benchmarkTapLag(b *testing.B) {
	tab := browsertest.Start(b)
	d, address := simtest.New(b, discordsim.Options{Light: true}), freeAddress(b)
	relay := browsertest.NewRelay(b, address)
	newProgram(b, realBinary).withTapBoard(address, relay.Address()).start(b, d)
	relay.SetRoundTrip(150 * time.Millisecond)
	// Flags along the top row, and then the first open, which costs a deal.
	var taps []string
	for cell := range 24 {
		taps = append(taps, fmt.Sprintf("[%d, 2]", cell))
	}
	script := strings.Replace(lagRun, "TAPS", "["+strings.Join(taps, ", ")+", [255, 1]]", 1)
	for b.Loop() {
		browsertest.Do(b, tab, chromedp.EmulateViewport(1280, 800), chromedp.Navigate("about:blank"), chromedp.Navigate(tapLink(b, d, "Alice")))
		browsertest.Await[bool](b, tab, `() => document.querySelector("[data-waiting]") !== null`)
		lag, err := chromedp.Run(tab, chromedp.Evaluate[float64](script, chromedp.EvalAwaitPromise))
		if err != nil {
			b.Fatal(err)
		}
		b.ReportMetric(lag, "ms-after-last-tap")
	}
	b.ReportMetric(0, "ns/op")
}
