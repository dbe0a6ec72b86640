//go:build unix

package render

import (
	"image"
	"image/draw"
	"image/png"
	"io"
	"slices"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/solver"
	"github.com/minesweeper/minesweeper/internal/testing/testkit"
)

// BenchmarkExpertPNG draws and encodes a 30×16 board. "x-faster" compares that with
// image/png merely encoding the same picture as RGBA, and "x-faster-paletted" with it
// encoding the paletted image at BestSpeed. They take turns and are
// measured in CPU time, so that other work on the machine does not tilt the ratio.
func BenchmarkExpertPNG(b *testing.B) {
	game, _ := playedGame(b, engine.Expert.Spec(), 1)
	// Many positions in turn, so that the processor cannot learn one by heart.
	whole, zoomed := spread(game, 16), spread(game, 16)
	for i := range zoomed {
		whole[i], zoomed[i] = asInChat(whole[i], engine.Area{}), asInChat(zoomed[i], area(i%14, 0, 17, 16))
	}
	b.Run("game", func(b *testing.B) { compareWithImagePNG(b, whole...) })
	b.Run("zoomed", func(b *testing.B) { compareWithImagePNG(b, zoomed...) })
	b.Run("odds", func(b *testing.B) { compareWithImagePNG(b, withOdds(b, whole[1:len(whole)-1])...) })
	b.Run("new", func(b *testing.B) { compareWithImagePNG(b, game[0]) })
	b.Run("half", func(b *testing.B) { compareWithImagePNG(b, game[len(game)/2]) })
	b.Run("won", func(b *testing.B) { compareWithImagePNG(b, game[len(game)-1]) })
}

func withOdds(b *testing.B, pictures []Picture) (heatMaps []Picture) {
	for _, p := range pictures {
		analysis, err := solver.Analyze(p.View)
		if err != nil {
			b.Fatal(err)
		}
		p.Odds = analysis.Probability
		heatMaps = append(heatMaps, p)
	}
	return heatMaps
}

func compareWithImagePNG(b *testing.B, pictures ...Picture) {
	var images []*image.RGBA
	var palettedImages []*image.Paletted
	for _, p := range pictures {
		paletted := drawn(b, p)
		rgba := image.NewRGBA(paletted.Rect)
		draw.Draw(rgba, rgba.Rect, paletted, image.Point{}, draw.Src)
		images, palettedImages = append(images, rgba), append(palettedImages, paletted)
	}
	quick := png.Encoder{CompressionLevel: png.BestSpeed, BufferPool: new(oneBuffer)}
	var plain, paletted time.Duration
	var plainRuns, runs, size int
	start := testkit.CPUTime(b)
	for ; b.Loop(); runs++ {
		if runs%31 == 0 { // a prime, so that both sides meet every picture
			b.StopTimer()
			before := testkit.CPUTime(b)
			if err := png.Encode(io.Discard, images[runs%len(images)]); err != nil {
				b.Fatal(err)
			}
			plain, plainRuns = plain+testkit.CPUTime(b)-before, plainRuns+1
			before = testkit.CPUTime(b)
			if err := quick.Encode(io.Discard, palettedImages[runs%len(images)]); err != nil {
				b.Fatal(err)
			}
			paletted += testkit.CPUTime(b) - before
			b.StartTimer()
		}
		file, err := PNG(pictures[runs%len(pictures)])
		if err != nil {
			b.Fatal(err)
		}
		size = max(size, len(file))
	}
	ours := (testkit.CPUTime(b) - start - plain - paletted).Seconds() / float64(runs)
	theirs := plain.Seconds() / float64(plainRuns)
	b.ReportMetric(ours*1000, "cpu-ms")
	b.ReportMetric(theirs*1000, "image/png-cpu-ms")
	b.ReportMetric(theirs/ours, "x-faster")
	b.ReportMetric(paletted.Seconds()/float64(plainRuns)/ours, "x-faster-paletted")
	b.ReportMetric(float64(size)/1000, "max-kB")
}

// oneBuffer lets image/png reuse its memory, as PNG does.
type oneBuffer struct{ buffer *png.EncoderBuffer }

func (o *oneBuffer) Get() *png.EncoderBuffer       { return o.buffer }
func (o *oneBuffer) Put(buffer *png.EncoderBuffer) { o.buffer = buffer }

func BenchmarkExpertReplay(b *testing.B) {
	game, _ := playedGame(b, engine.Expert.Spec(), 1)
	for b.Loop() {
		file, err := GIF(b.Context(), slices.Values(game), uploadLimit)
		if err != nil {
			b.Fatal(err)
		}
		b.ReportMetric(float64(len(file))/1000, "kB")
	}
}

func BenchmarkCard(b *testing.B) {
	card := galleryCards()["veteran"]
	for b.Loop() {
		if _, err := CardPNG(card); err != nil {
			b.Fatal(err)
		}
	}
}
