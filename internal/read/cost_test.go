//go:build unix

package read

import (
	"bytes"
	"errors"
	"image"
	"image/png"
	"math"
	"runtime"
	"testing"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/solver"
	"github.com/minesweeper/minesweeper/internal/testing/testkit"
)

// A cost is the CPU time and the memory that some work took.
type cost struct{ seconds, bytes float64 }

func costSoFar(b *testing.B) cost {
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	return cost{testkit.CPUTime(b).Seconds(), float64(memory.TotalAlloc)}
}

func (c *cost) add(b *testing.B, work func()) {
	before := costSoFar(b)
	work()
	after := costSoFar(b)
	c.seconds, c.bytes = c.seconds+after.seconds-before.seconds, c.bytes+after.bytes-before.bytes
}

func readAndSolve(data []byte) error {
	p, err := Picture(data)
	if err != nil {
		return err
	}
	_, err = p.ProveSafe()
	if errors.Is(err, solver.ErrNoProof) {
		return nil
	}
	return err
}

func wantRatio(b *testing.B, unit string, ratio, most float64) {
	if b.ReportMetric(ratio, unit); ratio > most {
		b.Errorf("%s is %.1f, which is over %v", unit, ratio, most)
	}
}

func BenchmarkScreenshotsAgainstDecoding(b *testing.B) {
	all := screenshots(b)
	var decoding, solving cost
	for b.Loop() {
		for _, s := range all {
			decoding.add(b, func() {
				_, _, err := image.Decode(bytes.NewReader(s.data))
				must(b, err)
			})
			solving.add(b, func() { _ = readAndSolve(s.data) }) // a refusal costs time too
		}
	}
	wantRatio(b, "cpu/decoding", solving.seconds/decoding.seconds, 5)
}

func BenchmarkTenTimesThePixels(b *testing.B) {
	picture := plainScene(engine.Expert.Spec().Size).picture
	var files [2]bytes.Buffer
	must(b, png.Encode(&files[0], scaled(picture, 1.5)))
	must(b, png.Encode(&files[1], scaled(picture, 1.5*math.Sqrt(10))))
	var costs [2]cost
	for b.Loop() {
		for i := range files {
			costs[i].add(b, func() { must(b, readAndSolve(files[i].Bytes())) })
		}
	}
	wantRatio(b, "cpu/small", costs[1].seconds/costs[0].seconds, 10)
	wantRatio(b, "memory/small", costs[1].bytes/costs[0].bytes, 10)
}
