package solvercli

import (
	"context"
	"fmt"
	"io"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/minesweeper/minesweeper/engine"
)

// mostInput is far beyond the largest position, however it is spaced.
const mostInput = 1 << 20

// readPosition reads the named file, or else stdin. mines is as for parsePasted.
func readPosition(ctx context.Context, files []string, stdin io.Reader, mines int) (engine.View, error) {
	name, source := "standard input", stdin
	if len(files) > 0 && files[0] != "-" {
		file, err := os.Open(files[0])
		if err != nil {
			return engine.View{}, err
		}
		defer file.Close()
		name, source = files[0], file
	}
	text, err := readText(ctx, source)
	if err != nil {
		return engine.View{}, fmt.Errorf("%s: %w", name, err)
	}
	view, err := parsePasted(text, mines)
	if err != nil {
		return engine.View{}, fmt.Errorf("%s: %w", name, err)
	}
	return view, nil
}

// readText reads UTF-8, or the UTF-16 that PowerShell and Notepad write. It
// returns when ctx is done, so that Ctrl-C works while it waits on a terminal.
func readText(ctx context.Context, source io.Reader) (string, error) {
	type result struct {
		data []byte
		err  error
	}
	done := make(chan result, 1)
	go func() {
		decoded := transform.NewReader(source, unicode.BOMOverride(transform.Nop))
		data, err := io.ReadAll(io.LimitReader(decoded, mostInput+1))
		done <- result{data, err}
	}()
	select {
	case <-ctx.Done():
		return "", ctx.Err()
	case read := <-done:
		if len(read.data) > mostInput {
			return "", fmt.Errorf("over %d bytes, which is too long for a position", mostInput)
		}
		return string(read.data), read.err
	}
}
