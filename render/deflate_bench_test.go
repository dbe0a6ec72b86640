//go:build unix

package render

import (
	"bytes"
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/klauspost/compress/zlib"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/internal/testkit"
	"github.com/minesweeper/minesweeper/render/internal/deflate"
)

// BenchmarkDeflate gives klauspost/compress's CPU time and bytes at each of its levels, as
// multiples of ours. Ours is worth keeping only while no level is within 1.25 on both.
func BenchmarkDeflate(b *testing.B) {
	game, _ := playedGame(b, engine.Expert.Spec(), 1)
	third := len(game) / 3
	for i, stage := range []string{"early", "mid", "late"} {
		for _, view := range []struct {
			name string
			zoom engine.Area
		}{{"whole", engine.Area{}}, {"zoomed", area(6, 0, 17, 16)}} {
			var pictures []Picture
			for _, p := range spread(game[1+i*third:(i+1)*third], 4) {
				pictures = append(pictures, asInChat(p, view.zoom))
			}
			for _, level := range []int{zlib.HuffmanOnly, 1, 2, 3, 4, 5, 6, 7, 8, 9} {
				b.Run(fmt.Sprintf("%s/%s/level=%d", stage, view.name, level), func(b *testing.B) { compareDeflate(b, pictures, level) })
			}
		}
	}
}

func compareDeflate(b *testing.B, pictures []Picture, level int) {
	canvases, side := make([]canvas, len(pictures)), cellSide(pictures[0].shown())
	for i := range pictures {
		drawBoard(&canvases[i], &pictures[i])
	}
	var (
		encoder              deflate.Encoder
		ours                 []byte
		theirs               bytes.Buffer
		ourTime, theirTime   time.Duration
		ourBytes, theirBytes int
	)
	library, err := zlib.NewWriterLevel(&theirs, level)
	if err != nil {
		b.Fatal(err)
	}
	round := func() {
		start := testkit.CPUTime(b)
		for _, c := range canvases {
			ours = encoder.Append(ours[:0], c.pixels, side, c.stride(), side*c.stride())
			ourBytes += len(ours)
		}
		middle := testkit.CPUTime(b)
		for _, c := range canvases {
			theirs.Reset()
			library.Reset(&theirs)
			_, err := library.Write(c.pixels)
			if err := errors.Join(err, library.Close()); err != nil {
				b.Fatal(err)
			}
			theirBytes += theirs.Len()
		}
		ourTime, theirTime = ourTime+middle-start, theirTime+testkit.CPUTime(b)-middle
	}
	round() // so that neither side is charged for allocating its memory
	ourTime, theirTime = 0, 0
	for b.Loop() {
		round()
	}
	b.ReportMetric(theirTime.Seconds()/ourTime.Seconds(), "x-cpu")
	b.ReportMetric(float64(theirBytes)/float64(ourBytes), "x-bytes")
}
