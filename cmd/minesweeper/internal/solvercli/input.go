package solvercli

import (
	"context"
	"fmt"
	"io"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/minesweeper/minesweeper/internal/read"
)

// readInput reads the named file, or else stdin, and gives its name for errors.
func readInput(ctx context.Context, files []string, stdin io.Reader) (data []byte, name string, err error) {
	name, source := "standard input", stdin
	if len(files) > 0 && files[0] != "-" {
		file, err := os.Open(files[0])
		if err != nil {
			return nil, "", err
		}
		defer file.Close()
		name, source = files[0], file
	}
	if data, err = readAll(ctx, source); err != nil {
		return nil, "", fmt.Errorf("%s: %w", name, err)
	}
	return data, name, nil
}

// parsePosition reads a picture or a text. mines is the total, or 0 if none was given.
func parsePosition(data []byte, mines int) (read.Position, error) {
	if !read.IsPicture(data) {
		return parseText(data, mines)
	}
	position, err := read.Picture(data)
	if err != nil || mines == 0 {
		return position, err
	}
	return position.WithTotal(mines)
}

// parseText reads UTF-8, or the UTF-16 that PowerShell and Notepad write.
func parseText(data []byte, mines int) (read.Position, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	switch {
	case err != nil:
		return read.Position{}, err
	case mines == 0:
		return read.Text(string(text))
	}
	return read.TextWithTotal(string(text), mines)
}

// readAll stops just past the size of the largest picture. It returns when
// ctx is done, so that Ctrl-C works while it waits on a terminal.
func readAll(ctx context.Context, source io.Reader) ([]byte, error) {
	type result struct {
		data []byte
		err  error
	}
	done := make(chan result, 1)
	go func() {
		data, err := io.ReadAll(io.LimitReader(source, read.MaxBytes+1))
		done <- result{data, err}
	}()
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case r := <-done:
		return r.data, r.err
	}
}
