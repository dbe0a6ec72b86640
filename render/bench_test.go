//go:build unix

package render

import (
	"bytes"
	"image"
	"image/draw"
	"image/png"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/engine"
)

// BenchmarkExpertPNG draws and encodes a 30×16 board. "x-faster" compares that with
// image/png merely encoding the same picture as RGBA. The two take turns and are
// measured in CPU time, so that other work on the machine does not tilt the ratio.
func BenchmarkExpertPNG(b *testing.B) {
	game, _ := playedGame(b, engine.Expert.Spec(), 1)
	half, zoomed := game[len(game)/2], game[len(game)/2]
	zoomed.Zoom = area(13, 0, 17, 16)
	b.Run("new", func(b *testing.B) { compareWithImagePNG(b, game[0]) })
	b.Run("half", func(b *testing.B) { compareWithImagePNG(b, half) })
	b.Run("won", func(b *testing.B) { compareWithImagePNG(b, game[len(game)-1]) })
	b.Run("zoomed", func(b *testing.B) { compareWithImagePNG(b, zoomed) })
}

func compareWithImagePNG(b *testing.B, p Picture) {
	paletted := drawn(b, p)
	rgba := image.NewRGBA(paletted.Rect)
	draw.Draw(rgba, rgba.Rect, paletted, image.Point{}, draw.Src)
	var plain time.Duration
	var plainRuns, runs, size int
	start := cpuTime(b)
	for ; b.Loop(); runs++ {
		if runs%100 == 0 {
			b.StopTimer()
			before := cpuTime(b)
			if err := png.Encode(new(bytes.Buffer), rgba); err != nil {
				b.Fatal(err)
			}
			plain, plainRuns = plain+cpuTime(b)-before, plainRuns+1
			b.StartTimer()
		}
		file, err := PNG(p)
		if err != nil {
			b.Fatal(err)
		}
		size = len(file)
	}
	ours := (cpuTime(b) - start - plain).Seconds() / float64(runs)
	theirs := plain.Seconds() / float64(plainRuns)
	b.ReportMetric(ours*1000, "cpu-ms")
	b.ReportMetric(theirs*1000, "image/png-cpu-ms")
	b.ReportMetric(theirs/ours, "x-faster")
	b.ReportMetric(float64(size)/1000, "kB")
}

func cpuTime(b *testing.B) time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

func BenchmarkExpertReplay(b *testing.B) {
	game, _ := playedGame(b, engine.Expert.Spec(), 1)
	frames := spread(game, min(len(game), 300))
	for b.Loop() {
		file, err := GIF(b.Context(), slices.Values(frames), 8<<20)
		if err != nil {
			b.Fatal(err)
		}
		b.ReportMetric(float64(len(file))/1000, "kB")
	}
	b.ReportMetric(float64(len(frames)), "frames")
}

func BenchmarkCard(b *testing.B) {
	card := galleryCards()["veteran"]
	for b.Loop() {
		if _, err := CardPNG(card); err != nil {
			b.Fatal(err)
		}
	}
}
