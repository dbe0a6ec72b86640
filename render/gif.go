package render

import (
	"context"
	"errors"
	"fmt"
	"iter"
)

// A replay's timing, in hundredths of a second.
const (
	replayLength  = 2000
	shortestFrame = 8
	longestFrame  = 70
	finalHold     = 400
)

// mostFrames bounds the work, and the wait for the end, however long the game.
const mostFrames = 300

// GIF animates frames in a loop that rests on the last. They must share a theme and the
// size of what is shown. It reads them once, and they may reuse their slices.
//
// To stay within 300 frames and maxBytes it leaves out frames evenly, but never
// the last; it fails if that alone is too large.
func GIF(ctx context.Context, frames iter.Seq[Picture], maxBytes int) ([]byte, error) {
	pictures, err := collectFrames(ctx, frames)
	if err != nil {
		return nil, err
	}
	for count := min(len(pictures), mostFrames); count > 0; count /= 2 {
		file, err := animate(ctx, spread(pictures, count), maxBytes)
		if !errors.Is(err, errTooLarge) {
			return file, err
		}
	}
	return nil, fmt.Errorf("animate: even one frame is %w of %d bytes", errTooLarge, maxBytes)
}

var errTooLarge = errors.New("over the limit")

// collectFrames keeps the pictures, a kilobyte each, so that they can be drawn again more sparsely.
func collectFrames(ctx context.Context, frames iter.Seq[Picture]) ([]Picture, error) {
	var pictures []Picture
	for p := range frames {
		if err := errors.Join(ctx.Err(), p.validate()); err != nil {
			return nil, fmt.Errorf("animate frame %d: %w", len(pictures)+1, err)
		}
		pictures = append(pictures, p.clone())
		first, frame := geometryOf(&pictures[0]), geometryOf(&p)
		if frame.shown.Columns != first.shown.Columns || frame.shown.Rows != first.shown.Rows ||
			frame.width != first.width || frame.height != first.height || p.Theme.palette() != pictures[0].Theme.palette() {
			return nil, fmt.Errorf("animate frame %d: its size or theme differs from the first frame's", len(pictures))
		}
	}
	if len(pictures) == 0 {
		return nil, errors.New("animate: no frames")
	}
	return pictures, nil
}

// spread picks count pictures at even steps: the last, and the first if there is room.
func spread(pictures []Picture, count int) []Picture {
	picked := make([]Picture, count)
	last := len(pictures) - 1
	for i := range picked {
		picked[count-1-i] = pictures[last-i*last/max(count-1, 1)]
	}
	return picked
}

func animate(ctx context.Context, pictures []Picture, maxBytes int) ([]byte, error) {
	var w gifWriter
	before, now := new(canvas), new(canvas)
	delay := min(max(replayLength/len(pictures), shortestFrame), longestFrame)
	for i := range pictures {
		if err := ctx.Err(); err != nil {
			return nil, fmt.Errorf("animate: %w", err)
		}
		drawBoard(now, &pictures[i])
		if i == 0 {
			w.begin(now)
			before.reset(now.palette, now.width, now.height, transparent)
		}
		if i == len(pictures)-1 {
			delay = finalHold
		}
		w.frame(before, now, delay)
		if len(w.file)+1 > maxBytes {
			return nil, errTooLarge
		}
		before, now = now, before
	}
	return append(w.file, ';'), nil
}
