package setup

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/term"
)

// Dialogue puts questions to the host.
type Dialogue struct {
	lines *bufio.Scanner
	out   io.Writer
	// terminal is nil when the answers come from a pipe or a file.
	terminal *os.File
}

// NewDialogue reads one answer from each line of in.
func NewDialogue(in io.Reader, out io.Writer) *Dialogue {
	d := &Dialogue{lines: bufio.NewScanner(in), out: out}
	if file, ok := in.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		d.terminal = file
	}
	return d
}

// Agrees asks a question whose usual answer is yes. With no terminal, nobody is there to agree.
func (d *Dialogue) Agrees(ctx context.Context, question string) bool {
	if d.terminal == nil {
		return false
	}
	answer, err := d.ask(ctx, question+" [Y/n] ")
	return err == nil && strings.HasPrefix("yes", strings.ToLower(answer))
}

func (d *Dialogue) say(format string, args ...any) { fmt.Fprintf(d.out, format+"\n", args...) }

func (d *Dialogue) ask(ctx context.Context, question string) (string, error) {
	return d.await(ctx, question, func() (string, error) {
		if !d.lines.Scan() {
			return "", cmp.Or(d.lines.Err(), io.EOF)
		}
		return d.lines.Text(), nil
	})
}

// askSecret does not echo the answer.
func (d *Dialogue) askSecret(ctx context.Context, question string) (string, error) {
	if d.terminal == nil {
		return d.ask(ctx, question)
	}
	fd := int(d.terminal.Fd())
	echoing, err := term.GetState(fd)
	if err != nil {
		return "", err
	}
	defer d.say("")
	defer term.Restore(fd, echoing) //nolint:errcheck // it matters only after Ctrl+C, which leaves the read unfinished
	return d.await(ctx, question, func() (string, error) {
		secret, err := term.ReadPassword(fd)
		return string(secret), err
	})
}

// await gives up when ctx ends, which a read from a terminal does not notice.
func (d *Dialogue) await(ctx context.Context, question string, read func() (string, error)) (string, error) {
	fmt.Fprint(d.out, question)
	var answer string
	done := make(chan error, 1)
	go func() {
		var err error
		answer, err = read()
		done <- err
	}()
	select {
	case <-ctx.Done():
		return "", ctx.Err()
	case err := <-done:
		if errors.Is(err, io.EOF) {
			return "", errors.New("the input ended before the last question")
		}
		return strings.TrimSpace(answer), err
	}
}
