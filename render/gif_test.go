package render

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/gif"
	"slices"
	"strings"
	"testing"

	"github.com/minesweeper/minesweeper/engine"
)

const uploadLimit = 10 << 20

func animated(t *testing.T, frames []Picture, maxBytes int) (animation *gif.GIF, size int) {
	t.Helper()
	file, err := GIF(t.Context(), slices.Values(frames), maxBytes)
	if err != nil {
		t.Fatal(err)
	}
	if len(file) > maxBytes {
		t.Fatalf("%d bytes, over the limit of %d", len(file), maxBytes)
	}
	if animation, err = gif.DecodeAll(bytes.NewReader(file)); err != nil {
		t.Fatal(err)
	}
	return animation, len(file)
}

// checkFrame plays the animation as far as frame n, and compares the screen with want's PNG.
func checkFrame(t *testing.T, animation *gif.GIF, n int, want Picture) {
	t.Helper()
	screen := image.NewPaletted(image.Rect(0, 0, animation.Config.Width, animation.Config.Height), nil)
	for i, frame := range animation.Image[:n+1] {
		if _, _, _, alpha := frame.Palette[transparent].RGBA(); alpha != 0 || animation.Disposal[i] != gif.DisposalNone {
			t.Fatalf("frame %d does not let the one before show through", i)
		}
		for y := frame.Rect.Min.Y; y < frame.Rect.Max.Y; y++ {
			line := frame.Pix[frame.PixOffset(frame.Rect.Min.X, y):][:frame.Rect.Dx()]
			if bytes.Count(line, []byte{transparent}) == len(line) {
				continue
			}
			for x, index := range line {
				if index != transparent {
					screen.SetColorIndex(frame.Rect.Min.X+x, y, index)
				}
			}
		}
	}
	still := drawn(t, want)
	if !samePicture(screen, still) || !slices.Equal(animation.Image[n].Palette[:len(still.Palette)], still.Palette) {
		t.Errorf("frame %d differs from its PNG", n)
	}
}

func TestEachFrameMatchesItsPNG(t *testing.T) {
	game, _ := playedGame(t, engine.Mini.Spec(), 1)
	frames := slices.Insert(spread(game, 5), 1, game[0]) // one in which nothing changes
	for _, theme := range allThemes {
		for i := range frames {
			frames[i].Theme = theme
		}
		animation, _ := animated(t, frames, uploadLimit)
		if len(animation.Image) != len(frames) || animation.LoopCount != 0 {
			t.Fatalf("%d frames of %d, loop count %d", len(animation.Image), len(frames), animation.LoopCount)
		}
		for n, want := range frames {
			checkFrame(t, animation, n, want)
		}
		if last := animation.Delay[len(frames)-1]; last < 4*animation.Delay[0] {
			t.Errorf("delays %v do not rest on the last frame", animation.Delay)
		}
	}
}

func TestATightLimitDropsFramesButNeverTheLast(t *testing.T) {
	game, _ := playedGame(t, engine.Mini.Spec(), 1)
	whole, size := animated(t, game, uploadLimit)
	if exact, _ := animated(t, game, size); len(exact.Image) != len(game) {
		t.Errorf("a limit that is just enough left %d frames of %d", len(exact.Image), len(game))
	}
	_, least := animated(t, game[len(game)-1:], uploadLimit)
	for _, limit := range []int{size - 1, least} {
		thinned, _ := animated(t, game, limit)
		if len(thinned.Image) >= len(whole.Image) {
			t.Errorf("%d frames within %d bytes", len(thinned.Image), limit)
		}
		checkFrame(t, thinned, len(thinned.Image)-1, game[len(game)-1])
	}
}

// Were frames not copied, a reused slice would show the end of the game from the start.
func TestFramesMayReuseTheirSlices(t *testing.T) {
	p := Picture{View: covered(specOf(2, 2, 1)), Last: []engine.Cell{at(0, 0)}}
	first := p.clone()
	file, err := GIF(t.Context(), func(yield func(Picture) bool) {
		if yield(p) {
			p.View.Tiles[3], p.Last[0] = engine.Exploded, at(1, 1)
			yield(p)
		}
	}, uploadLimit)
	if err != nil {
		t.Fatal(err)
	}
	animation, err := gif.DecodeAll(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	checkFrame(t, animation, 0, first)
	checkFrame(t, animation, 1, p)
}

func TestGIFRefusals(t *testing.T) {
	small, large := Picture{View: covered(specOf(2, 2, 1))}, Picture{View: covered(specOf(3, 2, 1))}
	for cause, frames := range map[string][]Picture{
		"no frames":                   nil,
		"frame 2: draw 0x0 board":     {small, {}},
		"frame 2: its size or theme":  {small, large},
		"frame 3: its size or theme":  {small, small, {View: small.View, Theme: Classic}},
		"over the limit of 100 bytes": {small},
	} {
		if _, err := GIF(t.Context(), slices.Values(frames), 100); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want an error naming %q", err, cause)
		}
	}
}

func TestGIFStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := GIF(ctx, func(yield func(Picture) bool) {
		yield(Picture{View: covered(specOf(2, 2, 1))})
		cancel()
	}, uploadLimit)
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
