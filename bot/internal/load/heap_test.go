//go:build unix

package load

import (
	"flag"
	"slices"
	"testing"
)

var turnsFlag = flag.Int("turns", 0, "how many `interactions` BenchmarkHeap plays; the bot's caches take some 400,000 to fill")

// BenchmarkHeap follows the live heap through a long run of 100 players, one in
// ten on Expert. The bot's bounded caches fill and empty in a sawtooth, so the
// heap is flat if it peaks no higher in the second half than in the first.
func BenchmarkHeap(b *testing.B) {
	if *turnsFlag == 0 {
		b.Skip("this takes minutes; ask for it with -turns 1000000")
	}
	const samples = 100
	games := append(slices.Repeat([]string{buttonGame}, 9), expertGame)
	bot := newRig(b, "bot", newProgram(b, plainBot), 100, games...)
	var heaps []float64
	var goroutines []int
	for b.Loop() {
		for range samples {
			bot.play(max(*turnsFlag/samples, 2*len(bot.players)))
			size, running := bot.child.liveHeap()
			heaps, goroutines = append(heaps, megabytes(size)), append(goroutines, running)
		}
	}
	report(b, bot.finish())
	half := len(heaps) / 2
	b.ReportMetric(slices.Max(heaps[:half]), "first-half-heap-MB")
	b.ReportMetric(slices.Max(heaps[half:]), "second-half-heap-MB")
	b.Logf("most goroutines: %d, then %d\nlive heap, MB: %.1f", slices.Max(goroutines[:half]), slices.Max(goroutines[half:]), heaps)
}
